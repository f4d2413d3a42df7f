"""A file with a line of JSON for each finished part of a job.

A kill at any moment leaves at worst a torn last line, and that part is done again.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from tingpai.files import atomic_file, blaming

Part = TypeVar("Part")

_SYNC_SECONDS = 2.0


class Journal:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._synced = time.monotonic()

    def add(self, entry: object) -> None:
        line = json.dumps(entry).encode() + b"\n"
        with blaming(self._file.name):
            while line:
                line = line[self._file.write(line) :]
            # The write alone survives a kill. This is for a power cut.
            if time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()


@contextmanager
def open_journal(
    path: Path, read: Callable[[object], tuple[int, Part]]
) -> Iterator[tuple[Journal, dict[int, Part]]]:
    """Also gives the finished parts, by number. A part's later line replaces its earlier one.

    `read` gives an entry's number and its part, or raises ValueError, and then the line is dropped.
    """
    finished, sound = {}, {}
    with ExitStack() as held:
        with blaming(path):
            data = path.read_bytes() if path.exists() else b""
            for line in data.splitlines():
                try:
                    number, part = read(json.loads(line))
                except (RecursionError, ValueError):
                    continue
                finished[number], sound[number] = part, line + b"\n"
            if b"".join(sound.values()) != data:
                with atomic_file(path) as file:
                    file.writelines(sound.values())
            journal = Journal(held.enter_context(path.open("ab", buffering=0)))
        yield journal, finished
