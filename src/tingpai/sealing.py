"""The memory of compiled objects, as it travels in a pickle.

Compiled code trusts that memory, so only the same version may read it, and only undamaged.
"""

import hashlib
import sys
from functools import cache

from tingpai.errors import TingpaiError


@cache
def installed_version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("tingpai")
    except PackageNotFoundError:
        return "(not installed)"


def seal(memory: bytes) -> tuple[bytes, bytes]:
    return memory, hashlib.sha256(
        f"{installed_version()} {sys.byteorder}".encode() + memory
    ).digest()


def unseal(sealed: tuple[bytes, bytes], size: int) -> bytes:
    if len(sealed[0]) != size or seal(sealed[0]) != sealed:
        raise TingpaiError(
            "this pickle is damaged, or is from another version of tingpai; keep games as records"
        )
    return sealed[0]
