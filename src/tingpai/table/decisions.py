"""The choices that the players of a recorded hand made, the passes that it leaves out included."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tingpai.errors import HandError, TingpaiError
from tingpai.messages import Message, listed
from tingpai.rules.actions import PASS, Action, ActionKind
from tingpai.table.game import Game, View
from tingpai.table.record import Event, EventKind, Record
from tingpai.table.replay import replay, replay_steps
from tingpai.tiles import SEATS, Seat

_RANKS = {ActionKind.WIN: 0, ActionKind.KONG: 1, ActionKind.PUNG: 1, ActionKind.CHOW: 2}


class Decision(NamedTuple):
    view: View
    played: Action
    move: int  # as `replay` numbers them; for a claim, that of the tile on offer
    events_before: int


def decisions(record: Record) -> Iterator[Decision]:
    """Each choice between two or more actions, by a seat whose tiles are known.

    Some records do not say who made a claim that lost, so a seat that stays silent while a better
    claim takes the tile is not taken to have passed. A seat that keeps a flower has no view, so
    its choices are left out until it shows the flower.
    """
    settled, moves = 0, move_numbers(record)
    for index, (game, event) in enumerate(replay_steps(record, close=False)):
        if game.offered_by is None:
            if event and event.action and len(game.legal_actions(event.seat)) > 1:
                yield from _if_viewable(game, event.seat, event.action, moves[index], index)
        elif index >= settled and (event or record.result):
            answers = _answers(record.events, index, game.offered_by)
            settled = index + len(answers) + 1
            if not event or event.kind is not EventKind.FOUL:
                yield from _claims(game, game.offered_by, answers, moves[index - 1], index)


def _if_viewable(game: Game, seat: Seat, played: Action, move: int, index: int) -> list[Decision]:
    try:
        return [Decision(game.view(seat), played, move, index)]
    except HandError:
        return []


def move_numbers(record: Record) -> list[int]:
    """For each event. A move is a run of one seat's events, such as a draw and a discard."""
    runs = groupby(record.events, lambda event: event.seat)
    return [number for number, (_, run) in enumerate(runs, 1) for _ in run]


def view_at(record: Record, move: int | None = None, seat: Seat | None = None) -> View:
    """The last choice of a move: its maker's, or another seat's on the tile that it offered.

    Without `move` it is the choice at which an unfinished record stops.
    """
    if move is None:
        game = replay(record)
        waiting = [each for each in SEATS if seat in (None, each) and game.legal_actions(each)]
        if not waiting:
            raise TingpaiError("nobody is about to choose where this record ends; name a move")
        return game.view(waiting[0])
    last = max(move_numbers(record), default=0)
    if not 1 <= move <= last:
        raise TingpaiError("there is no move {move}: this hand has {last}", move=move, last=last)
    views = [made.view for made in decisions(record) if made.move == move]
    own = [view for view in views if view.seat is seat or (seat is None and view.offer is None)]
    if not own:
        choosers = listed(sorted({str(view.seat) for view in views}))
        hint = Message("; {choosers} had one", choosers=choosers) if choosers else ""
        if seat is None:
            raise TingpaiError("its maker had no choice at move {move}{hint}", move=move, hint=hint)
        raise TingpaiError(
            "{seat} had no choice at move {move}{hint}", seat=seat, move=move, hint=hint
        )
    return own[-1]


def _answers(events: tuple[Event, ...], first: int, giver: Seat) -> dict[Seat, Action]:
    answers: dict[Seat, Action] = {}
    for event in events[first : first + len(SEATS) - 1]:
        if not event.action or event.action.kind not in _RANKS or event.seat is giver:
            break
        answers[event.seat] = event.action
        if event.kind is EventKind.ACTION and event.action.kind is not ActionKind.WIN:
            break
    return answers


def _claims(
    game: Game, giver: Seat, answers: dict[Seat, Action], move: int, index: int
) -> Iterator[Decision]:
    def precedence(seat: Seat, action: Action) -> tuple[int, int]:
        return _RANKS[action.kind], (seat - giver) % len(SEATS)

    taken = min((precedence(*answer) for answer in answers.items()), default=(len(_RANKS), 0))
    for turns in range(1, len(SEATS)):
        seat = giver.after(turns)
        claims = [action for action in game.legal_actions(seat) if action is not PASS]
        if claims and (seat in answers or all(precedence(seat, c) < taken for c in claims)):
            yield from _if_viewable(game, seat, answers.get(seat, PASS), move, index)
