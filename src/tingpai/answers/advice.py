"""What to do with a hand, or with a tile on offer."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from tingpai.advice.for_hand import advise, estimate_draws
from tingpai.advice.for_view import advise_view
from tingpai.advice.results import Choice, Opponent
from tingpai.answers.question import Document, Question, Words
from tingpai.answers.waits import target_document, tiles_left_entries
from tingpai.errors import TingpaiError, did_you_mean
from tingpai.table.game import View
from tingpai.tiles import SEATS, Tile

_SIDES = ("left", "across", "right")


@dataclass(frozen=True, kw_only=True)
class AdviceQuestion(Question):
    seen: Words = ""
    draws: int | None = None
    offer: str | None = None
    from_: str = "left"
    streak: int = 0
    right: Words = ""
    across: Words = ""
    left: Words = ""
    discards: Words = ""
    declared: Words = ""
    bot: str | None = None

    def check_settings(self) -> None:
        super().check_settings()
        self.side()
        if self.bot not in (None, "master", "search"):
            raise TingpaiError(f"--bot is master or search, not {self.bot!r}")

    def view(self) -> View | None:
        """The whole position, where the question gives one."""
        if not (self.right or self.across or self.left or self.bot == "master"):
            return None
        from tingpai.advice.described_table import make_view

        return make_view(
            self.parsed_hand(),
            self.rule_set(),
            right=self.written("right"),
            across=self.written("across"),
            left=self.written("left"),
            discards=self.tiles("discards"),
            declared=re.findall(r"[^\s,]+", self.text("declared").lower()),
            seen=self.tiles("seen"),
            draws=self.draws,
            **self._context(),
        )

    def side(self) -> str:
        side = self.from_.strip().lower()
        if side not in _SIDES:
            hint = did_you_mean(side, _SIDES)
            raise TingpaiError(f"--from is left, across or right, not {self.from_!r}{hint}")
        return side

    def draws_left(self) -> int:
        if self.draws is not None:
            return self.draws
        return estimate_draws(self.rule_set(), len(self._lying()))

    def answer(self) -> list[Choice]:
        if view := self.view():
            return advise_view(view, self.bot or "master")
        hand, rules = self.parsed_hand(), self.rule_set()
        return advise(
            hand,
            rules,
            seen=self._lying(),
            draws=self.draws_left(),
            discarded=self.tiles("discards"),
            **self._context(),
        )

    def _lying(self) -> tuple[Tile, ...]:
        return *self.tiles("seen"), *self.tiles("discards")

    def _context(self) -> dict[str, Any]:
        return {
            "seat": self.wind("seat"),
            "round": self.wind("round"),
            "flowers": self.parsed_flowers(),
            "offer": self.tile("offer"),
            "offered_by": self.side(),
            "streak": self.streak,
        }

    def document(self) -> Document:
        if view := self.view():
            estimated = {"draws_estimated": self.draws is None}
            return view_document(view, self.bot or "master", self.lang) | estimated
        choices, offer = self.answer(), self.tile("offer")
        return self.circumstances(self.parsed_hand()) | {
            "offer": offer and str(offer),
            "from": offer and self.side(),
            "draws": self.draws_left(),
            "draws_estimated": self.draws is None,
            "bot": "search",
            "choices": [choice_document(choice, self.lang) for choice in choices],
            "opponents": None,
            "in_wall": None,
        }


def side_of(view: View) -> str | None:
    """Where the tile on offer came from."""
    giver = view.offered_by
    return None if giver is None else _SIDES[(view.seat - giver - 1) % len(SEATS)]


def view_document(view: View, bot: str = "master", lang: str = "en") -> Document:
    from tingpai.advice.master import read_threats

    choices = advise_view(view, bot)
    threats = read_threats(view) if bot == "master" else None
    return {
        "hand": str(view.hand),
        "rules": view.rules.name,
        "seat": str(view.seat),
        "round": str(view.round),
        "offer": view.offer and str(view.offer),
        "from": side_of(view),
        "draws": view.draws_left,
        "draws_estimated": False,
        "bot": bot,
        "choices": [choice_document(choice, lang) for choice in choices],
        "opponents": threats and [_opponent_document(each) for each in threats.opponents],
        "in_wall": threats and {str(tile): copies for tile, copies in threats.in_wall.items()},
    }


def _opponent_document(opponent: Opponent) -> Document:
    return {
        "seat": str(opponent.seat),
        "ready": opponent.ready,
        "deal_in": {str(tile): chance for tile, chance in opponent.deal_in.items()},
        "cost": {str(tile): cost for tile, cost in opponent.cost.items()},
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
        "risk": choice.risk and choice.risk.chance,
        "risk_cost": choice.risk and choice.risk.cost,
        "targets": [target_document(target, lang) for target in choice.targets],
        "reason": choice.reason.text(lang),
        "reason_kind": choice.reason.kind,
        "plain_move": plain and str(plain.action),
    }
