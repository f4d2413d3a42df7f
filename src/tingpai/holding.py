"""One player's tiles as compiled code changes them. Callers keep within four copies a kind."""

from __future__ import annotations

import cython
from cython import pointer

from tingpai.tiles import TILES, Tile

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import COPIES, KINDS, RANKS, GroupKind, Holding, Mask, TileIndex
from cython.cimports.tingpai.layout import bit, count_bits, key_of, lowest_bit, suit_mask


_TILES = cython.declare(tuple, TILES)


def clear_holding(holding: pointer[Holding]) -> cython.void:
    memset(holding, 0, cython.sizeof(Holding))


def add_tile(holding: pointer[Holding], tile: TileIndex) -> cython.void:
    holding.more_than[holding.loose[tile]] |= bit(tile)
    holding.loose[tile] += 1
    holding.loose_key[tile // RANKS] += key_of(tile)
    holding.size += 1


def remove_tile(holding: pointer[Holding], tile: TileIndex) -> cython.void:
    holding.loose[tile] -= 1
    holding.more_than[holding.loose[tile]] &= ~bit(tile)
    holding.loose_key[tile // RANKS] -= key_of(tile)
    holding.size -= 1


def group_size(kind: GroupKind) -> cython.int:
    return 4 if kind >= GroupKind.KONG else 3


def add_meld(holding: pointer[Holding], kind: GroupKind, tile: TileIndex) -> cython.void:
    """Add a declared set, whose tiles do not come from the loose ones."""
    holding.melds[holding.meld_count].kind = kind
    holding.melds[holding.meld_count].tile = tile
    holding.meld_count += 1
    for place in range(group_size(kind)):
        _count_melded(holding, tile + place if kind == GroupKind.CHOW else tile)


def declare_meld(holding: pointer[Holding], kind: GroupKind, tile: TileIndex) -> cython.void:
    """Turn loose tiles into a declared set."""
    for place in range(group_size(kind)):
        remove_tile(holding, tile + place if kind == GroupKind.CHOW else tile)
    add_meld(holding, kind, tile)


def promote_pung(holding: pointer[Holding], tile: TileIndex) -> cython.void:
    """Make a kong of a declared pung, with a fourth tile that is no longer loose."""
    holding.melds[find_pung(holding, tile)].kind = GroupKind.KONG
    _count_melded(holding, tile)


def find_pung(holding: pointer[Holding], tile: TileIndex) -> cython.int:
    """The place among the melds of the pung of `tile`, or -1."""
    for index in range(holding.meld_count):
        if holding.melds[index].kind == GroupKind.PUNG and holding.melds[index].tile == tile:
            return index
    return -1


def count_claimed(holding: pointer[Holding]) -> cython.int:
    """The melds that took another player's tile."""
    claimed: cython.int = 0
    for index in range(holding.meld_count):
        claimed += holding.melds[index].kind != GroupKind.HIDDEN_KONG
    return claimed


def used_up(holding: pointer[Holding]) -> Mask:
    """The kinds of which the player has all four copies."""
    kinds: Mask = holding.more_than[COPIES - 1]
    if holding.meld_count:
        for tile in range(KINDS):
            if holding.loose[tile] + holding.melded[tile] == COPIES:
                kinds |= bit(tile)
    return kinds


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count_melded(holding: pointer[Holding], tile: TileIndex) -> cython.void:
    holding.melded[tile] += 1
    holding.melded_key[tile // RANKS] += key_of(tile)


def tiles_of(mask: Mask) -> tuple[Tile, ...]:
    tiles = []
    while mask:
        tiles.append(_TILES[lowest_bit(mask)])
        mask &= mask - 1
    return tuple(tiles)


def count_in_suit(holding: pointer[Holding], suit: cython.int) -> cython.int:
    """Of the loose tiles."""
    count: cython.int = 0
    for copies in range(COPIES):
        count += count_bits(holding.more_than[copies] & suit_mask(suit))
    return count
