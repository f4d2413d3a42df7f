"""Every way to read a complete hand."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, HONOUR_SUIT, KINDS, NO_TILE
from cython.cimports.tingpai.layout import GroupKind, Holding, Mask, TileIndex, bit, count_bits, has
from cython.cimports.tingpai.layout import in_every_suit, lowest_bit, orphan_mask, suit_mask
from cython.cimports.tingpai.shapes.layout import KNITTED_PATTERNS, Form, Pile, Reading, Shapes
from cython.cimports.tingpai.shapes.layout import Splitter, knitted_mask


def find_readings(
    holding: pointer[Holding], shapes: pointer[Shapes], found: pointer[Reading]
) -> cython.int:
    """Fill `found`, which has room for MAX_READINGS, and count them. An incomplete hand has 0."""
    splitter = declare(Splitter)
    splitter.found = found
    splitter.size = 0
    _split_rest(address(splitter), holding, Form.SETS, 0)
    held: Mask = holding.more_than[0]
    if holding.size >= 11 and has(shapes.forms, Form.KNITTED_STRAIGHT):
        for pattern in range(KNITTED_PATTERNS):
            if not knitted_mask(pattern) & ~held:
                _split_rest(
                    address(splitter), holding, Form.KNITTED_STRAIGHT, knitted_mask(pattern)
                )
    if holding.size // 3 == shapes.sets:
        return splitter.size + _read_concealed_forms(holding, shapes, address(found[splitter.size]))
    return splitter.size


def start_reading(reading: pointer[Reading], holding: pointer[Holding], form: Form) -> cython.void:
    """Begin a reading with the player's melds and nothing else."""
    reading.form = form
    reading.set_count = reading.meld_count = holding.meld_count
    for index in range(holding.meld_count):
        reading.sets[index] = holding.melds[index]
    reading.pair = NO_TILE
    reading.singles = reading.pairs = reading.double_pairs = 0


def push_set(reading: pointer[Reading], kind: GroupKind, tile: TileIndex) -> cython.void:
    reading.sets[reading.set_count].kind = kind
    reading.sets[reading.set_count].tile = tile
    reading.set_count += 1


def count_loose(reading: pointer[Reading], counts: cython.p_uchar) -> cython.void:
    """The copies of each kind in a reading, outside its melds."""
    memset(counts, 0, KINDS)
    if reading.form != Form.SETS:
        for tile in range(KINDS):
            pairs: cython.int = has(reading.pairs, tile) + has(reading.double_pairs, tile)
            counts[tile] = has(reading.singles, tile) + 2 * pairs
    if reading.pair != NO_TILE:
        counts[reading.pair] += 2
    for index in range(reading.meld_count, reading.set_count):
        step: cython.int = reading.sets[index].kind == GroupKind.CHOW
        for place in range(3):
            counts[reading.sets[index].tile + place * step] += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _split_rest(
    splitter: pointer[Splitter], holding: pointer[Holding], form: Form, singles: Mask
) -> cython.void:
    """Try each pair, then split what `singles` and the pair leave into sets."""
    rest = declare(Pile)
    for copies in range(COPIES + 1):
        rest.more_than[copies] = holding.more_than[copies]
    _take(address(rest), singles)
    start_reading(address(splitter.current), holding, form)
    splitter.current.singles = singles
    pairs: Mask = rest.more_than[1] & _possible_pairs(holding)
    while pairs:
        pair: TileIndex = lowest_bit(pairs)
        pairs &= pairs - 1
        pile: Pile = rest
        for _ in range(2):
            _take(address(pile), bit(pair))
        splitter.current.pair = pair
        splitter.current.set_count = holding.meld_count
        _split_sets(splitter, pile, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take(pile: pointer[Pile], kinds: Mask) -> cython.void:
    """One copy of each."""
    for copies in range(COPIES):
        pile.more_than[copies] &= ~kinds | pile.more_than[copies + 1]
    pile.more_than[COPIES] &= ~kinds


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _possible_pairs(holding: pointer[Holding]) -> Mask:
    """The indices in any set add up to a multiple of three, so the hand's sum narrows the pair."""
    every_third: Mask = in_every_suit(0b001001001) | cython.cast(Mask, 0b1001001) << FIRST_HONOUR
    index_sum: cython.int = 0
    for copies in range(COPIES):
        index_sum += count_bits(holding.more_than[copies] & every_third << 1)
        index_sum += 2 * count_bits(holding.more_than[copies] & every_third << 2)
    return every_third << (2 * index_sum % 3)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _split_sets(splitter: pointer[Splitter], pile: Pile, unpunged: Mask) -> cython.void:
    """Three of the lowest tile are a pung, unless it is `unpunged`; any other starts a chow."""
    while pile.more_than[0]:
        tile: TileIndex = lowest_bit(pile.more_than[0])
        pung: Mask = bit(tile) & pile.more_than[2] & ~unpunged
        chow: Mask = 0b111 * (bit(tile) & in_every_suit(0b1111111))
        if (pung != 0) & (count_bits(chow & pile.more_than[2]) == 3):
            sets_before: cython.int = splitter.current.set_count
            _split_sets(splitter, pile, pung)
            splitter.current.set_count = sets_before
        chow *= not pung
        if (not pung) & (count_bits(chow & pile.more_than[0]) < 3):
            return
        push_set(address(splitter.current), GroupKind.PUNG if pung else GroupKind.CHOW, tile)
        _take(address(pile), pung | chow)
        for _ in range(2):
            _take(address(pile), pung)
    splitter.found[splitter.size] = splitter.current
    splitter.size += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_concealed_forms(
    holding: pointer[Holding], shapes: pointer[Shapes], reading: pointer[Reading]
) -> cython.bint:
    """Read a hand with no melds in the one special form that it can have."""
    held: Mask = holding.more_than[0]
    paired: Mask = holding.more_than[1]
    if held == paired:
        return _read_pairs(holding, shapes, reading)
    if has(shapes.forms, Form.ORPHANS) and held == orphan_mask():
        start_reading(reading, holding, Form.ORPHANS)
        reading.pair = lowest_bit(paired)
        reading.singles = held & ~paired
        return True
    if has(shapes.forms, Form.HONOURS_AND_KNITTED) and not paired:
        for pattern in range(KNITTED_PATTERNS):
            if not held & ~knitted_mask(pattern) & ~suit_mask(HONOUR_SUIT):
                start_reading(reading, holding, Form.HONOURS_AND_KNITTED)
                reading.singles = held
                return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_pairs(
    holding: pointer[Holding], shapes: pointer[Shapes], reading: pointer[Reading]
) -> cython.bint:
    triplets: Mask = holding.more_than[2] & ~holding.more_than[3]
    form: Form = Form.PAIRS_AND_PUNG if triplets else Form.PAIRS
    if not has(shapes.forms, form) or triplets & (triplets - 1):
        return False
    if holding.more_than[3] and not shapes.four_as_two_pairs:
        return False
    start_reading(reading, holding, form)
    reading.pairs = holding.more_than[1] & ~triplets
    reading.double_pairs = holding.more_than[3]
    if triplets:
        push_set(reading, GroupKind.PUNG, lowest_bit(triplets))
    return True
