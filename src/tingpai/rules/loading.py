"""Finds rule sets by name, and builds them from the tables of a rule file."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass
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
    """The rule set with this preset name."""
    if isinstance(source, Rules):
        return source
    if source in PRESETS:
        return _preset(source)
    raise RulesError(
        f"there is no rule set {source!r} (presets: {', '.join(PRESETS)})"
        + did_you_mean(str(source), PRESETS)
    )


@cache
def _preset(name: str) -> Rules:
    table = tomllib.loads((_PRESET_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    del table["format"]
    base = rules_to_table(_preset(table.pop("extends"))) if "extends" in table else {}
    return rules_from_table(overlay(base, {"name": name, **table}))


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A rule table with changes on top. A pattern may be a number, or false to drop it."""
    patterns = {
        key: {"points": value, "limit": False} if type(value) is int else value
        for key, value in changes.get("patterns", {}).items()
    }
    merged = _merge(base, {**changes, "patterns": patterns})
    merged["patterns"] = {
        key: rule for key, rule in merged["patterns"].items() if rule is not False
    }
    return merged


def _merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merge(base[key], value) if both_tables else value
    return merged


def rules_to_table(rules: Rules) -> dict[str, Any]:
    """Every setting of a rule set, as plain data."""
    table = {entry.name: getattr(rules, entry.name) for entry in fields(rules) if entry.init}
    table = {
        key: asdict(v) if is_dataclass(v) and not isinstance(v, type) else v
        for key, v in table.items()
    }
    table["patterns"] = {key: asdict(rule) for key, rule in rules.patterns.items()}
    return table


def rules_from_table(table: Mapping[str, Any]) -> Rules:
    """Build a rule set from data whose keys and types are known to be right."""
    payments: dict[str, Any] = {
        key: Share(**value) if isinstance(value, Mapping) else value
        for key, value in table.get("payments", {}).items()
    }
    payments["liability"] = tuple(payments.get("liability", ()))
    fouls = {kind: Penalty(**penalty) for kind, penalty in table.get("fouls", {}).items()}
    sections: dict[str, Any] = {
        "patterns": {
            key: PatternRule(**{**rule, "excludes": tuple(rule.get("excludes", ()))})
            for key, rule in table["patterns"].items()
        },
        "scoring": ScoringRules(**table.get("scoring", {})),
        "payments": PaymentRules(**payments),
        "play": PlayRules(**table.get("play", {})),
        "fouls": FoulRules(**fouls),
    }
    return Rules(**{**table, **sections})
