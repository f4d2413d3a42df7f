"""The main jobs beside another version of tingpai, built in the folder TINGPAI_BASELINE."""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import tingpai
from benchmarks import environment, games, scoring
from benchmarks.advice import timed_advice
from benchmarks.measure import ROUNDS, Row, UnavailableError, duration
from tests.support.hands import dealt_hand, random_win

_ROOT = Path(__file__).parents[1]


def _each(work: Callable[[Any], object], cases: Sequence[Any]) -> float:
    start = time.process_time()
    for case in cases:
        work(case)
    return (time.process_time() - start) / len(cases)


def _shapes(function: Callable[..., object], rng: random.Random) -> float:
    hands = [dealt_hand(rng, 13) for _ in range(4000)]
    return _each(lambda hand: function(hand, scoring.MCR), hands)


def _scoring(rng: random.Random) -> float:
    cases = [scoring.arguments(random_win(rng)) for _ in range(2000)]
    return _each(scoring.totals, [cases]) / len(cases)


def _search_game(seed: int) -> None:
    tingpai.play_game(tingpai.Game("botzone", seed), [tingpai.make_bot("search")] * 4)


# Each gives the seconds for one case.
JOBS: dict[str, Callable[[random.Random], float]] = {
    "shanten": partial(_shapes, tingpai.shanten),
    "useful tiles": partial(_shapes, tingpai.useful_tiles),
    "score(...).total": _scoring,
    "a random game": lambda rng: _each(
        partial(games.random_game, scoring.MCR), rng.sample(range(10**6), 300)
    ),
    "a game of search": lambda rng: _each(_search_game, rng.sample(range(10**6), 8)),
    "a BatchEnv step": lambda rng: 1 / environment.steps_a_second(rng.randrange(10**6), 1),
    "advise, median": lambda _: statistics.median(seconds for seconds, _ in timed_advice()),
}


def run() -> Iterable[Row]:
    if not (baseline := os.environ.get("TINGPAI_BASELINE")):
        raise UnavailableError("TINGPAI_BASELINE does not name another built checkout")
    # Python would fall back on the installed code, which would then be timed against itself.
    if not Path(baseline, "src", "tingpai", "__init__.py").is_file():
        raise UnavailableError(f"TINGPAI_BASELINE is {baseline}, which has no src/tingpai")
    with ExitStack() as stack:
        timers = [stack.enter_context(_timer(root)) for root in (_ROOT, Path(baseline))]
        for job in JOBS:
            rounds = [[_ask(timer, job, seed) for timer in timers] for seed in range(ROUNDS)]
            ours, theirs = (duration(statistics.median(each)) for each in zip(*rounds, strict=True))
            ratio = statistics.median(old / new for new, old in rounds)
            yield Row(job, ours, "the baseline", theirs, ratio)


def _timer(root: Path) -> subprocess.Popen[str]:
    """Each version stays loaded, and times one round for each line that it is sent."""
    return subprocess.Popen(
        [sys.executable, "-m", "benchmarks.baseline"],
        cwd=_ROOT,
        env=os.environ | {"PYTHONPATH": str(root.resolve() / "src")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _ask(timer: subprocess.Popen[str], job: str, seed: int) -> float:
    assert timer.stdin
    assert timer.stdout
    print(seed, job, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


if __name__ == "__main__":
    for line in sys.stdin:
        seed, job = line.strip().split(" ", 1)
        print(JOBS[job](random.Random(int(seed))), flush=True)
