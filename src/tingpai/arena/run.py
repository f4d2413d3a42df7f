"""A whole arena: its walls shared among the workers, saved as they finish, and summed up."""

from __future__ import annotations

import math
import os
import pickle
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from tingpai.arena.duplicate import PLAYERS, Schedule, WallOutcome, play_wall
from tingpai.arena.standings import ArenaResult, summarise
from tingpai.bots.base import Entrant, is_bot
from tingpai.bots.runner import check_four
from tingpai.botzone.clock import DEFAULT_TIME_LIMIT, TimeLimit
from tingpai.botzone.programs import PREFIX
from tingpai.errors import TingpaiError
from tingpai.jobs.shards import finish_shards
from tingpai.jobs.workers import WorkerError
from tingpai.records.native import hand_text
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules

MAX_WALLS = 1_000_000


def run_arena(
    bots: Sequence[Entrant],
    walls: int,
    *,
    rules: AnyRules | None = None,
    names: Sequence[str] | None = None,
    seed: int = 0,
    contest: bool = False,
    workers: int | None = None,
    ray: str | bool = False,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    out: str | os.PathLike[str] | None = None,
    records: bool = True,
    progress: Callable[[int], object] | None = None,
) -> ArenaResult:
    """Play each wall in 4 rotations of the seats, or with `contest` in all 24 orders.

    Each of the four `bots` is a name, a class or function that makes a bot, or a bot to be copied
    for each wall. `names` label them, and players of one name are pooled. `workers` is one a
    core by default; 0 plays in this process. `ray` is the address of a Ray cluster, or True to
    start one here. The folder `out` keeps the finished walls and their `records`, and a later call
    takes up from there. `progress` is told how many walls are done.
    `rules` are `mcr`, or `botzone` where a Botzone program plays. `time_limit` is a program's
    seconds a turn, or `site` for Botzone's own clock.
    """
    check_arena(bots, walls, workers, time_limit)
    if names is not None and (isinstance(names, str) or len(names) != len(PLAYERS)):
        raise TingpaiError("give a name for each of the four bots, not {names!r}", names=names)
    if rules is None:
        rules = "botzone" if any(str(bot).startswith(PREFIX) for bot in bots) else "mcr"
    labels = tuple(map(str, names or ()))
    schedule = Schedule(tuple(bots), load_rules(rules), seed, contest, time_limit, labels)
    folder = None if out is None else Path(out)
    return summarise(schedule, play_walls(schedule, walls, workers, ray, folder, records, progress))


def play_walls(
    schedule: Schedule,
    walls: int,
    workers: int | None,
    ray: str | bool,
    out: Path | None,
    records: bool,
    progress: Callable[[int], object] | None,
) -> list[WallOutcome]:
    finished: dict[int, WallOutcome] = {}
    with ExitStack() as held:
        saved = None
        if out is not None:
            # Workers import this module, and have no use for pydantic.
            from tingpai.arena.saved_walls import open_walls

            saved = held.enter_context(open_walls(out, schedule, records))
            finished = saved.whole(walls)
        due = [wall for wall in range(1, walls + 1) if wall not in finished]
        work = partial(_play, schedule, records and saved is not None)
        if progress:
            progress(len(finished))
        try:
            results = held.enter_context(closing(finish_shards(work, due, workers, ray)))
            for _, (outcome, text) in results:
                if saved:
                    saved.add(outcome, text)
                finished[outcome.wall] = outcome
                if progress:
                    progress(len(finished))
        except WorkerError as error:
            raise TingpaiError(
                "wall {wall} killed every worker that took it ({cause}): a bot may be crashing "
                "Python or running out of memory",
                wall=due[error.index],
                cause=error.cause,
            ) from error
    return [finished[wall] for wall in sorted(finished)]


def check_arena(
    bots: Sequence[Entrant], walls: int, workers: int | None, time_limit: TimeLimit
) -> None:
    check_four(bots)
    for bot in bots:
        if not (isinstance(bot, str) or callable(bot) or is_bot(bot)):
            raise TingpaiError("give a bot, its name or its class, not {bot!r}", bot=bot)
        if workers != 0 and not _pickles(bot):
            raise TingpaiError(
                "{bot!r} cannot be sent to a worker; define it at the top level of a module, or "
                "pass workers=0",
                bot=bot,
            )
    if not 1 <= walls <= MAX_WALLS:
        raise TingpaiError(
            "the number of walls must be from 1 to {most:,}, not {walls}",
            most=MAX_WALLS,
            walls=walls,
        )
    if time_limit != "site" and (isinstance(time_limit, str) or not 0 < time_limit < math.inf):
        raise TingpaiError(
            "the time limit must be a positive number of seconds, not {time_limit}",
            time_limit=time_limit,
        )


def _pickles(value: object) -> bool:
    try:
        pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _play(schedule: Schedule, keep_records: bool, wall: int) -> tuple[WallOutcome, str]:
    outcome, records = play_wall(schedule, wall, keep_records)
    return outcome, "".join(map(hand_text, records))
