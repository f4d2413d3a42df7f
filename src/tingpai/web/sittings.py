"""A person's game against three bots. Its file is its only state, so any restart resumes it."""

from __future__ import annotations

import threading
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from tingpai.bots.base import Bot
from tingpai.bots.registry import make_bot
from tingpai.errors import IllegalActionError
from tingpai.records.packed_rules import unpack_rules
from tingpai.records.saved import PERSON
from tingpai.rules.actions import Action
from tingpai.table.game import View
from tingpai.table.match import Match
from tingpai.table.record import Record
from tingpai.tiles import SEATS, Seat
from tingpai.web.hand_models import BotName

_per_thread = threading.local()


class Stored(BaseModel):
    """The seed deals the tiles, and the bots' moves are kept, since a later bot may differ."""

    format: Literal["tingpai-sitting 1"] = "tingpai-sitting 1"
    rules: str  # packed
    seed: int
    place: Annotated[int, Field(ge=0, le=3)]  # the person's number in the match
    bots: Annotated[list[BotName], Field(min_length=3, max_length=3)]
    match: bool
    revision: int = 0
    hands: Annotated[list[list[str]], Field(min_length=1)] = [[]]


class Sitting:
    def __init__(self, stored: Stored) -> None:
        self.stored = stored
        self._replay()

    def _replay(self) -> None:
        self.match = Match(unpack_rules(self.stored.rules), self.stored.seed)
        self._names: list[tuple[str, ...]] = []
        self._players: list[list[int]] = []  # of each hand, by seat
        self._choices: list[int] = []  # where the person chose, among this hand's moves
        for number, moves in enumerate(self.stored.hands):
            if number:
                self.match.next_hand()
            self._open_hand()
            for place, move in enumerate(moves):
                self._choices += [place] * self._is_choosing()
                self.match.game.play(move)

    def _open_hand(self) -> None:
        in_turn = [PERSON, *self.stored.bots]
        players = [self.match.player_at(seat) for seat in SEATS]
        self._players.append(players)
        self._names.append(tuple(in_turn[player - self.stored.place] for player in players))
        self.banked = [self.match.scores[player] for player in players]
        self._choices = []

    @property
    def seat(self) -> Seat:
        return self.match.seat_of(self.stored.place)

    @property
    def names(self) -> tuple[str, ...]:
        return self._names[-1]

    @property
    def view(self) -> View:
        return self.match.game.view(self.seat)

    @property
    def is_over(self) -> bool:
        return self.match.is_over if self.stored.match else self.match.game.is_over

    @property
    def table_points(self) -> list[float]:
        """By seat, once a whole match is over."""
        points = self.match.table_points if self.stored.match and self.is_over else ()
        return [points[self.match.player_at(seat)] for seat in SEATS if points]

    @property
    def has_changed_seats(self) -> bool:
        """For this hand, beyond the passing of the deal."""
        *earlier, now = self._players
        return bool(earlier) and now not in (earlier[-1], earlier[-1][1:] + earlier[-1][:1])

    @property
    def can_undo(self) -> bool:
        return bool(self._choices)

    def finished_records(self) -> list[Record]:
        """Only these may leave the server: a record holds every hand."""
        return [
            replace(record, players=names, name=f"hand {number}")
            for number, (record, names) in enumerate(
                zip(self.match.records, self._names, strict=True), 1
            )
            if record.result
        ]

    def play(self, action: Action) -> None:
        if not self._is_choosing():
            raise IllegalActionError("the hand is over")
        place = len(self.stored.hands[-1])
        self._carry_out(action)
        self._choices.append(place)
        self.play_bots()

    def play_bots(self) -> None:
        """Until the person has a choice."""
        game = self.match.game
        while (seat := game.to_act) is not None and not self._is_choosing():
            view = game.view(seat)
            if seat is self.seat:
                self._carry_out(view.legal_actions()[0])
            else:
                bot: Any = _bot(self.names[seat])
                getattr(bot, "start_game", int)(self.stored.seed + len(self.stored.hands[-1]))
                self._carry_out(bot.act(view))

    def next_hand(self) -> None:
        if self.is_over:
            raise IllegalActionError("the game is over")
        self.match.next_hand()
        self.stored.hands.append([])
        self._open_hand()
        self.play_bots()

    def undo(self) -> None:
        if not self._choices:
            raise IllegalActionError("there is no move of yours to take back in this hand")
        del self.stored.hands[-1][self._choices[-1] :]
        self._replay()

    def _is_choosing(self) -> bool:
        """After a ready declaration, forced discards play themselves."""
        game = self.match.game
        is_forced = game.has_declared(self.seat) and len(game.legal_actions()) == 1
        return game.to_act is self.seat and not is_forced

    def _carry_out(self, action: Action) -> None:
        self.match.game.play(action)
        self.stored.hands[-1].append(str(action))


def _bot(name: str) -> Bot:
    """The bots remember nothing, so each thread needs only one of each."""
    bots: dict[str, Bot] = _per_thread.__dict__
    if name not in bots:
        bots[name] = make_bot(name)
    return bots[name]
