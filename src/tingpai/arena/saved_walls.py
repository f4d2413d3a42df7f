"""An arena's folder: a line for each finished wall, and the records, which are written first."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from tingpai.arena.duplicate import PLAYERS, Schedule, WallOutcome, holds_games
from tingpai.files import blaming, write_atomically
from tingpai.jobs.folders import Job, claim_folder
from tingpai.jobs.journal import Journal, open_journal
from tingpai.messages import Message
from tingpai.rules.plain_data import hand_rules_table

_OUTCOME = TypeAdapter(WallOutcome)
JOURNAL, RECORDS = "walls.jsonl", "records"
_JOB = Job(
    Message("arena"),
    "tingpai-arena 1",
    lambda out: has_finished_walls(out) or any(out.glob(f"{RECORDS}/wall-*.jsonl")),
)


def has_finished_walls(folder: Path) -> bool:
    return (folder / JOURNAL).is_file() and (folder / JOURNAL).stat().st_size > 0


@dataclass(frozen=True, slots=True)
class SavedWalls:
    schedule: Schedule
    journal: Journal
    lines: dict[int, tuple[WallOutcome, bool]]  # by wall; with whether it had records
    records: Path | None  # the folder, if they are kept

    def whole(self, walls: int) -> dict[int, WallOutcome]:
        """Those of the first `walls` that need not be played again."""
        return {
            wall: outcome
            for wall, (outcome, recorded) in self.lines.items()
            if 0 < wall <= walls and (not recorded or self._has_records(wall))
        }

    def add(self, outcome: WallOutcome, text: str) -> None:
        if self.records:
            write_atomically(_file(self.records, outcome.wall), text)
        self.journal.add({**asdict(outcome), "recorded": self.records is not None})

    def _has_records(self, wall: int) -> bool:
        names = self.schedule.game_names(wall)
        return self.records is None or holds_games(_file(self.records, wall), names)


@contextmanager
def open_walls(folder: Path, schedule: Schedule, records: bool) -> Iterator[SavedWalls]:
    settings = {
        "bots": list(schedule.names),
        "seed": schedule.seed,
        "contest": schedule.contest,
        "time_limit": schedule.time_limit,
        "rules": hand_rules_table(schedule.rules),
    }
    read = partial(_read, folder / RECORDS)
    with claim_folder(folder, _JOB, settings), open_journal(folder / JOURNAL, read) as opened:
        if records:
            with blaming(folder):
                (folder / RECORDS).mkdir(exist_ok=True)
        yield SavedWalls(schedule, *opened, folder.absolute() / RECORDS if records else None)


def _file(records: Path, wall: int) -> Path:
    return records / f"wall-{wall:06}.jsonl"


def _read(records: Path, entry: Any) -> tuple[int, tuple[WallOutcome, bool]]:
    outcome = _OUTCOME.validate_python(entry)
    if len(outcome.tallies) != len(PLAYERS):
        raise ValueError("a wall has a tally for each player")
    # Version 0.1.0 did not note whether a wall had records.
    return outcome.wall, (outcome, entry["recorded"] if "recorded" in entry else records.is_dir())
