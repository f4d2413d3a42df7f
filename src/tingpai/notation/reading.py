"""Read a hand, a list of tiles or one tile."""

import re

from tingpai.errors import TingpaiError
from tingpai.notation.context import Tail, find_tail, is_and, loose_tiles, with_remarks
from tingpai.notation.dialects import Dialect, dialect_named
from tingpai.notation.grouping import group_melds
from tingpai.notation.lexer import tokenize
from tingpai.notation.quick import read_standard
from tingpai.notation.source import Source
from tingpai.notation.tokens import Claimed, Mark, Number, Token
from tingpai.notation.vocabulary import Remark
from tingpai.notation.written import WrittenHand
from tingpai.tiles import FLOWER_COUNT, Meld, Tile

# Botzone's deal, as its protocol (with no flowers dealt) and its match records give it.
_DEAL = re.compile(r"\s*(?:1 0 0 0 0|Player [0-3] Deal) (?=[WBTFJ][1-9])")


def read_hand(text: str, notation: str | None = None) -> WrittenHand:
    """Read a hand in any notation. Its size and its copies of each tile are not checked."""
    dialect = _dialect(text, notation)
    plain = read_standard(text)
    if plain and plain[1]:
        return WrittenHand(*plain)
    source = Source(text)
    tail = find_tail(source)
    tokens = _read_tokens(source, dialect, tail.start)
    values = [token.value for token in tokens]
    flowers = [value for value in values if isinstance(value, Tile) and value.is_flower]
    flowers, count = _with_tail_flowers(source, dialect, tail, flowers)
    melds = tuple(value for value in values if isinstance(value, Meld))
    tiles = loose_tiles(source, tokens)
    if not (melds or tiles or flowers):
        raise source.error("there are no tiles here; a hand looks like 123m456p789s23sEE", 0)
    context = with_remarks(source, tail.context, tokens)
    return WrittenHand(melds, tiles, tuple(flowers), count, context)


def read_tiles(text: str, notation: str | None = None) -> tuple[Tile, ...]:
    """Read a flat list of tiles in the order written, with melds as their tiles."""
    dialect = _dialect(text, notation)
    if plain := read_standard(text):
        return tuple(tile for meld in plain[0] for tile in meld.tiles) + plain[1]
    return tuple(tile for tile, _ in _placed_tiles(Source(text), dialect))


def read_tile(text: str, notation: str | None = None) -> Tile:
    """Read exactly one tile."""
    dialect = _dialect(text, notation)
    source = Source(text)
    placed = _placed_tiles(source, dialect)
    if len(placed) != 1:
        at = placed[1][1] if placed else 0
        raise source.error(
            "one tile is needed, such as 5m or E, not {count}", at, count=len(placed)
        )
    return placed[0][0]


def _dialect(text: object, notation: str | None) -> Dialect:
    if not isinstance(text, str):
        raise TingpaiError("tiles are written as text, not as {kind}", kind=type(text).__name__)
    return dialect_named(notation)


def _read_tokens(source: Source, dialect: Dialect, end: int) -> list[Token]:
    """The tiles, melds and remarks before `end`. Anything else left over is an error."""
    deal = _DEAL.match(source.text)
    tokens = group_melds(source, tokenize(source, dialect, deal.end() if deal else 0, end))
    if tokens and isinstance(tokens[-1].value, Claimed):
        tokens[-1] = tokens[-1]._replace(value=tokens[-1].value.tile)
    for value, at, *_ in tokens:
        if isinstance(value, Number):
            raise source.error("these numbers need a suit after them: m, p or s", at)
        if value is Mark.BACK:
            raise source.error("tile backs stand only in a concealed kong, as in 🀫🀇🀇🀫", at)
        if isinstance(value, Claimed):
            raise source.error(
                "a tile in parentheses may be claimed for a meld or be the winning tile; "
                "put its meld in brackets, or write it last",
                at,
            )
    return tokens


def _placed_tiles(source: Source, dialect: Dialect) -> list[tuple[Tile, int]]:
    tail = find_tail(source)
    if tail.start < len(source.text):
        raise source.error("only tiles belong here, not the flags of a win", tail.start)
    placed: list[tuple[Tile, int]] = []
    tokens = _read_tokens(source, dialect, tail.start)
    for index, (value, at, *_) in enumerate(tokens):
        if isinstance(value, Remark) and not is_and(source, tokens, index):
            raise source.error("only tiles belong here, not words about a win", at)
        if isinstance(value, Meld):
            placed += [(tile, at) for tile in value.tiles]
        elif isinstance(value, Tile):
            placed.append((value, at))
    return placed


def _with_tail_flowers(
    source: Source, dialect: Dialect, tail: Tail, flowers: list[Tile]
) -> tuple[list[Tile], int]:
    """All the flowers and their count, given those that stand among the tiles."""
    if tail.flowers == len(source.text):
        return flowers, len(flowers)
    tokens = tokenize(source, dialect, tail.flowers, len(source.text))
    for value, at, *_ in tokens:
        if isinstance(value, Number) and len(tokens) == 1:
            if len(value.digits) > 1 or int(value.digits) > FLOWER_COUNT:
                raise source.error("a count of flowers is 0 to {most}", at, most=FLOWER_COUNT)
            if flowers and len(flowers) != int(value.digits):
                raise source.error(
                    "this count differs from the {count} named", at, count=len(flowers)
                )
            return flowers, int(value.digits)
        if not isinstance(value, Tile) or not value.is_flower:
            raise source.error("only flowers, or a count of them, follow the flags", at)
        flowers.append(value)
    return flowers, len(flowers)
