"""Training a judge: its pace beside master's in the arena, and the memory of each."""

import tempfile
from collections.abc import Iterable

from benchmarks.measure import Row
from benchmarks.process import measure_process

ALONE, AT_TABLE, WALLS = 6000, 3000, 100  # the two stages, in their default proportion


def run() -> Iterable[Row]:
    rules = "--rules", "botzone", "--workers", "1"
    with tempfile.TemporaryDirectory() as folder:
        course = f"--games {ALONE} --table-games {AT_TABLE} --calibrate 0 --check 0".split()
        _, training, trained = measure_process("judge", *rules, *course, "--out", f"{folder}/judge")
    _, playing, played = measure_process("arena", *["master"] * 4, *rules, "--walls", str(WALLS))
    ours, masters = (ALONE + AT_TABLE) / training, 4 * WALLS / playing
    work = "self-play with training: games a CPU second"
    yield Row(work, f"{ours:.0f}", "master", f"{masters:.0f}", ours / masters)
    yield Row("... its peak memory", f"{trained:.0f} MB", bar="2 GB", met=trained < 2000)
    yield Row(
        "an arena of masters: peak memory", f"{played:.0f} MB", bar="300 MB", met=played < 300
    )
