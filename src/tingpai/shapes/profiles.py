"""Works out what one suit lacks for each number of sets, with and without the pair.

A walk up the ranks keeps the least cost for each way that chows can be left open. Three equal chows
are also three pungs, so at most two start at any rank.

A suit with no meld needs no walk. Its five low ranks and its four high ones were walked at import,
from either end. The halves have few profiles, so a byte names each, and every two are joined.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, KINDS, MAX_SETS, RANKS
from cython.cimports.tingpai.shapes.layout import NEVER, UNREACHABLE, Half, Lanes, Profile, Walk
from cython.cimports.tingpai.shapes.layout import count_at, each_lane, lane, least, more_sets, pack
from cython.cimports.tingpai.shapes.layout import unpack

_LOW_RANKS = declare("const int", 5)
_low_halves = declare(Half[3125])
_high_halves = declare(Half[625])
_joins = declare("unsigned long long[5][96][64]")  # by the chows that cross, and the two names
_Names = list[dict[int, int]]  # by the chows that cross


def work_out_profile(held: cython.uint, spent: cython.uint, honours: cython.bint) -> Lanes:
    """From a suit's keys, packed."""
    walk = declare(Walk)
    _begin(address(walk))
    for rank in range(KINDS - FIRST_HONOUR if honours else RANKS):
        usable: cython.int = COPIES - count_at(spent, rank)
        _take_rank(address(walk), rank, count_at(held, rank), usable, honours)
    return pack(walk.costs[0][0])


def profile_by_halves(held: cython.uint) -> Profile:
    low: cython.int = 0
    high: cython.int = 0
    for rank in range(_LOW_RANKS):
        low = low * (COPIES + 1) + min(count_at(held, rank), COPIES)
    for rank in range(RANKS - 1, _LOW_RANKS - 1, -1):
        high = high * (COPIES + 1) + min(count_at(held, rank), COPIES)
    lower, upper = address(_low_halves[low]), address(_high_halves[high])
    best = declare(Profile)
    best.plain = best.paired = each_lane(UNREACHABLE)
    for recent in range(3):
        for older in range(3):
            name: cython.int = lower.names[recent][older]
            rest = unpack(_joins[recent + older][name][upper.names[older][recent]])
            lacking = each_lane(lower.lacking[recent][older] + upper.lacking[older][recent])
            best.plain = least(best.plain, rest.plain + lacking)
            best.paired = least(best.paired, rest.paired + lacking)
    return best


def join_profiles(first: Profile, second: Profile, sets: cython.int) -> Profile:
    """The profile of two suits together, good for up to `sets` sets."""
    joined = declare(Profile)
    joined.plain = joined.paired = each_lane(NEVER)
    for taken in range(sets + 1):
        plain: Lanes = each_lane(lane(first.plain, taken))
        paired: Lanes = each_lane(lane(first.paired, taken))
        with_pair: Lanes = least(second.paired + plain, second.plain + paired)
        joined.plain = least(joined.plain, more_sets(second.plain + plain, taken))
        joined.paired = least(joined.paired, more_sets(with_pair, taken))
    return joined


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin(walk: pointer[Walk]) -> cython.void:
    memset(walk, NEVER, cython.sizeof(Walk))
    walk.costs[0][0].plain = each_lane(NEVER) << 8


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_rank(
    walk: pointer[Walk],
    rank: cython.int,
    held: cython.int,
    usable: cython.int,
    honours: cython.bint,
) -> cython.void:
    before: Walk = walk[0]
    memset(walk, NEVER, cython.sizeof(Walk))
    for recent in range(1 if honours or not 1 <= rank < RANKS - 1 else 3):
        for older in range(1 if honours or rank < 2 else 3):
            for begun in range(1 if honours or rank >= RANKS - 2 else 3):
                after = address(walk.costs[begun][recent])
                in_chows: cython.int = recent + older + begun
                _extend(before.costs[recent][older], after, begun, in_chows, held, usable)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _extend(
    before: Profile,
    after: pointer[Profile],
    begun: cython.int,
    in_chows: cython.int,
    held: cython.int,
    usable: cython.int,
) -> cython.void:
    """Use one rank for its chows alone, for those and the pair, or for those and a pung."""
    for pungs in range(2):
        if in_chows + 3 * pungs <= usable:
            lacking: Lanes = each_lane(max(in_chows + 3 * pungs - held, 0))
            after.plain = least(after.plain, more_sets(before.plain, begun + pungs) + lacking)
            after.paired = least(after.paired, more_sets(before.paired, begun + pungs) + lacking)
    if in_chows + 2 <= usable:
        lacking = each_lane(max(in_chows + 2 - held, 0))
        after.paired = least(after.paired, more_sets(before.plain, begun) + lacking)


@cython.cfunc
def _name_halves(
    walk: Walk, rank: cython.int, place: cython.int, lows: _Names, highs: _Names
) -> cython.void:
    """Walk every way to hold the first ranks. A high half is the mirror of a low one."""
    if rank == _LOW_RANKS:
        _describe_half(address(walk), address(_low_halves[place]), lows)
    if rank == RANKS - _LOW_RANKS:
        _describe_half(address(walk), address(_high_halves[place]), highs)
    for held in range(COPIES + 1 if rank < _LOW_RANKS else 0):
        further: Walk = walk
        _take_rank(address(further), rank, held, COPIES, False)
        _name_halves(further, rank + 1, place * (COPIES + 1) + held, lows, highs)


@cython.cfunc
def _describe_half(walk: pointer[Walk], half: pointer[Half], names: _Names) -> cython.void:
    for recent in range(3):
        for older in range(3):
            rest: Profile = walk.costs[recent][older]
            crossing: cython.int = recent + older
            half.lacking[recent][older] = lacking = lane(rest.plain, crossing)
            beyond: Lanes = each_lane(NEVER) << 8 * (MAX_SETS + 1 - crossing)
            rest.plain = (rest.plain >> 8 * crossing | beyond) - each_lane(lacking)
            rest.paired = (rest.paired >> 8 * crossing | beyond) - each_lane(lacking)
            half.names[recent][older] = names[crossing].setdefault(pack(rest), len(names[crossing]))


def _fill_tables() -> None:
    lows: _Names = [{} for _ in range(COPIES + 1)]
    highs: _Names = [{} for _ in range(COPIES + 1)]
    walk = declare(Walk)
    _begin(address(walk))
    _name_halves(walk, 0, 0, lows, highs)
    assert len(lows[0]) <= 96 and len(highs[0]) <= 64
    for crossing in range(COPIES + 1):
        for low, first in lows[crossing].items():
            for high, second in highs[crossing].items():
                joined = join_profiles(unpack(low), unpack(high), MAX_SETS - crossing)
                joined.plain = more_sets(joined.plain, crossing)
                joined.paired = more_sets(joined.paired, crossing)
                _joins[crossing][first][second] = pack(joined)


_fill_tables()
