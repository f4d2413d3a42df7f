"""Why a choice ranks where it does: as data, and put into words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from tingpai.advice.comparing import Comparison
from tingpai.advice.comparison_words import comparison_text
from tingpai.advice.facts import Bar as Bar  # Older pickles look for these three here.
from tingpai.advice.facts import Risk as Risk
from tingpai.advice.facts import Target as Target
from tingpai.advice.facts import spaced, target_name
from tingpai.locales.names import amount
from tingpai.locales.phrases import PHRASES, percent, say, small_percent
from tingpai.notation import TileWriter, write_tiles
from tingpai.pickling import may_grow
from tingpai.rules.actions import Action, action_text
from tingpai.tiles import Tile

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
    "waits-for-more",  # it declines a win of `total`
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
    "win-is-cheap",  # a win of `total` that is worth less than waiting
    # Before play: `tiles` go, `outs` of them, and `total` is the shanten without their suit.
    "best-suit",
    "worse-suit",
    "best-gift",
    "worse-gift",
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
    # For the best choice, with a few that are worse; for any other, with the best.
    comparisons: tuple[Comparison, ...] = field(default=(), repr=False, compare=False)

    @property
    def comparison(self) -> Comparison | None:
        """The first in which something can be named. It is worked out only when it is told."""
        if len(self.comparisons) < 2:
            return self.comparisons[0] if self.comparisons else None
        telling = (each for each in self.comparisons if each.differences()[0])
        return next(telling, self.comparisons[0])

    def text(self, lang: str = "en") -> str:
        """The reason as one line, in en, zh-Hans or zh-Hant."""
        return reason_text(self, lang)

    def __str__(self) -> str:
        return self.text()


_BY_WAYS = ("most-ways", "more-room")
_READY = ("ready", "ready-self-draw", "ready-barred", "declare")
_NEED_NO_COMPARISON = (
    "win",
    "gives-up-win",
    "win-is-cheap",
    "waits-for-more",
    "no-legal-win",
    "no-time",
)


def reason_text(reason: Reason, lang: str = "en", write: TileWriter = write_tiles) -> str:
    """One line on why a choice ranks where it does."""
    comparison, plain = reason.comparison, reason.plain
    if comparison is None or _speaks_for_itself(reason, comparison):
        words = _standing_text(reason, lang, write)
        return words if plain is None else _with_plain_text(words, reason, plain, lang, write)
    words = comparison_text(comparison, lang, write)
    if plain and plain.action is comparison.worse.move:
        action = action_text(plain.action, lang, write)
        words = say("versus.plain", lang, first=words, action=action)
    if reason.kind in _READY:
        return say("versus.and", lang, first=_standing_text(reason, lang, write), second=words)
    return with_bar_text(words, reason.bar, lang, write)


def _speaks_for_itself(reason: Reason, comparison: Comparison) -> bool:
    """That a ready hand is nearer than one that is not goes without saying."""
    if reason.kind in _READY and not (comparison.was_asked_for or comparison.is_level):
        return [each.kind for each in comparison.differences()[0][:1]] == ["distance"]
    return reason.kind in _NEED_NO_COMPARISON


def _standing_text(reason: Reason, lang: str, write: TileWriter) -> str:
    """What can be said of the choice with no other beside it."""
    key = f"reason.{reason.kind}"
    values: dict[str, object] = {
        "tiles": spaced(reason.tiles, write),
        "outs": reason.outs,
        "shanten": reason.total,
        "total": amount(reason.total, reason.family, lang),
        **dict.fromkeys(("chance", "cost", "seat"), ""),
        "ratio": percent(reason.ratio),
    }
    if reason.kind == "best-suit" and not reason.tiles:
        key += ".none"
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
    return with_bar_text(words, reason.bar, lang, write)


def _with_plain_text(
    words: str, reason: Reason, plain: PlainChoice, lang: str, write: TileWriter
) -> str:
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
    tiles, own = spaced(bar.tiles, write), spaced(bar.discarded, write)
    return say(f"bar.{bar.why}", lang, statement=statement, tiles=tiles, own=own)


def _flaw(reason: Reason, plain: PlainChoice) -> str:
    if plain.legal_shanten is None:
        return "plain.no-legal-win"
    if plain.legal_shanten > plain.shanten:
        return "plain.wait-not-legal" if plain.shanten == 0 else "plain.further"
    return "plain.fewer-ways" if reason.kind in _BY_WAYS else "plain.worth-less"
