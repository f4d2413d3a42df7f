"""What every reader shares: a hand with the lines that it came from, and errors that name them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.table.record import Record

MAX_LINE = 1 << 24  # characters; a whole Botzone match may be one line
MAX_HAND_LINES = 1000
MAX_HAND_TEXT = 1 << 24
_QUOTED_LENGTH = 60

Line = tuple[int, str]  # its number, from 1, and its text


class RecordError(TingpaiError):
    """A hand or a file that cannot be read. `line` is None if no one line is at fault."""

    def __init__(self, problem: str, line: int | None = None, file: str = "") -> None:
        super().__init__(problem, line, file)
        self.problem = problem
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.problem}" if place else self.problem


@dataclass(frozen=True, slots=True)
class Draft:
    """A hand as a file gives it, before the engine has judged it."""

    record: Record
    line: int
    event_lines: Sequence[int]


def quoted(value: object) -> str:
    """Something from a file, short and safe enough for a message."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return repr(text[:_QUOTED_LENGTH]) + ("..." if len(text) > _QUOTED_LENGTH else "")


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise TingpaiError(f"{quoted(text)} is not JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise TingpaiError("this JSON is nested too deeply, or has too long a number") from None


def read_blocks(
    lines: Iterable[Line], starts_hand: Callable[[str], object], read: Callable[[list[Line]], Draft]
) -> Iterator[Draft | RecordError]:
    """Cut lines into hands and read each, so that a bad one spoils no other."""
    block: list[Line] = []
    size = 0
    too_long = None
    for number, line in lines:
        text = line.strip()
        if not text:
            continue
        if starts_hand(text):
            if block:
                yield too_long or _attempt(read, block)
            block, size, too_long = [], 0, None
        if too_long:
            continue
        block.append((number, text))
        size += len(line)
        if size > MAX_HAND_TEXT or len(block) > MAX_HAND_LINES:
            limit = f"{MAX_HAND_LINES:,} lines or {MAX_HAND_TEXT:,} characters"
            too_long = RecordError(f"a hand cannot take more than {limit}", number)
    if block:
        yield too_long or _attempt(read, block)


def _attempt(read: Callable[[list[Line]], Draft], block: list[Line]) -> Draft | RecordError:
    try:
        return read(block)
    except RecordError as error:
        return error
