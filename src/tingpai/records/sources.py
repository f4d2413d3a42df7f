"""Finds the text in files, folders, archives and standard input, one piece at a time."""

from __future__ import annotations

import os
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from tingpai.errors import TingpaiError
from tingpai.files import decode_lines
from tingpai.records.drafts import MAX_LINE, RecordError
from tingpai.records.zip_stream import ZIP_EMPTY, ZIP_MEMBER, Chunks, inflate, zip_members

MAX_EXPANSION = 500  # bytes of text for each byte of an archive, once past the allowance
EXPANSION_ALLOWANCE = 1 << 25
MAX_NESTING = 3

_GZIP = b"\x1f\x8b"
_OTHER_ARCHIVES = {b"7z\xbc\xaf": "7z", b"Rar!": "RAR", b"\xfd7zX": "xz", b"BZh9": "bzip2"}
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")
_CHUNK = 1 << 16


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    lines: Iterator[str]  # raises TingpaiError if the bytes cannot be read


def open_sources(path: str | os.PathLike[str]) -> Iterator[Source | RecordError]:
    """Each text under a path. Its lines can be read only until the next is asked for."""
    if path != "-":
        yield from _walk(os.fspath(path), ())
    elif sys.stdin is None:
        yield RecordError("it is closed", file="standard input")
    else:
        yield from _open_stream("standard input", sys.stdin.buffer)


def _is_clutter(name: str) -> bool:
    return name in _SYSTEM_FILES or (name.startswith(".") and name not in (".", ".."))


def _walk(name: str, above: tuple[Path, ...]) -> Iterator[Source | RecordError]:
    path = Path(name)
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                yield from _open_stream(name, file)
        elif (real := path.resolve()) not in above:
            for child in sorted(os.listdir(name)):  # noqa: PTH208
                if not _is_clutter(child):
                    yield from _walk(os.path.join(name, child), (*above, real))  # noqa: PTH118
    except (OSError, ValueError) as error:
        yield RecordError(f"cannot read it: {getattr(error, 'strerror', None) or error}", file=name)


class _Meter:
    """Counts one file's bytes in and out, and remembers why it became unreadable."""

    def __init__(self) -> None:
        self.read = 0
        self.unpacked = 0
        self.broken = False

    def reading(self, file: BinaryIO) -> Iterator[bytes]:
        try:
            for piece in iter(partial(getattr(file, "read1", file.read), _CHUNK), b""):
                self.read += len(piece)
                yield piece
        except OSError as error:
            self.broken = True
            raise TingpaiError(f"cannot read it: {error.strerror or error}") from error

    def unpacking(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        try:
            for piece in pieces:
                self.unpacked += len(piece)
                if self.unpacked > EXPANSION_ALLOWANCE + MAX_EXPANSION * self.read:
                    raise TingpaiError(
                        f"the archive expands more than {MAX_EXPANSION} times, which no records do"
                    )
                yield piece
        except TingpaiError:
            self.broken = True
            raise


def _open_stream(name: str, file: BinaryIO) -> Iterator[Source | RecordError]:
    meter = _Meter()
    try:
        yield from _unpack(name, Chunks(meter.reading(file)), meter, 0)
    except TingpaiError as error:
        yield RecordError(str(error), file=name)


def _unpack(name: str, data: Chunks, meter: _Meter, depth: int) -> Iterator[Source | RecordError]:
    head = data.peek(4)
    if head in _OTHER_ARCHIVES:
        yield RecordError(f"it is packed with {_OTHER_ARCHIVES[head]}; unpack it first", file=name)
    elif not head.startswith((_GZIP, ZIP_MEMBER, ZIP_EMPTY)):
        yield Source(name, decode_lines(cast(BinaryIO, data), MAX_LINE))
    elif depth == MAX_NESTING:
        yield RecordError(f"archives cannot be nested more than {MAX_NESTING} deep", file=name)
    elif head.startswith(_GZIP):
        yield from _unpack(name, Chunks(meter.unpacking(_gunzip(data))), meter, depth + 1)
    else:
        for member, pieces in zip_members(data):
            contents = Chunks(meter.unpacking(pieces))
            if not member.endswith("/") and not any(map(_is_clutter, member.split("/"))):
                yield from _unpack(f"{name}/{member}", contents, meter, depth + 1)
            if meter.broken:
                return
            while contents.read():
                pass


def _gunzip(data: Chunks) -> Iterator[bytes]:
    """Appending to a gzip file adds another stream."""
    while data.peek(2) == _GZIP:
        yield from inflate(data, 16 + zlib.MAX_WBITS)
    if data.read().strip(b"\0"):
        raise TingpaiError("something that is not compressed follows the gzip data")
