"""Talks to an outside program as the site does, having found out how it likes to be spoken to."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass, replace
from typing import Literal

from tingpai.botzone.clock import Clock
from tingpai.botzone.process import Launcher, Output, Process, ProgramError
from tingpai.messages import Message, message_of

Protocol = Literal["json", "simple"]
PROTOCOLS: tuple[Protocol, ...] = ("json", "simple")
_MEMORY_LIMIT_MB = 256
_OPENING = ("0 0 0", "1 0 0 0 0 W1 W4 W7 B2 B5 B8 T3 T6 T9 T9 F1 F1 J1", "2 W2")


@dataclass(frozen=True, slots=True)
class Dialect:
    protocol: Protocol
    keeps_running: bool = False  # if not, its input is closed, so that it can read to the end
    # How a later JSON request comes: as a JSON string, in a whole input object, or as it is.
    later_turns: Literal["quoted", "wrapped", "bare"] = "quoted"
    data_lines: bool = True  # whether simple input ends with them, even when they are empty


class Conversation:
    """One game's requests and responses. `globaldata` is for the next game's to start with."""

    def __init__(
        self, launcher: Launcher, dialect: Dialect, clock: Clock, globaldata: object = ""
    ) -> None:
        self._launcher = launcher
        self._dialect = dialect
        self._clock = clock
        self._process: Process | None = None
        self._requests: list[str] = []
        self._responses: list[str] = []
        self._sent = 0.0
        self._resumed = False  # whether the last request went to a process that was kept running
        self._data: object = ""
        self.globaldata = globaldata
        self.asked_to_keep_running = False

    def ask(self, request: str) -> str:
        """The response, whatever it says. ProgramError if there is none."""
        self.send(request)
        return self.receive()

    def send(self, request: str) -> None:
        self._requests.append(request)
        self._sent = time.monotonic()
        self._resumed = self._process is not None
        if self._process:
            self._process.send(self._later_input(request))
        else:
            self._start()

    def receive(self) -> str:
        try:
            output = self._output()
            if self._resumed and not output.keeps_running and not output.text.strip():
                # It left after its last turn, which the site allows.
                self.close()
                self._resumed = False
                self._start()
                output = self._output()
            response = self._read(output)
        except ProgramError:
            self.close()
            self._responses.append("PASS")  # keeps the history in step, where play goes on
            raise
        self.asked_to_keep_running = output.keeps_running
        if not (output.keeps_running and self._dialect.keeps_running):
            self.close()
        self._responses.append(response)
        return response

    def close(self) -> None:
        if self._process:
            self._launcher.stop(self._process)
            self._process = None

    def _start(self) -> None:
        self._process = self._launcher.start()
        self._process.send(self._whole_input(), close=not self._dialect.keeps_running)

    def _output(self) -> Output:
        assert self._process is not None
        limit = self._clock.kept_running if self._resumed else self._clock.started
        limit *= 1 if self._responses else 2
        return self._process.receive(self._sent + limit - time.monotonic(), limit)

    def _whole_input(self) -> str:
        if self._dialect.protocol == "json":
            return self._json_input(self._requests, self._responses)
        turns = zip(self._requests, self._responses, strict=False)
        lines = [
            len(self._requests),
            *(line for turn in turns for line in turn),
            self._requests[-1],
        ]
        if self._dialect.data_lines:
            lines += [self._data, self.globaldata]
        return "".join(f"{line}\n" for line in lines)

    def _later_input(self, request: str) -> str:
        if self._dialect.protocol == "simple" or self._dialect.later_turns == "bare":
            return f"{request}\n"
        if self._dialect.later_turns == "quoted":
            return f"{json.dumps(request)}\n"
        return self._json_input([request], [])

    def _json_input(self, requests: list[str], responses: list[str]) -> str:
        whole = {
            "requests": requests,
            "responses": responses,
            "data": self._data,
            "globaldata": self.globaldata,
            "time_limit": self._clock.started,
            "memory_limit": _MEMORY_LIMIT_MB,
        }
        return f"{json.dumps(whole)}\n"

    def _read(self, output: Output) -> str:
        text = output.text
        if self._resumed:
            # The end of the line that asked to keep running.
            text = text.removeprefix("\n")
        if not text.strip():
            raise ProgramError("it gave no answer", output.stderr)
        if self._dialect.protocol == "simple":
            response, _debug, self._data, *kept = [*text.split("\n"), "", ""]
            self.globaldata = "\n".join(kept).rstrip("\n") or self.globaldata
            return response
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            document = None
        if not isinstance(document, dict) or not isinstance(document.get("response"), str):
            problem = Message(
                'it wrote {text!r}, which is not JSON with a "response"', text=text[:80]
            )
            raise ProgramError(problem, output.stderr)
        self._data = document.get("data", "")
        self.globaldata = document.get("globaldata", self.globaldata)
        return str(document["response"])


def find_dialect(launcher: Launcher, protocol: Protocol | None, time_limit: float) -> Dialect:
    """Try the program on the opening of a game. ProgramError if it answers in no protocol."""
    started = time.monotonic()
    dialect, asked = _find_protocol(launcher, (protocol,) if protocol else PROTOCOLS, time_limit)
    running = replace(dialect, keeps_running=True)
    if not asked:
        # It may have seen its input closed. One that reads to the end will not answer now.
        patience = min(time_limit, 0.5 + 2 * (time.monotonic() - started))
        trial = Conversation(launcher, running, Clock(patience, patience))
        if not (_rehearse(trial, _OPENING[:1]) and trial.asked_to_keep_running):
            return dialect
    if dialect.protocol == "json":
        others = [replace(running, later_turns="wrapped"), replace(running, later_turns="bare")]
    else:
        others = [replace(running, data_lines=False)]
    for candidate in (running, *others):
        if _rehearse(Conversation(launcher, candidate, Clock(time_limit, time_limit)), _OPENING):
            return candidate
    return running


def _find_protocol(
    launcher: Launcher, protocols: tuple[Protocol, ...], time_limit: float
) -> tuple[Dialect, bool]:
    """Both run at once, since a program may hang on the one that it does not speak."""
    trials = {
        name: Conversation(launcher, Dialect(name), Clock(time_limit, time_limit))
        for name in protocols
    }
    problems: dict[str, str] = {}
    try:
        for trial in trials.values():
            trial.send(_OPENING[0])
        for name, trial in trials.items():
            try:
                trial.receive()
            except ProgramError as error:
                problems.setdefault(message_of(error), name)
            else:
                return Dialect(name), trial.asked_to_keep_running
    finally:
        for trial in trials.values():
            trial.close()
    if len(problems) == 1:
        raise ProgramError(*problems)
    (cause, first), (other, second) = problems.items()
    raise ProgramError(
        Message(
            "given {first} input, {cause}; given {second} input, {other}",
            first=first,
            cause=cause,
            second=second,
            other=other,
        )
    )


def _rehearse(trial: Conversation, requests: tuple[str, ...]) -> bool:
    """Whether it passes until it draws, and then discards."""
    try:
        return all(
            trial.ask(request).startswith("PLAY" if request.startswith("2") else "PASS")
            for request in requests
        )
    except ProgramError:
        return False
    finally:
        trial.close()
