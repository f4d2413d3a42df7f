"""Self-play games, turned into the arrays that the two networks learn from."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tingpai.analysis.master.judge import Judge
from tingpai.analysis.master.sizes import SHORTLISTED
from tingpai.analysis.master.weights import MasterWeights
from tingpai.bots.base import Bot
from tingpai.bots.master import MasterBot
from tingpai.bots.registry import make_bot
from tingpai.learn.reinforcing.explorer import Explorer, Glimpse, Step
from tingpai.rules.actions import WIN, ActionKind
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.tiles import KINDS, SEATS, Seat

Array = NDArray[Any]

# How far a decision's target looks past the next estimate, toward what really happened.
TRACE = 0.6
WILDNESS = 0.01
# Rivals that are ready are rare and teach the most, so more of them are kept.
READY_SHARE, OTHER_SHARE = 0.3, 0.1
SOON = 3  # discards
# The share of tables with past versions at them, and with three weak bots.
_PAST_TABLES, _WEAK_TABLES = 0.25, 0.03
_STREAKS = (0, 0, 0, 0, 1, 1, 2, 4)


class Choices(NamedTuple):
    """Decisions whose discard, if any, did not deal in. Money is in the networks' unit."""

    table_features: Array
    choice_features: Array
    priors: Array
    chances: Array
    targets: Array
    won: Array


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
    temperature: float
    games: int
    seed: str


@dataclass(slots=True)
class Trail:
    """One learner's hand."""

    steps: list[Step] = field(default_factory=list)
    dealt_in: bool = False


@dataclass(slots=True)
class Episode:
    game: Game
    trails: dict[Seat, Trail]
    glimpses: list[tuple[Glimpse, int]]  # each with the rival's discards so far
    rivers: list[list[int]]


def play_episode(
    game: Game, explorer: Explorer, others: dict[Seat, Bot], shares: tuple[float, float]
) -> Episode:
    episode = Episode(game, {s: Trail() for s in SEATS if s not in others}, [], [[] for _ in SEATS])
    last_stepped = None
    while (seat := game.to_act) is not None:
        actions = game.legal_actions()
        action: Any = WIN if WIN in actions else actions[0]
        stepped = False
        if seat in others:
            action = others[seat].act(game.view(seat))
        elif action is not WIN and len(actions) > 1:
            step, stepped = explorer.step(game.view(seat)), True
            episode.trails[seat].steps.append(step)
            seen = explorer.glimpses(game, *shares)
            episode.glimpses += [(each, len(episode.rivers[each.seat])) for each in seen]
            action = step.action
        if game.offered_by is None:
            discards = action.kind in (ActionKind.DISCARD, ActionKind.DECLARE)
            episode.rivers[seat] += [action.tile] * discards
            last_stepped = seat if stepped and discards else None
        game.play(action)
    if game.result and last_stepped is not None and game.result.discarder is last_stepped:
        episode.trails[last_stepped].dealt_in = True
    return episode


def play_assignment(task: Assignment) -> tuple[Choices, Readings]:
    random = Random(task.seed)
    explorers = [
        Explorer(Judge(rules, task.weights), random, task.temperature, WILDNESS)
        for rules in task.rules
    ]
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
        streak = random.choice(_STREAKS) if rules.payments.streak_units else 0
        game = Game(rules, random.getrandbits(64), round=random.choice(SEATS), streak=streak)
        episode = play_episode(game, explorers[turn], others, (READY_SHARE, OTHER_SHARE))
        unit = task.weights.unit_for(rules)
        choices += _choice_rows(episode, unit)
        readings += _reading_rows(episode, unit)
    return _stack_choices(choices), _stack_readings(readings)


def _choice_rows(episode: Episode, unit: float) -> list[tuple[Step, float, bool]]:
    """Each safe step with its target, and whether its seat won.

    Whether a discard deals in is left out of the targets, and its expected cost stands in. That
    removes the largest luck of the game from what the policy has to learn.
    """
    rows = []
    winners = {win.seat for win in episode.game.wins}
    for seat, trail in episode.trails.items():
        target, safe = episode.game.scores[seat] / unit, not trail.dealt_in
        for step in reversed(trail.steps):
            rows += [(step, target, seat in winners)] * safe
            target = step.value + TRACE * safe * (1 - step.risk) * (target - step.if_safe)
            safe = True
    return rows


def _reading_rows(episode: Episode, unit: float) -> list[tuple[Glimpse, bool, float, list[int]]]:
    winners = {win.seat for win in episode.game.wins}
    return [
        (glimpse, glimpse.seat in winners, unit, episode.rivers[glimpse.seat][made : made + SOON])
        for glimpse, made in episode.glimpses
    ]


def _stack_choices(rows: list[tuple[Step, float, bool]]) -> Choices:
    steps, targets, won = zip(*rows, strict=True)
    features = _stacked([step.choice_features for step in steps], np.float32)
    return Choices(
        _stacked([step.table_features for step in steps], np.float32).astype(np.float16),
        features.reshape(len(steps), SHORTLISTED, -1).astype(np.float16),
        np.array([step.priors for step in steps], np.float32),
        np.array([step.chances for step in steps], np.float32),
        np.array(targets, np.float32),
        np.array(won),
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
