"""Spells out a score: the tiles that earn each pattern, and why others were not counted."""

from __future__ import annotations

from functools import cache
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.rules.breakdown import Breakdown, ScoredPattern, TileGroups, UncountedPattern, Why
from tingpai.rules.compiled import PATTERN_KEYS
from tingpai.tiles import TILES, Meld, MeldKind, Tile

# isort: off
from cython.cimports.tingpai.holding import remove_tile, tiles_of
from cython.cimports.tingpai.layout import COPIES, KINDS, NO_TILE, SUITS, Holding, TileIndex, bit
from cython.cimports.tingpai.layout import has, suit_mask
from cython.cimports.tingpai.rules.layout import MAX_PATTERNS, Because, Item, Portion, Rulebook
from cython.cimports.tingpai.rules.layout import Scoring, Situation, Subtotal, Tally, WinFlag
from cython.cimports.tingpai.rules.layout import contains, earn
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.scoring.tally import add_up, is_better, tally_flower_win
from cython.cimports.tingpai.rules.scoring.tally import tally_reading
from cython.cimports.tingpai.shapes.distance import completing_kinds
from cython.cimports.tingpai.shapes.layout import MAX_READINGS, Reading
from cython.cimports.tingpai.shapes.readings import find_readings


_WHY: dict[int, Why] = {
    Because.PART_OF_ANOTHER: "part-of-another",
    Because.SETS_ALREADY_COMBINED: "sets-already-combined",
    Because.OTHER_WAITS: "other-waits",
    Because.PUNG_FROM_DISCARD: "pung-from-discard",
    Because.WRONG_PAIR: "wrong-pair",
    Because.NOT_OPEN_WAIT: "not-open-wait",
    Because.NOT_ON_DISCARD: "not-on-discard",
    Because.NOT_EXPOSED: "not-exposed",
    Because.HAS_FLOWERS: "has-flowers",
    Because.KONG_OPENS_HAND: "kong-opens-hand",
    Because.NOT_NINE_SIDED: "not-nine-sided",
}
_CONCEALED_PUNG_TIERS = [f"{count}_concealed_pungs" for count in ("two", "three", "four", "five")]


def explain(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation], family: str
) -> Breakdown:
    readings = declare(Reading[MAX_READINGS])
    tally = declare(Tally)
    chosen: cython.int = -1
    best = tally_flower_win(address(rules.scoring), situation, address(tally))
    by_flowers = _breakdown(rules, holding, cython.NULL, situation, address(tally), family)
    breakdowns = []
    count: cython.int = 0
    if situation.tile < KINDS:
        count = find_readings(holding, address(rules.shapes), readings)
    for index in range(count):
        reading = address(readings[index])
        verdict = tally_reading(rules, holding, reading, situation, address(tally))
        breakdowns.append(_breakdown(rules, holding, reading, situation, address(tally), family))
        if (not situation.flags & WinFlag.BY_SELF_DRAW and chosen < 0) or is_better(
            address(verdict), address(best)
        ):
            best = verdict
            chosen = index
    return _with_other_readings(breakdowns[chosen], breakdowns) if chosen >= 0 else by_flowers


def _with_other_readings(best: Breakdown, everything: list[Breakdown]) -> Breakdown:
    named = {pattern.key for pattern in best.patterns} | {entry.key for entry in best.not_counted}
    for tier, key in enumerate(_CONCEALED_PUNG_TIERS):
        if key in named:
            named.update(_CONCEALED_PUNG_TIERS[:tier])
    missed = {
        pattern.key: UncountedPattern(
            pattern.key, pattern.family, "other-reading", None, pattern.groups
        )
        for breakdown in everything
        for pattern in breakdown.patterns
        if pattern.key not in named
    }
    others = tuple([breakdown.reading for breakdown in everything if breakdown is not best])
    return Breakdown(best.reading, best.patterns, (*best.not_counted, *missed.values()), others)


@cython.cfunc
def _breakdown(
    rules: pointer[Rulebook],
    holding: pointer[Holding],
    reading: pointer[Reading],
    situation: pointer[Situation],
    tally: pointer[Tally],
    family: str,
) -> Breakdown:
    scoring = address(rules.scoring)
    if reading and not add_up(scoring, tally).basic:
        earn(scoring, tally, Pattern.CHICKEN_HAND, Portion.WHOLE_HAND)
    subtotal = add_up(scoring, tally)
    earned: dict[int, list[Any]] = {}
    missed = {}
    for index in range(tally.size):
        item: Item = tally.items[index]
        groups = _item_groups(address(item), reading, situation)
        if item.reason == Because.COUNTS and contains(subtotal.counted, item.pattern):
            earned.setdefault(item.pattern, []).append(groups)
            continue
        excluder: cython.int = _excluder(scoring, tally, address(subtotal), item.pattern)
        if item.reason == Because.COUNTS or (
            excluder >= 0 and item.reason != Because.PART_OF_ANOTHER
        ):
            if excluder < 0 or (
                item.reason != Because.COUNTS and item.reason != Because.SETS_ALREADY_COMBINED
            ):
                continue
            item.reason = Because.PART_OF_ANOTHER
            item.other = excluder
        if item.reason >= Because.NOT_OPEN_WAIT and not contains(tally.found, item.pattern):
            continue
        if item.reason == Because.PART_OF_ANOTHER and not contains(subtotal.counted, item.other):
            # Name a pattern that the player sees in the score.
            excluder = _excluder(scoring, tally, address(subtotal), item.other)
            item.other = excluder if excluder >= 0 else item.other
        if item.reason == Because.OTHER_WAITS:
            groups = (_other_waits(rules, holding, situation.tile),)
        other = PATTERN_KEYS[item.other] if item.reason == Because.PART_OF_ANOTHER else None
        key = PATTERN_KEYS[item.pattern]
        missed[key, other] = UncountedPattern(key, family, _WHY[item.reason], other, groups)
    patterns = [
        ScoredPattern(
            PATTERN_KEYS[pattern],
            family,
            scoring.points[pattern],
            len(instances),
            sum(instances, ()),
            scoring.basic_points[pattern] != scoring.points[pattern],
        )
        for pattern, instances in sorted(earned.items())
    ]
    patterns.sort(key=_display_order)
    whole = reading_groups(reading, Portion.WHOLE_HAND) if reading else ()
    return Breakdown(whole, tuple(patterns), tuple(missed.values()))


def _display_order(pattern: ScoredPattern) -> tuple[bool, int]:
    return pattern.bonus, -pattern.points


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _excluder(
    scoring: pointer[Scoring],
    tally: pointer[Tally],
    subtotal: pointer[Subtotal],
    pattern: cython.int,
) -> cython.int:
    """A pattern that excludes this one, a counted one if there is any; or -1."""
    fallback: cython.int = -1
    for other in range(MAX_PATTERNS):
        if contains(tally.found, other) and contains(scoring.excludes[other], pattern):
            if contains(subtotal.counted, other):
                return other
            fallback = other
    return fallback if contains(subtotal.excluded, pattern) else -1


@cython.cfunc
def _other_waits(rules: pointer[Rulebook], holding: pointer[Holding], tile: TileIndex) -> Any:
    waiting: Holding = holding[0]
    remove_tile(address(waiting), tile)
    return tiles_of(completing_kinds(address(waiting), address(rules.shapes)) & ~bit(tile))


@cython.cfunc
def _item_groups(
    item: pointer[Item], reading: pointer[Reading], situation: pointer[Situation]
) -> Any:
    if item.pattern == Pattern.TILE_HOG:
        return ((TILES[item.tile],) * COPIES,)
    if item.pattern == Pattern.FLOWER_SET:
        return (TILES[item.tile : item.tile + 4],)
    if Pattern.EIGHT_FLOWERS <= item.pattern <= Pattern.SEVEN_FLOWERS:
        return (tiles_of(situation.flowers << KINDS),)
    if item.pattern == Pattern.KNITTED_STRAIGHT:
        return reading_groups(reading, Portion.THE_SINGLES)[:3]
    if item.tile != NO_TILE:
        return ((TILES[item.tile],),)
    return reading_groups(reading, item.parts) if item.parts else ()


def reading_groups(reading: pointer[Reading], parts: cython.int) -> TileGroups:
    """The tiles of some parts of a reading, group by group."""
    groups = []
    for index in range(reading.set_count):
        if has(parts, index):
            groups.append(_tiles_of_set(reading.sets[index].kind, reading.sets[index].tile))
    if parts & Portion.THE_SINGLES:
        for suit in range(SUITS):
            if reading.singles & suit_mask(suit):
                groups.append(tiles_of(reading.singles & suit_mask(suit)))
    if parts & Portion.THE_PAIR:
        pairs = tiles_of(reading.pairs) + tiles_of(reading.double_pairs)
        if reading.pair != NO_TILE:
            pairs += (TILES[reading.pair],)
        groups.extend([(tile, tile) for tile in sorted(pairs)])
    return tuple(groups)


@cache
def _tiles_of_set(kind: int, tile: int) -> tuple[Tile, ...]:
    return Meld(MeldKind(kind), TILES[tile]).tiles
