"""The rule sets that come with the package, each a TOML file in this folder."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tingpai.rules.model import Rules
from tingpai.rules.plain_data import merge_tables, rules_from_table, rules_to_table

PRESETS = (
    "mcr",
    "mcr-green-book",
    "mcr-2014",
    "botzone",
    "hk",
    "hk-association",
    "hk-common",
    "korean",
    "taiwanese",
    "sichuan",
)
FORMAT_VERSION = 1
_PRESET_FOLDER = Path(__file__).parent


@cache
def read_preset_file(name: str) -> Mapping[str, Any]:
    return tomllib.loads((_PRESET_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def preset_rules(name: str) -> Rules:
    changes = {**read_preset_file(name), "name": name}
    del changes["format"]
    base = rules_to_table(preset_rules(changes.pop("extends"))) if "extends" in changes else {}
    changes["patterns"] = {
        key: {"points": rule} if type(rule) is int else rule
        for key, rule in changes["patterns"].items()
    }
    table = merge_tables(base, changes)
    table["patterns"] = {key: rule for key, rule in table["patterns"].items() if rule is not False}
    return rules_from_table(table)
