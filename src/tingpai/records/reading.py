"""Reads hands from anywhere, tells the formats apart by content, and has the engine judge each."""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from tingpai.errors import TingpaiError
from tingpai.records import botzone_reader, human, ijcai, native
from tingpai.records.drafts import MAX_LINE, Draft, EmptyFileError, Line, RecordError
from tingpai.records.sources import Source, open_sources
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.table.record import EventKind, Record
from tingpai.table.replay import ReplayError, replay

PathName = str | os.PathLike[str]

_READERS = {"native": native, "botzone": botzone_reader, "ijcai": ijcai, "human": human}
_LINES_KEPT = 500
# Data sets come with these, and nobody expects hands in them.
_DOCUMENT = re.compile(r"[/\\](readme|licen[cs]e)[^/\\]*$", re.IGNORECASE)
_NO_RECORD = "it holds no hand as a native record, a Botzone log, IJCAI text or a human game"


@dataclass(frozen=True, slots=True)
class Entry:
    """A hand that the engine has followed to its last event, and where it was found."""

    record: Record
    game: Game
    file: str
    line: int
    format: str

    @property
    def matches_record(self) -> bool:
        """Whether the engine's result is the one that the record states."""
        return self.game.result == self.record.result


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
        elif isinstance(entry, EmptyFileError):
            continue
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
    found = False
    try:
        name, lines = _recognise(enumerate(source.lines, 1))
        for draft in _READERS[name].read_hands(lines, rules) if name else ():
            found = True
            if isinstance(draft, RecordError):
                yield RecordError(draft.problem, draft.line, source.name)
            else:
                yield _judged(draft, source.name, name)
        if not name and next(lines, None) is None:
            yield EmptyFileError("it is empty", file=source.name)
        elif not found and not _DOCUMENT.search(source.name):
            yield RecordError(_NO_RECORD, file=source.name)
    except TingpaiError as error:
        yield RecordError(str(error), file=source.name)


def _recognise(lines: Iterator[Line]) -> tuple[str, Iterator[Line]]:
    """The format of the first line that can only be one, and the lines from some way before it."""
    passed: deque[Line] = deque()
    size = 0
    is_blank = True
    for number, line in lines:
        passed.append((number, line))
        size += len(line)
        if text := line.strip():
            is_blank = False
            for name, reader in _READERS.items():
                if reader.recognises(text):
                    return name, chain(passed, lines)
        while len(passed) > 1 and (size > MAX_LINE or len(passed) > _LINES_KEPT):
            size -= len(passed.popleft()[1])
    return "", iter(() if is_blank else passed)


def _judged(draft: Draft, file: str, format: str) -> Entry | RecordError:
    record, lines = draft.record, list(draft.event_lines)
    is_foreign = _READERS[format] is not native
    while True:
        try:
            game = replay(record)
            break
        except ReplayError as error:
            index, events = error.index, record.events
            if index is None:
                return RecordError(error.problem, draft.line, file)
            if not is_foreign or events[index].kind is not EventKind.OVERRULED:
                return RecordError(error.problem, lines[index], file)
            # Botzone never checks a claim that loses, so an impossible one spoils nothing.
            record = replace(record, events=events[:index] + events[index + 1 :])
            del lines[index]
    if is_foreign:
        # The engine puts losing claims in turn order, and tells the kinds of false win apart.
        record = replace(record, events=game.events)
    return Entry(record, game, file, draft.line, format)
