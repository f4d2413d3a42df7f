"""The [patterns] section of a house-rule file: names, values, and patterns turned on or off."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

from tingpai.errors import did_you_mean
from tingpai.locales.languages import LANGUAGES
from tingpai.locales.names import pattern_name
from tingpai.messages import Message
from tingpai.rules.checks import FAMILIES, FLOWERS_NEEDED, PATTERN_KEYS, SettingError, unmet_need
from tingpai.rules.files.schema import key_text, where_it_belongs, wrong_value
from tingpai.rules.plain_data import rules_to_table
from tingpai.rules.presets import preset_rules, read_preset_file
from tingpai.rules.settings import Settings

Table = dict[str, Any]

# A pattern of four sets decides these only where there is no fifth.
_OF_FOUR_SETS = ("big_four_winds", "four_kongs", "four_concealed_pungs")
_OF_EVERY_SET = ("all_pungs", "concealed_hand", "single_wait")


def as_key(text: str) -> str:
    """`Dead Wall` and `dead-wall` are both `dead_wall`."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("honour", "honor")
    return re.sub(r"[\s_-]+", "_", plain.replace("&", " and ").strip())


def pattern_key(text: str, family: str) -> str:
    """The key of a pattern that is written as its key, or by its name in any language."""
    key = as_key(text)
    if key in family_keys(family):
        return key
    named = _keys_by_name(family).get(key, key)
    # Hong Kong's Last Tile is not the pattern whose key is last_tile, which is MCR's.
    return key if key in PATTERN_KEYS and named not in family_keys(family) else named


@cache
def family_keys(family: str) -> tuple[str, ...]:
    return tuple(key for key in PATTERN_KEYS if _usual_rule(key, family, None))


@cache
def _keys_by_name(family: str) -> dict[str, str]:
    """Families reuse names, so the family's own patterns come last and win."""
    named = [(key, other) for other in FAMILIES for key in PATTERN_KEYS]
    named += [(key, family) for key in (*PATTERN_KEYS, *family_keys(family))]
    return {
        as_key(pattern_name(key, speaker, language)): key
        for key, speaker in named
        for language in LANGUAGES
    }


def unknown_pattern(key: str, family: str) -> str:
    return where_it_belongs(key) or did_you_mean(key, [*PATTERN_KEYS, *_keys_by_name(family)])


def change_patterns(
    table: Table, settled_rules: Settings, changes: Mapping[str, Any], preset: str | None
) -> Table:
    """The patterns of `table` after the changes. `settled_rules` has its other settings."""
    patterns = {key: dict(rule) for key, rule in table["patterns"].items()}
    family = table["family"]
    added = []
    for key, value in changes.items():
        if key not in PATTERN_KEYS:
            hint = unknown_pattern(key, family)
            raise SettingError(
                f"patterns.{key_text(key)}", "{key} is not a pattern{hint}", hint=hint
            )
        if value is False:
            patterns.pop(key, None)
            continue
        change = _as_rule(key, value, family)
        if key not in patterns:
            usual = _usual_rule(key, family, preset)
            if usual is None and "points" not in change and not change.get("limit"):
                raise SettingError(
                    f"patterns.{key}",
                    "{key} has no usual value in {family} rules; give it one, as in {name} = 3",
                    family=family,
                    name=key,
                )
            patterns[key] = {"points": 0, "excludes": [], **(usual or {})}
            if not preset or key not in preset_rules(preset).patterns:
                added.append((key, usual is None))
        patterns[key].update(change)
    if changes.get("prevalent_wind") is False and "double_wind" not in changes:
        patterns.pop("double_wind", None)
    for key in list(patterns):
        if key not in changes and unmet_need(key, settled_rules, patterns):
            del patterns[key]
    settled = [key for key, v in changes.items() if isinstance(v, Mapping) and "excludes" in v]
    for key, borrowed in added:
        _infer_exclusions(patterns, key, borrowed, settled, table["sets"])
    return patterns


def usual_flowers(table: Table) -> Table:
    """The changes that make flowers score, where they do not yet."""
    if any(key in FLOWERS_NEEDED for key in table["patterns"]):
        return {}
    keys = read_preset_file("usual")["flowers"][table["family"]]
    return {key: True for key in keys if FLOWERS_NEEDED[key] <= table["flowers"]}


def _as_rule(key: str, value: object, family: str) -> Table:
    if value is True:
        return {}
    if type(value) is int:
        return {"points": value, "limit": False}
    if isinstance(value, str) and as_key(value) == "limit":
        return {"points": 0, "limit": True}
    if not isinstance(value, Mapping):
        guess = did_you_mean(value, ["limit"]) if isinstance(value, str) else ""
        expected = Message('a whole number, true, false, "limit" or a table')
        raise wrong_value(f"patterns.{key}", expected, value, guess)
    rule = {"limit": False, **value} if "points" in value else dict(value)
    excludes = rule.get("excludes")
    if isinstance(excludes, str | list):
        rule["excludes"] = [
            pattern_key(other, family) if isinstance(other, str) else other
            for other in ([excludes] if isinstance(excludes, str) else excludes)
        ]
    return rule


def _usual_rule(key: str, family: str, preset: str | None) -> Table | None:
    usual = read_preset_file("usual")
    for name in [preset, *usual["presets"][family]] if preset else usual["presets"][family]:
        if key in preset_rules(name).patterns:
            return dict(rules_to_table(preset_rules(name))["patterns"][key])
    extra: Table | None = usual["extras"].get(family, {}).get(key)
    return extra


def _contained_in(key: str, sets: int) -> list[str]:
    listed = read_preset_file("usual")["contains"].get(key)
    if listed is None:
        rule = preset_rules("mcr-green-book").patterns.get(key)
        listed = rule.excludes if rule else ()
    if sets > 4 and key in _OF_FOUR_SETS:
        return [other for other in listed if other not in _OF_EVERY_SET]
    return list(listed)


def _infer_exclusions(
    patterns: Table, new: str, borrowed: bool, settled: list[str], sets: int
) -> None:
    """Of a new pattern and one that contains it or lies in it, only the larger counts.

    A pattern that has a usual value has its usual exclusions too. Nothing is inferred where the
    larger is worth less, since that would lower a score.
    """
    pairs = [(key, new) for key in patterns if new in _contained_in(key, sets)]
    if borrowed:
        pairs += [(new, key) for key in _contained_in(new, sets) if key in patterns]
    for outer, inner in pairs:
        points = patterns[outer]["points"], patterns[inner]["points"]
        if outer in settled or inner in patterns[outer]["excludes"]:
            continue
        if all(type(value) is int for value in points) and points[0] >= points[1]:
            patterns[outer]["excludes"] = [*patterns[outer]["excludes"], inner]
