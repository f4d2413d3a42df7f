"""Reading text as people save it, and writing files so that a crash leaves the old one whole."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from tingpai.errors import TingpaiError

_LONGEST_LINE = 1 << 20  # characters, as is the next
_LONGEST_TEXT = 1 << 26
_CHUNK = 1 << 16
_SHORT_LINE = 60
_LINE_END = re.compile(r"\r\n?|\n")
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a spreadsheet; save it as plain text",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as plain text",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"{\\rt": "rich text; save it as plain text",
    b"%PDF": "a PDF document; save it as plain text",
}
# What Windows saves as "ANSI" in mainland China, in Taiwan and Hong Kong, and in Korea.
_CODE_PAGES = ("gb18030", "cp950", "cp949")
# The same bytes are often valid in all three, but mean mahjong in only one.
_MAHJONG_CHARACTERS = frozenset(
    "一二三四五六七八九万萬饼餅筒条條索东東南西北中发發白风風梅兰蘭菊竹春夏秋冬吃碰杠槓明暗和胡牌番"
    "만통삭동남서북중발백치퐁깡１２３４５６７８９ｍｐｓ，、\u3000"
)


def text_lines(path: str | os.PathLike[str], longest: int = _LONGEST_LINE) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`, as `decode_lines` gives them."""
    from_input = path == "-"
    name = "standard input" if from_input else os.fspath(path)
    try:
        if from_input and sys.stdin is None:
            raise TingpaiError("it is closed")
        with nullcontext(sys.stdin.buffer) if from_input else Path(path).open("rb") as file:
            for number, line in enumerate(decode_lines(file, longest), 1):
                if len(line) > longest:
                    raise TingpaiError(f"line {number} has over {longest:,} characters")
                yield line
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TingpaiError(f"cannot read {name}: {cause}") from error


def read_text(path: str | os.PathLike[str], most: int = _LONGEST_TEXT) -> str:
    """A whole file, decoded as `text_lines` does, with a line feed after each line."""
    text = io.StringIO()
    for line in text_lines(path, most):
        text.write(f"{line}\n")
        if text.tell() > most + 1:
            raise TingpaiError(f"cannot read {path}: it has over {most:,} characters")
    return text.getvalue()


def decode_lines(stream: BinaryIO, longest: int = sys.maxsize) -> Iterator[str]:
    """Each line as soon as it arrives, without its ending (LF, CRLF or CR) or byte-order mark.

    UTF-8, UTF-16, UTF-32, GBK, Big5, Korean and Western Windows text are told apart. Bytes that
    make no sense become U+FFFD, so that they spoil only their own line. A line that runs far past
    `longest` is cut short, though never to `longest` or less, so that it cannot fill the memory.
    """
    chunks = iter(partial(getattr(stream, "read1", stream.read), _CHUNK), b"")
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 4 or b"\n" in head[1:]:
            break
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise TingpaiError(f"it is {kind}")
    wide = _wide_encoding(head)
    # Latin-1 keeps every byte, until a whole line can show its encoding.
    pieces = codecs.iterdecode(chain([head], chunks), wide or "latin-1", "replace")
    lines = _split_lines(pieces, longest)
    for line in lines if wide else _decode_each(lines):
        yield line.lstrip("\ufeff")


def _wide_encoding(head: bytes) -> str | None:
    """The UTF-16 or UTF-32 that a file's first bytes show, by their mark or their zeros."""
    for encoding in _WIDE_ENCODINGS:
        if head.startswith("\ufeff".encode(encoding)):
            return encoding
    if b"\0" not in head:
        return None

    def plausible_bytes(encoding: str) -> int:
        text = head[:1024].decode(encoding, "ignore")
        known = (c for c in text if "\t" <= c <= "~" or c in _MAHJONG_CHARACTERS)
        return len("".join(known).encode(encoding))

    best = max(("utf-8", *_WIDE_ENCODINGS), key=plausible_bytes)
    return None if best == "utf-8" else best


def _split_lines(pieces: Iterable[str], longest: int) -> Iterator[str]:
    unfinished: list[str] = []
    size = 0
    after_return = is_cut = False
    for piece in pieces:
        *ended, rest = _LINE_END.split(piece.removeprefix("\n") if after_return else piece)
        after_return = piece.endswith("\r")
        if ended:
            ended[0] = "".join([*unfinished, ended[0]])
            yield from ended[is_cut:]
            unfinished, size, is_cut = [], 0, False
        if not is_cut:
            unfinished.append(rest)
            size += len(rest)
        # It is handed over at once, since it may never end. A character may take four bytes.
        if not is_cut and size > 4 * (longest + 1):
            yield "".join(unfinished)
            unfinished, is_cut = [], True
    if any(unfinished):
        yield "".join(unfinished)


def _decode_each(lines: Iterable[str]) -> Iterator[str]:
    """Decode line by line, since a pipe cannot be read ahead and files get joined together."""
    usual = "utf-8"
    for line in lines:
        if line.isascii():
            yield line
            continue
        decode = _decode_short if len(line) <= _SHORT_LINE else _decode_line
        text, usual = decode(line, usual)
        yield text


def _decode_line(line: str, usual: str) -> tuple[str, str]:
    """The text, and the encoding to expect from now on."""
    data = line.encode("latin-1")
    encoding = _encoding_of(data, usual)
    return data.decode(encoding, "replace"), usual if encoding in ("utf-8", "cp1252") else encoding


# Records in Chinese repeat a few thousand short lines, and guessing an encoding is slow.
_decode_short = lru_cache(maxsize=8192)(_decode_line)


def _encoding_of(data: bytes, usual: str) -> str:
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if _decoded(data, "utf-8") is not None:
        # A few GBK words, 一筒 among them, happen to be valid UTF-8.
        as_gbk = _decoded(data, "gb18030") or ""
        foreign = {character for character in as_gbk if not character.isascii()}
        is_gbk = usual != "utf-8-sig" and foreign and foreign <= _MAHJONG_CHARACTERS
        return "gb18030" if is_gbk else "utf-8"
    familiar = {
        encoding: sum(character in _MAHJONG_CHARACTERS for character in text)
        for encoding in (usual, *_CODE_PAGES)
        if (text := _decoded(data, encoding)) is not None
    }
    best = max(familiar, key=familiar.__getitem__, default="utf-8")
    western = usual == "utf-8" and not re.search(rb"[\x80-\xff]{2}", data)
    return "cp1252" if western and not familiar.get(best) else best


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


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
        raise TingpaiError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error


def _replacement(target: Path) -> Iterator[BinaryIO]:
    scratch = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    finally:
        if scratch.exists():
            scratch.unlink()


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    with atomic_file(path) as file:
        file.write(text.encode())


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Turn what the system refuses into an error that names the place."""
    try:
        yield
    except OSError as error:
        raise TingpaiError(f"cannot use {path}: {error.strerror or error}") from error
