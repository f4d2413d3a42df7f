"""Fits the model that names what an opponent is building, and sets it beside what was built."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from statistics import median_low

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from tingpai.judge.builds import BuildKind, clues, possible_builds, total_key
from tingpai.learn.trials import Array, Winner
from tingpai.rules.model import Rules

# One winner's turns tell much the same story, so the pull toward 0 is that of many cases.
_PRIOR = 30.0


def builds_model(winners: Sequence[Winner], rules: Rules) -> dict[str, float]:
    """A conditional logit. It is empty if nobody won."""
    places: dict[str, int] = {}
    rows: list[Array] = []
    starts, built = [], []
    totals: dict[BuildKind, list[int]] = defaultdict(list)
    for winner in winners:
        totals[winner.build.kind].append(winner.total)
        for shown in winner.turns:
            builds = possible_builds(shown, rules)
            if winner.build in builds:
                starts.append(len(rows))
                built.append(len(rows) + builds.index(winner.build))
                for names in clues(shown, builds):
                    rows.append(np.array([places.setdefault(name, len(places)) for name in names]))
    if not rows:
        return {}
    columns, sizes = np.concatenate(rows), np.diff([*starts, len(rows)])
    ends = np.cumsum([0, *map(len, rows)])
    present = csr_array((np.ones(len(columns)), columns, ends), (len(rows), len(places)))

    def loss_and_slope(weights: Array) -> tuple[float, Array]:
        scores = present @ weights
        wholes = np.logaddexp.reduceat(scores, starts)
        errors = np.exp(scores - np.repeat(wholes, sizes))
        errors[built] -= 1
        loss = wholes.sum() - scores[built].sum() + _PRIOR * weights @ weights / 2
        return loss, errors @ present + _PRIOR * weights

    fitted = minimize(loss_and_slope, np.zeros(len(places)), jac=True, method="L-BFGS-B", tol=1e-6)
    model = {name: round(float(fitted.x[place]), 2) for name, place in places.items()}
    return model | {total_key(kind): median_low(each) for kind, each in totals.items()}
