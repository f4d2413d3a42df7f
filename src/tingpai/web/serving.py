"""Runs the app: on loopback, or on the local network too."""

from __future__ import annotations

import errno
import ipaddress
import socket
from types import FrameType

import psutil
import uvicorn
from fastapi import FastAPI

from tingpai.errors import TingpaiError
from tingpai.messages import Message, cause_of

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8144
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "vEthernet")


def listen(host: str, port: int | None) -> socket.socket:
    """With no `port` it takes the usual one, or any if that is in use."""
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), backlog=512)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen(host, 0)
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise TingpaiError(
                "cannot listen on {address}: {cause}", address=host, cause=cause_of(error)
            ) from None
        cause = Message("it is in use") if error.errno == errno.EADDRINUSE else cause_of(error)
        raise TingpaiError(
            "cannot listen on port {port}: {cause}; give another --port", port=port, cause=cause
        ) from None
    # Otherwise each answer's body waits some 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_host() -> str:
    """The address by which a phone on the same network is likeliest to reach this computer."""
    states = psutil.net_if_stats()
    found = [
        (name.startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
        if not (
            (address := ipaddress.ip_address(entry.address)).is_loopback or address.is_link_local
        )
    ]
    if not found:
        raise TingpaiError("this computer is on no network; join one, or give --address")
    return min(found)[-1]


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """It waits for open connections, and those that are pushed to would never end."""
        super().handle_exit(sig, frame)
        self.config.app.state.store.changes.close()  # type: ignore[union-attr]


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Until Ctrl-C."""
    config = uvicorn.Config(app, log_level="warning", proxy_headers=False, server_header=False)
    _Server(config).run([listener])
