"""A comparison of two choices, as a teacher would say it."""

from __future__ import annotations

import re

from tingpai.advice.comparing import Comparison, Difference
from tingpai.advice.facts import Draft, spaced, target_name
from tingpai.locales.names import amount, pattern_name
from tingpai.locales.phrases import percent, say, small_percent
from tingpai.notation import TileWriter, write_tiles
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules

_TILES_NAMED = 6
_EQUALS_NAMED = 2
# In Chinese a space sets tiles off, and none belongs where a clause has none at its edge.
_SPARE_SPACE = re.compile(r"(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])")


def comparison_text(comparison: Comparison, lang: str, write: TileWriter = write_tiles) -> str:
    """The two largest points for the better choice, or the largest for it and against it."""
    return _SPARE_SPACE.sub("", _joined(comparison, lang, write))


def _joined(comparison: Comparison, lang: str, write: TileWriter) -> str:
    pros, cons = comparison.differences()
    rules, is_level = comparison.standpoint.rules, comparison.is_level
    moves = _moves(comparison.better, comparison.worse, lang, write)
    told = [
        difference_text(each, rules, lang, write) for each in pros[: 1 if is_level or cons else 2]
    ]
    against = difference_text(cons[0], rules, lang, write) if cons else ""
    if is_level:
        words = say("versus.level" if told or against else "versus.same", lang, **moves)
        for each in told:
            words = say("versus.and", lang, first=words, second=each)
        joint = "versus.but" if told else "versus.and"
        return say(joint, lang, first=words, second=against) if against else words
    gap = f"{comparison.better.expected_points - comparison.worse.expected_points:.1f}"
    words = told[0] if told else say("versus.unnamed", lang, gap=gap, **moves)
    for each in told[1:]:
        words = say("versus.and", lang, first=words, second=each)
    if against:
        words = say(
            "versus.outweighs" if told else "versus.though", lang, first=words, second=against
        )
    if equals := comparison.equals:
        names = say("versus.comma", lang).join(
            _move(m, lang, write) for m in equals[:_EQUALS_NAMED]
        )
        key = "versus.equals" if len(equals) <= _EQUALS_NAMED else "versus.many-equals"
        words = say(key, lang, first=words, moves=names)
    return words


def difference_text(found: Difference, rules: Rules, lang: str, write: TileWriter) -> str:
    own, other, key = found.own, found.other, f"versus.{found.kind}"
    values: dict[str, object] = {
        **_moves(own, other, lang, write),
        "own_tile": write([own.discard] if own.discard else []),
        "other_tile": write([other.discard] if other.discard else []),
        "tiles": spaced(found.tiles[:_TILES_NAMED], write),
        "count": found.counts[0],
        "other_count": found.counts[1],
        "chance": percent(own.win_chance),
        "other_chance": percent(other.win_chance),
        "minimum": amount(rules.minimum, rules.family, lang),
    }
    if len(found.tiles) > _TILES_NAMED:
        values["tiles"] = say("versus.and-more", lang, tiles=values["tiles"])
    if found.key:
        values["name"] = pattern_name(found.key, rules.family, lang)
        values["total"] = amount(rules.patterns[found.key].points, rules.family, lang)
    if target := found.target:
        values["name"] = target_name(target, lang)
        values["total"] = amount(target.total, rules.family, lang)
        values["tiles"] = spaced(target.missing, write)
    if found.kind == "value":
        values["other_total"] = amount(other.targets[0].total, rules.family, lang)
    elif found.kind == "distance":
        values |= {"count": own.legal_shanten, "other_count": other.legal_shanten}
        key += ".none" if other.legal_shanten is None else "" if own.legal_shanten else ".ready"
    elif found.kind == "suit":
        values["suit"] = say(f"versus.suit.{str(found.tiles[0])[-1]}", lang)
    elif found.kind == "useful" and own.legal_shanten == 0:
        key += ".ready"
    elif found.kind == "safety" and (risk := other.risk):
        values["chance"] = small_percent(own.risk.chance if own.risk else 0)
        values |= {"other_chance": small_percent(risk.chance), "cost": f"{risk.cost:.0f}"}
        values["seat"] = say(f"seat.{risk.seat}", lang)
        key += "" if own.risk else ".no-discard"
    return say(key, lang, **values)


def _moves(own: Draft, other: Draft, lang: str, write: TileWriter) -> dict[str, object]:
    return {"own": _move(own.move, lang, write), "other": _move(other.move, lang, write)}


def _move(move: Action, lang: str, write: TileWriter) -> str:
    tiles = move.meld.tiles if move.meld else [move.tile] if move.tile else []
    return say(f"versus.move.{move.kind}", lang, tiles=write(tiles))
