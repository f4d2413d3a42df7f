"""An arena's folder: a line for each finished wall, and the records.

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
from typing import BinaryIO

from pydantic import TypeAdapter

from tingpai.arena.duplicate import PLAYERS, Schedule, WallOutcome
from tingpai.arena.folders import Job, claim_folder
from tingpai.files import atomic_file, blaming
from tingpai.rules.loading import hand_rules_table

FORMAT = "tingpai-arena 1"
JOURNAL, RECORDS = "walls.jsonl", "records"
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
        with blaming(self._file.name):
            while line:
                line = line[self._file.write(line) :]
            # The write alone survives a kill. This is for a power cut.
            if time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        self.finished[outcome.wall] = outcome


def has_finished_walls(folder: Path) -> bool:
    return (folder / JOURNAL).is_file() and (folder / JOURNAL).stat().st_size > 0


_JOB = Job("arena", FORMAT, has_finished_walls)


@contextmanager
def open_run(folder: Path, schedule: Schedule, records: bool) -> Iterator[Journal]:
    settings = {
        "bots": list(schedule.names),
        "seed": schedule.seed,
        "contest": schedule.contest,
        "time_limit": schedule.time_limit,
        "rules": hand_rules_table(schedule.rules),
    }
    with claim_folder(folder, _JOB, settings), ExitStack() as held:
        with blaming(folder):
            for stale in (
                () if has_finished_walls(folder) else folder.glob(f"{RECORDS}/wall-*.jsonl")
            ):
                stale.unlink()
            if records:
                (folder / RECORDS).mkdir(exist_ok=True)
            finished = _recover(folder / JOURNAL)
            file = held.enter_context((folder / JOURNAL).open("ab", buffering=0))
        yield Journal(finished, file)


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
