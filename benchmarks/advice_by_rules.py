"""Advice under every preset, and under minimums that put each legal win far away."""

import statistics
import time
from collections.abc import Iterable
from dataclasses import replace

import tingpai
from benchmarks.measure import Row, duration, percentile
from tingpai.rules.presets import PRESETS

DECISIONS = 1500
FAR_DECISIONS = 40
FAR_MINIMUMS = (("mcr", 88), ("mcr", 500), ("hk-common", 13), ("korean", 16), ("taiwanese", 24))


def run() -> Iterable[Row]:
    for name in PRESETS:
        times = advice_times(tingpai.load_rules(name), DECISIONS, "search", 1)
        slow = percentile(times, 0.99)
        figure = f"{duration(statistics.median(times))}, {duration(slow)}"
        yield Row(f"advise under {name}: median, p99", figure, bar="50 ms", met=slow < 0.05)
    for name, minimum in FAR_MINIMUMS:
        rules = replace(tingpai.load_rules(name), minimum=minimum)
        worst = max(advice_times(rules, FAR_DECISIONS, "efficiency", 7))
        work = f"advise under {name}, minimum {minimum}: worst"
        yield Row(work, duration(worst), bar="1 s", met=worst < 1)


def advice_times(rules: tingpai.Rules, count: int, bot_name: str, every: int) -> list[float]:
    """Times for every so many decisions of a bot's own games, claims included."""
    bot = tingpai.make_bot(bot_name)
    times: list[float] = []
    decisions = 0
    while len(times) < count:
        game = tingpai.Game(rules, seed=decisions)
        while (seat := game.to_act) is not None and len(times) < count:
            view = game.view(seat)
            decisions += 1
            if decisions % every == 0:
                start = time.process_time()
                tingpai.advise_view(view, "search")
                times.append(time.process_time() - start)
            game.play(bot.act(view))
    return times
