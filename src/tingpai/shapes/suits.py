"""What one suit lacks for each number of sets, and which tiles complete it.

A suit has millions of count patterns, and play meets few of them. Those of up to seven tiles with
no meld are worked out at import. They share few profiles, so a byte names each, every two are
joined ahead of time, and the processor's cache can hold it all. Longer suits come from their
halves. The rest live in a 2 MB table that is filled as patterns come up.

A slot stores its key XORed with its value: threads share the table
without a lock, since a torn slot reads as empty.
"""

from __future__ import annotations

import cython
from cython import declare

# isort: off
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, HONOUR_SUIT, KINDS, MAX_SETS
from cython.cimports.tingpai.layout import RANKS, SUITS, Mask, bit, has, key_of
from cython.cimports.tingpai.shapes.layout import NEVER, Lanes, Profile, count_at, lane, least, pack
from cython.cimports.tingpai.shapes.layout import size_of, unpack
from cython.cimports.tingpai.shapes.profiles import join_profiles, profile_by_halves
from cython.cimports.tingpai.shapes.profiles import work_out_profile


_SLOT_BITS = declare("const int", 17)
_slots = declare("unsigned long long[262144]")  # a checked key, then a value, for each slot

# A common pattern is found by the places of its four low ranks and five high ones; 0 is none.
_COMMON_TILES = declare("const int", 7)
_LOW_BITS = declare("const int", 12)
_low_places = declare("unsigned short[4096]")
_high_places = declare("unsigned short[32768]")
_common = declare("unsigned char[2][793][331]")  # suit or honours, high place, low place
_NAMES = declare("const int", 64)  # the common patterns have 60 profiles
_common_profiles = declare("unsigned long long[64]")
_common_joins = declare(Profile[4096])

_KEY_BITS = declare("const int", 27)
_HONOURS_TAG = declare("const int", 54)
_PROFILE_TAG = declare("const int", 55)
_COMPLETION_TAG = declare("const int", 56)
_GOLDEN_RATIO = declare("const unsigned long long", 0x61C8864680B583EB)

# Two bits for each size of a suit: 2 if one tile is left over its sets, and 1 if two are.
_LEFTOVER = declare("const unsigned long long", 0x618618618618618)

# Bits of a completion, above its nine ranks.
_COMPLETE = declare("const int", 9)
_REMAINDER = declare("const int", 10)


def suit_profile(suit: cython.int, loose_key: cython.uint, spent_key: cython.uint) -> Profile:
    """The tiles lacking for 0 to 5 sets, with and without a pair.

    `spent_key` counts the copies that the sets cannot use, such as those in melds.
    """
    common: cython.int = _common_name(suit, loose_key, spent_key)
    if common:
        return unpack(_common_profiles[common])
    if not spent_key and suit != HONOUR_SUIT:
        return profile_by_halves(loose_key)
    key: Mask = _tagged(suit, loose_key, _PROFILE_TAG)
    return unpack(_look_up(key | cython.cast(Mask, spent_key) << _KEY_BITS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _common_name(suit: cython.int, loose_key: cython.uint, spent_key: cython.uint) -> cython.int:
    """The byte that names a common pattern's profile, or 0."""
    high: cython.int = _high_places[loose_key >> _LOW_BITS]
    low: cython.int = _low_places[loose_key & (bit(_LOW_BITS) - 1)]
    return 0 if spent_key else _common[suit == HONOUR_SUIT][high][low]


def either_profile(first: Profile, second: Profile) -> Profile:
    """The profile of tiles that may be used in either of two ways."""
    first.plain = least(first.plain, second.plain)
    first.paired = least(first.paired, second.paired)
    return first


def joint_cost(first: Profile, second: Profile, sets: cython.int) -> cython.int:
    """The tiles that two profiles together lack for `sets` sets and a pair."""
    best: cython.int = NEVER
    for taken in range(sets + 1):
        best = min(best, lane(first.plain, taken) + lane(second.paired, sets - taken))
        best = min(best, lane(first.paired, taken) + lane(second.plain, sets - taken))
    return best


def sets_distance(loose: cython.p_uint, spent: cython.p_uint, sets: cython.int) -> cython.int:
    """The tiles that the four suits, given by their keys, lack for `sets` sets and a pair."""
    return joint_cost(_two_suits(0, loose, spent, sets), _two_suits(2, loose, spent, sets), sets)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _two_suits(
    suit: cython.int, loose: cython.p_uint, spent: cython.p_uint, sets: cython.int
) -> Profile:
    """The joint profile of a suit and the next."""
    first: cython.int = _common_name(suit, loose[suit], spent[suit])
    second: cython.int = _common_name(suit + 1, loose[suit + 1], spent[suit + 1])
    if first and second:
        joined: Profile = _common_joins[first * _NAMES + second]
        return joined
    own = suit_profile(suit, loose[suit], spent[suit])
    if not loose[suit + 1] | spent[suit]:
        return own  # It has room for any set that the empty suit could supply.
    return join_profiles(own, suit_profile(suit + 1, loose[suit + 1], spent[suit + 1]), sets)


def sets_and_pair_waits(loose_keys: cython.p_uint) -> Mask:
    """The tiles that turn these loose ones into sets and a pair, fifth copies included."""
    waits: Mask = 0
    only: Mask = 0
    incomplete: cython.int = 0
    pairs: cython.int = 0
    leftover: cython.int = 0
    for suit in range(SUITS):
        leftover += _LEFTOVER >> 2 * size_of(loose_keys[suit]) & 3
    if leftover > 2:
        return 0
    for suit in range(SUITS):
        completion: Mask = _look_up(_tagged(suit, loose_keys[suit], _COMPLETION_TAG))
        tiles: Mask = (completion & (bit(RANKS) - 1)) << (RANKS * suit)
        remainder: cython.int = completion >> _REMAINDER
        waits |= tiles
        pairs += remainder == 2
        incomplete += not has(completion, _COMPLETE)
        only |= tiles * (not has(completion, _COMPLETE))
    if incomplete > 1 or pairs > 2:
        return 0
    return only if incomplete else waits


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tagged(suit: cython.int, loose_key: cython.uint, tag: cython.int) -> Mask:
    return loose_key | bit(tag) | (bit(_HONOURS_TAG) if suit == HONOUR_SUIT else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _look_up(key: Mask) -> Mask:
    slot: cython.int = 2 * ((key * _GOLDEN_RATIO) >> (64 - _SLOT_BITS))
    value: Mask = _slots[slot + 1]
    if _slots[slot] ^ value == key:
        return value
    return _look_further(key, slot)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _look_further(key: Mask, slot: cython.int) -> Mask:
    neighbour: cython.int = slot ^ 2
    value: Mask = _slots[neighbour + 1]
    if _slots[neighbour] ^ value == key:
        return value
    value = _work_out_profile(key) if has(key, _PROFILE_TAG) else _work_out_completion(key)
    if _slots[slot] and (not _slots[neighbour] or has(key, 0)):
        slot = neighbour
    _slots[slot] = key ^ value
    _slots[slot + 1] = value
    return value


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _work_out_profile(key: Mask) -> Lanes:
    counts: Mask = bit(_KEY_BITS) - 1
    return work_out_profile(key & counts, key >> _KEY_BITS & counts, has(key, _HONOURS_TAG))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _work_out_completion(key: Mask) -> Mask:
    honours: cython.bint = has(key, _HONOURS_TAG)
    counts: Mask = key & (bit(_KEY_BITS) - 1)
    size: cython.int = size_of(counts)
    completion: Mask = (size % 3) << _REMAINDER
    if _is_complete(counts, size, honours):
        completion |= bit(_COMPLETE)
    if size % 3:
        for rank in range(RANKS):
            if _is_complete(counts + key_of(rank), size + 1, honours):
                completion |= bit(rank)
    return completion


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_complete(counts: Mask, size: cython.int, honours: cython.bint) -> cython.bint:
    """Whether a suit splits into sets, and a pair if its size calls for one."""
    if size % 3 != 2:
        return size % 3 == 0 and _is_sets(counts, honours)
    # The ranks of any set sum to a multiple of 3, which leaves the pair three places.
    rank_sum: cython.int = 0
    for rank in range(RANKS):
        rank_sum += rank * count_at(counts, rank)
    for rank in range(2 * rank_sum % 3, RANKS, 3):
        if count_at(counts, rank) >= 2 and _is_sets(counts - 2 * key_of(rank), honours):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_sets(counts: Mask, honours: cython.bint) -> cython.bint:
    recent: cython.int = 0
    older: cython.int = 0
    for rank in range(RANKS):
        spare: cython.int = count_at(counts, rank) - recent - older
        if spare < 0 or (honours and spare % 3):
            return False
        recent, older = spare % 3, recent
    return recent == 0 and older == 0


def _fill_common() -> None:
    """Places are given out smallest pattern first, which keeps the commonest close together."""
    lows: dict[int, int] = {}
    highs: dict[int, int] = {}
    profiles: dict[int, int] = {}
    keys = {0}
    key: cython.uint
    for _ in range(_COMMON_TILES + 1):
        larger = set()
        for key in keys:
            low: cython.int = key & (bit(_LOW_BITS) - 1)
            high: cython.int = key >> _LOW_BITS
            _low_places[low] = lows.setdefault(low, len(lows) + 1)
            _high_places[high] = highs.setdefault(high, len(highs) + 1)
            for honours in range(2 if key < key_of(KINDS - FIRST_HONOUR) else 1):
                packed = work_out_profile(key, 0, True) if honours else pack(profile_by_halves(key))
                name: cython.int = profiles.setdefault(packed, len(profiles) + 1)
                _common_profiles[name] = packed
                _common[honours][_high_places[high]][_low_places[low]] = name
            for rank in range(RANKS):
                if count_at(key, rank) < COPIES:
                    larger.add(key + key_of(rank))
        keys = larger
    count: cython.int = len(profiles)
    for first in range(1, count + 1):
        for second in range(1, count + 1):
            _common_joins[first * _NAMES + second] = join_profiles(
                unpack(_common_profiles[first]), unpack(_common_profiles[second]), MAX_SETS
            )


_fill_common()
