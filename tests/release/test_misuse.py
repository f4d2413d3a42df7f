"""Nothing that Python code passes may crash the interpreter. `make test-checked` looks harder."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def counts_from(module, *arguments):
    # In a process of its own, so that a crash is a failure and not the end of the test run.
    command = [sys.executable, "-X", "faulthandler", "-m", f"tests.support.{module}", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return [int(word) for word in done.stdout.split()]


def test_games_and_views_survive_any_argument_in_any_state():
    assert counts_from("misuse")[0] > 10_000


@pytest.mark.quick_cases("0")
@pytest.mark.parametrize("seed", ["0", "1"])
def test_public_calls_answer_or_raise(seed):
    assert min(counts_from("random_calls", seed, "25")) > 1000
