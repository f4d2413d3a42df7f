"""Why a choice ranks where it does: as data, and put into words."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tingpai.locales.names import amount, pattern_name
from tingpai.locales.phrases import PHRASES, percent, say, small_percent
from tingpai.notation import TileWriter, write_tiles
from tingpai.pickling import may_grow
from tingpai.rules.actions import Action, action_text
from tingpai.rules.breakdown import TileGroups
from tingpai.tiles import Seat, Tile


@dataclass(frozen=True, slots=True)
class Target:
    """The legal wins in reach that share a main pattern, shown by the likeliest of them."""

    key: str | None  # None for a win with no pattern, where the minimum is 0
    family: str
    share: float  # of all the weight in reach
    total: int  # of the example, finished in its likeliest legal way
    missing: tuple[Tile, ...]
    spare: tuple[Tile, ...]  # held now, and not in the example
    groups: TileGroups

    @property
    def name(self) -> str | None:
        return pattern_name(self.key, self.family) if self.key else None


@dataclass(frozen=True, slots=True)
class Bar:
    """Why a ready hand may not win on `tiles`: on a discard, or after a passed win at all."""

    why: Literal["own-discard", "passed-win"]
    tiles: tuple[Tile, ...]
    discarded: tuple[Tile, ...] = ()  # the waits among the player's own discards


@dataclass(frozen=True, slots=True)
class Risk:
    """Of discarding a tile now."""

    tile: Tile
    chance: float  # that somebody wins on it
    cost: float  # in points, if so
    seat: Seat  # who is likeliest to


ReasonKind = Literal[
    # For the best choice.
    "win",  # `total`
    "ready",  # waits legally on `tiles`, `outs` of them unseen
    "ready-self-draw",  # the same, but only a self-draw reaches the minimum
    "ready-barred",  # the same, but for a `bar`
    "most-ways",  # keeps the most legal wins, led by `target`; `outs` tiles bring one closer
    "worth-more",  # another choice wins more often, but `target` pays more
    "claim-advances",  # the claim makes a win likelier; its meld is part of `target`, if any
    "pass-keeps",  # claiming would cost more ways to win than it gains; `target` leads
    "kong-is-free",  # the kong costs little, and draws a tile
    "declare",  # a ready hand on `tiles` earns the declaration's bonus
    "safer",  # a discard that suits the hand better runs `risk`
    "more-room",  # others keep more of the nearest wins, but this has more ways to improve
    # For the others. `ratio` is their win chance over the best choice's.
    "as-good",  # within a few percent of the best
    "slower",  # the legal shanten is higher
    "fewer-ways",  # as near, with fewer legal wins; `target`, if any, is a main one given up
    "pays-less",  # wins as often or more, for less
    "dangerous",  # most of what it loses is its `risk`
    "less-room",  # keeps the nearest wins as well as the best does, but has fewer ways to improve
    "gives-up-win",  # declines a legal win of `total`
    # For any.
    "no-legal-win",  # none can be reached
    "no-time",  # too few draws are left
]


@dataclass(frozen=True, slots=True)
class PlainChoice:
    """What lowest shanten and most useful tiles would do instead, and what that leads to."""

    action: Action
    shanten: int
    outs: int
    legal_shanten: int | None
    win_chance: float


@may_grow
@dataclass(frozen=True, slots=True)
class Reason:
    kind: ReasonKind
    family: str
    target: Target | None = None
    tiles: tuple[Tile, ...] = ()
    outs: int | None = None  # None where they could not be counted
    total: int = 0
    ratio: float = 1.0
    plain: PlainChoice | None = None  # on the best choice, where plain efficiency differs
    risk: Risk | None = None
    bar: Bar | None = None  # on the ready hand that the choice leaves

    def text(self, lang: str = "en") -> str:
        """The reason as one line, in en, zh-Hans or zh-Hant."""
        return reason_text(self, lang)

    def __str__(self) -> str:
        return self.text()


_BY_WAYS = ("most-ways", "more-room")


def reason_text(reason: Reason, lang: str = "en", write: TileWriter = write_tiles) -> str:
    """One line on why a choice ranks where it does."""
    key = f"reason.{reason.kind}"
    values: dict[str, object] = {
        "tiles": _spaced(reason.tiles, write),
        "outs": reason.outs,
        "total": amount(reason.total, reason.family, lang),
        **dict.fromkeys(("chance", "cost", "seat"), ""),
        "ratio": percent(reason.ratio),
    }
    if risk := reason.risk:
        values |= {
            "tiles": write([risk.tile]),
            "chance": small_percent(risk.chance),
            "cost": f"{risk.cost:.0f}",
            "seat": say(f"seat.{risk.seat}", lang),
        }
    if reason.target and reason.target.key and f"{key}.target" in PHRASES:
        key += ".target"
        name = values["name"] = target_name(reason.target, lang)
        values["target"] = say("target", lang, name=name, share=percent(reason.target.share))
    words = say(key, lang, **values)
    if reason.kind in _BY_WAYS and reason.outs is not None:
        words = say("reason.with-outs", lang, reason=words, outs=reason.outs)
    words = with_bar_text(words, reason.bar, lang, write)
    plain = reason.plain
    if plain is None:
        return words
    chance = percent(plain.win_chance)
    return say(
        "plain",
        lang,
        reason=words,
        action=action_text(plain.action, lang, write),
        shanten=plain.shanten,
        outs=plain.outs,
        flaw=say(_flaw(reason, plain), lang, chance=chance, legal_shanten=plain.legal_shanten),
    )


def with_bar_text(statement: str, bar: Bar | None, lang: str, write: TileWriter) -> str:
    if bar is None:
        return statement
    tiles, own = _spaced(bar.tiles, write), _spaced(bar.discarded, write)
    return say(f"bar.{bar.why}", lang, statement=statement, tiles=tiles, own=own)


def _spaced(tiles: Iterable[Tile], write: TileWriter) -> str:
    return " ".join(write([tile]) for tile in tiles)


def _flaw(reason: Reason, plain: PlainChoice) -> str:
    if plain.legal_shanten is None:
        return "plain.no-legal-win"
    if plain.legal_shanten > plain.shanten:
        return "plain.wait-not-legal" if plain.shanten == 0 else "plain.further"
    return "plain.fewer-ways" if reason.kind in _BY_WAYS else "plain.worth-less"


def target_name(target: Target, lang: str = "en") -> str:
    if target.key is None:
        return say("target.no-pattern", lang)
    return pattern_name(target.key, target.family, lang)
