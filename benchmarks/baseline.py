"""`advise` beside another version of tingpai, built in the folder that TINGPAI_BASELINE names."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from benchmarks.measure import ROUNDS, Row, UnavailableError, duration

_ROOT = Path(__file__).parents[1]
# Each version stays loaded, and times one pass over the positions for each line that it is sent.
_TIMER = """
import statistics, sys
from benchmarks.advice import timed_advice
for _ in sys.stdin:
    print(statistics.median(seconds for seconds, _ in timed_advice()), flush=True)
"""


def run() -> Iterable[Row]:
    if not (baseline := os.environ.get("TINGPAI_BASELINE")):
        raise UnavailableError("TINGPAI_BASELINE does not name another built checkout")
    with ExitStack() as stack:
        timers = [stack.enter_context(_timer(root)) for root in (_ROOT, Path(baseline))]
        rounds = [[_one_pass(timer) for timer in timers] for _ in range(ROUNDS)]
    ours, theirs = (duration(statistics.median(times)) for times in zip(*rounds, strict=True))
    ratio = statistics.median(old / new for new, old in rounds)
    yield Row("advise, median", ours, "the baseline", theirs, ratio)


def _timer(root: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-c", _TIMER],
        cwd=_ROOT,
        env=os.environ | {"PYTHONPATH": str(root.resolve() / "src")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _one_pass(timer: subprocess.Popen[str]) -> float:
    assert timer.stdin
    assert timer.stdout
    print(file=timer.stdin, flush=True)
    return float(timer.stdout.readline())
