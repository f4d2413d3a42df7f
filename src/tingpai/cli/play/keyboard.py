"""Lines from the keyboard, or from a pipe."""

from __future__ import annotations

import io
import sys
from contextlib import suppress

from tingpai.cli.output import printable


class Leaving(BaseException):
    """The person has gone. It is no Exception, since the runner makes a foul of those."""


def prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` editing and history)


def ask_line(prompt: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        if sys.stdin is None:
            raise EOFError
        text = input(prompt.encode(encoding, "backslashreplace").decode(encoding))
    except EOFError:
        print()
        raise Leaving from None
    if not sys.stdin.isatty():
        print(printable(text))
    return text.lstrip("\ufeff")
