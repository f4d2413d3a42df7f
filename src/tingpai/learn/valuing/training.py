"""A judge for a rule set: self-play without the reader and with it, calibration, and a check."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from tingpai.errors import TingpaiError
from tingpai.judge.value.choosing import nearest_judge
from tingpai.judge.value.inputs import is_running
from tingpai.judge.value.weights import Calibration, ValueWeights
from tingpai.learn.reliability import Reliability, reliability_of
from tingpai.learn.trials import Trial, run_trials
from tingpai.learn.valuing.calibrating import calibration_from, risk_curve
from tingpai.learn.valuing.model import Tensors, for_running, for_table, untrained
from tingpai.learn.valuing.naming import builds_model
from tingpai.learn.valuing.self_play import self_play
from tingpai.records.packed_rules import pack_rules
from tingpai.rules.model import Rules

Stage = Literal["training", "reading", "calibrating", "checking"]

_FIRST_RATE, _RATE_TO_GO_ON = 0.0015, 0.001
_RISK_GAMES_IN = 6  # one calibrating game in so many


class Course(NamedTuple):
    """The games of each stage. The defaults take under ten minutes on two cores."""

    training: int = 40_000
    calibrating: int = 1000
    checking: int = 600
    reading: int = 20_000  # of the network for a whole table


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
        begun = ValueWeights(untrained(np.random.default_rng(abs(seed))), rules.name, "", 0)
    else:
        begun = start or nearest_judge(rules).weights
    if rules.pays_in_play and not is_running(begun.tensors):
        tensors = {name: np.array(each) for name, each in begun.tensors.items()}
        begun = replace(begun, tensors=for_running(tensors), table={})
    rate = _FIRST_RATE if start == "nothing" else _RATE_TO_GO_ON

    def trained(stage: Stage, tensors: Tensors) -> Tensors:
        tensors, games = {k: np.array(each) for k, each in tensors.items()}, getattr(course, stage)
        for latest in self_play(rules, tensors, games, abs(seed), rate) if games else ():
            tensors = latest.tensors
            progress(stage, min(latest.games, games))
        if not all(np.isfinite(each).all() for each in tensors.values()):
            raise TingpaiError("training diverged; try another seed")
        return tensors

    alone, goes_on = trained("training", begun.tensors), begun.rules == rules.name
    weights = ValueWeights(
        alone,
        rules.name,
        pack_rules(rules),
        begun.games * goes_on + course.training,
        table=trained("reading", begun.table or (for_table(alone) if course.reading else {})),
        table_games=begun.table_games * goes_on + course.reading,
    )
    if course.calibrating:
        told = partial(progress, "calibrating")
        weights = _calibrated(rules, weights, course.calibrating, seed, workers, told)
    if not course.checking:
        return weights, None
    trial, told = Trial(rules, None, weights), partial(progress, "checking")
    return weights, reliability_of(trial, course.checking, seed, workers, told)


def _calibrated(
    rules: Rules,
    weights: ValueWeights,
    games: int,
    seed: int,
    workers: int | None,
    progress: Callable[[int], object],
) -> ValueWeights:
    """The risks are set first, since they change how masters play, and so every other figure."""
    first, winners = games // _RISK_GAMES_IN, []
    if first:
        found = run_trials(Trial(rules, None, weights), first, f"risks {seed}", workers, progress)
        winners = list(found["winners"])
        weights = replace(weights, calibration=Calibration(risk=risk_curve(found, Calibration())))
    found = run_trials(
        Trial(rules, None, weights),
        games - first,
        f"calibrating {seed}",
        workers,
        lambda done: progress(first + done),
    )
    return replace(
        weights,
        calibration=calibration_from(found, weights.calibration, rules),
        builds=builds_model([*winners, *found["winners"]], rules),
    )
