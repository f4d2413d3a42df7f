"""The value network alone, as a player."""

from __future__ import annotations

import os

from tingpai.judge.value.choosing import judge_for
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.openings import best_opening
from tingpai.judge.value.weights import ValueWeights, read_value_weights
from tingpai.rules.actions import WIN, Action
from tingpai.table.game import View


class ValueBot:
    """Takes every legal win, and else leaves the hand that is worth most. It does not defend."""

    def __init__(self, weights: ValueWeights | str | os.PathLike[str] | None = None) -> None:
        if isinstance(weights, str | os.PathLike):
            weights = read_value_weights(weights)
        self._weights = weights
        self._valuer: Valuer | None = None

    def act(self, view: View) -> Action:
        actions = view.legal_actions()
        if len(actions) == 1 or WIN in actions:
            return WIN if WIN in actions else actions[0]
        if view.is_opening:
            return best_opening(view, self._weights)
        if self._valuer is None or self._valuer.rules is not view.rules:
            self._valuer = Valuer(view.rules, self._weights or judge_for(view.rules).weights)
        return self._valuer.choose(view)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_valuer": None}
