"""Write tiles and hands, in forms that read back the same."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tingpai.errors import TingpaiError, did_you_mean
from tingpai.messages import Message, listed
from tingpai.notation.spellings import (
    ADDED,
    BACK,
    BOTZONE_CALLS,
    BOTZONE_LETTERS,
    GLYPHS,
    KOREAN,
    SIMPLIFIED,
    TRADITIONAL,
    Call,
    Script,
)
from tingpai.tiles import Meld, MeldKind, Suit, Tile

_GLYPH_OF = {tile: glyph for glyph, tile in GLYPHS.items()}
_CODE_OF = {
    tile: f"{letter}{number}"
    for letter, row in BOTZONE_LETTERS.items()
    for number, tile in enumerate(row, 1)
}

TileWriter = Callable[[Iterable[Tile]], str]


def _runs(tiles: Iterable[Tile]) -> list[tuple[Suit, list[Tile]]]:
    return [(suit, list(run)) for suit, run in groupby(tiles, lambda tile: tile.suit)]


def _bracketed(body: str, meld: Meld, implied_source: int | None) -> str:
    unsaid = meld.kind is MeldKind.CONCEALED_KONG or meld.source == implied_source
    return f"[{body}]" if unsaid else f"[{body},{meld.source}]"


def _standard_tiles(tiles: Iterable[Tile]) -> str:
    return "".join(
        "".join(str(tile)[0] for tile in run) + str(run[0])[1:] for _, run in _runs(tiles)
    )


def _plain_meld(write: Callable[[Iterable[Tile]], str], meld: Meld) -> str:
    # Only its digit shows that a kong is exposed.
    return _bracketed(write(meld.tiles), meld, None if meld.kind is MeldKind.KONG else 1)


def _botzone_tiles(tiles: Iterable[Tile]) -> str:
    return " ".join(_CODE_OF[tile] for tile in tiles)


def _botzone_meld(meld: Meld) -> str:
    concealed = meld.kind is MeldKind.CONCEALED_KONG
    call = BOTZONE_CALLS[MeldKind.KONG if concealed else meld.kind]
    return f'("{call}","{_CODE_OF[meld.tiles[1]]}",{0 if concealed else meld.source})'


def _unicode_tiles(tiles: Iterable[Tile]) -> str:
    return "".join(_GLYPH_OF[tile] for tile in tiles)


def _unicode_meld(meld: Meld) -> str:
    if meld.kind is MeldKind.CONCEALED_KONG:
        return f"[{BACK}{_GLYPH_OF[meld.tile] * 2}{BACK}]"
    return _plain_meld(_unicode_tiles, meld)


def _script_tiles(script: Script, tiles: Iterable[Tile]) -> str:
    words = []
    for suit, run in _runs(tiles):
        if suit is Suit.FLOWERS:
            words += [script.flowers[tile.rank - 1] for tile in run]
        elif suit is Suit.HONOURS:
            words.append("".join(script.honours[tile.rank - 1] for tile in run))
        else:
            numerals = "".join(script.numerals[tile.rank - 1] for tile in run)
            words.append(numerals + script.suits[suit])
    return " ".join(words)


def _script_meld(script: Script, meld: Meld) -> str:
    call = Call.ADDED_KONG if meld.source > ADDED else Call[meld.kind.name]
    word = script.calls[list(Call).index(call)]
    return _bracketed(f"{word} {_script_tiles(script, meld.tiles)}", meld, call.source)


class _Style(NamedTuple):
    tiles: Callable[[Iterable[Tile]], str]
    meld: Callable[[Meld], str]
    gap: str = " "


def _script_style(script: Script) -> _Style:
    return _Style(partial(_script_tiles, script), partial(_script_meld, script))


_STYLES = {
    "standard": _Style(_standard_tiles, partial(_plain_meld, _standard_tiles), gap=""),
    "botzone": _Style(_botzone_tiles, _botzone_meld),
    "unicode": _Style(_unicode_tiles, _unicode_meld),
    "chinese": _script_style(SIMPLIFIED),
    "traditional": _script_style(TRADITIONAL),
    "korean": _script_style(KOREAN),
}
STYLES = tuple(_STYLES)


def write_tiles(tiles: Iterable[Tile], style: str = "standard") -> str:
    """Write tiles in the order given, with neighbours of one suit merged."""
    return _style_named(style).tiles(tiles)


def write_hand(
    melds: Iterable[Meld],
    tiles: Iterable[Tile],
    flowers: Iterable[Tile] = (),
    style: str = "standard",
) -> str:
    """Write the melds, the loose tiles and the flowers, each in the order given."""
    chosen = _style_named(style)
    parts = (*map(chosen.meld, melds), chosen.tiles(tiles), chosen.tiles(flowers))
    return chosen.gap.join(part for part in parts if part)


def _style_named(name: str) -> _Style:
    if name not in STYLES:
        hint = did_you_mean(str(name), STYLES) or Message(
            "; use one of {choices}", choices=listed(STYLES)
        )
        raise TingpaiError("there is no style called {name!r}{hint}", name=name, hint=hint)
    return _STYLES[name]
