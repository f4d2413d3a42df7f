"""Fits what the judges state to what happens among masters, who defend as self-play does not."""

from __future__ import annotations

import numpy as np

from tingpai.judge.value.weights import Calibration
from tingpai.learn.trials import Array, Findings

# So many cases' worth of pull toward no change, for rules under which wins are rare.
_PRIOR = 10.0
_NEWTON_STEPS = 25


def calibration_from(found: Findings) -> Calibration:
    """The trials must have been played with the default calibration."""
    evidence, won, dealt_in, risk, is_discard = (
        np.concatenate([found[f"best.{name}"], found[f"other.{name}"]])
        for name in ("evidence", "won", "dealt_in", "risk", "discards")
    )
    usual, safe = Calibration(), dealt_in == 0
    others = np.stack([risk, dealt_in], 1)[len(found["best.won"]) :]
    discards = np.concatenate([found["discards"], others[is_discard[len(found["best.won"]) :] > 0]])
    stated, happened = discards[(discards[:, 0] > 0) & (discards[:, 0] < 1)].T
    odds = np.stack([np.ones_like(stated), np.log(stated / (1 - stated))], 1)
    return Calibration(
        _regression(evidence[:, : len(usual.alone)], won, usual.alone),
        _regression(evidence[safe], won[safe], usual.table),
        _regression(odds, happened, usual.risk),
    )


def _regression(evidence: Array, happened: Array, usual: tuple[float, ...]) -> tuple[float, ...]:
    fitted = np.array(usual, float)
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-evidence @ fitted))
        slope = evidence.T @ (chances - happened) + _PRIOR * (fitted - usual)
        curvature = evidence.T * (chances * (1 - chances)) @ evidence + _PRIOR * np.eye(len(usual))
        fitted -= np.linalg.solve(curvature, slope).clip(-0.5, 0.5)
    return tuple(fitted.round(4).tolist())
