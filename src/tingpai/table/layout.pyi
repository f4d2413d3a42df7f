from tingpai.rules.layout import *

MAX_WALL: int
MAX_HAND: int
FLOWER_KINDS: int
SOME_FLOWER: int
MAX_FOULS: int
MAX_ENTRIES: int
DRAWING: int
SHOWING_FLOWER: int
TAKING_TURN: int
CLAIMING: int
OVER: int
DREW: int
SHOWED_FLOWER: int
DISCARDED_FLOWER: int
ACTED: int
WAS_OVERRULED: int
MADE_UNSEEN_KONG: int
FOULED: int

class Generator(Struct):
    state: Mask

class Entry(Struct):
    kind: int
    seat: int
    value: int

class Player(Struct):
    holding: Holding
    hidden: bool
    unknown: int
    unseen_kongs: int
    dealt: list[int]
    waits: Mask
    discarded: Mask
    flowers: Mask
    flower_count: int
    dealt_flowers: Mask
    dealt_flower_count: int
    status: int
    has_discarded: bool
    passed_win: bool
    dead: bool
    out: bool
    fouls: int
    liable: int
    choices: Choices
    answer: int
    won: Situation
    verdict: Verdict
    score: int

class Wall(Struct):
    head: int
    tail: int

class Table(Struct):
    rules: Rulebook
    round: int
    streak: int
    dice: list[int]
    tiles: list[int]
    walls: Wall
    following: bool
    players: Player
    shown: list[int]
    flowers_shown: Mask
    any_meld: bool
    phase: int
    turn: int
    tile: int
    luck: int
    from_claimed_kong: bool
    kong_follows_kong: bool
    offered_by: int
    fresh_kind: bool
    barred: Mask
    pending: int
    asked_first: int
    fouled_out: int
    entry_count: int
    entries: Entry

def log_entry(table: Table, kind: int, seat: int, value: int) -> None: ...
