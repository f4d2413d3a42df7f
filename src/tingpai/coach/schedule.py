"""When each of a player's mistakes comes back: later each time that it is answered well."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock
from fsrs import Card, Rating, Scheduler

from tingpai.errors import TingpaiError
from tingpai.files import blaming, read_text, write_atomically
from tingpai.records.drafts import parse_json

FORMAT = "tingpai-practice 1"
NEW_A_DAY = 10
# A position that has just been explained would be remembered and not solved, so it waits a day.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_A_DAY = timedelta(hours=18)  # so that a session at about the same hour finds what is due


class _Entry(NamedTuple):
    card: Card
    first_seen: datetime


class Schedule:
    """A backup may bring more files into the folder. Of two entries, the later answered holds."""

    def __init__(self, folder: Path, now: datetime | None = None) -> None:
        self._folder, self._now = folder, now or datetime.now(UTC)
        self._entries = self._read()

    def queue(self, keys: Iterable[str], most_new: int | None = None) -> list[str]:
        """Those that are due, and then new ones, in the order given. By default, a day's worth."""
        if most_new is None:
            seen = sum(self._now - each.first_seen < _A_DAY for each in self._entries.values())
            most_new = max(NEW_A_DAY - seen, 0)
        keys = list(keys)
        due = [key for key in keys if key in self._entries and self._is_due(key)]
        return due + [key for key in keys if key not in self._entries][:most_new]

    def next_due(self, keys: Iterable[str]) -> datetime | None:
        """When there is more to do, once the queue is empty."""
        tomorrow = self._now + timedelta(days=1)
        times = (self._entries[k].card.due if k in self._entries else tomorrow for k in keys)
        return min(times, default=None)

    def note(self, key: str, was_right: bool) -> datetime:
        """Returns when it comes back. An answer that was not due changes nothing."""
        with blaming(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock"):
                self._entries = self._read()
                card, seen = self._entries.get(key) or (Card(0, due=self._now), self._now)
                if key not in self._entries or self._is_due(key):
                    rating = Rating.Good if was_right else Rating.Again
                    card, _ = _SCHEDULER.review_card(card, rating, self._now)
                    self._entries[key] = _Entry(card, seen)
                    self._write()
        return card.due

    def _is_due(self, key: str) -> bool:
        return self._entries[key].card.due - (timedelta(days=1) - _A_DAY) <= self._now

    def _write(self) -> None:
        cards = {
            key: {**card.to_dict(), "first_seen": seen.isoformat()}
            for key, (card, seen) in self._entries.items()
        }
        write_atomically(
            self._folder / "mistakes.json", json.dumps({"format": FORMAT, "cards": cards})
        )

    def _read(self) -> dict[str, _Entry]:
        found = [
            pair for path in sorted(self._folder.glob("[!.]*.json")) for pair in _entries(path)
        ]
        return dict(sorted(found, key=lambda pair: pair[1].card.last_review or pair[1].first_seen))


def _entries(path: Path) -> list[tuple[str, _Entry]]:
    with suppress(AttributeError, KeyError, TypeError, ValueError, TingpaiError):
        saved: Any = parse_json(read_text(path))
        entries = [
            (key, _Entry(Card.from_dict(each), datetime.fromisoformat(each["first_seen"])))
            for key, each in saved["cards"].items()
        ]
        times = [(card.due, card.last_review, seen) for _, (card, seen) in entries]
        if saved["format"] == FORMAT and all(t and t.tzinfo for each in times for t in each):
            return entries
    raise TingpaiError(
        "{file} is damaged, or is not in the format {format!r}; move it away to begin afresh",
        file=path,
        format=FORMAT,
    )
