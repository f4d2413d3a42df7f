"""The strongest player: it reads the opponents, and hears both judges on each choice."""

from __future__ import annotations

import os

from tingpai.judge.panel import panel_for
from tingpai.judge.value.openings import best_opening
from tingpai.judge.weights import MasterWeights, read_master
from tingpai.rules.actions import WIN, Action
from tingpai.table.game import View


class MasterBot:
    """Takes every legal win, unless points move in play and waiting is worth more.

    Under rules that no trained judge suits, it plays as `search`.
    """

    def __init__(self, weights: MasterWeights | str | os.PathLike[str] | None = None) -> None:
        self._weights = read_master(weights) if isinstance(weights, str | os.PathLike) else weights

    def act(self, view: View) -> Action:
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        if view.is_opening:
            return best_opening(view)
        if WIN in actions and not view.rules.pays_in_play:
            return WIN
        return panel_for(view.rules, self._weights).choose(view)
