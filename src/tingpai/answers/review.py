"""A review, as JSON data."""

from __future__ import annotations

from tingpai.advice.results import Choice
from tingpai.answers.advice import choice_document
from tingpai.answers.question import Document
from tingpai.coach.reviewing import Review, Verdict
from tingpai.rules.actions import ActionKind


def move_name(choice: Choice) -> str:
    """A tile for a discard, else the action with its meld or tile."""
    move = choice.move
    if move.kind is ActionKind.DISCARD:
        return str(move.tile)
    return " ".join(str(part) for part in (move.kind, move.meld or move.tile) if part)


def review_document(found: Review, lang: str = "en", details: bool = False) -> Document:
    places = {id(verdict): place for place, verdict in enumerate(found.decisions)}
    return {
        "name": found.record.name,
        "rules": found.record.rules.name,
        "seats": [
            {
                "seat": str(each.seat),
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


def verdict_document(verdict: Verdict, lang: str = "en", details: bool = False) -> Document:
    view, played = verdict.view, verdict.played
    document = {
        "move": verdict.move,
        "events_before": verdict.events_before,
        "seat": str(verdict.seat),
        "kind": verdict.kind,
        "hand": str(view.hand),
        "offer": view.offer and str(view.offer),
        "played": move_name(played),
        "best": move_name(verdict.best),
        "loss": verdict.loss,
        "grade": verdict.grade,
        "win_chance": played.win_chance,
        "risk": played.risk and played.risk.chance,
        "reason": played.reason.text(lang),
        "best_reason": verdict.best.reason.text(lang),
    }
    if details:
        document["choices"] = [choice_document(choice, lang) for choice in verdict.choices]
    return document
