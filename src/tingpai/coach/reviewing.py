"""Prices every choice of a recorded hand against master's."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from tingpai.advice.master import judged_choices, money_unit
from tingpai.advice.results import Choice
from tingpai.rules.actions import Action
from tingpai.table.decisions import Decision, decisions
from tingpai.table.game import View
from tingpai.table.record import Record
from tingpai.tiles import SEATS, Seat

Grade = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]

# The least loss of each, as a share of the spread of a hand's scores: 1.3, 2 and 5 points in MCR.
# The first is above the judges' own error, and each must find that much on its own.
_AGREED = 0.05
_GRADES: tuple[tuple[float, Grade], ...] = (
    (0.18, "blunder"),
    (0.075, "mistake"),
    (_AGREED, "inaccuracy"),
)
_SOUND = ("best", "fine")
# A mean loss of this share halves the rating.
_HALVING_LOSS = 0.04


@dataclass(frozen=True, slots=True)
class Verdict:
    """On one decision."""

    view: View = field(repr=False)
    move: int  # as `replay` numbers them; for a claim, that of the tile on offer
    events_before: int
    choices: tuple[Choice, ...] = field(repr=False)  # the best first
    played: Choice
    loss: float  # in expected points
    grade: Grade

    @property
    def seat(self) -> Seat:
        return self.view.seat

    @property
    def kind(self) -> Literal["discard", "claim"]:
        return "discard" if self.view.offered_by is None else "claim"

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def is_fault(self) -> bool:
        return self.grade not in _SOUND


@dataclass(frozen=True, slots=True)
class SeatReview:
    seat: Seat
    player: str
    decisions: int
    agreement: float  # the share of decisions that were master's own
    mean_loss: float
    rating: float  # 100 for no loss
    mistakes: tuple[Verdict, ...]  # the worst first


@dataclass(frozen=True, slots=True)
class Review:
    record: Record = field(repr=False)
    decisions: tuple[Verdict, ...]
    seats: tuple[SeatReview, ...]  # those that had a decision


@dataclass(slots=True)
class Tally:
    """One player's sums, over any number of hands."""

    decisions: int = 0
    agreed: int = 0
    mistakes: int = 0
    loss: float = 0.0
    loss_in_units: float = 0.0

    def add(self, verdicts: Iterable[Verdict]) -> None:
        for verdict in verdicts:
            self.decisions += 1
            self.agreed += verdict.grade == "best"
            self.mistakes += verdict.is_fault
            self.loss += verdict.loss
            self.loss_in_units += verdict.loss / money_unit(verdict.view)

    @property
    def agreement(self) -> float:
        return self.agreed / self.decisions

    @property
    def mean_loss(self) -> float:
        return self.loss / self.decisions

    @property
    def rating(self) -> float:
        return rating_for(self.loss_in_units / self.decisions)


def seats_of(record: Record, player: str | None, seat: Seat | None) -> list[Seat]:
    names = record.players or ("",) * len(SEATS)
    return [each for each in SEATS if seat in (None, each) and player in (None, names[each])]


def review(record: Record, seats: Seat | str | Iterable[Seat | str] = SEATS) -> Review:
    """Each decision is judged on what its player could see, and not on how it turned out."""
    wanted = set(map(Seat.parse, [seats] if isinstance(seats, Seat | str) else seats))
    verdicts = [grade_decision(made) for made in decisions(record) if made.view.seat in wanted]
    by_seat = {each: [verdict for verdict in verdicts if verdict.seat is each] for each in SEATS}
    sums = tuple(_sum_up(record, own) for own in by_seat.values() if own)
    return Review(record, tuple(verdicts), sums)


def grade_decision(decision: Decision) -> Verdict:
    choices, prices = judged_choices(decision.view)
    played = next(choice for choice in choices if choice.move is decision.played)
    loss = max(choices[0].expected_points - played.expected_points, 0.0)
    grade = _grade(choices[0], played, prices, money_unit(decision.view))
    return Verdict(
        decision.view, decision.move, decision.events_before, tuple(choices), played, loss, grade
    )


def sound_choices(view: View) -> tuple[list[Choice], list[Choice]]:
    """The choices that are no faults, the best first; and those that are."""
    choices, prices = judged_choices(view)
    graded = [(_grade(choices[0], each, prices, money_unit(view)), each) for each in choices]
    sound = [choice for grade, choice in graded if grade in _SOUND]
    return sound, [choice for grade, choice in graded if grade not in _SOUND]


def _grade(
    best: Choice, played: Choice, prices: Mapping[Action, tuple[float, ...]], unit: float
) -> Grade:
    gaps = [high - low for high, low in zip(prices[best.move], prices[played.move], strict=True)]
    loss = best.expected_points - played.expected_points if min(gaps) >= _AGREED * unit else 0
    usual: Grade = "best" if played is best else "fine"
    return next((name for least, name in _GRADES if loss >= least * unit), usual)


def rating_for(mean_loss: float) -> float:
    """The loss is a share of the spread of a hand's scores."""
    return 100 * math.pow(0.5, mean_loss / _HALVING_LOSS)


def _sum_up(record: Record, own: list[Verdict]) -> SeatReview:
    seat, tally = own[0].seat, Tally()
    tally.add(own)
    return SeatReview(
        seat,
        record.players[seat] if record.players else "",
        tally.decisions,
        tally.agreement,
        tally.mean_loss,
        tally.rating,
        tuple(sorted((each for each in own if each.is_fault), key=lambda each: -each.loss)),
    )
