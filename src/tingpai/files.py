"""Reading text as people save it, and writing files so that a crash leaves the old one whole."""

from __future__ import annotations

import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, BinaryIO

from tingpai.errors import TingpaiError
from tingpai.messages import Message, cause_of

_LONGEST_LINE = 1 << 20  # characters, as is the next
_LONGEST_TEXT = 1 << 26
_CHUNK = 1 << 18  # bytes; more than chardet looks at
_TRIES_ON_WINDOWS = 150
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    # What Windows saves as "ANSI" in mainland China, in Taiwan and Hong Kong, and in Korea.
    *("gb18030", "big5", "cp949"),
)
_NOT_TEXT = {
    b"PK\x03\x04": Message("it is a zip archive or a spreadsheet; save it as plain text"),
    b"\xd0\xcf\x11\xe0": Message("it is an Office document; save it as plain text"),
    b"\x1f\x8b": Message("it is compressed with gzip; unpack it first"),
    b"{\\rt": Message("it is rich text; save it as plain text"),
    b"%PDF": Message("it is a PDF document; save it as plain text"),
}
_NOTED: ContextVar[list[str]] = ContextVar("noted")


def text_lines(path: str | os.PathLike[str], longest: int = _LONGEST_LINE) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`, as `decode_lines` gives them."""
    from_input = path == "-"
    name = Message("standard input") if from_input else os.fspath(path)
    _NOTED.get([]).append(os.fspath(path))
    try:
        if from_input and sys.stdin is None:
            raise TingpaiError("it is closed")
        with nullcontext(sys.stdin.buffer) if from_input else Path(path).open("rb") as file:
            for number, line in enumerate(decode_lines(file, longest), 1):
                if len(line) > longest:
                    raise TingpaiError(
                        "line {number} has over {longest:,} characters",
                        number=number,
                        longest=longest,
                    )
                yield line
    except (OSError, ValueError) as error:
        raise TingpaiError(
            "cannot read {name}: {cause}", name=name, cause=cause_of(error)
        ) from error


def read_text(path: str | os.PathLike[str], most: int = _LONGEST_TEXT) -> str:
    """A whole file, decoded as `text_lines` does, with a line feed after each line."""
    text = io.StringIO()
    for line in text_lines(path, most):
        text.write(f"{line}\n")
        if text.tell() > most + 1:
            raise TingpaiError(
                "cannot read {path}: it has over {most:,} characters", path=path, most=most
            )
    return text.getvalue()


@contextmanager
def noting_reads() -> Iterator[list[str]]:
    """The names of the files whose text is read within the block."""
    token = _NOTED.set([])
    try:
        yield _NOTED.get()
    finally:
        _NOTED.reset(token)


def decode_lines(stream: IO[bytes], longest: int = _LONGEST_TEXT) -> Iterator[str]:
    """Each line as soon as it arrives, without its ending (LF, CRLF or CR) or byte-order mark.

    What arrives first shows the encoding. Bytes that make no sense in it become U+FFFD. A line is
    cut one character past `longest`, so that it cannot fill the memory.
    """
    pieces = pieces_of(stream)
    head = b""
    for piece in pieces:
        head += piece
        # A pipe's writer may wait for an answer after any line, or pause inside a character.
        if (b"\n" in head and head[-1:].isascii()) or len(head) >= _CHUNK:
            break
    for signature, problem in _NOT_TEXT.items():
        if head.startswith(signature):
            raise TingpaiError(problem)
    text = io.TextIOWrapper(stream_of(chain([head], pieces)), encoding_of(head), "replace")
    lines = iter(partial(text.readline, longest + 1), "")
    for line in lines:
        if len(line) <= longest or line[-1] == "\n":
            yield line.rstrip("\n").lstrip("\ufeff")
        else:
            yield line
            next((rest for rest in lines if rest[-1] == "\n"), None)


def encoding_of(data: bytes) -> str:
    import chardet

    name = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]
    # Text that begins in ASCII may go on in UTF-8.
    return "utf-8" if name is None or name == "ascii" else name


def well_formed(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no file or page can hold."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def pieces_of(stream: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    """The bytes as they arrive, without waiting for more."""
    return iter(partial(getattr(stream, "read1", stream.read), _CHUNK), b"")


def stream_of(pieces: Iterator[bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Pieces(pieces), _CHUNK)


class _Pieces(io.RawIOBase):
    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._held = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        held = self._held or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(held))
        buffer[:size], self._held = held[:size], held[size:]
        return size


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device has nothing to keep, and must not be replaced. A folder fails here.
            with Path(path).open("wb") as file:
                yield file
        else:
            yield from _replacement(Path(os.path.realpath(path)))
    except OSError as error:
        raise TingpaiError(
            "cannot write {path}: {cause}", path=os.fspath(path), cause=cause_of(error)
        ) from error


def _replacement(target: Path) -> Iterator[BinaryIO]:
    scratch = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _put_in_place(scratch, target)
    finally:
        if scratch.exists():
            scratch.unlink()


def _put_in_place(scratch: Path, target: Path) -> None:
    """Windows refuses while any program has the target open, as a reader or a virus scan may."""
    for _ in range(_TRIES_ON_WINDOWS if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(0.02)
    scratch.replace(target)


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    with atomic_file(path) as file:
        file.write(text.encode())


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Turn what the system refuses into an error that names the place."""
    try:
        yield
    except OSError as error:
        raise TingpaiError(
            "cannot use {path}: {cause}", path=path, cause=cause_of(error)
        ) from error
