"""Local worker processes, which are replaced if they die and never outlive their parent."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import lru_cache
from io import StringIO
from itertools import islice
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from typing import Any

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor
from loky.backend.context import LokyContext

from tingpai.errors import TingpaiError
from tingpai.messages import Message

ATTEMPTS = 3
_ROLL_CALL_SECONDS = 0.5
_ENVIRONMENT = {
    # There is a worker for each core already, so threads of NumPy's or torch's would only fight.
    **{f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")},
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # A bot's growing tables are no leak.
}


class WorkerError(TingpaiError):
    """A shard that killed every worker that took it. `index` is its place among the shards."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index = index
        self.cause = cause

    def _message(self) -> str:
        return Message(
            "a worker died {count} times on shard {number} ({cause})",
            count=ATTEMPTS,
            number=self.index + 1,
            cause=self.cause,
        )


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def finish_locally(
    function: bytes, shards: Iterator[bytes], count: int
) -> Iterator[tuple[int, Any]]:
    fresh = ((index, shard, 1) for index, shard in enumerate(shards))
    waiting = deque(islice(fresh, 1))
    workers: list[_Worker] = []
    busy: dict[_Worker, tuple[int, bytes, int]] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < count:
                _, shard, _ = task = waiting.popleft()
                with _interrupts_held():
                    if len(workers) == len(busy):
                        workers.append(_Worker(b"__main__" in function or b"__main__" in shard))
                    worker = next(each for each in workers if each not in busy)
                    worker.take(function, shard)
                busy[worker] = task
                waiting.extend(islice(fresh, not waiting))  # made while the workers are busy
            wait([worker.reply for worker in busy], _ROLL_CALL_SECONDS, FIRST_COMPLETED)
            for worker in [each for each in busy if each.has_finished()]:
                index, shard, attempt = busy.pop(worker)
                if worker.reply.exception() is None:
                    yield index, open_answer(worker.reply.result())
                    continue
                worker.stop()
                workers.remove(worker)
                if attempt == ATTEMPTS:
                    raise WorkerError(index, worker.cause_of_death())
                waiting.appendleft((index, shard, attempt + 1))
    finally:
        for worker in workers:
            worker.stop()


def answer_shard(function: bytes, shard: bytes) -> bytes:
    """The result, or the error with its traceback as a note, for `open_answer`."""
    try:
        return pickle.dumps((_unpickled(function)(pickle.loads(shard)), None))
    except Exception as error:
        try:
            copy = pickle.loads(pickle.dumps(error))
        except Exception:
            copy = RuntimeError(f"{type(error).__name__}: {error}")
        copy.add_note(f"In a worker:\n{''.join(traceback.format_exception(error))}")
        return pickle.dumps((None, copy))


def open_answer(reply: bytes) -> Any:
    answer, error = pickle.loads(reply)
    if error is not None:
        raise error
    return answer


_unpickled = lru_cache(maxsize=1)(pickle.loads)


class _Worker:
    """A pool of one, since a death breaks a whole pool and would not show whose shard it was."""

    _process: Any = None

    def __init__(self, needs_script: bool) -> None:
        def make_process(**options: Any) -> Any:
            self._process = LokyContext.Process(init_main_module=needs_script, **options)
            return self._process

        context = LokyContext()
        context.Process = make_process
        self._children: list[psutil.Process] = []
        self._noted = time.monotonic()
        far_end, self._lifeline = Pipe(duplex=False)
        # The helper that loky starts here would warn of each lock that it clears after a kill.
        with environment(PYTHONWARNINGS="ignore"):
            self._pool = ProcessPoolExecutor(
                1, context=context, initializer=_settle_in, initargs=(far_end,), env=_ENVIRONMENT
            )

    def take(self, function: bytes, shard: bytes) -> None:
        try:
            spare = StringIO()  # loky flushes both, and a program with no console has neither.
            with redirect_stdout(sys.stdout or spare), redirect_stderr(sys.stderr or spare):
                self.reply: Future[bytes] = self._pool.submit(answer_shard, function, shard)
        except BrokenProcessPool as error:  # It died while idle.
            self.reply = Future()
            self.reply.set_exception(error)
        # While this copy is open, loky waits for ever for a reply that a death has cut short.
        self._pool._result_queue._writer.close()

    def has_finished(self) -> bool:
        """It notes the children, which would survive a death and could hide it from loky."""
        if not self._process.is_alive():
            _kill(self._process.pid, self._children)
        elif time.monotonic() - self._noted >= _ROLL_CALL_SECONDS:
            self._children = _descendants(self._process.pid) or self._children
            self._noted = time.monotonic()
        return self.reply.done()

    def stop(self) -> None:
        with _interrupts_held():
            if self._process and (pid := self._process.pid):
                _kill(pid, self._children + _descendants(pid))
            self._lifeline.close()
            self._pool.shutdown(kill_workers=True)

    def cause_of_death(self) -> str:
        if not isinstance(error := self.reply.exception(), BrokenProcessPool):
            return repr(error)
        status = self._process.exitcode or 0
        return (
            Message("signal {number}", number=-status)
            if status < 0
            else Message("exit status {status}", status=status)
        )


def _settle_in(lifeline: Connection) -> None:
    # Ctrl-C reaches every process of the terminal. It is the parent's to act on.
    signal.signal(signal.SIGINT, lambda *_: None)
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)  # so that a kill of the parent's group leaves this one to tidy up
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()
    with suppress(OSError):
        os.dup2(2, 1)
    sys.stdout = sys.stderr


def _exit_with_parent(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    _kill(os.getpid(), _descendants(os.getpid()))
    os._exit(1)


def _descendants(pid: int) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def _kill(worker: int, children: list[psutil.Process]) -> None:
    """Their groups too, which hold the descendants whose own parents have gone."""
    # psutil knows if an id has passed to another process.
    leaders = [child.pid for child in children if child.is_running()]
    for child in children:
        with suppress(psutil.Error):
            child.kill()
    for leader in [*leaders, worker] if hasattr(os, "killpg") else ():
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put Ctrl-C off, here and in a worker that is started meanwhile."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Starting this helper of multiprocessing's unblocks the signal, so it must come first.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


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
