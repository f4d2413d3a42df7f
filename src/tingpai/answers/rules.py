"""Rule sets: the list of them, one in full, and how two differ."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Literal, cast

from typing_extensions import TypedDict

from tingpai.locales.names import pattern_name, unit_name
from tingpai.locales.phrases import say
from tingpai.rules.example_search import example_for
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.rules.payment_tables import payment_table
from tingpai.rules.plain_data import hand_rules_table, rules_to_table
from tingpai.rules.presets import PRESETS

SECTIONS = ("scoring", "payments", "play", "fouls")

Setting = bool | int | str | list[int | str] | dict[str, int | str]
Payer = Literal["discarder", "bystander", "self_draw", "concealed_self_draw"]
Example = dict[str, bool | int | str]  # a line for `score --batch`


class RuleSetSummary(TypedDict):
    name: str
    description: str
    family: str
    unit: str
    hand_size: int
    minimum: int
    cap: int | None


class PatternName(TypedDict):
    key: str
    name: str


class PatternEntry(PatternName):
    points: int
    limit: bool
    bonus: bool
    excludes: list[PatternName]


class PatternWithExample(PatternEntry):
    definition: str
    example: Example | None


class PaymentDocument(TypedDict):
    total: int
    limit: bool
    plain: dict[Payer, int]
    dealer: dict[Payer, int]


class RuleSetList(TypedDict):
    rule_sets: list[RuleSetSummary]


class RulesDocument(RuleSetSummary):
    settings: dict[str, Setting]
    patterns: list[PatternWithExample]
    payments: list[PaymentDocument]


class SettingApart(TypedDict):
    key: str
    values: list[Setting]


class PatternApart(PatternName):
    values: list[PatternEntry | None]


class ComparisonDocument(RuleSetList):
    """Only what differs. Each list of two has the first rule set's entry first."""

    settings: list[SettingApart]
    patterns: list[PatternApart]
    payments: list[list[PaymentDocument]]


def list_document(lang: str) -> RuleSetList:
    return {"rule_sets": [summary(load_rules(name), lang) for name in PRESETS]}


def summary(rules: Rules, lang: str) -> RuleSetSummary:
    preset = load_rules(rules.name) if rules.name in PRESETS else None
    is_preset = preset and hand_rules_table(rules) == hand_rules_table(preset)
    return {
        "name": rules.name,
        "description": say(f"preset.{rules.name}" if is_preset else "rules.house", lang),
        "family": rules.family,
        "unit": unit_name(rules.family, lang),
        "hand_size": rules.hand_size,
        "minimum": rules.minimum,
        "cap": rules.cap or None,
    }


def rules_document(rules: Rules, lang: str) -> RulesDocument:
    return {
        **summary(rules, lang),
        "settings": settings(rules),
        "patterns": [
            {
                **_pattern(rules, key, lang),
                "definition": say(f"define.{key}", lang),
                "example": _example(rules, key),
            }
            for key in _by_value(rules)
        ],
        "payments": _payments(rules),
    }


def comparison_document(first: Rules, second: Rules, lang: str) -> ComparisonDocument:
    both = (first, second)
    ours, theirs = settings(first, True), settings(second, True)
    patterns: list[PatternApart] = []
    for key in dict.fromkeys([*_by_value(first), *_by_value(second)]):
        if _meaning(first, key) != _meaning(second, key):
            values = [_pattern(one, key, lang) if key in one.patterns else None for one in both]
            name = next(value["name"] for value in values if value)
            patterns.append({"key": key, "name": name, "values": values})
    return {
        "rule_sets": [summary(rules, lang) for rules in both],
        "settings": [
            {"key": key, "values": [ours[key], theirs[key]]}
            for key in ours
            if ours[key] != theirs[key]
        ],
        "patterns": patterns,
        "payments": [_payments(rules) for rules in both],
    }


def settings(rules: Rules, whole: bool = False) -> dict[str, Setting]:
    """Every setting but the patterns, by its dotted key in a rule file."""
    table = rules_to_table(rules, whole)
    flat = {key: value for key, value in table.items() if not isinstance(value, Mapping)}
    del flat["name"]
    return flat | {
        f"{part}.{key}": value for part in SECTIONS for key, value in table[part].items()
    }


def _by_value(rules: Rules) -> list[str]:
    def order(key: str) -> tuple[bool, bool, int]:
        rule = rules.patterns[key]
        return rule.bonus, not rule.limit, -rule.points

    return sorted(rules.patterns, key=order)


def _exclusions(rules: Rules, key: str) -> list[str]:
    return [other for other in rules.patterns[key].excludes if other in rules.patterns]


def _meaning(rules: Rules, key: str) -> object:
    rule = rules.patterns.get(key)
    return rule and (rule.limit or rule.points, rule.limit, rule.bonus, {*_exclusions(rules, key)})


def _pattern(rules: Rules, key: str, lang: str) -> PatternEntry:
    rule = rules.patterns[key]
    return {
        **named_pattern(rules, key, lang),
        "points": rules.cap if rule.limit else rule.points,
        "limit": rule.limit,
        "bonus": rule.bonus,
        "excludes": [named_pattern(rules, other, lang) for other in _exclusions(rules, key)],
    }


def named_pattern(rules: Rules, key: str, lang: str) -> PatternName:
    return {"key": key, "name": pattern_name(key, rules.family, lang)}


def _example(rules: Rules, key: str) -> Example | None:
    example = example_for(rules, key)
    if example is None:
        return None
    options = dict(example.options)
    luck = {name.replace("-", "_"): True for name in options.pop("luck", ())}
    return {"hand": example.hand, **options, **luck}


def _payments(rules: Rules) -> list[PaymentDocument]:
    return [cast(PaymentDocument, asdict(row)) for row in payment_table(rules)]
