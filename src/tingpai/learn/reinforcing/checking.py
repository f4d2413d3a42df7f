"""Compares what `master` says with what happens, on games that it was not trained on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from tingpai.errors import TingpaiError
from tingpai.jobs.shards import run_shards
from tingpai.judge.pricing import Judge
from tingpai.judge.sizes import PLACES
from tingpai.judge.weights import MasterWeights, shipped_master
from tingpai.learn.reinforcing.episodes import Episode
from tingpai.learn.reinforcing.explorer import Explorer
from tingpai.learn.reinforcing.games import Array
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.tiles import KINDS, SEATS

GAMES_A_SHARD = 50
_GLIMPSE_SHARE = 0.1
_TENTHS = np.linspace(0, 1, 11)[1:-1]
# Most discards are all but safe, so the bands of risk are fixed, and not tenths.
_RISK_EDGES = np.array([0.001, 0.003, 0.01, 0.02, 0.04, 0.08, 0.16])
_LAST_TURN = 20
_PRIOR_CASES = 2000
_TINY = 1e-6


@dataclass(frozen=True, slots=True)
class Band:
    count: int
    stated: float
    observed: float


@dataclass(frozen=True, slots=True)
class Contest:
    """The same measure for the model and for a baseline; less is better."""

    model: float
    baseline: float


@dataclass(frozen=True, slots=True)
class Reliability:
    games: int
    win_chance: list[Band]
    points: list[Band]
    risk: list[Band]  # of the discards played
    ready: list[Band]
    # Log loss for every tile and opponent. The baseline knows the tile's kind and the turn.
    deal_in_loss: Contest
    # Mean squared error in an opponent's copies of a kind. The baseline spreads them evenly.
    held_error: Contest


def check_master(
    rules: Rules,
    games: int,
    weights: MasterWeights | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[int], object] = int,
) -> Reliability:
    shipped, suits_rules = shipped_master(rules)
    if weights is None and not suits_rules:
        raise TingpaiError(
            "no shipped policy suits the rules {name}, so master plays them as search does; "
            "`tingpai fit --check` checks that, and `tingpai reinforce` trains a policy",
            name=rules.name,
        )
    shards = [
        (
            rules,
            weights or shipped,
            f"reliability {seed} {first}",
            min(GAMES_A_SHARD, games - first),
        )
        for first in range(0, games, GAMES_A_SHARD)
    ]
    parts = []
    for part in run_shards(_play, shards, workers):
        parts.append(part)
        progress(min(len(parts) * GAMES_A_SHARD, games))
    found = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    chance, won, points, scored, risk, dealt_in = found["steps"].T
    discards = risk > 0
    return Reliability(
        games,
        _bands(chance, won, np.quantile(chance, _TENTHS)),
        _bands(points, scored, np.quantile(points, _TENTHS)),
        _bands(risk[discards], dealt_in[discards], _RISK_EDGES),
        _bands(found["stated_ready"], found["ready"], _TENTHS),
        _deal_in_contest(found),
        _held_contest(found),
    )


def _play(shard: tuple[Rules, MasterWeights, str, int]) -> dict[str, Array]:
    rules, weights, seed, games = shard
    random = Random(seed)
    explorer = Explorer(Judge(rules, weights), random)
    episodes = [
        Episode(
            Game(rules, random.getrandbits(64), round=random.choice(SEATS)),
            explorer,
            {},
            (_GLIMPSE_SHARE, _GLIMPSE_SHARE),
        )
        for _ in range(games)
    ]
    seen = [glimpse for episode in episodes for glimpse, _ in episode.glimpses]
    first_unseen = PLACES["facts"] + KINDS * PLACES["unseen"]
    unit = weights.unit_for(rules)
    return {
        "steps": np.array([row for each in episodes for row in _steps(each, unit)]),
        "turn": np.array([min(n, _LAST_TURN) for each in episodes for _, n in each.glimpses], int),
        "ready": np.array([each.ready for each in seen], float),
        "stated_ready": np.array([each.stated_ready for each in seen]),
        "waits": _rows([np.frombuffer(each.costs, np.float32) > 0 for each in seen]),
        "stated_waits": _rows([each.stated_deal_in for each in seen]),
        "held": _rows([list(each.held) for each in seen]),
        "stated_holds": _rows([each.stated_holds for each in seen]),
        "unseen": _rows([list(each.inputs[first_unseen : first_unseen + KINDS]) for each in seen]),
    }


def _rows(rows: object) -> Array:
    return np.array(rows, np.float32).reshape(-1, KINDS)


def _steps(episode: Episode, unit: float) -> list[tuple[float, ...]]:
    return [
        (
            step.best.win_chance,
            trail.won,
            step.best.points * unit,
            episode.game.scores[seat],
            step.best.risk,
            trail.dealt_in and step is trail.steps[-1],
        )
        for seat, trail in episode.trails.items()
        for step in trail.steps
    ]


def _bands(stated: Array, observed: Array, edges: Array) -> list[Band]:
    places = np.searchsorted(edges, stated)
    members = [places == place for place in np.unique(places)]
    return [Band(int(m.sum()), float(stated[m].mean()), float(observed[m].mean())) for m in members]


def _deal_in_contest(found: dict[str, Array]) -> Contest:
    """The baseline for each half of the games is fitted to the other half."""
    waits, turns = found["waits"], found["turn"]
    baseline = np.zeros_like(waits)
    first_half = np.arange(len(turns)) < len(turns) // 2
    for half in (first_half, ~first_half):
        by_kind = (waits[~half].sum(axis=0) + 1) / (waits[~half].mean(axis=1).sum() + 1)
        for turn in np.unique(turns[half]):
            known = waits[~half & (turns == turn)]
            # Where the cases are few, the turn's rate times the kind's stands in.
            usual = by_kind * (known.sum() + 1) / (known.size + 100)
            baseline[half & (turns == turn)] = (known.sum(axis=0) + _PRIOR_CASES * usual) / (
                len(known) + _PRIOR_CASES
            )

    def loss(chances: Array) -> float:
        return float(-np.log(np.where(waits > 0, chances, 1 - chances).clip(_TINY)).mean())

    return Contest(loss(found["stated_waits"]), loss(baseline))


def _held_contest(found: dict[str, Array]) -> Contest:
    held, unseen = found["held"], found["unseen"]
    even = held.sum(axis=1, keepdims=True) / unseen.sum(axis=1, keepdims=True)
    shares = (found["stated_holds"], even)
    return Contest(*(float(((share * unseen - held) ** 2).mean()) for share in shares))
