"""Questions about a hand, and the Analyse page's answer to all of them at once."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from typing_extensions import TypedDict

from tingpai.advice.openings import is_to_name_suit
from tingpai.answers.advice import AdviceDocument, AdviceQuestion, advice_document
from tingpai.answers.hand_odds import HandOddsDocument, HandOddsQuestion
from tingpai.answers.pad import PadDocument, pad_document, tiles_in_play
from tingpai.answers.question import Question, SeatName, Words, seat_name
from tingpai.answers.score import ScoreDocument, ScoreQuestion, WinQuestion
from tingpai.answers.tables import TilesDocument, tiles_document
from tingpai.answers.waits import (
    StandingDocument,
    WaitsDocument,
    WaitsQuestion,
    standing_document,
    standing_text,
)
from tingpai.app.calls import Calls, Language, Word
from tingpai.errors import HandError, TingpaiError
from tingpai.locales.phrases import say
from tingpai.locales.translation import translate
from tingpai.notation import WrittenContext, WrittenHand, write_tiles
from tingpai.rules.model import Rules
from tingpai.rules.score_hand import TURNS_AWAY
from tingpai.search.shanten import shanten
from tingpai.tiles import COPIES

Asked = TypeVar("Asked", bound=Question)

_ON_SHOW = ("seen", "discards", "right", "across", "left")
_TILE_FIELDS = ("hand", "offer", *_ON_SHOW)


@dataclass(frozen=True, kw_only=True)
class AnalysisQuestion(ScoreQuestion):
    """With the table as `advise` takes it, whose `declared` is `declared_by` here."""

    seen: Words = ""
    draws: int | None = None
    offer: str | None = None
    from_: str | None = None
    right: Words = ""
    across: Words = ""
    left: Words = ""
    discards: Words = ""
    declared_by: Words = ""
    missing: str | None = None
    won: Words = ""

    def label(self, option: str) -> str:
        return say(f"web.field.{option}", self.lang) if option in _TILE_FIELDS else option


class Analysis(TypedDict):
    """All that can be said of a position. What does not apply is null.

    `read` has each field of tiles as it was understood, and `written` the options that the hand's
    own text sets. `may_declare`, `hand_size`, `may_chow` and `tiles` describe the rules.
    `last_copy_seen` says that three of the winning tile are on show. The `odds` are of the hand,
    or of what is left after the best discard, `odds_after`.
    """

    read: dict[str, TilesDocument | None]
    may_declare: bool
    has_missing_suit: bool
    hand_size: int
    may_chow: bool
    tiles: list[str]
    written: dict[str, SeatName | bool | int]
    last_copy_seen: bool
    error: str | None
    standing: str | None
    score: ScoreDocument | None
    waits: StandingDocument | None
    advice: AdviceDocument | None
    odds: HandOddsDocument | None
    odds_after: str | None


class Hands(Calls):
    def score(self, question: WinQuestion) -> ScoreDocument:
        """As `tingpai score --json`."""
        return self._with_rules(question).document()

    def pad(self, rules: Word = "mcr", lang: Language = "en") -> PadDocument:
        """The patterns to choose from, and what else a win under these rules is entered with."""
        return pad_document(self._store.rules(rules), lang)

    def waits(self, question: WaitsQuestion) -> WaitsDocument:
        """As `tingpai waits --json`."""
        return self._with_rules(question).document()

    def advise(self, question: AdviceQuestion) -> AdviceDocument:
        """As `tingpai advise --json`."""
        return self._with_rules(question).document()

    def analyse(self, question: AnalysisQuestion) -> Analysis:
        """Whichever of those apply, and the odds. An unfinished hand is read, with an `error`."""
        question = self._with_rules(question)
        rules = question.rule_set()
        answer: Analysis = {
            "read": dict.fromkeys(_TILE_FIELDS),
            "may_declare": rules.play.ready_declaration,
            "has_missing_suit": rules.play.missing_suit,
            "hand_size": rules.hand_size,
            "may_chow": rules.play.chow_claims,
            "tiles": tiles_in_play(rules),
            "written": {},
            "last_copy_seen": False,
            "error": None,
            "standing": None,
            "score": None,
            "waits": None,
            "advice": None,
            "odds": None,
            "odds_after": None,
        }
        for name in _TILE_FIELDS:
            with suppress(TingpaiError):
                answer["read"][name] = tiles_document(question.written(name))
        try:
            answer["written"] = _written_options(question.written("hand"), rules)
            _fill(answer, question)
        except TingpaiError as error:
            answer["error"] = translate(error, question.lang)
        return answer

    def _with_rules(self, question: Asked) -> Asked:
        rules = question.rules
        return replace(
            question, rules=self._store.rules(rules) if isinstance(rules, str) else rules
        )


def _written_options(hand: WrittenHand, rules: Rules) -> dict[str, SeatName | bool | int]:
    context = hand.context or WrittenContext()
    options: dict[str, SeatName | bool | int | None] = {
        "seat": seat_name(context.seat) if context.seat else None,
        "round": seat_name(context.round) if context.round else None,
        "self_drawn": context.self_drawn or (context.moon and rules.family != "mcr"),
        "last_copy": context.last_copy,
        "last_tile": context.last_tile,
        "kong_tile": context.kong_tile,
        "streak": context.streak,
        "flowers": 0 if hand.flowers else hand.flower_count,
    }
    return {key: value for key, value in options.items() if value}


def _on_offer(asked: AnalysisQuestion, side: str) -> AnalysisQuestion:
    """The tile on offer is the winning one, and whoever offers it pays."""
    giver = asked.winds(asked.parsed_hand())[0].after(TURNS_AWAY[side])
    if asked.from_ and asked.discarder not in (None, str(giver)):
        raise HandError(
            "the tile on offer comes from {giver}, so {discarder} is not the discarder",
            giver=giver,
            discarder=asked.discarder,
        )
    return replace(asked, win=asked.offer, discarder=asked.discarder or str(giver))


def _fill(answer: Analysis, asked: AnalysisQuestion) -> None:
    hand, rules, lang = asked.parsed_hand(), asked.rule_set(), asked.lang
    on_show = [tile for name in _ON_SHOW for tile in asked.tiles(name)]
    seen = [*on_show, *asked.tiles("offer")]
    waiting = WaitsQuestion.among(vars(asked), seen=write_tiles(seen), discarded=asked.discards)
    standing = waiting.answer()
    answer["waits"] = standing_document(standing, lang)
    answer["standing"] = standing_text(standing, rules, lang)
    offer, discarded = asked.tile("offer"), list(asked.tiles("discards"))
    seat, round = asked.winds(hand)
    if not standing.needs_melds:
        position = AdviceQuestion.among(vars(asked), declared=asked.declared_by)
        whole = hand.with_tile(offer) if offer and hand.is_waiting else hand
        if shanten(whole, rules) < 0 and (hand.is_waiting or not offer):
            scored = _on_offer(asked, position.side()) if offer else asked
            on_show += [tile for meld in hand.melds for tile in meld.tiles]
            is_last = on_show.count(scored.tile("win") or whole.tiles[-1]) == COPIES - 1
            answer["last_copy_seen"] = is_last
            answer["score"] = replace(scored, last_copy=scored.last_copy or is_last).document()
        if (
            offer
            or not hand.is_waiting
            or (
                is_to_name_suit(hand, rules)
                and not (asked.missing or seen or asked.won or asked.draws is not None)
            )
        ):
            advice = position.answer()
            answer["advice"], best = advice_document(advice, lang), advice.choices[0]
            if best.tile and best.action in ("discard", "declare"):
                answer["odds_after"], hand = str(best.tile), hand.without_tile(best.tile)
                seen.append(best.tile)
                discarded.append(best.tile)
    if hand.is_waiting:
        place = {"hand": str(hand), "seat": str(seat), "round": str(round), "notation": None}
        place |= {"seen": write_tiles(seen), "discarded": write_tiles(discarded)}
        answer["odds"] = HandOddsQuestion.among(vars(asked) | place).document()
