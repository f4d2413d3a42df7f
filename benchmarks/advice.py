"""`advise` on positions from real games: its time, and how often it agrees with the player."""

import json
import statistics
import time
from collections.abc import Iterable

import tingpai
from benchmarks.measure import Row, duration, percentile, reference_data
from tingpai.notation import read_tiles


def timed_advice() -> Iterable[tuple[float, bool]]:
    """For each position, the seconds taken, and whether the player made the advised discard."""
    lines = (reference_data() / "positions.jsonl").read_text(encoding="utf-8").splitlines()
    rules = tingpai.load_rules("botzone")
    for position in map(json.loads, lines):
        options = position["input"]
        hand = tingpai.Hand.parse(options.pop("hand"))
        options["seen"] = read_tiles(options["seen"]) if options.get("seen") else ()
        start = time.process_time()
        best = tingpai.advise(hand, rules, **options)[0]
        seconds = time.process_time() - start
        yield seconds, best.action == "discard" and str(best.tile) == position["played"]


def run() -> Iterable[Row]:
    times, agreed = zip(*timed_advice(), strict=True)
    median, slow, share = statistics.median(times), percentile(times, 0.99), statistics.mean(agreed)
    yield Row(f"advise, median of {len(times)} positions", duration(median), bar="about 1 ms")
    yield Row("advise, 99th percentile", duration(slow), bar="20 ms", met=slow < 0.02)
    yield Row("advise picks the recorded discard", f"{share:.1%}", bar="70%", met=share >= 0.7)
