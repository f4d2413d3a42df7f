"""How many tiles a hand lacks, by shape alone, and which tiles bring it closer.

A hand's distance is the fewest tiles that it lacks for a complete hand, so its shanten is one
less. No complete hand may hold a fifth copy of a tile, melds included.
"""

from __future__ import annotations

import cython
from cython import declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import used_up
from cython.cimports.tingpai.layout import HONOUR_SUIT, KINDS, RANKS, SUITS, GroupKind, Holding
from cython.cimports.tingpai.layout import Mask, bit, count_bits, has, in_every_suit, key_of
from cython.cimports.tingpai.layout import orphan_mask, suit_mask
from cython.cimports.tingpai.shapes.layout import KNITTED_PATTERNS, Form, Profile, Shapes
from cython.cimports.tingpai.shapes.layout import Lanes, each_lane, knitted_mask, lane
from cython.cimports.tingpai.shapes.profiles import join_profiles
from cython.cimports.tingpai.shapes.suits import sets_and_pair_waits
from cython.cimports.tingpai.shapes.suits import sets_distance, suit_profile


_FAR = declare("const int", 99)
# Looked up, since the compiler may not unroll the loops that would make them constants.
_KNITTED = declare("unsigned long long[6]")
_KNITTED = [knitted_mask(pattern) for pattern in range(KNITTED_PATTERNS)]


def distance(holding: pointer[Holding], shapes: pointer[Shapes]) -> cython.int:
    sets: cython.int = holding.size // 3
    best: cython.int = sets_distance(holding.loose_key, holding.melded_key, sets)
    if sets == shapes.sets:
        best = min(best, _concealed_forms_distance(holding, shapes))
    if sets >= 3 and has(shapes.forms, Form.KNITTED_STRAIGHT):
        for pattern in range(KNITTED_PATTERNS):
            knitted: Mask = _KNITTED[pattern]
            if count_bits(knitted & ~holding.more_than[0]) < best:
                best = min(best, _knitted_distance(holding, knitted, sets, best))
    return best


def useful_kinds(holding: pointer[Holding], shapes: pointer[Shapes]) -> Mask:
    """The tiles that lessen the distance."""
    sets: cython.int = holding.size // 3
    best: cython.int = distance(holding, shapes)
    useful: Mask = _useful_for_sets(holding.loose_key, holding.melded_key, sets, best)
    if sets == shapes.sets and _concealed_forms_distance(holding, shapes) == best:
        useful |= _useful_for_concealed_forms(holding, shapes, best)
    if sets >= 3 and has(shapes.forms, Form.KNITTED_STRAIGHT):
        for pattern in range(KNITTED_PATTERNS):
            useful |= _useful_for_knitted(holding, _KNITTED[pattern], sets, best)
    return useful & shapes.kinds & ~used_up(holding)


def completing_kinds(holding: pointer[Holding], shapes: pointer[Shapes]) -> Mask:
    """The tiles that complete a waiting hand, even those of which it has all four."""
    waits: Mask = sets_and_pair_waits(holding.loose_key)
    sets: cython.int = holding.size // 3
    if sets == shapes.sets and _concealed_forms_distance(holding, shapes) == 1:
        waits |= _useful_for_concealed_forms(holding, shapes, 1)
    if sets >= 3 and has(shapes.forms, Form.KNITTED_STRAIGHT):
        for pattern in range(KNITTED_PATTERNS):
            waits |= _knitted_waits(holding, _KNITTED[pattern])
    return waits & shapes.kinds


def profiles_of_others(
    loose: cython.p_uint, spent: cython.p_uint, sets: cython.int, others: pointer[Profile]
) -> cython.void:
    """For each suit, the joint profile of the other three."""
    own = declare(Profile[4])
    for suit in range(SUITS):
        own[suit] = suit_profile(suit, loose[suit], spent[suit])
    for half in range(2):
        far_half = join_profiles(own[2 - 2 * half], own[3 - 2 * half], sets)
        others[2 * half] = join_profiles(own[2 * half + 1], far_half, sets)
        others[2 * half + 1] = join_profiles(own[2 * half], far_half, sets)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _useful_for_sets(
    loose: cython.p_uint, spent: cython.p_uint, sets: cython.int, lacking: cython.int
) -> Mask:
    """The tiles after which sets and a pair lack fewer than `lacking` tiles."""
    others = declare(Profile[4])
    profiles_of_others(loose, spent, sets, others)
    useful: Mask = 0
    for suit in range(SUITS):
        # A lane's top bit is set if this suit's cost there is more than the others leave room for.
        room = declare(Profile)
        room.plain = room.paired = each_lane(128)
        for taken in range(sets + 1):
            plain: Lanes = max(lacking - lane(others[suit].paired, sets - taken), 0)
            paired: Lanes = max(lacking - lane(others[suit].plain, sets - taken), 0)
            room.plain -= plain << 8 * taken
            room.paired -= paired << 8 * taken
        for tile in range(RANKS * suit, min(RANKS * suit + RANKS, KINDS)):
            richer = suit_profile(suit, loose[suit] + key_of(tile), spent[suit])
            too_dear: Lanes = (richer.plain + room.plain) & (richer.paired + room.paired)
            useful |= bit(tile) * (~too_dear & each_lane(128) != 0)
    return useful


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _concealed_forms_distance(holding: pointer[Holding], shapes: pointer[Shapes]) -> cython.int:
    best: cython.int = _FAR
    if has(shapes.forms, Form.PAIRS):
        best = pairs_distance(holding, shapes, 0)
    if has(shapes.forms, Form.ORPHANS):
        best = min(best, orphans_distance(holding))
    if has(shapes.forms, Form.HONOURS_AND_KNITTED):
        for pattern in range(KNITTED_PATTERNS):
            singles: Mask = _KNITTED[pattern] | suit_mask(HONOUR_SUIT)
            best = min(best, max(14 - count_bits(holding.more_than[0] & singles), 0))
    if has(shapes.forms, Form.PAIRS_AND_PUNG):
        for tile in range(KINDS):
            best = min(
                best, max(3 - holding.loose[tile], 0) + pairs_distance(holding, shapes, bit(tile))
            )
    return best


def pairs_distance(holding: pointer[Holding], shapes: pointer[Shapes], without: Mask) -> cython.int:
    """The tiles lacking for seven pairs that use none of the kinds in `without`."""
    return lacking_for_pairs(holding, shapes, without, 7)


def lacking_for_pairs(
    holding: pointer[Holding], shapes: pointer[Shapes], without: Mask, count: cython.int
) -> cython.int:
    paired: Mask = holding.more_than[1] & ~without
    pairs: cython.int = count_bits(paired)
    lone: Mask = holding.more_than[0] & ~holding.more_than[1]
    if shapes.four_as_two_pairs and holding.more_than[2]:
        pairs += count_bits(holding.more_than[3] & ~without)
        lone |= holding.more_than[2] & ~holding.more_than[3]
    wanted: cython.int = max(count - pairs, 0)
    return 2 * wanted - min(count_bits(lone & ~without), wanted)


def orphans_distance(holding: pointer[Holding]) -> cython.int:
    paired: cython.int = (holding.more_than[1] & orphan_mask()) != 0
    return 14 - count_bits(holding.more_than[0] & orphan_mask()) - paired


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _useful_for_concealed_forms(
    holding: pointer[Holding], shapes: pointer[Shapes], lacking: cython.int
) -> Mask:
    """The tiles that help those forms which lack `lacking` tiles, where none lacks fewer."""
    held: Mask = holding.more_than[0]
    useful: Mask = 0
    if has(shapes.forms, Form.PAIRS) and pairs_distance(holding, shapes, 0) == lacking:
        useful |= _useful_for_pairs(holding, shapes, 0)
    if has(shapes.forms, Form.ORPHANS) and orphans_distance(holding) == lacking:
        useful |= orphan_mask() & ~held if holding.more_than[1] & orphan_mask() else orphan_mask()
    if has(shapes.forms, Form.HONOURS_AND_KNITTED) and lacking:
        for pattern in range(KNITTED_PATTERNS):
            singles: Mask = _KNITTED[pattern] | suit_mask(HONOUR_SUIT)
            if 14 - count_bits(held & singles) == lacking:
                useful |= singles & ~held
    if has(shapes.forms, Form.PAIRS_AND_PUNG):
        for tile in range(KINDS):
            for_pung: cython.int = max(3 - holding.loose[tile], 0)
            if for_pung + pairs_distance(holding, shapes, bit(tile)) == lacking:
                useful |= _useful_for_pairs(holding, shapes, bit(tile))
                useful |= bit(tile) if for_pung else 0
    return useful


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _useful_for_pairs(holding: pointer[Holding], shapes: pointer[Shapes], without: Mask) -> Mask:
    lone: Mask = holding.more_than[0] & ~holding.more_than[1]
    fresh: Mask = ~holding.more_than[0]
    if shapes.four_as_two_pairs:
        lone |= holding.more_than[2] & ~holding.more_than[3]
        fresh |= holding.more_than[1] & ~holding.more_than[2]
    lacking: cython.int = pairs_distance(holding, shapes, without)
    if lacking > count_bits(lone & ~without):
        # The lone tiles are too few, so some pair has yet to be started.
        return (lone | fresh) & ~without
    return lone & ~without if lacking else 0


def keys_without(keys: cython.p_uint, kinds: Mask, rest: cython.p_uint) -> cython.void:
    for suit in range(SUITS):
        rest[suit] = keys[suit] - _spread(kinds, suit)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spread(kinds: Mask, suit: cython.int) -> cython.uint:
    """One copy of each of these kinds, as a suit's key."""
    key: cython.uint = (kinds & suit_mask(suit)) >> (RANKS * suit)
    # Move the ranks apart in threes, and then within each three.
    key = key & 0o7 | (key & 0o70) << 6 | (key & 0o700) << 12
    return (key | key << 2 | key << 4) & 0o111111111


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_knitted_aside(
    holding: pointer[Holding], knitted: Mask, loose: cython.p_uint, spent: cython.p_uint
) -> cython.bint:
    """Fill in the keys of what a knitted straight leaves. False if a kong has one of its tiles."""
    for index in range(holding.meld_count):
        if holding.melds[index].kind >= GroupKind.KONG and has(knitted, holding.melds[index].tile):
            return False
    keys_without(holding.loose_key, knitted & holding.more_than[0], loose)
    for suit in range(SUITS):
        spent[suit] = holding.melded_key[suit] + _spread(knitted, suit)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _least_beside_knitted(holding: pointer[Holding], knitted: Mask, sets: cython.int) -> cython.int:
    """A quick lower bound on what the pair and any fourth set lack: a tile each, unless held."""
    more_than = holding.more_than
    ones: Mask = more_than[0] & ~knitted | more_than[1]
    twos: Mask = more_than[1] & ~knitted | more_than[2]
    threes: Mask = more_than[2] & ~knitted | more_than[3]
    chows: Mask = ones & ones >> 1 & ones >> 2 & in_every_suit(0b001111111)
    return (twos == 0) + ((sets > 3) & (threes | chows == 0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _knitted_distance(
    holding: pointer[Holding], knitted: Mask, sets: cython.int, to_beat: cython.int
) -> cython.int:
    """The distance to this knitted straight, if that is under `to_beat`."""
    loose = declare("unsigned int[4]")
    spent = declare("unsigned int[4]")
    lacking: cython.int = count_bits(knitted & ~holding.more_than[0])
    if lacking + _least_beside_knitted(holding, knitted, sets) >= to_beat:
        return _FAR
    if not _set_knitted_aside(holding, knitted, loose, spent):
        return _FAR
    # Ignoring the straight's own copies gives a lower bound from commoner table rows.
    if lacking + sets_distance(loose, holding.melded_key, sets - 3) >= to_beat:
        return _FAR
    return lacking + sets_distance(loose, spent, sets - 3)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _useful_for_knitted(
    holding: pointer[Holding], knitted: Mask, sets: cython.int, best: cython.int
) -> Mask:
    loose = declare("unsigned int[4]")
    spent = declare("unsigned int[4]")
    if _knitted_distance(holding, knitted, sets, best + 1) != best:
        return 0
    _set_knitted_aside(holding, knitted, loose, spent)
    missing: Mask = knitted & ~holding.more_than[0]
    return missing | _useful_for_sets(loose, spent, sets - 3, best - count_bits(missing))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _knitted_waits(holding: pointer[Holding], knitted: Mask) -> Mask:
    rest = declare("unsigned int[4]")
    none = declare("unsigned int[4]")
    missing: Mask = knitted & ~holding.more_than[0]
    if missing & (missing - 1):
        return 0
    keys_without(holding.loose_key, knitted & ~missing, rest)
    if not missing:
        return sets_and_pair_waits(rest)
    memset(none, 0, cython.sizeof(none))
    return missing if sets_distance(rest, none, holding.size // 3 - 3) == 0 else 0
