"""What a bot is."""

from __future__ import annotations

from typing import Protocol

from tingpai.rules.actions import Action
from tingpai.table.game import View
from tingpai.table.record import FoulKind


class Bot(Protocol):
    """Anything with this one method, whose class can be called with no arguments.

    It may also have `start_game(seed)`, called before each hand with a number for its own
    randomness, and `close()`, called when it is no longer needed.
    """

    def act(self, view: View) -> Action | str:
        """One of `view.legal_actions()`, which is never empty here."""
        ...


class FoulError(Exception):
    """Raised by a bot that stands for an outside program, when that program commits a foul."""

    def __init__(self, kind: FoulKind, cause: str) -> None:
        super().__init__(kind, cause)
        self.kind = kind
        self.cause = cause
