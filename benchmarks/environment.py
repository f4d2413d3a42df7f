"""Steps of `BatchEnv` with their 145 planes, against riichienv's with its own encoding."""

import random
import statistics
import time
from collections.abc import Iterable
from types import ModuleType

import numpy as np

from benchmarks.measure import Row, peer_module
from tingpai.learn import BatchEnv, gym_env

ROUNDS, GAMES, STEPS, PEER_GAMES = 9, 2048, 100, 60
PEER_BAR, THREADS_BAR, SEAT_BAR = 10, 1.6, 5


def run() -> Iterable[Row]:
    riichienv = peer_module("riichienv")
    rates = [
        (steps_a_second(seed, 1), steps_a_second(seed, 2), _peer(riichienv, seed))
        for seed in range(ROUNDS)
    ]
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
    yield from _seat_rows()


def _seat_rows() -> Iterable[Row]:
    rates = [(_batch_seat(seed), _gym_seat(seed)) for seed in range(5)]
    ours, gym = (f"{statistics.median(each):,.0f}/s" for each in zip(*rates, strict=True))
    ratio = statistics.median(batch / single for batch, single in rates)
    work, peer = "BatchEnv steps, one seat against value", "gym_env against master"
    yield Row(work, ours, peer, gym, ratio, f"{SEAT_BAR}x", ratio >= SEAT_BAR)


def _batch_seat(seed: int) -> float:
    env = BatchEnv("botzone", 128, seed=seed, opponents="value")
    start, step = time.process_time(), env.reset()
    for _ in range(40):
        step = env.step(step.masks.argmax(1))
    return 128 * 40 / (time.process_time() - start)


def _gym_seat(seed: int) -> float:
    env = gym_env("botzone", "master")
    start, (seen, _) = time.process_time(), env.reset(seed=seed)
    for _ in range(800):
        seen, _, is_over, _, _ = env.step(seen["action_mask"].argmax())
        seen = env.reset()[0] if is_over else seen
    return 800 / (time.process_time() - start)


def steps_a_second(seed: int, threads: int) -> float:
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
