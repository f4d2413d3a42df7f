"""The class of a ready hand's wait, and the tiles that form it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

from tingpai.errors import HandError
from tingpai.tiles import FIRST_HONOUR, RANKS, TILES, Tile

WaitType = Literal[
    # One winning kind.
    "single",
    "edge",
    "closed",
    "half-open",  # two-sided, but the player has every copy of the other side
    "half-dual-pair",  # two pairs, but the player has every copy of one
    "knitted",
    "orphan",
    # Two.
    "dual-pair",
    "open",
    "double-pair",
    "closed-complex",
    "edge-complex",
    "pairs-complex",  # at least one of the two completes only a hand of pairs
    "complex",  # any other two
    # Three or more.
    "multi-faceted",
]
_Tiles = tuple[int, ...]  # sorted

# Where a sole winning tile fits in several ways, the first of these names the wait.
_SOLE_WAITS: tuple[WaitType, ...] = ("closed", "edge", "single", "half-open", "half-dual-pair")
_WITH_A_SINGLE: dict[WaitType, WaitType] = {"closed": "closed-complex", "edge": "edge-complex"}
_KNITTED = tuple(
    tuple(RANKS * suit + start + step for suit, start in enumerate(starts) for step in (0, 3, 6))
    for starts in permutations(range(3))
)


class WaitClass(NamedTuple):
    name: WaitType
    tiles: tuple[Tile, ...]


def classify_wait(loose_tiles: Iterable[Tile], waits: Iterable[Tile]) -> WaitClass:
    """Classify a waiting hand, given every kind that completes it without a fifth copy.

    No rules are needed: a winning tile that makes no sets and pair must make a special shape.
    """
    loose = tuple(sorted(map(int, loose_tiles)))
    winning = tuple(sorted(set(map(int, waits))))
    if not winning or len(loose) % 3 != 1:
        raise HandError("only a ready hand has a class of wait")
    # A whole knitted straight stands for three sets.
    for knitted in _KNITTED:
        if set(knitted) <= set(loose) and _all_complete(rest := _without(loose, knitted), winning):
            loose = rest
    classify = _of_sets if _all_complete(loose, winning) else _of_special_shape
    name, tiles = classify(loose, winning)
    return WaitClass(name, tuple(TILES[tile] for tile in tiles))


def _of_sets(loose: _Tiles, winning: _Tiles) -> tuple[WaitType, _Tiles]:
    remnants = sorted(_remnants(loose), key=lambda tiles: (len(tiles), tiles))
    cores = [tiles for tiles in remnants if _all_complete(tiles, winning)]
    if len(winning) > 2:
        return "multi-faceted", cores[0]
    if len(winning) == 1:
        return _sole_wait(remnants, winning[0])
    low, high = winning
    if len(cores[0]) == 2:
        return "open", cores[0]
    if (low, low, high, high) in cores:
        return "dual-pair", (low, low, high, high)
    if high - low == 3 and tuple(range(low, high + 1)) in cores:
        return "double-pair", tuple(range(low, high + 1))
    smallest = [core for core in cores if len(core) == len(cores[0])]
    for place, name in _WITH_A_SINGLE.items():
        for core in smallest:
            first, second = (_places(_remnants(core), tile) for tile in winning)
            if ("single" in first and place in second) or ("single" in second and place in first):
                return name, core
    return "complex", cores[0]


def _sole_wait(remnants: list[_Tiles], tile: int) -> tuple[WaitType, _Tiles]:
    places = _places(remnants, tile)
    name = min(places, key=_SOLE_WAITS.index)
    return name, places[name]


def _places(remnants: Iterable[_Tiles], tile: int) -> dict[WaitType, _Tiles]:
    """Each way in which the tile can finish the hand, with the one or two tiles that it joins."""
    return {
        _place(partners, tile): partners
        for partners in remnants
        if len(partners) <= 2 and _all_complete(partners, (tile,))
    }


def _place(partners: _Tiles, tile: int) -> WaitType:
    if partners[0] == tile:
        return "single" if len(partners) == 1 else "half-dual-pair"
    if partners[0] < tile < partners[1]:
        return "closed"
    at_end = partners[0] % RANKS == 0 or partners[1] % RANKS == RANKS - 1
    return "edge" if at_end else "half-open"


def _of_special_shape(loose: _Tiles, winning: _Tiles) -> tuple[WaitType, _Tiles]:
    if len(winning) > 2:
        return "multi-faceted", loose
    copies = Counter(loose)
    if len(copies) <= len(loose) // 2 + 1:
        return ("single", winning) if len(winning) == 1 else ("pairs-complex", loose)
    for knitted in _KNITTED:
        if set(knitted) - set(loose) == set(winning):
            suit = winning[0] // RANKS
            return "knitted", tuple(t for t in knitted if t // RANKS == suit and t in copies)
    return "orphan", loose


def _remnants(tiles: _Tiles) -> set[_Tiles]:
    """All that can be left after putting whole sets aside, and perhaps the pair."""
    found = {tiles}
    pending = [tiles]
    while pending:
        current = pending.pop()
        for tile in set(current):
            for group in _groups_from(tile, current, len(current) % 3 == 1):
                rest = _without(current, group)
                if rest not in found:
                    found.add(rest)
                    pending.append(rest)
    return found


def _all_complete(tiles: _Tiles, winning: _Tiles) -> bool:
    return all(_is_complete(tuple(sorted((*tiles, tile)))) for tile in winning)


@lru_cache(maxsize=1 << 15)
def _is_complete(tiles: _Tiles) -> bool:
    """Whether the tiles are whole sets, with a pair if their number calls for one."""
    if not tiles:
        return True
    groups = _groups_from(tiles[0], tiles, len(tiles) % 3 == 2)
    return any(_is_complete(_without(tiles, group)) for group in groups)


def _groups_from(tile: int, tiles: _Tiles, pair_too: bool) -> Iterator[_Tiles]:
    copies = tiles.count(tile)
    if copies >= 2 and pair_too:
        yield (tile, tile)
    if copies >= 3:
        yield (tile, tile, tile)
    if tile < FIRST_HONOUR and tile % RANKS < RANKS - 2 and tile + 1 in tiles and tile + 2 in tiles:
        yield (tile, tile + 1, tile + 2)


def _without(tiles: _Tiles, group: _Tiles) -> _Tiles:
    rest = list(tiles)
    for tile in group:
        rest.remove(tile)
    return tuple(rest)
