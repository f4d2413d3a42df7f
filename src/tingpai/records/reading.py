"""Reads hands from anywhere and in any format, and has the engine judge each."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from tingpai.errors import TingpaiError
from tingpai.messages import Message, message_of
from tingpai.records.drafts import MAX_LINE, Draft, EmptyFileError, RecordError
from tingpai.records.formats import READERS, TOO_LONG, runs_of
from tingpai.records.sources import Source, open_sources
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.table.record import EventKind, Record
from tingpai.table.replay import ReplayError, replay

PathName = str | os.PathLike[str]

# Data sets come with these, and nobody expects hands in them.
_DOCUMENT = re.compile(r"[/\\](readme|licen[cs]e)[^/\\]*$", re.IGNORECASE)
_NO_RECORD = Message(
    "it holds no hand as a native record, a tziakcha or Salasasa file, a Botzone log, IJCAI text "
    "or a human game"
)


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
        is_bare = True
        for source in open_sources(path):
            for entry in [source] if isinstance(source, RecordError) else _read(source, chosen):
                is_bare = False
                yield entry
        name = Message("standard input") if path == "-" else os.fspath(path)
        if is_bare and not (os.path.isdir(name) or _DOCUMENT.search(name)):  # noqa: PTH112
            yield EmptyFileError("the archive holds no file of records", file=name)


def _read(source: Source, rules: Rules | None) -> Iterator[Entry | RecordError]:
    found, is_blank = False, True
    try:
        for name, lines in runs_of(source.lines):
            if not name:
                is_blank = is_blank and not any(text.strip() for _, text in lines)
                continue
            is_blank = False
            drafts: Iterable[Draft | RecordError]
            if name == TOO_LONG:
                problem = Message("a line cannot have more than {most:,} characters", most=MAX_LINE)
                drafts = (RecordError(problem, number) for number, _ in lines)
            else:
                drafts = READERS[name].read_hands(lines, rules)
            for draft in drafts:
                found = True
                if isinstance(draft, RecordError):
                    yield RecordError(draft.problem, draft.line, source.name)
                else:
                    yield _judged(draft, source.name, name)
        if is_blank:
            yield EmptyFileError("it is empty", file=source.name)
        elif not found and not _DOCUMENT.search(source.name):
            yield RecordError(_NO_RECORD, file=source.name)
    except TingpaiError as error:
        yield RecordError(message_of(error), file=source.name)


def _judged(draft: Draft, file: str, format: str) -> Entry | RecordError:
    record, lines = draft.record, list(draft.event_lines)
    is_foreign = format != "native"

    def refusal(problem: str, line: int) -> RecordError:
        if draft.place:
            problem = Message("{place}: {problem}", place=draft.place, problem=problem)
        return RecordError(problem, line, file)

    while True:
        try:
            game = replay(record)
            break
        except ReplayError as error:
            index, events = error.index, record.events
            if index is None:
                return refusal(error.problem, draft.line)
            if not is_foreign or events[index].kind is not EventKind.OVERRULED:
                return refusal(error.problem, lines[index])
            # Botzone never checks a claim that loses, so an impossible one spoils nothing.
            record = replace(record, events=events[:index] + events[index + 1 :])
            del lines[index]
    if is_foreign:
        # The engine puts losing claims in turn order, and tells the kinds of false win apart.
        record = replace(record, events=game.events)
    return Entry(record, game, file, draft.line, format)
