"""Tunes the search's weights on the points that they win in duplicate self-play.

It is an evolution strategy. Each seat of a table nudges every weight at random; the same walls are
then played with the opposite nudges, and the weights move toward whichever side scored more. The
result is the mean of the second half of the path, which averages most of the noise away.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from tingpai.bots.runner import play_game
from tingpai.bots.search import SearchBot
from tingpai.jobs.shards import run_shards
from tingpai.rules.model import Rules
from tingpai.search.fit import Fit, Weights
from tingpai.table.game import Game
from tingpai.tiles import SEATS

Vector = NDArray[np.float64]

WALLS_A_SHARD = 8
SHARDS_A_STEP = 64
GAMES_A_STEP = 2 * WALLS_A_SHARD * SHARDS_A_STEP
# How far the weights move, in nudges, for a lead of one standard deviation on one wall.
RATE = 0.004
# Weights that make no difference drift back to where they started, by this share a step.
PULL = 0.002
# Part of any move is still noise, so the result goes only this share of the way.
TRUST = 0.6

# A nudge multiplies a weight that is a factor, and is added to one that is a score.
_FACTOR_NUDGE = 0.35
_FACTOR_NUDGES = {
    "step": 0.25,
    "hazard": 0.6,
    "stake": 0.7,
    "lookahead": 0.2,
    "thirteen_orphans": 0.5,
}
_SCORE_NUDGES = {
    "discard_seen": 0.06,
    "discard_honour": 0.15,
    "discard_terminal": 0.12,
    "discard_paired": 0.12,
    "discard_isolated": 0.12,
    "chow_margin": 0.25,
    "pung_margin": 0.3,
    "opening_margin": 0.25,
    "closer_margin": 0.3,
    "kong_margin": 0.4,
    "declare_margin": 0.1,
}
# Single hands cannot show what keeping the deal is worth; the calibration measures it.
_TUNED = tuple(entry.name for entry in fields(Weights) if entry.name != "keeping_deal")


@dataclass(frozen=True, slots=True)
class _Shard:
    rules: Rules
    start: Fit
    offsets: tuple[float, ...]
    seed: str


def tune(
    rules: Rules, start: Fit, games: int, seed: int, workers: int | None = None
) -> Iterator[Fit]:
    """The best fit so far, after each step of GAMES_A_STEP games."""
    offsets = np.zeros(len(_TUNED))
    path = []
    for step in range(math.ceil(games / GAMES_A_STEP)):
        shards = [
            _Shard(rules, start, tuple(offsets), f"tune {seed} {step} {number}")
            for number in range(SHARDS_A_STEP)
        ]
        slopes, squares = zip(*run_shards(_play_shard, shards, workers), strict=True)
        spread = math.sqrt(sum(squares) / (SHARDS_A_STEP * WALLS_A_SHARD * len(SEATS)))
        offsets = (1 - PULL) * offsets + RATE * np.sum(slopes, axis=0) / (spread or 1)
        path.append(offsets)
        yield _moved(start, TRUST * np.mean(path[len(path) // 2 :], axis=0))


def _moved(start: Fit, offsets: Vector) -> Fit:
    changes = {}
    for name, offset in zip(_TUNED, offsets.tolist(), strict=True):
        value = getattr(start.weights, name)
        if name in _SCORE_NUDGES:
            changes[name] = value + offset * _SCORE_NUDGES[name]
        else:
            changes[name] = value * math.exp(offset * _FACTOR_NUDGES.get(name, _FACTOR_NUDGE))
    weights = replace(start.weights, **changes)
    return replace(start, weights=replace(weights, lookahead=min(weights.lookahead, 1.0)))


def _play_shard(shard: _Shard) -> tuple[Vector, float]:
    """Each nudge times the lead that it gave, summed; and the sum of the squared leads."""
    generator = random.Random(shard.seed)
    nudges = np.array([[generator.choice((-1.0, 1.0)) for _ in _TUNED] for _ in SEATS])
    walls = [(generator.getrandbits(64), generator.choice(SEATS)) for _ in range(WALLS_A_SHARD)]
    leads = np.zeros((WALLS_A_SHARD, len(SEATS)))
    for side in (1, -1):
        bots = [SearchBot(_moved(shard.start, shard.offsets + side * nudge)) for nudge in nudges]
        for index, (seed, wind) in enumerate(walls):
            leads[index] += side * np.array(
                play_game(Game(shard.rules, seed, round=wind), bots).scores
            )
    return leads.sum(axis=0) @ nudges, float(np.sum(leads**2))
