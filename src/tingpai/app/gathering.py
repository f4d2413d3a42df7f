"""Friends at one table, with bots in the other seats. Callers say what time it is.

Every tile on offer stays so for the same time, whether or not anybody can claim it, and everybody
is asked about it alike. The engine runs ahead at once when nobody can, so until the time is up the
players are shown the table as it stood.
"""

from __future__ import annotations

import secrets
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tingpai.app.series import Series
from tingpai.app.sitting import BotName, built_in_move
from tingpai.club.stored import Name, Stored, Value
from tingpai.errors import IllegalActionError
from tingpai.rules.actions import PASS, WIN, Action, ActionKind
from tingpai.table.game import Game, View
from tingpai.table.record import Event
from tingpai.table.replay import replay_steps
from tingpai.tiles import SEATS, MeldKind, Seat

# In seconds.
BOT_PAUSE = 0.4  # also the shortest offer, within which the bots have made up their minds
_BOTS_THINK_AFTER = 0.1
_EXCHANGED = 3  # tiles
_LONGER = 15.0  # for a player who asks the table to wait
_RESULT_TIME = 30.0


class Chair(Value):
    name: Name | None = None  # None for a bot's, or a free one
    ticket: str = ""  # changes with the person, so that an old key no longer fits
    is_lent: bool = False  # to a bot, by the host


class TableOptions(Value):
    """`clock` is the seconds for a turn, or 0 for no limit. `claim_time` is those of each offer."""

    match: bool = True
    bot: BotName = "master"
    clock: Annotated[int, Field(ge=0, le=600)] = 0
    claim_time: Annotated[float, Field(ge=BOT_PAUSE, le=30)] = 3
    hints: bool = False
    undo: bool = False


class SavedTable(Stored):
    format: str = "tingpai-table 1"
    options: TableOptions
    seed: int
    chairs: Annotated[list[Chair], Field(min_length=4, max_length=4)]
    hands: list[list[str]] = []  # none until it starts
    step: int = 0  # counts what all can see, and no secret answer
    offered_at: int | None = None  # the place of the event whose tile is on offer
    answers: dict[int, str] = {}  # by player: to the offer, or "next" after a hand


class Gathering:
    _bots_answers: dict[int, Action] | None
    _shown: Game | None

    def __init__(self, saved: SavedTable, now: float) -> None:
        self.saved = saved
        self.series = Series(saved.rules, saved.seed, self.names, saved.options.match, saved.hands)
        saved.hands = saved.hands and self.series.hands
        self._restart_clock(now)

    @property
    def names(self) -> list[str]:
        return [chair.name or self.saved.options.bot for chair in self.saved.chairs]

    @property
    def has_started(self) -> bool:
        return bool(self.saved.hands)

    @property
    def people(self) -> list[int]:
        return [n for n, chair in enumerate(self.saved.chairs) if chair.name and not chair.is_lent]

    @property
    def offer(self) -> Event | None:
        place = self.saved.offered_at
        return None if place is None else self.series.game.events[place]

    @property
    def hand_is_over(self) -> bool:
        """As far as the players know."""
        return self.saved.offered_at is None and self.series.game.is_over

    def seat_of(self, player: int) -> Seat:
        return self.series.match.seat_of(player)

    def shown_game(self) -> Game:
        """While a tile is on offer: just after a discard, or just before a kong."""
        place, offer = self.saved.offered_at, self.offer
        if place is None or offer is None:
            return self.series.game
        if self._shown is None:
            is_kong = offer.action is not None and offer.action.kind is ActionKind.KONG
            record = self.series.game.record
            record = replace(record, events=record.events[: place + (not is_kong)], result=None)
            self._shown = next(game for game, event in replay_steps(record) if event is None)
        return self._shown

    def moves_of(self, player: int) -> list[Action]:
        game, seat, offer = self.series.game, self.seat_of(player), self.offer
        if player not in self.people or not self.has_started:
            return []
        if game.is_opening:
            return self._opening_view(player).legal_actions() if self._owes_picks(player) else []
        if offer is None:
            return game.legal_actions() if self.series.chooser == player else []
        if offer.seat is seat or player in self.saved.answers or game.won_on(seat):
            return []
        return (game.legal_actions(seat) if self._is_contested() else []) or [PASS]

    def deciding_view(self, player: int) -> View | None:
        """The engine's own, where the player has a real choice."""
        is_real = len(self.moves_of(player)) > 1
        return self._opening_view(player) if is_real else None

    def shown_view(self, player: int) -> View:
        if self.series.game.is_opening:
            return self._opening_view(player)
        return self.shown_game().view(self.seat_of(player))

    def _picks(self, player: int) -> list[str]:
        """Opening choices wait here until everybody has made theirs."""
        return [move for move in self.saved.answers.get(player, "").split(",") if move]

    def _owes_picks(self, player: int) -> bool:
        view = self.series.game.view(self.seat_of(player))
        wanted = [_EXCHANGED - len(view.given) if each.tile else 1 for each in view.legal_actions()]
        return len(self._picks(player)) < max(wanted, default=0)

    def _opening_view(self, player: int) -> View:
        """With the player's picks so far; outside the opening, just its view."""
        game, seat = self.series.game.copy(), self.seat_of(player)
        for move in self._picks(player) if game.is_opening and self._owes_picks(player) else ():
            game.play(move, seat)
        return game.view(seat)

    def _close_opening(self, now: float) -> None:
        game, picks = self.series.game, {player: self._picks(player) for player in self.people}
        stage = len(game.events)
        while len(game.events) == stage and (seat := game.to_act) is not None:
            own = picks.get(self.series.match.player_at(seat))
            self.series.carry_out(own.pop(0) if own else self._bots_move(seat))
        self._after_move(now)

    def sit(self, name: str) -> int:
        """Before the start, in any free chair. After it, in one's own if it was lent to a bot."""
        chairs = self.saved.chairs
        lent = [n for n, chair in enumerate(chairs) if chair.is_lent]
        own = [n for n in lent if (chairs[n].name or "").casefold() == name.strip().casefold()]
        free = [n for n, chair in enumerate(chairs) if not chair.name and not self.has_started]
        if not (own or free):
            raise IllegalActionError("there is no free seat at this table")
        player = own[0] if own else secrets.choice(free)
        chair = Chair.checked(name=name, ticket=secrets.token_hex(4))
        if not own and any(
            (c.name or "").casefold() == (chair.name or "").casefold() for c in chairs
        ):
            raise IllegalActionError("two players are named {name!r}; tell them apart", name=name)
        chairs[player] = chair
        self.series.names = self.names
        return player

    def lend(self, player: int, is_lent: bool) -> None:
        """Hand a person's seat to a bot, or back. Before the start it frees the chair."""
        if self.has_started:
            self.saved.chairs[player].is_lent = is_lent and bool(self.saved.chairs[player].name)
        elif is_lent:
            self.saved.chairs[player] = Chair()
            self.series.names = self.names

    def start(self, now: float) -> None:
        if self.has_started or not self.people:
            raise IllegalActionError("a table starts once, when somebody sits at it")
        self.saved.hands = self.series.hands
        self._after_move(now)

    def play(self, player: int, action: Action, now: float) -> None:
        if action not in self.moves_of(player):
            raise IllegalActionError("you cannot {answer} now", answer=str(action))
        if self.offer:
            self.saved.answers[player] = str(action)
        elif self.series.game.is_opening:
            self.saved.answers[player] = ",".join([*self._picks(player), str(action)])
        else:
            self._move(action, now)

    def ask_to_wait(self, player: int, now: float) -> None:
        """Anybody may, once an offer, so asking proves nothing."""
        if self.offer and self.moves_of(player) and player not in self._waited_for:
            self._waited_for.add(player)
            self._longer_until = now + _LONGER

    def go_on(self, player: int) -> None:
        if not self.hand_is_over or self.series.is_over:
            raise IllegalActionError("there is no next hand to go on to")
        self.saved.answers[player] = "next"

    def may_undo(self, player: int) -> bool:
        is_open = self.saved.options.undo and player in self.people
        return is_open and not self.offer and self.series.has_chosen(player)

    def undo(self, player: int, now: float) -> None:
        if not self.may_undo(player):
            raise IllegalActionError("there is no move of yours to take back in this hand")
        self.series.take_back(player)
        self._after_move(now)

    @property
    def deadline(self) -> float | None:
        """When the table goes on without a person's move. All may know it."""
        options = self.saved.options
        if self.offer:
            return max(self._since + options.claim_time, self._longer_until)
        if not self.has_started or self.series.is_over or not options.clock:
            return None
        return self._since + (_RESULT_TIME if self.hand_is_over else options.clock)

    @property
    def due(self) -> float | None:
        """When `advance` next has something to do."""
        if not self.has_started or (self.hand_is_over and self.series.is_over) or not self.people:
            return None
        if self.offer and self._bots_answers is None:
            return self._since + _BOTS_THINK_AFTER
        if self.hand_is_over:
            is_awaited = any(player not in self.saved.answers for player in self.people)
        else:
            is_awaited = any(map(self.moves_of, self.people))
        return self.deadline if is_awaited else self._since + BOT_PAUSE

    def advance(self, now: float) -> bool:
        """Do the one thing that is due. Returns whether the players can see a change."""
        due, game = self.due, self.series.game
        if due is None or now < due:
            return False
        if self.offer and self._bots_answers is None:
            self._bots_answers = {
                player: self._bots_move(self.seat_of(player))
                for player in range(len(SEATS))
                if self._is_contested()
                and player not in self.people
                and game.legal_actions(self.seat_of(player))
            }
            return False
        if self.offer:
            self._close_offer(now)
        elif game.is_opening:
            self._close_opening(now)
        elif game.to_act is None:
            self.series.next_hand()
            self._after_move(now)
        elif self.series.match.player_at(game.to_act) in self.people:
            self._move(self._timed_out(game.to_act), now)
        else:
            self._move(self._bots_move(game.to_act), now)
        return True

    def _is_contested(self) -> bool:
        game = self.series.game
        return game.offered_by is not None and len(game.events) - 1 == self.saved.offered_at

    def _bots_move(self, seat: Seat) -> Action:
        seed = self.saved.seed + len(self.series.hands[-1])
        return built_in_move(self.saved.options.bot, self.series.game.view(seat), seed)

    def _timed_out(self, seat: Seat) -> Action:
        """Nobody loses a win to a slow network."""
        game = self.series.game
        legal = game.legal_actions(seat)
        if WIN in legal or PASS in legal:
            return WIN if WIN in legal else PASS
        discards = {move.tile: move for move in legal if move.kind is ActionKind.DISCARD}
        return next(discards[tile] for tile in reversed(game.hand(seat).tiles) if tile in discards)

    def _close_offer(self, now: float) -> None:
        answers = (self._bots_answers or {}) | {
            player: Action.parse(move) for player, move in self.saved.answers.items()
        }
        while self._is_contested() and (seat := self.series.game.to_act) is not None:
            answer = answers.get(self.series.match.player_at(seat))
            self.series.carry_out(answer or self._timed_out(seat))
        self._after_move(now)

    def _move(self, action: Action, now: float) -> None:
        place, robbable = (
            len(self.series.game.events),
            action.meld is not None
            and (
                action.meld.kind is not MeldKind.CONCEALED_KONG
                or self.series.rules.play.orphans_rob_concealed_kong
            ),
        )
        self.series.carry_out(action)
        offers = robbable or action.kind in (ActionKind.DISCARD, ActionKind.DECLARE)
        self._after_move(now, place if offers else None)

    def _after_move(self, now: float, offered_at: int | None = None) -> None:
        game = self.series.game
        if offered_at is None and game.offered_by is not None:  # a flower, or after an undo
            offered_at = len(game.events) - 1
        self.saved.offered_at, self.saved.answers = offered_at, {}
        self.saved.step += 1
        self._restart_clock(now)

    def _restart_clock(self, now: float) -> None:
        self._since = self._longer_until = now
        self._waited_for: set[int] = set()
        has_bots = len(self.people) < len(SEATS)
        self._bots_answers = None if has_bots else {}
        self._shown = None
