"""Finds the text in files, folders, archives and standard input, one piece at a time."""

from __future__ import annotations

import gzip
import io
import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from tingpai.errors import TingpaiError
from tingpai.files import decode_lines, encoding_of, pieces_of, stream_of
from tingpai.messages import Message, cause_of, message_of
from tingpai.records.drafts import MAX_LINE, RecordError

MAX_EXPANSION = 500  # bytes of text for each byte of an archive, once past the allowance
EXPANSION_ALLOWANCE = 1 << 25
MAX_NESTING = 3

_GZIP = b"\x1f\x8b"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_ARCHIVES = {b"7z\xbc\xaf": "7z", b"Rar!": "RAR", b"\xfd7zX": "xz", b"BZh9": "bzip2"}
_SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")
_DAMAGE = (zipfile.BadZipFile, zlib.error, OverflowError)
_CUT_SHORT = Message("the archive is cut short")
_ZIP_IN_MEMORY = 1 << 22  # bytes
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    lines: Iterator[str]  # raises TingpaiError if the bytes cannot be read


def open_sources(path: str | os.PathLike[str]) -> Iterator[Source | RecordError]:
    """Each text under a path. Its lines can be read only until the next is asked for."""
    if path != "-":
        for name in files_under(os.fspath(path)):
            yield from _open(name)
    elif sys.stdin is None:
        yield RecordError("it is closed", file=Message("standard input"))
    else:
        yield from _Unpacker(sys.stdin.buffer).sources(Message("standard input"))


def _is_clutter(name: str) -> bool:
    return name in _SYSTEM_FILES or (name.startswith(".") and name not in (".", ".."))


def files_under(name: str, above: tuple[Path, ...] = ()) -> Iterator[str]:
    """A file, or those of a folder. What cannot be listed is given too: reading it will say why."""
    try:
        children, real = sorted(os.listdir(name)), Path(name).resolve()  # noqa: PTH208
    except (OSError, ValueError):
        yield name
        return
    for child in () if real in above else children:
        if not _is_clutter(child):
            yield from files_under(os.path.join(name, child), (*above, real))  # noqa: PTH118


def _open(name: str) -> Iterator[Source | RecordError]:
    path = Path(name)
    try:
        if path.is_dir():
            next(path.iterdir(), None)  # It could not be listed, and this raises the cause.
        with path.open("rb") as file:
            yield from _Unpacker(file, path.stat().st_size).sources(name)
    except (OSError, ValueError) as error:
        yield RecordError(Message("cannot read it: {cause}", cause=cause_of(error)), file=name)


class _Unpacker:
    """Opens the archives within one file, and bounds how far they expand in all."""

    def __init__(self, file: IO[bytes], size: int = 0) -> None:
        self._file = file
        self._size = size  # 0 for a pipe
        self._read = self._unpacked = 0
        self._is_broken = False

    def sources(self, name: str) -> Iterator[Source | RecordError]:
        try:
            with self._explaining():
                yield from self._unpack(name, self._counted(self._file, 0), 0)
        except TingpaiError as error:
            yield RecordError(message_of(error), file=name)

    def _unpack(
        self, name: str, pieces: Iterator[bytes], depth: int
    ) -> Iterator[Source | RecordError]:
        data = stream_of(pieces)
        head = data.peek(4)[:4]
        if head in _OTHER_ARCHIVES:
            yield RecordError(
                Message(
                    "it is packed with {packer}; unpack it first",
                    packer=_OTHER_ARCHIVES[head],
                ),
                file=name,
            )
        elif not head.startswith((_GZIP, *_ZIP)):
            yield Source(name, decode_lines(data, MAX_LINE))
        elif depth == MAX_NESTING:
            yield RecordError(
                Message("archives cannot be nested more than {most} deep", most=MAX_NESTING),
                file=name,
            )
        elif head.startswith(_GZIP):
            with gzip.GzipFile(fileobj=data) as inner:
                yield from self._unpack(name, self._counted(inner, depth + 1), depth + 1)
        elif self._size and not depth:
            yield from self._unzip(name, self._file, depth + 1)
        else:
            # A zip's index is at its end, so one from a pipe or an archive is copied first.
            with SpooledTemporaryFile(_ZIP_IN_MEMORY) as copy:
                shutil.copyfileobj(data, copy)
                yield from self._unzip(name, copy, depth + 1)

    def _unzip(self, name: str, file: IO[bytes], depth: int) -> Iterator[Source | RecordError]:
        if not zipfile.is_zipfile(file):
            raise TingpaiError(_CUT_SHORT)
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                inner = _member_name(member)
                if inner.endswith("/") or any(map(_is_clutter, inner.split("/"))):
                    continue
                if member.flag_bits & _ENCRYPTED:
                    raise TingpaiError("the archive uses a password; unpack it first")
                # zipfile does not bound what one read of bzip2 or LZMA expands to.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise TingpaiError(
                        "the archive uses a compression other than deflate; unpack it first"
                    )
                with archive.open(member) as data:
                    yield from self._unpack(f"{name}/{inner}", self._counted(data, depth), depth)
                if self._is_broken:
                    return

    def _counted(self, stream: IO[bytes] | io.BufferedIOBase, depth: int) -> Iterator[bytes]:
        with self._explaining():
            for piece in pieces_of(stream):
                if depth:
                    self._unpacked += len(piece)
                else:
                    self._read += len(piece)
                packed = max(self._size, self._read)
                if self._unpacked > EXPANSION_ALLOWANCE + MAX_EXPANSION * packed:
                    raise TingpaiError(
                        "the archive expands more than {most} times, which no records do",
                        most=MAX_EXPANSION,
                    )
                yield piece

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError, ValueError, NotImplementedError, *_DAMAGE) as error:
            self._is_broken = True
            raise TingpaiError(_problem(error)) from error


def _problem(error: Exception) -> str:
    if isinstance(error, TingpaiError):
        return message_of(error)
    if isinstance(error, EOFError):
        return _CUT_SHORT
    if isinstance(error, OSError) and error.strerror:
        return Message("cannot read it: {cause}", cause=cause_of(error))
    if "CRC" in str(error):
        return Message("the archive is damaged: a checksum is wrong")
    return Message("the archive is damaged ({error})", error=error)


def _member_name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _UTF8_NAME or member.filename.isascii():
        return member.filename
    stored = member.orig_filename.encode("cp437")
    return stored.decode(encoding_of(stored), "replace")
