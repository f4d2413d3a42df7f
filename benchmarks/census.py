"""The census of one suit beside plain Python, and the slowest tables of the full set.

Each figure comes from a new process, so that no table is warm.
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterable

from benchmarks.measure import Row, duration
from benchmarks.process import measure_process

RUNS = 5
FULL_SETS = (("mcr", 13), ("mcr", 14), ("hk", 14), ("korean", 13), ("taiwanese", 16))
_TIMER = """
import json, time
{setup}
start = time.process_time()
hands = {work}
print(json.dumps([time.process_time() - start, hands]))
"""
_OURS = _TIMER.format(
    setup="from tingpai.maths.one_suit import one_suit_census",
    work="[count.hands for count in one_suit_census(13).gates]",
)
_PLAIN = _TIMER.format(
    setup="from tests.support.gates import hands_by_gates", work="hands_by_gates(13)"
)


def _timed(program: str) -> tuple[float, list[int]]:
    seconds, hands = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    return seconds, hands


def run() -> Iterable[Row]:
    rounds = []
    for _ in range(RUNS):
        (ours, our_hands), (plain, plain_hands) = _timed(_OURS), _timed(_PLAIN)
        if our_hands != plain_hands:
            raise AssertionError(f"the censuses differ: {our_hands} and {plain_hands}")
        rounds.append((ours, plain, plain / ours))
    ours, plain, ratio = map(statistics.median, zip(*rounds, strict=True))
    yield Row(
        "census of one suit, 13 tiles",
        duration(ours),
        "plain Python",
        duration(plain),
        ratio,
        "0.1 s and 50x",
        ours < 0.1 and ratio >= 50,
    )
    for rules, tiles in FULL_SETS:
        options = ("--tiles", str(tiles), "--full-set", "--rules", rules, "--json")
        _, seconds, megabytes = measure_process("census", *options)
        yield Row(
            f"census of the full set, {rules}, {tiles} tiles",
            f"{duration(seconds)}, {megabytes:.0f} MB",
            bar="60 s and 1 GB",
            met=seconds < 60 and megabytes < 1000,
        )
