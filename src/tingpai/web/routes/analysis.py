"""Questions about a hand."""

from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar

from fastapi import APIRouter

from tingpai.answers.advice import AdviceQuestion
from tingpai.answers.hand_odds import HandOddsQuestion
from tingpai.answers.question import Document, Question, tile_names
from tingpai.answers.score import ScoreQuestion
from tingpai.answers.waits import WaitsQuestion, standing_text, waits_document
from tingpai.errors import HandError, TingpaiError
from tingpai.notation import WrittenContext, WrittenHand, write_tiles
from tingpai.rules.model import Rules
from tingpai.rules.score_hand import TURNS_AWAY
from tingpai.search.shanten import shanten
from tingpai.tiles import COPIES, PLAYING_TILES, TILES, Tile
from tingpai.web import hand_models, tables
from tingpai.web.routes.common import Files, Lang
from tingpai.web.store import Store

router = APIRouter(tags=["Hands"])
Asked = TypeVar("Asked", bound=Question)

_ON_SHOW = ("seen", "discards", "right", "across", "left")
_TILE_FIELDS = ("hand", "offer", *_ON_SHOW)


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
    rules = asked.rule_set()
    kinds = [tile for tile in PLAYING_TILES if tile.is_honour or str(tile)[-1] in rules.suits]
    flowers = [tile for tile in TILES if tile.is_flower][: rules.flowers]
    answer: Document = {
        "read": dict.fromkeys(_TILE_FIELDS),
        "may_declare": rules.play.ready_declaration,
        "hand_size": rules.hand_size,
        "may_chow": rules.play.chow_claims,
        "tiles": tile_names([*kinds, *flowers]),
    }
    for name in _TILE_FIELDS:
        with suppress(TingpaiError):
            answer["read"][name] = tables.tiles_document(asked.written(name))
    try:
        answer["written"] = _written_options(asked.written("hand"), rules)
        _fill(answer, asked, given, store)
    except TingpaiError as error:
        answer["error"] = str(error)
    return answer


def _written_options(hand: WrittenHand, rules: Rules) -> Document:
    context = hand.context or WrittenContext()
    options = {
        "seat": context.seat and str(context.seat),
        "round": context.round and str(context.round),
        "self_drawn": context.self_drawn or (context.moon and rules.family != "mcr"),
        "last_copy": context.last_copy,
        "last_tile": context.last_tile,
        "kong_tile": context.kong_tile,
        "streak": context.streak,
        "flowers": 0 if hand.flowers else hand.flower_count,
    }
    return {key: value for key, value in options.items() if value}


def _on_offer(scored: ScoreQuestion, given: hand_models.AnalysisRequest) -> ScoreQuestion:
    """The tile on offer is the winning one, and whoever offers it pays."""
    hand = scored.parsed_hand()
    giver = scored.winds(hand)[0].after(TURNS_AWAY[given.from_])
    if "from_" in given.model_fields_set and given.discarder not in (None, str(giver)):
        raise HandError(
            f"the tile on offer comes from {giver}, so {given.discarder} is not the discarder"
        )
    return replace(scored, win=given.offer, discarder=given.discarder or str(giver))


def _fill(
    answer: Document, asked: AdviceQuestion, given: hand_models.AnalysisRequest, store: Store
) -> None:
    hand, rules, lang = asked.parsed_hand(), asked.rule_set(), asked.lang
    on_show = [tile for name in _ON_SHOW for tile in asked.tiles(name)]
    seen = [*on_show, *asked.tiles("offer")]
    waiting = _question(WaitsQuestion, given, store, lang)
    waiting = replace(waiting, seen=write_tiles(seen), discarded=given.discards)
    standing = waiting.answer()
    answer["waits"] = waits_document(standing, lang)
    answer["standing"] = standing_text(standing, rules, lang)
    offer = asked.tile("offer")
    if not standing.needs_melds:
        whole = hand.with_tile(offer) if offer and hand.is_waiting else hand
        if shanten(whole, rules) < 0 and (hand.is_waiting or not offer):
            scored = _question(ScoreQuestion, given, store, lang)
            scored = _on_offer(scored, given) if offer else scored
            on_show += [tile for meld in hand.melds for tile in meld.tiles]
            is_last = on_show.count(scored.tile("win") or whole.tiles[-1]) == COPIES - 1
            answer["last_copy_seen"] = is_last
            answer["score"] = replace(scored, last_copy=scored.last_copy or is_last).document()
        if offer or not hand.is_waiting:
            answer["advice"] = asked.document()
    discarded = list(asked.tiles("discards"))
    best = answer.get("advice", {"choices": [{"action": "pass"}]})["choices"][0]
    if best["action"] in ("discard", "declare"):
        answer["odds_after"] = best["tile"]
        seen.append(Tile.parse(best["tile"]))
        discarded.append(seen[-1])
        hand = hand.without_tile(seen[-1])
    if hand.is_waiting:
        seat, round = asked.winds(asked.parsed_hand())
        odds = _question(HandOddsQuestion, given, store, lang)
        place: dict[str, Any] = {"seat": str(seat), "round": str(round), "notation": None}
        place |= {"seen": write_tiles(seen), "discarded": write_tiles(discarded)}
        answer["odds"] = replace(odds, hand=str(hand), **place).document()
