"""What benchmarks share: the rows that they report, and a fair way to time rivals."""

import importlib
import os
import random
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

ROUNDS = 21


class UnavailableError(Exception):
    """A benchmark cannot run here. The message says what it needs."""


@dataclass(frozen=True)
class Row:
    work: str
    figure: str
    peer: str = ""
    peer_figure: str = ""
    ratio: float | None = None  # how many times faster than the peer
    bar: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Runner:
    """One program's way through a round. Only `work` is timed, on all that `prepare` gave."""

    name: str
    prepare: Callable[[Any], Any]
    work: Callable[[list[Any]], object]
    bar: float | None = None  # for a peer: how many times faster tingpai must be


def race(
    work: str,
    make_case: Callable[[random.Random], Any],
    ours: Runner,
    peers: Sequence[Runner],
    cases: int = 2000,
    rounds: int = ROUNDS,
) -> Iterable[Row]:
    """Give every runner the same new cases in each round, and compare their CPU times."""
    rng = random.Random(work)
    runners = [ours, *peers]
    times: list[list[float]] = [[] for _ in runners]
    for _ in range(rounds):
        fresh = [make_case(rng) for _ in range(cases)]
        for place in rng.sample(range(len(runners)), len(runners)):
            inputs = [runners[place].prepare(case) for case in fresh]
            start = time.process_time()
            runners[place].work(inputs)
            times[place].append((time.process_time() - start) / cases)
    figures = [duration(statistics.median(each)) for each in times]
    if not peers:
        yield Row(work, figures[0])
    for peer, theirs, figure in zip(peers, times[1:], figures[1:], strict=True):
        ratio = statistics.median(slow / fast for slow, fast in zip(theirs, times[0], strict=True))
        bar, met = (f"{peer.bar:g}x", ratio >= peer.bar) if peer.bar else ("", None)
        yield Row(work, figures[0], peer.name, figure, ratio, bar, met)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def peer_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise UnavailableError(f"{error}; run pip install '.[bench]'") from error


def reference_data() -> Path:
    folder = os.environ.get("TINGPAI_REFERENCE_DATA")
    if not folder:
        raise UnavailableError("TINGPAI_REFERENCE_DATA is not set")
    return Path(folder)
