from tingpai.rules.patterns import Pattern as Pattern
from tingpai.shapes.layout import *

MAX_PATTERNS: int
MAX_ITEMS: int
NO_SEAT: int
BY_SELF_DRAW: int
ON_LAST_COPY: int
ON_LAST_TILE: int
ON_KONG_TILE: int
ON_FLOWER_TILE: int
ON_SECOND_KONG: int
ON_FIRST_TURN: int
WAS_DECLARED: int
READY_FROM_DEAL: int
READY_FROM_FIRST_DISCARD: int
AT_EDGE: int
AT_MIDDLE: int
AT_PAIR: int
AT_OPEN_END: int
AT_PUNG: int
AT_SINGLE: int
THE_PAIR: int
THE_SINGLES: int
WHOLE_HAND: int
COUNTS: int
PART_OF_ANOTHER: int
SETS_ALREADY_COMBINED: int
OTHER_WAITS: int
PUNG_FROM_DISCARD: int
WRONG_PAIR: int
KONG_OPENS_HAND: int
NOT_NINE_SIDED: int
NOT_OPEN_WAIT: int
NOT_ON_DISCARD: int
NOT_EXPOSED: int
HAS_FLOWERS: int
MAX_TABLE: int
LINEAR: int
FULL_SPICY: int
HALF_SPICY: int
BANDED: int
DO_PASS: int
DO_DISCARD: int
DO_WIN: int
DO_KONG: int
DO_CONCEALED_KONG: int
DO_ADDED_KONG: int
DO_PUNG: int
DO_CHOW: int
DO_DECLARE: int
ACTION_COUNT: int
MAX_CHOICES: int
FALSE_WIN: int
FALSE_WIN_NOT_READY: int
ILLEGAL_MOVE: int
FORFEIT: int
FOUL_KINDS: int
HAND_ENDS: int
HAND_IS_DEAD: int
SITS_OUT: int
TWELVE_TILES: int
THIRD_DRAGON: int
NINE_TILES: int
END_OF_WALL: int

class Choices(Struct):
    size: int
    codes: list[int]

class PatternSet(Struct):
    words: list[Mask]

class Scoring(Struct):
    minimum: int
    cap: int
    enabled: PatternSet
    limits: PatternSet
    excluders: PatternSet
    points: list[int]
    basic_points: list[int]
    excludes: PatternSet
    combines_sets: bool
    all_chows_pairs: Mask
    all_chows_own_wind_pair: bool
    all_chows_denials: int
    in_flower_set: PatternSet
    concealed_kong_opens: bool
    loose_nine_gates: list[bool]
    flower_counts_as_kong: bool
    earthly_on_discard: bool
    instant_flower_wins: bool

class Share(Struct):
    ante: int
    times: int

class Payments(Struct):
    units: int
    rate: int
    limit: int
    discarder: Share
    bystander: Share
    self_draw: Share
    concealed_self_draw: Share
    dealer_times: int
    dealer_units: int
    streak_units: int
    streak_cap: int
    robbed_kong_as_self_draw: bool
    first_total: int
    table_size: int
    discarder_table: list[int]
    bystander_table: list[int]
    self_draw_table: list[int]

class Claims(Struct):
    chows: bool
    kong_from_left: bool
    may_discard_claimed_kind: bool
    may_discard_other_end: bool
    ready_declaration: bool

class Sanction(Struct):
    sequel: int
    to_each: int
    as_total: int
    to_nobody: int

class Play(Struct):
    wall_per_seat: bool
    dice: bool
    dead_wall: int
    win_after_claimed_kong: bool
    orphans_rob_concealed_kong: bool
    declaration_needs_wall: int
    passed_win: bool
    sacred_tile: bool
    sacred_waits: bool
    two_winners: bool
    three_winners: bool
    liability: int
    sanctions: Sanction

class Rulebook(Struct):
    shapes: Shapes
    scoring: Scoring
    payments: Payments
    claims: Claims
    play: Play
    flowers: int

class Situation(Struct):
    seat: int
    round: int
    tile: int
    flags: int
    discarder: int
    streak: int
    flower_count: int
    flowers: Mask

class Finish(Struct):
    claimed: int
    concealed_kongs: int
    concealed_pungs: int
    places: int
    copies: int
    sole_wait: bool
    nine_gates: bool
    nine_sided: bool

class Run(Struct):
    size: int
    ranks: list[int]
    suits: list[int]
    parts: list[int]

class Item(Struct):
    pattern: int
    parts: int
    tile: int
    reason: int
    other: int

class Subtotal(Struct):
    counted: PatternSet
    excluded: PatternSet
    total: int
    basic: int

class Tally(Struct):
    found: PatternSet
    size: int
    items: Item

class Verdict(Struct):
    total: int
    basic: int
    legal: bool
    limit: bool
    concealed: bool

def contains(patterns: PatternSet, pattern: int) -> bool: ...
def insert(patterns: PatternSet, pattern: int) -> None: ...
def overlap(first: PatternSet, second: PatternSet) -> bool: ...
def note_item(
    scoring: Scoring, tally: Tally, pattern: int, parts: int, tile: int, reason: int
) -> bool: ...
def earn(scoring: Scoring, tally: Tally, pattern: int, parts: int) -> bool: ...
def earn_if(scoring: Scoring, tally: Tally, shown: object, pattern: int, parts: int) -> None: ...
