"""All of `master` that needs no search. It is what `botzone export --bot master` ships."""

from __future__ import annotations

import math

import numpy as np

from tingpai.judge.panel import Panel
from tingpai.judge.value.openings import best_opening
from tingpai.nets.resnet import load_network
from tingpai.rules.actions import ACTIONS, WIN, Action
from tingpai.search.searcher import least_takings
from tingpai.table.game import View

# The logarithm of the ResNet's chance for a move counts as this share of what a win is worth.
RESNET_SAY, LEAST_LOG = 0.06, -8.0


class PortableBot:
    """The value network pays the reader's risk, and the ResNet stands in for the search."""

    def __init__(self) -> None:
        self._network = load_network(None)
        self._panel: Panel | None = None

    def act(self, view: View) -> Action:
        actions = view.legal_actions()
        if len(actions) == 1 or WIN in actions:
            return WIN if WIN in actions else actions[0]
        if view.is_opening:
            return best_opening(view)
        if self._panel is None or self._panel.rules is not view.rules:
            self._panel = Panel(view.rules, searches=False)
        figures = self._panel.figures(view)
        if self._panel.valuer is None:
            return figures[0].action
        stake = self._panel.valuer.write_losses(view, np.zeros(len(ACTIONS), np.float32))
        say = RESNET_SAY * stake * least_takings(view.rules)
        near = [each for each in figures if each.points >= figures[0].points + say * LEAST_LOG]
        chances = self._network.policy(view) if len(near) > 1 else {}
        least = math.exp(LEAST_LOG)
        return max(
            near, key=lambda e: e.points + say * math.log(max(chances.get(e.action, 0), least))
        ).action

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_panel": None}
