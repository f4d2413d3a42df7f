"""What the walls add up to. The games of a wall share its luck, so a wall is one observation."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from tingpai.arena.duplicate import PLAYERS, Schedule, WallOutcome

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class FoulCause:
    kind: str
    cause: str
    count: int
    wall: int  # where it first happened
    game: int


@dataclass(frozen=True, slots=True)
class Standing:
    """Means and rates are per game played."""

    name: str
    mean: float
    ci95: Interval | None  # None for a single wall
    points: int
    ranking_points: float
    win_rate: float
    win_rate_ci95: Interval | None
    self_draw_rate: float
    deal_in_rate: float
    mean_win_total: float | None  # None without a win
    seconds_per_move: float
    slowest_move: float
    fouls: int
    foul_causes: tuple[FoulCause, ...]  # the most frequent first


@dataclass(frozen=True, slots=True)
class Lead:
    """The points a game by which one bot is ahead of another, paired by wall."""

    name: str
    over: str
    mean: float
    ci95: Interval | None


@dataclass(frozen=True, slots=True)
class ArenaResult:
    rules: str
    seed: int
    contest: bool
    walls: int
    games: int
    draw_rate: float
    players: tuple[Standing, ...]  # in the order given
    bots: tuple[Standing, ...]  # one for each name, its players pooled; the best mean first
    leads: tuple[Lead, ...]  # of each bot over each that is below it


def summarise(schedule: Schedule, outcomes: Iterable[WallOutcome]) -> ArenaResult:
    walls = sorted(outcomes, key=lambda outcome: outcome.wall)
    names, games_a_wall = schedule.names, len(schedule.seatings)
    copies = {name: [player for player in PLAYERS if names[player] == name] for name in names}
    pooled = [_standing(name, players, walls, games_a_wall) for name, players in copies.items()]
    pooled.sort(key=lambda standing: -standing.mean)
    means = {name: _wall_means(players, walls, games_a_wall) for name, players in copies.items()}
    leads = []
    for ahead, behind in combinations([standing.name for standing in pooled], 2):
        gaps = [first - second for first, second in zip(means[ahead], means[behind], strict=True)]
        leads.append(Lead(ahead, behind, statistics.fmean(gaps), interval(gaps)))
    games = len(walls) * games_a_wall
    return ArenaResult(
        schedule.rules.name,
        schedule.seed,
        schedule.contest,
        len(walls),
        games,
        sum(outcome.drawn for outcome in walls) / games,
        tuple(_standing(names[player], [player], walls, games_a_wall) for player in PLAYERS),
        tuple(pooled),
        tuple(leads),
    )


def interval(values: Sequence[float]) -> Interval | None:
    """Student's 95% interval for the mean. One value gives none."""
    if len(values) < 2:
        return None
    from scipy.special import stdtrit

    mean = statistics.fmean(values)
    variance = math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1)
    margin = float(stdtrit(len(values) - 1, 0.975)) * math.sqrt(variance / len(values))
    return mean - margin, mean + margin


def ranking_points(points: Sequence[int]) -> list[float]:
    """4, 3, 2 and 1 for one wall. Players who tie share theirs equally."""
    return [sum(other < own for other in points) + (points.count(own) + 1) / 2 for own in points]


def _wall_means(
    players: Sequence[int], walls: Sequence[WallOutcome], games_a_wall: int
) -> list[float]:
    games = games_a_wall * len(players)
    return [sum(wall.tallies[player].points for player in players) / games for wall in walls]


def _standing(
    name: str, players: Sequence[int], walls: Sequence[WallOutcome], games_a_wall: int
) -> Standing:
    tallies = [wall.tallies[player] for wall in walls for player in players]
    games = len(tallies) * games_a_wall
    wins = sum(tally.wins for tally in tallies)
    moves = sum(tally.moves for tally in tallies)
    points = sum(tally.points for tally in tallies)
    ranks = [ranking_points([tally.points for tally in wall.tallies]) for wall in walls]
    seatings = games_a_wall * len(players)
    bounds = interval([sum(wall.tallies[p].wins for p in players) / seatings for wall in walls])
    return Standing(
        name=name,
        mean=points / games,
        ci95=interval(_wall_means(players, walls, games_a_wall)),
        points=points,
        ranking_points=sum(rank[player] for rank in ranks for player in players),
        win_rate=wins / games,
        win_rate_ci95=bounds and (max(bounds[0], 0.0), min(bounds[1], 1.0)),
        self_draw_rate=sum(tally.self_draws for tally in tallies) / games,
        deal_in_rate=sum(tally.deal_ins for tally in tallies) / games,
        mean_win_total=sum(tally.win_totals for tally in tallies) / wins if wins else None,
        seconds_per_move=sum(tally.seconds for tally in tallies) / max(moves, 1),
        slowest_move=max(tally.slowest for tally in tallies),
        fouls=sum(len(tally.fouls) for tally in tallies),
        foul_causes=_foul_causes(players, walls),
    )


def _foul_causes(players: Sequence[int], walls: Sequence[WallOutcome]) -> tuple[FoulCause, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    first: dict[tuple[str, str], tuple[int, int]] = {}
    for wall in walls:
        for game, kind, cause in sorted(f for p in players for f in wall.tallies[p].fouls):
            counts[kind, cause] += 1
            first.setdefault((kind, cause), (wall.wall, game))
    return tuple(FoulCause(*key, count, *first[key]) for key, count in counts.most_common())
