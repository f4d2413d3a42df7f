"""Record files with their reviews, which are cached so that no hand is reviewed twice.

Each file has one cache. It lists the hands too, so an unchanged file is not even parsed again.
"""

from __future__ import annotations

import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from tingpai.coach.progress.digests import Digest, digest_hands
from tingpai.errors import TingpaiError
from tingpai.files import blaming, write_atomically
from tingpai.judge.value.choosing import judges_stamp
from tingpai.records.drafts import RecordError
from tingpai.records.reading import read_records
from tingpai.table.record import Record
from tingpai.tiles import SEATS, Seat

FORMAT = "tingpai-reviews 1"
_HANDS_A_SHARD = 16
_SECONDS_BETWEEN_SAVES = 10

Shard = Sequence[tuple[Record, Seat]]
Mapper = Callable[[Callable[[Shard], list[Digest]], Iterable[Shard]], Iterable[list[Digest]]]


class _Listed(TypedDict):
    key: str
    players: list[str]
    known: list[int]  # the seats whose tiles are
    is_over: bool
    family: str
    rules: str
    date: str
    digests: dict[str, Digest]  # by seat


@dataclass(eq=False)
class _Source:
    path: Path
    cache: Path
    stamp: str
    hands: list[_Listed]
    records: list[Record] | None = None


class Played(NamedTuple):
    """One seat's part in one hand."""

    source: _Source
    place: int
    seat: Seat

    @property
    def listed(self) -> _Listed:
        return self.source.hands[self.place]

    @property
    def player(self) -> str:
        return self.listed["players"][self.seat] if self.listed["players"] else ""

    @property
    def digest(self) -> Digest | None:
        return self.listed["digests"].get(str(self.seat))

    def record(self) -> Record:
        if self.source.records is None:
            self.source.records = _hands_in(self.source.path, lambda told_already: None)
        records = self.source.records
        if self.place >= len(records) or _key(records[self.place]) != self.listed["key"]:
            raise TingpaiError("{file} changed while it was being read", file=self.source.path)
        return records[self.place]


class Library:
    """`played` runs from the oldest hand. One that stands in two files counts once."""

    def __init__(
        self, files: Iterable[Path], caches: Path, on_error: Callable[[RecordError], object]
    ) -> None:
        self._caches, self._on_error, self._judges = caches, on_error, judges_stamp()
        found: dict[tuple[str, Seat], Played] = {}
        for source in map(self._open, files):
            for place, hand in enumerate(source.hands):
                for seat in hand["known"]:
                    found.setdefault((hand["key"], SEATS[seat]), Played(source, place, SEATS[seat]))
        self.played = sorted(found.values(), key=lambda each: each.listed["date"])

    def players(self, files: Collection[Path] | None = None) -> Counter[str]:
        """With their finished hands, in these files or in all."""
        return Counter(
            each.player
            for each in self.played
            if each.player
            and each.listed["is_over"]
            and (files is None or each.source.path in files)
        )

    def review(self, wanted: Iterable[Played], mapper: Mapper = map) -> Iterator[int]:
        """Those that have no digest yet. It yields the number done, and saves as it goes."""
        pending = sorted((e for e in wanted if not e.digest), key=lambda each: each.source.path)
        shards = [pending[n : n + _HANDS_A_SHARD] for n in range(0, len(pending), _HANDS_A_SHARD)]
        work = ([(each.record(), each.seat) for each in shard] for shard in shards)
        done, saved, changed = 0, time.monotonic(), set()
        try:
            for shard, digests in zip(shards, mapper(digest_hands, work), strict=True):
                for each, digest in zip(shard, digests, strict=True):
                    each.listed["digests"][str(each.seat)] = digest
                    changed.add(each.source)
                    if each.source is not shard[-1].source:
                        each.source.records = None
                if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                    saved = time.monotonic()
                    while changed:
                        self._save(changed.pop())
                done += len(shard)
                yield done
        finally:
            for source in changed:
                self._save(source)

    def _open(self, path: Path) -> _Source:
        cache = self._caches / f"{_checksum(str(path.resolve()))}.json"
        try:
            with blaming(path), path.open("rb") as file:
                stamp = hashlib.file_digest(file, "sha256").hexdigest()
        except TingpaiError:
            stamp = ""  # Reading it will say what is wrong.
        kept = self._read(cache)
        if stamp and kept.get("stamp") == stamp:
            return _Source(path, cache, stamp, kept["hands"])
        errors: list[RecordError] = []
        old = {hand["key"]: hand["digests"] for hand in kept.get("hands", ())}
        hands = [_listed(record, path, old) for record in _hands_in(path, errors.append)]
        for error in errors:
            self._on_error(error)
        # A file with a bad hand is parsed each time, so that the fault is told each time.
        source = _Source(path, cache, "" if errors else stamp, hands)
        if hands:
            self._save(source)
        return source

    def _read(self, cache: Path) -> dict[str, Any]:
        """Empty if it is missing or damaged, or if the judges have changed."""
        with suppress(OSError, ValueError, RecursionError):
            check, _, text = cache.read_text(encoding="ascii").partition("\n")
            if check == json.dumps(self._header(text)):
                return dict(json.loads(text))
        return {}

    def _save(self, source: _Source) -> None:
        """A cache that cannot be written only costs time."""
        text = json.dumps({"stamp": source.stamp, "hands": source.hands}, separators=(",", ":"))
        with suppress(OSError, TingpaiError):
            self._caches.mkdir(parents=True, exist_ok=True)
            write_atomically(source.cache, f"{json.dumps(self._header(text))}\n{text}")

    def _header(self, text: str) -> dict[str, str]:
        return {"format": FORMAT, "judges": self._judges, "checksum": _checksum(text)}


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


def _hands_in(path: Path, on_error: Callable[[RecordError], object]) -> list[Record]:
    return list(read_records(path, on_error))


def _key(record: Record) -> str:
    """The same in any format, though they differ over which of the dealer's 14 tiles was drawn."""
    moves = (f"{event.seat}{event.action}" for event in record.events if event.action)
    opening = [*record.deal[0], *(event.tile for event in record.events[:1])]
    dealt = [sorted(map(str, tiles)) for tiles in (opening, *record.deal[1:])]
    return _checksum(f"{record.rules.family} {record.rules.minimum} {dealt} {' '.join(moves)}")


def _listed(record: Record, path: Path, old: dict[str, dict[str, Digest]]) -> _Listed:
    key = _key(record)
    return {
        "key": key,
        "players": list(record.players),
        "known": [int(seat) for seat in SEATS if None not in record.deal[seat]],
        "is_over": record.result is not None,
        "family": record.rules.family,
        "rules": record.rules.name,
        "date": record.date[:19] or _date_of(path),
        "digests": old.get(key, {}),
    }


def _date_of(path: Path) -> str:
    """Games that were played here have their time in their name."""
    with suppress(ValueError):
        return datetime.strptime(path.name[:15], "%Y%m%d-%H%M%S").isoformat()
    return datetime.fromtimestamp(int(path.stat().st_mtime)).isoformat()
