"""Reasons, which are data, put into words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tingpai.locales.names import amount, pattern_name
from tingpai.locales.phrases import PHRASES, TileWriter, percent, say, small_percent
from tingpai.notation import write_tiles

if TYPE_CHECKING:
    from tingpai.analysis.results import Bar, PlainChoice, Reason, Target
    from tingpai.rules.actions import Action
    from tingpai.rules.breakdown import UncountedPattern
    from tingpai.tiles import Tile

_BY_WAYS = ("most-ways", "more-room")


def why_not_counted(
    pattern: UncountedPattern, lang: str = "en", write: TileWriter = write_tiles
) -> str:
    other = pattern.other and pattern_name(pattern.other, pattern.family, lang)
    tiles = " ".join(write(group) for group in pattern.groups)
    return say(f"why.{pattern.why}", lang, other=other, tiles=tiles)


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


def action_text(action: Action, lang: str = "en", write: TileWriter = write_tiles) -> str:
    tiles = action.meld.tiles if action.meld else [action.tile] if action.tile else []
    return say(f"action.{action.kind}", lang, tiles=write(tiles))


def target_name(target: Target, lang: str = "en") -> str:
    if target.key is None:
        return say("target.no-pattern", lang)
    return pattern_name(target.key, target.family, lang)
