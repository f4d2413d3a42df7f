"""The strongest player: the search, with networks that read the opponents and weigh the risk."""

from __future__ import annotations

import os

from tingpai.judge.panel import Panel
from tingpai.judge.weights import MasterWeights, read_master, shipped_master
from tingpai.rules.actions import WIN, Action
from tingpai.table.game import View


class MasterBot:
    """Takes every legal win. Under rules that no trained judge suits, it plays as `search`."""

    def __init__(self, weights: MasterWeights | str | os.PathLike[str] | None = None) -> None:
        self._weights = read_master(weights) if isinstance(weights, str | os.PathLike) else weights
        self._judge: Panel | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_judge": None}

    def act(self, view: View) -> Action:
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        if WIN in actions:
            return WIN
        if self._judge is None or self._judge.rules is not view.rules:
            self._judge = Panel(view.rules, self._weights)
        return self._judge.choose(view)
