"""Finished games and uploaded records, and their reviews."""

import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from annotated_types import MaxLen
from typing_extensions import TypedDict

from tingpai.answers import tables
from tingpai.answers.review import ReviewDocument, review_document
from tingpai.app.calls import (
    Calls,
    Download,
    Fault,
    Language,
    Limit,
    Skip,
    addressable,
    encodable,
    fault,
)
from tingpai.app.folders import MissingError
from tingpai.app.store import Store
from tingpai.coach.page import ReviewPage
from tingpai.coach.reviewing import review
from tingpai.errors import TingpaiError
from tingpai.files import blaming
from tingpai.locales.translation import translate
from tingpai.messages import Message, message_of, replaced
from tingpai.records.native import hand_text
from tingpai.records.reading import Entry, read_entries, read_records
from tingpai.table.narration import result_text
from tingpai.table.record import Record
from tingpai.table.replay import replay

MAX_HANDS = 500  # of an upload
_ERRORS_SHOWN = 10


class HandSummary(TypedDict):
    name: str
    rules: str
    players: list[str]
    result: str


class RecordSummary(TypedDict):
    id: str
    name: str
    hands: list[HandSummary]
    errors: list[str]


class HandReview(ReviewDocument):
    """`frames` are the table after 0, 1, 2, ... events, with every hand open."""

    frames: list[tables.TableDocument]
    ending: tables.EndingDocument | None


class Reviews(Calls):
    def list_records(
        self,
        skip: Skip = 0,
        limit: Limit = 20,
        lang: Language = "en",
        uploads: bool = False,
        faulty: bool = False,
    ) -> list[RecordSummary | Fault]:
        """Your own games, those of `tingpai play` included, or the `uploads`; the latest first."""
        names = self._store.upload_names() if uploads else self._store.record_names()
        found: list[RecordSummary | Fault] = []
        for name in names[skip : skip + limit]:
            try:
                summary = self.show_record(addressable(name), lang)
            except TingpaiError as error:
                found += [fault(name, error, lang)] * faulty
            else:
                found += [summary] * bool(summary["hands"] or faulty)
        return found

    def upload_record(
        self, data: bytes, name: Annotated[str, MaxLen(255)] = "", lang: Language = "en"
    ) -> RecordSummary:
        """The body is a file in any format that `tingpai replay` reads, to be listed as `name`.

        It keeps 500 hands at most.
        """
        hands, errors = [], []
        with blaming(Message("the temporary folder")), tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "upload")
            path.write_bytes(data)
            reading: Any = read_entries(path)
            with closing(reading):
                for entry in islice(reading, MAX_HANDS):
                    if isinstance(entry, Entry):
                        hands.append(entry.record)
                    else:
                        errors.append(replaced(message_of(entry), str(path), Message("the file")))
                if next(reading, None):
                    errors.insert(
                        0, Message("only the first {count} hands are taken", count=MAX_HANDS)
                    )
        errors = _worded(errors, lang)
        if not hands:
            raise TingpaiError("; ".join(errors[:3]))
        summary = self.show_record(self._store.add_upload(hands, data, name), lang)
        return {**summary, "errors": errors}

    def show_record(self, record: str, lang: Language = "en") -> RecordSummary:
        errors: list[str] = []
        hands = hands_of(self._store, record, errors)
        return {
            "id": record,
            "name": self._store.record_title(record),
            "hands": [
                {
                    "name": hand.name,
                    "rules": hand.rules.name,
                    "players": list(hand.players),
                    "result": result_text(hand.result, hand.rules.family, lang),
                }
                for hand in hands
            ],
            "errors": _worded(errors, lang),
        }

    def download_record(self, record: str) -> Download:
        """The finished hands, in the native format."""
        text = "".join(map(hand_text, hands_of(self._store, record)))
        if not text:
            raise MissingError("no hand of this game is finished yet")
        return Download(text, f"{record}.jsonl")

    def review_hand(self, record: str, number: int, lang: Language = "en") -> HandReview:
        """As `tingpai review --json --details`, with the table after each event."""
        hand = self._hand(record, number)
        frames, ending = tables.open_frames(hand, lang), tables.ending_document(replay(hand), lang)
        return {**review_document(review(hand), lang), "frames": frames, "ending": ending}

    def download_review(self, record: str, number: int, lang: Language = "en") -> Download:
        """The review as one self-contained web page."""
        hand, page = self._hand(record, number), ReviewPage(lang)
        page.add(review(hand), hand.name or record)
        return Download(page.text(), f"{record}-{number}.html")

    def _hand(self, record: str, number: int) -> Record:
        hands = hands_of(self._store, record)
        if not 1 <= number <= len(hands):
            raise MissingError(
                "there is no hand {number}: this record has {count} to review",
                number=number,
                count=len(hands),
            )
        return hands[number - 1]


def hands_of(store: Store, name: str, errors: list[str] | None = None) -> list[Record]:
    """Of one's own games, only the finished hands: the others may still be played."""
    with suppress(MissingError):
        return store.sitting(name).finished_records()
    path, faults = store.record_file(name), [] if errors is None else errors
    is_upload = path == store.upload_file(name)
    hands = read_records(
        path, lambda error: faults.append(replaced(message_of(error), str(path), path.name))
    )
    return [_encodable(hand) for hand in hands if hand.result or is_upload]


def _worded(errors: list[str], lang: str) -> list[str]:
    return [encodable(translate(error, lang)) for error in errors[:_ERRORS_SHOWN]]


def _encodable(hand: Record) -> Record:
    events = (replace(e, cause=encodable(e.cause)) if e.cause else e for e in hand.events)
    players = tuple(map(encodable, hand.players))
    return replace(hand, name=encodable(hand.name), players=players, events=tuple(events))
