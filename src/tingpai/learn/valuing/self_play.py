"""Rounds of playing and learning. A seed gives the same weights however many cores there are."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from tingpai.learn.valuing.model import Floats, Learner, Tensors, outputs_of
from tingpai.learn.valuing.playouts import Playouts
from tingpai.rules.model import Rules

_ACTORS = 2
_GAMES_AT_ONCE = 128  # for each actor
_RING = 250_000  # samples, for each actor
_TURNS_A_ROUND = 16
_BATCH = 1024
_BATCHES_A_ROUND = 20  # so each sample is used about five times
_FIRST_SAMPLES = 12_000
_ROUNDS_TO_ADAPT = 100


@dataclass(frozen=True, slots=True)
class Round:
    games: int
    won: int  # the games that somebody won
    tensors: Tensors  # a running mean, which has less noise than the latest


def self_play(
    rules: Rules, start: Tensors, games: int, seed: int, rate: float, against_random: bool = False
) -> Iterator[Round]:
    """The learning rate falls from `rate` as the games go from none to `games`."""
    random = np.random.default_rng(seed)
    actors = [
        Playouts(rules, _GAMES_AT_ONCE, _RING, int(random.integers(1 << 62)), start)
        for _ in range(_ACTORS)
    ]
    for actor in actors:
        actor.against_random = against_random
    learner, mean, played, rounds = Learner(start), start, 0, 0
    with threadpool_limits(1), ThreadPoolExecutor(_ACTORS) as pool:
        while played < games:
            samples = _draw(actors, random) if actors[0].noted > _FIRST_SAMPLES else None
            playing = [pool.submit(_play, actor, mean) for actor in actors]
            if samples:
                if rounds % _ROUNDS_TO_ADAPT == 0:
                    learner.adapt_to(samples[0])
                rounds += 1
                for batch in range(_BATCHES_A_ROUND):
                    inputs, targets = (each[batch::_BATCHES_A_ROUND] for each in samples)
                    learner.step(inputs, targets, rate * (1.02 - played / games))
                share = 0.5 - 0.45 * played / games
                mean = {
                    name: each + share * (learner.tensors[name] - each)
                    for name, each in mean.items()
                }
            for each in playing:
                each.result()
            played = sum(actor.finished for actor in actors)
            yield Round(played, sum(actor.won for actor in actors), mean)


def _play(actor: Playouts, tensors: Tensors) -> None:
    for _ in range(_TURNS_A_ROUND):
        actor.advance(outputs_of(tensors, actor.describe()))


def _draw(actors: list[Playouts], random: np.random.Generator) -> tuple[Floats, Floats]:
    """Samples whose games have not ended have no targets yet, and teach nothing."""
    count = _BATCH * _BATCHES_A_ROUND // len(actors)
    picks = [(actor, random.integers(min(actor.noted, _RING), size=count)) for actor in actors]
    return (
        np.concatenate([np.asarray(actor.inputs)[rows] for actor, rows in picks]),
        np.concatenate([np.asarray(actor.targets)[rows] for actor, rows in picks]),
    )
