"""How one player is doing, over many reviewed hands."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from statistics import fmean, stdev
from typing import Literal, cast

from typing_extensions import TypedDict

from tingpai.coach.drills import DrillKind
from tingpai.coach.habits import DRILLS, EITHER, Habit
from tingpai.coach.progress.digests import STAGES, Digest, Loss, Outcome, no_loss
from tingpai.coach.progress.library import Played
from tingpai.coach.reviewing import rating_for
from tingpai.locales.names import pattern_name
from tingpai.locales.phrases import say

_PERIODS = 10
_FEWEST_IN_A_PERIOD = 16  # hands
_HABITS_NAMED = 3
_PATTERNS_NAMED = 8
_Z = 1.96


class RatingDocument(TypedDict):
    """`ci95` is null for a single hand."""

    first: str
    last: str
    hands: int
    rating: float
    ci95: list[float] | None


class LossDocument(TypedDict):
    kind: Literal["discard", "claim"]
    stage: str
    decisions: int
    faults: int
    loss: float  # in points a hand


class ResultsDocument(TypedDict):
    mean: float
    win_rate: float
    deal_in_rate: float


class PatternCounts(TypedDict):
    key: str
    name: str
    own: int
    master: int


class SameDeals(TypedDict):
    """`gap` is the player's points a hand less master's."""

    hands: int
    own: ResultsDocument
    master: ResultsDocument
    gap: float
    gap_ci95: list[float] | None
    patterns: list[PatternCounts]


class HabitDocument(TypedDict):
    key: Habit
    name: str
    advice: str
    faults: int
    loss: float  # in points a hand
    drill: DrillKind


class ProgressDocument(TypedDict):
    family: str
    rules: str
    overall: RatingDocument
    periods: list[RatingDocument]
    agreement: float
    results: ResultsDocument
    losses: list[LossDocument]
    same_deals: SameDeals | None
    habits: list[HabitDocument]


def own_hands(played: Iterable[Played], names: Collection[str]) -> dict[str, list[Played]]:
    """By family of rules, the most played first: their points and patterns do not mix."""
    found = defaultdict(list)
    for each in played:
        if each.player in names and each.listed["is_over"]:
            found[each.listed["family"]].append(each)
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def progress_document(played: Sequence[Played], lang: str) -> ProgressDocument | None:
    """Of hands of one family. None until one with a decision in it has been reviewed."""
    dated = [(each.listed["date"][:10], each.digest) for each in played if each.digest]
    digests = [digest for _, digest in dated]
    rated = [(date, digest) for date, digest in dated if digest["losses"]]
    if not rated:
        return None
    family, count = played[0].listed["family"], min(len(rated) // _FEWEST_IN_A_PERIOD, _PERIODS)
    ends = [len(rated) * period // count for period in range(count + 1)] if count > 1 else []
    return {
        "family": family,
        "rules": Counter(each.listed["rules"] for each in played).most_common(1)[0][0],
        "overall": _rating(rated),
        "periods": [_rating(rated[start:end]) for start, end in pairwise(ends)],
        "agreement": sum(each["agreed"] for each in digests) / _all_of(digests)["decisions"],
        "results": _results([each["outcome"] for each in digests]),
        "losses": [
            _loss(digests, kind, stage) for kind in ("discard", "claim") for stage in STAGES
        ],
        "same_deals": _same_deals(digests, family, lang),
        "habits": _habits(digests, lang),
    }


def _sum(losses: Iterable[Loss]) -> Loss:
    total = no_loss()
    for loss in losses:
        total["decisions"] += loss["decisions"]
        total["faults"] += loss["faults"]
        total["points"] += loss["points"]
        total["units"] += loss["units"]
    return total


def _all_of(digests: Iterable[Digest]) -> Loss:
    return _sum(loss for digest in digests for loss in digest["losses"].values())


def _margin(values: Sequence[float]) -> float | None:
    """Of their mean. The factor widens it for few cases, nearly as Student's t does."""
    count = len(values)
    return _Z * (1 + 1.6 / (count - 1)) * stdev(values) / math.sqrt(count) if count > 1 else None


def _rating(dated: Sequence[tuple[str, Digest]]) -> RatingDocument:
    """A hand's decisions go wrong together, so the interval treats each hand as one case."""
    hands = [_all_of([digest]) for _, digest in dated]
    usual = fmean(hand["decisions"] for hand in hands)
    mean = fmean(hand["units"] for hand in hands) / usual
    margin = _margin([(hand["units"] - mean * hand["decisions"]) / usual for hand in hands])
    return {
        "first": dated[0][0],
        "last": dated[-1][0],
        "hands": len(hands),
        "rating": rating_for(mean),
        "ci95": None
        if margin is None
        else [rating_for(mean + margin), rating_for(max(mean - margin, 0))],
    }


def _loss(digests: Sequence[Digest], kind: str, stage: str) -> LossDocument:
    total = _sum(digest["losses"].get(f"{kind} {stage}") or no_loss() for digest in digests)
    return {
        "kind": "claim" if kind == "claim" else "discard",
        "stage": stage,
        "decisions": total["decisions"],
        "faults": total["faults"],
        "loss": total["points"] / len(digests),
    }


def _results(outcomes: Sequence[Outcome]) -> ResultsDocument:
    return {
        "mean": fmean(each["score"] for each in outcomes),
        "win_rate": fmean(each["won"] for each in outcomes),
        "deal_in_rate": fmean(each["dealt_in"] for each in outcomes),
    }


def _same_deals(digests: Sequence[Digest], family: str, lang: str) -> SameDeals | None:
    own = [each["outcome"] for each in digests if each["master"]]
    master = [each["master"] for each in digests if each["master"]]
    if not own:
        return None
    gaps = [ours["score"] - theirs["score"] for ours, theirs in zip(own, master, strict=True)]
    gap, margin = fmean(gaps), _margin(gaps)
    ours, theirs = (Counter(e["pattern"] for e in side if e["pattern"]) for side in (own, master))
    return {
        "hands": len(own),
        "own": _results(own),
        "master": _results(master),
        "gap": gap,
        "gap_ci95": None if margin is None else [gap - margin, gap + margin],
        "patterns": [
            {
                "key": key,
                "name": pattern_name(key, family, lang),
                "own": ours[key],
                "master": theirs[key],
            }
            for key, _ in (ours + theirs).most_common(_PATTERNS_NAMED)
        ],
    }


def _habits(digests: Sequence[Digest], lang: str) -> list[HabitDocument]:
    costs: dict[str, list[float]] = defaultdict(list)
    for digest in digests:
        for mistake in digest["mistakes"]:
            costs[mistake["habit"]].append(mistake["points"])
    if unclear := costs.pop(EITHER, None):
        # They go to whichever habit the player's other faults show more of.
        costs[max(("over-claims", "ignores-minimum"), key=lambda key: sum(costs[key]))] += unclear
    worst = sorted((key for key in costs if costs[key]), key=lambda key: -sum(costs[key]))
    return [
        {
            "key": habit,
            "name": say(f"habit.{habit}", lang),
            "advice": say(f"habit.{habit}.advice", lang),
            "faults": len(costs[habit]),
            "loss": sum(costs[habit]) / len(digests),
            "drill": DRILLS[habit],
        }
        for habit in cast(list[Habit], worst[:_HABITS_NAMED])
    ]
