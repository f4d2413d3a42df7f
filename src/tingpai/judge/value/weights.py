"""A judge's file: the value network's weights, and the calibration of what the judges state."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tingpai.errors import TingpaiError
from tingpai.judge.value.inputs import sizes_for
from tingpai.nets.weight_files import are_finite, read_plain_weights, write_weights

FORMAT = "tingpai-judge 1"
_AT_TABLE = "table."


class Calibration(NamedTuple):
    """Coefficients of logistic regressions. The defaults change nothing but to take a mean.

    The evidence for a win from a hand alone is: 1; the value network's odds; the draws left; what
    the odds exceed a knee by; the odds times the draws; the draws squared; and the size of the win.
    A table adds the policy's odds, and how likely the opponents are to win, and to be ready.
    """

    alone: tuple[float, ...] = (0, 1, 0, 0, 0, 0, 0)
    table: tuple[float, ...] = (0, 0.5, 0, 0, 0, 0, 0, 0.5, 0, 0)
    risk: tuple[float, ...] = (0, 1)  # from 1 and the reader's odds
    # Not a regression: what is true of a stated loss against the best, at a table and alone.
    loss: tuple[float, ...] = (1, 1)
    ready: tuple[float, ...] = (0, 1)  # from 1 and the reader's odds that an opponent is ready
    # Lines for the best choice's points, in least takings: from 1, the judges' own, and the draws.
    points: tuple[float, ...] = (0, 1, 0)
    points_alone: tuple[float, ...] = (0, 1, 0)

    def stated_ready(self, chance: float) -> float:
        """The networks were trained on the reader's own figure, so only people get this one."""
        if not 0 < chance < 1:
            return chance
        odds = self.ready[0] + self.ready[1] * math.log(chance / (1 - chance))
        return (1 + math.tanh(odds / 2)) / 2


@dataclass(frozen=True, slots=True, eq=False)
class ValueWeights:
    """`tensors` hold each layer's `weight`, with a row for each input, and its `bias`.

    They value a hand alone. Those in `table`, if it has any, hear the reader of opponents too.
    """

    tensors: dict[str, Any] = field(repr=False)
    rules: str  # the name of those that it was trained on
    packed_rules: str = field(repr=False)
    games: int
    calibration: Calibration = field(default_factory=Calibration)
    table: dict[str, Any] = field(default_factory=dict, repr=False)
    table_games: int = 0
    builds: dict[str, float] = field(default_factory=dict, repr=False)  # see judge/builds.py

    def write(self, path: str | os.PathLike[str]) -> None:
        facts = {"rules": self.rules, "settings": self.packed_rules, "games": self.games}
        facts |= {
            "table_games": self.table_games,
            "builds": self.builds,
            **self.calibration._asdict(),
        }
        table = {_AT_TABLE + name: each for name, each in self.table.items()}
        write_weights(path, FORMAT, facts, self.tensors | table)


def read_value_weights(path: str | os.PathLike[str]) -> ValueWeights:
    return _read(Path(path), Path(path).stat().st_mtime_ns if Path(path).exists() else 0)


@lru_cache(maxsize=32)
def _read(file: Path, modified: int) -> ValueWeights:
    facts, found = read_plain_weights(file, FORMAT)
    optional = ("loss", "ready", "points", "points_alone")
    usual = {name: list(getattr(Calibration(), name)) for name in optional}
    facts = {"table_games": 0, "builds": {}, **usual, **facts}
    for name, straight in (("alone", 3), ("table", 6)):  # A file may leave out the four bends.
        if _is_like(facts.get(name), (0,) * straight):
            facts[name][3:3] = [0] * 4
    tensors = {name: each for name, each in found.items() if not name.startswith(_AT_TABLE)}
    table = {name.removeprefix(_AT_TABLE): found[name] for name in found.keys() - tensors.keys()}
    about: list[Any] = [
        facts.get(key) for key in ("rules", "settings", "games", "table_games", "builds")
    ]
    if not (
        any(
            _has_sizes(tensors, sizes_for(False, running))
            and (not table or _has_sizes(table, sizes_for(True, running)))
            for running in (False, True)
        )
        and are_finite(found)
        and list(map(type, about)) == [str, str, int, int, dict]
        and all(isinstance(each, int | float) and abs(each) < 1e9 for each in about[-1].values())
        and all(map(_is_like, map(facts.get, Calibration._fields), Calibration()))
    ):
        raise TingpaiError("{file} does not hold a judge's weights", file=file)
    calibration = Calibration(*(tuple(facts[name]) for name in Calibration._fields))
    rules, settings, games, table_games, builds = about
    return ValueWeights(tensors, rules, settings, games, calibration, table, table_games, builds)


def _has_sizes(tensors: dict[str, Any], sizes: dict[str, tuple[int, int]]) -> bool:
    wanted: dict[str, tuple[int, ...]] = {f"{name}.weight": size for name, size in sizes.items()}
    wanted |= {f"{name}.bias": size[1:] for name, size in sizes.items()}
    return {name: each.shape for name, each in tensors.items()} == wanted


def _is_like(numbers: object, usual: tuple[float, ...]) -> bool:
    return (
        isinstance(numbers, list)
        and len(numbers) == len(usual)
        and all(isinstance(each, int | float) and abs(each) < 1000 for each in numbers)
    )
