"""Runs one function on many shards of work, here or on a cluster, with the same results.

A shard carries its own seed, so its result does not depend on which worker takes it. The function,
the shards and the results must all pickle.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import TypeVar

from tingpai.errors import TingpaiError
from tingpai.jobs.cluster import LOCAL, finish_on_ray
from tingpai.jobs.workers import finish_locally, usable_cores

Shard = TypeVar("Shard")
Answer = TypeVar("Answer")


def run_shards(
    function: Callable[[Shard], Answer],
    shards: Iterable[Shard],
    workers: int | None = None,
    ray: str | bool = False,
) -> Generator[Answer, None, None]:
    """`map(function, shards)` on `workers` processes: one a core for None, and this one for 0.

    What the function raises is raised here, and what it prints goes to standard error. A shard
    whose worker dies goes to a new one. Shards are taken only as workers fall free, and closing the
    generator ends the workers at once. `ray` is a cluster's address, or True to start one here.
    """
    early: dict[int, Answer] = {}
    due = 0
    with closing(finish_shards(function, shards, workers, ray)) as finished:
        for index, answer in finished:
            early[index] = answer
            while due in early:
                yield early.pop(due)
                due += 1


def finish_shards(
    function: Callable[[Shard], Answer],
    shards: Iterable[Shard],
    workers: int | None = None,
    ray: str | bool = False,
) -> Generator[tuple[int, Answer], None, None]:
    """As `run_shards`, but each result comes as soon as it is ready, with its shard's index."""
    count = usable_cores() if workers is None else workers
    if count < 0:
        raise TingpaiError("there cannot be {count} workers", count=count)
    pickled = map(pickle.dumps, shards)
    if ray:
        address = LOCAL if ray is True else ray
        yield from finish_on_ray(pickle.dumps(function), pickled, workers, address)
    elif count:
        yield from finish_locally(pickle.dumps(function), pickled, count)
    else:
        yield from enumerate(map(function, shards))
