"""A player's hand, as an immutable value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import cython
from cython import address

from tingpai.errors import HandError
from tingpai.notation import WrittenContext, read_hand, read_tiles, write_hand
from tingpai.tiles import FLOWER_COUNT, TILES, Meld, Tile

# isort: off
from cython.cimports.tingpai.holding import add_meld, add_tile, clear_holding
from cython.cimports.tingpai.layout import COPIES, MAX_SETS, GroupKind


class Hand:
    """Loose tiles, melds and flowers.

    A hand of 3n+1 loose tiles is waiting. One of 3n+2 is about to discard or win, and its last
    loose tile is the one just taken; the order of the others means nothing. `context` holds the
    winds and flags that the parsed text carried, if any.
    """

    tiles: tuple[Tile, ...]
    melds: tuple[Meld, ...]
    flowers: tuple[Tile, ...]
    context: WrittenContext | None

    def __cinit__(
        self,
        tiles: Iterable[Tile | str],
        melds: Iterable[Meld] = (),
        flowers: Iterable[Tile | str] | str | int = (),
        context: WrittenContext | None = None,
    ) -> None:
        loose = as_tiles(tiles)
        self.melds = tuple(melds)
        self.flowers, self.flower_count = as_flowers(flowers)
        self.context = context
        _check_tiles(loose, self.melds)
        self.last = loose[-1]
        taken = len(loose) % 3 == 2
        self.tiles = (*sorted(loose[:-1]), loose[-1]) if taken else tuple(sorted(loose))
        clear_holding(address(self.holding))
        for tile in loose:
            add_tile(address(self.holding), tile)
        for meld in self.melds:
            add_meld(address(self.holding), cython.cast(GroupKind, meld.kind), meld.tile)

    def __init__(
        self,
        tiles: Iterable[Tile | str],
        melds: Iterable[Meld] = (),
        flowers: Iterable[Tile | str] | str | int = (),
        context: WrittenContext | None = None,
    ) -> None:
        """Nothing is left to do, so calling it again cannot change the hand."""

    @staticmethod
    def parse(text: str, notation: str | None = None) -> Hand:
        """Read a hand in any notation."""
        written = read_hand(text, notation)
        flowers = written.flowers or written.flower_count
        return Hand(written.tiles, written.melds, flowers, written.context)

    @property
    def is_waiting(self) -> bool:
        return len(self.tiles) % 3 == 1

    def with_tile(self, tile: Tile | str) -> Hand:
        """This waiting hand, after it takes `tile`."""
        return Hand((*self.tiles, tile), self.melds, self._flowers(), self.context)

    def without_tile(self, tile: Tile | str) -> Hand:
        """This hand, after it discards `tile`."""
        tile = as_tile(tile)
        if tile not in self.tiles:
            raise HandError("the hand has no loose {tile}", tile=tile)
        rest = list(self.tiles)
        rest.remove(tile)
        return Hand(rest, self.melds, self._flowers(), self.context)

    def write(self, style: str = "standard") -> str:
        """The hand as text: standard, botzone, unicode, chinese, traditional or korean."""
        return write_hand(self.melds, self.tiles, self.flowers, style)

    def _flowers(self) -> tuple[Tile, ...] | int:
        return self.flowers or self.flower_count

    def _identity(self) -> tuple[object, ...]:
        return self.tiles, tuple(sorted(self.melds)), self._flowers()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (self.tiles, self.melds, self._flowers(), self.context)

    def __str__(self) -> str:
        return self.write()

    def __repr__(self) -> str:
        unnamed = f"|EE0000|{self.flower_count}" if self.flower_count > len(self.flowers) else ""
        return f"Hand.parse({self.write() + unnamed!r})"


def as_tile(value: object) -> Tile:
    """A tile from a tile, its text or its index."""
    if isinstance(value, str):
        return Tile.parse(value)
    if (
        isinstance(value, int | Integral)
        and not isinstance(value, bool)
        and 0 <= int(value) < len(TILES)
    ):
        return TILES[int(value)]
    raise HandError("{value!r} is not a tile", value=value)


def as_tiles(values: Iterable[Tile | str]) -> tuple[Tile, ...]:
    """Tiles from their text, or from a collection of tiles."""
    if isinstance(values, str):
        return read_tiles(values)
    return tuple([as_tile(value) for value in values])


def as_flowers(flowers: Iterable[Tile | str] | str | int) -> tuple[tuple[Tile, ...], int]:
    """The named flowers and the count of all, from either."""
    if isinstance(flowers, str) and flowers.isascii() and flowers.isdigit() and len(flowers) < 9:
        return as_flowers(int(flowers))
    if isinstance(flowers, int | Integral) and not isinstance(flowers, Tile):
        if not 0 <= int(flowers) <= FLOWER_COUNT:
            raise HandError(
                "a player can have 0 to {most} flowers, not {flowers}",
                most=FLOWER_COUNT,
                flowers=flowers,
            )
        return (), int(flowers)
    named = tuple(sorted(as_tiles([flowers] if isinstance(flowers, Tile) else flowers)))
    for tile, copies in Counter(named).items():
        if not tile.is_flower:
            raise HandError("{tile} is not a flower", tile=tile)
        if copies > 1:
            raise HandError("there is only one {tile}", tile=tile)
    return named, len(named)


def _check_tiles(loose: tuple[Tile, ...], melds: tuple[Meld, ...]) -> None:
    for meld in melds:
        if type(meld) is not Meld:
            raise HandError("{meld!r} is not a meld", meld=meld)
    if len(loose) % 3 == 0:
        raise HandError(
            "the hand has {count} loose tiles; it needs 1, 4, 7, 10, 13 or 16 while it waits, or "
            "one more before it discards (write melds in brackets, as in [1111m])",
            count=len(loose),
        )
    if len(loose) // 3 + len(melds) > MAX_SETS:
        raise HandError(
            "the hand has {count} tiles; no rules allow over 17", count=len(loose) + 3 * len(melds)
        )
    for tile, copies in Counter([*loose, *[tile for meld in melds for tile in meld.tiles]]).items():
        if tile.is_flower:
            raise HandError("{tile} is a flower, and cannot be a loose tile", tile=tile)
        if copies > COPIES:
            raise HandError(
                "the hand has {copies} copies of {tile}; there are only four",
                copies=copies,
                tile=tile,
            )
