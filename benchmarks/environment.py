"""Steps of `BatchEnv` with their 145 planes, against riichienv's with its own encoding."""

import random
import statistics
import time
from collections.abc import Iterable
from types import ModuleType

import numpy as np

from benchmarks.measure import Row, peer_module
from tingpai.learn import BatchEnv

ROUNDS, GAMES, STEPS, PEER_GAMES = 9, 2048, 100, 60
PEER_BAR, THREADS_BAR = 10, 1.6


def run() -> Iterable[Row]:
    riichienv = peer_module("riichienv")
    rates = [(_ours(seed, 1), _ours(seed, 2), _peer(riichienv, seed)) for seed in range(ROUNDS)]
    one, two, peer = (f"{statistics.median(each):,.0f}/s" for each in zip(*rates, strict=True))
    ratio = statistics.median(alone / slow for alone, _, slow in rates)
    yield Row(
        "BatchEnv steps, one thread",
        one,
        "riichienv",
        peer,
        ratio,
        f"{PEER_BAR}x",
        ratio >= PEER_BAR,
    )
    gain = statistics.median(both / alone for alone, both, _ in rates)
    yield Row(
        "BatchEnv steps, two threads",
        two,
        "one thread",
        one,
        gain,
        f"{THREADS_BAR}x",
        gain >= THREADS_BAR,
    )


def _ours(seed: int, threads: int) -> float:
    env, generator = (
        BatchEnv("botzone", GAMES, seed=seed, threads=threads),
        np.random.default_rng(seed),
    )
    step, spent = env.reset(), 0.0
    for _ in range(STEPS):
        actions = (step.masks * generator.integers(1, 256, step.masks.shape, np.uint8)).argmax(1)
        start = time.perf_counter()
        step = env.step(actions)
        spent += time.perf_counter() - start
    return GAMES * STEPS / spent


def _peer(riichienv: ModuleType, seed: int) -> float:
    choose = random.Random(seed).choice
    steps, spent = 0, 0.0
    for number in range(PEER_GAMES):
        env = riichienv.RiichiEnv(seed=PEER_GAMES * seed + number, skip_mjai_logging=True)
        views = env.reset()
        while not env.done():
            actions = {seat: choose(view.legal_actions()) for seat, view in views.items()}
            start = time.perf_counter()
            views = env.step(actions)
            for view in views.values():
                view.encode()
            spent += time.perf_counter() - start
            steps += len(actions)
    return steps / spent
