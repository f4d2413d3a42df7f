"""`tingpai serve` as a process of its own, on a free port of loopback."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx


class Server:
    def __init__(self, folder, needs_key=False):
        self.folder, self.port, self.needs_key = folder, 0, needs_key
        self.start()

    def start(self):
        options = ["--no-browser", "--port", str(self.port), "--data", str(self.folder)]
        options += ["--lan", "--address", "127.0.0.1"] * self.needs_key
        command = [sys.executable, "-m", "tingpai", "serve", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        link = r"(http://\S+:(\d+))/" + (r"\?key=(host\S+)" if self.needs_key else "()")
        found = filter(None, (re.search(link, line) for line in self.process.stdout))
        self.address, port, self.key = next(found).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.communicate()


@contextmanager
def serving(folder):
    """A server, and a client of its API."""
    server = Server(folder)
    with httpx.Client(base_url=f"{server.address}/api/v1", timeout=60, trust_env=False) as client:
        yield server, client
    server.kill()
