"""A whole match: hands in a row, with the deal and the round wind moving on as the rules say."""

from __future__ import annotations

import operator
import random
from typing import Any

from tingpai.errors import IllegalActionError
from tingpai.rules.actions import WIN
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.table.game import Game
from tingpai.table.progress import Progress, table_points
from tingpai.table.record import Record
from tingpai.tiles import SEATS, Seat


class Match:
    """Players are numbered 0 to 3 by their seats in the first hand, which player 0 deals.

    Play `game` to its end, then call `next_hand`, until `is_over`.
    """

    def __init__(self, rules: AnyRules = "mcr", seed: int | None = None) -> None:
        self.rules = load_rules(rules)
        self._seeds = random.Random(None if seed is None else operator.index(seed))
        self._progress = Progress(self.rules.play)
        self._banked = [0] * len(SEATS)
        self._finished: list[Record] = []
        self.game = self._deal()

    @property
    def dealer(self) -> int:
        return self._progress.dealer

    @property
    def hands_left(self) -> int:
        """After the present one, if no dealer stays."""
        return self._progress.hands_left

    def seat_of(self, player: int) -> Seat:
        return self._progress.seat_of(player)

    def player_at(self, seat: Seat | str) -> int:
        return self._progress.players[Seat.parse(seat)]

    @property
    def scores(self) -> tuple[int, ...]:
        """By player, the present hand included."""
        present = self.game.scores
        return tuple(
            banked + present[self.seat_of(player)] for player, banked in enumerate(self._banked)
        )

    @property
    def table_points(self) -> tuple[float, ...]:
        """By player, if the match ended with these scores. Empty where the rules give none."""
        return table_points(self.rules.play, self.scores)

    @property
    def records(self) -> tuple[Record, ...]:
        """Of every hand so far, the present one last."""
        return (*self._finished, self.game.record)

    @property
    def is_over(self) -> bool:
        return self.game.is_over and self._following() is None

    def next_hand(self) -> Game:
        if not self.game.is_over:
            raise IllegalActionError("the hand is not over")
        following = self._following()
        if following is None:
            raise IllegalActionError("the match is over")
        self._banked = list(self.scores)
        self._finished.append(self.game.record)
        self._progress = following
        self.game = self._deal()
        return self.game

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_progress" not in state:  # An older pickle has only the count of deals.
            passed = vars(self).pop("_deals_passed")
            self._progress = Progress(self.rules.play, passed, self.game.streak)

    def _following(self) -> Progress | None:
        result = self.game.result
        winners = [win.seat for win in self.game.wins]
        events = self.game.events
        first = next((n for n, event in enumerate(events) if event.action is WIN), len(events))
        is_shared = any(event.action is WIN for event in events[first + 1 : first + 2])
        fed_by = result.discarder if result and is_shared else None
        return self._progress.after(winners, result.offender if result else None, fed_by)

    def _deal(self) -> Game:
        now = self._progress
        return Game(self.rules, self._seeds.getrandbits(64), round=now.round, streak=now.streak)
