"""The pieces that a text is cut into."""

from enum import Enum, auto
from typing import NamedTuple

from tingpai.notation.spellings import Call
from tingpai.notation.vocabulary import Count, Remark
from tingpai.tiles import Meld, Tile


class Mark(Enum):
    BACK = auto()
    QUOTE = auto()


class Bracket(NamedTuple):
    char: str


class Number(NamedTuple):
    """Numerals that no suit follows. Only a meld's source may be one."""

    digits: str


class Claimed(NamedTuple):
    """A tile in parentheses."""

    tile: Tile


Value = Tile | Meld | Claimed | Number | Bracket | Mark | Call | Count | Remark


class Token(NamedTuple):
    """`at` is an index into `Source.text`; `apart` says that a separator comes before.

    `in_run` is for a tile that shares its suit's name with others, as in 123m.
    """

    value: Value
    at: int
    apart: bool
    in_run: bool = False
