"""A whole run, in a folder that resumes: a teacher for weak tables, and then the student."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from tingpai.errors import TingpaiError
from tingpai.files import blaming
from tingpai.jobs.folders import Job, claim_folder
from tingpai.judge.value.choosing import judge_for
from tingpai.judge.value.weights import ValueWeights, read_value_weights
from tingpai.learn.distilling.student import Pupil
from tingpai.learn.distilling.teaching import Classroom, Lessons
from tingpai.learn.imitation import checkpoints
from tingpai.learn.imitation.linked import LinkedResNet
from tingpai.learn.imitation.trainer import CHECKPOINT, ONNX_FILE, pick_device, using_threads
from tingpai.learn.valuing.self_play import self_play
from tingpai.messages import Message
from tingpai.nets.encoders import FULL
from tingpai.nets.resnet import FILE_NAME, load_network
from tingpai.rules.model import Rules
from tingpai.rules.plain_data import hand_rules_table

TEACHER = "teacher.safetensors"
_JOB = Job(
    Message("training"),
    "tingpai-distilling 1",
    lambda out: any(out.glob("*.safetensors")),
    to_go_on=Message(", with --start to go on from this one"),
)
_WEAK_TABLES, _STRONG_TABLES = 416, 96
_BATCH, _BATCHES_A_TURN = 512, 2  # so each position is learnt from about twice
_TURNS_KEPT = 64
_TURNS_A_REPORT = 256
_HELPED_SAMPLES = 500_000  # over which a new student takes the moves over from its teacher
_WARM_UP_SAMPLES = 100_000
_TEACHER_RATE = 0.001


@dataclass(frozen=True, slots=True)
class Plan:
    samples: int = 20_000_000
    blocks: int = 8
    width: int = 64
    learning_rate: float = 0.002
    teacher_games: int = 200_000
    seed: int = 0


class Report(NamedTuple):
    """Since the last one."""

    samples: int
    win_rate: float  # against three `random`
    weak_regret: float  # the mean loss by the teacher's measure, as a share of the stake
    strong_regret: float


def distil(
    rules: Rules,
    out: Path,
    plan: Plan,
    *,
    start: Path | None = None,
    device: str | None = None,
    threads: int | None = None,
    on_teacher: Callable[[int], object] = int,
    on_report: Callable[[Report], object] = str,
) -> Path:
    """Returns the weights. A resumed run deals other hands than an unbroken one would."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(plan.seed % (1 << 63))
        model = LinkedResNet(FULL, FULL.action_count(rules), plan.blocks, plan.width)
    earlier = 0
    if start:
        begun = load_network(start, FULL)
        checkpoints.set_tensors(model, begun.tensors, start)
        earlier = int(begun.facts.get("samples", 0))
    pupil = Pupil(model, pick_device(device))
    settings = {**asdict(plan), "rules": hand_rules_table(rules), "start": start and str(start)}
    with claim_folder(out, _JOB, settings), blaming(out), using_threads(threads):
        teacher, seen = _weak_tables_teacher(rules, out / TEACHER, plan, on_teacher), 0
        if (out / CHECKPOINT).exists():
            seen = checkpoints.load_checkpoint(out / CHECKPOINT, model, *pupil.optimisers)["seen"]
        random = np.random.default_rng([abs(plan.seed), earlier, seen])
        rooms = [
            Classroom(rules, weights, opponents, size, int(random.integers(1 << 62)))
            for weights, opponents, size in (
                (teacher, "random", _WEAK_TABLES),
                (judge_for(rules).weights, None, _STRONG_TABLES),
            )
        ]
        memory = _Memory(random)
        while seen < plan.samples:
            for _ in range(
                min(_TURNS_A_REPORT, -((seen - plan.samples) // (_BATCH * _BATCHES_A_TURN)))
            ):
                help = 1 - (earlier + seen) / _HELPED_SAMPLES
                for room, size in zip(rooms, (_WEAK_TABLES, _STRONG_TABLES), strict=True):
                    memory.add(room.play(pupil.choose, random.random(size) < help))
                for _ in range(_BATCHES_A_TURN):
                    seen += _BATCH
                    schedule = min(
                        seen / _WARM_UP_SAMPLES, 1, 1.5 * max(1 - seen / plan.samples, 0)
                    )
                    if not math.isfinite(pupil.learn(memory.draw(), plan.learning_rate * schedule)):
                        raise TingpaiError(
                            "training has diverged; try a lower learning rate, in a new folder"
                        )
            checkpoints.save_checkpoint(out / CHECKPOINT, model, {"seen": seen}, *pupil.optimisers)
            on_report(Report(seen, rooms[0].take_win_rate(), *(r.take_regret() for r in rooms)))
        facts = {"encoder": FULL.name, "rules": [rules.name], "samples": earlier + seen}
        checkpoints.save_resnet(out / FILE_NAME, model, facts)
        checkpoints.export_onnx(out / ONNX_FILE, model, FULL, FULL.action_count(rules))
    return out / FILE_NAME


def _weak_tables_teacher(
    rules: Rules, path: Path, plan: Plan, progress: Callable[[int], object]
) -> ValueWeights:
    """Among strong players a hand ends early, so their judge gives up plans that would succeed."""
    if not path.exists():
        judge = judge_for(rules).weights
        tensors = {name: np.array(each) for name, each in judge.tensors.items()}
        games, seed = plan.teacher_games, abs(plan.seed)
        for latest in self_play(rules, tensors, games, seed, _TEACHER_RATE, against_random=True):
            tensors = latest.tensors
            progress(min(latest.games, games))
        replace(judge, tensors=tensors, table={}).write(path)
    return read_value_weights(path)


class _Memory:
    """The latest lessons, so that a batch mixes many moments of many hands."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random, self._noted = random, 0
        self._room = _TURNS_KEPT * (_WEAK_TABLES + _STRONG_TABLES)
        self._kept: list[np.ndarray] = []

    def add(self, lessons: Lessons) -> None:
        self._kept = self._kept or [np.empty((self._room, *a.shape[1:]), a.dtype) for a in lessons]
        rows = (self._noted + np.arange(len(lessons.stakes))) % self._room
        for kept, new in zip(self._kept, lessons, strict=True):
            kept[rows] = new
        self._noted += len(rows)

    def draw(self) -> Lessons:
        rows = self._random.integers(min(self._noted, self._room), size=_BATCH)
        return Lessons(*(kept[rows] for kept in self._kept))
