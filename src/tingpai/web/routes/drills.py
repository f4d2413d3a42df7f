"""Exercises. A kind, a rule set and a number name one, so the server keeps nothing."""

from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Path

from tingpai.answers.question import Document, tile_names
from tingpai.answers.review import verdict_document
from tingpai.answers.score import score_document
from tingpai.answers.waits import standing_text, waits_document
from tingpai.coach.drills import ChoiceDrill, Drill, WaitsDrill, make_drill, mistake_drills
from tingpai.errors import TingpaiError
from tingpai.locales.names import pattern_name, unit_name
from tingpai.notation import read_tiles
from tingpai.records.saved import PERSON
from tingpai.rules.actions import Action
from tingpai.table.record import Record
from tingpai.tiles import PLAYING_TILES
from tingpai.web import hand_models, models, tables
from tingpai.web.routes.common import Files, Lang
from tingpai.web.routes.records import hands_of
from tingpai.web.store import MissingError, Store

router = APIRouter(prefix="/drills", tags=["Drills"])

Kind = Literal["discard", "waits", "score", "mistakes"]
Number = Annotated[int, Path(ge=0, lt=1 << 53, description="A seed; or a mistake's place, from 0.")]
_RECENT_HANDS = 30
_made = lru_cache(maxsize=64)(make_drill)


@lru_cache(maxsize=2)
def _mistakes(hands: tuple[Record, ...]) -> list[ChoiceDrill]:
    return mistake_drills(hands, PERSON)


def _drill(kind: Kind, number: int, rules: str, store: Store) -> Drill:
    if kind != "mistakes":
        return _made(kind, store.rules(rules), number)
    hands: list[Record] = []
    for name in islice(store.record_names(), _RECENT_HANDS):
        with suppress(TingpaiError):
            hands += reversed(hands_of(store, name))
    if not (drills := _mistakes(tuple(hands[:_RECENT_HANDS]))):
        raise MissingError("your latest games hold no mistake to practise")
    return drills[number % len(drills)]


@router.get("/{kind}/{number}", response_model=models.Exercise)
def show_drill(
    kind: Kind,
    number: Number,
    store: Files,
    rules: hand_models.RulesName = "mcr",
    lang: Lang = "en",
) -> Document:
    """The question, without its answer."""
    drill = _drill(kind, number, rules, store)
    if isinstance(drill, ChoiceDrill):
        view = drill.view
        place = {"rules": view.rules.name, "seat": str(view.seat), "round": str(view.round)}
        return {"kind": "discard", **place, "position": tables.position_document(view, lang)}
    shown = {"rules": drill.rules.name, "hand": tables.tiles_document(drill.solution.hand)}
    if isinstance(drill, WaitsDrill):
        kinds = [t for t in PLAYING_TILES if t.is_honour or str(t)[-1] in drill.rules.suits]
        place = {"seat": str(drill.seat), "round": str(drill.round)}
        return {"kind": "waits", **shown, **place, "kinds": tile_names(kinds)}
    win, family = drill.solution, drill.rules.family
    return shown | {
        "kind": "score",
        "seat": str(win.seat),
        "round": str(win.round),
        "self_drawn": win.discarder is None,
        "unit": unit_name(family, lang),
        "also": [pattern_name(key, family, lang) for key in drill.circumstances],
    }


@router.post("/{kind}/{number}", response_model=models.Marking)
def answer_drill(
    kind: Kind,
    number: Number,
    attempt: models.Attempt,
    store: Files,
    rules: hand_models.RulesName = "mcr",
    lang: Lang = "en",
) -> Document:
    drill, answer = _drill(kind, number, rules, store), (attempt.answer or "").strip()
    if isinstance(drill, ChoiceDrill):
        verdict = drill.check(Action.parse(answer) if answer else None)
        return {
            "right": bool(answer) and not verdict.is_fault,
            "verdict": verdict_document(verdict, lang, True),
            "first_played": drill.first_played and tables.move_document(drill.first_played),
        }
    if isinstance(drill, WaitsDrill):
        return {
            "right": bool(answer) and drill.check(read_tiles(answer)),
            "waits": waits_document(drill.solution, lang),
            "standing": standing_text(drill.solution, drill.rules, lang),
        }
    if answer and not (answer.isdecimal() and len(answer) < 9):
        raise TingpaiError(f"a total is a whole number, not {answer[:20]!r}")
    right = bool(answer) and drill.check(int(answer))
    return {"right": right, "score": score_document(drill.solution, drill.rules, lang)}
