"""Local worker processes, which are replaced if they die and never outlive their parent."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any

import psutil

from tingpai.errors import TingpaiError

ATTEMPTS = 3
_ROLL_CALL_SECONDS = 0.5
# There is a worker for each core already, so threads of NumPy's or torch's would only fight.
_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}


class WorkerError(TingpaiError):
    """A shard that killed every worker that took it. `index` is its place among the shards."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index = index
        self.cause = cause

    def __str__(self) -> str:
        return f"a worker died {ATTEMPTS} times on shard {self.index + 1} ({self.cause})"


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def finish_locally(
    function: bytes, shards: Iterator[bytes], count: int
) -> Iterator[tuple[int, Any]]:
    pool = _Pool(function, shards, count)
    try:
        yield from pool.results()
    finally:
        for worker in pool.workers:
            worker.stop()


def answer_shard(function: bytes, shard: bytes) -> bytes:
    """The result and the error, one of which is None."""
    try:
        return pickle.dumps((_unpickled(function)(pickle.loads(shard)), None))
    except Exception as error:
        return pickle.dumps((None, _portable(error)))


_unpickled = lru_cache(maxsize=1)(pickle.loads)


class _Pool:
    def __init__(self, function: bytes, shards: Iterator[bytes], size: int) -> None:
        self.workers: list[_Worker] = []
        self._function = function
        self._fresh = enumerate(shards)
        self._taken: dict[int, bytes] = {}
        self._size = size
        self._waiting: deque[int] = deque()
        self._deaths: Counter[int] = Counter()

    def results(self) -> Iterator[tuple[int, Any]]:
        while busy := self._hand_out():
            wait([worker.pipe for worker in busy], _ROLL_CALL_SECONDS)
            for worker in busy:
                yield from self._collect(worker)

    def _hand_out(self) -> list[_Worker]:
        idle = [worker for worker in self.workers if worker.index is None]
        while (idle or len(self.workers) < self._size) and self._has_shard():
            index = self._waiting.popleft()
            if not idle:
                needs_script = b"__main__" in self._function or b"__main__" in self._taken[index]
                with (
                    _interrupts_held(),
                    _script_hidden(not needs_script),
                    environment(**_ONE_THREAD),
                ):
                    self.workers.append(_Worker(self._function))
                idle.append(self.workers[-1])
            idle.pop().take(index, self._taken[index])
        self._has_shard()  # The next is made while the workers are busy.
        return [worker for worker in self.workers if worker.index is not None]

    def _has_shard(self) -> bool:
        if not self._waiting and (fresh := next(self._fresh, None)):
            self._taken[fresh[0]] = fresh[1]
            self._waiting.append(fresh[0])
        return bool(self._waiting)

    def _collect(self, worker: _Worker) -> Iterator[tuple[int, Any]]:
        index = worker.index
        assert index is not None
        worker.note_children()
        try:
            # A worker's own children can hold its pipe open after it has died.
            alive = worker.process.is_alive()
            if not worker.pipe.poll():
                if alive:
                    return
                raise EOFError
            reply = worker.pipe.recv_bytes()
        except (EOFError, OSError):
            self._replace(worker, index)
            return
        worker.index = None
        del self._taken[index]
        answer, error = pickle.loads(reply)
        if error is not None:
            raise error
        yield index, answer

    def _replace(self, worker: _Worker, index: int) -> None:
        worker.process.join(_ROLL_CALL_SECONDS)
        worker.stop()
        self.workers.remove(worker)
        self._deaths[index] += 1
        if self._deaths[index] == ATTEMPTS:
            status = worker.process.exitcode or 0
            raise WorkerError(index, f"signal {-status}" if status < 0 else f"exit status {status}")
        self._waiting.appendleft(index)


class _Worker:
    def __init__(self, function: bytes) -> None:
        # Forking is unsafe beside threads, such as a progress bar's.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(function, far_end))
        self.process.start()
        far_end.close()
        self.index: int | None = None  # of the shard in hand
        self._children: list[psutil.Process] = []
        self._noted = time.monotonic()

    def take(self, index: int, shard: bytes) -> None:
        self.index = index
        with suppress(OSError):  # A death is noticed where the answer is awaited.
            self.pipe.send_bytes(shard)

    def note_children(self) -> None:
        """Once a worker is dead, nothing else can tell whose they were."""
        if time.monotonic() - self._noted >= _ROLL_CALL_SECONDS and self.process.is_alive():
            self._children = _descendants(self.process.pid) or self._children
            self._noted = time.monotonic()

    def stop(self) -> None:
        with _interrupts_held():
            if self.process.is_alive():
                with suppress(psutil.Error):  # so that it starts no more
                    psutil.Process(self.process.pid).suspend()
                self._children += _descendants(self.process.pid)
            _kill_group(self.process.pid)
            self.process.kill()
            _kill(self._children)
            self.process.join()
            self.pipe.close()


def _serve(function: bytes, pipe: Connection) -> None:
    # Ctrl-C reaches every process of the terminal. It is the parent's to act on.
    signal.signal(signal.SIGINT, lambda *_: None)
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)  # so that a kill of the parent's group leaves this one to tidy up
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(OSError):
        os.dup2(2, 1)
    sys.stdout = sys.stderr
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(answer_shard(function, pipe.recv_bytes()))
    _exit_with_parent()


def _portable(error: Exception) -> Exception:
    """The error with its traceback as a note; or, if it does not pickle, one that quotes it."""
    trace = "".join(traceback.format_exception(error))
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    copy.add_note(f"In a worker:\n{trace}")
    return copy


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    _kill(_descendants(os.getpid()))
    _kill_group(os.getpid())
    os._exit(1)


def _descendants(pid: int | None) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def _kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        # psutil knows if an id has passed to another process.
        if process.is_running():
            _kill_group(process.pid)
        with suppress(psutil.Error):
            process.kill()


def _kill_group(leader: int | None) -> None:
    """A group also holds the descendants whose own parents have gone."""
    if leader and hasattr(os, "killpg"):
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put Ctrl-C off, here and in a worker that is started meanwhile."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Starting this helper of multiprocessing's unblocks the signal, so it must come first.
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _script_hidden(hidden: bool) -> Iterator[None]:
    """A new worker runs the caller's script again, unless it cannot see one."""
    script = sys.modules["__main__"]
    if hidden:
        sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextmanager
def environment(**values: str) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
