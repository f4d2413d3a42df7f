"""A person's hand or match against three bots, in the terminal and on the page alike."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from typing import Literal

from tingpai.app.series import Series
from tingpai.bots.base import Bot
from tingpai.bots.registry import BUILT_IN, make_bot
from tingpai.bots.runner import take_turn, tell_listeners
from tingpai.errors import IllegalActionError, TingpaiError
from tingpai.records.drafts import json_text, parse_json
from tingpai.records.packed_rules import pack_rules, unpack_rules
from tingpai.records.saved import PERSON
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.table.game import View
from tingpai.tiles import SEATS, Seat

BotName = Literal["random", "efficiency", "dfs", "resnet", "search", "value", "portable", "master"]

_FORMAT = "tingpai-sitting 1"
_per_thread = threading.local()


class Sitting(Series):
    """The person is player number `place` of the match, and the bots follow at the first deal.

    `text` is the whole state, as long as the hands go on by `advance` and `play`.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int,
        place: int,
        bots: Sequence[str],
        whole_match: bool = False,
        revision: int = 0,
        hands: list[list[str]] | None = None,
    ) -> None:
        self.place, self.bots, self.revision = place, bots, revision
        names = [(PERSON, *bots)[player - place] for player in range(len(SEATS))]
        super().__init__(rules, seed, names, whole_match, hands)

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

    @property
    def seat(self) -> Seat:
        return self.match.seat_of(self.place)

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def can_undo(self) -> bool:
        return self.has_chosen(self.place)

    def play(self, action: Action) -> None:
        if self.chooser != self.place:
            raise IllegalActionError("the hand is over")
        self.carry_out(action)
        self.advance()

    def advance(self) -> None:
        """Let the built-in bots play, until the hand is over or the person has a choice."""
        self._run({})

    def play_out(self, players: Sequence[Bot]) -> None:
        """Ask the person and then any three bots for the moves of a whole hand.

        These may remember and may foul, so such a hand is kept by `records` alone.
        """
        seated = {seat: players[self.order_of(-1)[seat] - self.place] for seat in SEATS}
        for seat, bot in seated.items():
            _start(bot, 4 * ((self.seed + len(self.hands)) % (1 << 28)) + seat)
        self._run(seated)

    def _run(self, seated: Mapping[Seat, Bot]) -> None:
        game = self.game
        tell_listeners(game, seated)
        while (seat := game.to_act) is not None:
            if seat is self.seat and self.chooser is None:
                self.carry_out(game.legal_actions()[0])
            elif seated:
                take_turn(game, seat, seated[seat])
            elif seat is self.seat:
                return
            else:
                name, seed = self.company.names[seat], self.seed + len(self.hands[-1])
                self.carry_out(built_in_move(name, game.view(seat), seed))
            tell_listeners(game, seated)

    def undo(self) -> None:
        self.take_back(self.place)


def are_built_in(bots: object) -> bool:
    """Three of them. No file and no page may name a class or a program."""
    known = list(BUILT_IN)
    return isinstance(bots, list | tuple) and len(bots) == 3 and all(bot in known for bot in bots)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _start(bot: Bot, seed: int) -> None:
    if hasattr(bot, "start_game"):
        bot.start_game(seed)


def built_in_move(name: str, view: View, seed: int) -> Action:
    """The built-in bots remember nothing, so each thread needs only one of each."""
    bots: dict[str, Bot] = _per_thread.__dict__
    if name not in bots:
        bots[name] = make_bot(name)
    _start(bots[name], seed)
    return Action.parse(str(bots[name].act(view)))
