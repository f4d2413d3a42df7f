"""Keeps a command from writing over what it reads, or two outputs to one file."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from tingpai.errors import TingpaiError
from tingpai.files import noting_reads
from tingpai.rules.loading import load_rules

Name = str | Path | None


def check_apart(
    outputs: Iterable[Name], inputs: Iterable[Name] = (), rules: str | None = None
) -> None:
    """An input may be a folder. The files of `rules` are inputs too, with all that they extend."""
    written = [name for name in outputs if name and name != "-"]
    with noting_reads() as rule_files:
        if written and rules is not None:
            load_rules(rules)
    read = [name for name in (*inputs, *rule_files) if name]
    for output in written:
        if any(_is_part_of(output, name) for name in read):
            raise TingpaiError(
                "{output} is one of the files to read; write to another", output=output
            )
    for first, second in combinations(written, 2):
        if os.path.realpath(first) == os.path.realpath(second):
            raise TingpaiError(
                "{first} and {second} are the same file; give each output its own",
                first=first,
                second=second,
            )


def _is_part_of(output: str | Path, source: str | Path) -> bool:
    """Compared by identity, since links and letter case give one file many names."""
    with suppress(OSError, ValueError):
        found = os.fstat(sys.stdin.fileno()) if source == "-" and sys.stdin else Path(source).stat()
        file = Path(os.path.realpath(output))
        places = (file, *file.parents) if file.is_file() else ()
        return any(os.path.samestat(found, place.stat()) for place in places)
    return False
