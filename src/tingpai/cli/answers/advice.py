"""What to do with a hand, or with a tile on offer."""

from __future__ import annotations

from dataclasses import dataclass

from tingpai import advise
from tingpai.analysis.advice import estimate_draws
from tingpai.analysis.results import Choice
from tingpai.cli.answers.question import Document, Question, Words
from tingpai.cli.answers.waits import target_document, tiles_left_entries
from tingpai.errors import TingpaiError, did_you_mean

_SIDES = ("left", "across", "right")


@dataclass(frozen=True, kw_only=True)
class AdviceQuestion(Question):
    seen: Words = ""
    draws: int | None = None
    offer: str | None = None
    from_: str = "left"
    streak: int = 0

    def check_settings(self) -> None:
        super().check_settings()
        self.side()

    def side(self) -> str:
        side = self.from_.strip().lower()
        if side not in _SIDES:
            hint = did_you_mean(side, _SIDES)
            raise TingpaiError(f"--from is left, across or right, not {self.from_!r}{hint}")
        return side

    def draws_left(self) -> int:
        if self.draws is not None:
            return self.draws
        return estimate_draws(self.rule_set(), len(self.tiles("seen")))

    def answer(self) -> list[Choice]:
        return advise(
            self.parsed_hand(),
            self.rule_set(),
            seen=self.tiles("seen"),
            seat=self.wind("seat"),
            round=self.wind("round"),
            flowers=self.parsed_flowers(),
            draws=self.draws_left(),
            offer=self.tile("offer"),
            offered_by=self.side(),
            streak=self.streak,
        )

    def document(self) -> Document:
        choices, offer = self.answer(), self.tile("offer")
        return self.circumstances(self.parsed_hand()) | {
            "offer": offer and str(offer),
            "from": offer and self.side(),
            "draws": self.draws_left(),
            "draws_estimated": self.draws is None,
            "choices": [choice_document(choice, self.lang) for choice in choices],
        }


def choice_document(choice: Choice, lang: str = "en") -> Document:
    document: Document = {"action": str(choice.action), "tile": choice.tile and str(choice.tile)}
    if choice.meld:
        document["meld"] = str(choice.meld)
    if choice.then_discard:
        document["then_discard"] = str(choice.then_discard)
    plain = choice.reason.plain
    return document | {
        "move": str(choice.move),
        "shanten": choice.shanten,
        "legal_shanten": choice.legal_shanten,
        **tiles_left_entries("useful", choice.useful),
        **tiles_left_entries("legal_useful", choice.legal_useful),
        "win_chance": choice.win_chance,
        "expected_points": choice.expected_points,
        "targets": [target_document(target, lang) for target in choice.targets],
        "reason": choice.reason.text(lang),
        "reason_kind": choice.reason.kind,
        "plain_move": plain and str(plain.action),
    }
