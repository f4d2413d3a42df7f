"""A whole match: hands in a row, with the deal and the round wind moving on as the rules say."""

from __future__ import annotations

import operator
import random

from tingpai.errors import IllegalActionError
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.table.game import Game
from tingpai.table.record import Record
from tingpai.tiles import SEATS, Seat

# Players who never win would otherwise keep one dealer for ever.
MAX_REPEATS = 20


class Match:
    """Players are numbered 0 to 3 in turn order, and player 0 deals first.

    Play `game` to its end, then call `next_hand`, until `is_over`.
    """

    def __init__(self, rules: AnyRules = "mcr", seed: int | None = None) -> None:
        self.rules = load_rules(rules)
        self._seeds = random.Random(None if seed is None else operator.index(seed))
        self._deals_passed = 0
        self._banked = [0] * len(SEATS)
        self._finished: list[Record] = []
        self.game = self._deal(streak=0)

    @property
    def dealer(self) -> int:
        return self._deals_passed % len(SEATS)

    def seat_of(self, player: int) -> Seat:
        return Seat.E.after(player - self.dealer)

    def player_at(self, seat: Seat | str) -> int:
        return (self.dealer + Seat.parse(seat)) % len(SEATS)

    @property
    def scores(self) -> tuple[int, ...]:
        """By player, the present hand included."""
        present = self.game.scores
        return tuple(
            banked + present[self.seat_of(player)] for player, banked in enumerate(self._banked)
        )

    @property
    def records(self) -> tuple[Record, ...]:
        """Of every hand so far, the present one last."""
        return (*self._finished, self.game.record)

    @property
    def is_over(self) -> bool:
        rounds = self.rules.play.rounds
        last_deal = self._deals_passed + 1 == rounds * len(SEATS)
        return self.game.is_over and (not rounds or (last_deal and not self._dealer_stays()))

    def next_hand(self) -> Game:
        if self.is_over or not self.game.is_over:
            raise IllegalActionError(
                "the match is over" if self.is_over else "the hand is not over"
            )
        self._banked = list(self.scores)
        self._finished.append(self.game.record)
        stays = self._dealer_stays()
        self._deals_passed += not stays
        self.game = self._deal(self.game.streak + 1 if stays else 0)
        return self.game

    def _dealer_stays(self) -> bool:
        """A hand that a foul ends counts as drawn, unless the foul was the dealer's."""
        policy, result = self.rules.play.dealer_stays, self.game.result
        if policy == "never" or result is None or self.game.streak >= MAX_REPEATS:
            return False
        if result.kind == "win":
            return any(win.seat is Seat.E for win in self.game.wins)
        return policy == "win-or-draw" and result.offender is not Seat.E

    def _deal(self, streak: int) -> Game:
        wind = Seat.E.after(self._deals_passed // len(SEATS)) if self.rules.play.rounds else None
        return Game(self.rules, self._seeds.getrandbits(64), round=wind, streak=streak)
