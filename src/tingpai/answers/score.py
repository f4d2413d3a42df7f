"""What a complete hand is worth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from tingpai.answers.payments import NoteDocument, uncapped, win_notes
from tingpai.answers.question import (
    Question,
    SeatName,
    Words,
    seat_name,
    tile_names,
)
from tingpai.errors import HandError
from tingpai.locales.languages import LANGUAGES
from tingpai.locales.names import pattern_name, unit_name
from tingpai.locales.phrases import say
from tingpai.notation.numbers import read_total
from tingpai.rules.breakdown import ScoredPattern, Why, why_not_counted
from tingpai.rules.model import Rules
from tingpai.rules.pattern_lists import read_patterns, shows
from tingpai.rules.score import Score
from tingpai.rules.score_hand import LUCK, TURNS_AWAY, score
from tingpai.rules.stated import StatedWin, Win, Winner, win_by_patterns, win_by_total
from tingpai.tiles import Seat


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


class ScoreDocument(TypedDict):
    """A win that is given by its total or its patterns has no `hand`, `win` or `reading`."""

    hand: str | None
    rules: str
    seat: SeatName
    round: SeatName
    win: str | None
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
    after_kong: bool = False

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


@dataclass(frozen=True, kw_only=True)
class WinQuestion(ScoreQuestion):
    """With a `total` or `patterns` in place of the hand, if need be."""

    total: str | int | None = None
    patterns: Words | None = None
    concealed: bool = False

    def has_subject(self) -> bool:
        return bool(self.hand) or self.is_stated

    @property
    def is_stated(self) -> bool:
        return self.total is not None or self.patterns is not None

    def stated(self) -> StatedWin:
        if bool(self.hand) + (self.total is not None) + (self.patterns is not None) > 1:
            raise HandError("give a win by one of its total, its patterns and its tiles")
        for name in ("win", *LUCK):
            if name != "after-kong" and getattr(self, name.replace("-", "_")):
                raise HandError("{option} needs a hand", option=f"--{name}")
        rules = self.rule_set()
        if self.patterns is None:
            return win_by_total(rules, self._total(), self._winner(self.self_drawn))
        names = self.patterns if isinstance(self.patterns, str) else ", ".join(self.patterns)
        counts = read_patterns(names, rules)
        self_drawn = self.self_drawn or (self.discarder is None and shows(counts, "self_draw"))
        counts = self._implied(self_drawn) | counts
        return win_by_patterns(rules, counts, self._winner(self_drawn))

    def _total(self) -> int | None:
        if self.flowers or self.last_copy or self.last_tile or self.after_kong:
            raise HandError("a total is the whole of it: add the flowers and all else to --total")
        total = stated_total(str(self.total))
        return None if total == "limit" else total

    def _implied(self, self_drawn: bool) -> dict[str, int]:
        """The patterns that the other options stand for."""
        rules, flowers = self.rule_set(), self.parsed_flowers()
        if flowers and ("own_flower" in rules.patterns or "flower_tiles" not in rules.patterns):
            raise HandError("under these rules, name the flowers' patterns in --patterns")
        implied = {
            "flower_tiles": flowers if isinstance(flowers, int) else len(flowers or ()),
            "concealed_hand": self.concealed,
            "last_tile": self.last_copy,
            "last_tile_draw" if self_drawn else "last_tile_claim": self.last_tile,
            "out_with_replacement_tile" if self_drawn else "robbing_the_kong": self.kong_tile,
            "discard_after_kong": self.after_kong,
        }
        return {key: int(n) for key, n in implied.items() if n and key in rules.patterns}

    def _winner(self, self_drawn: bool) -> Winner:
        if self_drawn and self.discarder is not None:
            raise HandError("a self-drawn win has no discarder")
        seat, round = self.wind("seat") or Seat.E, self.wind("round") or Seat.E
        turns = TURNS_AWAY.get(self.discarder or "left")
        discarder = None if self_drawn else seat.after(turns) if turns else self.wind("discarder")
        robbed = self.kong_tile and not self_drawn
        return Winner(seat, discarder, round, self.streak, self.concealed, robbed)

    def document(self) -> ScoreDocument:
        if not self.is_stated:
            if self.concealed:
                raise HandError("--concealed is for a win without tiles: a hand shows its melds")
            return super().document()
        win, rules = self.stated(), self.rule_set()
        return score_document(win, rules, self.lang, win_notes(win, rules, self.lang, self.streak))


def stated_total(text: str) -> int | Literal["limit"]:
    if text.strip().casefold() in {say("limit", lang).casefold() for lang in LANGUAGES}:
        return "limit"
    if (total := read_total(text)) is None:
        raise HandError("a total is a whole number, not {answer!r}", answer=text[:20])
    return total


def pattern_value(pattern: ScoredPattern, lang: str) -> PatternValue:
    name = pattern_name(pattern.key, pattern.family, lang)
    return {"key": pattern.key, "name": name, "points": pattern.points, "count": pattern.count}


def score_document(
    result: Win, rules: Rules, lang: str, notes: list[NoteDocument]
) -> ScoreDocument:
    return {
        "hand": str(result.hand) if isinstance(result, Score) else None,
        "rules": rules.name,
        "seat": seat_name(result.seat),
        "round": seat_name(result.round),
        "win": str(result.win) if isinstance(result, Score) else None,
        "self_drawn": result.discarder is None,
        "discarder": seat_name(result.discarder) if result.discarder else None,
        "total": result.total,
        "uncapped": uncapped(result),
        "basic": result.basic,
        "minimum": rules.minimum,
        "unit": unit_name(rules.family, lang),
        "legal": result.legal,
        "limit": result.limit,
        "reading": [tile_names(group) for group in getattr(result, "reading", ())],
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
