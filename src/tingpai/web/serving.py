"""Runs the app on loopback."""

from __future__ import annotations

import errno
import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from tingpai.errors import TingpaiError
from tingpai.messages import Message, cause_of

HOST = "127.0.0.1"
USUAL_PORT = 8144


def serve(app: FastAPI, port: int | None, on_ready: Callable[[str], object]) -> None:
    """Until Ctrl-C. With no `port` it takes the usual one, or any if that is in use."""
    with _listen(port) as listener:
        on_ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        config = uvicorn.Config(app, log_level="warning", proxy_headers=False, server_header=False)
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port), backlog=512)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(0)
        cause = Message("it is in use") if error.errno == errno.EADDRINUSE else cause_of(error)
        raise TingpaiError(
            "cannot listen on port {port}: {cause}; give another --port", port=port, cause=cause
        ) from None
    # Otherwise each answer's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
