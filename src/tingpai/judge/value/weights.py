"""The files of the value network's weights, and which of them suits a rule set."""

from __future__ import annotations

import hashlib
import json
import math
import os
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from tingpai.errors import TingpaiError
from tingpai.judge.value.inputs import SIZES
from tingpai.nets.weight_files import SHIPPED, read_plain_weights, write_weights
from tingpai.rules.model import Rules
from tingpai.rules.plain_data import rules_to_table
from tingpai.rules.presets import PRESETS, preset_rules

FORMAT = "tingpai-judge 1"
# The editions of MCR differ too little to need their own.
_SHARED = {"mcr-green-book": "mcr", "mcr-2014": "mcr"}
_NO_BEARING = ("dice", "dealer_stays", "rounds", "seating", "table_points")

# Whose games the figures come from: these rules', a preset's that is much like them, or a distant one's.
Fit = Literal["own", "near", "far"]


@dataclass(frozen=True, slots=True, eq=False)
class ValueWeights:
    """`tensors` hold each layer's `weight`, with a row for each input, and its `bias`."""

    tensors: dict[str, Any] = field(repr=False)
    rules: str  # the name of those that it was trained on
    games: int

    def write(self, path: str | os.PathLike[str]) -> None:
        write_weights(path, FORMAT, {"rules": self.rules, "games": self.games}, self.tensors)


def read_value_weights(path: str | os.PathLike[str]) -> ValueWeights:
    return _read(Path(path), Path(path).stat().st_mtime_ns if Path(path).exists() else 0)


@lru_cache(maxsize=32)
def _read(file: Path, modified: int) -> ValueWeights:
    facts, tensors = read_plain_weights(file, FORMAT)
    wanted = {f"{name}.weight": size for name, size in SIZES.items()}
    wanted |= {f"{name}.bias": size[1:] for name, size in SIZES.items()}  # type: ignore[misc]
    if (
        {name: each.shape for name, each in tensors.items()} != wanted
        or not all(math.isfinite(sum(each.cast("B").cast("f"))) for each in tensors.values())
        or (type(facts.get("rules")), type(facts.get("games"))) != (str, int)
    ):
        raise TingpaiError("{file} does not hold a judge's weights", file=str(file))
    return ValueWeights(tensors, facts["rules"], facts["games"])


def value_weights_for(rules: Rules) -> tuple[ValueWeights, Fit]:
    if rules.name in PRESETS and rules is preset_rules(rules.name):
        return _shipped(rules.name), "own"
    if (trained := trained_file(rules)).is_file():
        return read_value_weights(trained), "own"
    return _nearest(rules)


def trained_file(rules: Rules) -> Path:
    """Where a judge for these rules is kept. Their name, and how a match runs, have no bearing."""
    from tingpai.records.saved import data_folder

    return data_folder() / "judges" / f"{_fingerprint(rules)}.safetensors"


@lru_cache(maxsize=32)
def _fingerprint(rules: Rules) -> str:
    table = rules_to_table(rules)
    del table["name"], table["fouls"]
    table["play"] = {key: each for key, each in table["play"].items() if key not in _NO_BEARING}
    return hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()[:16]


@lru_cache(maxsize=len(PRESETS))
def _shipped(name: str) -> ValueWeights:
    return read_value_weights(SHIPPED / f"judge-{_SHARED.get(name, name)}.safetensors")


@lru_cache(maxsize=32)
def _nearest(rules: Rules) -> tuple[ValueWeights, Fit]:
    preset = min(map(preset_rules, PRESETS), key=lambda each: gap_between(each, rules))
    if _fingerprint(preset) == _fingerprint(rules):
        return _shipped(preset.name), "own"
    return _shipped(preset.name), "far" if gap_between(preset, rules)[0] else "near"


def gap_between(preset: Rules, rules: Rules) -> tuple[int, ...]:
    """Less is nearer. The first number is 0 where a network trained for one can play the other."""
    return (
        _essence(preset) != _essence(rules),
        preset.family != rules.family,
        abs(preset.minimum - rules.minimum),
        _fingerprint(preset) != _fingerprint(rules),
        preset.flowers != rules.flowers,
    )


def _essence(rules: Rules) -> tuple[object, ...]:
    play = rules.play
    claims = play.chow_claims, play.ready_declaration, play.sacred_discard
    payments = replace(rules.payments, rate=1, liability=())
    return rules.family, rules.suits, rules.sets, rules.minimum, rules.cap, payments, claims
