"""What a bot is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeGuard

from tingpai.errors import TingpaiError
from tingpai.rules.actions import Action, ActionKind
from tingpai.table.game import View
from tingpai.table.record import FoulKind
from tingpai.tiles import Seat


class Bot(Protocol):
    """Anything with this one method.

    It may also have `start_game(seed)`, called before each hand with a number for its own
    randomness, and `close()`, called when it is no longer needed.
    """

    def act(self, view: View) -> Action | str:
        """One of `view.legal_actions()`, which is never empty here."""
        ...


# A bot, its name, or something that makes one, such as its class.
Entrant = Bot | str | Callable[[], Bot]


def is_bot(value: object) -> TypeGuard[Bot]:
    return not isinstance(value, type) and callable(getattr(value, "act", None))


def one_or_more(given: Entrant | Sequence[Entrant]) -> tuple[Entrant, ...]:
    return tuple(given) if isinstance(given, Sequence) and not isinstance(given, str) else (given,)


def three_of(opponents: Entrant | Sequence[Entrant]) -> tuple[Entrant, ...]:
    entrants = one_or_more(opponents)
    if len(entrants) not in (1, 3):
        raise TingpaiError("give one opponent for all, or three, not {count}", count=len(entrants))
    return (entrants * 3)[:3]


class FoulError(Exception):
    """Raised by a bot that stands for an outside program, when that program commits a foul."""

    def __init__(self, kind: FoulKind, cause: str) -> None:
        super().__init__(kind, cause)
        self.kind = kind
        self.cause = cause


class Lapse(NamedTuple):
    """A foul that a listener has committed, whether or not its seat had a choice."""

    order: tuple[int, ...]  # of several at once, only the least is penalised
    kind: FoulKind
    cause: str
    before_draw: bool = False  # as for `Game.foul`
    excused_by: frozenset[tuple[Seat, ActionKind]] = frozenset()  # if chosen at this same turn


class Listener(Bot, Protocol):
    """A bot that must hear of every step, as an outside program must. Its fouls end the hand."""

    def listen(self, view: View) -> Lapse | None:
        """Called before anybody chooses, and once more at the end of the hand."""
        ...
