import json
import math
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import tingpai
from tingpai.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def rows(self):
        """The display, with the spaces that align it squeezed."""
        assert (self.status, self.err) == (0, "")
        return [" ".join(line.split()) for line in self.out.splitlines()]

    @property
    def error(self):
        assert (self.status, self.out) == (2, "")
        return self.err


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("TINGPAI_LANG", "TINGPAI_STYLE", "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `tingpai` in this process."""
    # What a command prints must not depend on how slow the machine is.
    monkeypatch.setattr("tingpai.cli.progress._SECONDS_BETWEEN_LOG_LINES", math.inf)

    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Start `tingpai` as a process of its own, on pipes."""

    def start(*args, python=(), **environment):
        source = str(Path(tingpai.__file__).parents[1])
        return subprocess.Popen(
            [sys.executable, *python, "-m", "tingpai", *map(str, args)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": source, **environment},
        )

    return start
