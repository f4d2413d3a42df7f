"""Pushes an answer to a browser whenever it changes, as server-sent events."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, suppress
from functools import partial

from fastapi import HTTPException
from fastapi.responses import StreamingResponse
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from tingpai.app.changes import Changes, Sight
from tingpai.errors import TingpaiError

_HEARTBEAT = 10.0  # seconds; by its lack a phone knows that the line is dead


async def pushed(
    changes: Changes, name: str, look: Callable[[], Sight], presence: str | None = None
) -> StreamingResponse:
    """`presence` is this watcher's own name: others see that it is there, and it alone hears."""
    await run_in_threadpool(look)  # What is wrong from the start gets its own status.
    events = _events(changes, name, look, presence)
    return StreamingResponse(events, 200, {"X-Accel-Buffering": "no"}, "text/event-stream")


async def _events(
    changes: Changes, name: str, look: Callable[[], Sight], presence: str | None
) -> AsyncIterator[bytes]:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    wake = partial(loop.call_soon_threadsafe, changed.set)
    with ExitStack() as watching:
        if presence:
            watching.callback(changes.announce, name)
            watching.enter_context(changes.listening(presence, wake))
            changes.announce(name)
        watching.enter_context(changes.listening(name, wake))
        sent, beat = b"", loop.time()
        yield b"retry: 500\n\n"
        while not changes.is_closed:
            changed.clear()
            try:
                answer, seconds = await run_in_threadpool(look)
            except (TingpaiError, HTTPException):
                return  # The browser asks again, and is told what is wrong.
            if (text := to_json(answer)) != sent:
                sent = text
                yield b"data: " + text + b"\n\n"
            # On a fixed beat: one that followed a secret answer would tell of it.
            if loop.time() >= beat:
                beat += _HEARTBEAT
                yield b"event: beat\ndata: %f\n\n" % time.time()
            with suppress(TimeoutError):
                async with asyncio.timeout(
                    min(beat - loop.time(), _HEARTBEAT if seconds is None else seconds)
                ):
                    await changed.wait()
