"""Tells whoever watches a table or a sheet that it has changed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

Listener = Callable[[], object]


class Sight(NamedTuple):
    """What a watcher is shown now, and the seconds after which to look again in any case."""

    answer: object
    seconds: float | None = None


class Changes:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._lock = threading.Lock()
        self.is_closed = False

    @contextmanager
    def listening(self, name: str, listener: Listener) -> Iterator[None]:
        """The listener may be called from any thread, and must not wait."""
        with self._lock:
            self._listeners.setdefault(name, []).append(listener)
        try:
            yield
        finally:
            with self._lock:
                self._listeners[name].remove(listener)
                if not self._listeners[name]:
                    del self._listeners[name]

    def is_watched(self, name: str) -> bool:
        return name in self._listeners

    def close(self) -> None:
        """It may be called from a signal's handler, so it takes no lock."""
        self.is_closed = True
        for listeners in list(self._listeners.values()):
            for listener in list(listeners):
                listener()

    def announce(self, name: str) -> None:
        with self._lock:
            listeners = list(self._listeners.get(name, ()))
        for listener in listeners:
            listener()
