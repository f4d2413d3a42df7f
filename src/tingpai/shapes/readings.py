"""Every way to read a complete hand."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.shapes.distance import *
    from tingpai.shapes.layout import *


def find_readings(
    holding: pointer[Holding], shapes: pointer[Shapes], found: pointer[Reading]
) -> cython.int:
    """Fill `found`, which has room for MAX_READINGS, and count them. An incomplete hand has 0."""
    splitter = declare(Splitter)
    splitter.found = found
    splitter.size = 0
    _split_rest(address(splitter), holding, FORM_SETS, 0)
    held: Mask = holding.more_than[0]
    if holding.size >= 11 and has(shapes.forms, FORM_KNITTED_STRAIGHT):
        for pattern in range(KNITTED_PATTERNS):
            if not knitted_mask(pattern) & ~held:
                _split_rest(
                    address(splitter), holding, FORM_KNITTED_STRAIGHT, knitted_mask(pattern)
                )
    if holding.size // 3 == shapes.sets:
        return splitter.size + _read_concealed_forms(holding, shapes, address(found[splitter.size]))
    return splitter.size


def start_reading(
    reading: pointer[Reading], holding: pointer[Holding], form: cython.int
) -> cython.void:
    """Begin a reading with the player's melds and nothing else."""
    reading.form = form
    reading.set_count = reading.meld_count = holding.meld_count
    for index in range(holding.meld_count):
        reading.sets[index] = holding.melds[index]
    reading.pair = NO_TILE
    reading.singles = reading.pairs = reading.double_pairs = 0


def push_set(reading: pointer[Reading], kind: cython.int, tile: cython.int) -> cython.void:
    reading.sets[reading.set_count].kind = kind
    reading.sets[reading.set_count].tile = tile
    reading.set_count += 1


def count_loose(reading: pointer[Reading], counts: cython.p_uchar) -> cython.void:
    """The copies of each kind in a reading, outside its melds."""
    memset(counts, 0, KINDS)
    if reading.form != FORM_SETS:
        for tile in range(KINDS):
            pairs: cython.int = has(reading.pairs, tile) + has(reading.double_pairs, tile)
            counts[tile] = has(reading.singles, tile) + 2 * pairs
    if reading.pair != NO_TILE:
        counts[reading.pair] += 2
    for index in range(reading.meld_count, reading.set_count):
        step: cython.int = reading.sets[index].kind == CHOW
        for place in range(3):
            counts[reading.sets[index].tile + place * step] += 1


def _split_rest(
    splitter: pointer[Splitter], holding: pointer[Holding], form: cython.int, singles: Mask
) -> cython.void:
    """Try each pair, then split what `singles` and the pair leave into sets."""
    for tile in range(KINDS):
        splitter.counts[tile] = holding.loose[tile]
    if singles:
        for tile in range(KINDS):
            splitter.counts[tile] -= has(singles, tile)
    start_reading(address(splitter.current), holding, form)
    splitter.current.singles = singles
    pairs: Mask = holding.more_than[1] & _possible_pairs(holding)
    while pairs:
        pair: cython.int = lowest_bit(pairs)
        pairs &= pairs - 1
        if splitter.counts[pair] >= 2:
            splitter.counts[pair] -= 2
            splitter.current.pair = pair
            _split_sets(splitter, holding.more_than[0])
            splitter.counts[pair] += 2


def _possible_pairs(holding: pointer[Holding]) -> Mask:
    """The indices in any set add up to a multiple of three, so the hand's sum narrows the pair."""
    every_third: Mask = in_every_suit(0b001001001) | cython.cast(Mask, 0b1001001) << FIRST_HONOUR
    index_sum: cython.int = 0
    for copies in range(COPIES):
        index_sum += count_bits(holding.more_than[copies] & every_third << 1)
        index_sum += 2 * count_bits(holding.more_than[copies] & every_third << 2)
    return every_third << (2 * index_sum % 3)


def _split_sets(splitter: pointer[Splitter], kinds: Mask) -> cython.void:
    """Split what is left of `kinds`; the lower ones are done."""
    counts: cython.p_uchar = splitter.counts
    while kinds and counts[lowest_bit(kinds)] == 0:
        kinds &= kinds - 1
    if not kinds:
        splitter.found[splitter.size] = splitter.current
        splitter.size += 1
        return
    # Every copy of the lowest tile starts a chow, unless three of them are a pung.
    tile: cython.int = lowest_bit(kinds)
    copies: cython.int = counts[tile]
    sets_before: cython.int = splitter.current.set_count
    for pungs in range(1 + copies // 3):
        chows: cython.int = copies - 3 * pungs
        if chows and not _can_start_chows(counts, tile, chows):
            continue
        if pungs:
            push_set(address(splitter.current), PUNG, tile)
        for _ in range(chows):
            push_set(address(splitter.current), CHOW, tile)
        counts[tile + 1] -= chows
        counts[tile + 2] -= chows
        _split_sets(splitter, kinds & (kinds - 1))
        counts[tile + 1] += chows
        counts[tile + 2] += chows
        splitter.current.set_count = sets_before


def _can_start_chows(counts: cython.p_uchar, tile: cython.int, chows: cython.int) -> cython.bint:
    if tile >= FIRST_HONOUR or tile % RANKS >= RANKS - 2:
        return False
    return counts[tile + 1] >= chows and counts[tile + 2] >= chows


def _read_concealed_forms(
    holding: pointer[Holding], shapes: pointer[Shapes], reading: pointer[Reading]
) -> cython.bint:
    """Read a hand with no melds in the one special form that it can have."""
    held: Mask = holding.more_than[0]
    paired: Mask = holding.more_than[1]
    if held == paired:
        return _read_pairs(holding, shapes, reading)
    if has(shapes.forms, FORM_ORPHANS) and held == orphan_mask():
        start_reading(reading, holding, FORM_ORPHANS)
        reading.pair = lowest_bit(paired)
        reading.singles = held & ~paired
        return True
    if has(shapes.forms, FORM_HONOURS_AND_KNITTED) and not paired:
        for pattern in range(KNITTED_PATTERNS):
            if not held & ~knitted_mask(pattern) & ~suit_mask(HONOUR_SUIT):
                start_reading(reading, holding, FORM_HONOURS_AND_KNITTED)
                reading.singles = held
                return True
    return False


def _read_pairs(
    holding: pointer[Holding], shapes: pointer[Shapes], reading: pointer[Reading]
) -> cython.bint:
    triplets: Mask = holding.more_than[2] & ~holding.more_than[3]
    form: cython.int = FORM_PAIRS_AND_PUNG if triplets else FORM_PAIRS
    if not has(shapes.forms, form) or triplets & (triplets - 1):
        return False
    if holding.more_than[3] and not shapes.four_as_two_pairs:
        return False
    start_reading(reading, holding, form)
    reading.pairs = holding.more_than[1] & ~triplets
    reading.double_pairs = holding.more_than[3]
    if triplets:
        push_set(reading, PUNG, lowest_bit(triplets))
    return True
