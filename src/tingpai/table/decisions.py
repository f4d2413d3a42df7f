"""The choices that the players of a recorded hand made, the passes that it leaves out included."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tingpai.rules.actions import PASS, Action, ActionKind
from tingpai.table.game import Game, View
from tingpai.table.record import Event, EventKind, Record
from tingpai.table.replay import replay_steps
from tingpai.tiles import SEATS, Seat

_RANKS = {ActionKind.WIN: 0, ActionKind.KONG: 1, ActionKind.PUNG: 1, ActionKind.CHOW: 2}


class Decision(NamedTuple):
    view: View
    played: Action
    events_before: int


def decisions(record: Record) -> Iterator[Decision]:
    """Each choice between two or more actions, by a seat whose tiles are known.

    Some records do not say who made a claim that lost, so a seat that stays silent while a better
    claim takes the tile is not taken to have passed.
    """
    settled = 0
    for index, (game, event) in enumerate(replay_steps(record, close=False)):
        if game.offered_by is None:
            if event and event.action and len(game.legal_actions(event.seat)) > 1:
                yield Decision(game.view(event.seat), event.action, index)
        elif index >= settled and (event or record.result):
            answers = _answers(record.events, index, game.offered_by)
            settled = index + len(answers) + 1
            if not event or event.kind is not EventKind.FOUL:
                yield from _claims(game, game.offered_by, answers, index)


def _answers(events: tuple[Event, ...], first: int, giver: Seat) -> dict[Seat, Action]:
    answers: dict[Seat, Action] = {}
    for event in events[first : first + len(SEATS) - 1]:
        if not event.action or event.action.kind not in _RANKS or event.seat is giver:
            break
        answers[event.seat] = event.action
        if event.kind is EventKind.ACTION and event.action.kind is not ActionKind.WIN:
            break
    return answers


def _claims(game: Game, giver: Seat, answers: dict[Seat, Action], index: int) -> Iterator[Decision]:
    def precedence(seat: Seat, action: Action) -> tuple[int, int]:
        return _RANKS[action.kind], (seat - giver) % len(SEATS)

    taken = min((precedence(*answer) for answer in answers.items()), default=(len(_RANKS), 0))
    for turns in range(1, len(SEATS)):
        seat = giver.after(turns)
        claims = [action for action in game.legal_actions(seat) if action is not PASS]
        if claims and (seat in answers or all(precedence(seat, c) < taken for c in claims)):
            yield Decision(game.view(seat), answers.get(seat, PASS), index)
