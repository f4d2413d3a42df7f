"""Keys. Each names what it opens, and is signed with a secret that only the data folder holds."""

from __future__ import annotations

import hmac
import secrets
import time
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tingpai.files import blaming, read_text, write_atomically

HOST, GUEST = "host", "guest"
_SIGNATURE_DIGITS = 32  # hexadecimal: 128 bits
_GUESSES, _WITHIN_SECONDS = 10, 60
_MOST_REMEMBERED = 10_000


class Keys:
    """A key is `SCOPE~SIGNATURE`, where the scope is as in `host` or `sheet.ID`."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            with blaming(path):
                path.touch(0o600)
        if len(read_text(path)) < 2 * _SIGNATURE_DIGITS:
            write_atomically(path, f"tingpai-secret 1 {secrets.token_hex(32)}\n")
        self._secret = read_text(path).encode()

    def key_to(self, scope: str) -> str:
        signature = hmac.digest(self._secret, scope.encode(errors="replace"), "sha256").hex()
        return f"{scope}~{signature[:_SIGNATURE_DIGITS]}"

    def fits(self, key: str) -> bool:
        return key.isascii() and hmac.compare_digest(key, self.key_to(scope_of(key)))


def scope_of(key: str) -> str:
    return key.rpartition("~")[0]


class Doorkeeper:
    """After too many wrong keys from one address, only those that it has used before are tried."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._failures: dict[str, deque[float]] = {}
        self._known: dict[tuple[str, str], None] = {}

    def is_barred(self, address: str) -> bool:
        failures = self._failures.get(address) or deque()
        return len(failures) == _GUESSES and time.monotonic() - failures[0] < _WITHIN_SECONDS

    def admit(self, address: str, offered: Iterable[str]) -> list[str]:
        """Those of the keys that fit."""
        fitting = []
        for key in offered:
            if (address, key) in self._known:
                fitting.append(key)
            elif self.is_barred(address):
                continue
            elif self._keys.fits(key):
                fitting.append(key)
                self._known[address, key] = None
            else:
                self._failures.setdefault(address, deque(maxlen=_GUESSES)).append(time.monotonic())
        _forget_oldest(self._failures)
        _forget_oldest(self._known)
        return fitting


def _forget_oldest(remembered: dict[Any, Any]) -> None:
    while len(remembered) > _MOST_REMEMBERED:
        del remembered[next(iter(remembered))]
