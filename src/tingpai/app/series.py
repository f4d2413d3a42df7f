"""A hand or a match that is kept as its seed and its moves, whoever makes them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tingpai.answers.tables import Company
from tingpai.errors import IllegalActionError
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.table.match import Match
from tingpai.table.record import Record
from tingpai.tiles import SEATS


class Series:
    """Every move is kept, since a later bot may differ. Players are numbered as in `Match`."""

    def __init__(
        self,
        rules: Rules,
        seed: int,
        names: Sequence[str],
        whole_match: bool = False,
        hands: list[list[str]] | None = None,
    ) -> None:
        self.rules, self.seed, self.names, self.whole_match = rules, seed, names, whole_match
        self.hands = hands or [[]]
        self._replay()

    def _replay(self) -> None:
        self.match = Match(self.rules, self.seed)
        self._orders: list[list[int]] = []  # of each hand: the players' numbers, by seat
        for number, moves in enumerate(self.hands):
            if number:
                self.match.next_hand()
            self._open_hand()
            for move in moves:
                self._play(move)

    def _open_hand(self) -> None:
        self._orders.append([self.match.player_at(seat) for seat in SEATS])
        self._banked = tuple(self.match.scores[player] for player in self._orders[-1])
        self._choosers: list[int | None] = []  # for each of this hand's moves, unless it was forced

    def _play(self, move: Action | str) -> None:
        chooser = self.chooser
        self.game.play(move)
        self._choosers.append(chooser)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def chooser(self) -> int | None:
        """The player who has a choice. After a ready declaration, discards are forced."""
        game, seat = self.game, self.game.to_act
        if seat is None or (game.has_declared(seat) and len(game.legal_actions()) == 1):
            return None
        return self._orders[-1][seat]

    @property
    def company(self) -> Company:
        left = self.match.hands_left if self.whole_match else None
        return Company(len(self._orders), self._names(self._orders[-1]), self._banked, left)

    def _names(self, order: list[int]) -> tuple[str, ...]:
        return tuple(self.names[player] for player in order)

    @property
    def is_over(self) -> bool:
        return self.match.is_over if self.whole_match else self.game.is_over

    @property
    def table_points(self) -> list[float]:
        """By seat, once a whole match is over."""
        points = self.match.table_points if self.whole_match and self.is_over else ()
        return [points[player] for player in self._orders[-1] if points]

    @property
    def has_changed_seats(self) -> bool:
        """For this hand, beyond the passing of the deal."""
        *earlier, now = self._orders
        return bool(earlier) and now not in (earlier[-1], earlier[-1][1:] + earlier[-1][:1])

    def order_of(self, hand: int) -> list[int]:
        """The players by seat, in a hand counted from 0."""
        return self._orders[hand]

    def records(self) -> list[Record]:
        hands = zip(self.match.records, self._orders, strict=False)  # Ctrl-C may come between them.
        return [
            replace(record, players=self._names(order), name=f"hand {number}")
            for number, (record, order) in enumerate(hands, 1)
        ]

    def finished_records(self) -> list[Record]:
        """Only these may be shown: a record holds every hand."""
        return [record for record in self.records() if record.result]

    def carry_out(self, action: Action | str) -> None:
        self._play(action)
        self.hands[-1].append(str(action))

    def next_hand(self) -> None:
        if self.is_over:
            raise IllegalActionError("the game is over")
        self.match.next_hand()
        self.hands.append([])
        self._open_hand()

    def has_chosen(self, player: int) -> bool:
        return player in self._choosers

    def take_back(self, player: int) -> None:
        """Go back to a player's last choice in this hand."""
        if not self.has_chosen(player):
            raise IllegalActionError("there is no move of yours to take back in this hand")
        del self.hands[-1][-1 - self._choosers[::-1].index(player) :]
        self._replay()
