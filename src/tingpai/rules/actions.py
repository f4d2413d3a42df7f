"""What a player can choose to do. Each action has a number, which compiled code uses."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from tingpai.errors import IllegalActionError
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.tiles import FIRST_HONOUR, PLAYING_TILES, RANKS, TILES, Meld, MeldKind, Tile


class ActionKind(StrEnum):
    PASS = "pass"
    DISCARD = "discard"
    WIN = "win"
    KONG = "kong"
    PUNG = "pung"
    CHOW = "chow"
    DECLARE = "declare"  # announce a ready hand, with a discard
    GIVE = "give"  # one tile of the exchange
    MISSING = "missing"  # name the suit to do without


SUIT_WORDS = {"m": "characters", "p": "dots", "s": "bamboo"}


@dataclass(frozen=True, slots=True, eq=False)
class Action:
    """One choice. There is one object for each, so get them from a game, a view or `parse`.

    `tile` is the tile discarded, claimed or made a kong, and `meld` the set that results.
    """

    kind: ActionKind
    tile: Tile | None
    meld: Meld | None
    text: str = field(repr=False)
    code: int = field(repr=False)

    @property
    def suit(self) -> str | None:
        """`m`, `p` or `s`, where it names the missing suit."""
        return next((s for s, word in SUIT_WORDS.items() if self.text.endswith(word)), None)

    @staticmethod
    def parse(text: str) -> Action:
        """Read what `str` writes: `discard 5m`, `chow 345m on 3m`, `added kong EEEE`, `pass`."""
        action = _BY_TEXT.get(" ".join(text.split()))
        if action is None:
            raise IllegalActionError(
                "{text!r} is not an action; write one like 'discard 5m', 'chow 345m on 3m', 'pung "
                "EEE', 'kong 1111p', 'concealed kong 1111p', 'added kong 1111p' or 'win'",
                text=text,
            )
        return action

    def __reduce__(self) -> tuple[object, ...]:
        return Action.parse, (self.text,)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Action.parse({self.text!r})"


def _list_actions() -> tuple[Action, ...]:
    """In the order of the codes in layout.pxd."""
    rows: list[tuple[ActionKind, Tile | None, Meld | None, str]] = [
        (ActionKind.PASS, None, None, "pass")
    ]
    rows += [(ActionKind.DISCARD, tile, None, f"discard {tile}") for tile in PLAYING_TILES]
    rows.append((ActionKind.WIN, None, None, "win"))
    for kind, meld_kind, source, word in (
        (ActionKind.KONG, MeldKind.KONG, 1, "kong"),
        (ActionKind.KONG, MeldKind.CONCEALED_KONG, 1, "concealed kong"),
        (ActionKind.KONG, MeldKind.KONG, 5, "added kong"),
        (ActionKind.PUNG, MeldKind.PUNG, 1, "pung"),
    ):
        melds = [Meld(meld_kind, tile, source) for tile in PLAYING_TILES]
        rows += [(kind, meld.tile, meld, f"{word} {meld}") for meld in melds]
    for lowest in TILES[:FIRST_HONOUR]:
        for place in range(3 if lowest.rank <= RANKS - 2 else 0):
            chow, claimed = Meld(MeldKind.CHOW, lowest, place + 1), TILES[lowest + place]
            rows.append((ActionKind.CHOW, claimed, chow, f"chow {chow} on {claimed}"))
    rows += [(ActionKind.DECLARE, tile, None, f"declare {tile}") for tile in PLAYING_TILES]
    rows += [(ActionKind.GIVE, tile, None, f"give {tile}") for tile in TILES[:FIRST_HONOUR]]
    rows += [(ActionKind.MISSING, None, None, f"missing {word}") for word in SUIT_WORDS.values()]
    return tuple(Action(*row, code) for code, row in enumerate(rows))


ACTIONS = _list_actions()
_BY_TEXT = {action.text: action for action in ACTIONS}
PASS = _BY_TEXT["pass"]
WIN = _BY_TEXT["win"]
OPENING_KINDS = ActionKind.GIVE, ActionKind.MISSING


def action_text(action: Action, lang: str = "en", write: TileWriter = write_tiles) -> str:
    if action.suit:
        return say("action.missing", lang, suit=say(f"suit.{action.suit}", lang))
    tiles = action.meld.tiles if action.meld else [action.tile] if action.tile else []
    return say(f"action.{action.kind}", lang, tiles=write(tiles))
