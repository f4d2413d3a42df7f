"""A review, as JSON data."""

from __future__ import annotations

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from tingpai.advice.results import Choice
from tingpai.answers.advice import ChoiceDocument, choice_document
from tingpai.answers.question import SeatName, seat_name
from tingpai.coach.reviewing import Grade, Review, Verdict
from tingpai.judge.value.choosing import judge_for
from tingpai.rules.actions import ActionKind


class VerdictDocument(TypedDict):
    move: int
    events_before: int
    seat: SeatName
    kind: Literal["discard", "claim"]
    hand: str
    offer: str | None
    played: str
    best: str
    loss: float
    grade: Grade
    win_chance: float
    risk: float | None
    reason: str
    best_reason: str
    choices: NotRequired[list[ChoiceDocument]]


class SeatDocument(TypedDict):
    seat: SeatName
    player: str | None
    rating: float
    decisions: int
    agreement: float
    mean_loss: float
    mistakes: list[int]


class ReviewDocument(TypedDict):
    name: str
    rules: str
    borrowed_from: str | None
    seats: list[SeatDocument]
    decisions: list[VerdictDocument]


class PlacedReview(ReviewDocument):
    """With where its hand was found."""

    number: int
    file: str
    line: int


def move_name(choice: Choice) -> str:
    """A tile for a discard, else the action with its meld or tile."""
    move = choice.move
    if move.kind is ActionKind.DISCARD:
        return str(move.tile)
    return " ".join(str(part) for part in (move.kind, move.meld or move.tile) if part)


def review_document(found: Review, lang: str, details: bool = True) -> ReviewDocument:
    places = {id(verdict): place for place, verdict in enumerate(found.decisions)}
    return {
        "name": found.record.name,
        "rules": found.record.rules.name,
        "borrowed_from": judge_for(found.record.rules).lender,
        "seats": [
            {
                "seat": seat_name(each.seat),
                "player": each.player or None,
                "rating": each.rating,
                "decisions": each.decisions,
                "agreement": each.agreement,
                "mean_loss": each.mean_loss,
                "mistakes": [places[id(verdict)] for verdict in each.mistakes],
            }
            for each in found.seats
        ],
        "decisions": [verdict_document(verdict, lang, details) for verdict in found.decisions],
    }


def verdict_document(verdict: Verdict, lang: str, details: bool = True) -> VerdictDocument:
    view, played = verdict.view, verdict.played
    document: VerdictDocument = {
        "move": verdict.move,
        "events_before": verdict.events_before,
        "seat": seat_name(verdict.seat),
        "kind": verdict.kind,
        "hand": str(view.hand),
        "offer": str(view.offer) if view.offer else None,
        "played": move_name(played),
        "best": move_name(verdict.best),
        "loss": verdict.loss,
        "grade": verdict.grade,
        "win_chance": played.win_chance,
        "risk": played.risk.chance if played.risk else None,
        "reason": played.reason.text(lang),
        "best_reason": verdict.best.reason.text(lang),
    }
    if details:
        document["choices"] = [choice_document(choice, lang) for choice in verdict.choices]
    return document
