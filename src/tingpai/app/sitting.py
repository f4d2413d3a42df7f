"""A person's hand or match against three bots, in the terminal and on the page alike."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tingpai.answers.tables import Company
from tingpai.bots.base import Bot
from tingpai.bots.registry import BUILT_IN, make_bot
from tingpai.bots.runner import take_turn, tell_listeners
from tingpai.errors import IllegalActionError, TingpaiError
from tingpai.records.drafts import json_text, parse_json
from tingpai.records.packed_rules import pack_rules, unpack_rules
from tingpai.records.saved import PERSON
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.table.game import Game, View
from tingpai.table.match import Match
from tingpai.table.record import Record
from tingpai.tiles import SEATS, Seat

_FORMAT = "tingpai-sitting 1"
_per_thread = threading.local()


@dataclass(eq=False)
class Sitting:
    """The person is player number `place` of the match, and the bots follow at the first deal.

    The seed deals the tiles, and every move is kept, since a later bot may differ; so `text` is
    the whole state, as long as the hands go on by `advance` and `play`.
    """

    rules: Rules
    seed: int
    place: int
    bots: Sequence[str]
    whole_match: bool = False
    revision: int = 0
    hands: list[list[str]] = field(default_factory=lambda: [[]])

    def __post_init__(self) -> None:
        self._replay()

    @staticmethod
    def from_text(text: str) -> Sitting:
        saved = parse_json(text)
        if not isinstance(saved, dict) or saved.get("format", _FORMAT) != _FORMAT:
            raise TingpaiError("its format is not {format!r}", format=_FORMAT)
        saved = {"revision": 0, "hands": [[]], **saved}
        hands = saved["hands"]
        is_sound = {
            "seed": type(saved.get("seed")) is int,
            "place": type(saved.get("place")) is int and 0 <= saved["place"] < len(SEATS),
            "bots": are_built_in(saved.get("bots")),
            "match": type(saved.get("match")) is bool,
            "revision": type(saved["revision"]) is int,
            "hands": isinstance(hands, list) and hands and all(map(_is_texts, hands)),
        }
        if wrong := [key for key in is_sound if not is_sound[key]]:
            raise TingpaiError("its {wrong!r} is missing or wrong", wrong=wrong[0])
        return Sitting(unpack_rules(saved.get("rules")), *(saved[key] for key in is_sound))

    def text(self) -> str:
        deal = {"format": _FORMAT, "rules": pack_rules(self.rules), "seed": self.seed}
        table = {"place": self.place, "bots": self.bots, "match": self.whole_match}
        return json_text({**deal, **table, "revision": self.revision, "hands": self.hands})

    def _replay(self) -> None:
        self.match = Match(self.rules, self.seed)
        self._orders: list[list[int]] = []  # of each hand: the players' numbers, by seat
        for number, moves in enumerate(self.hands):
            if number:
                self.match.next_hand()
            self._open_hand()
            for place, move in enumerate(moves):
                self._choices += [place] * self._is_choosing()
                self.game.play(move)

    def _open_hand(self) -> None:
        order = [self.match.player_at(seat) for seat in SEATS]
        self._orders.append(order)
        banked = tuple(self.match.scores[player] for player in order)
        self.company = Company(len(self._orders), self._names(order), banked)
        self._choices: list[int] = []  # where the person chose, among this hand's moves

    def _names(self, order: list[int]) -> tuple[str, ...]:
        return tuple((PERSON, *self.bots)[player - self.place] for player in order)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def seat(self) -> Seat:
        return self.match.seat_of(self.place)

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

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

    @property
    def can_undo(self) -> bool:
        return bool(self._choices)

    def records(self) -> list[Record]:
        hands = zip(self.match.records, self._orders, strict=False)  # Ctrl-C may come between them.
        return [
            replace(record, players=self._names(order), name=f"hand {number}")
            for number, (record, order) in enumerate(hands, 1)
        ]

    def finished_records(self) -> list[Record]:
        """Only these may be shown: a record holds every hand."""
        return [record for record in self.records() if record.result]

    def play(self, action: Action) -> None:
        if not self._is_choosing():
            raise IllegalActionError("the hand is over")
        place = len(self.hands[-1])
        self._carry_out(action)
        self._choices.append(place)
        self.advance()

    def advance(self) -> None:
        """Let the built-in bots play, until the hand is over or the person has a choice."""
        self._run({})

    def play_out(self, players: Sequence[Bot]) -> None:
        """Ask the person and then any three bots for the moves of a whole hand.

        These may remember and may foul, so such a hand is kept by `records` alone.
        """
        seated = {seat: players[self._orders[-1][seat] - self.place] for seat in SEATS}
        for seat, bot in seated.items():
            _start(bot, 4 * ((self.seed + len(self.hands)) % (1 << 28)) + seat)
        self._run(seated)

    def _run(self, seated: Mapping[Seat, Bot]) -> None:
        game = self.game
        tell_listeners(game, seated)
        while (seat := game.to_act) is not None:
            if seat is self.seat and not self._is_choosing():
                self._carry_out(game.legal_actions()[0])
            elif seated:
                take_turn(game, seat, seated[seat])
            elif seat is self.seat:
                return
            else:
                bot = _shared_bot(self.company.names[seat])
                _start(bot, self.seed + len(self.hands[-1]))
                self._carry_out(bot.act(game.view(seat)))
            tell_listeners(game, seated)

    def next_hand(self) -> None:
        if self.is_over:
            raise IllegalActionError("the game is over")
        self.match.next_hand()
        self.hands.append([])
        self._open_hand()

    def undo(self) -> None:
        if not self._choices:
            raise IllegalActionError("there is no move of yours to take back in this hand")
        del self.hands[-1][self._choices[-1] :]
        self._replay()

    def _is_choosing(self) -> bool:
        """After a ready declaration, forced discards play themselves."""
        game = self.game
        is_forced = game.has_declared(self.seat) and len(game.legal_actions()) == 1
        return game.to_act is self.seat and not is_forced

    def _carry_out(self, action: Action | str) -> None:
        self.game.play(action)
        self.hands[-1].append(str(action))


def are_built_in(bots: object) -> bool:
    """Three of them. No file and no page may name a class or a program."""
    known = list(BUILT_IN)
    return isinstance(bots, list | tuple) and len(bots) == 3 and all(bot in known for bot in bots)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _start(bot: Bot, seed: int) -> None:
    if hasattr(bot, "start_game"):
        bot.start_game(seed)


def _shared_bot(name: str) -> Bot:
    """The built-in bots remember nothing, so each thread needs only one of each."""
    bots: dict[str, Bot] = _per_thread.__dict__
    if name not in bots:
        bots[name] = make_bot(name)
    return bots[name]
