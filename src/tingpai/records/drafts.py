"""What every reader shares: a hand with the lines that it came from, and errors that name them."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.messages import English, Message
from tingpai.rules.model import Rules
from tingpai.table.record import Record

MAX_LINE = 1 << 24  # characters; a whole Botzone match may be one line
MAX_HAND_LINES = 1000
_TOO_LONG = Message(
    "this is too long: a hand takes at most {lines:,} lines or {characters:,} characters",
    lines=MAX_HAND_LINES,
    characters=MAX_LINE,
)
_QUOTED_LENGTH = 60
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

Line = tuple[int, str]  # its number, from 1, and its text


class RecordError(TingpaiError):
    """A hand or a file that cannot be read. `line` is None if no one line is at fault."""

    def __init__(self, problem: str, line: int | None = None, file: str = "") -> None:
        super().__init__(problem, line, file)
        self.problem = Message(problem)
        self.line = line
        self.file = file

    def _message(self) -> str:
        if self.file and self.line:
            return Message(
                "{file}, line {line}: {problem}",
                file=self.file,
                line=self.line,
                problem=self.problem,
            )
        if self.line:
            return Message("line {line}: {problem}", line=self.line, problem=self.problem)
        return (
            Message("{file}: {problem}", file=self.file, problem=self.problem)
            if self.file
            else self.problem
        )


class EmptyFileError(RecordError):
    """Worth telling a person, though to a program it is just no hands."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A hand as a file gives it, before the engine has judged it."""

    record: Record
    line: int
    event_lines: Sequence[int]
    place: str = ""  # where a line holds several hands


def quoted(value: object) -> str:
    """Something from a file, short and safe enough for a message."""
    try:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return Message("a deeply nested value")
    return repr(text[:_QUOTED_LENGTH]) + ("..." if len(text) > _QUOTED_LENGTH else "")


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise TingpaiError(
            "{text} is not JSON ({cause})", text=quoted(text), cause=English(error.msg)
        ) from None
    except (ValueError, RecursionError):
        raise TingpaiError("this JSON is nested too deeply, or has too long a number") from None


def json_text(value: object) -> str:
    """Compact JSON that any editor keeps on one line, and that no terminal obeys."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


@dataclass(frozen=True, slots=True)
class LineFormat:
    """A format in which a hand is a run of lines."""

    starts_hand: Callable[[str], object]
    # Takes the lines of one hand, the first included, and leaves those after its end.
    read_hand: Callable[[Iterator[Line], Rules | None], Draft]
    # Whether a line outside any hand is a piece of one, rather than a title or a remark.
    is_stray: Callable[[str], object]

    def read(self, lines: Iterable[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
        """Cut lines into hands and read each, so that a bad one spoils no other."""
        block: list[Line] = []
        size = 0
        skipping = False
        for number, line in lines:
            text = line.strip()
            if text and self.starts_hand(text):
                yield from self._read_block(block, rules)
                block, size, skipping = [], 0, False
            if not text or skipping:
                continue
            size += len(line)
            if size > MAX_LINE or len(block) == MAX_HAND_LINES:
                yield from self._read_block(block, rules, ends=False)
                yield RecordError(_TOO_LONG, number)
                block, skipping = [], True
            else:
                block.append((number, text))
        yield from self._read_block(block, rules)

    def _read_block(
        self, block: list[Line], rules: Rules | None, ends: bool = True
    ) -> Iterator[Draft | RecordError]:
        lines = iter(block)
        try:
            if block and self.starts_hand(block[0][1]):
                yield self.read_hand(lines, rules)
            for number, text in lines:
                if self.is_stray(text):
                    raise RecordError(
                        Message("{text} is outside any hand", text=quoted(text)), number
                    )
        except RecordError as error:
            if ends:
                yield error
