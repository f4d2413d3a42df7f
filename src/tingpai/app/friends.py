"""Tables with friends. Each answer for a seat is made from that seat's view alone."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from annotated_types import Interval
from typing_extensions import TypedDict

from tingpai.answers import tables
from tingpai.answers.advice import AdviceDocument, advice_document, advice_on
from tingpai.answers.question import seat_name
from tingpai.answers.review import review_document
from tingpai.app.calls import Calls, Fault, Language, Limit, Skip, Word, listing
from tingpai.app.changes import Sight
from tingpai.app.folders import ConflictError, MissingError
from tingpai.app.gathering import Chair, Gathering, SavedTable, TableOptions
from tingpai.app.reviews import HandReview
from tingpai.app.store import Store
from tingpai.coach.reviewing import review
from tingpai.errors import TingpaiError
from tingpai.records.packed_rules import pack_rules
from tingpai.rules.actions import Action
from tingpai.table.replay import replay
from tingpai.tiles import SEATS

Player = Annotated[int, Interval(ge=0, le=3)]
_TABLES_IN_MEMORY = 200
_LOG_EVENTS = 12


class ChairDocument(TypedDict):
    """A chair with no `name` is free, and a bot's once the table starts."""

    name: str | None
    is_lent: bool
    is_away: bool


class Lobby(TypedDict):
    """What anybody who is invited may know. `chairs` run by player, as of the first deal."""

    id: str
    rules: str
    options: TableOptions
    chairs: list[ChairDocument]
    has_started: bool
    is_over: bool


class SeatedGame(tables.PositionDocument):
    """A move names the `step` that it answers. `is_waiting` says that this seat has answered."""

    step: int
    hand_number: int
    is_offering: bool
    is_waiting: bool
    can_undo: bool
    can_hint: bool
    changed_seats: bool
    table_points: list[float]
    ending: tables.EndingDocument | None
    log: list[tables.EventDocument]


class SeatState(Lobby):
    """`deadline` is in seconds on the server's clock, which each pushed `beat` gives."""

    player: int
    game: SeatedGame | None
    deadline: float | None


class _Room:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.gathering: Gathering | None = None
        self.seen: dict[tuple[int, str], SeatedGame] = {}  # by player and language, until a change


class Friends(Calls):
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        super().__init__(store)
        self._clock = clock
        self._rooms: dict[str, _Room] = {}
        self._lock = threading.Lock()

    def open_table(self, *, rules: Word = "mcr", options: TableOptions | None = None) -> Lobby:
        """With no seed to give: whoever knew it would know every tile."""
        saved = SavedTable(
            settings=pack_rules(self._store.rules(rules)),
            options=options or TableOptions(),
            seed=secrets.randbits(128),
            chairs=[Chair() for _ in SEATS],
        )
        table, path = self._store.tables.new()
        saved.write(path)
        return self.show_table(table)

    def list_tables(
        self, skip: Skip = 0, limit: Limit = 20, lang: Language = "en"
    ) -> list[Lobby | Fault]:
        """The latest first."""
        return listing(self._store.tables.names()[skip : skip + limit], self.show_table, lang)

    def show_table(self, table: str) -> Lobby:
        with self._entering(table) as gathering:
            return self._lobby(table, gathering)

    def delete_table(self, table: str) -> None:
        with self._room(table).lock:
            self._store.tables.remove(table)
            self._room(table).gathering = None
        self._store.changes.announce(table)

    def join_table(self, table: str, name: str) -> tuple[int, str]:
        """The player's number, drawn by lot, and their ticket."""
        with self._changing(table) as gathering:
            player = gathering.sit(name)
            return player, gathering.saved.chairs[player].ticket

    def ticket_of(self, table: str, player: int) -> str:
        with self._entering(table) as gathering:
            return gathering.saved.chairs[player].ticket

    def start_table(self, table: str) -> Lobby:
        """Bots take the free seats."""
        with self._changing(table) as gathering:
            gathering.start(self._clock())
            return self._lobby(table, gathering)

    def lend_seat(self, table: str, player: Player, *, is_lent: bool = True) -> Lobby:
        """Hand a seat to a bot, or give it back."""
        with self._changing(table) as gathering:
            gathering.lend(player, is_lent)
            return self._lobby(table, gathering)

    def show_seat(self, table: str, player: Player, lang: Language = "en") -> SeatState:
        with self._entering(table) as gathering:
            return self._state(table, gathering, player, lang)

    def watch_seat(self, table: str, player: Player, lang: Language = "en") -> Sight:
        """The table moves on only while somebody watches it."""
        with self._entering(table) as gathering:
            if gathering.advance(self._clock()):
                self._save(table, gathering)
            due = gathering.due
            seconds = None if due is None else max(due - self._clock(), 0)
            return Sight(self._state(table, gathering, player, lang), seconds)

    def play_at_table(
        self, table: str, player: Player, lang: Language = "en", *, step: int, move: Word
    ) -> SeatState:
        """Besides a move: `wait` lengthens an offer, `next` follows a hand, `undo` goes back."""
        with self._entering(table) as gathering:
            is_secret = gathering.offer is not None and move != "wait"
            # Neither lending a seat nor a secret answer counts as a step.
            is_for_bot = gathering.saved.chairs[player].is_lent and move not in ("wait", "next")
            if gathering.saved.step != step or is_for_bot:
                raise ConflictError("the game has moved on since then, so that was not played")
            if move == "wait":
                gathering.ask_to_wait(player, self._clock())
            elif move == "next":
                gathering.go_on(player)
            elif move == "undo":
                gathering.undo(player, self._clock())
            elif player in gathering.saved.answers and not gathering.moves_of(player):
                raise ConflictError("you have answered already, and that answer stands")
            else:
                gathering.play(player, Action.parse(move), self._clock())
            self._save(table, gathering, player if is_secret else None)
            return self._state(table, gathering, player, lang)

    def hint_at_table(self, table: str, player: Player, lang: Language = "en") -> AdviceDocument:
        with self._entering(table) as gathering:
            if not gathering.saved.options.hints:
                raise TingpaiError("this table was opened without hints")
            view, series = gathering.deciding_view(player), gathering.series
            standings = series.company.standings if series else None
        if view is None:
            raise TingpaiError("this seat has nothing to decide now")
        return advice_document(advice_on(view, standings=standings), lang)

    def review_own_hand(
        self, table: str, player: Player, number: int, lang: Language = "en"
    ) -> HandReview:
        """One's own play in a finished hand. The other hands stay hidden."""
        with self._entering(table) as gathering:
            series = gathering.series
            count = len(series.hands) - (not gathering.hand_is_over)
            if not 1 <= number <= count:
                raise MissingError(
                    "there is no hand {number}: this record has {count} to review",
                    number=number,
                    count=count,
                )
            record = series.records()[number - 1]
            seat = SEATS[series.order_of(number - 1).index(player)]
        found = review_document(review(record, seat), lang)
        ending = tables.ending_document(replay(record), lang, seat)
        return {**found, "frames": tables.own_frames(record, seat, lang), "ending": ending}

    def _room(self, table: str) -> _Room:
        with self._lock:
            if table not in self._rooms:
                self._store.tables.file(table)
                for name in list(self._rooms)[: -_TABLES_IN_MEMORY + 1]:
                    # Its lock is kept, for whoever is on the way to it.
                    if not self._store.changes.is_watched(name):
                        self._rooms[name].gathering, self._rooms[name].seen = None, {}
                self._rooms[table] = _Room()
            return self._rooms[table]

    @contextmanager
    def _entering(self, table: str) -> Iterator[Gathering]:
        room = self._room(table)
        with room.lock:
            gathering = room.gathering or Gathering(
                SavedTable.read(self._store.tables.file(table)), self._clock()
            )
            room.gathering = gathering
            yield gathering

    @contextmanager
    def _changing(self, table: str) -> Iterator[Gathering]:
        with self._entering(table) as gathering:
            yield gathering
            self._save(table, gathering)

    def _save(self, table: str, gathering: Gathering, only: int | None = None) -> None:
        """If the disk refuses, the change has not been made. `only` one player may hear of it."""
        room = self._rooms[table]
        room.seen = {key: game for key, game in room.seen.items() if only not in (None, key[0])}
        try:
            if gathering.hand_is_over and gathering.series.is_over:
                self._store.save_record(table, gathering.series.finished_records())
            gathering.saved.write(self._store.tables.file(table))
        except TingpaiError:
            room.gathering = None
            raise
        self._store.changes.announce(table if only is None else f"{table}/{only}")

    def _lobby(self, table: str, gathering: Gathering) -> Lobby:
        return {
            "id": table,
            "rules": gathering.series.rules.name,
            "options": gathering.saved.options,
            "chairs": [
                {
                    "name": chair.name,
                    "is_lent": chair.is_lent,
                    "is_away": not self._store.changes.is_watched(f"{table}/{player}"),
                }
                for player, chair in enumerate(gathering.saved.chairs)
            ],
            "has_started": gathering.has_started,
            "is_over": gathering.hand_is_over and gathering.series.is_over,
        }

    def _state(self, table: str, gathering: Gathering, player: int, lang: str) -> SeatState:
        seen = self._rooms[table].seen
        if gathering.has_started and (player, lang) not in seen:
            seen[player, lang] = _seated_game(gathering, player, lang)
        return {
            **self._lobby(table, gathering),
            "player": player,
            "game": seen.get((player, lang)),
            "deadline": gathering.deadline,
        }


def _seated_game(gathering: Gathering, player: int, lang: str) -> SeatedGame:
    series, seat, offer = gathering.series, gathering.seat_of(player), gathering.offer
    view, moves = gathering.shown_view(player), gathering.moves_of(player)
    position = tables.shared_position(view, offer, moves, lang, series.company)
    if not offer and (turn := series.game.to_act):
        position["table"]["turn"] = seat_name(turn)
    is_over = gathering.hand_is_over
    return {
        **position,
        "step": gathering.saved.step,
        "hand_number": len(series.hands),
        "is_offering": offer is not None,
        "is_waiting": player in gathering.saved.answers,
        "can_undo": gathering.may_undo(player),
        "can_hint": gathering.saved.options.hints and len(moves) > 1,
        "changed_seats": series.has_changed_seats,
        "table_points": series.table_points if is_over else [],
        "ending": tables.ending_document(series.game, lang, seat) if is_over else None,
        "log": tables.log_documents(view.events[-_LOG_EVENTS:], seat, lang),
    }
