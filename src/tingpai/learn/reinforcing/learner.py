"""Fits the networks to the latest rounds of games."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tingpai.learn.imitation import checkpoints
from tingpai.learn.imitation.trainer import has_fast_bfloat16
from tingpai.learn.reinforcing.games import Array, Choices, Readings
from tingpai.learn.reinforcing.networks import Networks
from tingpai.messages import Message
from tingpai.nets.symmetries import Symmetry
from tingpai.nets.weight_files import Tensors

ROUNDS_KEPT = 32
_POLICY_BATCH, _READER_BATCH = 1024, 256
# How often, on average, each sample is learnt from.
_POLICY_PASSES, _READER_PASSES = 5, 3
_WEIGHT_DECAY = 0.05
_MOST_GRADIENT = 20.0


class Learner:
    """`steady` is a running mean of the weights. It is what plays, since it has less noise."""

    def __init__(self, seed: int, start: Tensors | None, symmetries: Sequence[Symmetry]) -> None:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed % (1 << 63))
            self.live = Networks()
        if start:
            checkpoints.set_tensors(self.live, start, Message("the file to start from"))
        self.steady = deepcopy(self.live)
        self._both = nn.ModuleDict({"live": self.live, "steady": self.steady})
        self._optimiser = torch.optim.AdamW(
            self.live.parameters(), betas=(0.9, 0.995), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self._symmetries = symmetries
        self._choices: deque[list[Array]] = deque(maxlen=ROUNDS_KEPT)
        self._readings: deque[list[Array]] = deque(maxlen=ROUNDS_KEPT)

    def learn(
        self,
        shards: Sequence[tuple[Choices, Readings]],
        rate: float,
        memory: float,
        seed: list[int],
    ) -> dict[str, float]:
        """One round. `memory` is the share of `steady` that is kept. Returns the mean losses."""
        generator = np.random.default_rng(seed)
        halved = has_fast_bfloat16(torch.device("cpu"))
        for kept, parts in zip(
            (self._choices, self._readings), zip(*shards, strict=True), strict=True
        ):
            kept.append([np.concatenate(column) for column in zip(*parts, strict=True)])
        for group in self._optimiser.param_groups:
            group["lr"] = rate

        def reader_losses(batch: list[Tensor]) -> dict[str, Tensor]:
            symmetry = self._symmetries[int(generator.integers(len(self._symmetries)))]
            return self.live.reader.losses(batch, symmetry, halved)

        policy_batches = _batches(self._choices, _POLICY_BATCH, _POLICY_PASSES, generator)
        reader_batches = _batches(self._readings, _READER_BATCH, _READER_PASSES, generator)
        return self._fit(
            "policy", list(policy_batches), self.live.policy.losses, memory
        ) | self._fit("reader", list(reader_batches), reader_losses, memory)

    def _fit(
        self,
        part: str,
        batches: list[Callable[[], list[Tensor]]],
        losses_of: Callable[[list[Tensor]], dict[str, Tensor]],
        memory: float,
    ) -> dict[str, float]:
        live, steady = (
            list(each.get_submodule(part).parameters()) for each in (self.live, self.steady)
        )
        means: dict[str, float] = defaultdict(float)
        for batch in batches:
            losses = losses_of(batch())
            self._optimiser.zero_grad()
            torch.autograd.backward(torch.stack(list(losses.values())).sum())
            # A rare huge hand must not undo what the rest have taught.
            nn.utils.clip_grad_norm_(live, _MOST_GRADIENT)
            self._optimiser.step()
            with torch.no_grad():
                for mean, latest in zip(steady, live, strict=True):
                    mean.lerp_(latest, 1 - memory ** (1 / len(batches)))
            for name, loss in losses.items():
                means[name] += loss.item() / len(batches)
        return dict(means)

    def save(self, path: Path, facts: dict[str, Any]) -> None:
        checkpoints.save_checkpoint(path, self._both, facts, self._optimiser)

    def load(self, path: Path) -> dict[str, Any]:
        return checkpoints.load_checkpoint(path, self._both, self._optimiser)


def _batches(
    rounds: Sequence[list[Array]], size: int, passes: int, generator: np.random.Generator
) -> Iterator[Callable[[], list[Tensor]]]:
    """Each takes an equal share from every round that is kept, when it is called."""

    def gather() -> list[Tensor]:
        picks = [generator.integers(len(each[0]), size=size // len(rounds)) for each in rounds]
        return [
            torch.from_numpy(
                np.concatenate([c[rows] for c, rows in zip(columns, picks, strict=True)])
            )
            for columns in zip(*rounds, strict=True)
        ]

    for _ in range(-(-passes * len(rounds[-1][0]) // size)):
        yield gather
