"""The app's files: games in progress, records, uploads and house rules."""

from __future__ import annotations

import hashlib
import os
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tingpai.app.changes import Changes
from tingpai.app.folders import (
    ConflictError,
    MissingError,
    Shelf,
    existing,
    files_in,
    latest_first,
    new_name,
)
from tingpai.app.rule_files import RuleFiles
from tingpai.app.sitting import Sitting
from tingpai.club.folder import sheet_file
from tingpai.errors import TingpaiError
from tingpai.files import blaming, read_text, write_atomically
from tingpai.records.writing import write_records
from tingpai.rules.model import Rules
from tingpai.table.record import Record

UPLOADS_KEPT = 200
_OF_A_TOURNAMENT = re.compile(r"(.+)_([1-9][0-9]{0,2})_([1-9][0-9]{0,2})")
_UPLOAD = "upload-"


class Store:
    def __init__(self, folder: Path | None, given_rules: Sequence[Rules] = ()) -> None:
        """With no folder it holds nothing but the presets."""
        is_empty, folder = folder is None, folder or Path(os.devnull)
        self.folder = folder
        self.changes = Changes()
        self.sheets = Shelf(folder / "sheets", ".json")
        self.tables = Shelf(folder / "tables", ".json")
        self.tournaments = Shelf(folder / "tournaments", "")
        self._sittings, self._games = folder / "sittings", folder / "games"
        self._uploads = folder / "uploads"
        self.rule_files = RuleFiles(folder / "rules", given_rules)
        self._locks = [threading.Lock() for _ in range(64)]
        with blaming(folder):
            for each in (
                () if is_empty else (self._sittings, self._games, self._uploads, folder / "rules")
            ):
                each.mkdir(parents=True, exist_ok=True)

    def add_sitting(self, sitting: Sitting) -> str:
        name = new_name()
        self._save(name, sitting)
        return name

    def sitting(self, name: str) -> Sitting:
        path = self._sitting_file(name)
        try:
            return Sitting.from_text(read_text(path))
        except TingpaiError as error:
            raise TingpaiError(
                "the saved game {name} is damaged: {error}", name=path.name, error=error
            ) from None

    def sitting_names(self) -> list[str]:
        return [path.stem for path in latest_first(self._sittings) if path.suffix == ".json"]

    def _sitting_file(self, name: str) -> Path:
        if path := existing(self._sittings, f"{name}.json"):
            return path
        raise MissingError("there is no game {name!r}", name=name[:60])

    @contextmanager
    def changing(self, name: str, revision: int) -> Iterator[Sitting]:
        """The change is saved only if the block ends well."""
        with self._locks[hash(name) % len(self._locks)]:
            sitting = self.sitting(name)
            if sitting.revision != revision:
                raise ConflictError("the game has moved on since then, so that was not played")
            was_over = sitting.game.is_over
            yield sitting
            sitting.revision += 1
            self._save(name, sitting)
            if was_over and not sitting.game.is_over:  # Undo may have opened it again.
                self.save_record(name, sitting.finished_records())

    def remove_sitting(self, name: str) -> None:
        with self._locks[hash(name) % len(self._locks)], blaming(self._sittings):
            self._sitting_file(name).unlink()
            (self._games / f"{name}.jsonl").unlink(missing_ok=True)

    def _save(self, name: str, sitting: Sitting) -> None:
        """The record goes first: if that fails, the move has not been made."""
        if sitting.game.is_over:
            self.save_record(name, sitting.finished_records())
        write_atomically(self._sittings / f"{name}.json", sitting.text())

    def save_record(self, name: str, records: list[Record]) -> None:
        path = self._games / f"{name}.jsonl"
        if records:
            write_records(path, records)
        else:
            with blaming(path):
                path.unlink(missing_ok=True)

    def record_names(self) -> list[str]:
        """The person's own games, and whatever else they have put there; the latest first."""
        return [path.name.removesuffix(".jsonl") for path in latest_first(self._games)]

    def upload_names(self) -> list[str]:
        return [path.stem for path in latest_first(self._uploads) if path.suffix == ".jsonl"]

    def record_files(self) -> list[Path]:
        return sorted(files_in(self._games))

    def upload_files(self) -> list[Path]:
        return sorted(path for path in files_in(self._uploads) if path.suffix == ".jsonl")

    def upload_file(self, name: str) -> Path | None:
        return existing(self._uploads, f"{name}.jsonl")

    def record_file(self, name: str) -> Path:
        own = existing(self._games, f"{name}.jsonl") or existing(self._games, name)
        if path := own or self.upload_file(name):
            return path
        raise MissingError("there is no record {name!r}", name=name[:60])

    def record_title(self, name: str) -> str:
        """An upload goes by the name of the file that it came from."""
        path = existing(self._uploads, f"{name}.name")
        return (path and read_text(path).strip()) or name

    def add_upload(self, records: list[Record], data: bytes, title: str) -> str:
        name = _UPLOAD + hashlib.sha256(data).hexdigest()[:16]
        with self._locks[0], blaming(self._uploads):
            write_records(self._uploads / f"{name}.jsonl", records)
            write_atomically(self._uploads / f"{name}.name", title)
            for old in self.upload_names()[UPLOADS_KEPT:]:
                (self._uploads / f"{old}.jsonl").unlink()
                (self._uploads / f"{old}.name").unlink(missing_ok=True)
        return name

    def sheet_file(self, name: str) -> Path:
        if found := _OF_A_TOURNAMENT.fullmatch(name):
            path = sheet_file(self.tournaments.file(found[1]), int(found[2]), int(found[3]))
            if path.is_file():
                return path
        return self.sheets.file(name)

    def rules(self, name: str) -> Rules:
        return self.rule_files.named(name)
