"""Every winning shape as a sum over suits, so that suits can be counted apart and then joined.

A shape is some equal parts and one extra, which may lie in any suit. What one suit lacks for each
number of parts, with and without the extra, is a `Profile`, as it is for sets and a pair:

    shape                   a part                    the extra   always needed
    sets and a pair         a set                     the pair
    seven pairs             a pair                    nothing
    seven pairs and a pung  a pair                    the pung
    thirteen orphans                                  the pair    each orphan
    honours and knitted     a tile left out (2 of 16) nothing     each of the 16
    knitted straight        a set                     the pair    the nine knitted tiles

A knitted shape is three goals, one for each line of ranks that the suit may take.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import cython
from cython import address, declare, pointer

from tingpai.maths.suit_hands import suit_keys

# isort: off
from cython.cimports.tingpai.holding import clear_holding
from cython.cimports.tingpai.layout import HONOUR_SUIT, RANKS, Holding, Mask, TileIndex, bit
from cython.cimports.tingpai.layout import count_bits, has, key_of, lowest_bit, orphan_mask
from cython.cimports.tingpai.layout import suit_mask
from cython.cimports.tingpai.maths.layout import LINES, MAX_GOALS, NO_LINE, Goal
from cython.cimports.tingpai.maths.suit_hands import change_suit, fill_shapes
from cython.cimports.tingpai.shapes.distance import lacking_for_pairs
from cython.cimports.tingpai.shapes.layout import Form, Lanes, Profile, Shapes, knitted_mask, lane
from cython.cimports.tingpai.shapes.suits import either_profile, suit_profile


_EACH_LANE = declare("const unsigned long long", 0x0101010101010101)


class SuitGoal(NamedTuple):
    shape: str
    form: int
    line: int | None
    parts: int
    part_tiles: int
    extra_tiles: int


def goals_for(size: int, rules: Any) -> tuple[SuitGoal, ...]:
    """What a hand of `size` tiles may aim at. The goals of one shape are adjacent, by line."""
    shapes = declare(Shapes)
    fill_shapes(address(shapes), rules)
    sets = size // 3
    goals = [SuitGoal("sets_and_pair", Form.SETS, None, sets, 3, 2)]
    if sets == shapes.sets:
        goals.append(SuitGoal("seven_pairs", Form.PAIRS, None, 7, 2, 0))
        goals.append(SuitGoal("seven_pairs_and_a_pung", Form.PAIRS_AND_PUNG, None, 7, 2, 3))
        goals.append(SuitGoal("thirteen_orphans", Form.ORPHANS, None, 0, 0, 1))
        for line in range(LINES):
            goals.append(SuitGoal("honors_and_knitted", Form.HONOURS_AND_KNITTED, line, 2, -1, 0))
    if sets >= 3:
        for line in range(LINES):
            goals.append(SuitGoal("knitted_straight", Form.KNITTED_STRAIGHT, line, sets - 3, 3, 2))
    return tuple([goal for goal in goals if has(shapes.forms, goal.form)])


def fill_goals(filled: pointer[Goal], goals: Any) -> cython.int:
    """Copy the goals for compiled code, and return how many there are."""
    index: cython.int
    for index, goal in enumerate(goals):
        filled[index].form = goal.form
        filled[index].line = NO_LINE if goal.line is None else goal.line
        filled[index].parts = goal.parts
    return len(goals)


def suit_classes(
    suit: cython.int, size: cython.int, goals: tuple[SuitGoal, ...], rules: Any
) -> dict[bytes, list[int]]:
    """A suit's hands of one size, grouped by their row: a profile for each goal."""
    shapes = declare(Shapes)
    holding = declare(Holding)
    aims = declare(Goal[MAX_GOALS])
    row = declare(Profile[MAX_GOALS])
    fill_shapes(address(shapes), rules)
    width: cython.int = fill_goals(aims, goals)
    classes: dict[bytes, list[int]] = {}
    clear_holding(address(holding))
    for key in suit_keys(suit, size):
        change_suit(address(holding), suit, key)
        for index in range(width):
            profile = _profile(address(holding), suit, address(aims[index]), address(shapes))
            row[index] = trimmed(profile, aims[index].parts)
        classes.setdefault(pack(row, width), []).append(key)
    return classes


def exact_fits(
    suit: cython.int, size: cython.int, goals: tuple[SuitGoal, ...], row: bytes
) -> tuple[int, int]:
    """Masks of the goals in which every tile has its place: without the extra, and with it."""
    aims = declare(Goal[MAX_GOALS])
    profiles = cython.cast(pointer[Profile], cython.cast(cython.p_char, row))
    plain = paired = 0
    for index in range(fill_goals(aims, goals)):
        part_tiles: cython.int = goals[index].part_tiles
        extra_tiles: cython.int = goals[index].extra_tiles
        needed: cython.int = count_bits(_always_needed(address(aims[index]), suit))
        for parts in range(aims[index].parts + 1):
            spare: cython.int = size - needed - parts * part_tiles
            if spare == 0 and not lane(profiles[index].plain, parts):
                plain |= bit(index)
            if spare == extra_tiles and not lane(profiles[index].paired, parts):
                paired |= bit(index)
    return plain, paired


def pack(row: pointer[Profile], width: cython.int) -> bytes:
    packed: bytes = cython.cast(cython.p_char, row)[: width * cython.sizeof(Profile)]
    return packed


def trimmed(profile: Profile, parts: cython.int) -> Profile:
    """Clear the lanes that a goal never reads, so that equal profiles have equal bytes."""
    used: Lanes = ~cython.cast(Lanes, 0) >> (8 * (7 - parts))
    profile.plain &= used
    profile.paired &= used
    return profile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _always_needed(goal: pointer[Goal], suit: cython.int) -> Mask:
    if goal.form == Form.ORPHANS:
        return orphan_mask() & suit_mask(suit)
    if suit == HONOUR_SUIT:
        return suit_mask(suit) if goal.form == Form.HONOURS_AND_KNITTED else 0
    if goal.line == NO_LINE:
        return 0
    # The first knitted pattern gives line n to suit n.
    return (knitted_mask(0) & suit_mask(goal.line)) >> (RANKS * goal.line) << (RANKS * suit)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _profile(
    holding: pointer[Holding], suit: cython.int, goal: pointer[Goal], shapes: pointer[Shapes]
) -> Profile:
    needed: Mask = _always_needed(goal, suit)
    lacking: cython.int = count_bits(needed & ~holding.more_than[0])
    profile = declare(Profile)
    if goal.form == Form.ORPHANS:
        profile.plain = lacking
        profile.paired = lacking + (0 if needed & holding.more_than[1] else 1)
    elif goal.form == Form.HONOURS_AND_KNITTED:
        profile.plain = 0
        for left_out in range(goal.parts + 1):
            profile.plain |= max(lacking - left_out, 0) << (8 * left_out)
        profile.paired = profile.plain
    elif goal.form == Form.PAIRS:
        profile.plain = profile.paired = _pairs_lanes(holding, shapes, 0, goal.parts)
    elif goal.form == Form.PAIRS_AND_PUNG:
        profile = _pairs_and_pung(holding, suit, shapes, goal.parts)
    else:
        profile = _sets_beside(holding, suit, needed)
        profile.plain += lacking * _EACH_LANE
        profile.paired += lacking * _EACH_LANE
    return profile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sets_beside(holding: pointer[Holding], suit: cython.int, knitted: Mask) -> Profile:
    """Sets and a pair from what one copy of each knitted tile leaves."""
    loose: cython.uint = holding.loose_key[suit]
    spent: cython.uint = 0
    while knitted:
        tile: TileIndex = lowest_bit(knitted)
        spent += key_of(tile)
        loose -= key_of(tile) if holding.loose[tile] else 0
        knitted ^= bit(tile)
    return suit_profile(suit, loose, spent)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pairs_lanes(
    holding: pointer[Holding], shapes: pointer[Shapes], without: Mask, most: cython.int
) -> Lanes:
    lanes: Lanes = 0
    for pairs in range(most + 1):
        lacking: Lanes = lacking_for_pairs(holding, shapes, without, pairs)
        lanes |= lacking << (8 * pairs)
    return lanes


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pairs_and_pung(
    holding: pointer[Holding], suit: cython.int, shapes: pointer[Shapes], most: cython.int
) -> Profile:
    best = declare(Profile)
    way = declare(Profile)
    way.plain = _pairs_lanes(holding, shapes, 0, most)
    for rank in range(count_bits(suit_mask(suit))):
        tile: TileIndex = RANKS * suit + rank
        way.paired = _pairs_lanes(holding, shapes, bit(tile), most)
        way.paired += max(3 - holding.loose[tile], 0) * _EACH_LANE
        best = either_profile(best, way) if rank else way
    return best
