"""Reads a zip archive from front to back.

`zipfile` must seek, and first loads an index that takes 300 MB for half a million members.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator

from tingpai.errors import TingpaiError

ZIP_MEMBER = b"PK\x03\x04"
ZIP_EMPTY = b"PK\x05\x06"
_INDEX = b"PK\x01\x02"
_TRAILER = b"PK\x07\x08"
_HEADER = struct.Struct("<2xHH4xIIIHH")
_ENCRYPTED, _SIZES_FOLLOW, _UTF8_NAME = 0x1, 0x8, 0x800
_STORED, _DEFLATED = 0, 8
_ZIP64_FIELD, _SEE_ZIP64 = 1, 0xFFFFFFFF
_CHUNK = 1 << 16


class Chunks:
    """Bytes that arrive in pieces, with a way to look ahead and to put some back."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._held = b""

    def read(self, most: int = _CHUNK) -> bytes:
        """What has arrived; nothing only at the end."""
        data = self._held or next(filter(None, self._pieces), b"")
        self._held = data[most:]
        return data[:most]

    def peek(self, size: int) -> bytes:
        while len(self._held) < size and (more := next(filter(None, self._pieces), b"")):
            self._held += more
        return self._held[:size]

    def unread(self, data: bytes) -> None:
        self._held = data + self._held

    def take(self, size: int) -> bytes:
        if len(self.peek(size)) < size:
            raise TingpaiError("the archive is cut short")
        return self.read(size) if size else b""


def inflate(source: Chunks, window: int) -> Iterator[bytes]:
    """One compressed stream, leaving what follows it. `window` is zlib's `wbits`."""
    inflater = zlib.decompressobj(window)
    while not inflater.eof:
        data = inflater.unconsumed_tail or source.read()
        try:
            piece = inflater.decompress(data, _CHUNK)
        except zlib.error as error:
            raise TingpaiError(f"the archive is damaged ({error})") from None
        if not data and not piece:
            raise TingpaiError("the archive is cut short")
        yield piece
    source.unread(inflater.unused_data)


def zip_members(source: Chunks) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Each member's name and contents, which must be read to their end before the next."""
    while (signature := source.take(4)) == ZIP_MEMBER:
        flags, method, crc, packed, size, name_size, extra_size = _HEADER.unpack(
            source.take(_HEADER.size)
        )
        name = _decode_name(source.take(name_size), flags)
        wide = _zip64_field(source.take(extra_size))
        if packed == _SEE_ZIP64 and wide:
            packed = int.from_bytes(wide[8 if size == _SEE_ZIP64 else 0 :][:8], "little")
        if flags & _ENCRYPTED or method not in (_STORED, _DEFLATED):
            trouble = "a password" if flags & _ENCRYPTED else "a compression other than deflate"
            raise TingpaiError(f"the archive uses {trouble}; unpack it first")
        if method == _DEFLATED:
            pieces = inflate(source, -zlib.MAX_WBITS)
        else:
            pieces = _up_to_trailer(source) if flags & _SIZES_FOLLOW else _counted(source, packed)
        yield name, _checked(pieces, source, None if flags & _SIZES_FOLLOW else crc)
    if signature not in (_INDEX, ZIP_EMPTY):
        raise TingpaiError("the archive is damaged")


def _decode_name(name: bytes, flags: int) -> str:
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("utf-8" if flags & _UTF8_NAME else "gb18030", "replace")


def _zip64_field(extra: bytes) -> bytes:
    start = 0
    while start + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, start)
        if kind == _ZIP64_FIELD:
            return extra[start + 4 : start + 4 + size]
        start += 4 + size
    return b""


def _counted(source: Chunks, size: int) -> Iterator[bytes]:
    while size:
        piece = source.take(min(size, _CHUNK))
        size -= len(piece)
        yield piece


def _up_to_trailer(source: Chunks) -> Iterator[bytes]:
    """A stored member of unstated size ends at the first trailer that has its checksum."""
    crc = 0
    while source.peek(8) != _TRAILER + crc.to_bytes(4, "little"):
        ahead = source.peek(_CHUNK)
        found = ahead.find(_TRAILER, 1)
        piece = source.take(found if found > 0 else max(1, len(ahead) - len(_TRAILER)))
        crc = zlib.crc32(piece, crc)
        yield piece


def _checked(pieces: Iterator[bytes], source: Chunks, stated: int | None) -> Iterator[bytes]:
    crc = 0
    for piece in pieces:
        crc = zlib.crc32(piece, crc)
        yield piece
    if stated is None:
        if source.peek(4) == _TRAILER:
            source.take(4)
        stated = int.from_bytes(source.take(12)[:4], "little")
        if source.peek(4) not in (ZIP_MEMBER, _INDEX):
            source.take(8)  # The two sizes were 64 bits wide.
    if crc != stated:
        raise TingpaiError("the archive is damaged: a checksum is wrong")
