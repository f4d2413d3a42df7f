"""Works a sheet's entries out: who dealt, who paid what, and where the match stands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tingpai.club.kongs import Kongs
from tingpai.club.sheet import EnteredWin, Entry, Sheet
from tingpai.errors import HandError, TingpaiError
from tingpai.messages import message_of
from tingpai.rules.model import Rules
from tingpai.rules.score_hand import LUCK, score
from tingpai.rules.stated import (
    Win,
    Winner,
    foul_payments,
    settled,
    shared_wins,
    win_by_patterns,
    win_by_total,
)
from tingpai.table.progress import Progress, table_points
from tingpai.tiles import SEATS, Seat

_USUAL_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Row:
    """Lists run by player. An entry with a `problem` moves no points, until it is corrected."""

    entry: Entry
    hand_number: int
    progress: Progress | None  # None after the match's end
    changes: tuple[int, ...]
    totals: tuple[int, ...]
    wins: tuple[Win, ...] = ()
    problem: str | None = None


@dataclass(slots=True)
class Ledger:
    rules: Rules
    players: Sequence[str]
    progress: Progress | None  # of the hand to come; None once the match is over
    hand_number: int = 1
    totals: tuple[int, ...] = (0,) * len(SEATS)
    rows: list[Row] = field(default_factory=list)
    _barred: dict[int, str] = field(default_factory=dict)  # who may not win, with the foul's sequel
    left: list[int] = field(default_factory=list)  # who has won in this hand, which goes on
    _fed_by: int | None = None  # the discarder of its first win, if that was shared
    _kongs: Kongs = field(init=False)

    def __post_init__(self) -> None:
        self._kongs = Kongs(self.rules.payments)

    @staticmethod
    def of(sheet: Sheet, entries: int | None = None) -> Ledger:
        """After so many entries, or all."""
        play = sheet.rules.play
        # People go on playing even where the rules' own match is one hand.
        progress = Progress(play if play.rounds else replace(play, rounds=_USUAL_ROUNDS))
        ledger = Ledger(sheet.rules, sheet.players, progress)
        for entry in sheet.entries[:entries]:
            ledger.add(entry)
        return ledger

    @property
    def table_points(self) -> tuple[float, ...]:
        return table_points(self.rules.play, self.totals)

    def add(self, entry: Entry) -> Row:
        now, number, problem = self.progress, self.hand_number, None
        changes: Sequence[int] = (0,) * len(SEATS)
        wins: list[Win] = []
        try:
            changes = self._changes(entry, wins)
        except TingpaiError as error:
            problem = message_of(error)
        self.totals = tuple(map(sum, zip(self.totals, changes, strict=True)))
        if now:
            self._move_on(entry, now)
        self.rows.append(Row(entry, number, now, tuple(changes), self.totals, (*wins,), problem))
        return self.rows[-1]

    def _changes(self, entry: Entry, wins: list[Win]) -> Sequence[int]:
        now = self.progress
        if entry.kind == "adjustment":
            return entry.points
        if now is None:
            raise HandError("the match was over before this entry")
        named = [entry.player, entry.discarder, *(win.player for win in entry.wins)]
        for gone in (player for player in self.left if player in named):
            raise HandError("{name} has won, and has left this hand", name=self.players[gone])
        by_seat, returned = [0] * len(SEATS), [0] * len(SEATS)
        if entry.kind == "kong":
            return self._kongs.pay(entry, self.left, entry.player in self._barred)
        if entry.kind == "draw":
            by_seat = self._ready_check(entry, now)
            settled_up = [*self.left, *(win.player for win in entry.wins)]
            returned = self._kongs.give_back({*range(len(SEATS))} - {*settled_up})
        elif entry.kind == "foul":
            if entry.player is None:
                raise HandError("a foul needs its player")
            by_seat = foul_payments(self.rules, entry.foul, now.seat_of(entry.player), now.streak)
            for seat in map(now.seat_of, self.left):
                by_seat[now.seat_of(entry.player)] += by_seat[seat]
                by_seat[seat] = 0
            returned = self._kongs.give_back([entry.player])
        elif entry.kind == "win":
            self._check_winners(entry)
            wins += [self._scored(win, entry.discarder, now) for win in entry.wins]
            for win in wins:
                if not win.legal:
                    raise HandError(
                        "{total} is under the minimum of {minimum}; enter it as a false win",
                        total=win.basic,
                        minimum=self.rules.minimum,
                    )
            liable = [None if w.liable is None else now.seat_of(w.liable) for w in entry.wins]
            by_seat = settled(wins, liable)
            if any(map(_follows_kong, entry.wins)):
                returned = self._kongs.give_back([entry.discarder], latest_only=True)
        return [by_seat[now.seat_of(player)] + back for player, back in enumerate(returned)]

    def _ready_check(self, entry: Entry, now: Progress) -> list[int]:
        """By seat. A dead hand collects nothing, but if it is ready it pays nothing."""
        by_seat, ready = [0] * len(SEATS), [win.player for win in entry.wins]
        if len(set(ready)) < len(ready):
            raise HandError("a ready player is named once")
        for win in entry.wins if self.rules.payments.ready_check else ():
            for payer in {*range(len(SEATS))} - {*ready, *self.left}:
                owed = self._scored(win, payer, now).payments[now.seat_of(payer)]
                owed *= win.player not in self._barred
                by_seat[now.seat_of(payer)] += owed
                by_seat[now.seat_of(win.player)] -= owed
        return by_seat

    def _check_winners(self, entry: Entry) -> None:
        winners = [win.player for win in entry.wins]
        if not winners or len(set(winners)) < len(winners):
            raise HandError("a win needs a winner, named once")
        if entry.discarder in winners:
            raise HandError("the winner cannot be the discarder")
        if len(winners) > 1 and entry.discarder is None:
            raise HandError("a self-draw has one winner")
        if len(winners) > 1 and len(winners) not in shared_wins(self.rules):
            raise HandError("under these rules, only the first in turn after the discarder wins")
        for win in entry.wins:
            if win.player in self._barred:
                raise HandError(
                    "{name} cannot win this hand, after a foul in it", name=self.players[win.player]
                )
            if win.liable == win.player:
                raise HandError("the winner cannot be liable")

    def _scored(self, win: EnteredWin, giver: int | None, now: Progress) -> Win:
        if [win.total, win.patterns, win.hand].count(None) != 2:
            raise HandError("give a win by one of its total, its patterns and its tiles")
        seat, round = now.seat_of(win.player), now.round or Seat.E
        discarder = None if giver is None else now.seat_of(giver)
        gone = tuple(map(now.seat_of, self.left))
        if win.hand is not None:
            return score(
                win.hand,
                self.rules,
                self_drawn=discarder is None,
                seat=seat,
                round=round,
                discarder=discarder,
                streak=now.streak,
                last_copy="last-copy" in win.luck,
                last_tile="last-tile" in win.luck,
                kong_tile="kong-tile" in win.luck,
                luck=[name for name in win.luck if name in LUCK],
                gone=gone,
            )
        robbed = discarder is not None and "kong-tile" in win.luck
        winner = Winner(seat, discarder, round, now.streak, win.concealed, robbed, gone)
        if win.patterns is not None:
            return win_by_patterns(self.rules, win.patterns, winner)
        return win_by_total(self.rules, None if win.total == "limit" else win.total, winner)

    def _move_on(self, entry: Entry, now: Progress) -> None:
        offender = None
        if entry.kind == "foul" and entry.player is not None:
            sequel = self._barred[entry.player] = getattr(self.rules.fouls, entry.foul).sequel
            if sequel != "end" and [*self._barred.values()].count("sit-out") < len(SEATS) - 1:
                return
            offender = now.seat_of(entry.player)
        elif entry.kind not in ("win", "draw"):
            return
        if entry.kind == "win":
            is_shared_first = len(entry.wins) > 1 and not self.left
            self._fed_by = entry.discarder if is_shared_first else self._fed_by
            self.left += [win.player for win in entry.wins if win.player not in self.left]
            if 0 < len(self.left) < self.rules.play.wins_to_end:
                return
        fed_by = None if self._fed_by is None else now.seat_of(self._fed_by)
        self.progress = now.after([*map(now.seat_of, self.left)], offender, fed_by)
        self.hand_number += 1
        self._barred, self.left, self._fed_by = {}, [], None
        self._kongs = Kongs(self.rules.payments)


def _follows_kong(win: EnteredWin) -> bool:
    return "after-kong" in win.luck or "discard_after_kong" in (win.patterns or ())


def tried(sheet: Sheet, entry: Entry, place: int) -> Row:
    """The row that an entry would make at this place."""
    return Ledger.of(sheet, place).add(entry)


def enter(sheet: Sheet, entry: Entry, place: int, inserts: bool) -> None:
    """Refuse an entry that is wrong in its place. Later ones that it upsets are kept."""
    if place == len(sheet.entries) and entry.kind != "adjustment" and is_over(sheet):
        raise HandError("the match is over")
    if problem := tried(sheet, entry, max(place, 0)).problem:
        raise HandError(problem)
    sheet.put(entry, place, inserts)


def is_over(sheet: Sheet, ledger: Ledger | None = None) -> bool:
    return sheet.stopped or (ledger or Ledger.of(sheet)).progress is None
