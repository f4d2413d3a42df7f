"""A short cut for the standard form. It declines whatever the full reader has to judge."""

import re
from functools import cache

from tingpai.errors import NotationError
from tingpai.notation.dialects import dialect_named
from tingpai.notation.lexer import tokenize
from tingpai.notation.melds import make_meld
from tingpai.notation.source import MAX_LENGTH, Source
from tingpai.notation.spellings import HONOUR_LETTERS, SUIT_LETTERS
from tingpai.tiles import Meld, Tile

_LOOSE = "(?:[1-9]++[mps]|[ESWNCFP ])*+"
_MELD = r"\[((?:[1-9]{3,4}[mps]|(?:[1-9][mps]){3,4}|[ESWNCFP]{3,4})(?:,[1-7])?)\] *+"
_HAND = re.compile(f"(?P<melds>(?:{_MELD})*+)(?P<loose>{_LOOSE})")
_MELDS = re.compile(_MELD)
_ROWS = {
    letter: {str(tile.rank): tile for tile in SUIT_LETTERS[letter]} | HONOUR_LETTERS
    for letter in "mps"
}


def read_standard(text: str) -> tuple[tuple[Meld, ...], tuple[Tile, ...]] | None:
    match = _HAND.fullmatch(text) if len(text) <= MAX_LENGTH else None
    if match is None:
        return None
    try:
        melds = tuple(map(_meld, _MELDS.findall(match["melds"]))) if match["melds"] else ()
    except NotationError:
        return None
    tiles = []
    row = HONOUR_LETTERS
    # Backwards, each suit comes before its digits.
    for char in reversed(match["loose"]):
        if char in row:
            tiles.append(row[char])
        elif char != " ":
            row = _ROWS[char]
    tiles.reverse()
    return melds, tuple(tiles)


@cache
def _meld(text: str) -> Meld:
    """Errors are not cached, so the cache is bounded by the spellings of real melds."""
    source = Source(text)
    return make_meld(source, tokenize(source, dialect_named(None), 0, len(text)), 0)
