"""Coloured tiles, tables and sentences, in the user's language and tile style."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tingpai.cli.output import print_error, printable, spoken, told
from tingpai.hand import Hand
from tingpai.locales.languages import language
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_hand, write_tiles
from tingpai.tiles import Meld, Seat, Suit, Tile

Cell = Text | str | int

# Of the terminal's own colours, so that they suit light and dark themes alike.
_SUIT_COLOURS = {
    Suit.CHARACTERS: "red",
    Suit.DOTS: "bright_blue",
    Suit.BAMBOO: "green",
    Suit.HONOURS: "bold",
    Suit.FLOWERS: "magenta",
}
_DRAGON_COLOURS = {"C": "bold red", "F": "bold green", "P": "bold cyan"}
_WIDEST = 100
# While a sentence is put together, a private-use character stands for each coloured part.
_FIRST_STAND_IN = 0xF0000
_STAND_IN = re.compile("([\U000f0000-\U000ffffd])")


class Screen:
    """Everything printed is literal text: no string is ever read as rich markup."""

    def __init__(self, lang: str | None = None, style: str = "standard") -> None:
        self.lang = language(lang or spoken())
        self.style = "traditional" if (style, self.lang) == ("chinese", "zh-Hant") else style
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.console.width = min(self.console.width, _WIDEST)
        self._warn_of_encoding()

    def _warn_of_encoding(self) -> None:
        try:
            (self.say("seat.E") + write_tiles([Seat.E.wind], self.style)).encode(
                self.console.encoding
            )
        except UnicodeEncodeError:
            print_error(
                # In English, since Chinese is what it cannot show.
                f"this console's encoding ({sys.stdout.encoding}) lacks some of the characters; "
                "set PYTHONIOENCODING=utf-8 to see them"
            )

    def print(self, content: RenderableType = "", indent: int = 0) -> None:
        content = _text(content) if isinstance(content, str) else content
        with self.console.capture() as captured:
            self.console.print(Padding.indent(content, indent) if indent else content)
        # rich pads cells with spaces, which a pasted answer is better without.
        sys.stdout.write(re.sub(r" +$", "", captured.get(), flags=re.MULTILINE))

    def heading(self, title: Cell) -> None:
        self.print()
        self.print(Text.assemble(_text(title), style="bold"))

    def note(self, words: str) -> None:
        self.print()
        self.print(Text.assemble(_text(words), style="dim"))

    def columns(self, *names: str) -> list[str]:
        return [self.say(f"column.{name}") for name in names]

    def table(
        self, columns: str, rows: Iterable[Iterable[Cell]], headers: Iterable[str] = ()
    ) -> None:
        """Print aligned rows. `columns` has `<` or `>` for each, or `~` for one that may wrap."""
        titles = list(headers)
        table = Table(box=None, pad_edge=False, show_header=bool(titles), header_style="dim")
        for index, kind in enumerate(columns):
            table.add_column(
                _text(titles[index] if titles else ""),
                justify="right" if kind == ">" else "left",
                overflow="fold",
                # On a narrow screen it is better to wrap anything than to lose it.
                no_wrap=kind != "~" and self.console.width >= 72,
            )
        for row in rows:
            table.add_row(*map(_text, row))
        self.print(table, indent=2)

    def say(self, key: str, **values: object) -> str:
        texts = {name: told(each) for name, each in values.items() if isinstance(each, str)}
        return say(key, self.lang, **values | texts)

    def phrase(self, key: str, **values: object) -> Text:
        """A phrase whose values may be coloured text."""
        parts: list[Text] = []
        plain = {k: _stand_in(v, parts) if isinstance(v, Text) else v for k, v in values.items()}
        return _filled(self.say(key, **plain), parts)

    def sentence(self, compose: Callable[[TileWriter], str]) -> Text:
        """What `compose` says, with the tiles that it writes in colour."""
        parts: list[Text] = []
        return _filled(compose(lambda tiles: _stand_in(self.tiles(tiles), parts)), parts)

    def seat(self, seat: Seat) -> str:
        return self.say(f"seat.{seat}")

    def tiles(self, tiles: Iterable[Tile], between_suits: str = "") -> Text:
        """Tiles in the order given, with neighbours of one suit merged."""
        gap = Text("" if self.style == "standard" else " ")
        suits = [
            gap.join(
                Text(self._spaced(write_tiles(run, self.style)), colour)
                for colour, run in groupby(suit, _colour)
            )
            for _, suit in groupby(tiles, lambda tile: tile.suit)
        ]
        return (Text(between_suits) or gap).join(suits)

    def groups(self, groups: Iterable[Iterable[Tile]]) -> Text:
        gap = " " if self.style == "standard" else "  "
        return Text(gap).join(self.tiles(group) for group in groups)

    def tiles_left(self, left: Mapping[Tile, int]) -> Text:
        """Each kind with its unseen copies, as in `1s(4) 4s(3)`."""
        return Text(" ").join(
            Text.assemble(self.tiles([tile]), (f"({count})", "dim")) for tile, count in left.items()
        )

    def meld(self, meld: Meld) -> Text:
        return Text(self._spaced(write_hand([meld], (), (), self.style)), _colour(meld.tile))

    def hand(self, hand: Hand) -> Text:
        """Melds, loose tiles and flowers. A tile just taken stands apart."""
        resting = hand.tiles if hand.is_waiting else hand.tiles[:-1]
        text = Text(" ").join([*map(self.meld, hand.melds), self.tiles(resting, " ")])
        for apart in (hand.tiles[len(resting) :], hand.flowers):
            if apart:
                text.append("  ").append(self.tiles(apart))
        return text

    def _spaced(self, written: str) -> str:
        # Most fonts draw a Unicode tile wider than its one cell.
        return re.sub("(?<=[🀀-🀫])(?=.)", " ", written) if self.style == "unicode" else written


def _colour(tile: Tile) -> str:
    return _DRAGON_COLOURS.get(str(tile), _SUIT_COLOURS[tile.suit])


def _text(cell: Cell) -> Text:
    if isinstance(cell, Text):
        return cell
    return Text(
        "\n".join(
            printable(line)
            for line in told(cell if isinstance(cell, str) else str(cell)).split("\n")
        )
    )


def _stand_in(part: Text, parts: list[Text]) -> str:
    parts.append(part)
    return chr(_FIRST_STAND_IN + len(parts) - 1)


def _filled(words: str, parts: list[Text]) -> Text:
    filling = {chr(_FIRST_STAND_IN + index): part for index, part in enumerate(parts)}
    return Text.assemble(
        *(filling.get(piece, printable(piece)) for piece in _STAND_IN.split(words))
    )
