"""Finds rule sets by name, and builds them from the tables of a rule file."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from tingpai.errors import RulesError, did_you_mean
from tingpai.rules.model import (
    FoulRules,
    PatternRule,
    PaymentRules,
    Penalty,
    PlayRules,
    Rules,
    ScoringRules,
    Share,
)

PRESETS = (
    "mcr",
    "mcr-green-book",
    "botzone",
    "hk",
    "hk-association",
    "hk-common",
    "korean",
    "taiwanese",
)
FORMAT_VERSION = 1

_PRESET_FOLDER = Path(__file__).with_name("presets")


def load_rules(source: str | os.PathLike[str] | Rules = "mcr") -> Rules:
    """The rule set with this preset name, or the one in this house-rule file."""
    if isinstance(source, Rules):
        return source
    if isinstance(source, str) and source.lower() in PRESETS:
        return _preset(source.lower())
    text = os.fspath(source)
    if isinstance(source, str) and not set("./\\") & set(text) and not os.path.isfile(text):  # noqa: PTH113
        is_stem = os.path.isfile(f"{text}.toml")  # noqa: PTH113
        raise RulesError(
            f"there is no rule set {text!r} (give a TOML file, or one of {', '.join(PRESETS)})"
            + (f"; did you mean {text}.toml?" if is_stem else did_you_mean(text, PRESETS))
        )
    # Only house rules need pydantic, which is slow to import.
    from tingpai.rules.house import read_house_rules

    return read_house_rules(Path(text))


@cache
def read_preset_file(name: str) -> Mapping[str, Any]:
    return tomllib.loads((_PRESET_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _preset(name: str) -> Rules:
    changes = {**read_preset_file(name), "name": name}
    del changes["format"]
    base = rules_to_table(_preset(changes.pop("extends"))) if "extends" in changes else {}
    changes["patterns"] = {
        key: {"points": rule} if type(rule) is int else rule
        for key, rule in changes["patterns"].items()
    }
    table = merge_tables(base, changes)
    table["patterns"] = {key: rule for key, rule in table["patterns"].items() if rule is not False}
    return rules_from_table(table)


def merge_tables(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = merge_tables(base[key], value) if both_tables else value
    return merged


def rules_to_table(rules: Rules) -> dict[str, Any]:
    """Every setting of a rule set, as data that JSON can hold."""
    table: dict[str, Any] = _plain(rules)
    return table


def _plain(value: Any) -> Any:
    if isinstance(value, int | str):
        return value
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return {entry.name: _plain(getattr(value, entry.name)) for entry in fields(value) if entry.init}


def checked_rules_from_table(table: object) -> Rules:
    """The rule set that `rules_to_table` wrote, from data that may be anything at all."""
    if not isinstance(table, dict):
        raise RulesError("the rules must be a table of settings")
    name = table.get("name")
    if name in PRESETS and table == _preset_table(name):
        return _preset(name)
    from tingpai.rules.schema import check_table

    check_table(table)
    return rules_from_table(table)


@cache
def _preset_table(name: str) -> dict[str, Any]:
    return rules_to_table(_preset(name))


def rules_from_table(table: Mapping[str, Any]) -> Rules:
    """Build a rule set from data whose keys and types are known to be right."""
    payments: dict[str, Any] = {
        key: Share(**value) if isinstance(value, Mapping) else value
        for key, value in table.get("payments", {}).items()
    }
    fouls = {kind: Penalty(**penalty) for kind, penalty in table.get("fouls", {}).items()}
    sections: dict[str, Any] = {
        "patterns": {
            key: PatternRule(**{**rule, "excludes": tuple(rule.get("excludes", ()))})
            for key, rule in table["patterns"].items()
        },
        "scoring": ScoringRules(**table.get("scoring", {})),
        "payments": PaymentRules(**_frozen(payments)),
        "play": PlayRules(**_frozen(table.get("play", {}))),
        "fouls": FoulRules(**fouls),
    }
    return Rules(**{**table, **sections})


def _frozen(section: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in section.items()}
