"""Reading and judging records: the time for each hand and the peak memory, at two sizes."""

import gzip
import os
import tempfile
import zipfile
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

import tingpai as tp
from benchmarks.measure import Row, duration
from benchmarks.process import measure_process
from tests.support.records import HUMAN
from tingpai.records.writing import WRITERS

HANDS = int(os.environ.get("TINGPAI_BENCHMARK_HANDS", "100000"))
DIFFERENT_HANDS = 200
MOST_SLOWDOWN = 1.3
MOST_GROWTH = 5  # megabytes
INDEX_ENTRY = 0.0007  # megabytes that zipfile may hold for each member


def _played() -> list[tp.Record]:
    records = []
    for seed in range(DIFFERENT_HANDS):
        game = tp.Game("botzone", seed)
        tp.play_game(game, [tp.make_bot("efficiency") for _ in range(4)])
        records.append(game.record)
    return records


def _write(path: Path, texts: list[bytes], count: int) -> None:
    hands = islice(cycle(texts), count)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, text in enumerate(hands):
                archive.writestr(f"{number // 1000}/{number}.txt", text)
    else:
        with gzip.open(path, "wb", 1) if path.suffix == ".gz" else path.open("wb") as file:
            file.writelines(hands)


def _measure(work: str, name: str, texts: list[str], hands: int) -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        figures = []
        for count in (1, hands // 10, hands):
            _write(path, [text.encode() for text in texts], count)
            figures.append(measure_process("replay", "--summary", str(path))[1:])
    (start, _), (small, small_peak), (large, large_peak) = figures
    before, after = (small - start) / (hands // 10), (large - start) / hands
    sizes = f"{work}, {hands // 10:,} then {hands:,} hands"
    yield Row(
        f"{sizes}: time a hand",
        f"{duration(before)}, {duration(after)}",
        bar="linear",
        met=after < MOST_SLOWDOWN * before,
    )
    index = INDEX_ENTRY * hands if name.endswith(".zip") else 0
    yield Row(
        f"{sizes}: peak memory",
        f"{small_peak:.0f} MB, {large_peak:.0f} MB",
        bar="flat but for the index" if index else "flat",
        met=large_peak < small_peak + MOST_GROWTH + index,
    )


def run() -> Iterable[Row]:
    records = _played()
    texts = {format: list(map(write, records)) for format, write in WRITERS.items()}
    yield from _measure("native, .gz", "hands.gz", texts["native"], HANDS)
    yield from _measure("IJCAI", "hands.txt", texts["ijcai"], HANDS)
    yield from _measure("human, .zip", "hands.zip", [HUMAN], HANDS)
    # A log is twenty times the size of the same hand as IJCAI text.
    yield from _measure("Botzone, .gz", "hands.gz", texts["botzone"], HANDS // 20)
