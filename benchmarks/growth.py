"""Readers other than that of records, at one size and at ten times it."""

import gc
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.measure import Row
from benchmarks.process import measure_process
from tingpai import load_rules
from tingpai.notation import read_tiles

GROWTH, MOST_GROWTH = 10, 13
BATCH_LINES, REPEATS = 5_000, 5


def run() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "input.toml")

        def read_rules(size: int) -> object:
            file.write_text('extends = "hk"\n' + "# a remark\n" * (size // 11), encoding="utf-8")
            return load_rules(file)

        yield _in_process(
            "notation, 400 characters", lambda n: read_tiles("一二三万 " * (n // 5)), 400
        )
        yield _in_process("a rule file, 9 kB", read_rules, 9_000)
        figures = []
        for lines in (1, BATCH_LINES, GROWTH * BATCH_LINES):
            file.write_text("123m 456p 789s 23s EE 4s\n" * lines, encoding="utf-8")
            figures.append(measure_process("score", "--batch", str(file))[1:])
    (start, _), (small, small_peak), (large, large_peak) = figures
    times = (large - start) / (small - start)
    yield _row(f"a batch, {BATCH_LINES:,} lines", times, large_peak / small_peak)


def _in_process(work: str, read: Callable[[int], object], size: int) -> Row:
    def seconds(size: int) -> float:
        start = time.process_time()
        read(size)
        return time.process_time() - start

    def peak(size: int) -> int:
        gc.collect()  # empties Python's free lists, whose objects would go uncounted
        tracemalloc.start()
        read(size)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    small, large = (min(seconds(each) for _ in range(REPEATS)) for each in (size, GROWTH * size))
    return _row(work, large / small, peak(GROWTH * size) / peak(size))


def _row(work: str, times: float, memory: float) -> Row:
    return Row(
        f"{work}, then ten times that: growth in time, memory",
        f"{times:.1f}x, {memory:.1f}x",
        bar="linear",
        met=max(times, memory) < MOST_GROWTH,
    )
