"""What pickles need: a checksum on compiled objects' memory, and room for values to grow."""

import hashlib
import sys
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from tingpai.errors import TingpaiError

Value = TypeVar("Value")
# The release in which the structs `Table` and `Situation` last changed, other than by growing.
_LAYOUT = "0.1.0"


@cache
def installed_version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("tingpai")
    except PackageNotFoundError:
        return "(not installed)"


def seal(memory: bytes) -> tuple[bytes, bytes]:
    """Compiled code trusts its memory, so only the same layout may read it, and only undamaged."""
    return memory, hashlib.sha256(f"{_LAYOUT} {sys.byteorder}".encode() + memory).digest()


def unseal(sealed: tuple[bytes, bytes], size: int, older_size: int | None = None) -> bytes:
    """A struct may have grown at its end, by fields that start as 0."""
    if len(sealed[0]) not in (size, older_size) or seal(sealed[0]) != sealed:
        raise TingpaiError(
            "this pickle is damaged, or is from another version of tingpai; keep games as records"
        )
    return sealed[0].ljust(size, b"\0")


def may_grow(kind: type[Value]) -> type[Value]:
    """Lets a dataclass with slots load from a pickle made before it gained its last fields."""

    def restore(self: Any, state: list[Any]) -> None:
        for place, entry in enumerate(fields(self)):
            value = state[place] if place < len(state) else entry.default
            object.__setattr__(self, entry.name, value)

    kind.__setstate__ = restore  # type: ignore[attr-defined]
    return kind
