"""Reads hands from anywhere, tells the formats apart by content, and has the engine judge each."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from tingpai.errors import TingpaiError
from tingpai.records import native
from tingpai.records.drafts import Draft, Line, RecordError
from tingpai.records.sources import Source, open_sources
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.table.record import Record
from tingpai.table.replay import ReplayError, replay

PathName = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Entry:
    """A hand that the engine has followed to its last event, and where it was found."""

    record: Record
    game: Game
    file: str
    line: int


def read_records(
    paths: PathName | Iterable[PathName],
    on_error: Callable[[RecordError], object] | None = None,
    *,
    rules: Rules | PathName | None = None,
) -> Iterator[Record]:
    """The hands in files, folders, .gz and .zip archives, or standard input (`-`), one by one.

    Every move is checked. A bad hand raises RecordError, which names the file and the line; or it
    is passed to `on_error`, and the rest go on. `rules` replaces those that a format implies.
    """
    for entry in read_entries(paths, rules):
        if isinstance(entry, Entry):
            yield entry.record
        elif on_error is None:
            raise entry
        else:
            on_error(entry)


def read_entries(
    paths: PathName | Iterable[PathName], rules: Rules | PathName | None = None
) -> Iterator[Entry | RecordError]:
    chosen = None if rules is None else load_rules(rules)
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        for source in open_sources(path):
            if isinstance(source, RecordError):
                yield source
            else:
                yield from _read_source(source, chosen)


def _read_source(source: Source, rules: Rules | None) -> Iterator[Entry | RecordError]:
    try:
        for draft in _read_drafts(enumerate(source.lines, 1), rules):
            if isinstance(draft, RecordError):
                yield RecordError(draft.problem, draft.line, source.name)
            else:
                yield _judged(draft, source.name)
    except TingpaiError as error:
        yield RecordError(str(error), file=source.name)


def _read_drafts(lines: Iterator[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
    for number, line in lines:
        if line.strip() and native.starts_hand(line.strip()):
            yield from native.read_hands(chain([(number, line)], lines), rules)
            return
    yield RecordError("it holds no record")


def _judged(draft: Draft, file: str) -> Entry | RecordError:
    try:
        return Entry(draft.record, replay(draft.record), file, draft.line)
    except ReplayError as error:
        line = draft.line if error.index is None else draft.event_lines[error.index]
        return RecordError(error.problem, line, file)
