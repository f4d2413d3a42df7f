"""Judges a record again, event by event."""

from __future__ import annotations

from collections.abc import Iterator

from tingpai.errors import TingpaiError
from tingpai.messages import Message, message_of
from tingpai.table.game import Game
from tingpai.table.record import Event, Record, check_record


class ReplayError(TingpaiError):
    """A record that the rules do not allow. `index` is that of the event, or None for the deal."""

    def __init__(self, problem: str, index: int | None) -> None:
        super().__init__(problem, index)
        self.problem = problem
        self.index = index

    def _message(self) -> str:
        if self.index is None:
            return Message("the deal: {problem}", problem=self.problem)
        return Message("event {number}: {problem}", number=self.index + 1, problem=self.problem)


def replay_steps(record: Record, close: bool = True) -> Iterator[tuple[Game, Event | None]]:
    """Each event with the game as it stood before it; and last, None with the game at the end.

    It is the same game object throughout, so `copy` any state that is to be kept. Without
    `close`, any claims on the last tile are left open.
    """
    check_record(record)
    index = None
    try:
        game = Game.from_deal(record)
        for index, event in enumerate(record.events):  # noqa: B007
            yield game, event
            game.follow(event)
    except TingpaiError as error:
        raise ReplayError(message_of(error), index) from error
    if close and record.result is not None:
        game.pass_all()
    yield game, None


def replay(record: Record) -> Game:
    """The game at the end of a record. Its `result` is the engine's own verdict."""
    return next(game for game, event in replay_steps(record) if event is None)
