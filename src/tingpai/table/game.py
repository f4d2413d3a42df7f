"""One hand of mahjong, and what one seat can see of it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython
from cython import address, declare

from tingpai.errors import HandError, IllegalActionError
from tingpai.messages import listed
from tingpai.rules.actions import Action
from tingpai.rules.model import AnyRules
from tingpai.table.record import (
    Event,
    EventKind,
    FoulKind,
    MaybeTiles,
    Record,
    Result,
    kept_flowers,
)
from tingpai.table.state import FOUL_KINDS_IN_ORDER, TableState
from tingpai.tiles import SEATS, TILES, Seat, Tile

# isort: off
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.layout import KINDS, SEAT_COUNT, SeatIndex, has
from cython.cimports.tingpai.rules.inputs import as_seat
from cython.cimports.tingpai.rules.layout import NO_SEAT, Do, Offence, Situation, WinFlag
from cython.cimports.tingpai.rules.score import Score, new_score
from cython.cimports.tingpai.table.choosing import apply_choice, pass_pending
from cython.cimports.tingpai.table.dealing import as_seed, start_following, start_game
from cython.cimports.tingpai.table.flow import begin_draw, commit_foul, take_back_draw
from cython.cimports.tingpai.table.following import follow_event
from cython.cimports.tingpai.table.hiding import count_seen, deal_unknown, hide_from
from cython.cimports.tingpai.table.layout import EntryKind, Generator, Phase, Table
from cython.cimports.tingpai.table.options import seat_to_act
from cython.cimports.tingpai.table.state import flowers_in, maybe_tile, named_seat
from cython.cimports.tingpai.table.wall import own_draws_left


_ACTION = declare(object, Action)
_SEATS = declare(tuple, SEATS)


class Game(TableState):
    """One hand, from the deal to its end. East deals.

    The same seed gives the same hand everywhere; None takes a fresh one. `round` is East unless the
    rules draw it by lot. `wall` gives every tile in the order drawn, in place of a shuffle; where
    each seat has its own wall, East's comes first.
    """

    def __init__(
        self,
        rules: AnyRules = "mcr",
        seed: int | None = None,
        *,
        round: Seat | str | None = None,
        streak: int = 0,
        wall: Iterable[Tile | str] | None = None,
    ) -> None:
        start_game(self, rules, seed, round, streak, wall)

    @staticmethod
    def from_deal(record: Record) -> Game:
        """A game at the start of a record, ready to `follow` its events. The wall is unknown."""
        game: Game = Game.__new__(Game)
        start_following(game, record)
        return game

    @property
    def to_act(self) -> Seat | None:
        """Who must choose next. After a discard, each seat that can claim it is asked in turn."""
        seat: SeatIndex = seat_to_act(address(self.table))
        return None if seat == NO_SEAT else _SEATS[seat]

    def legal_actions(self, seat: Seat | str | None = None) -> list[Action]:
        """What the seat `to_act` may do; or another seat that has yet to answer a discard."""
        return self.actions_of(
            seat_to_act(address(self.table)) if seat is None else as_seat(seat, None)
        )

    def play(self, action: Action | str, seat: Seat | str | None = None) -> None:
        """Carry out a legal action. Any other raises IllegalActionError, and changes nothing."""
        chosen: Any = action
        if type(action) is not _ACTION:
            if not isinstance(action, str):
                raise TypeError(f"expected an Action or its text, not {type(action).__name__}")
            chosen = Action.parse(action)
        actor: SeatIndex = seat_to_act(address(self.table)) if seat is None else as_seat(seat, None)
        apply_choice(self, actor, chosen.code)

    def foul(
        self, seat: Seat | str, kind: FoulKind | str, cause: str = "", *, before_draw: bool = False
    ) -> None:
        """Penalise a seat as the rules say. The hand may end, or go on without that seat's win.

        A `false-win` by a hand that is not even waiting counts as `false-win-not-ready`.
        When nobody can claim a tile, the game goes straight on to the next draw, or ends for want
        of one; `before_draw` puts the foul ahead of that, as for a false claim of the tile.
        """
        table = address(self.table)
        offender: cython.int = named_seat(seat)
        if kind not in FOUL_KINDS_IN_ORDER:
            raise IllegalActionError(
                "a foul is one of {choices}, not {kind!r}", choices=listed(FoulKind), kind=kind
            )
        taken_back: cython.bint = before_draw and take_back_draw(table)
        if table.phase == Phase.OVER:
            raise IllegalActionError("the hand is over")
        if has(table.gone, offender):
            raise IllegalActionError("{seat} has won, and has left the hand", seat=SEATS[offender])
        index: cython.int = FOUL_KINDS_IN_ORDER.index(kind)
        if (
            index == Offence.FALSE_WIN
            and not table.players[offender].waits
            and not table.players[offender].hidden
        ):
            index = Offence.FALSE_WIN_NOT_READY
        self.causes = (*self.causes, str(cause))
        commit_foul(table, offender, cython.cast(Offence, index))
        if taken_back and table.phase == Phase.DRAWING:
            begin_draw(table, table.turn, table.luck)

    def follow(self, event: Event) -> None:
        """Apply the next event of a record, taking anyone who has not claimed to have passed.

        An event that cannot happen raises IllegalActionError, and changes nothing. After the last
        one, `pass_all` closes any claims that are still open.
        """
        before: Table = self.table
        try:
            if event.kind is EventKind.FOUL:
                foul = event.foul or FoulKind.ILLEGAL_MOVE
                self.foul(event.seat, foul, event.cause, before_draw=before.phase == Phase.OVER)
            else:
                follow_event(self, event, as_seat(event.seat, None))
        except BaseException:
            self.table = before
            raise

    def pass_all(self) -> None:
        """Pass for every seat that has yet to answer the tile on offer."""
        pass_pending(address(self.table))

    def view(self, seat: Seat | str | None) -> View:
        """What a seat can see now. It is a snapshot, and holds no hidden tile."""
        view: View = View.__new__(View)
        view.viewer = named_seat(seat)
        self._check_whole(view.viewer)
        view.copy_from(self)
        # The cause of a foul can name tiles.
        view.causes = ()
        hide_from(address(view.table), view.viewer)
        return view

    def hand(self, seat: Seat | str | None) -> Hand:
        """A seat's tiles; in its turn, the one just drawn comes last."""
        index: cython.int = named_seat(seat)
        self._check_whole(index)
        return self.hand_of(index)

    def _check_whole(self, seat: SeatIndex) -> None:
        if self.table.players[seat].hidden:
            raise HandError("{seat}'s tiles are not known", seat=SEATS[seat])
        if self.table.players[seat].unknown:
            raise HandError("{seat} keeps a flower, so its hand is a tile short", seat=SEATS[seat])

    def loose_tiles(self, seat: Seat | str) -> tuple[Tile, ...]:
        """The tiles of a seat's `hand`; or, while it keeps flowers, its loose tiles and those."""
        player = address(self.table.players[named_seat(seat)])
        if player.hidden or not player.unknown:
            return self.hand(seat).tiles
        loose = [TILES[tile] for tile in range(KINDS) for _ in range(player.holding.loose[tile])]
        return (*loose, *kept_flowers(self.events, Seat.parse(seat))[: player.unknown])

    @property
    def wall(self) -> MaybeTiles:
        """The tiles not yet drawn, the dead wall included."""
        walls = self.table.walls
        return tuple(
            [
                maybe_tile(self.table.tiles[place])
                for seat in range(SEAT_COUNT)
                for place in range(walls[seat].head, walls[seat].tail)
            ]
        )

    @property
    def wins(self) -> tuple[Score, ...]:
        """The winning hands, in the order won. Liability shows only in `scores` and `payments`."""
        wins = []
        for winner in self._winners():
            seat: SeatIndex = winner
            if not has(self.table.dealt_again, seat):
                situation: Situation = self.table.players[seat].won
                wins.append(new_score(self.compiled, self.hand_of(seat), address(situation)))
        return tuple(wins)

    def _winners(self) -> list[int]:
        winners = []
        for index in range(self.table.entry_count):
            entry = address(self.table.entries[index])
            if entry.kind == EntryKind.ACTED and entry.value == Do.WIN:
                winners.append(entry.seat)
        return winners

    @property
    def result(self) -> Result | None:
        table = address(self.table)
        if table.phase != Phase.OVER:
            return None
        for first in self._winners():
            seat: SeatIndex = first
            winner = address(table.players[seat])
            is_drawn: cython.bint = winner.won.flags & WinFlag.BY_SELF_DRAW != 0
            discarder = None if is_drawn else SEATS[winner.won.discarder]
            return Result("win", self.scores, SEATS[seat], winner.verdict.total, discarder)
        if table.fouled_out != NO_SEAT:
            return Result("foul", self.scores, offender=SEATS[table.fouled_out])
        return Result("draw", self.scores)

    @property
    def record(self) -> Record:
        """The hand so far."""
        size: cython.int = 3 * self.table.rules.shapes.sets + 1
        deal = []
        flowers = []
        for seat in range(SEAT_COUNT):
            player = address(self.table.players[seat])
            deal.append(tuple([maybe_tile(player.dealt[place]) for place in range(size)]))
            flowers.append(flowers_in(player.dealt_flowers, player.dealt_flower_count))
        return Record(
            self.rules,
            self.round,
            tuple(deal),
            tuple(flowers),
            self.events,
            self.result,
            self.streak,
        )

    def copy(self) -> Game:
        game: Game = Game.__new__(Game)
        game.copy_from(self)
        return game

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank_game, (), self.__getstate__()

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"{self.wall_left()} tiles left"
        return f"<Game under {self.rules and self.rules.name}: {stage}>"


class View(TableState):
    """What one seat can see: its own tiles, and all that lies open. Bots decide from this alone."""

    def __init__(self) -> None:
        raise TypeError("a view comes from Game.view")

    @property
    def seat(self) -> Seat:
        return SEATS[self.viewer]

    @property
    def hand(self) -> Hand:
        """The seat's tiles; in its turn, the one just drawn comes last."""
        return self.hand_of(self.viewer)

    @property
    def dealt(self) -> tuple[Tile, ...]:
        """The seat's tiles at the start of the hand, in the order dealt."""
        player = address(self.table.players[self.viewer])
        return tuple([TILES[player.dealt[place]] for place in range(self.rules.hand_size)])

    @property
    def drawn(self) -> Tile | None:
        """The tile just drawn, while it is the seat's turn."""
        own_turn: cython.bint = (
            self.table.phase == Phase.TAKING_TURN and self.table.turn == self.viewer
        )
        return maybe_tile(self.table.tile) if own_turn else None

    @property
    def given(self) -> tuple[Tile, ...]:
        """The seat's picks for the exchange. They stay in its hand until all have picked."""
        opening = address(self.table.opening)
        count: cython.int = opening.given_count[self.viewer]
        return tuple([TILES[opening.given[self.viewer][place]] for place in range(count)])

    @property
    def least_total(self) -> int:
        """What a win on a discard must be worth, after one that the seat let go; else 0."""
        return self.table.passed_total[self.viewer]

    @property
    def seen(self) -> tuple[Tile, ...]:
        """The tiles visible outside the seat's own hand and melds, the one on offer aside."""
        counts = declare("unsigned char[34]")
        count_seen(address(self.table), self.viewer, counts)
        return tuple([TILES[tile] for tile in range(KINDS) for _ in range(counts[tile])])

    @property
    def draws_left(self) -> int:
        """The seat's own draws to come, if nobody claims."""
        return own_draws_left(address(self.table), self.viewer)

    def legal_actions(self) -> list[Action]:
        """Empty unless the seat has a choice to make."""
        return self.actions_of(self.viewer)

    def resample(self, seed: int | None = None) -> Game:
        """A whole game that looks the same from this seat, with the hidden tiles dealt afresh.

        If the seat has a choice, it is `to_act`: any other seat that can now claim is asked later.
        A winner who has left gets random tiles too, so its win is not among the `wins`.
        """
        game: Game = Game.__new__(Game)
        generator = declare(Generator)
        generator.state = as_seed(seed)
        game.copy_from(self)
        game.table.asked_first = self.table.pending
        if not deal_unknown(address(game.table), address(generator)):
            raise HandError("no deal of the hidden tiles fits what has been seen")
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank_view, (self.seat,), self.__getstate__()

    def __repr__(self) -> str:
        return f"<View of {self.seat}: {self.hand}>"


def _blank_game() -> Game:
    return Game.__new__(Game)


def _blank_view(seat: Any) -> View:
    view: View = View.__new__(View)
    view.viewer = named_seat(seat)
    return view
