"""Any number of bots: each pair plays two against two, in an arena folder of its own."""

from __future__ import annotations

import hashlib
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Literal, NamedTuple

from tingpai.arena.duplicate import PLAYERS, ROTATIONS, Schedule, WallOutcome
from tingpai.arena.run import check_arena, play_walls
from tingpai.arena.standings import Interval, Lead, interval
from tingpai.botzone.clock import TimeLimit
from tingpai.botzone.programs import make_player
from tingpai.errors import TingpaiError
from tingpai.jobs.folders import Job, claim_folder
from tingpai.messages import Message
from tingpai.rules.model import Rules
from tingpai.rules.plain_data import hand_rules_table

MAX_BOTS = 64
RECORDED_WALLS = 25  # of each pair
_JOB = Job(Message("league"), "tingpai-league 1", lambda out: any(out.glob("*/walls.jsonl")))
# A sequential test errs at most once in 20 either way.
_BOUND = math.log(19)
_FEWEST_WALLS = 50  # before the spread of the walls is believed


class League(NamedTuple):
    rules: Rules
    folder: Path
    seed: int
    time_limit: TimeLimit
    workers: int | None
    ray: str | bool


class Pairing(NamedTuple):
    """The first bot is players 0 and 1: seated alternately, two of a wall's games would repeat."""

    bots: tuple[str, str]
    folder: Path
    walls: list[WallOutcome]

    def leads(self, name: str) -> list[float]:
        """For each wall, the points a game by which this bot was ahead."""
        signs = [1 if self.bots[player // 2] == name else -1 for player in PLAYERS]
        totals = (
            sum(s * t.points for s, t in zip(signs, w.tallies, strict=True)) for w in self.walls
        )
        return [total / (2 * len(ROTATIONS)) for total in totals]

    def lead(self) -> Lead:
        ahead, behind = sorted(self.bots, key=lambda name: -sum(self.leads(name)))
        return Lead(ahead, behind, statistics.fmean(self.leads(ahead)), interval(self.leads(ahead)))


class Rating(NamedTuple):
    points: float  # a game, above the league's mean
    ci95: Interval | None


@dataclass(frozen=True, slots=True)
class Trial:
    """`walls` is where it stopped."""

    name: str
    against: str
    margin: float
    verdict: Literal["better", "no-better", "undecided"]
    walls: int


def play_league(
    league: League, bots: Sequence[str], walls: int, progress: Callable[[int], object] = int
) -> list[Pairing]:
    """`progress` is told the walls done, over all the pairs."""
    _check(league, bots, walls)
    with _claimed(league):
        return [
            _play_pair(league, pair, walls, lambda done, n=n: progress(n * walls + done))  # type: ignore[misc]
            for n, pair in enumerate(combinations(bots, 2))
        ]


def run_trial(
    league: League,
    bots: Sequence[str],
    margin: float,
    walls: int,
    progress: Callable[[int], object] = int,
) -> tuple[Trial, Pairing]:
    """Wald's test of whether the first bot leads by `margin` points a game, or by none."""
    _check(league, bots, walls)
    if len(bots) != 2 or not 0 < margin < math.inf:
        raise TingpaiError("a sequential test takes two bots, and a margin above 0")
    played = 0
    with _claimed(league):
        while True:
            played = min(max(played + _FEWEST_WALLS, played * 5 // 4), walls)
            pairing = _play_pair(league, (bots[0], bots[1]), played, progress)
            for count, odds in _log_odds(pairing.leads(bots[0]), margin):
                if abs(odds) >= _BOUND:
                    trial = Trial(
                        bots[0], bots[1], margin, "better" if odds > 0 else "no-better", count
                    )
                    return trial, pairing._replace(walls=pairing.walls[:count])
            if played == walls:
                return Trial(bots[0], bots[1], margin, "undecided", walls), pairing


def _log_odds(leads: Sequence[float], margin: float) -> Iterator[tuple[int, float]]:
    """After each wall in turn, so that the verdict does not depend on how the work was shared."""
    total = squares = 0.0
    for count, lead in enumerate(leads, 1):
        total, squares = total + lead, squares + lead**2
        if count >= _FEWEST_WALLS:
            variance = max((squares - total**2 / count) / (count - 1), 1e-9)
            yield count, margin * (total - count * margin / 2) / variance


def ratings(bots: Sequence[str], pairings: Sequence[Pairing]) -> dict[str, Rating]:
    """Least squares on the pairs' leads. Since every pair has met, each is a mean of leads."""
    found = {}
    for name in bots:
        own = [pairing.leads(name) for pairing in pairings if name in pairing.bots]
        bounds = [each for each in map(interval, own) if each]
        points = sum(map(statistics.fmean, own)) / len(bots)
        margin = math.hypot(*((high - low) / 2 for low, high in bounds)) / len(bots)
        found[name] = Rating(points, (points - margin, points + margin) if bounds else None)
    return dict(sorted(found.items(), key=lambda item: -item[1].points))


def _check(league: League, bots: Sequence[str], walls: int) -> None:
    if not 2 <= len(set(bots)) == len(bots) <= MAX_BOTS:
        raise TingpaiError("a league takes from 2 to {most} different bots", most=MAX_BOTS)
    check_arena([*bots[:2]] * 2, walls, league.workers, league.time_limit)
    for name in bots:  # A misspelt name should not wait for its turn.
        getattr(make_player(name, time_limit=league.time_limit, rules=league.rules), "close", int)()


def _claimed(league: League) -> AbstractContextManager[None]:
    rules = hand_rules_table(league.rules)
    settings = {"seed": league.seed, "time_limit": league.time_limit, "rules": rules}
    return claim_folder(league.folder, _JOB, settings)


def _play_pair(
    league: League, pair: tuple[str, str], walls: int, progress: Callable[[int], object]
) -> Pairing:
    """Each pair has walls of its own, so that the pairs' errors are independent."""
    first, second = sorted(pair)
    digest = hashlib.sha256(repr((league.seed, first, second)).encode()).digest()
    seed, folder = int.from_bytes(digest[:6]), league.folder / f"pair-{digest[:6].hex()}"
    schedule = Schedule(
        (first, first, second, second), league.rules, seed, False, league.time_limit
    )
    for count, records in ((min(walls, RECORDED_WALLS), True), (walls, False)):
        outcomes = play_walls(
            schedule, count, league.workers, league.ray, folder, records, progress
        )
    return Pairing((first, second), folder, outcomes)
