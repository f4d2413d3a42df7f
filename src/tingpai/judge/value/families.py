"""The odds of each family of winning hands: products, across the suits, of their shapes' sums."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

from tingpai.rules.checks import PATTERN_KEYS

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.judge.value.layout import ANY_SETS, BOTH_AND_SCORING, BOTH_TYPES, CHOWS
from cython.cimports.tingpai.judge.value.layout import FAMILIES, LOWER, NO_HONOURS, NO_PUNGS
from cython.cimports.tingpai.judge.value.layout import ONLY_CHOWS, ONLY_PUNGS, OUTSIDE, SCORING
from cython.cimports.tingpai.judge.value.layout import SCORING_TWICE, SHIFTED, SIMPLE, SIMPLE_CHOWS
from cython.cimports.tingpai.judge.value.layout import STRAIGHT, TRAITS, UPPER, Family, Join, Odds
from cython.cimports.tingpai.judge.value.layout import SuitSums, Sums, Workbench, every_lane, plus
from cython.cimports.tingpai.judge.value.layout import times
from cython.cimports.tingpai.layout import HONOUR_SUIT, RANKS, Holding, Mask, TileIndex, count_bits
from cython.cimports.tingpai.layout import lowest_bit, orphan_mask, suit_mask
from cython.cimports.tingpai.rules.layout import contains
from cython.cimports.tingpai.shapes.layout import KNITTED_PATTERNS, Shapes, knitted_mask

# Its patterns, how it joins the suits, and the traits of its suits and of its honours. A dragon
# pung stands for any honour pung that scores. Neighbours that differ only in honours share work.
_FAMILIES = (
    ("", Join.EVERY_SUIT, ANY_SETS, ANY_SETS),
    ("dragon_pung", Join.EVERY_SUIT, ANY_SETS, SCORING),
    ("dragon_pung dragon_pung", Join.EVERY_SUIT, ANY_SETS, SCORING_TWICE),
    ("all_pungs", Join.EVERY_SUIT, ONLY_PUNGS, ANY_SETS),
    ("all_pungs dragon_pung", Join.EVERY_SUIT, ONLY_PUNGS, SCORING),
    ("all_chows", Join.EVERY_SUIT, ONLY_CHOWS, NO_PUNGS),
    ("all_chows", Join.EVERY_SUIT, ONLY_CHOWS, NO_HONOURS),
    ("all_simples", Join.EVERY_SUIT, SIMPLE, NO_HONOURS),
    ("all_simples all_chows", Join.EVERY_SUIT, SIMPLE_CHOWS, NO_HONOURS),
    ("upper_four", Join.EVERY_SUIT, UPPER, NO_HONOURS),
    ("lower_four", Join.EVERY_SUIT, LOWER, NO_HONOURS),
    ("outside_hand", Join.EVERY_SUIT, OUTSIDE, ANY_SETS),
    ("half_flush", Join.ONE_SUIT_ONLY, ANY_SETS, ANY_SETS),
    ("half_flush dragon_pung", Join.ONE_SUIT_ONLY, ANY_SETS, SCORING),
    ("full_flush", Join.ONE_SUIT_ONLY, ANY_SETS, NO_HONOURS),
    ("pure_straight", Join.SOME_SUIT, STRAIGHT, ANY_SETS),
    ("pure_shifted_chows", Join.SOME_SUIT, SHIFTED, ANY_SETS),
    ("all_types", Join.NO_SUIT_EMPTY, ANY_SETS, BOTH_TYPES),
    ("all_types dragon_pung", Join.NO_SUIT_EMPTY, ANY_SETS, BOTH_AND_SCORING),
    ("mixed_straight", Join.IN_THREES, ANY_SETS, ANY_SETS),
    ("mixed_triple_chow", Join.ALIKE, ANY_SETS, ANY_SETS),
    ("mixed_shifted_chows", Join.ONE_APART, ANY_SETS, ANY_SETS),
    ("mixed_shifted_chows dragon_pung", Join.ONE_APART, ANY_SETS, SCORING),
    ("mixed_shifted_chows all_chows", Join.ONE_APART, ONLY_CHOWS, NO_HONOURS),
    ("knitted_straight", Join.KNITTED, ANY_SETS, ANY_SETS),
    ("seven_pairs", Join.AS_PAIRS, 0, 0),
    ("lesser_honors_and_knitted_tiles", Join.AS_SINGLES, 0, 0),
    ("thirteen_orphans", Join.AS_ORPHANS, 0, 0),
)
_FEWEST_HELD = declare("const int", 7)  # of a form's single tiles, for it to be worth weighing


def list_families(bench: pointer[Workbench]) -> cython.int:
    scoring = address(bench.rules.scoring)
    for place in range(FAMILIES):
        family = address(bench.families[place])
        keys, family.join, family.trait, family.honours = _FAMILIES[place]
        patterns = [PATTERN_KEYS.index(key) for key in keys.split()]
        family.points = 0
        for pattern in patterns:
            is_limit: cython.bint = contains(scoring.limits, pattern)
            family.points += scoring.cap if is_limit else scoring.basic_points[pattern]
        if patterns and not contains(scoring.enabled, patterns[0]):
            family.points = -1
    return 0


def weigh_families(
    bench: pointer[Workbench],
    holding: pointer[Holding],
    suits: pointer[pointer[SuitSums]],
    out: pointer[Odds],
) -> cython.void:
    suited = declare(Sums)
    sets: cython.int = 0
    joined: cython.longlong = -1
    for place in range(FAMILIES):
        family = address(bench.families[place])
        out[place] = every_lane(0)
        if family.points < 0:
            continue
        if family.join >= Join.AS_PAIRS:
            if not holding.meld_count:
                out[place] = _special_form(address(bench.rules.shapes), holding, suits, family.join)
            continue
        if joined != TRAITS * family.join + family.trait:
            joined = TRAITS * family.join + family.trait
            sets = _join_suits(family, suits, bench.rules.shapes.sets, address(suited))
        honours = address(suits[HONOUR_SUIT].traits[family.honours])
        for count in range(sets + 1):
            for pairs in range(2):
                both = times(suited.by[count][pairs], honours.by[sets - count][1 - pairs])
                out[place] = plus(out[place], both)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _join_suits(
    family: pointer[Family],
    suits: pointer[pointer[SuitSums]],
    sets: cython.int,
    out: pointer[Sums],
) -> cython.int:
    """Sum by the sets that the family leaves open, and return how many those are."""
    own = declare(Sums[3])
    memset(out, 0, cython.sizeof(Sums))
    if family.join > Join.NO_SUIT_EMPTY:
        _join_chows(family, suits, sets - 3, out)
        return sets - 3
    for suit in range(3):
        own[suit] = suits[suit].traits[ANY_SETS if family.join == Join.SOME_SUIT else family.trait]
        if family.join == Join.NO_SUIT_EMPTY:
            own[suit].by[0][0] = every_lane(0)
    if family.join in (Join.EVERY_SUIT, Join.NO_SUIT_EMPTY):
        _add_product(out, address(own[0]), address(own[1]), address(own[2]), sets)
        return sets
    for suit in range(3):
        second, third = address(own[(suit + 1) % 3]), address(own[(suit + 2) % 3])
        if family.join == Join.SOME_SUIT:
            beside = cython.cast(pointer[Sums], suits[suit].traits[family.trait].by[3])
            _add_product(out, beside, second, third, sets - 3)
            continue
        both_empty = times(second.by[0][0], third.by[0][0])
        for count in range(sets + 1):
            for pairs in range(2):
                alone = times(own[suit].by[count][pairs], both_empty)
                out.by[count][pairs] = plus(out.by[count][pairs], alone)
    return sets - 3 if family.join == Join.SOME_SUIT else sets


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _join_chows(
    family: pointer[Family],
    suits: pointer[pointer[SuitSums]],
    sets: cython.int,
    out: pointer[Sums],
) -> cython.void:
    """Each suit gives one chow, or one knitted line."""
    rows = declare(pointer[Sums][3])
    for suit in range(3):
        rows[suit] = suits[suit].beside_chow
        if family.trait == ONLY_CHOWS:
            rows[suit] = suits[suit].chows_beside_chow
        elif family.join == Join.KNITTED:
            rows[suit] = suits[suit].beside_knitted
    step: cython.int = 3 if family.join == Join.IN_THREES else family.join != Join.ALIKE
    for order in range(6 if step else 1):
        low: cython.int = order >> 1
        middle: cython.int = (low + 1 + (order & 1)) % 3
        for start in range(1 if family.join == Join.KNITTED else CHOWS - 2 * step):
            _add_product(
                out,
                address(rows[low][start]),
                address(rows[middle][start + step]),
                address(rows[3 - low - middle][start + 2 * step]),
                sets,
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_product(
    out: pointer[Sums],
    first: pointer[Sums],
    second: pointer[Sums],
    third: pointer[Sums],
    sets: cython.int,
) -> cython.void:
    """They multiply as polynomials, up to so many sets and one pair."""
    for count in range(sets + 1):
        plain, paired = every_lane(0), every_lane(0)
        for part in range(count + 1):
            plain = plus(plain, times(first.by[part][0], second.by[count - part][0]))
            paired = plus(paired, times(first.by[part][0], second.by[count - part][1]))
            paired = plus(paired, times(first.by[part][1], second.by[count - part][0]))
        for more in range(sets - count + 1):
            either = plus(times(plain, third.by[more][1]), times(paired, third.by[more][0]))
            out.by[count + more][0] = plus(out.by[count + more][0], times(plain, third.by[more][0]))
            out.by[count + more][1] = plus(out.by[count + more][1], either)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _special_form(
    shapes: pointer[Shapes],
    holding: pointer[Holding],
    suits: pointer[pointer[SuitSums]],
    join: Join,
) -> Odds:
    odds = every_lane(0)
    if join == Join.AS_PAIRS and count_bits(holding.more_than[1]) >= 2:
        odds = _choose(suits, shapes.kinds, 2, 7, shapes.four_as_two_pairs)
    if join == Join.AS_ORPHANS and count_bits(holding.more_than[0] & orphan_mask()) >= _FEWEST_HELD:
        odds = _choose(suits, orphan_mask(), 1, 14, True)
    for pattern in range(KNITTED_PATTERNS if join == Join.AS_SINGLES else 0):
        singles: Mask = knitted_mask(pattern) | suit_mask(HONOUR_SUIT)
        if count_bits(holding.more_than[0] & singles) >= _FEWEST_HELD:
            odds = plus(odds, _choose(suits, singles, 1, 14, False))
    return odds


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _choose(
    suits: pointer[pointer[SuitSums]],
    kinds: Mask,
    size: cython.int,
    groups: cython.int,
    may_double: cython.bint,
) -> Odds:
    """The odds of so many groups of `size` alike, from these kinds. Orphans take every kind."""
    ways = declare(Odds[15])
    memset(ways, 0, cython.sizeof(ways))
    ways[0] = every_lane(1)
    skipped = every_lane(kinds != orphan_mask())
    while kinds:
        tile: TileIndex = lowest_bit(kinds)
        kinds &= kinds - 1
        copies = cython.cast(pointer[Odds], suits[tile // RANKS].copies[tile % RANKS])
        for count in range(groups, -1, -1):
            odds = times(ways[count], skipped)
            for taken in range(1, min(count, 1 + may_double) + 1):
                odds = plus(odds, times(ways[count - taken], copies[size * taken]))
            ways[count] = odds
    chosen: Odds = ways[groups]
    return chosen
