"""Finds a rule set by name or by path."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import cython

from tingpai.errors import RulesError, did_you_mean
from tingpai.messages import Message, listed
from tingpai.rules.model import Rules
from tingpai.rules.presets import PRESETS, preset_rules

# isort: off
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.inputs import compiled_form

_RULES = cython.declare(object, Rules)
# Reading an attribute of the rules would be a tenth of the time that a shanten takes.
_last_rules = cython.declare(object, object())
_last_compiled = cython.declare(CompiledRules)


def load_rules(source: str | os.PathLike[str] | Rules = "mcr") -> Rules:
    """The rule set with this preset name, or the one in this house-rule file."""
    if isinstance(source, Rules):
        return source
    if isinstance(source, str) and source.lower() in PRESETS:
        return preset_rules(source.lower())
    text = os.fspath(source)
    if isinstance(source, str) and not set("./\\") & set(text) and not os.path.isfile(text):  # noqa: PTH113
        is_stem = os.path.isfile(f"{text}.toml")  # noqa: PTH113
        hint = (
            Message("; did you mean {text}.toml?", text=text)
            if is_stem
            else did_you_mean(text, PRESETS)
        )
        raise RulesError(
            "there is no rule set {text!r} (give a TOML file, or one of {choices}){hint}",
            text=text,
            choices=listed(PRESETS),
            hint=hint,
        )
    # Only house rules need pydantic, which is slow to import.
    from tingpai.rules.files.house import read_house_rules

    return read_house_rules(Path(text))


def compiled_rules(rules: Any) -> CompiledRules:
    global _last_rules, _last_compiled
    if rules is not _last_rules:
        loaded = rules if type(rules) is _RULES else load_rules(rules)
        _last_compiled, _last_rules = compiled_form(loaded), loaded
    return _last_compiled
