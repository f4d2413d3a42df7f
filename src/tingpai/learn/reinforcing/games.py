"""Self-play games, turned into the arrays that the two networks learn from."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tingpai.bots.base import Bot
from tingpai.bots.master import MasterBot
from tingpai.bots.registry import make_bot
from tingpai.judge.pricing import Judge
from tingpai.judge.weights import MasterWeights
from tingpai.learn.reinforcing.episodes import HORIZON, STREAKS, Episode, Trail, is_discard
from tingpai.learn.reinforcing.explorer import Explorer, Glimpse, Step
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.tiles import KINDS, SEATS

Array = NDArray[Any]

# How far a value's target looks past the next turn's estimate, toward what really happened.
TRACE = 0.7
CURIOSITY = 0.8
# Rivals that are ready are rare and teach the most, so more of them are kept.
READY_SHARE, OTHER_SHARE = 0.6, 0.15
SOON = 3  # discards
# The share of tables with past versions at them, and with three weak bots.
_PAST_TABLES, _WEAK_TABLES = 0.25, 0.03


class Choices(NamedTuple):
    """Decisions whose discard, if any, did not deal in. Money is in the networks' unit.

    Where there are two columns, they are of the choice played and of the one tried on a duplicate.
    """

    table_features: Array
    choice_features: Array
    priors: Array
    wins: Array
    targets: Array  # the value of the one played
    forked: Array
    gaps: Array  # how much better the other one did


class Readings(NamedTuple):
    inputs: Array
    ready: Array
    wins: Array
    costs: Array
    held: Array
    discards: Array


@dataclass(frozen=True, slots=True)
class Assignment:
    rules: tuple[Rules, ...]  # taken in turn
    weights: MasterWeights
    past: MasterWeights | None  # None for `search`
    games: int
    seed: str


class _Lesson(NamedTuple):
    step: Step
    target: float
    won: bool
    gap: float | None = None
    other_wins: float = 0


def play_assignment(task: Assignment) -> tuple[Choices, Readings]:
    random = Random(task.seed)
    explorers = [Explorer(Judge(rules, task.weights), random) for rules in task.rules]
    past: Bot = MasterBot(task.past) if task.past else make_bot("search")
    weak: list[Any] = [make_bot("random"), make_bot("efficiency")]
    weak[0].start_game(random.getrandbits(32))
    choices, readings = [], []
    for number in range(task.games):
        turn = number * len(task.rules) // task.games
        rules, lot = task.rules[turn], random.random()
        others = dict.fromkeys(random.sample(SEATS, random.randint(1, 2)), past)
        if lot < _WEAK_TABLES:
            others = dict.fromkeys(random.sample(SEATS, 3), weak[lot < _WEAK_TABLES / 3])
        elif lot > _WEAK_TABLES + _PAST_TABLES:
            others = {}
        streak = random.choice(STREAKS) if rules.payments.streak_units else 0
        game = Game(rules, random.getrandbits(64), round=random.choice(SEATS), streak=streak)
        episode = Episode(game, explorers[turn], others, (READY_SHARE, OTHER_SHARE), CURIOSITY)
        unit = task.weights.unit_for(rules)
        choices += _lessons(episode, unit)
        readings += _reading_rows(episode, unit)
    return _stack_choices(choices), _stack_readings(readings)


def _lessons(episode: Episode, unit: float) -> list[_Lesson]:
    lessons = {}
    for seat, trail in episode.trails.items():
        for place, target in enumerate(_values_if_safe(trail, unit, TRACE)):
            if target is not None:
                lessons[seat, place] = _Lesson(trail.steps[place], target, trail.won)
    for seat, place, trail in episode.forks:
        played = _values_if_safe(_stretch(episode.trails[seat], place), unit, 1)[0]
        tried = _values_if_safe(trail, unit, 1)[0]
        if played is not None and tried is not None:
            wins = trail.steps[-1].best.win_chance if trail.score is None else trail.won
            lessons[seat, place] = lessons[seat, place]._replace(
                gap=tried - played, other_wins=wins
            )
    return list(lessons.values())


def _stretch(trail: Trail, start: int) -> Trail:
    """From a step, for as long as a duplicate of it is played."""
    turns = [n for n in range(start + 1, len(trail.steps)) if is_discard(trail.steps[n])]
    if len(turns) >= HORIZON:
        return Trail(trail.steps[start : turns[HORIZON - 1] + 1])
    return Trail(trail.steps[start:], trail.score, trail.won, trail.dealt_in)


def _values_if_safe(trail: Trail, unit: float, trace: float) -> list[float | None]:
    """What followed each step was worth; None for one that dealt in, or that nothing followed.

    Whether a discard deals in is left out, and its expected cost stands in. That removes the
    largest luck of the game from what the policy has to learn.
    """
    values = []
    value = None if trail.score is None or trail.dealt_in else trail.score / unit
    for step in reversed(trail.steps):
        values.append(value)
        surprise = 0 if value is None else (1 - step.best.risk) * (value - step.best.if_safe)
        value = step.best.points + surprise * (trace if is_discard(step) else 1)
    return values[::-1]


def _reading_rows(episode: Episode, unit: float) -> list[tuple[Glimpse, bool, float, list[int]]]:
    winners = {win.seat for win in episode.game.wins}
    return [
        (glimpse, glimpse.seat in winners, unit, episode.rivers[glimpse.seat][made : made + SOON])
        for glimpse, made in episode.glimpses
    ]


def _stack_choices(lessons: list[_Lesson]) -> Choices:
    steps = [lesson.step for lesson in lessons]
    pairs = [(step.best, step.other or step.best) for step in steps]
    features = _stacked([option.features for pair in pairs for option in pair], np.float32)
    return Choices(
        _stacked([step.table_features for step in steps], np.float32).astype(np.float16),
        features.reshape(len(steps), 2, -1).astype(np.float16),
        np.array([(best.prior, other.prior) for best, other in pairs], np.float32),
        np.array([(lesson.won, lesson.other_wins) for lesson in lessons], np.float32),
        np.array([lesson.target for lesson in lessons], np.float32),
        np.array([lesson.gap is not None for lesson in lessons]),
        np.array([lesson.gap or 0 for lesson in lessons], np.float32),
    )


def _stack_readings(rows: list[tuple[Glimpse, bool, float, list[int]]]) -> Readings:
    glimpses, wins, units, coming = zip(*rows, strict=True)
    discards = np.zeros((len(rows), KINDS), np.bool_)
    for row, tiles in zip(discards, coming, strict=True):
        row[tiles] = True
    costs = _stacked([glimpse.costs for glimpse in glimpses], np.float32)
    return Readings(
        _stacked([glimpse.inputs for glimpse in glimpses], np.uint8),
        np.array([glimpse.ready for glimpse in glimpses]),
        np.array(wins),
        (costs / np.array(units)[:, None]).astype(np.float16),
        _stacked([glimpse.held for glimpse in glimpses], np.uint8),
        discards,
    )


def _stacked(rows: list[bytes], dtype: type[np.generic]) -> Array:
    return np.frombuffer(b"".join(rows), dtype).reshape(len(rows), -1)
