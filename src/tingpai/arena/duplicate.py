"""Plays one wall once for each way of seating the bots."""

from __future__ import annotations

import copy
import hashlib
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Any

from tingpai.bots.base import Bot, Entrant, is_bot
from tingpai.bots.registry import as_bot
from tingpai.bots.runner import play_game
from tingpai.botzone.clock import DEFAULT_TIME_LIMIT, TimeLimit
from tingpai.botzone.programs import ProgramBot, make_player
from tingpai.records.reading import Entry, read_entries
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.breakdown import main_pattern
from tingpai.rules.model import Rules
from tingpai.table.game import Game, View
from tingpai.table.record import EventKind, Record
from tingpai.tiles import SEATS, Seat

PLAYERS = range(len(SEATS))
# Each lists the players from East to North.
ROTATIONS = tuple(tuple((first + seat) % len(SEATS) for seat in PLAYERS) for first in PLAYERS)
PERMUTATIONS = tuple(permutations(PLAYERS))
_LONGEST_CAUSE = 300


@dataclass(frozen=True, slots=True)
class Schedule:
    """All that decides the games of any wall."""

    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int = 0
    contest: bool = False
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT
    given_names: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Players of one name are pooled, so two that differ never get the same."""
        if self.given_names:
            return self.given_names
        alike: dict[str, list[Entrant]] = {}
        names = []
        for entrant in self.entrants:
            known = alike.setdefault(name := _name_of(entrant), [])
            if entrant not in known:
                known.append(entrant)
            names.append(f"{name} #{place + 1}" if (place := known.index(entrant)) else name)
        return tuple(names)

    @property
    def seatings(self) -> tuple[tuple[int, ...], ...]:
        return PERMUTATIONS if self.contest else ROTATIONS

    def game_names(self, wall: int) -> list[str]:
        return [f"wall {wall} game {number + 1}" for number in range(len(self.seatings))]


@dataclass(slots=True)
class Tally:
    """One player's sums over the games of one wall."""

    points: int = 0
    wins: int = 0
    self_draws: int = 0
    deal_ins: int = 0
    win_totals: int = 0
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    fouls: list[tuple[int, str, str]] = field(default_factory=list)  # game, kind, cause
    win_turns: int = 0  # the discards that it made before its wins
    patterns: list[str] = field(default_factory=list)  # the dearest of each win


@dataclass(frozen=True, slots=True)
class WallOutcome:
    wall: int  # counted from 1, as its games are
    drawn: int
    tallies: tuple[Tally, ...]  # by player


def play_wall(
    schedule: Schedule, wall: int, keep_records: bool = False
) -> tuple[WallOutcome, list[Record]]:
    """The bots are new, so nothing carries over from whichever wall was played before."""
    tallies = tuple(Tally() for _ in PLAYERS)
    names, titles = schedule.names, schedule.game_names(wall)
    records = []
    drawn = 0
    deal = Game(schedule.rules, _seed(schedule, wall, "wall"), round=SEATS[(wall - 1) % len(SEATS)])
    # A seat has the same luck whoever sits there, and its seed tells nothing of the tiles.
    luck = _seed(schedule, wall, "bots") % (1 << 28)
    seed_shared_generators(luck)
    with new_bots(schedule) as bots:
        timed = [_Timed(bot, tally) for bot, tally in zip(bots, tallies, strict=True)]
        for number, seating in enumerate(schedule.seatings, 1):
            seed_shared_generators(luck)
            game = play_game(deal.copy(), [timed[player] for player in seating], luck)
            record = game.record
            _add_game(game, record, number, [tallies[player] for player in seating])
            drawn += record.result is not None and record.result.kind == "draw"
            if keep_records:
                players = tuple(names[player] for player in seating)
                records.append(replace(record, players=players, name=titles[number - 1]))
    return WallOutcome(wall, drawn, tallies), records


def holds_games(path: Path, names: Sequence[str]) -> bool:
    """Whether a file has just those games, and each replays to the result that it states."""
    return list(names) == [
        isinstance(entry, Entry) and entry.matches_record and entry.record.name
        for entry in read_entries(path)
    ]


@contextmanager
def new_bots(schedule: Schedule) -> Iterator[list[Bot]]:
    with ExitStack() as leaving:
        bots = []
        by_name = partial(make_player, time_limit=schedule.time_limit, rules=schedule.rules)
        for entrant in schedule.entrants:
            bot = as_bot(copy.deepcopy(entrant) if is_bot(entrant) else entrant, by_name)
            if hasattr(bot, "close"):
                leaving.callback(bot.close)
            if isinstance(bot, ProgramBot):
                bot.try_out()
            bots.append(bot)
        yield bots


def _add_game(game: Game, record: Record, number: int, by_seat: Sequence[Tally]) -> None:
    for tally, points in zip(by_seat, game.scores, strict=True):
        tally.points += points
    wins = game.wins
    for win in wins:
        by_seat[win.seat].wins += 1
        by_seat[win.seat].self_draws += win.discarder is None
        by_seat[win.seat].win_totals += win.total
        by_seat[win.seat].win_turns += _discards_of(record, win.seat)
        by_seat[win.seat].patterns += filter(None, [main_pattern(win.patterns)])
    if wins and wins[0].discarder is not None:
        by_seat[wins[0].discarder].deal_ins += 1
    for event in record.events:
        if event.kind is EventKind.FOUL:
            by_seat[event.seat].fouls.append(
                (number, str(event.foul), event.cause[:_LONGEST_CAUSE])
            )


def _discards_of(record: Record, seat: Seat) -> int:
    own = (event.action for event in record.events if event.seat is seat and event.action)
    return sum(action.kind in (ActionKind.DISCARD, ActionKind.DECLARE) for action in own)


class _Timed:
    def __init__(self, bot: Bot, tally: Tally) -> None:
        self._act = partial(self._time, bot.act)
        self._tally = tally
        if hasattr(bot, "start_game"):
            self.start_game = bot.start_game
        # An outside program does its thinking as it hears of each step.
        if hasattr(bot, "listen"):
            self.listen = partial(self._time, bot.listen)

    def act(self, view: View) -> Action | str:
        self._tally.moves += 1
        action: Action | str = self._act(view)
        return action

    def _time(self, method: Callable[[View], Any], view: View) -> Any:
        start = time.perf_counter()
        try:
            return method(view)
        finally:
            taken = time.perf_counter() - start
            self._tally.seconds += taken
            self._tally.slowest = max(self._tally.slowest, taken)


def _seed(schedule: Schedule, wall: int, purpose: str) -> int:
    """Hashed, so that runs with neighbouring seeds share no wall."""
    return int.from_bytes(hashlib.sha256(f"{purpose} {schedule.seed} {wall}".encode()).digest()[:8])


def seed_shared_generators(seed: int) -> None:
    """For bots that call `random.choice` and the like."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)


def _name_of(entrant: Entrant) -> str:
    if isinstance(entrant, str):
        return entrant
    if isinstance(entrant, partial):
        return _name_of(entrant.func)
    maker: Any = entrant if hasattr(entrant, "__qualname__") else type(entrant)
    return f"{maker.__module__}:{maker.__qualname__}"
