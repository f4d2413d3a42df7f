"""Questions about a hand."""

from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar

from fastapi import APIRouter

from tingpai.analysis.shanten import shanten
from tingpai.answers.advice import AdviceQuestion
from tingpai.answers.hand_odds import HandOddsQuestion
from tingpai.answers.question import Document, Question
from tingpai.answers.score import ScoreQuestion
from tingpai.answers.waits import WaitsQuestion, standing_text, waits_document
from tingpai.errors import TingpaiError
from tingpai.notation import write_tiles
from tingpai.tiles import Tile
from tingpai.web import hand_models, tables
from tingpai.web.routes.common import Files, Lang
from tingpai.web.store import Store

router = APIRouter(tags=["Hands"])
Asked = TypeVar("Asked", bound=Question)

_TILE_FIELDS = ("hand", "seen", "offer", "right", "across", "left", "discards")


def _question(kind: type[Asked], given: hand_models.HandQuestion, store: Store, lang: str) -> Asked:
    known = {entry.name for entry in fields(kind)}
    options: dict[str, Any] = {key: value for key, value in given if key in known}
    options.update(rules=store.rules(given.rules), lang=lang)
    return kind(**options)


@router.post("/score", response_model=hand_models.Score)
def score(given: hand_models.ScoreRequest, store: Files, lang: Lang = "en") -> Document:
    """As `tingpai score --json`."""
    return _question(ScoreQuestion, given, store, lang).document()


@router.post("/waits", response_model=hand_models.Waits)
def waits(given: hand_models.WaitsRequest, store: Files, lang: Lang = "en") -> Document:
    """As `tingpai waits --json`."""
    return _question(WaitsQuestion, given, store, lang).document()


@router.post("/advise", response_model=hand_models.Advice)
def advise(given: hand_models.AdviceRequest, store: Files, lang: Lang = "en") -> Document:
    """As `tingpai advise --json`."""
    return _question(AdviceQuestion, given, store, lang).document()


@router.post("/analysis", response_model=hand_models.Analysis)
def analyse(given: hand_models.AnalysisRequest, store: Files, lang: Lang = "en") -> Document:
    """Whichever of those apply, with the odds. An unfinished hand is read, and gets an `error`."""
    asked = replace(_question(AdviceQuestion, given, store, lang), declared=given.declared_by)
    answer: Document = {"read": dict.fromkeys(_TILE_FIELDS)}
    answer["may_declare"] = asked.rule_set().play.ready_declaration
    for name in _TILE_FIELDS:
        with suppress(TingpaiError):
            answer["read"][name] = tables.tiles_document(asked.written(name))
    try:
        _fill(answer, asked, given, store)
    except TingpaiError as error:
        answer["error"] = str(error)
    return answer


def _fill(
    answer: Document, asked: AdviceQuestion, given: hand_models.AnalysisRequest, store: Store
) -> None:
    hand, rules, lang = asked.parsed_hand(), asked.rule_set(), asked.lang
    seen = [*asked.tiles("seen"), *asked.tiles("discards"), *asked.tiles("offer")]
    seen += [tile for side in ("right", "across", "left") for tile in asked.tiles(side)]
    waiting = replace(_question(WaitsQuestion, given, store, lang), seen=write_tiles(seen))
    standing = waiting.answer()
    answer["waits"] = waits_document(standing, lang)
    answer["standing"] = standing_text(standing, rules, lang)
    offer = asked.tile("offer")
    if not standing.needs_melds:
        whole = hand.with_tile(offer) if offer and hand.is_waiting else hand
        if shanten(whole, rules) < 0:
            scored = _question(ScoreQuestion, given, store, lang)
            answer["score"] = replace(scored, win=asked.offer or scored.win).document()
        if offer or not hand.is_waiting:
            answer["advice"] = asked.document()
    best = answer.get("advice", {"choices": [{"action": "pass"}]})["choices"][0]
    if best["action"] in ("discard", "declare"):
        answer["odds_after"] = best["tile"]
        seen.append(Tile.parse(best["tile"]))
        hand = hand.without_tile(seen[-1])
    if hand.is_waiting:
        seat, round = asked.winds(asked.parsed_hand())
        odds = _question(HandOddsQuestion, given, store, lang)
        place: dict[str, Any] = {"seat": str(seat), "round": str(round), "notation": None}
        answer["odds"] = replace(odds, hand=str(hand), seen=write_tiles(seen), **place).document()
