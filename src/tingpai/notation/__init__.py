"""Text to tiles and back. docs/notation.md lists the forms."""

from tingpai.notation.dialects import NOTATIONS
from tingpai.notation.reading import read_hand, read_tile, read_tiles
from tingpai.notation.source import MAX_LENGTH
from tingpai.notation.writing import STYLES, TileWriter, write_hand, write_tiles
from tingpai.notation.written import WrittenContext, WrittenHand
from tingpai.tiles import Tile

__all__ = [
    "MAX_LENGTH",
    "NOTATIONS",
    "STYLES",
    "TileWriter",
    "WrittenContext",
    "WrittenHand",
    "read_hand",
    "read_tile",
    "read_tiles",
    "write_hand",
    "write_tiles",
]

Tile._read = read_tile
