"""What is kept of one seat's review. It is plain data, so that it is cached as it is."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypedDict

from tingpai.advice.master import money_unit
from tingpai.bots.registry import make_bot
from tingpai.bots.runner import play_game
from tingpai.coach.drills import mistake_key
from tingpai.coach.habits import habit_of
from tingpai.coach.reviewing import Verdict, review
from tingpai.rules.breakdown import main_pattern
from tingpai.table.game import Game
from tingpai.table.record import Record
from tingpai.table.replay import replay
from tingpai.table.rewinding import game_on_same_wall
from tingpai.tiles import SEATS, Seat

STAGES = ("early", "middle", "late")
_DISCARDS_A_STAGE = 6
_SEATED_AGAIN = ("random", "efficiency", "dfs", "search", "value")


class Outcome(TypedDict):
    score: int
    won: bool
    dealt_in: bool
    pattern: str | None  # the dearest of a win


class Loss(TypedDict):
    decisions: int
    faults: int
    points: float
    units: float  # the same, as a share of the spread of a hand's scores


class Mistake(TypedDict):
    key: str
    habit: str
    points: float
    units: float
    move: int  # as `replay` numbers them


class Digest(TypedDict):
    losses: dict[str, Loss]  # by the kind of decision and the stage, as in `claim late`
    agreed: int
    mistakes: list[Mistake]
    outcome: Outcome
    master: Outcome | None  # in this seat, on the same wall


def digest_hands(hands: Sequence[tuple[Record, Seat]]) -> list[Digest]:
    return [_digest(record, seat) for record, seat in hands]


def _digest(record: Record, seat: Seat) -> Digest:
    verdicts = review(record, seat).decisions
    losses: dict[str, Loss] = {}
    for verdict in verdicts:
        stage = STAGES[min(len(verdict.view.discards(seat)) // _DISCARDS_A_STAGE, len(STAGES) - 1)]
        loss = losses.setdefault(f"{verdict.kind} {stage}", no_loss())
        loss["decisions"] += 1
        loss["faults"] += verdict.is_fault
        loss["points"] += verdict.loss
        loss["units"] += verdict.loss / money_unit(verdict.view)
    again = game_on_same_wall(record, Random(str(record.deal)))
    return {
        "losses": losses,
        "agreed": sum(verdict.grade == "best" for verdict in verdicts),
        "mistakes": [_mistake(verdict) for verdict in verdicts if verdict.is_fault],
        "outcome": _outcome(replay(record), seat),
        "master": _outcome(_play_again(again, record, seat), seat) if again else None,
    }


def no_loss() -> Loss:
    return {"decisions": 0, "faults": 0, "points": 0.0, "units": 0.0}


def _mistake(verdict: Verdict) -> Mistake:
    return {
        "key": mistake_key(verdict.view),
        "habit": habit_of(verdict),
        "points": verdict.loss,
        "units": verdict.loss / money_unit(verdict.view),
        "move": verdict.move,
    }


def _play_again(game: Game, record: Record, seat: Seat) -> Game:
    """The opponents are the same where they were built-in bots, and else masters."""
    names = [name if name in _SEATED_AGAIN else "master" for name in record.players]
    return play_game(
        game, [make_bot(names[s] if names and s is not seat else "master") for s in SEATS]
    )


def _outcome(game: Game, seat: Seat) -> Outcome:
    own = next((win for win in game.wins if win.seat is seat), None)
    return {
        "score": game.scores[seat],
        "won": own is not None,
        "dealt_in": any(win.discarder is seat for win in game.wins),
        "pattern": main_pattern(own.patterns) if own else None,
    }
