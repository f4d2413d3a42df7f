"""Finished games and uploaded records, and their reviews."""

import tempfile
from contextlib import closing, suppress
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
from tingpai.locales.events import result_text
from tingpai.records.native import hand_text
from tingpai.records.reading import Entry, read_entries, read_records
from tingpai.table.record import EventKind, Record
from tingpai.table.replay import replay_steps
from tingpai.tiles import SEATS
from tingpai.web import models, tables
from tingpai.web.routes.common import Files, Lang
from tingpai.web.store import MissingError, Store

router = APIRouter(prefix="/records", tags=["Records"])

MAX_HANDS = 500  # of an upload
_ERRORS_SHOWN = 10
_FILE = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


def hands_of(store: Store, name: str) -> list[Record]:
    """Of one's own games, only the finished hands: the others may still be played."""
    with suppress(MissingError):
        return store.sitting(name).finished_records()
    hands = read_records(store.record_file(name), lambda error: None)
    return [hand for hand in hands if hand.result or name.startswith("upload-")]


def _summary(name: str, hands: list[Record], lang: str) -> Document:
    return {
        "id": name,
        "name": name,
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


@router.get("", response_model=list[models.RecordSummary])
def list_records(
    store: Files,
    skip: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    lang: Lang = "en",
) -> list[Document]:
    """Your own games, those of `tingpai play` included; the latest first."""
    found = []
    for name in store.record_names()[skip : skip + limit]:
        with suppress(TingpaiError):
            found.append(_summary(name, hands_of(store, name), lang))
    return [summary for summary in found if summary["hands"]]


@router.post(
    "", response_model=models.RecordSummary, status_code=201, openapi_extra={"requestBody": _FILE}
)
async def upload_record(request: Request, store: Files, lang: Lang = "en") -> Document:
    """The body is a file in any format that `tingpai replay` reads. It keeps 500 hands at most."""
    return await run_in_threadpool(_take_upload, await request.body(), store, lang)


def _take_upload(data: bytes, store: Store, lang: str) -> Document:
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
                    errors.append(str(entry).replace(str(path), "the file"))
            if next(reading, None):
                errors.insert(0, f"only the first {MAX_HANDS} hands are taken")
    if not hands:
        raise TingpaiError(errors[-1] if len(errors) == 1 else "; ".join(errors[:3]))
    summary = _summary(store.add_upload(hands, data), hands, lang)
    return summary | {"errors": errors[:_ERRORS_SHOWN]}


@router.get("/{record}", response_model=models.RecordSummary)
def show_record(record: str, store: Files, lang: Lang = "en") -> Document:
    return _summary(record, hands_of(store, record), lang)


@router.get("/{record}/file", response_class=Response, responses={200: _FILE})
def download_record(record: str, store: Files) -> Response:
    """The finished hands, in the native format."""
    text = "".join(map(hand_text, hands_of(store, record)))
    if not text:
        raise MissingError("no hand of this game is finished yet")
    return _download(text, f"{record}.jsonl")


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
    return _download(page.text(), f"{record}-{number}.html")


def _download(text: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.encode(errors="replace"), 200, headers, "application/octet-stream")
