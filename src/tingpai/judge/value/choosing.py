"""Which judge a rule set gets: a preset's, one trained for a club, or the nearest on loan."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tingpai.errors import TingpaiError
from tingpai.judge.likeness import fingerprint, gap_between
from tingpai.judge.value.weights import ValueWeights, read_value_weights
from tingpai.nets.weight_files import SHIPPED
from tingpai.pickling import installed_version
from tingpai.records.saved import data_folder
from tingpai.rules.model import Rules
from tingpai.rules.presets import PRESETS, preset_rules

# The editions of MCR differ too little to need their own.
_SHARED = {"mcr-green-book": "mcr", "mcr-2014": "mcr"}


class Appointment(NamedTuple):
    weights: ValueWeights
    lender: str | None = None  # the preset whose figures are borrowed, if they are
    is_fit: bool = True  # if not, the rules are too unlike its own for it to have a say


def judge_for(rules: Rules) -> Appointment:
    if rules.name in PRESETS and rules is preset_rules(rules.name):
        return _shipped(rules.name)
    nearest = nearest_judge(rules)
    if nearest.lender and (folder := judges_folder()).is_dir():
        return _trained(folder, folder.stat().st_mtime_ns).get(fingerprint(rules), nearest)
    return nearest


@lru_cache(maxsize=32)
def nearest_judge(rules: Rules) -> Appointment:
    preset = min(map(preset_rules, PRESETS), key=lambda each: gap_between(each, rules))
    own = _shipped(preset.name)
    if fingerprint(preset) == fingerprint(rules):
        return own
    return Appointment(own.weights, preset.name, not gap_between(preset, rules)[0])


def builds_model_for(rules: Rules) -> dict[str, float]:
    return judge_for(rules).weights.builds or nearest_judge(rules).weights.builds


def keep_judge(weights: ValueWeights, rules: Rules) -> Path:
    """From now on these rules use it, under any name."""
    path = judges_folder() / f"{fingerprint(rules)}.safetensors"
    with suppress(OSError):  # Writing there will say what is wrong.
        path.parent.mkdir(parents=True, exist_ok=True)
    weights.write(path)
    _trained.cache_clear()
    return path


def judges_stamp() -> str:
    """It changes with the program and with any weights, and so with what a review would say."""
    shipped = [*SHIPPED.glob("judge-*"), *SHIPPED.glob("master-*")]
    digest = hashlib.sha256(installed_version().encode())
    for path in [*sorted(shipped), *sorted(judges_folder().glob("*.safetensors"))]:
        with suppress(OSError):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:20]


def judges_folder() -> Path:
    return data_folder() / "judges"


@cache
def _shipped(name: str) -> Appointment:
    return Appointment(read_value_weights(SHIPPED / f"judge-{_SHARED.get(name, name)}.safetensors"))


@lru_cache(maxsize=1)
def _trained(folder: Path, modified: int) -> dict[str, Appointment]:
    """By the rules in each file, since a later release may give them another fingerprint.

    A damaged file is passed over: its rules then say that their figures are borrowed.
    """
    # It loads pydantic, which the presets do without.
    from tingpai.records.packed_rules import unpack_rules

    found = {}
    for path in sorted(folder.glob("*.safetensors"), key=lambda path: path.stat().st_mtime_ns):
        with suppress(TingpaiError):
            weights = read_value_weights(path)
            found[fingerprint(unpack_rules(weights.packed_rules))] = Appointment(weights)
    return found
