"""What a complete hand is worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tingpai.answers.payments import Note, note_documents, uncapped, win_notes
from tingpai.answers.question import Document, Question, tile_names
from tingpai.locales.names import pattern_name, unit_name
from tingpai.rules.breakdown import why_not_counted
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.rules.score_hand import LUCK, TURNS_AWAY, score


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

    def repeats(self) -> int:
        """The dealer's streak, which the hand's text may give."""
        context = self.parsed_hand().context
        return self.streak or (context.streak if context else 0)

    def document(self) -> Document:
        result, rules = self.answer(), self.rule_set()
        return score_document(result, rules, self.lang, win_notes(result, rules, self.repeats()))


def score_document(
    result: Score, rules: Rules, lang: str = "en", notes: Sequence[Note] | None = None
) -> Document:
    notes = win_notes(result, rules) if notes is None else notes
    return {
        "hand": str(result.hand),
        "rules": rules.name,
        "seat": str(result.seat),
        "round": str(result.round),
        "win": str(result.win),
        "self_drawn": result.discarder is None,
        "discarder": result.discarder and str(result.discarder),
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
                "key": pattern.key,
                "name": pattern_name(pattern.key, pattern.family, lang),
                "points": pattern.points,
                "count": pattern.count,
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
        "notes": note_documents(notes, rules, result.total, lang),
    }
