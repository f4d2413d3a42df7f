"""What a complete hand is worth."""

from __future__ import annotations

from dataclasses import dataclass

from typing_extensions import TypedDict

from tingpai.answers.payments import NoteDocument, uncapped, win_notes
from tingpai.answers.question import (
    Circumstances,
    Question,
    SeatName,
    circumstances,
    seat_name,
    tile_names,
)
from tingpai.locales.names import pattern_name, unit_name
from tingpai.rules.breakdown import ScoredPattern, Why, why_not_counted
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.rules.score_hand import LUCK, TURNS_AWAY, score


class PatternValue(TypedDict):
    key: str
    name: str
    points: int
    count: int


class PatternDocument(PatternValue):
    bonus: bool
    tiles: list[str]
    groups: list[list[str]]


class UncountedDocument(TypedDict):
    key: str
    name: str
    because: str
    why: Why
    other: str | None


class ScoreDocument(Circumstances):
    win: str
    self_drawn: bool
    discarder: SeatName | None
    total: int
    uncapped: int
    basic: int
    minimum: int
    unit: str
    legal: bool
    limit: bool
    reading: list[list[str]]
    patterns: list[PatternDocument]
    not_counted: list[UncountedDocument]
    payments: list[int]
    notes: list[NoteDocument]


@dataclass(frozen=True, kw_only=True)
class ScoreQuestion(Question):
    win: str | None = None
    self_drawn: bool = False
    last_copy: bool = False
    last_tile: bool = False
    kong_tile: bool = False
    discarder: str | None = None
    streak: int = 0
    # One for each name in LUCK.
    first_turn: bool = False
    flower_tile: bool = False
    second_kong: bool = False
    declared: bool = False
    ready_from_deal: bool = False
    ready_from_first_discard: bool = False

    def answer(self) -> Score:
        return score(
            self.parsed_hand(),
            self.rule_set(),
            self.tile("win"),
            self_drawn=self.self_drawn,
            seat=self.wind("seat"),
            round=self.wind("round"),
            last_copy=self.last_copy,
            last_tile=self.last_tile,
            kong_tile=self.kong_tile,
            flowers=self.parsed_flowers(),
            discarder=self.discarder if self.discarder in TURNS_AWAY else self.wind("discarder"),
            streak=self.streak,
            luck=[name for name in LUCK if getattr(self, name.replace("-", "_"))],
        )

    def notes(self, result: Score) -> list[NoteDocument]:
        context = self.parsed_hand().context
        streak = self.streak or (context.streak if context else 0)
        return win_notes(result, self.rule_set(), self.lang, streak)

    def document(self) -> ScoreDocument:
        result = self.answer()
        return score_document(result, self.rule_set(), self.lang, self.notes(result))


def pattern_value(pattern: ScoredPattern, lang: str) -> PatternValue:
    name = pattern_name(pattern.key, pattern.family, lang)
    return {"key": pattern.key, "name": name, "points": pattern.points, "count": pattern.count}


def score_document(
    result: Score, rules: Rules, lang: str, notes: list[NoteDocument]
) -> ScoreDocument:
    return {
        **circumstances(result.hand, rules, result.seat, result.round),
        "win": str(result.win),
        "self_drawn": result.discarder is None,
        "discarder": seat_name(result.discarder) if result.discarder else None,
        "total": result.total,
        "uncapped": uncapped(result),
        "basic": result.basic,
        "minimum": rules.minimum,
        "unit": unit_name(rules.family, lang),
        "legal": result.legal,
        "limit": result.limit,
        "reading": [tile_names(group) for group in result.reading],
        "patterns": [
            {
                **pattern_value(pattern, lang),
                "bonus": pattern.bonus,
                "tiles": tile_names(pattern.tiles),
                "groups": [tile_names(group) for group in pattern.groups],
            }
            for pattern in result.patterns
        ],
        "not_counted": [
            {
                "key": pattern.key,
                "name": pattern_name(pattern.key, pattern.family, lang),
                "because": why_not_counted(pattern, lang),
                "why": pattern.why,
                "other": pattern.other,
            }
            for pattern in result.not_counted
        ],
        "payments": list(result.payments),
        "notes": notes,
    }
