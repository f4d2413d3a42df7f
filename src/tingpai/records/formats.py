"""Tells the formats apart by content, so that joined files of several kinds are all read."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from tingpai.errors import TingpaiError
from tingpai.records import botzone_reader, human, ijcai, native, salasasa, tziakcha
from tingpai.records.drafts import MAX_LINE, Line

# A line goes to the first that recognises it.
READERS = {
    "native": native,
    "botzone": botzone_reader,
    "salasasa": salasasa,
    "tziakcha": tziakcha,
    "ijcai": ijcai,
    "human": human,
}
TOO_LONG = "too long"  # stands in for the format of a line past MAX_LINE
MAX_GAP = 100_000  # lines in a row, of which none shows a format
_LINES_HELD = 500
_SHORT_LINE = 100
_LINES_REMEMBERED = 8192


def runs_of(lines: Iterable[str]) -> Iterator[tuple[str, Iterator[Line]]]:
    """Each run of numbered lines that are in one format, after its name ("" if none is known)."""
    for name, run in groupby(_labelled(lines), itemgetter(0)):
        yield name, map(itemgetter(1), run)


def _labelled(lines: Iterable[str]) -> Iterator[tuple[str, Line]]:
    """A hand begins above the line that shows its format, so lines that fit no format wait."""
    name = ""
    held: deque[Line] = deque()
    fitting: set[str] = set()  # records repeat a few thousand short lines
    size = last_shown = 0
    for line in enumerate(lines, 1):
        number, text = line
        if text in fitting and not held and number - last_shown <= MAX_GAP:
            yield name, line
            continue
        shown, fits = _judge(text, name)
        if shown == TOO_LONG:
            while held:
                yield name, held.popleft()
            yield shown, (number, "")
            continue
        if shown:
            fitting = fitting if shown == name else set()
            name, last_shown = shown, number
        elif number - last_shown > MAX_GAP:
            raise TingpaiError(
                "no hand begins in lines {first:,} to {number:,}, so the rest is not read",
                first=last_shown + 1,
                number=number,
            )
        elif fits and len(text) <= _SHORT_LINE and len(fitting) < _LINES_REMEMBERED:
            fitting.add(text)
        size = size + len(text) if held else len(text)
        held.append(line)
        while held and (fits or size > MAX_LINE or len(held) > _LINES_HELD):
            size -= len(held[0][1])
            yield name, held.popleft()
    for line in held:
        yield name, line


def _judge(text: str, name: str) -> tuple[str, bool]:
    """The format that only this line can be, if any, and whether it fits that or else `name`."""
    if len(text) > MAX_LINE:
        return TOO_LONG, False
    if not (text := text.strip()):
        return "", False
    for shown, reader in READERS.items():
        if reader.recognises(text):
            return shown, True
    return "", bool(name and READERS[name].continues(text))
