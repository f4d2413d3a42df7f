"""Prices every choice of a recorded hand against master's."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from tingpai.advice.master import judged_choices, money_unit
from tingpai.advice.results import Choice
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
        return self.grade not in ("best", "fine")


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
        return 100 * math.pow(0.5, self.loss_in_units / self.decisions / _HALVING_LOSS)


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
    unit = money_unit(decision.view)
    grade: Grade = "best" if played is choices[0] else "fine"
    if _judges_agree(prices[choices[0].move], prices[played.move], unit):
        grade = next((name for least, name in _GRADES if loss >= least * unit), grade)
    return Verdict(
        decision.view, decision.move, decision.events_before, tuple(choices), played, loss, grade
    )


def only_sound_choice(view: View) -> Choice | None:
    """The best, if every other choice is a fault."""
    (best, *others), prices = judged_choices(view)
    unit = money_unit(view)
    is_clear = all(_judges_agree(prices[best.move], prices[each.move], unit) for each in others)
    return best if is_clear else None


def _judges_agree(best: tuple[float, ...], other: tuple[float, ...], unit: float) -> bool:
    return all(high - low >= _AGREED * unit for high, low in zip(best, other, strict=True))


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
