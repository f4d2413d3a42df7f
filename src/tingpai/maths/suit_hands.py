"""Every hand of one suit. A hand is a suit's key: the count of each rank, in three bits."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.maths.counting import Count
from tingpai.tiles import TILES, Tile

# isort: off
from cython.cimports.tingpai.holding import add_tile, clear_holding, remove_tile, used_up
from cython.cimports.tingpai.layout import COPIES, KINDS, MAX_SETS, RANK_BITS, RANKS, Holding, Mask
from cython.cimports.tingpai.layout import TileIndex, bit, count_bits, has, key_of, lowest_bit
from cython.cimports.tingpai.layout import suit_mask
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.shapes.distance import completing_kinds
from cython.cimports.tingpai.shapes.layout import Form, Shapes


def suit_keys(suit: cython.int, size: cython.int) -> list[int]:
    """The hands of `size` tiles, in the order of their written ranks."""
    keys: list[int] = []
    _add_keys(keys, 0, 0, count_bits(suit_mask(suit)), size)
    return keys


@cython.cfunc
def _add_keys(
    keys: list[int], key: cython.uint, rank: cython.int, ranks: cython.int, left: cython.int
) -> cython.int:
    if not left:
        keys.append(key)
        return 0
    fewest: cython.int = max(left - COPIES * (ranks - rank - 1), 0)
    copies: cython.int
    for copies in range(min(left, COPIES), fewest - 1, -1):
        _add_keys(keys, key + copies * key_of(rank), rank + 1, ranks, left - copies)
    return 0


def count_keys(keys: list[int]) -> Count:
    ways = declare("int[5]")
    ways = [1, 4, 6, 4, 1]  # to choose 0 to 4 of the copies
    deals: cython.longlong = 0
    key: cython.uint
    for key in keys:
        product: cython.longlong = 1
        for rank in range(RANKS):
            product *= ways[copies_in(key, rank)]
        deals += product
    return Count(len(keys), deals)


def tiles_in(suit: cython.int, key: cython.uint) -> tuple[Tile, ...]:
    tiles = []
    for rank in range(RANKS):
        tiles += [TILES[RANKS * suit + rank]] * copies_in(key, rank)
    return tuple(tiles)


def without_one_tile(key: cython.uint) -> list[int]:
    """The hands that one tile turns into this one."""
    return [key - key_of(rank) for rank in range(RANKS) if copies_in(key, rank)]


def keys_by_wait(size: cython.int, rules: Any) -> list[list[int]]:
    """The waiting hands, listed under the mask of the ranks that complete them."""
    shapes = declare(Shapes)
    holding = declare(Holding)
    fill_shapes(address(shapes), rules)
    groups: list[list[int]] = [[] for _ in range(bit(RANKS))]
    clear_holding(address(holding))
    key: cython.uint
    for key in suit_keys(0, size):
        # A hand read from 9 down to 1 has its waits read the same way, which halves the work.
        mirror: cython.uint = _reversed(key, RANK_BITS)
        if key <= mirror:
            change_suit(address(holding), 0, key)
            waits: Mask = completing_kinds(address(holding), address(shapes))
            waits &= suit_mask(0) & ~used_up(address(holding))
            groups[waits].append(key)
            if key != mirror:
                groups[_reversed(waits, 1)].append(mirror)
    return groups


def complete_keys(size: cython.int, rules: Any) -> list[int]:
    shapes = declare(Shapes)
    holding = declare(Holding)
    fill_shapes(address(shapes), rules)
    complete = []
    clear_holding(address(holding))
    for key in suit_keys(0, size):
        change_suit(address(holding), 0, key)
        last: cython.int = lowest_bit(holding.more_than[0])
        remove_tile(address(holding), last)
        if has(completing_kinds(address(holding), address(shapes)), last):
            complete.append(key)
    return complete


def fill_shapes(shapes: pointer[Shapes], rules: Any) -> cython.int:
    """The rule set's shapes; with no rule set, any number of sets and a pair."""
    if rules is None:
        shapes.sets = MAX_SETS
        shapes.forms = bit(Form.SETS)
        shapes.kinds = bit(KINDS) - 1
        shapes.four_as_two_pairs = False
    else:
        compiled: CompiledRules = rules._compiled
        shapes[0] = compiled.book.shapes
    return 0


def copies_in(key: cython.uint, rank: cython.int) -> cython.int:
    return (key >> (RANK_BITS * rank)) & (bit(RANK_BITS) - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _reversed(by_rank: cython.uint, width: cython.int) -> cython.uint:
    """The same fields of `width` bits, with the ranks in the opposite order."""
    mirror: cython.uint = 0
    for rank in range(RANKS):
        mirror = mirror << width | (by_rank >> (width * rank)) & (bit(width) - 1)
    return mirror


def change_suit(holding: pointer[Holding], suit: cython.int, key: cython.uint) -> cython.void:
    """Make the loose tiles of one suit those of `key`."""
    for rank in range(count_bits(suit_mask(suit))):
        tile: TileIndex = RANKS * suit + rank
        while holding.loose[tile] < copies_in(key, rank):
            add_tile(holding, tile)
        while holding.loose[tile] > copies_in(key, rank):
            remove_tile(holding, tile)
