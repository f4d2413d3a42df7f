"""The weakest opponent, which plays like Botzone's sample program."""

from __future__ import annotations

import random

from tingpai.rules.actions import PASS, Action, ActionKind
from tingpai.table.game import View


class RandomBot:
    """Discards any tile of its hand, each as likely as the next. It never claims or wins."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def start_game(self, seed: int) -> None:
        self._random.seed(seed)

    def act(self, view: View) -> Action:
        if view.is_opening:
            return self._random.choice(view.legal_actions())
        discards = {a.tile: a for a in view.legal_actions() if a.kind is ActionKind.DISCARD}
        if not discards:
            return PASS
        return self._random.choice([discards[tile] for tile in view.hand.tiles if tile in discards])
