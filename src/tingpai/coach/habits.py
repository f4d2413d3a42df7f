"""The habit that a fault is a case of, and the drill that mends it."""

from __future__ import annotations

import math
from typing import Literal

from tingpai.advice.results import Choice
from tingpai.coach.drills import DrillKind
from tingpai.coach.reviewing import Verdict
from tingpai.rules.actions import ActionKind

Habit = Literal[
    "no-defence",
    "timid",
    "over-claims",
    "under-claims",
    "ignores-minimum",
    "slow",
    "cheap",
    "greedy",
]
# A claim that is faster by shape but no nearer to a legal win: either of two habits makes it.
EITHER = "claims-below-minimum"

DRILLS: dict[Habit, DrillKind] = {
    "no-defence": "defence",
    "timid": "defence",
    "over-claims": "claims",
    "under-claims": "claims",
    "ignores-minimum": "fan",
    "slow": "discard",
    "cheap": "discard",
    "greedy": "discard",
}
_CLAIMS = ActionKind.CHOW, ActionKind.PUNG, ActionKind.KONG
_RISK_WORTH_AVOIDING = 0.02


def habit_of(verdict: Verdict) -> str:
    """A `Habit`, or `EITHER`."""
    played, best = verdict.played, verdict.best
    if best.action is ActionKind.WIN:
        return "greedy"
    if verdict.kind == "claim" and played.action is ActionKind.PASS:
        return "under-claims"
    is_plain = _plain_order(played) <= _plain_order(best) and _falls_short(played, best)
    if played.action in _CLAIMS and best.action is ActionKind.PASS:
        return EITHER if played.shanten < best.shanten and is_plain else "over-claims"
    if played.reason.kind == "dangerous":
        return "no-defence"
    if is_plain and verdict.view.rules.minimum:
        return "ignores-minimum"
    if played.risk and best.risk and best.risk.chance > played.risk.chance + _RISK_WORTH_AVOIDING:
        return "timid"
    return "cheap" if played.win_chance >= best.win_chance else "slow"


def _plain_order(choice: Choice) -> tuple[int, int]:
    return choice.shanten, -sum(choice.useful.values())


def _falls_short(played: Choice, best: Choice) -> bool:
    """Whether the minimum is what holds the hand back: its shape promises more than it gives."""
    legal = math.inf if played.legal_shanten is None else played.legal_shanten
    return legal > played.shanten or played.win_chance < best.win_chance
