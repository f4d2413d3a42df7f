"""Finished games and uploaded records, and their reviews."""

import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from tingpai.answers.question import Document
from tingpai.answers.review import review_document
from tingpai.coach.page import ReviewPage
from tingpai.coach.reviewing import review
from tingpai.errors import TingpaiError
from tingpai.files import blaming
from tingpai.records.native import hand_text
from tingpai.records.reading import Entry, read_entries, read_records
from tingpai.table.narration import result_text
from tingpai.table.record import EventKind, Record
from tingpai.table.replay import replay_steps
from tingpai.tiles import SEATS
from tingpai.web import models, tables
from tingpai.web.folders import MissingError
from tingpai.web.routes.common import (
    Faulty,
    Files,
    Lang,
    addressable,
    download,
    encodable,
    fault_document,
)
from tingpai.web.store import Store

router = APIRouter(prefix="/records", tags=["Records"])

MAX_HANDS = 500  # of an upload
_ERRORS_SHOWN = 10
_FILE = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


def hands_of(store: Store, name: str, errors: list[str] | None = None) -> list[Record]:
    """Of one's own games, only the finished hands: the others may still be played."""
    with suppress(MissingError):
        return store.sitting(name).finished_records()
    path, faults = store.record_file(name), [] if errors is None else errors
    is_upload = path == store.upload_file(name)
    hands = read_records(path, lambda error: faults.append(encodable(str(error))))
    return [_encodable(hand) for hand in hands if hand.result or is_upload]


def _encodable(hand: Record) -> Record:
    events = (replace(e, cause=encodable(e.cause)) if e.cause else e for e in hand.events)
    players = tuple(map(encodable, hand.players))
    return replace(hand, name=encodable(hand.name), players=players, events=tuple(events))


def _summary(store: Store, name: str, lang: str) -> Document:
    errors: list[str] = []
    hands = hands_of(store, name, errors)
    return {
        "id": name,
        "name": store.record_title(name),
        "errors": errors[:_ERRORS_SHOWN],
        "hands": [
            {
                "name": hand.name,
                "rules": hand.rules.name,
                "players": hand.players,
                "result": result_text(hand.result, hand.rules.family, lang),
            }
            for hand in hands
        ],
    }


@router.get("", response_model=list[models.RecordSummary | models.Fault])
def list_records(
    store: Files,
    skip: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    lang: Lang = "en",
    uploads: Annotated[bool, Query(description="List those in place of your own.")] = False,
    faulty: Faulty = False,
) -> list[Document]:
    """Your own games, those of `tingpai play` included; the latest first."""
    found = []
    for name in (store.upload_names() if uploads else store.record_names())[skip : skip + limit]:
        try:
            summary = _summary(store, addressable(name), lang)
        except TingpaiError as error:
            found += [fault_document(name, error)] * faulty
        else:
            found += [summary] * bool(summary["hands"] or faulty)
    return found


@router.post(
    "", response_model=models.RecordSummary, status_code=201, openapi_extra={"requestBody": _FILE}
)
async def upload_record(
    request: Request,
    store: Files,
    lang: Lang = "en",
    name: Annotated[str, Query(max_length=255, description="To list it under.")] = "",
) -> Document:
    """The body is a file in any format that `tingpai replay` reads. It keeps 500 hands at most."""
    return await run_in_threadpool(_take_upload, await request.body(), name, store, lang)


def _take_upload(data: bytes, title: str, store: Store, lang: str) -> Document:
    hands, errors = [], []
    with blaming("the temporary folder"), tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "upload")
        path.write_bytes(data)
        reading: Any = read_entries(path)
        with closing(reading):
            for entry in islice(reading, MAX_HANDS):
                if isinstance(entry, Entry):
                    hands.append(entry.record)
                else:
                    errors.append(encodable(str(entry)).replace(str(path), "the file"))
            if next(reading, None):
                errors.insert(0, f"only the first {MAX_HANDS} hands are taken")
    if not hands:
        raise TingpaiError(errors[-1] if len(errors) == 1 else "; ".join(errors[:3]))
    summary = _summary(store, store.add_upload(hands, data, title), lang)
    return summary | {"errors": errors[:_ERRORS_SHOWN]}


@router.get("/{record}", response_model=models.RecordSummary)
def show_record(record: str, store: Files, lang: Lang = "en") -> Document:
    return _summary(store, record, lang)


@router.get("/{record}/file", response_class=Response, responses={200: _FILE})
def download_record(record: str, store: Files) -> Response:
    """The finished hands, in the native format."""
    text = "".join(map(hand_text, hands_of(store, record)))
    if not text:
        raise MissingError("no hand of this game is finished yet")
    return download(text, f"{record}.jsonl")


def _hand(store: Store, name: str, number: int) -> Record:
    hands = hands_of(store, name)
    if not 1 <= number <= len(hands):
        raise MissingError(f"there is no hand {number}: this record has {len(hands)} to review")
    return hands[number - 1]


@router.get("/{record}/hands/{number}", response_model=models.HandReview)
def review_hand(record: str, number: int, store: Files, lang: Lang = "en") -> Document:
    """As `tingpai review --json --details`, with the table after each event."""
    hand = _hand(store, record, number)
    known = [seat for seat in SEATS if None not in hand.deal[seat]]
    frames, last = [], None
    for game, event in replay_steps(hand):
        open_hands = {seat: game.loose_tiles(seat) for seat in known}
        told = tables.event_document(last, None, lang) if last else None
        drawn = last.tile if last and last.kind is EventKind.DRAW else None
        frames.append(
            tables.table_document(game, open_hands, told, hand.players)
            | {"turn": last and str(last.seat), "drawn": drawn and str(drawn)}
        )
        last = event
    ending = tables.ending_document(game, lang)
    return review_document(review(hand), lang, True) | {"frames": frames, "ending": ending}


@router.get("/{record}/hands/{number}/page", response_class=Response, responses={200: _FILE})
def download_review(record: str, number: int, store: Files, lang: Lang = "en") -> Response:
    """The review as one self-contained web page."""
    hand, page = _hand(store, record, number), ReviewPage(lang)
    page.add(review(hand), hand.name or record)
    return download(page.text(), f"{record}-{number}.html")
