"""Patterns that depend only on which tiles a hand holds, however they are grouped."""

from __future__ import annotations

import cython
from cython import declare, pointer

# isort: off
from cython.cimports.tingpai.layout import HONOUR_SUIT, NO_TILE, RANKS, GroupKind, Mask, bit
from cython.cimports.tingpai.layout import group_mask, lowest_bit, orphan_mask, suit_mask
from cython.cimports.tingpai.rules.layout import Because, Portion, Scoring, Situation, Tally, earn
from cython.cimports.tingpai.rules.layout import earn_if, note_item
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.shapes.layout import Reading


# Ranks are written from 9 down to 1, and honours from white down to East.
_GREEN = declare("const unsigned long long", 0b0100000_010101110_000000000_000000000)
_REVERSIBLE = declare("const unsigned long long", 0b1000000_110111010_110011111_000000000)
_WINDS = declare("const unsigned long long", 0b0001111_000000000_000000000_000000000)
_DRAGONS = declare("const unsigned long long", 0b1110000_000000000_000000000_000000000)


def tally_tile_patterns(
    scoring: pointer[Scoring],
    reading: pointer[Reading],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    kinds: Mask = reading.singles | reading.pairs
    if reading.pair != NO_TILE:
        kinds |= bit(reading.pair)
    for index in range(reading.set_count):
        kinds |= group_mask(reading.sets[index])
    _tally_suits(scoring, kinds, tally)
    if kinds & suit_mask(HONOUR_SUIT):
        if not kinds & ~suit_mask(HONOUR_SUIT):
            earn(scoring, tally, Pattern.ALL_HONORS, Portion.WHOLE_HAND)
    else:
        _tally_ranks(scoring, kinds, tally)
        bare: cython.bint = not situation.flower_count
        earn_if(scoring, tally, bare, Pattern.NO_FLOWERS_OR_HONORS, Portion.WHOLE_HAND)
    if not kinds & ~orphan_mask():
        earn(scoring, tally, Pattern.ALL_TERMINALS_AND_HONORS, Portion.WHOLE_HAND)
    if not kinds & ~_GREEN:
        earn(scoring, tally, Pattern.ALL_GREEN, Portion.WHOLE_HAND)
    if not kinds & ~_REVERSIBLE:
        earn(scoring, tally, Pattern.REVERSIBLE_TILES, Portion.WHOLE_HAND)
    hogs: Mask = _hogged_kinds(reading)
    while hogs:
        note_item(scoring, tally, Pattern.TILE_HOG, 0, lowest_bit(hogs), Because.COUNTS)
        hogs &= hogs - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_suits(scoring: pointer[Scoring], kinds: Mask, tally: pointer[Tally]) -> cython.void:
    suits: cython.int = 0
    for suit in range(HONOUR_SUIT):
        suits += (kinds & suit_mask(suit)) != 0
    flush = Pattern.HALF_FLUSH if kinds & suit_mask(HONOUR_SUIT) else Pattern.FULL_FLUSH
    earn_if(scoring, tally, suits == 1, flush, Portion.WHOLE_HAND)
    earn_if(scoring, tally, suits == 2, Pattern.ONE_VOIDED_SUIT, Portion.WHOLE_HAND)
    types: cython.int = suits + (kinds & _WINDS != 0) + (kinds & _DRAGONS != 0)
    earn_if(scoring, tally, types == 5, Pattern.ALL_TYPES, Portion.WHOLE_HAND)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_ranks(scoring: pointer[Scoring], kinds: Mask, tally: pointer[Tally]) -> cython.void:
    """The patterns of a hand with no honours."""
    ranks: Mask = (kinds | kinds >> RANKS | kinds >> (2 * RANKS)) & suit_mask(0)
    earn(scoring, tally, Pattern.NO_HONORS, Portion.WHOLE_HAND)
    earn_if(scoring, tally, not ranks & 0b100000001, Pattern.ALL_SIMPLES, Portion.WHOLE_HAND)
    if not ranks & ~0b100000001:
        earn(scoring, tally, Pattern.ALL_TERMINALS, Portion.WHOLE_HAND)
    if not ranks & ~0b111100000:
        earn(scoring, tally, Pattern.UPPER_FOUR, Portion.WHOLE_HAND)
    if not ranks & ~0b000001111:
        earn(scoring, tally, Pattern.LOWER_FOUR, Portion.WHOLE_HAND)
    if not ranks & ~0b111000000:
        earn(scoring, tally, Pattern.UPPER_TILES, Portion.WHOLE_HAND)
    if not ranks & ~0b000111000:
        earn(scoring, tally, Pattern.MIDDLE_TILES, Portion.WHOLE_HAND)
    if not ranks & ~0b000000111:
        earn(scoring, tally, Pattern.LOWER_TILES, Portion.WHOLE_HAND)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hogged_kinds(reading: pointer[Reading]) -> Mask:
    """The kinds used four times without a kong, found by adding all counts at once, bit by bit."""
    ones: Mask = reading.singles
    twos: Mask = 0 if reading.pair == NO_TILE else bit(reading.pair)
    fours: Mask = reading.double_pairs
    for index in range(reading.set_count):
        kinds: Mask = group_mask(reading.sets[index])
        twos |= kinds * (reading.sets[index].kind == GroupKind.PUNG)
        kinds *= reading.sets[index].kind <= GroupKind.PUNG
        fours |= twos & ones & kinds
        twos ^= ones & kinds
        ones ^= kinds
    return fours
