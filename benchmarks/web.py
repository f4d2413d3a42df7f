"""The web app over loopback: the time of a move, many games at once, and memory as they pile up."""

import random
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import psutil

from benchmarks.measure import Row, duration, peer_module, percentile
from tests.support.server import Server

ALONE, AT_ONCE, WAVES = 30, 50, 6
RULES = ("mcr", "hk", "korean", "taiwanese")


def run() -> Iterable[Row]:
    httpx = peer_module("httpx")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        try:
            with httpx.Client(
                base_url=f"{server.address}/api/v1", timeout=60, trust_env=False
            ) as client:
                play = partial(_play, client)
                slow = percentile([each for seed in range(ALONE) for each in play(seed)], 0.95)
                yield Row(
                    "a move and three masters' replies: p95",
                    duration(slow),
                    bar="100 ms",
                    met=slow < 0.1,
                )
                sizes, moves = [], 0
                with ThreadPoolExecutor(AT_ONCE) as pool:
                    for wave in range(1, WAVES + 1):
                        moves += sum(
                            map(len, pool.map(play, range(wave * AT_ONCE, (wave + 1) * AT_ONCE)))
                        )
                        sizes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
        finally:
            server.kill()
    yield Row(f"{AT_ONCE} games at once: moves, none refused", f"{moves:,}")
    work = f"server memory after {2 * AT_ONCE} and {WAVES * AT_ONCE} games"
    yield Row(
        work, f"{sizes[1]:.0f}, {sizes[-1]:.0f} MB", bar="flat", met=sizes[-1] < 1.2 * sizes[1]
    )


def _play(client: Any, seed: int) -> list[float]:
    """The time of each move of one hand. Any refusal raises."""
    choose, times = random.Random(seed).choice, []
    wanted = {"rules": RULES[seed % len(RULES)], "seed": seed}
    state = client.post("/games", json=wanted).raise_for_status().json()
    while state["moves"]:
        move = {"revision": state["revision"], "move": choose(state["moves"])["move"]}
        start = time.perf_counter()
        state = client.post(f"/games/{state['id']}/moves", json=move).raise_for_status().json()
        times.append(time.perf_counter() - start)
    return times
