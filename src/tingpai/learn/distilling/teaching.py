"""Tables at which the student plays, and a teacher says what each choice would cost."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tingpai.bots.search import SearchBot
from tingpai.judge.pricing import Judge
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.weights import ValueWeights
from tingpai.judge.weights import shipped_master
from tingpai.learn.batch import BatchEnv
from tingpai.rules.actions import ACTIONS, WIN
from tingpai.rules.model import Rules
from tingpai.search.fit import fit_for
from tingpai.table.game import View
from tingpai.tiles import SEATS

Student = Callable[[NDArray[np.int8], NDArray[np.bool_]], NDArray[np.int64]]

_SEARCH_WEIGHT = 0.1
_POLICY_WEIGHT = 0.55
_NO_CHANCE = 1e-4
# `random` discards every kind of tile alike, and never wins, so what counts is to win at all.
_AGAINST_RANDOM = {
    "near_terminal": 1.0,
    "terminal": 1.0,
    "honour": 1.1,
    "discard_honour": 0.0,
    "discard_terminal": 0.0,
    "stake": 4.0,
}


class Lessons(NamedTuple):
    states: NDArray[np.int8]
    masks: NDArray[np.bool_]
    losses: NDArray[np.float32]  # of each action against the best, as a share of the stake
    stakes: NDArray[np.float32]  # what the hand's chance of winning is worth, in cheapest wins


class Teacher:
    """A value network and the search, and against `random` the win chance by `master`'s policy.

    They err differently, so their sum beats each.
    """

    def __init__(self, rules: Rules, weights: ValueWeights, against_random: bool) -> None:
        fit = fit_for(rules)
        if against_random:
            fit = replace(fit, weights=replace(fit.weights, **_AGAINST_RANDOM))
        self._valuer, self._search = Valuer(rules, weights), SearchBot(fit)
        self._policy = Judge(rules, *shipped_master(rules)) if against_random else None

    def write_losses(self, view: View, out: NDArray[np.float32]) -> float:
        """What each action loses, by its code, as a share of the stake; which is returned."""
        stake = self._valuer.write_losses(view, out)
        scores = self._search.scores(view)
        codes = list(scores)
        losses = out[codes] - _SEARCH_WEIGHT * np.array(list(scores.values()))
        voices = 1 + _SEARCH_WEIGHT
        if self._policy:
            chances = self._policy.win_chances(view)
            losses -= _POLICY_WEIGHT * np.log([chances[code] + _NO_CHANCE for code in codes])
            voices += _POLICY_WEIGHT
        out[codes] = np.minimum((losses - losses.min()) / voices, 1)
        return stake


class Classroom:
    """Against `opponents` the student has one seat; with none, all four."""

    def __init__(
        self, rules: Rules, weights: ValueWeights, opponents: str | None, size: int, seed: int
    ) -> None:
        self._env = BatchEnv(rules, size, seed=seed, opponents=opponents)
        self._teacher = Teacher(rules, weights, opponents == "random")
        self._step = self._env.reset()
        self._codes = [
            action.code for action in self._env.encoder.actions[: self._env.action_count]
        ]
        self._win = self._env.encoder.index(WIN)
        self._hands = self._wins = 0
        self._regret = self._stakes = 0.0

    def play(self, student: Student, help: NDArray[np.bool_]) -> Lessons:
        """One decision at each table. Where `help` is set, the teacher makes the move."""
        env, (states, masks, seats, *_) = self._env, self._step
        rows = np.flatnonzero(~masks[:, self._win] & (masks.sum(axis=1) > 1))
        losses, stakes = np.zeros((len(rows), len(ACTIONS)), np.float32), []
        for row, out in zip(rows, losses, strict=True):
            stakes.append(self._teacher.write_losses(env.game(row).view(SEATS[seats[row]]), out))
        lessons = Lessons(
            states[rows], masks[rows], losses[:, self._codes], np.array(stakes, np.float32)
        )
        chosen = student(lessons.states, lessons.masks)
        self._regret += float(lessons.losses[np.arange(len(rows)), chosen] @ lessons.stakes)
        self._stakes += float(lessons.stakes.sum())
        best = np.where(lessons.masks, lessons.losses, np.inf).argmin(axis=1)
        actions = np.where(masks[:, self._win], self._win, masks.argmax(axis=1))
        actions[rows] = np.where(help[rows], best, chosen)
        self._step = env.step(actions)
        self._hands += int(self._step.done.sum())
        self._wins += int((actions == self._win).sum())
        return lessons

    def take_win_rate(self) -> float:
        """Since it was last asked for."""
        rate, self._wins, self._hands = self._wins / max(self._hands, 1), 0, 0
        return rate

    def take_regret(self) -> float:
        mean, self._regret, self._stakes = self._regret / (self._stakes or 1), 0.0, 0.0
        return mean
