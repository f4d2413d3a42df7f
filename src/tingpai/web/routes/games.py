"""Playing against the bots."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query

from tingpai.answers.advice import view_document
from tingpai.answers.question import Document
from tingpai.answers.review import verdict_document
from tingpai.coach.reviewing import grade_decision
from tingpai.errors import TingpaiError
from tingpai.records.packed_rules import pack_rules
from tingpai.rules.actions import Action
from tingpai.table.decisions import Decision
from tingpai.tiles import Seat
from tingpai.web import hand_models, models, tables
from tingpai.web.routes.common import Faulty, Files, Lang, addressable, fault_document
from tingpai.web.sittings import Sitting, Stored

router = APIRouter(prefix="/games", tags=["Games"])


def _summary(name: str, sitting: Sitting) -> Document:
    hands = len(sitting.stored.hands)
    return {
        "id": name,
        "rules": sitting.match.rules.name,
        "started": name[:15],
        "match": sitting.stored.match,
        "hand_number": hands,
        "finished_hands": hands - (not sitting.match.game.is_over),
        "is_over": sitting.is_over,
        "points": sitting.match.scores[sitting.stored.place],
    }


def _state(name: str, sitting: Sitting, lang: str, first_event: int | None = None) -> Document:
    view, frames = sitting.view, []
    if first_event is not None:
        record, names, banked = sitting.match.game.record, sitting.names, sitting.banked
        frames = tables.frame_documents(record, first_event, view.seat, lang, names, banked)
    return {
        **_summary(name, sitting),
        **tables.position_document(view, lang, sitting.names, sitting.banked),
        "revision": sitting.stored.revision,
        "can_undo": sitting.can_undo,
        "changed_seats": sitting.has_changed_seats,
        "table_points": sitting.table_points,
        "ending": tables.ending_document(sitting.match.game, lang),
        "frames": frames,
        "log": tables.log_documents(view.events, view.seat, lang),
    }


@router.post("", response_model=models.GameState, status_code=201)
def start_game(wanted: models.NewGame, store: Files, lang: Lang = "en") -> Document:
    """Deal a hand, or the first of a match. The bots play until you have a choice."""
    stored = Stored(
        rules=pack_rules(store.rules(wanted.rules)),
        seed=secrets.randbits(64) if wanted.seed is None else wanted.seed,
        place=Seat.parse(wanted.seat),
        bots=wanted.bots,
        match=wanted.match,
    )
    sitting = Sitting(stored)
    sitting.play_bots()
    return _state(store.add_sitting(sitting), sitting, lang, 0)


@router.get("", response_model=list[models.GameSummary | models.Fault])
def list_games(
    store: Files,
    skip: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    faulty: Faulty = False,
) -> list[Document]:
    """The latest first."""
    found = []
    for name in store.sitting_names()[skip : skip + limit]:
        try:
            found.append(_summary(name, store.sitting(addressable(name))))
        except TingpaiError as error:
            found += [fault_document(name, error)] * faulty
    return found


@router.get("/{game}", response_model=models.GameState)
def show_game(game: str, store: Files, lang: Lang = "en") -> Document:
    return _state(game, store.sitting(game), lang)


@router.delete("/{game}", status_code=204)
def delete_game(game: str, store: Files) -> None:
    """Its record goes too."""
    store.remove_sitting(game)


@router.post("/{game}/moves", response_model=models.GameState)
def play_move(game: str, turn: models.MoveRequest, store: Files, lang: Lang = "en") -> Document:
    """With `coach`, the answer has a `verdict` on the move."""
    with store.changing(game, turn.revision) as sitting:
        view, action, told = sitting.view, Action.parse(turn.move), len(sitting.match.game.events)
        sitting.play(action)
    state = _state(game, sitting, lang, told)
    if turn.coach:
        state["verdict"] = verdict_document(
            grade_decision(Decision(view, action, 0, 0)), lang, True
        )
    return state


@router.post("/{game}/undo", response_model=models.GameState)
def undo_move(game: str, turn: models.Turn, store: Files, lang: Lang = "en") -> Document:
    """Go back to your last choice in this hand."""
    with store.changing(game, turn.revision) as sitting:
        sitting.undo()
    return _state(game, sitting, lang)


@router.post("/{game}/next", response_model=models.GameState)
def next_hand(game: str, turn: models.Turn, store: Files, lang: Lang = "en") -> Document:
    with store.changing(game, turn.revision) as sitting:
        sitting.next_hand()
    return _state(game, sitting, lang, 0)


@router.get("/{game}/advice", response_model=hand_models.Advice)
def ask_coach(game: str, store: Files, lang: Lang = "en") -> Document:
    return view_document(store.sitting(game).view, "master", lang)
