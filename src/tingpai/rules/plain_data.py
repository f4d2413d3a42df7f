"""A rule set as data that JSON can hold, and back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from tingpai.rules.model import Rules
from tingpai.rules.settings import (
    FoulRules,
    PatternRule,
    PaymentRules,
    Penalty,
    PlayRules,
    ScoringRules,
    Share,
)


def merge_tables(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = merge_tables(base[key], value) if both_tables else value
    return merged


def rules_to_table(rules: Rules, whole: bool = False) -> dict[str, Any]:
    """A rule set as data that JSON can hold. Rare settings that are off need `whole`."""
    table: dict[str, Any] = _plain(rules, whole)
    return table


def hand_rules_table(rules: Rules) -> dict[str, Any]:
    """The same without seat changes and table points, which have no bearing on a single hand."""
    table = rules_to_table(rules)
    del table["play"]["seating"], table["play"]["table_points"]
    return table


def _plain(value: Any, whole: bool) -> Any:
    if isinstance(value, int | str):
        return value
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Mapping):
        return {key: _plain(item, whole) for key, item in value.items()}
    return {
        entry.name: _plain(getattr(value, entry.name), whole)
        for entry in fields(value)
        if entry.init
        and (whole or "rare" not in entry.metadata or getattr(value, entry.name) != entry.default)
    }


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
