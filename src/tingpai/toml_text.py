"""Reads TOML that came from outside, at a cost in step with its length."""

from __future__ import annotations

import re
import tomllib
from typing import Any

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


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, which ends with the line and the column as tomllib's do."""
    for found in _TOO_LONG.finditer(text):
        if found.lastgroup:
            lines = text[: found.start()].split("\n")
            place = f"(at line {len(lines)}, column {len(lines[-1]) + 1})"
            if found.lastgroup == "key":
                raise ValueError(f"a key may have at most {MAX_KEY_PARTS} parts {place}")
            raise ValueError(f"a number may have at most {MAX_DIGITS} digits {place}")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
