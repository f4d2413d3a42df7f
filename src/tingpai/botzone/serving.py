"""Speaks the site's JSON and simple protocols on a pair of streams."""

from __future__ import annotations

import json
import os
import re
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import BinaryIO, NamedTuple

from tingpai.botzone.player import Player, Reply
from tingpai.errors import TingpaiError
from tingpai.messages import English, Message
from tingpai.records.botzone_wording import KEEP_RUNNING

_REQUEST = re.compile(r"[0-3] \S")
MAX_INPUT = 1 << 20  # a turn; the site allows 100 KB each of data and globaldata
_TOO_LONG = Message("a turn's input may have at most {most} MB", most=MAX_INPUT >> 20)
_MOST_TRIES = 100  # to read JSON that comes on many lines
_WAIT_FOR_END = 0.01  # seconds


class Turn(NamedTuple):
    request: str
    history: tuple[tuple[str, str], ...] = ()  # earlier requests, with their responses


class Lines:
    """The lines of a stream that are not blank. They are read ahead, so that its end shows."""

    def __init__(self, stream: BinaryIO) -> None:
        self._lines: deque[str] = deque()
        self._ended = self._overflowed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def take(self) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._lines or self._ended)
            if not self._lines and self._overflowed:
                raise TingpaiError(_TOO_LONG)
            return self._lines.popleft() if self._lines else None

    def holds_no_more_turns(self, is_turn: Callable[[str], object]) -> bool:
        with self._changed:
            ended = self._changed.wait_for(lambda: self._ended, _WAIT_FOR_END)
            return ended and not any(map(is_turn, self._lines))

    def _read(self, stream: BinaryIO) -> None:
        with suppress(OSError, ValueError), stream:
            while raw := stream.readline(MAX_INPUT + 1):
                if len(raw) > MAX_INPUT:
                    self._overflowed = True
                    break
                if line := raw.decode("utf-8-sig", "replace").strip():
                    with self._changed:
                        self._lines.append(line)
                        self._changed.notify()
        with self._changed:
            self._ended = True
            self._changed.notify()


def serve(
    player: Player,
    lines: Lines,
    output: BinaryIO,
    report: Callable[[str], None],
    keep_running: bool = True,
) -> None:
    """Answer until the input ends. If it ends with the first turn, do not ask to keep running."""
    line = lines.take()
    if line is None:
        raise TingpaiError("there is no request on standard input")
    is_json = line.startswith(("{", '"'))
    is_turn: Callable[[str], object] = bool if is_json else _REQUEST.match
    turn = _json_turn(line, lines) if is_json else _simple_turn(line, lines)
    keep_running = keep_running and not lines.holds_no_more_turns(is_turn)
    while True:
        for request, response in turn.history:
            player.recall(request, response)
        reply = player.answer(turn.request)
        if reply.note:
            report(English(reply.note))
        answer = [_json_answer(reply)] if is_json else list(filter(None, reply))
        answer += [KEEP_RUNNING] * keep_running
        output.write("".join(f"{text}\n" for text in answer).encode(errors="replace"))
        output.flush()
        if not keep_running:
            return
        # In the simple protocol, lines of data follow the first turn.
        line = next(filter(is_turn, iter(lines.take, None)), None)
        if line is None:
            return
        turn = _json_turn(line, lines) if is_json else Turn(line)


def _simple_turn(line: str, lines: Lines) -> Turn:
    if _REQUEST.match(line):
        return Turn(line)
    if not re.fullmatch("[1-9][0-9]{0,3}", line):
        raise TingpaiError(
            "the input must start with a JSON object or the number of turns, not {line!r}",
            line=line[:40],
        )
    wanted = 2 * int(line) - 1
    texts = [text for _, text in zip(range(wanted), iter(lines.take, None), strict=False)]
    if len(texts) < wanted:
        raise TingpaiError(
            "turn {line} needs {wanted} more lines, but only {count} came",
            line=line,
            wanted=wanted,
            count=len(texts),
        )
    return Turn(texts[-1], tuple(zip(texts[::2], texts[1::2], strict=False)))


def _json_turn(line: str, lines: Lines) -> Turn:
    """The whole history; or one new request, which is bare, quoted or in an object."""
    if _REQUEST.match(line):
        return Turn(line)
    match _json_value(line, lines):
        case str(request) | {"request": str(request)}:
            return Turn(request)
        case {"requests": [*earlier, str(request)], **rest}:
            responses = rest.get("responses") or []
            if isinstance(responses, list) and (len(responses) >= len(earlier)):
                pairs = zip(map(str, earlier), map(str, responses), strict=False)
                return Turn(request, tuple(pairs))
    raise TingpaiError(
        'JSON input needs "requests", a list of strings, and "responses" to all but the last'
    )


def _json_value(text: str, lines: Lines) -> object:
    parts, size = [text], len(text)
    for _ in range(_MOST_TRIES):
        text = "".join(parts)
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            is_cut_short = isinstance(error, json.JSONDecodeError) and error.pos == len(text)
            # Only a closing brace can finish it.
            for more in iter(lines.take, None) if is_cut_short else ():
                parts.append(more)
                if (size := size + len(more)) > MAX_INPUT:
                    raise TingpaiError(_TOO_LONG) from None
                if more.endswith("}"):
                    break
            if size == len(text):
                raise TingpaiError("the input is not valid JSON: {error}", error=error) from None
    raise TingpaiError("the input's JSON has too many objects on lines of their own")


def _json_answer(reply: Reply) -> str:
    return json.dumps({"response": reply.response} | ({"debug": reply.note} if reply.note else {}))


@contextmanager
def private_streams() -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """Standard input and output, out of any bot's reach for the rest of this process.

    What a bot prints, from Python or C and even as the process exits, goes to standard error.
    """
    sys.stdout.flush()
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    with sink, redirect_stdout(sys.stderr):
        yield source, sink
