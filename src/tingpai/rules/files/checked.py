"""Rules from a table that nothing has vouched for."""

from __future__ import annotations

from functools import cache
from typing import Any

from tingpai.errors import RulesError
from tingpai.rules.model import Rules
from tingpai.rules.plain_data import hand_rules_table, rules_from_table, rules_to_table
from tingpai.rules.presets import PRESETS, preset_rules


def checked_rules_from_table(table: object) -> Rules:
    """The rule set that `rules_to_table` wrote, from data that may be anything at all."""
    if not isinstance(table, dict):
        raise RulesError("the rules must be a table of settings")
    name = table.get("name")
    if name in PRESETS and table == _preset_table(name):
        return preset_rules(name)
    if name in PRESETS and table == hand_rules_table(preset_rules(name)):
        rules = rules_from_table(table)
        return preset_rules(name) if rules == preset_rules(name) else rules
    # It needs pydantic, which is slow to import.
    from tingpai.rules.files.schema import check_table

    check_table(table)
    return rules_from_table(table)


@cache
def _preset_table(name: str) -> dict[str, Any]:
    return rules_to_table(preset_rules(name))
