"""The advisor, as a player."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

from cython import address, declare

from tingpai.rules.actions import ACTIONS, Action
from tingpai.rules.model import Rules
from tingpai.search.fit import Fit, read_fit
from tingpai.search.opening import usual_opening

# isort: off
from cython.cimports.libc.math import log
from cython.cimports.tingpai.rules.layout import Choices, Do
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.ranking import elapsed_share, exposure
from cython.cimports.tingpai.search.searcher import Searcher
from cython.cimports.tingpai.search.seat_position import read_view
from cython.cimports.tingpai.table.game import View


class Estimate(NamedTuple):
    """What the search thought of the choice that it made. A calibration is fitted to these."""

    distance: int
    strength: float  # the score, less the part that is due to the payoff
    elapsed: float
    draws: int
    exposure: float
    payoff: float
    unit: float  # what the cheapest legal win collects
    win_chance: float
    expected_points: float


class SearchBot:
    """Plays the first choice of `advise`, and takes every legal win."""

    def __init__(self, fit: Fit | Path | None = None) -> None:
        self._fit = read_fit(fit) if isinstance(fit, Path) else fit
        self._searcher: Any = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_searcher": None}

    def act(self, view: View) -> Action:
        if view.is_opening:
            return usual_opening(view)
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        return ACTIONS[Do.WIN] if ACTIONS[Do.WIN] in actions else self.assess(view)[0]

    def scores(self, view: View) -> dict[int, float]:
        """By each action's code. A score is about the log of what the choice is worth."""
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        searcher: Searcher = self._searcher_for(view.rules)
        searcher.rank(address(position), address(choices), False)
        found = {}
        for index in range(choices.size):
            found[choices.codes[index]] = searcher.outlooks[index].score
        return found

    def _searcher_for(self, rules: Rules) -> Any:
        if self._searcher is None or self._searcher.rules is not rules:
            self._searcher = Searcher(rules, self._fit)
        return self._searcher

    def assess(self, view: View) -> tuple[Action, Estimate]:
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        searcher: Searcher = self._searcher_for(view.rules)
        best = address(searcher.outlooks[searcher.rank(address(position), address(choices), False)])
        scene = address(searcher.scene)
        return ACTIONS[best.action], Estimate(
            best.distance,
            best.score - log(best.appeal or 1),
            elapsed_share(scene),
            position.draws,
            exposure(scene),
            best.payoff,
            scene.least_payoff,
            best.win_chance,
            best.points,
        )
