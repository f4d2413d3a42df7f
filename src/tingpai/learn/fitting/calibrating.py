"""Fits the search's win chance and expected points to self-play, and checks them."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tingpai.bots.runner import play_game
from tingpai.bots.search import Estimate, SearchBot
from tingpai.errors import TingpaiError
from tingpai.jobs.shards import run_shards
from tingpai.rules.actions import WIN, Action
from tingpai.rules.model import Rules
from tingpai.search.fit import Calibration, Fit
from tingpai.table.game import Game, View
from tingpai.tiles import SEATS

Vector = NDArray[np.float64]
Samples = dict[str, Vector]  # a column for each field of Estimate, and for what then happened

GAMES_A_SHARD = 50
DECILES = 10
_COLUMNS = (*Estimate._fields, "won", "points", "east_points")
# Holds a coefficient near its default where the games say little about it.
_RIDGE = 2.0
# Below this strength the search saw no win at all.
_NO_WAY_STRENGTH = -40.0


@dataclass(frozen=True, slots=True)
class Decile:
    """A tenth of all decisions, in order of the stated win chance."""

    decisions: int
    stated_chance: float
    win_rate: float
    stated_points: float
    mean_points: float


class _NotingBot(SearchBot):
    def start_game(self, seed: int) -> None:
        self.estimates: list[Estimate] = []

    def act(self, view: View) -> Action:
        actions = view.legal_actions()
        if WIN in actions or view.is_opening:
            return super().act(view)
        action, estimate = self.assess(view)
        self.estimates.append(estimate)
        return action


def sample_self_play(
    rules: Rules,
    fit: Fit,
    games: int,
    seed: str,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Samples:
    """What the search said at each decision of some games, beside how each ended for that seat."""
    shards = [
        (rules, fit, f"{seed} {first}", min(GAMES_A_SHARD, games - first))
        for first in range(0, games, GAMES_A_SHARD)
    ]
    blocks = []
    for block in run_shards(_sample_shard, shards, workers):
        blocks.append(block)
        if progress:
            progress(min(len(blocks) * GAMES_A_SHARD, games))
    return dict(zip(_COLUMNS, np.concatenate(blocks).T, strict=True))


def _sample_shard(shard: tuple[Rules, Fit, str, int]) -> Vector:
    rules, fit, seed, games = shard
    generator = random.Random(seed)
    bots = [_NotingBot(fit) for _ in SEATS]
    rows = []
    for _ in range(games):
        game = play_game(
            Game(rules, generator.getrandbits(64), round=generator.choice(SEATS)), bots
        )
        winners = {win.seat for win in game.wins}
        for seat, bot in zip(SEATS, bots, strict=True):
            for number, estimate in enumerate(bot.estimates):
                opens_game = seat == 0 and number == 0
                east_points = game.scores[0] / estimate.unit if opens_game else np.nan
                rows.append((*estimate, seat in winners, game.scores[seat], east_points))
    return np.array(rows, dtype=np.float64).reshape(-1, len(_COLUMNS))


def calibrated(fit: Fit, samples: Samples) -> Fit:
    """The same weights, with the curves that best explain the samples."""
    won = samples["won"] == 1
    if won.all() or not won.any():
        raise TingpaiError("too few games were won to calibrate on; play more")
    hopeful = {
        name: column[samples["strength"] > _NO_WAY_STRENGTH] for name, column in samples.items()
    }
    curve = _win_curve(hopeful)
    in_units = samples["points"] / samples["unit"]
    gain = _least_squares(
        [np.ones(won.sum()), (samples["payoff"] / samples["unit"])[won]], in_units[won]
    )
    exposure = samples["exposure"][~won]
    loss = _least_squares([exposure, exposure * samples["elapsed"][~won]], -in_units[~won])
    calibration = replace(
        curve, gain_base=gain[0], gain_slope=gain[1], loss_base=loss[0], loss_elapsed=loss[1]
    )
    # Keeping the deal adds one hand as dealer to the match.
    keeping_deal = max(float(np.nanmean(samples["east_points"])), 0.0)
    return replace(
        fit, weights=replace(fit.weights, keeping_deal=keeping_deal), calibration=calibration
    )


def _least_squares(columns: list[Vector], values: Vector) -> list[float]:
    return [float(value) for value in np.linalg.lstsq(np.column_stack(columns), values)[0]]


def _win_curve(samples: Samples) -> Calibration:
    """Logistic regression, by Newton's method."""
    default = Calibration()
    classes = len(default.slopes)
    in_class = np.eye(classes)[np.clip(samples["distance"], 1, classes).astype(int) - 1]
    elapsed = samples["elapsed"]
    features = np.column_stack(
        [
            in_class,
            in_class * samples["strength"][:, None],
            elapsed,
            elapsed**2,
            np.log1p(samples["draws"]),
        ]
    )
    prior = np.array([*default.intercepts, *default.slopes, 0, 0, 0])
    coefficients = np.zeros(len(prior))
    for _ in range(25):
        chance = 1 / (1 + np.exp(-np.clip(features @ coefficients, -30, 30)))
        gradient = features.T @ (samples["won"] - chance) - _RIDGE * (coefficients - prior)
        curvature = (features.T * (chance * (1 - chance))) @ features + _RIDGE * np.eye(len(prior))
        coefficients += np.linalg.solve(curvature, gradient)
    values = coefficients.tolist()
    # A better score must never mean a worse chance.
    slopes = tuple(max(slope, 0.05) for slope in values[classes : 2 * classes])
    return Calibration(tuple(values[:classes]), slopes, *values[2 * classes :])


def reliability(samples: Samples) -> list[Decile]:
    order = np.argsort(samples["win_chance"], kind="stable")
    names = ("win_chance", "won", "expected_points", "points")
    return [
        Decile(len(members), *(float(samples[name][members].mean()) for name in names))
        for members in np.array_split(order, DECILES)
        if len(members)
    ]
