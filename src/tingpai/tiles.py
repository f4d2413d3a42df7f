"""Tiles, melds and seats, as immutable values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import ClassVar

from tingpai.errors import HandError
from tingpai.messages import English

KINDS = 34
COPIES = 4
RANKS = 9
FIRST_HONOUR = 27
FIRST_DRAGON = 31
FLOWER_COUNT = 8

_NAMES = (
    *(f"{rank}{suit}" for suit in "mps" for rank in range(1, RANKS + 1)),
    *"ESWNCFP",
    *(f"{number}f" for number in range(1, FLOWER_COUNT + 1)),
)


class Suit(IntEnum):
    CHARACTERS = 0
    DOTS = 1
    BAMBOO = 2
    HONOURS = 3
    FLOWERS = 4


class Tile(int):
    """One kind of tile. It is also its own index: 1m-9m, 1p-9p, 1s-9s, ESWN, CFP, 1f-8f."""

    __slots__ = ()
    # Notation is built on tiles, so it is notation that supplies this.
    _read: ClassVar[Callable[[str, str | None], Tile]]

    def __new__(cls, index: int) -> Tile:
        if isinstance(index, str) or not 0 <= index < len(_NAMES):
            raise HandError("no tile has the index {index!r}; Tile.parse reads text", index=index)
        return super().__new__(cls, index)

    @staticmethod
    def parse(text: str, notation: str | None = None) -> Tile:
        """Read one tile, in any notation."""
        if notation is None and text in _BY_NAME:
            return _BY_NAME[text]
        return Tile._read(text, notation)

    @staticmethod
    def of(suit: Suit, rank: int) -> Tile:
        """The tile of a suit whose `rank` counts from 1."""
        first = KINDS if suit is Suit.FLOWERS else suit * RANKS
        if rank < 1 or first + rank > len(TILES) or TILES[first + rank - 1].suit is not suit:
            raise HandError(
                "there is no {rank} of {suit}", rank=rank, suit=English(suit.name.lower())
            )
        return TILES[first + rank - 1]

    @property
    def suit(self) -> Suit:
        return Suit.FLOWERS if self.is_flower else Suit(self // RANKS)

    @property
    def rank(self) -> int:
        """The place in the suit, from 1. Honours run E S W N C F P."""
        return self - KINDS + 1 if self.is_flower else self % RANKS + 1

    @property
    def is_honour(self) -> bool:
        return FIRST_HONOUR <= self < KINDS

    @property
    def is_flower(self) -> bool:
        return self >= KINDS

    def __bool__(self) -> bool:
        # 1m has index 0, and must not read as "no tile".
        return True

    def __str__(self) -> str:
        return _NAMES[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Tile.parse({str(self)!r})"


TILES = tuple(Tile(index) for index in range(len(_NAMES)))
PLAYING_TILES = TILES[:KINDS]
FLOWERS = TILES[KINDS:]
_BY_NAME = dict(zip(_NAMES, TILES, strict=True))


class Seat(IntEnum):
    """A seat, or the wind of a round. Play passes in this order, and East deals."""

    E = 0
    S = 1
    W = 2
    N = 3

    @staticmethod
    def parse(value: str | int) -> Seat:
        """Read a seat from its letter, its wind in English, Chinese or Korean, or 0 to 3."""
        seat = _SEAT_SPELLINGS.get(value.strip().lower() if isinstance(value, str) else value)
        if seat is None:
            raise HandError("{value!r} is not a seat or wind; use E, S, W or N", value=value)
        return seat

    @classmethod
    def _missing_(cls, value: object) -> Seat | None:
        return cls.parse(value) if isinstance(value, str) else None

    @property
    def wind(self) -> Tile:
        return TILES[FIRST_HONOUR + self]

    def after(self, turns: int = 1) -> Seat:
        """The seat that plays `turns` later: 1 is on the right, 3 on the left."""
        return SEATS[(self + turns) % len(SEATS)]

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    def __repr__(self) -> str:
        return f"Seat.{self.name}"


SEATS = tuple(Seat)
_SEAT_WORDS = ("e east 东 東 동", "s south 南 남", "w west 西 서", "n north 北 북")
_SEAT_SPELLINGS: dict[str | int, Seat] = {seat: seat for seat in SEATS}
_SEAT_SPELLINGS.update({word: seat for seat in SEATS for word in _SEAT_WORDS[seat].split()})


class MeldKind(IntEnum):
    CHOW = 0
    PUNG = 1
    KONG = 2
    CONCEALED_KONG = 3


@dataclass(frozen=True, slots=True, order=True)
class Meld:
    """A declared set, named by its lowest tile.

    `source` is the digit of the bracket notation. For a chow it is the place of the claimed tile
    (1-3); for a pung or kong the player who gave it (1 left, 2 across, 3 right), plus 4 if the kong
    was added to a pung. No score depends on it, so melds that differ only in it are equal.
    """

    kind: MeldKind
    tile: Tile
    source: int = field(default=1, compare=False)

    def __post_init__(self) -> None:
        # Compiled code indexes by both, and trusts the checks below.
        if type(self.kind) is not MeldKind or type(self.tile) is not Tile:
            raise HandError(
                "a meld takes a MeldKind and a Tile, not {kind!r}, {tile!r}",
                kind=self.kind,
                tile=self.tile,
            )
        if self.tile.is_flower:
            raise HandError("flowers cannot be melded")
        if self.kind is MeldKind.CHOW and (self.tile.is_honour or self.tile.rank > RANKS - 2):
            raise HandError("no chow starts at {tile}", tile=self.tile)
        if self.source not in ((1, 2, 3, 5, 6, 7) if self.kind is MeldKind.KONG else (1, 2, 3)):
            raise HandError("{source} does not say where this meld came from", source=self.source)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self.kind is MeldKind.CHOW:
            return TILES[self.tile : self.tile + 3]
        return (self.tile,) * (3 if self.kind is MeldKind.PUNG else 4)

    def __str__(self) -> str:
        """The tiles alone, as in `345m` or `EEE`."""
        if self.tile.is_honour:
            return str(self.tile) * len(self.tiles)
        return "".join(str(tile.rank) for tile in self.tiles) + str(self.tile)[1]

    def __repr__(self) -> str:
        return f"Meld(MeldKind.{self.kind.name}, {self.tile!r})"
