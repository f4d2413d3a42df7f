"""A policy network, as a player."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path

from tingpai.nets.resnet import FILE_NAME, SHIPPED_RESNET, Network, load_network
from tingpai.rules.actions import ACTIONS, WIN, Action
from tingpai.search.opening import usual_opening
from tingpai.table.game import View


class ResNetBot:
    """Takes every legal win, and otherwise the network's likeliest action."""

    def __init__(self, weights: str | os.PathLike[str] = SHIPPED_RESNET) -> None:
        file = Path(weights, FILE_NAME) if Path(weights).is_dir() else Path(weights)
        self.network = _loaded(file, file.stat().st_mtime_ns if file.exists() else 0)

    def act(self, view: View) -> Action:
        if view.is_opening and self.network.action_count < len(ACTIONS):
            return usual_opening(view)
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        return WIN if WIN in actions else next(iter(self.network.policy(view)))


@lru_cache(maxsize=4)
def _loaded(file: Path, modified: int) -> Network:
    """An arena makes new bots for every wall."""
    return load_network(file)
