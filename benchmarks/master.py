"""The time of master's moves, and of a review."""

import statistics
import time
from collections.abc import Iterable

import tingpai
from benchmarks.measure import Row, duration, percentile

GAMES, REVIEWS = 100, 30


def run() -> Iterable[Row]:
    for name in ("botzone", "hk"):
        bot, times, records = tingpai.make_bot("master"), [], []
        for seed in range(GAMES):
            game = tingpai.Game(name, seed)
            while (seat := game.to_act) is not None:
                view = game.view(seat)
                start = time.process_time()
                action = bot.act(view)
                times.append(time.process_time() - start)
                game.play(action)
            records.append(game.record)
        slow = percentile(times, 0.99)
        yield Row(
            f"master's move, {name}: median", duration(statistics.median(times)), bar="about 1 ms"
        )
        yield Row(f"master's move, {name}: p99", duration(slow), bar="30 ms", met=slow < 0.03)
        reviews = []
        for record in records[:REVIEWS]:
            start = time.process_time()
            tingpai.review(record)
            reviews.append(time.process_time() - start)
        figure = f"{duration(statistics.median(reviews))}, {duration(max(reviews))}"
        yield Row(
            f"review of four seats, {name}: median, worst", figure, bar="1 s", met=max(reviews) < 1
        )
