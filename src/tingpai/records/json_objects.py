"""Finds the JSON objects in text of any length, whatever lies between them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tingpai.messages import English, Message
from tingpai.records.drafts import MAX_LINE, Line

_START = re.compile(r'\{\s{0,200}"|\]')
_AT_MARGIN = re.compile(r"\n[\[{]")
_CUT_SHORT = Message("the log is cut short")
_LONGEST_START = 202
_FIRST_WINDOW = 1 << 12
_LONGEST_TOKEN = 16  # an error this near the end of a window may only mean that more is to come
_DECODER = json.JSONDecoder()


class Found(NamedTuple):
    line: int
    value: dict[str, Any]
    text: str


class Broken(NamedTuple):
    line: int
    problem: str
    text: str  # from the object's start to the fault


class ListEnd(NamedTuple):
    line: int


class ObjectScanner:
    """Holds one object's text at a time, and takes time in proportion to the whole."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self._text = ""
        self._at = 0
        self._line = 0
        self._retried_until = 0

    def __iter__(self) -> Iterator[Found | Broken | ListEnd]:
        while self._fill(_FIRST_WINDOW):
            start = _START.search(self._text, self._at)
            if start is None:
                left = len(self._text) - self._at
                self._advance(left - _LONGEST_START if left > _LONGEST_START else left)
                continue
            self._advance(start.start() - self._at)
            if start[0] == "]":
                yield ListEnd(self._line)
                self._advance(1)
            else:
                yield self._decode()

    def _fill(self, size: int) -> bool:
        """Have this much text ahead, if there is so much. False once there is none."""
        lacking = size - (len(self._text) - self._at)
        if lacking > 0:
            pieces = [self._text[self._at :]]
            lacking += _FIRST_WINDOW
            for number, line in self._lines:
                self._line = self._line or number
                pieces.append(line + "\n")
                lacking -= len(line) + 1
                if lacking <= 0:
                    break
            self._text, self._at = "".join(pieces), 0
        return self._at < len(self._text)

    def _advance(self, size: int) -> None:
        self._line += self._text.count("\n", self._at, self._at + size)
        self._at += size

    def _decode(self) -> Found | Broken:
        # Decoding a window, not the whole text, keeps the cost of an error in proportion.
        size = _FIRST_WINDOW
        while True:
            self._fill(size)
            window = self._text[self._at : self._at + size]
            line = self._line
            try:
                value, end = _DECODER.raw_decode(window)
            except json.JSONDecodeError as error:
                is_unfinished = error.pos > len(window) - _LONGEST_TOKEN or error.msg.startswith(
                    "Unterminated"
                )
                if is_unfinished and len(window) == size and size < MAX_LINE:
                    size *= 8
                    continue
                cause = Message(
                    "this is not JSON ({cause})", cause=English(error.msg.removesuffix(" at"))
                )
                if is_unfinished and len(window) == size:
                    cause = Message(
                        "a JSON object cannot have more than {most:,} characters", most=MAX_LINE
                    )
                elif not window[error.pos :].strip():
                    cause = _CUT_SHORT
                return self._broken(window[: max(error.pos, 1)].rstrip(), cause)
            except (ValueError, RecursionError):
                return self._broken(
                    window, Message("this JSON is nested too deeply, or has too long a number")
                )
            self._advance(end)
            return Found(line, value, window[:end])

    def _broken(self, text: str, problem: str) -> Broken:
        # An object that was cut short may have taken the next log for one of its values.
        swallowed = _AT_MARGIN.search(text) if self._line > self._retried_until else None
        if swallowed:
            self._retried_until = self._line + text.count("\n") - 1
            text, problem = text[: swallowed.start()], _CUT_SHORT
        self._advance(len(text))
        return Broken(self._line, problem, text)
