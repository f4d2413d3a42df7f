"""Rounds of playing and learning, in one resumable folder."""

from __future__ import annotations

import math
import os
import statistics
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TypeVar

from tingpai.bots.registry import make_bot
from tingpai.bots.runner import play_game
from tingpai.errors import TingpaiError
from tingpai.extras import require_extra
from tingpai.files import blaming
from tingpai.jobs.folders import Job, claim_folder
from tingpai.jobs.shards import run_shards
from tingpai.judge.weights import FILE_NAME, MasterWeights, read_master
from tingpai.learn.reinforcing.games import Assignment, Choices, Readings, play_assignment
from tingpai.messages import Message
from tingpai.nets.symmetries import SYMMETRIES, safe_symmetries
from tingpai.rules.model import Rules
from tingpai.rules.plain_data import hand_rules_table
from tingpai.search.fit import fit_for
from tingpai.search.searcher import least_takings
from tingpai.table.game import Game

Result = TypeVar("Result")

GAMES_A_SHARD, SHARDS_A_ROUND = 128, 8
ROUNDS_A_VERSION = 20  # between those that join the pool of past versions
CHECKPOINT = "checkpoint.safetensors"
_FIRST_RATE, _LAST_RATE = 1e-3, 1e-4
_SPREAD_GAMES = 200
_JOB = Job(Message("reinforce"), "tingpai-reinforce 1", lambda out: any(out.glob("*.safetensors")))


def reinforce(
    rules: Sequence[Rules],
    out: Path,
    games: int,
    *,
    start: Path | None = None,
    seed: int = 0,
    workers: int | None = None,
    ray: str | bool = False,
    progress: Callable[[int], object] = int,
) -> Path:
    """Train under rule sets of one family, taken in turn. The weights are rewritten each round.

    The workers play a round while the last is being learnt from, so they are one round behind.
    """
    require_extra("train", Message("training"))
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    from torch.utils.tensorboard.writer import SummaryWriter

    from tingpai.learn.imitation.trainer import CURVES, using_threads
    from tingpai.learn.reinforcing.learner import Learner

    if games < 1 or len({(each.family, each.suits, each.sets) for each in rules}) != 1:
        raise TingpaiError("give at least one game, and rule sets of one family")
    a_round = GAMES_A_SHARD * SHARDS_A_ROUND
    rounds = math.ceil(games / a_round)
    begun = read_master(start) if start else None
    safe = safe_symmetries([], rules[0])
    learner = Learner(
        seed,
        begun.tensors if begun else None,
        [s for n, s in enumerate(SYMMETRIES) if safe >> n & 1],
    )
    settings = {"rules": list(map(hand_rules_table, rules)), "games": games, "seed": seed}
    with (
        claim_folder(out, _JOB, {**settings, "start": start and str(start)}),
        blaming(out),
        using_threads(1),
        SummaryWriter(str(out / CURVES)) as curves,
    ):
        first = learner.load(out / CHECKPOINT)["rounds"] if (out / CHECKPOINT).exists() else 0
        blank = _blank_weights(rules, begun)
        written = _games_in(out / FILE_NAME)
        # The weights are written before the checkpoint, so they may be one round ahead of it.
        if not first and (written > blank.games + a_round or any(out.glob("past-*.safetensors"))):
            raise TingpaiError(
                "{path} is missing; restore it, or give a new folder, with --start to go on from "
                "this one",
                path=out / CHECKPOINT,
            )
        for done in range(ROUNDS_A_VERSION, first + 1, ROUNDS_A_VERSION) if first < rounds else ():
            if not _games_in(_past_file(out, done)):
                raise TingpaiError(
                    "{path} is missing or damaged; restore it, or give a new folder, with --start "
                    "to go on from this one",
                    path=_past_file(out, done),
                )

        def weights(done: int) -> MasterWeights:
            return replace(
                blank, tensors=learner.steady.tensors(), games=blank.games + done * a_round
            )

        def play(number: int) -> Future[list[tuple[Choices, Readings]]]:
            pool = [None, *sorted(out.glob("past-*.safetensors"))]
            tasks = []
            for shard in range(SHARDS_A_ROUND):
                name = f"reinforce {seed} {number} {shard}"
                past = Random(name).choice(pool)
                version = read_master(past) if past else None
                tasks.append(Assignment(tuple(rules), weights(0), version, GAMES_A_SHARD, name))
            return _in_background(lambda: list(run_shards(play_assignment, tasks, workers, ray)))

        if first and not written:
            weights(first).write(out / FILE_NAME)
        progress(min(first * a_round, games))
        playing = play(first) if first < rounds else None
        for number in range(first, rounds):
            assert playing is not None
            shards = playing.result()
            playing = play(number + 1) if number + 1 < rounds else None
            # The mean reaches back over a growing part of the run.
            memory = 1 - 1 / (1 + (number + 30 * bool(begun)) / 10)
            rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (number / rounds)
            losses = learner.learn(shards, rate, memory, [seed % (1 << 63), number])
            if not all(map(math.isfinite, losses.values())):
                raise TingpaiError(
                    "training diverged in round {number}; {out} has the last",
                    number=number + 1,
                    out=out,
                )
            for name, loss in losses.items():
                curves.add_scalar(f"loss/{name}", loss, (number + 1) * a_round)
            if (number + 1) % ROUNDS_A_VERSION == 0:
                weights(number + 1).write(_past_file(out, number + 1))
            weights(number + 1).write(out / FILE_NAME)
            learner.save(out / CHECKPOINT, {"rounds": number + 1})
            progress(min((number + 1) * a_round, games))
    return out / FILE_NAME


def _past_file(out: Path, rounds: int) -> Path:
    return out / f"past-{rounds:05}.safetensors"


def _games_in(path: Path) -> int:
    """How many games these weights have learnt from; 0 if they are missing or damaged."""
    try:
        return read_master(path).games
    except TingpaiError:
        return 0


def _blank_weights(rules: Sequence[Rules], begun: MasterWeights | None) -> MasterWeights:
    """The unit of money is the spread of a hand's scores, so that all rules train alike."""
    names = tuple(each.name for each in rules)
    if begun and begun.rules == names:
        return begun
    bots = [make_bot("search")] * 4
    hands = [play_game(Game(rules[0], seed), bots) for seed in range(_SPREAD_GAMES)]
    spread = statistics.pstdev(score for game in hands for score in game.scores)
    return MasterWeights({}, fit_for(rules[0]), names, max(spread / least_takings(rules[0]), 0.1))


def _in_background(work: Callable[[], Result]) -> Future[Result]:
    """Unlike an executor's thread, this one does not hold up an exit after Ctrl-C."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
