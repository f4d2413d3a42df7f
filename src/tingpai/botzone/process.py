"""Somebody else's program, running with a limit on its time and its output."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, NamedTuple

from tingpai.errors import TingpaiError
from tingpai.messages import Message, cause_of
from tingpai.records.botzone_wording import KEEP_RUNNING

MAX_OUTPUT = 1 << 20  # bytes a turn; the site allows 100 KB each of data and globaldata
_STDERR_KEPT, _STDERR_SHOWN = 2000, 200
_MARK = KEEP_RUNNING.encode()
# Each line names the groups that are running. The pipe closes however this process dies.
_GUARD = 'while read -r line; do groups=$line; done; for g in $groups; do kill -9 -"$g"; done'


class ProgramError(Exception):
    """A crash, a hang or a flood."""

    def __init__(self, problem: str, stderr: str = "") -> None:
        lines = [" ".join(line.split()) for line in stderr.splitlines() if line.strip(" ^~")]
        while len(lines) > 1 and len(" | ".join(lines)) > _STDERR_SHOWN:
            del lines[0]
        tail = " | ".join(lines)[-_STDERR_SHOWN:]
        super().__init__(
            Message("{problem}; its stderr ends: {tail}", problem=problem, tail=tail)
            if tail
            else Message(problem)
        )


class Output(NamedTuple):
    text: str
    keeps_running: bool
    stderr: str  # its tail


class Launcher:
    """Starts one command, any number of times. Nothing that it starts outlives it."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = list(words)
        self._running: list[Process] = []
        self._guards: list[subprocess.Popen[bytes]] = []
        weakref.finalize(self, _shut_down, self._running, self._guards)

    def start(self) -> Process:
        try:
            if not self._guards and sys.platform != "win32":
                self._guards.append(_spawn(["/bin/sh", "-c", _GUARD], subprocess.DEVNULL))
            process = Process(_spawn(self._words, subprocess.PIPE))
        except (OSError, ValueError) as error:
            name = self._words[0]
            runner = "python3 " if name.endswith((".py", ".zip")) else "./"
            is_here = "/" not in name and os.path.isfile(name)  # noqa: PTH113
            hint = (
                Message('; write "cmd:{runner}{name}"', runner=runner, name=name) if is_here else ""
            )
            raise TingpaiError(
                "cannot start {name!r}: {cause}{hint}", name=name, cause=cause_of(error), hint=hint
            ) from None
        self._running.append(process)
        self._tell_guard()
        return process

    def stop(self, process: Process) -> None:
        process.kill()
        self._running.remove(process)
        self._tell_guard()

    def close(self) -> None:
        _shut_down(self._running, self._guards)

    def _tell_guard(self) -> None:
        for guard in self._guards:
            _name_groups(guard, self._running)


def _name_groups(guard: subprocess.Popen[bytes], running: list[Process]) -> None:
    assert guard.stdin is not None
    with suppress(OSError):
        guard.stdin.write(" ".join(str(process.pid) for process in running).encode() + b"\n")


def _shut_down(running: list[Process], guards: list[subprocess.Popen[bytes]]) -> None:
    while running:
        running.pop().kill()
    while guards:
        with guards.pop() as guard:
            guard.kill()


def _spawn(words: list[str], output: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        words, 0, stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True
    )


class Process:
    """One run of a program, in a process group of its own. Threads tend its pipes."""

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        self.pid = child.pid
        self._child = child
        self._changed = threading.Condition()
        self._stdout = bytearray()
        self._stderr = b""
        self._unfinished = 3  # two pipes to drain, and the process itself
        self._input: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._feed, args=(child.stdin,), daemon=True).start()
        for job in (self._read_stdout, self._read_stderr, self._reap):
            threading.Thread(target=self._finish, args=(job,), daemon=True).start()

    def send(self, text: str, close: bool = False) -> None:
        self._input.put(text.encode(errors="replace"))
        if close:
            self._input.put(None)
        self._signal("SIGCONT")

    def receive(self, seconds: float, limit: float | None = None) -> Output:
        """All up to its exit, or to the line that asks to keep running; it is then suspended.

        `limit` is the time to name if it is late, where part of that has already passed.
        """
        with self._changed:
            in_time = self._changed.wait_for(self._has_answered, seconds)
            text, mark, rest = self._stdout.partition(_MARK)
            if len(text) > MAX_OUTPUT:
                raise self._error(
                    Message("it wrote more than {most} MB in one turn", most=MAX_OUTPUT >> 20)
                )
            if mark:
                self._stdout = rest
                self._signal("SIGSTOP")
            elif not in_time:
                raise self._error(_describe_delay(limit or seconds, text))
            elif status := self._child.returncode:
                raise self._error(_describe_exit(status))
            return Output(_decode(text), bool(mark), _decode(self._stderr))

    def kill(self) -> None:
        self._input.put(None)
        if self._child.returncode is None:
            self._signal("SIGKILL")
        self._child.wait()

    def _has_answered(self) -> bool:
        return not self._unfinished or _MARK in self._stdout or len(self._stdout) > MAX_OUTPUT

    def _error(self, problem: str) -> ProgramError:
        return ProgramError(problem, _decode(self._stderr))

    def _signal(self, name: str) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.pid, getattr(signal, name))
        elif name == "SIGKILL" and self._child.returncode is None:
            tree = ["taskkill", "/F", "/T", "/PID", str(self.pid)]
            subprocess.run(tree, capture_output=True, check=False)

    def _finish(self, job: Callable[[], None]) -> None:
        try:
            job()
        finally:
            with self._changed:
                self._unfinished -= 1
                self._changed.notify_all()

    def _feed(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (data := self._input.get()) is not None:
                while data:
                    data = data[pipe.write(data) :]

    def _read_stdout(self) -> None:
        assert self._child.stdout is not None
        with self._child.stdout as pipe:
            while len(self._stdout) <= MAX_OUTPUT and (data := pipe.read(1 << 16)):
                with self._changed:
                    self._stdout += data
                    self._changed.notify_all()

    def _read_stderr(self) -> None:
        assert self._child.stderr is not None
        with self._child.stderr as pipe:
            while data := pipe.read(1 << 16):
                self._stderr = (self._stderr + data)[-_STDERR_KEPT:]

    def _reap(self) -> None:
        self._child.wait()
        # Its children would hold the pipes open.
        self._signal("SIGKILL")


def _decode(data: bytes | bytearray) -> str:
    return data.decode(errors="replace").replace("\r\n", "\n")


def _describe_delay(seconds: float, written: bytearray) -> str:
    if written.strip():
        text = _decode(written)[:80]
        return Message(
            "it took more than {seconds:g} s, having written {text!r} but not {mark}",
            seconds=seconds,
            text=text,
            mark=KEEP_RUNNING,
        )
    return Message(
        "it took more than {seconds:g} s, and wrote nothing (does it flush its output?)",
        seconds=seconds,
    )


def _describe_exit(status: int) -> str:
    if status > 0:
        return Message("it exited with status {status}", status=status)
    return Message(
        "it was killed by signal {number} ({cause})",
        number=-status,
        cause=signal.strsignal(-status),
    )
