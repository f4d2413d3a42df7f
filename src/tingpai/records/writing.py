"""Writes hands to a file, one by one."""

from __future__ import annotations

import gzip
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tingpai.errors import TingpaiError
from tingpai.files import atomic_file
from tingpai.messages import listed
from tingpai.records import botzone_writer, ijcai, native
from tingpai.table.record import Record, check_record

WRITERS: dict[str, Callable[[Record], str]] = {
    "native": native.hand_text,
    "ijcai": ijcai.hand_text,
    "botzone": botzone_writer.hand_text,
}


def write_records(
    path: str | os.PathLike[str], records: Record | Iterable[Record], format: str = "native"
) -> int:
    """Write hands as `native`, `ijcai` or `botzone`, and count them. A `.gz` name compresses.

    The file appears only once it is whole. A hand that the format cannot hold raises TingpaiError.
    """
    hand_text = writer_for(format)
    count = 0
    with text_output(path) as write:
        for record in records if isinstance(records, Iterable) else [records]:
            check_record(record)
            count += 1
            try:
                write(hand_text(record))
            except TingpaiError as error:
                raise TingpaiError("hand {count}: {error}", count=count, error=error) from error
    return count


def writer_for(format: str) -> Callable[[Record], str]:
    if format not in WRITERS:
        raise TingpaiError(
            "there is no format {format!r}; use one of {choices}",
            format=format,
            choices=listed(WRITERS),
        )
    return WRITERS[format]


@contextmanager
def text_output(path: str | os.PathLike[str]) -> Iterator[Callable[[str], object]]:
    if os.fspath(path).lower().endswith(".zip"):
        raise TingpaiError("zip archives are read but not written; end the name in .gz to compress")
    with atomic_file(path) as file:
        if os.fspath(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                yield lambda text: packed.write(text.encode())
        else:
            yield lambda text: file.write(text.encode())
