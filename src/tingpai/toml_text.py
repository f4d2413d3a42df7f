"""Reads TOML that came from outside, at a cost in step with its length."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.messages import Message

MAX_KEY_PARTS = 16
MAX_DIGITS = 100
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib's time and memory grow with the square of a key's parts. Comments are passed over only
# where they fill a line, since a # later on may be inside a quoted key.
_TOO_LONG = re.compile(
    rf"^[ \t]*+#.*+|(?P<key>(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_KEY_PARTS}}})"
    rf"|(?P<number>\b0[xob]\w{{{MAX_DIGITS}}})",
    re.ASCII | re.MULTILINE,
)
_LIMITS = {
    "key": Message("a key may have at most {most} parts", most=MAX_KEY_PARTS),
    "number": Message("a number may have at most {most} digits", most=MAX_DIGITS),
}


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, which ends with the line and the column as tomllib's do."""
    for found in _TOO_LONG.finditer(text):
        if found.lastgroup:
            lines = text[: found.start()].split("\n")
            raise TingpaiError(
                "{cause} (at line {line}, column {column})",
                cause=_LIMITS[found.lastgroup],
                line=len(lines),
                column=len(lines[-1]) + 1,
            )
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise TingpaiError("it is nested too deeply") from None
