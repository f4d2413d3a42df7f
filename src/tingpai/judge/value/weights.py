"""A judge's file: the value network's weights, and the calibration of what the judges state."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tingpai.errors import TingpaiError
from tingpai.judge.value.inputs import SIZES
from tingpai.nets.weight_files import are_finite, read_plain_weights, write_weights

FORMAT = "tingpai-judge 1"


class Calibration(NamedTuple):
    """Coefficients of logistic regressions. The defaults change nothing but to take a mean.

    The evidence for a win is: 1; the value network's odds; the draws left; the policy's odds; and
    how likely the opponents are to win, and to be ready. A hand alone has the first three.
    """

    alone: tuple[float, ...] = (0, 1, 0)
    table: tuple[float, ...] = (0, 0.5, 0, 0.5, 0, 0)
    risk: tuple[float, ...] = (0, 1)  # from 1 and the reader's odds


@dataclass(frozen=True, slots=True, eq=False)
class ValueWeights:
    """`tensors` hold each layer's `weight`, with a row for each input, and its `bias`."""

    tensors: dict[str, Any] = field(repr=False)
    rules: str  # the name of those that it was trained on
    packed_rules: str = field(repr=False)
    games: int
    calibration: Calibration = field(default_factory=Calibration)

    def write(self, path: str | os.PathLike[str]) -> None:
        facts = {"rules": self.rules, "settings": self.packed_rules, "games": self.games}
        write_weights(path, FORMAT, facts | self.calibration._asdict(), self.tensors)


def read_value_weights(path: str | os.PathLike[str]) -> ValueWeights:
    return _read(Path(path), Path(path).stat().st_mtime_ns if Path(path).exists() else 0)


@lru_cache(maxsize=32)
def _read(file: Path, modified: int) -> ValueWeights:
    facts, tensors = read_plain_weights(file, FORMAT)
    wanted: dict[str, tuple[int, ...]] = {f"{name}.weight": size for name, size in SIZES.items()}
    wanted |= {f"{name}.bias": size[1:] for name, size in SIZES.items()}
    fitted = [facts.get(name) for name in Calibration._fields]
    if (
        {name: each.shape for name, each in tensors.items()} != wanted
        or not are_finite(tensors)
        or [type(facts.get(key)) for key in ("rules", "settings", "games")] != [str, str, int]
        or not all(map(_is_like, fitted, Calibration()))
    ):
        raise TingpaiError("{file} does not hold a judge's weights", file=file)
    calibration = Calibration(*(tuple(facts[name]) for name in Calibration._fields))
    return ValueWeights(tensors, facts["rules"], facts["settings"], facts["games"], calibration)


def _is_like(numbers: object, usual: tuple[float, ...]) -> bool:
    return (
        isinstance(numbers, list)
        and len(numbers) == len(usual)
        and all(isinstance(each, int | float) and abs(each) < 1000 for each in numbers)
    )
