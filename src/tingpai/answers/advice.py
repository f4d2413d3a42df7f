"""What to do with a hand, or with a tile on offer."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from typing_extensions import TypedDict

from tingpai.advice.facts import target_name, useful_toward
from tingpai.advice.for_hand import advise, estimate_draws
from tingpai.advice.for_view import advise_view
from tingpai.advice.read_words import build_name, read_text, stance_text
from tingpai.advice.reads import StanceKind, stance_of
from tingpai.advice.reasons import ReasonKind
from tingpai.advice.results import Choice, Opponent, RankAdvice, Standings, Threats
from tingpai.answers.move_names import named_move
from tingpai.answers.question import (
    Circumstances,
    Question,
    SeatName,
    Words,
    by_tile_name,
    circumstances,
    seat_name,
    tile_names,
)
from tingpai.answers.ranks import RankDocument, rank_document
from tingpai.answers.waits import Distances, TargetDocument, distances, target_document
from tingpai.errors import TingpaiError, did_you_mean
from tingpai.judge.value.choosing import judge_for
from tingpai.rules.actions import OPENING_KINDS
from tingpai.search.shanten import missing_suit_of
from tingpai.table.game import View
from tingpai.tiles import SEATS, Tile

_SIDES = ("left", "across", "right")


class _Choice(Distances):
    action: str
    tile: str | None
    move: str
    win_chance: float
    expected_points: float
    risk: float | None
    risk_cost: float | None
    targets: list[TargetDocument]
    reason: str
    reason_kind: ReasonKind
    plain_move: str | None
    versus: str | None
    useful_toward: str | None
    level: bool


class ChoiceDocument(_Choice, total=False):
    meld: str
    then_discard: str
    suit: str


class ReadDocument(TypedDict):
    kind: str
    suit: str | None
    name: str
    chance: float
    total: int
    cost: int
    text: str


class StanceDocument(TypedDict):
    kind: StanceKind
    text: str


class OpponentDocument(TypedDict):
    seat: SeatName
    ready: float
    deal_in: dict[str, float]
    cost: dict[str, float]
    reads: list[ReadDocument]
    safest: list[str]


# `from` is a keyword, so a class cannot declare it.
_Offer = TypedDict("_Offer", {"offer": str | None, "from": str | None})


class AdviceDocument(Circumstances, _Offer):
    draws: int
    draws_estimated: bool
    bot: str
    borrowed_from: str | None
    choices: list[ChoiceDocument]
    opponents: list[OpponentDocument] | None
    in_wall: dict[str, float] | None
    stance: StanceDocument | None
    missing: str | None
    standings: RankDocument | None


class Advice(NamedTuple):
    """What the JSON and the terminal both tell. Only master reads the threats."""

    circumstances: Circumstances
    offer: Tile | None
    side: str | None
    draws: int
    choices: list[Choice]
    threats: Threats | None = None
    draws_estimated: bool = False
    borrowed_from: str | None = None  # the preset whose games the figures come from
    versus: Choice | None = None  # the one that was asked about
    for_rank: RankAdvice | None = None
    missing: str | None = None

    @property
    def family(self) -> str:
        return self.choices[0].reason.family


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
    versus: str | None = None
    scores: Words = ""
    hands_left: int = 0
    missing: str | None = None
    others_missing: Words = ""
    won: Words = ""
    exchange: bool = False

    def check_settings(self) -> None:
        super().check_settings()
        self.side()
        self.standings()
        if self.bot not in (None, "master", "search"):
            raise TingpaiError("--bot is master or search, not {bot!r}", bot=self.bot)

    def view(self) -> View | None:
        """The whole position, where the question gives one."""
        if not (self.right or self.across or self.left or self.scores or self.bot == "master"):
            return None
        from tingpai.advice.described_table import make_view

        return make_view(
            self.parsed_hand(),
            self.rule_set(),
            right=self.written("right"),
            across=self.written("across"),
            left=self.written("left"),
            discards=self.tiles("discards"),
            declared=self._words("declared"),
            others_missing=self._words("others_missing"),
            seen=self.tiles("seen"),
            draws=self.draws,
            **self._context(),
        )

    def standings(self) -> Standings | None:
        text = unicodedata.normalize("NFKC", self.text("scores")).replace("−", "-")
        words = re.findall(r"[^\s,;]+", text)
        if not words and not self.hands_left:
            return None
        if len(words) != len(SEATS) or not all(re.fullmatch(r"[-+]?\d{1,9}", w) for w in words):
            raise TingpaiError(
                "--scores is four whole numbers, East's first, not {text!r}", text=text[:40]
            )
        if self.hands_left < 0:
            raise TingpaiError("--hands-left cannot be {count}", count=self.hands_left)
        return Standings(tuple(map(int, words)), self.hands_left)

    def advice_for(self, view: View) -> Advice:
        standings, rules = self.standings(), view.rules
        if standings and not rules.play.table_points:
            raise TingpaiError(
                "the rules {name} give no table points, so --scores changes nothing",
                name=rules.name,
            )
        return advice_on(view, self.bot or "master", standings)

    def side(self) -> str:
        side = self.from_.strip().lower()
        if side not in _SIDES:
            hint = did_you_mean(side, _SIDES)
            raise TingpaiError(
                "--from is left, across or right, not {side!r}{hint}", side=self.from_, hint=hint
            )
        return side

    def answer(self) -> Advice:
        return self.compared(self._ranked())

    def compared(self, advice: Advice) -> Advice:
        """With the best choice's reason set against the move of `versus`, if that is another."""
        best, *others = advice.choices
        moves = [choice.move for choice in advice.choices]
        move = self.versus and named_move(self.versus, moves, self.notation)
        for other in others:
            if other.move is move and other.reason.comparisons:
                asked = other.reason.comparisons[0]._replace(was_asked_for=True)
                reason = replace(best.reason, comparisons=(asked,))
                return advice._replace(
                    choices=[replace(best, reason=reason), *others], versus=other
                )
        return advice

    def _ranked(self) -> Advice:
        is_estimate = self.draws is None
        self.standings()
        if view := self.view():
            return self.advice_for(view)._replace(draws_estimated=is_estimate)
        hand, rules, offer = self.parsed_hand(), self.rule_set(), self.tile("offer")
        own = self.tiles("discards")
        lying = *self.tiles("seen"), *own
        draws = estimate_draws(rules, len(lying)) if self.draws is None else self.draws
        given: dict[str, Any] = {
            "seen": lying,
            "draws": self.draws,
            "discarded": own,
            "exchange": self.exchange,
        }
        choices = advise(hand, rules, **given | self._context())
        missing = (
            None
            if choices[0].action in OPENING_KINDS
            else missing_suit_of(hand, rules, self.missing)
        )
        side = self.side() if offer else None
        opening, lender = self.circumstances(hand), judge_for(rules).lender
        return Advice(
            opening, offer, side, draws, choices, None, is_estimate, lender, None, None, missing
        )

    def _context(self) -> dict[str, Any]:
        return {
            "seat": self.wind("seat"),
            "round": self.wind("round"),
            "flowers": self.parsed_flowers(),
            "offer": self.tile("offer"),
            "offered_by": self.side(),
            "streak": self.streak,
            "missing": self.missing,
            "won": self._words("won"),
        }

    def _words(self, option: str) -> list[str]:
        return re.findall(r"[^\s,，]+", self.text(option).lower())

    def document(self) -> AdviceDocument:
        return advice_document(self.answer(), self.lang)


def advice_on(view: View, bot: str = "master", standings: Standings | None = None) -> Advice:
    from tingpai.advice.master import read_threats
    from tingpai.advice.ranks import advise_for_rank

    choices, giver = advise_view(view, bot), view.offered_by
    side = None if giver is None else _SIDES[(view.seat - giver - 1) % len(SEATS)]
    opening = circumstances(view.hand, view.rules, view.seat, view.round)
    threats = read_threats(view) if bot == "master" and not view.is_opening else None
    lender = judge_for(view.rules).lender
    advice = Advice(opening, view.offer, side, view.draws_left, choices, threats, False, lender)
    for_rank = None if view.is_opening else standings and advise_for_rank(view, choices, standings)
    return advice._replace(for_rank=for_rank, missing=view.missing_suit(view.seat))


def advice_document(advice: Advice, lang: str) -> AdviceDocument:
    threats, family, stance = advice.threats, advice.family, stance_of(advice.choices)
    for_rank = advice.for_rank
    return {
        **advice.circumstances,
        "offer": str(advice.offer) if advice.offer else None,
        "from": advice.side,
        "draws": advice.draws,
        "draws_estimated": advice.draws_estimated,
        "bot": "master" if threats else "search",
        "borrowed_from": advice.borrowed_from,
        "choices": [choice_document(choice, lang) for choice in advice.choices],
        "opponents": [_opponent_document(each, family, lang) for each in threats.opponents]
        if threats
        else None,
        "in_wall": by_tile_name(threats.in_wall) if threats else None,
        "missing": advice.missing,
        "stance": {"kind": stance.kind, "text": stance_text(stance, lang)} if stance else None,
        "standings": rank_document(for_rank, advice.choices[0], lang) if for_rank else None,
    }


def _opponent_document(opponent: Opponent, family: str, lang: str) -> OpponentDocument:
    return {
        "seat": seat_name(opponent.seat),
        "ready": opponent.ready,
        "deal_in": by_tile_name(opponent.deal_in),
        "cost": by_tile_name(opponent.cost),
        "reads": [
            {
                "kind": read.kind,
                "suit": read.suit or None,
                "name": build_name(read, lang),
                "chance": read.chance,
                "total": read.total,
                "cost": read.cost,
                "text": read_text(read, family, lang),
            }
            for read in opponent.reads
        ],
        "safest": tile_names(opponent.safest),
    }


def _rival_of(choice: Choice) -> str | None:
    found = choice.reason.comparison
    if found is None:
        return None
    return str(found.worse.move if found.better.move is choice.move else found.better.move)


def choice_document(choice: Choice, lang: str) -> ChoiceDocument:
    plain, risk = choice.reason.plain, choice.risk
    toward = useful_toward(choice.targets, choice.legal_shanten)
    common: _Choice = {
        "action": str(choice.action),
        "tile": str(choice.tile) if choice.tile else None,
        "move": str(choice.move),
        **distances(choice),
        "win_chance": choice.win_chance,
        "expected_points": choice.expected_points,
        "risk": risk.chance if risk else None,
        "risk_cost": risk.cost if risk else None,
        "targets": [target_document(target, lang) for target in choice.targets],
        "reason": choice.reason.text(lang),
        "reason_kind": choice.reason.kind,
        "plain_move": str(plain.action) if plain else None,
        "versus": _rival_of(choice),
        "useful_toward": target_name(toward, lang) if toward else None,
        "level": choice.level,
    }
    document = cast(ChoiceDocument, common)
    if choice.meld:
        document["meld"] = str(choice.meld)
    if choice.move.suit:
        document["suit"] = choice.move.suit
    if choice.then_discard:
        document["then_discard"] = str(choice.then_discard)
    return document
