"""A run's folder: its settings, a line for each finished wall, and the records.

A wall's records are complete before its line is written, so a kill at any moment leaves at worst
a torn last line, and that wall is played again.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from tingpai.arena.duplicate import PLAYERS, Schedule, WallOutcome
from tingpai.errors import TingpaiError
from tingpai.files import atomic_file, read_text, write_atomically
from tingpai.rules.loading import rules_to_table

FORMAT = "tingpai-arena 1"
SETTINGS, JOURNAL, RECORDS, _LOCK = "settings.json", "walls.jsonl", "records", ".lock"
_SCRAPS = ".*.tmp"  # what a killed atomic write leaves
_SYNC_SECONDS = 2.0
_OUTCOME = TypeAdapter(WallOutcome)


class Journal:
    """The finished walls, by number."""

    def __init__(self, finished: dict[int, WallOutcome], file: BinaryIO) -> None:
        self.finished = finished
        self._file = file
        self._synced = time.monotonic()

    def add(self, outcome: WallOutcome) -> None:
        line = json.dumps(asdict(outcome)).encode() + b"\n"
        with _blaming(self._file.name):
            while line:
                line = line[self._file.write(line) :]
            # The write alone survives a kill. This is for a power cut.
            if time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        self.finished[outcome.wall] = outcome


@contextmanager
def open_run(folder: Path, schedule: Schedule, records: bool) -> Iterator[Journal]:
    """Start a run in a new or empty folder, or take up the same run again."""
    with ExitStack() as held:
        with _blaming(folder):
            if folder.exists() and not folder.is_dir():
                raise TingpaiError(f"{folder} is a file, and a run needs a folder")
            folder.mkdir(parents=True, exist_ok=True)
            _refuse_other_use(folder)
            try:
                held.enter_context(FileLock(folder / _LOCK, timeout=0))
            except Timeout:
                raise TingpaiError(f"another arena is running in {folder}") from None
            _agree_settings(folder, schedule)
            if records:
                (folder / RECORDS).mkdir(exist_ok=True)
            for scrap in [*folder.glob(_SCRAPS), *folder.glob(f"{RECORDS}/{_SCRAPS}")]:
                scrap.unlink(missing_ok=True)
            finished = _recover(folder / JOURNAL)
            file = held.enter_context((folder / JOURNAL).open("ab", buffering=0))
        yield Journal(finished, file)


def _refuse_other_use(folder: Path) -> None:
    contents = [path for path in folder.iterdir() if not path.name.startswith(".")]
    if contents and not (folder / SETTINGS).exists():
        raise TingpaiError(f"{folder} holds other files and no arena run; give a new folder")
    if contents:
        _read_settings(folder / SETTINGS)


def _agree_settings(folder: Path, schedule: Schedule) -> None:
    path = folder / SETTINGS
    wanted: dict[str, Any] = {
        "format": FORMAT,
        "bots": list(schedule.names),
        "seed": schedule.seed,
        "contest": schedule.contest,
        "time_limit": schedule.time_limit,
        "rules": rules_to_table(schedule.rules),
    }
    found = _read_settings(path) if path.exists() else {}
    # A run that finished nothing, as after a misspelt name, binds nobody.
    if not has_finished_walls(folder):
        for stale in (folder / RECORDS).glob("wall-*.jsonl") if found else ():
            stale.unlink()
        write_atomically(path, json.dumps(wanted, indent=2) + "\n")
        return
    differences = [
        text for key in wanted for text in _differences(key, found.get(key), wanted[key])
    ]
    if differences:
        raise TingpaiError(
            f"{folder} holds a run with other settings ({differences[0]}); "
            "repeat its settings, or give a new folder"
        )


def has_finished_walls(folder: Path) -> bool:
    return (folder / JOURNAL).is_file() and (folder / JOURNAL).stat().st_size > 0


def _read_settings(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(read_text(path))
    except json.JSONDecodeError:
        found = None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise TingpaiError(f"{path} is not the settings of an arena run; give a new folder")
    return found


def _differences(key: str, found: object, wanted: object) -> Iterator[str]:
    if isinstance(found, dict) and isinstance(wanted, dict):
        for inner in {**wanted, **found}:
            yield from _differences(f"{key}.{inner}", found.get(inner), wanted.get(inner))
    elif found != wanted:
        was, now = (json.dumps(value, ensure_ascii=False) for value in (found, wanted))
        yield f"{key} is {was} there, and {now} here"


def _recover(path: Path) -> dict[int, WallOutcome]:
    """Drop any line that is torn or damaged: its wall comes out the same when played again."""
    data = path.read_bytes() if path.exists() else b""
    finished, sound = {}, []
    for line in data.splitlines():
        try:
            outcome = _OUTCOME.validate_python(json.loads(line))
        except ValueError:
            continue
        if len(outcome.tallies) == len(PLAYERS):
            finished[outcome.wall] = outcome
            sound.append(line + b"\n")
    if b"".join(sound) != data:
        with atomic_file(path) as file:
            file.writelines(sound)
    return finished


@contextmanager
def _blaming(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TingpaiError(f"cannot use {path}: {error.strerror or error}") from error
