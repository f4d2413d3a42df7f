"""Fits what the judges state to what happens among masters, who defend as self-play does not."""

from __future__ import annotations

import numpy as np

from tingpai.judge.sizes import PLACES
from tingpai.judge.value.weights import Calibration
from tingpai.learn.trials import Array, Findings
from tingpai.rules.model import Rules
from tingpai.search.searcher import least_takings

# So many cases' worth of pull toward no change, for rules under which wins are rare.
_PRIOR = 10.0
_POINTS_PRIOR = 50.0  # Points are noisier.
_NEWTON_STEPS = 25
_USUAL_MISS = 0.2  # of a stated loss, before calibration


def calibration_from(found: Findings, played: Calibration, rules: Rules) -> Calibration:
    """The trials were `played` with a calibration that changes nothing but the risks."""
    # Other choices are half as many as the best, and their figures matter as much.
    evidence, alone, won, dealt_in = (
        np.concatenate([found[f"{group}.{name}"] for group in ("best", "other", "other")])
        for name in ("evidence", "evidence_alone", "won", "dealt_in")
    )
    safe = (dealt_in == 0) | (rules.play.wins_to_end > 1)
    return Calibration(
        _regression(alone, won, played.alone),
        _regression(evidence[safe], won[safe], played.table),
        risk_curve(found, played),
        (_true_loss(found, "points"), _true_loss(found, "points_alone")),
        _curve(found["stated_ready"], found["ready"]),
        points_line(found, "points", rules),
        points_line(found, "points_alone", rules),
    )


def points_line(found: Findings, points: str, rules: Rules) -> tuple[float, ...]:
    """Least squares, from what was stated of the best choices to what they scored."""
    unit = least_takings(rules)
    stated, scored = found[f"best.{points}"] / unit, found["best.score"] / unit
    time = found["best.evidence_alone"][:, PLACES["time_left"]]
    evidence = np.stack([np.ones_like(stated), stated, time], 1)
    pull = _POINTS_PRIOR * np.eye(3)
    change = np.linalg.solve(evidence.T @ evidence + pull, evidence.T @ (scored - stated))
    return tuple((change + Calibration().points).round(4).tolist())


def risk_curve(found: Findings, played: Calibration) -> tuple[float, ...]:
    """The curve that was played with, and after it the correction that these games call for."""
    others = np.stack([found["other.risk"], found["other.dealt_in"]], 1)
    discards = np.concatenate([found["discards"], others[found["other.discards"] > 0]])
    shift, slope = _curve(*discards.T)
    return round(shift + slope * played.risk[0], 4), round(slope * played.risk[1], 4)


def _curve(stated: Array, happened: Array) -> tuple[float, ...]:
    """A line through the logarithm of the stated odds. What is certain is left out."""
    unsure = (stated > 0) & (stated < 1)
    odds = np.log(stated[unsure] / (1 - stated[unsure]))
    return _regression(np.stack([np.ones_like(odds), odds], 1), happened[unsure], (0, 1))


def _true_loss(found: Findings, points: str) -> float:
    """The share of the stated losses that came true, believed as far as its noise allows."""
    stated = found[f"paired.{points}"] - found[f"other.{points}"]
    misses = found["paired.score"] - found["other.score"] - stated
    if stated.sum() <= 0 or not misses.any():
        return 1.0
    miss, noise = misses.sum() / stated.sum(), np.linalg.norm(misses) / stated.sum()
    return round(max(1 + float(miss / (1 + (noise / _USUAL_MISS) ** 2)), 0.5), 4)


def _regression(evidence: Array, happened: Array, usual: tuple[float, ...]) -> tuple[float, ...]:
    fitted = np.array(usual, float)
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-evidence @ fitted))
        slope = evidence.T @ (chances - happened) + _PRIOR * (fitted - usual)
        curvature = evidence.T * (chances * (1 - chances)) @ evidence + _PRIOR * np.eye(len(usual))
        fitted -= np.linalg.solve(curvature, slope).clip(-0.5, 0.5)
    return tuple(fitted.round(4).tolist())
