"""The wall that a recorded hand was dealt from, as far as the hand drew it."""

from __future__ import annotations

from collections import Counter
from random import Random

from tingpai.rules.actions import ActionKind
from tingpai.rules.sample_hands import tiles_in_play
from tingpai.table.game import Game
from tingpai.table.record import EventKind, Record
from tingpai.tiles import SEATS, Seat, Tile

_AT_A_TIME = 4


def game_on_same_wall(record: Record, random: Random) -> Game | None:
    """Tiles that nobody drew are shuffled into their places. None if a drawn tile is not known."""
    rules, draws = record.rules, [e for e in record.events if e.kind is EventKind.DRAW]
    if any(None in tiles for tiles in record.deal) or not all(event.tile for event in draws):
        return None
    walls = len(SEATS) if rules.play.wall == "per-seat" else 1
    fronts: list[list[Tile | None]] = [[] for _ in range(walls)]
    is_from_back = walls == 1 and rules.play.replacement == "back"
    back: list[Tile | None] = []

    def take(seat: Seat, tile: Tile | None, is_replacement: bool) -> None:
        (back if is_replacement and is_from_back else fronts[seat % walls]).append(tile)

    # A seat's flowers are all taken to have come in the place of its first tile.
    chains = [(*record.flowers[seat], record.deal[seat][0]) for seat in SEATS]
    for first in range(0, rules.hand_size, _AT_A_TIME):
        for seat in SEATS:
            for tile in (chains[seat][0], *record.deal[seat][1:])[first : first + _AT_A_TIME]:
                take(seat, tile, False)
    for seat in SEATS:
        for tile in chains[seat][1:]:
            take(seat, tile, True)
    is_replacement = False
    for event in record.events:
        if event.kind is EventKind.DRAW:
            take(event.seat, event.tile, is_replacement)
        if event.kind not in (EventKind.OVERRULED, EventKind.FOUL):
            is_kong = event.action is not None and event.action.kind is ActionKind.KONG
            is_replacement = is_kong or event.kind is EventKind.FLOWER

    whole = Counter(tiles_in_play(rules))
    spare = list((whole - Counter(t for part in (*fronts, back) for t in part if t)).elements())
    random.shuffle(spare)
    unnamed = sum(part.count(None) for part in (*fronts, back))
    flowers = [tile for tile in spare if tile.is_flower][:unnamed]
    spare = [tile for tile in spare if tile not in flowers]
    wall: list[Tile] = []
    for front in fronts:
        undrawn = whole.total() // walls - len(front) - len(back)
        places = [*front, *(spare.pop() for _ in range(undrawn)), *reversed(back)]
        wall += [tile or flowers.pop() for tile in places]
    # With a wall given, the seed only chooses which way an exchange goes.
    return Game(rules, 0, round=record.round, streak=record.streak, wall=wall)
