"""Patterns that relate one set to another: straights, shifted sets, and doubled ones.

Three of MCR's counting principles (no splitting, no identical fan, account once) come to one rule:
sets that a pattern has linked, directly or through others, are not linked again. Larger patterns
link their sets first.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.layout import FIRST_HONOUR, NO_TILE, RANKS, Group, GroupKind, Mask
from cython.cimports.tingpai.layout import TileIndex, bit, has
from cython.cimports.tingpai.rules.layout import Because, Portion, Run, Scoring, Tally, earn
from cython.cimports.tingpai.rules.layout import note_item
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.shapes.layout import Reading


_NONE = declare("const int", -1)


def tally_combinations(
    scoring: pointer[Scoring], reading: pointer[Reading], tally: pointer[Tally]
) -> cython.void:
    chows = declare(Run)
    pungs = declare(Run)
    chows.size = pungs.size = 0
    for index in range(reading.set_count):
        if reading.sets[index].kind == GroupKind.CHOW:
            _file_set(address(chows), reading.sets[index].tile, index)
        elif reading.sets[index].tile < FIRST_HONOUR:
            _file_set(address(pungs), reading.sets[index].tile, index)
    if chows.size > 1:
        _tally_run(scoring, address(chows), True, reading.pair, tally)
    if pungs.size > 1:
        _tally_run(scoring, address(pungs), False, reading.pair, tally)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _file_set(run: pointer[Run], tile: TileIndex, index: cython.int) -> cython.void:
    """Keep the sets in order of rank, then of suit."""
    rank: cython.int = tile % RANKS
    suit: cython.int = tile // RANKS
    place: cython.int = run.size
    while place and 3 * run.ranks[place - 1] + run.suits[place - 1] > 3 * rank + suit:
        run.ranks[place] = run.ranks[place - 1]
        run.suits[place] = run.suits[place - 1]
        run.parts[place] = run.parts[place - 1]
        place -= 1
    run.ranks[place] = rank
    run.suits[place] = suit
    run.parts[place] = bit(index)
    run.size += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_run(
    scoring: pointer[Scoring],
    run: pointer[Run],
    chows: cython.bint,
    pair: TileIndex,
    tally: pointer[Tally],
) -> cython.void:
    linked: cython.int = 0
    if run.size == 4:
        whole: cython.int = _four_chows(run, pair) if chows else _four_pungs(run)
        parts: cython.int = run.parts[0] | run.parts[1] | run.parts[2] | run.parts[3]
        with_pair: cython.bint = whole in (
            Pattern.PURE_TERMINAL_CHOWS,
            Pattern.THREE_SUITED_TERMINAL_CHOWS,
        )
        if whole != _NONE and earn(
            scoring, tally, whole, parts | (Portion.THE_PAIR if with_pair else 0)
        ):
            linked = parts
    if run.size >= 3 and not linked:
        linked = _tally_three(scoring, run, chows, tally)
    _tally_twos(scoring, run, chows, linked, tally)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_three(
    scoring: pointer[Scoring], run: pointer[Run], chows: cython.bint, tally: pointer[Tally]
) -> cython.int:
    """Earn the first pattern of three sets, and return those sets."""
    for third in range(2, run.size):
        for second in range(1, third):
            for first in range(second):
                pattern: cython.int = _three_sets(run, chows, first, second, third)
                parts: cython.int = run.parts[first] | run.parts[second] | run.parts[third]
                if pattern != _NONE and earn(scoring, tally, pattern, parts):
                    return parts
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_twos(
    scoring: pointer[Scoring],
    run: pointer[Run],
    chows: cython.bint,
    linked: cython.int,
    tally: pointer[Tally],
) -> cython.void:
    families = declare("int[5]")  # for each set, those that it is linked with
    for place in range(run.size):
        families[place] = linked if linked & run.parts[place] else run.parts[place]
    for second in range(1, run.size):
        for first in range(second - 1, -1, -1):
            gap: cython.int = run.ranks[second] - run.ranks[first]
            one_suit: cython.bint = run.suits[first] == run.suits[second]
            if not has(1 | (chows & one_suit) * 0b1001000, gap):
                continue
            pattern: cython.int = _two_chows(one_suit, gap) if chows else Pattern.DOUBLE_PUNG
            parts: cython.int = run.parts[first] | run.parts[second]
            if families[first] == families[second]:
                note_item(scoring, tally, pattern, parts, NO_TILE, Because.SETS_ALREADY_COMBINED)
            elif earn(scoring, tally, pattern, parts):
                joined: cython.int = families[first] | families[second]
                for place in range(run.size):
                    if joined & run.parts[place]:
                        families[place] = joined


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _two_chows(one_suit: cython.bint, gap: cython.int) -> cython.int:
    if not gap:
        return Pattern.PURE_DOUBLE_CHOW if one_suit else Pattern.MIXED_DOUBLE_CHOW
    return Pattern.SHORT_STRAIGHT if gap == 3 else Pattern.TWO_TERMINAL_CHOWS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _three_sets(
    run: pointer[Run], chows: cython.bint, first: cython.int, second: cython.int, third: cython.int
) -> cython.int:
    step: cython.int = run.ranks[second] - run.ranks[first]
    if run.ranks[third] - run.ranks[second] != step:
        return _NONE
    suits: Mask = bit(run.suits[first]) | bit(run.suits[second]) | bit(run.suits[third])
    if suits == 0b111:
        if step == 0:
            return Pattern.MIXED_TRIPLE_CHOW if chows else Pattern.TRIPLE_PUNG
        if step == 1:
            return Pattern.MIXED_SHIFTED_CHOWS if chows else Pattern.MIXED_SHIFTED_PUNGS
        return Pattern.MIXED_STRAIGHT if chows and step == 3 else _NONE
    if suits & (suits - 1):
        return _NONE
    if not chows:
        return Pattern.PURE_SHIFTED_PUNGS if step == 1 else _NONE
    if step == 0:
        return Pattern.PURE_TRIPLE_CHOW
    return Pattern.PURE_STRAIGHT if step == 3 else Pattern.PURE_SHIFTED_CHOWS


def pattern_of_three(first: Group, second: Group, third: Group) -> cython.int:
    """The pattern that three sets make together, or -1."""
    run = declare(Run)
    chows: cython.int = (
        (first.kind == GroupKind.CHOW)
        + (second.kind == GroupKind.CHOW)
        + (third.kind == GroupKind.CHOW)
    )
    if chows % 3 or max(first.tile, second.tile, third.tile) >= FIRST_HONOUR:
        return _NONE
    run.size = 0
    _file_set(address(run), first.tile, 0)
    _file_set(address(run), second.tile, 1)
    _file_set(address(run), third.tile, 2)
    return _three_sets(address(run), chows > 0, 0, 1, 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _even_step(run: pointer[Run]) -> cython.int:
    """The step between four sets of one suit, or -1 if it varies or their suits do."""
    step: cython.int = run.ranks[1] - run.ranks[0]
    for place in range(1, 4):
        if run.suits[place] != run.suits[0] or run.ranks[place] - run.ranks[place - 1] != step:
            return -1
    return step


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _four_pungs(run: pointer[Run]) -> cython.int:
    return Pattern.FOUR_PURE_SHIFTED_PUNGS if _even_step(run) == 1 else _NONE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _four_chows(run: pointer[Run], pair: TileIndex) -> cython.int:
    step: cython.int = _even_step(run)
    if step >= 0:
        return Pattern.FOUR_PURE_SHIFTED_CHOWS if step else Pattern.QUADRUPLE_CHOW
    if run.ranks[1] != 0 or run.ranks[2] != 6 or pair >= FIRST_HONOUR or pair % RANKS != 4:
        return _NONE
    if run.suits[0] != run.suits[2] or run.suits[1] != run.suits[3]:
        return _NONE
    suits: Mask = bit(run.suits[0]) | bit(run.suits[1]) | bit(pair // RANKS)
    if suits == 0b111:
        return Pattern.THREE_SUITED_TERMINAL_CHOWS
    return _NONE if suits & (suits - 1) else Pattern.PURE_TERMINAL_CHOWS
