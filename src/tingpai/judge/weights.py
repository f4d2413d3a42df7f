"""The files of `master`'s weights, and which of the shipped ones suits a rule set."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.judge.likeness import gap_between
from tingpai.judge.sizes import SIZES
from tingpai.nets.weight_files import (
    SHIPPED,
    are_finite,
    read_facts,
    read_plain_weights,
    write_weights,
)
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.search.fit import Fit, fit_from_toml
from tingpai.search.searcher import least_takings

FORMAT = "tingpai-master 1"
FILE_NAME = "master.safetensors"
_SHIPPED = "master-*.safetensors"


@dataclass(frozen=True, slots=True, eq=False)
class MasterWeights:
    """`tensors` hold each layer's `weight`, with a row for each input, and its `bias`."""

    tensors: dict[str, Any] = field(repr=False)
    fit: Fit  # of the search whose features the policy learnt
    rules: tuple[str, ...]  # the names of those that it was trained on
    unit: float  # of money, as a multiple of what the cheapest legal win collects
    games: int = 0

    def unit_for(self, rules: Rules) -> float:
        return self.unit * least_takings(rules)

    def write(self, path: str | os.PathLike[str]) -> None:
        import numpy as np

        facts = {
            "fit": self.fit.to_toml(),
            "rules": self.rules,
            "unit": self.unit,
            "games": self.games,
        }
        halved = {name: np.array(tensor, np.float16) for name, tensor in self.tensors.items()}
        write_weights(path, FORMAT, facts, halved)


def read_master(path: str | os.PathLike[str]) -> MasterWeights:
    """From a weights file, or the folder of a `tingpai reinforce` run."""
    file = Path(path, FILE_NAME) if Path(path).is_dir() else Path(path)
    return _read(file, file.stat().st_mtime_ns if file.exists() else 0)


@lru_cache(maxsize=16)
def _read(file: Path, modified: int) -> MasterWeights:
    facts, tensors = read_plain_weights(file, FORMAT)
    try:
        fit, rules = fit_from_toml(facts["fit"], str(file)), tuple(map(str, facts["rules"]))
        weights = MasterWeights(tensors, fit, rules, float(facts["unit"]), int(facts["games"]))
        if not (0 < weights.unit < 1e6 and are_finite(tensors)):
            raise TingpaiError("some of its numbers are out of range")
        for name, (inputs, outputs) in SIZES.items():
            shapes = tensors[f"{name}.weight"].shape, tensors[f"{name}.bias"].shape
            if shapes != ((inputs, outputs), (outputs,)):
                raise TingpaiError(
                    "its layer {name} is not {inputs} by {outputs}",
                    name=name,
                    inputs=inputs,
                    outputs=outputs,
                )
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        raise TingpaiError(
            "{file} does not hold master's weights: {error}", file=file, error=error
        ) from None
    return weights


@lru_cache(maxsize=32)
def shipped_master(rules: Rules) -> tuple[MasterWeights, bool]:
    """The weights of the nearest preset, and whether the rules are near enough for its policy.

    A policy takes a deal-in for the end of the hand, so it has no say where points move in play.
    """

    def gap(name: str) -> tuple[int, ...]:
        return gap_between(load_rules(name), rules)

    shipped = _shipped_by_preset()
    name = min(shipped, key=gap)
    return read_master(shipped[name]), not (gap(name)[0] or rules.pays_in_play)


@cache
def _shipped_by_preset() -> dict[str, Path]:
    paths = sorted(SHIPPED.glob(_SHIPPED))
    return {name: path for path in paths for name in read_facts(path)["rules"]}
