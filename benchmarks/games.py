"""Whole games through the Python API: random ones against riichienv, and `search` in self-play."""

import random
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from types import ModuleType

import tingpai
from benchmarks.measure import Row, peer_module

ROUNDS, GAMES_A_ROUND, SEARCH_GAMES = 11, 40, 100
RANDOM_BAR, SEARCH_BAR = 4, 20


def run() -> Iterable[Row]:
    peer = partial(_riichienv_game, peer_module("riichienv"))
    for name in ("mcr", "botzone"):
        ours = partial(random_game, tingpai.load_rules(name))
        rates = [
            [_games_a_second(play, range(first, first + GAMES_A_ROUND)) for play in (ours, peer)]
            for first in range(0, ROUNDS * GAMES_A_ROUND, GAMES_A_ROUND)
        ]
        figure, peer_figure = (
            f"{statistics.median(each):,.0f}/s" for each in zip(*rates, strict=True)
        )
        ratio = statistics.median(fast / slow for fast, slow in rates)
        work = f"random games, {name}"
        yield Row(
            work, figure, "riichienv", peer_figure, ratio, f"{RANDOM_BAR}x", ratio >= RANDOM_BAR
        )
    bots = [tingpai.make_bot("search") for _ in range(4)]
    rate = _games_a_second(
        lambda seed: tingpai.play_game(tingpai.Game("botzone", seed), bots), range(SEARCH_GAMES)
    )
    yield Row(
        "search self-play, botzone", f"{rate:.1f}/s", bar=f"{SEARCH_BAR}/s", met=rate >= SEARCH_BAR
    )


def _games_a_second(play: Callable[[int], object], seeds: range) -> float:
    start = time.process_time()
    for seed in seeds:
        play(seed)
    return len(seeds) / (time.process_time() - start)


def random_game(rules: tingpai.Rules, seed: int) -> None:
    choose = random.Random(seed).choice
    game = tingpai.Game(rules, seed)
    while not game.is_over:
        game.play(choose(game.legal_actions()))


def _riichienv_game(riichienv: ModuleType, seed: int) -> None:
    choose = random.Random(seed).choice
    env = riichienv.RiichiEnv(seed=seed, skip_mjai_logging=True)
    views = env.reset()
    while not env.done():
        views = env.step({seat: choose(view.legal_actions()) for seat, view in views.items()})
