"""Standard output and standard error, whatever their encoding and whatever a user typed."""

from __future__ import annotations

import codecs
import io
import json
import os
import re
import sys

from tingpai.errors import NotationError, TingpaiError
from tingpai.locales.languages import language
from tingpai.locales.translation import translate
from tingpai.messages import Message

BAD_INPUT = 2

# Control characters, line separators, changes of writing direction, and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CHARACTERS_AROUND_FAULT = 34
_spoken = "en"


def speak(lang: str) -> None:
    """Set the language of all that this run of the command says."""
    global _spoken
    _spoken = language(lang)


def spoken() -> str:
    return _spoken


def speaks_chinese() -> bool:
    return _spoken.startswith("zh")


def told(message: str | BaseException) -> str:
    return translate(message, _spoken)


def print_line(template: str, /, **values: object) -> None:
    """A message, on one line however long, so that a path or a command in it can be pasted."""
    print(printable(told(Message(template, **values))), flush=True)


def prepare_streams() -> None:
    """Let no character stop the output, where the console's encoding lacks it."""
    # Python gives None for a closed stream. Lost output must fail; lost errors have nowhere to.
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def printable(text: str) -> str:
    """The text with whatever could steer a terminal spelt out, as in `\\x1b`."""
    return _UNSAFE.sub(lambda match: " " if match[0] == "\t" else ascii(match[0])[1:-1], text)


def print_json(value: object) -> None:
    """Write one line of JSON, at once, so that a program can wait for it."""
    is_utf8 = codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8"
    text = json.dumps(value, ensure_ascii=not is_utf8, allow_nan=False)
    # An unbuffered stream ignores a short write, so only the newline's own write would fail.
    print(_UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text), flush=True)


def print_error(error: TingpaiError | str) -> None:
    lines = [printable(line) for line in f"tingpai: {told(error)}".split("\n")]
    if isinstance(error, NotationError) and error.text.strip():
        lines += _pointing_at(error.text, error.position)
    print("\n".join(lines), file=sys.stderr)


def _pointing_at(text: str, position: int) -> list[str]:
    """The text around a fault, and a line with a caret under it."""
    from rich.cells import cell_len

    start = max(0, position - _CHARACTERS_AROUND_FAULT)
    end = position + _CHARACTERS_AROUND_FAULT
    before = _as_shown(text[start:position])
    while cell_len(before) > 2 * _CHARACTERS_AROUND_FAULT - 10:
        start += 1
        before = _as_shown(text[start:position])
    before = ("..." if start else "") + before
    after = _as_shown(text[position:end]) + ("..." if end < len(text) else "")
    return [f"  {before}{after}", f"  {' ' * cell_len(before)}^"]


def _as_shown(text: str) -> str:
    encoding = sys.stderr.encoding or "utf-8"
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)
