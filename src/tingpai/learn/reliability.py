"""Compares what the judges say with what happens, on games that they were not trained on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tingpai.errors import TingpaiError
from tingpai.judge.builds import Model, chances
from tingpai.judge.value.choosing import builds_model_for, judge_for
from tingpai.learn.trials import Array, Findings, Trial, Winner, run_trials
from tingpai.rules.model import Rules

_TENTHS = np.linspace(0, 1, 11)[1:-1]
# Most discards are all but safe, so the bands of risk are fixed, and not tenths.
_RISK_EDGES = np.array([0.001, 0.003, 0.01, 0.02, 0.04, 0.08, 0.16])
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
    # Of choices other than the best, drawn at random and played out; and from the hand alone.
    other_win_chance: list[Band]
    win_chance_alone: list[Band]
    other_win_chance_alone: list[Band]
    other_risk: list[Band]
    loss: Band | None  # the mean, against the best choice on the same wall
    loss_alone: Band | None
    reads: list[Band]  # of what each winner was building, at each of its turns
    points_alone: list[Band]


def reliability_of(
    trial: Trial,
    games: int,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[int], object] = int,
) -> Reliability:
    has_values = trial.values is not None or judge_for(trial.rules).is_fit
    if not (has_values or trial.weights):
        raise TingpaiError(
            "no judge suits the rules {name}, so master plays them as search does; "
            "`tingpai fit --check` checks that, and `tingpai judge` trains one",
            name=trial.rules.name,
        )
    found = run_trials(trial, games, f"reliability {seed}", workers, progress)
    is_discard = found["other.discards"] > 0
    model = (trial.values and trial.values.builds) or builds_model_for(trial.rules)

    def tenths(group: str, stated: str, observed: str = "won") -> list[Band]:
        figures = found[f"{group}.{stated}"]
        if not len(figures) or ("alone" in stated and not has_values):
            return []
        return _bands(figures, found[f"{group}.{observed}"], np.quantile(figures, _TENTHS))

    return Reliability(
        games,
        tenths("best", "win_chance"),
        tenths("best", "points", "score"),
        _bands(found["discards"][:, 0], found["discards"][:, 1], _RISK_EDGES),
        _bands(found["stated_ready"], found["ready"], _TENTHS),
        _deal_in_contest(found),
        _held_contest(found),
        tenths("other", "win_chance"),
        tenths("best", "win_chance_alone"),
        tenths("other", "win_chance_alone"),
        _bands(found["other.risk"][is_discard], found["other.dealt_in"][is_discard], _RISK_EDGES),
        _loss(found, "points"),
        _loss(found, "points_alone") if has_values else None,
        read_bands(list(found["winners"]), model, trial.rules),
        tenths("best", "points_alone", "score"),
    )


def read_bands(winners: Sequence[Winner], model: Model, rules: Rules) -> list[Band]:
    cases = [
        (chance, build == winner.build)
        for winner in winners
        for shown in winner.turns
        for build, chance in chances(model, shown, rules).items()
        if build.kind != "plain"
    ]
    stated, built = np.array(cases, float).reshape(-1, 2).T
    return _bands(stated, built, _TENTHS)


def _loss(found: Findings, points: str) -> Band | None:
    stated = found[f"paired.{points}"] - found[f"other.{points}"]
    observed = found["paired.score"] - found["other.score"]
    return Band(len(stated), float(stated.mean()), float(observed.mean())) if len(stated) else None


def _bands(stated: Array, observed: Array, edges: Array) -> list[Band]:
    places = np.searchsorted(edges, stated)
    members = [places == place for place in np.unique(places)]
    return [Band(int(m.sum()), float(stated[m].mean()), float(observed[m].mean())) for m in members]


def _deal_in_contest(found: Findings) -> Contest:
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


def _held_contest(found: Findings) -> Contest:
    held, unseen = found["held"], found["unseen"]
    even = held.sum(axis=1, keepdims=True) / unseen.sum(axis=1, keepdims=True)
    shares = (found["stated_holds"], even)
    return Contest(*(float(((share * unseen - held) ** 2).mean()) for share in shares))
