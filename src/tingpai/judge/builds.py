"""What an opponent will win with, if it wins: a logistic model on its own melds and discards."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Literal, NamedTuple

from tingpai.rules.actions import ActionKind
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.table.game import View
from tingpai.table.record import Event, EventKind
from tingpai.tiles import RANKS, Meld, MeldKind, Seat, Tile

BuildKind = Literal[
    "pairs", "singles", "flush", "pungs", "types", "run", "mixed", "honours", "plain"
]
Model = Mapping[str, float]  # a weight for each clue, and each kind's usual total

# A win is of the first kind whose pattern it has.
_PATTERNS: dict[BuildKind, set[str]] = {
    "flush": {"half_flush", "full_flush", "nine_gates"},
    "pairs": {"seven_pairs", "seven_shifted_pairs", "seven_pairs_and_a_pung"},
    "singles": {
        "thirteen_orphans",
        "lesser_honors_and_knitted_tiles",
        "greater_honors_and_knitted_tiles",
    },
    "pungs": {"all_pungs", "all_terminals_and_honors", "all_honors", "four_concealed_pungs"},
    "types": {"all_types"},
    "run": {"pure_straight", "pure_shifted_chows", "four_pure_shifted_chows", "pure_triple_chow"},
    "mixed": {"mixed_straight", "mixed_triple_chow", "mixed_shifted_chows"},
    "honours": {"dragon_pung", "two_dragon_pungs", "seat_wind", "prevalent_wind", "double_wind"},
}
_OF_A_SUIT = ("flush", "run")
OPENING = 6  # discards


class Build(NamedTuple):
    kind: BuildKind
    suit: str = ""  # m, p or s, for a flush or a run


class Shown(NamedTuple):
    """What lies open before one player. A concealed kong tells nothing, and is left out."""

    melds: tuple[Meld, ...]
    discards: tuple[Tile, ...]
    scoring: frozenset[Tile]  # the winds that score for it

    @property
    def chows(self) -> list[Tile]:
        return [meld.tile for meld in self.melds if meld.kind is MeldKind.CHOW]

    @property
    def pungs(self) -> list[Tile]:
        return [meld.tile for meld in self.melds if meld.kind is not MeldKind.CHOW]

    @property
    def scoring_pungs(self) -> list[Tile]:
        return [tile for tile in self.pungs if tile in self.scoring or type_of(tile) == "dragon"]


def type_of(tile: Tile) -> str:
    """A suit's letter, `wind` or `dragon`."""
    return str(tile)[1:] or ("dragon" if str(tile) in "CFP" else "wind")


def count_of(tiles: Iterable[Tile], *types: str) -> int:
    return sum(type_of(tile) in types for tile in tiles)


def middles(tiles: Iterable[Tile]) -> list[Tile]:
    return [tile for tile in tiles if not tile.is_honour and 3 <= tile.rank <= 7]


def fit_together(first: Tile, second: Tile) -> bool:
    """Whether two chows, by their lowest tiles, can be part of a straight or of shifted chows."""
    gap = abs(first.rank - second.rank)
    return gap <= 2 or (gap % 3 == 0 and first.rank % 3 == 1)


def shown_in(view: View, seat: Seat) -> Shown:
    melds = tuple(m for m in view.melds(seat) if m and m.kind is not MeldKind.CONCEALED_KONG)
    return Shown(melds, view.discards(seat), frozenset((seat.wind, view.round.wind)))


def shown_by_turn(events: Iterable[Event], seat: Seat, round: Seat) -> Iterator[Shown]:
    """After each of a seat's discards."""
    shown, giver = Shown((), (), frozenset((seat.wind, round.wind))), None
    for event in events:
        if event.kind is EventKind.DRAW:
            giver = None
        elif event.kind is not EventKind.ACTION or not (action := event.action):
            continue
        elif action.kind in (ActionKind.DISCARD, ActionKind.DECLARE) and action.tile:
            giver = event.seat
            if giver is seat:
                shown = shown._replace(discards=(*shown.discards, action.tile))
                yield shown
        elif action.meld and giver is seat:
            shown = shown._replace(discards=shown.discards[:-1])
        elif action.meld and giver is not None and event.seat is seat:
            shown = shown._replace(melds=(*shown.melds, action.meld))


def build_of(win: Score) -> Build:
    keys = {pattern.key for pattern in win.patterns}
    kind: BuildKind = next((kind for kind, wanted in _PATTERNS.items() if keys & wanted), "plain")
    if kind not in _OF_A_SUIT:
        return Build(kind)
    tiles = [tile for group in win.reading for tile in group]
    return Build(kind, max("mps", key=lambda suit: count_of(tiles, suit)))


def possible_builds(shown: Shown, rules: Rules) -> list[Build]:
    """Those that the rules score, and that the melds leave room for."""
    types = [type_of(meld.tile) for meld in shown.melds]
    free = rules.sets - len(types)
    chows = [type_of(tile) for tile in shown.chows]
    room = {
        Build("pairs"): not types,
        Build("singles"): not types,
        Build("pungs"): not chows,
        Build("types"): len(set(types)) == len(types),
        Build("mixed"): len(set(chows)) + free >= 3,
        Build("honours"): free > 0 or bool(shown.scoring_pungs),
    }
    for suit in rules.suits:
        room[Build("flush", suit)] = set(types) <= {suit, "wind", "dragon"}
        room[Build("run", suit)] = chows.count(suit) + free >= 3
    scored = [each for each in room if room[each] and _PATTERNS[each.kind] & rules.patterns.keys()]
    return [*scored, Build("plain")]


def clues(shown: Shown, builds: Iterable[Build]) -> list[list[str]]:
    """For each build, the names of the weights that apply."""
    discards, chows = shown.discards, shown.chows
    stage = min(len(discards) // 3, 4)
    pairs = [(a, b) for a, b in combinations(chows, 2) if fit_together(a, b)]
    common = {
        "stage": stage,
        "melds": f"{len(chows)}+{len(shown.pungs)}",
        "concealed": stage * (not shown.melds),
        "honour-melds": min(count_of(shown.pungs, "wind", "dragon"), 2),
        "scoring": min(len(shown.scoring_pungs), 2),
        "types": len({type_of(meld.tile) for meld in shown.melds}),
        "crossing": min(sum(a // RANKS != b // RANKS for a, b in pairs), 3),
        "winds": min(count_of(set(discards), "wind"), 3),
        "dragons": count_of(set(discards), "dragon"),
        "opening-honours": min(count_of(discards[:3], "wind", "dragon"), 2),
        "opening-middles": min(len(middles(discards[:OPENING])), 4),
        "fewest": min(*(count_of(discards, suit) for suit in "mps"), 2),
    }
    found = []
    for kind, suit in builds:
        own = common
        if suit:
            melds = count_of((meld.tile for meld in shown.melds), suit)
            others = min(count_of(discards, other) for other in "mps" if other != suit)
            own = common | {
                "own-melds": melds,
                "both-others": f"{min(others, 4)}/{melds}",
                "own-fits": min(sum(type_of(a) == type_of(b) == suit for a, b in pairs), 2),
                "own-discards": f"{min(count_of(discards, suit), 3)}/{stage}",
                "own-spare": f"{min(count_of(discards, suit), 3)}/{melds}",
                "own-opening": min(count_of(discards[:OPENING], suit), 2),
                "own-middles": min(count_of(middles(discards[:-2]), suit), 2),
                "other-middles": min(sum(type_of(each) != suit for each in middles(discards)), 5),
            }
        found.append([f"{kind} {name} {value}" for name, value in own.items()])
    return found


def chances(model: Model, shown: Shown, rules: Rules) -> dict[Build, float]:
    builds = possible_builds(shown, rules)
    scores = [sum(model.get(name, 0) for name in each) for each in clues(shown, builds)]
    odds = [math.exp(score - max(scores)) for score in scores]
    return {build: each / sum(odds) for build, each in zip(builds, odds, strict=True)}


def total_key(kind: BuildKind) -> str:
    return f"{kind} total"
