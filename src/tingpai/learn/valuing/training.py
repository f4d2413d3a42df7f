"""A judge for a rule set, in three stages: self-play, calibration, and a check on fresh games."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from tingpai.errors import TingpaiError
from tingpai.judge.value.choosing import nearest_judge
from tingpai.judge.value.weights import ValueWeights
from tingpai.learn.reliability import Reliability, reliability_of
from tingpai.learn.trials import Trial, run_trials
from tingpai.learn.valuing.calibrating import calibration_from
from tingpai.learn.valuing.model import untrained
from tingpai.learn.valuing.self_play import self_play
from tingpai.records.packed_rules import pack_rules
from tingpai.rules.model import Rules

Stage = Literal["training", "calibrating", "checking"]

_FIRST_RATE, _RATE_TO_GO_ON = 0.0015, 0.001


class Course(NamedTuple):
    """The games of each stage. The defaults take under ten minutes on two cores."""

    training: int = 40_000
    calibrating: int = 1200
    checking: int = 600


def train_judge(
    rules: Rules,
    course: Course,
    *,
    start: ValueWeights | Literal["nothing"] | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[Stage, int], object] = lambda stage, games: None,
) -> tuple[ValueWeights, Reliability | None]:
    """It goes on from `start`, or from the nearest preset's judge."""
    if start == "nothing":
        tensors, rate, games = untrained(np.random.default_rng(abs(seed))), _FIRST_RATE, 0
    else:
        begun = start or nearest_judge(rules).weights
        tensors = {name: np.array(each) for name, each in begun.tensors.items()}
        rate, games = _RATE_TO_GO_ON, begun.games * (begun.rules == rules.name)
    for latest in self_play(rules, tensors, course.training, abs(seed), rate):
        tensors = latest.tensors
        progress("training", min(latest.games, course.training))
    if not all(np.isfinite(each).all() for each in tensors.values()):
        raise TingpaiError("training diverged; try another seed")
    weights = ValueWeights(tensors, rules.name, pack_rules(rules), games + course.training)
    if course.calibrating:
        trial, told = Trial(rules, None, weights, 0.25), partial(progress, "calibrating")
        found = run_trials(trial, course.calibrating, f"calibrating {seed}", workers, told)
        weights = replace(weights, calibration=calibration_from(found))
    if not course.checking:
        return weights, None
    trial, told = Trial(rules, None, weights), partial(progress, "checking")
    return weights, reliability_of(trial, course.checking, seed, workers, told)
