"""Rough odds of reaching each family of patterns, however far away it is.

The search lists only the nearest legal wins. Early in a hand, much of its worth lies in those a
tile or two farther, which are too many to list. These sums stand in for them.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.math import log
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.judge.layout import POTENTIALS, Prospects
from cython.cimports.tingpai.judge.rivals import type_of
from cython.cimports.tingpai.layout import FIRST_DRAGON, FIRST_HONOUR, HONOUR_SUIT, KINDS, RANKS
from cython.cimports.tingpai.layout import SUITS, Group, GroupKind, Holding, Mask, TileIndex, bit
from cython.cimports.tingpai.layout import count_bits, group_mask, has, in_every_suit, key_of
from cython.cimports.tingpai.layout import lowest_bit, orphan_mask, suit_mask
from cython.cimports.tingpai.rules.layout import PatternSet, contains
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.search.layout import Scene
from cython.cimports.tingpai.shapes.distance import keys_without
from cython.cimports.tingpai.shapes.layout import KNITTED_PATTERNS, Form, knitted_mask
from cython.cimports.tingpai.shapes.suits import sets_distance


_LEAST = declare("const double", 1e-5)
_PER_TILE = declare("const double", 0.2)  # for a missing tile that is not named
# A set that lacks one tile can claim it.
_CHOW_CLAIM = declare("const double", 1.5)
_PUNG_CLAIM = declare("const double", 2.5)


def write_potentials(
    scene: pointer[Scene], holding: pointer[Holding], odds: cython.p_double, out: cython.p_float
) -> cython.void:
    """`odds` are those of getting one more copy of each tile."""
    prospects = declare(Prospects)
    sums = declare("double[POTENTIALS]")
    hand = address(prospects)
    hand.holding = holding
    hand.sets = holding.size // 3
    for tile in range(KINDS):
        hand.odds[tile] = odds[tile]
    _rate_groups(hand, scene.unseen)
    honours: Mask = suit_mask(HONOUR_SUIT)
    enabled: PatternSet = scene.rules.scoring.enabled
    memset(sums, 0, cython.sizeof(sums))
    if contains(enabled, Pattern.MIXED_SHIFTED_CHOWS):
        sums[0] = _across_suits(hand, 1)
        sums[1] = _across_suits(hand, 0)
        sums[2] = _across_suits(hand, 3)
        sums[3] = _within_suits(hand, 1) + _within_suits(hand, 2)
        sums[4] = _knitted(hand)
        sums[5] = _all_types(hand)
        sums[6] = _confined(hand, in_every_suit(0b1000001), orphan_mask(), orphan_mask())
        sums[7] = _within(hand, in_every_suit(0b1111)) + _within(hand, in_every_suit(0b111100000))
        sums[8] = _best_singles(hand)
    if contains(enabled, Pattern.PURE_STRAIGHT):
        sums[9] = _within_suits(hand, 3)
    for suit in range(HONOUR_SUIT):
        sums[10] += _within(hand, suit_mask(suit) | honours)
        sums[11] += _within(hand, suit_mask(suit))
    sums[12] = _confined(hand, 0, scene.rules.shapes.kinds, scene.rules.shapes.kinds)
    sums[13] = _seven_pairs(hand) if has(scene.rules.shapes.forms, Form.PAIRS) else 0
    sums[14] = _value_pungs(scene, hand)
    sums[15] = _within(hand, scene.rules.shapes.kinds)
    for family in range(POTENTIALS):
        out[family] = log(1 + sums[family] / _LEAST) / 6


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rate_groups(prospects: pointer[Prospects], unseen: cython.p_uchar) -> cython.void:
    holding = prospects.holding
    for tile in range(KINDS):
        held: cython.int = holding.loose[tile]
        ladder = declare("double[4]")  # the odds of getting 0, 1, 2 and 3 more
        ladder[0] = 1
        for more in range(3):
            share: cython.double = max(unseen[tile] - more, 0) / max(unseen[tile], 1.0)
            ladder[more + 1] = ladder[more] * prospects.odds[tile] * share
        prospects.pairs[tile] = ladder[max(2 - held, 0)]
        prospects.pungs[tile] = 1 if held >= 3 else min(ladder[3 - held] * _PUNG_CLAIM, 0.8)
        prospects.chows[tile] = 0
        if tile < FIRST_HONOUR and tile % RANKS < RANKS - 2:
            product: cython.double = 1
            for part in range(tile, tile + 3):
                product *= 1 if holding.loose[part] else prospects.odds[part]
            prospects.chows[tile] = min(product * _CHOW_CLAIM, 1.0)
    prospects.melded_chows = 0
    for index in range(holding.meld_count):
        if holding.melds[index].kind == GroupKind.CHOW:
            prospects.melded_chows |= bit(holding.melds[index].tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _three_chows(
    prospects: pointer[Prospects], first: cython.int, second: cython.int, third: cython.int
) -> cython.double:
    """The odds of three chows, by lowest tile, times those of the sets and pair left to make."""
    holding = prospects.holding
    keys = declare("unsigned int[4]")
    for suit in range(SUITS):
        keys[suit] = holding.loose_key[suit]
    sets: cython.int = prospects.sets
    product: cython.double = 1
    for place in range(3):
        start: cython.int = first if place == 0 else second if place == 1 else third
        if has(prospects.melded_chows, start):
            continue
        sets -= 1
        odds: cython.double = _CHOW_CLAIM
        for tile in range(start, start + 3):
            if keys[tile // RANKS] & 7 * key_of(tile):
                keys[tile // RANKS] -= key_of(tile)
            else:
                odds *= prospects.odds[tile]
        product *= min(odds, 1.0)
        if sets < 0 or product < 10 * _LEAST:
            return 0
    for _ in range(sets_distance(keys, holding.melded_key, sets)):
        product *= 2 * _PER_TILE
    return product


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _across_suits(prospects: pointer[Prospects], step: cython.int) -> cython.double:
    """A chow in each suit, each `step` ranks above the last."""
    total: cython.double = 0
    for rank in range(RANKS - 2 - 2 * step):
        for order in range(6 if step else 1):
            low: cython.int = order // 2
            middle: cython.int = (low + 1 + order % 2) % 3
            first: cython.int = RANKS * low + rank
            second: cython.int = RANKS * middle + rank + step
            third: cython.int = RANKS * (3 - low - middle) + rank + 2 * step
            total += _three_chows(prospects, first, second, third)
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _within_suits(prospects: pointer[Prospects], step: cython.int) -> cython.double:
    total: cython.double = 0
    for suit in range(HONOUR_SUIT):
        for first in range(RANKS * suit, RANKS * suit + RANKS - 2 - 2 * step):
            total += _three_chows(prospects, first, first + step, first + 2 * step)
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _knitted(prospects: pointer[Prospects]) -> cython.double:
    holding = prospects.holding
    rest = declare("unsigned int[4]")
    total: cython.double = 0
    for pattern in range(KNITTED_PATTERNS if prospects.sets >= 3 else 0):
        product: cython.double = 1
        missing: Mask = knitted_mask(pattern) & ~holding.more_than[0]
        while missing:
            product *= prospects.odds[lowest_bit(missing)]
            missing &= missing - 1
        if product > 10 * _LEAST:
            keys_without(holding.loose_key, knitted_mask(pattern) & holding.more_than[0], rest)
            for _ in range(sets_distance(rest, holding.melded_key, prospects.sets - 3)):
                product *= 2 * _PER_TILE
            total += product
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _all_types(prospects: pointer[Prospects]) -> cython.double:
    """Three suits, winds and dragons: a set from four of them, and the pair from the fifth."""
    sets = declare("double[5]")
    pairs = declare("double[5]")
    memset(sets, 0, cython.sizeof(sets))
    memset(pairs, 0, cython.sizeof(pairs))
    for tile in range(KINDS):
        kind: cython.int = type_of(tile)
        sets[kind] += prospects.chows[tile] + prospects.pungs[tile]
        pairs[kind] += prospects.pairs[tile]
    melded: Mask = 0
    for index in range(prospects.holding.meld_count):
        melded |= bit(type_of(prospects.holding.melds[index].tile))
    if count_bits(melded) < prospects.holding.meld_count:
        return 0
    unpaired: cython.double = 1
    paired: cython.double = 0
    for kind in range(5):
        if not has(melded, kind):
            paired = paired * min(sets[kind], 1.0) + unpaired * min(pairs[kind], 1.0)
            unpaired *= min(sets[kind], 1.0)
    return paired


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _confined(
    prospects: pointer[Prospects], chow_starts: Mask, pung_kinds: Mask, pair_kinds: Mask
) -> cython.double:
    """Every set and the pair from those given. A tile may serve two, which flatters a little."""
    holding = prospects.holding
    for index in range(holding.meld_count):
        meld: Group = holding.melds[index]
        if not has(chow_starts if meld.kind == GroupKind.CHOW else pung_kinds, meld.tile):
            return 0
    unpaired = declare("double[6]")  # by the number of sets so far
    paired = declare("double[6]")
    memset(unpaired, 0, cython.sizeof(unpaired))
    memset(paired, 0, cython.sizeof(paired))
    unpaired[0] = 1
    for tile in range(KINDS):
        one_set: cython.double = has(chow_starts, tile) * prospects.chows[tile]
        one_set += has(pung_kinds, tile) * prospects.pungs[tile]
        pair: cython.double = has(pair_kinds, tile) * prospects.pairs[tile]
        for count in range(prospects.sets, 0, -1):
            paired[count] += unpaired[count] * pair + paired[count - 1] * one_set
            unpaired[count] += unpaired[count - 1] * one_set
        paired[0] += pair
    total: cython.double = paired[prospects.sets]
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _within(prospects: pointer[Prospects], kinds: Mask) -> cython.double:
    """Sets and a pair of these kinds alone: by their distance, and then by the tiles to hand."""
    holding = prospects.holding
    for index in range(holding.meld_count):
        if group_mask(holding.melds[index]) & ~kinds:
            return 0
    keys = declare("unsigned int[4]")
    memset(keys, 0, cython.sizeof(keys))
    held: cython.int = 0
    inside: Mask = kinds & holding.more_than[0]
    while inside:
        tile: TileIndex = lowest_bit(inside)
        inside &= inside - 1
        keys[tile // RANKS] += holding.loose[tile] * key_of(tile)
        held += holding.loose[tile]
    lacking: cython.int = sets_distance(keys, holding.melded_key, prospects.sets)
    product: cython.double = 1 + max(held + lacking - holding.size - 1, 0) * 0.5
    for _ in range(lacking):
        product *= 1.5 * _PER_TILE
    return product


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _seven_pairs(prospects: pointer[Prospects]) -> cython.double:
    if prospects.holding.meld_count:
        return 0
    ways = declare("double[8]")
    memset(ways, 0, cython.sizeof(ways))
    ways[0] = 1
    for tile in range(KINDS):
        for count in range(7, 0, -1):
            ways[count] += (
                ways[count - 1]
                * prospects.pairs[tile]
                * (0.5 + 0.5 * (prospects.holding.loose[tile] > 1))
            )
    total: cython.double = ways[7]
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _best_singles(prospects: pointer[Prospects]) -> cython.double:
    """Honours and knitted tiles, which needs any 14 of 16 kinds."""
    total: cython.double = 0
    for pattern in range(0 if prospects.holding.meld_count else KNITTED_PATTERNS):
        missing: Mask = (
            knitted_mask(pattern) | suit_mask(HONOUR_SUIT)
        ) & ~prospects.holding.more_than[0]
        if count_bits(missing) > 9:
            continue
        spared = declare("double[3]")  # by how many of the kinds so far are done without
        spared[0], spared[1], spared[2] = 1, 0, 0
        while missing:
            odds: cython.double = prospects.odds[lowest_bit(missing)]
            missing &= missing - 1
            spared[2] = spared[2] * odds + spared[1]
            spared[1] = spared[1] * odds + spared[0]
            spared[0] *= odds
        total += spared[2]
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _value_pungs(scene: pointer[Scene], prospects: pointer[Prospects]) -> cython.double:
    situation = address(scene.position.situation)
    total: cython.double = 0
    for tile in range(FIRST_HONOUR, KINDS):
        times: cython.int = tile >= FIRST_DRAGON
        times += (tile - FIRST_HONOUR == situation.seat) + (tile - FIRST_HONOUR == situation.round)
        total += times * (1 if prospects.holding.melded[tile] else prospects.pungs[tile])
    return total * total * total
