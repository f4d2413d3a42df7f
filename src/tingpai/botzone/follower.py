"""One seat's game, rebuilt from its requests with the other hands hidden."""

from __future__ import annotations

from collections.abc import Sequence

from tingpai.errors import IllegalActionError, TingpaiError
from tingpai.messages import listed
from tingpai.records.botzone_wording import CLAIMS_WITH_DISCARD, answer_for
from tingpai.records.contest import read_seat, read_tile, verb_of
from tingpai.rules.actions import ACTIONS, OPENING_KINDS, PASS, WIN, Action, ActionKind
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.table.record import Event, EventKind, Record
from tingpai.tiles import SEATS, Seat, Tile

# One response: an action and, after a chow or pung, the discard that follows it.
Move = tuple[Action, ...]
NO_MOVE: Move = (PASS,)

# A claim's answer does not say which tile is on offer, so that is part of the key.
_ACTIONS = {
    (
        answer_for(action),
        action.tile if verb_of(action) in ("chow", "pung", "kong") else None,
    ): action
    for action in ACTIONS
    if action.kind not in (ActionKind.DECLARE, *OPENING_KINDS)
}


class RequestError(TingpaiError):
    """A request that the site would not send, or not now."""


class Follower:
    """Takes each request with `hear`, and the seat's own response to it with `note`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._round: Seat | None = None
        self._move = NO_MOVE
        self.seat = Seat.E
        self.game: Game | None = None  # until the deal
        self.overruled = False  # whether the last request showed that the seat's claim lost

    def hear(self, request: str) -> None:
        """A request that makes no sense raises RequestError, and changes nothing."""
        try:
            self._hear(request.split())
        except TingpaiError as error:
            raise RequestError(
                "the request {request!r} is refused: {error}", request=request[:80], error=error
            ) from None
        self._move = NO_MOVE

    def note(self, move: Move) -> None:
        self._move = move

    def legal_actions(self) -> list[Action]:
        return self.game.legal_actions(self.seat) if self.game else []

    def has_tile_to_win_on(self) -> bool:
        """Whether the seat has just drawn, or is offered a tile."""
        if self.game is None or self.game.offer is None:
            return bool(self.legal_actions())
        return self.game.offered_by is not self.seat

    def after_claim(self, claim: Action) -> Game:
        """A copy of the game in which a chow or pung has succeeded."""
        assert self.game is not None
        game = self.game.copy()
        game.play(claim, self.seat)
        game.pass_all()
        return game

    def read_move(self, response: str) -> Move:
        """What a response to the last request means. IllegalActionError says why it is illegal."""
        legal = self.legal_actions() or [PASS]
        words, _, last = response.rpartition(" ")
        has_discard = words.startswith(("PENG", "CHI "))
        offer = self.game.offer if self.game else None
        name = words if has_discard else response
        action = _ACTIONS.get((name, None)) or _ACTIONS.get((name, offer))
        if action is WIN and action not in legal and self.game and self.has_tile_to_win_on():
            self.game.copy().play(WIN, self.seat)  # raises, and says what the hand lacks
        if action not in legal or has_discard != (action.kind in CLAIMS_WITH_DISCARD):
            choices = [answer_for(a) + " ..." * (a.kind in CLAIMS_WITH_DISCARD) for a in legal]
            raise IllegalActionError("the legal answers are {answers}", answers=listed(choices))
        if not has_discard:
            return (action,)
        discard = _ACTIONS.get((f"PLAY {last}", None))
        if discard not in self.after_claim(action).legal_actions(self.seat):
            raise IllegalActionError("it cannot then discard {last!r}", last=last[:20])
        return action, discard

    def _hear(self, words: list[str]) -> None:
        match words:
            case ["0", seat, round] if self._round is None:
                self.seat, self._round = read_seat(seat), read_seat(round)
            case ["1", *deal] if self._round is not None and self.game is None:
                self.game = self._dealt(self._round, deal)
            case ["2", code] if self.game and not read_tile(code).is_flower:
                self._follow(self.game, [Event(EventKind.DRAW, self.seat, read_tile(code))])
            case ["3", seat, *told] if self.game:
                self._follow(self.game, self._events(self.game, read_seat(seat), told))
            case _:
                raise RequestError("it is malformed, or out of order")

    def _dealt(self, round: Seat, words: list[str]) -> Game:
        if words[: len(SEATS)] != ["0"] * len(SEATS):
            raise RequestError("only the duplicate game is played, which has no flowers")
        own = tuple(read_tile(code) for code in words[len(SEATS) :])
        hidden = (None,) * self._rules.hand_size
        deal = tuple(own if seat is self.seat else hidden for seat in SEATS)
        return Game.from_deal(Record(self._rules, round, deal))

    def _events(self, game: Game, seat: Seat, told: list[str]) -> list[Event]:
        def acted(words: str, offer: Tile | None = None) -> Event:
            if (words, offer) not in _ACTIONS:
                raise RequestError("{answers} is not possible now", answers=words)
            return Event(EventKind.ACTION, seat, action=_ACTIONS[words, offer])

        match told:
            case ["DRAW"]:
                return [Event(EventKind.DRAW, seat)]
            case ["PLAY" | "BUGANG", _]:
                return [acted(" ".join(told))]
            case ["PENG", discard] | ["CHI", _, discard]:
                return [acted(" ".join(told[:-1]), game.offer), acted(f"PLAY {discard}")]
            case ["GANG"] if game.offer:
                return [acted("GANG", game.offer)]
            case ["GANG"] if seat is not self.seat:
                return [Event(EventKind.UNSEEN_KONG, seat)]
            case ["GANG"] if self._move[0].kind is ActionKind.KONG:
                # Not even its maker is told the tile.
                return [Event(EventKind.ACTION, seat, action=self._move[0])]
        raise RequestError("it is malformed, or out of order")

    def _follow(self, game: Game, events: Sequence[Event]) -> None:
        game = game.copy()
        claim = self._move[0]
        overruled = bool(
            game.offer and claim.meld and events[0].action and events[0].seat is not self.seat
        )
        if overruled:
            game.follow(Event(EventKind.OVERRULED, self.seat, action=claim))
        for event in events:
            game.follow(event)
        self.game, self.overruled = game, overruled
