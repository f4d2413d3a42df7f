"""The app's files: games in progress, records, uploads and house rules."""

from __future__ import annotations

import hashlib
import os
import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from tingpai.errors import TingpaiError
from tingpai.files import blaming, read_text, write_atomically
from tingpai.records.writing import write_records
from tingpai.rules.loading import PRESETS, load_rules
from tingpai.rules.model import Rules
from tingpai.table.record import Record
from tingpai.web.sittings import Sitting, Stored

UPLOADS_KEPT = 20
_ID = re.compile(r"[\w-]{1,60}", re.ASCII)
_UPLOAD = "upload-"


class MissingError(TingpaiError):
    """No such game, record or rule set."""


class StaleError(TingpaiError):
    """A request that answers a state which has since changed."""


class Store:
    def __init__(self, folder: Path, given_rules: Sequence[Rules] = ()) -> None:
        self._sittings, self._games = folder / "sittings", folder / "games"
        self._uploads, self._rules = folder / "uploads", folder / "rules"
        self._given = {rules.name: rules for rules in given_rules if rules.name not in PRESETS}
        self._locks = [threading.Lock() for _ in range(64)]
        with blaming(folder):
            for each in (self._sittings, self._games, self._uploads, self._rules):
                each.mkdir(parents=True, exist_ok=True)

    def add_sitting(self, sitting: Sitting) -> str:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"
        self._save(name, sitting)
        return name

    def sitting(self, name: str) -> Sitting:
        path = _existing(self._sittings, name, ".json", "game")
        try:
            return Sitting(Stored.model_validate_json(read_text(path)))
        except (ValidationError, TingpaiError) as error:
            cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
            raise TingpaiError(f"the saved game {path.name} is damaged: {cause}") from None

    def sitting_names(self) -> list[str]:
        return sorted((path.stem for path in self._sittings.glob("*.json")), reverse=True)

    @contextmanager
    def changing(self, name: str, revision: int) -> Iterator[Sitting]:
        """The change is saved only if the block ends well."""
        with self._locks[hash(name) % len(self._locks)]:
            sitting = self.sitting(name)
            if sitting.stored.revision != revision:
                raise StaleError("the game has moved on since then, so that was not played")
            yield sitting
            sitting.stored.revision += 1
            self._save(name, sitting)

    def remove_sitting(self, name: str) -> None:
        with self._locks[hash(name) % len(self._locks)], blaming(self._sittings):
            _existing(self._sittings, name, ".json", "game").unlink()
            (self._games / f"{name}.jsonl").unlink(missing_ok=True)

    def _save(self, name: str, sitting: Sitting) -> None:
        """The record goes first: if that fails, the move has not been made."""
        record = self._games / f"{name}.jsonl"
        if sitting.match.game.is_over:
            write_records(record, sitting.finished_records())
        write_atomically(self._sittings / f"{name}.json", sitting.stored.model_dump_json())

    def record_names(self) -> list[str]:
        """The person's own games, the latest first."""
        return sorted((path.stem for path in self._games.glob("*.jsonl")), reverse=True)

    def record_file(self, name: str) -> Path:
        return _existing(
            self._uploads if name.startswith(_UPLOAD) else self._games, name, ".jsonl", "record"
        )

    def add_upload(self, records: list[Record], data: bytes) -> str:
        name = _UPLOAD + hashlib.sha256(data).hexdigest()[:16]
        write_records(self._uploads / f"{name}.jsonl", records)
        with self._locks[0], blaming(self._uploads):
            kept = sorted(self._uploads.glob("*.jsonl"), key=lambda path: -path.stat().st_mtime_ns)
            for old in kept[UPLOADS_KEPT:]:
                old.unlink()
        return name

    def rule_sets(self) -> dict[str, Rules]:
        found = {name: load_rules(name) for name in PRESETS}
        for path in sorted(self._rules.glob("*.toml")):
            if rules := _house_rules(path, path.stat().st_mtime_ns):
                found.setdefault(rules.name, rules)
        return found | self._given

    def rules(self, name: str) -> Rules:
        """By name only: a page must not be able to name a file."""
        found = load_rules(name) if name in PRESETS else self.rule_sets().get(name)
        if found is None:
            raise MissingError(f"there is no rule set {name!r}")
        return found

    def rules_file(self, name: str) -> Path:
        """A name may hold anything, so the file's own is made from it."""
        plain = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:30]
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]
        return self._rules / f"{plain or 'house'}-{digest}.toml"


def _existing(folder: Path, name: str, suffix: str, noun: str) -> Path:
    path = folder / f"{name}{suffix}"
    if not (_ID.fullmatch(name) and path.is_file()):
        raise MissingError(f"there is no {noun} {name[:60]!r}")
    return path


@lru_cache(maxsize=64)
def _house_rules(path: Path, modified: int) -> Rules | None:
    """One bad file must not hide the rest; `tingpai rules FILE` says what is wrong with it."""
    try:
        return load_rules(path)
    except TingpaiError:
        return None
