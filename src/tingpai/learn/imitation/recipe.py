"""The settings of a training run, and what it reports. Neither needs torch."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tingpai.errors import TingpaiError
from tingpai.messages import Message
from tingpai.nets.symmetries import augmentation_bits

DEPTHS = (18, 34, 50)
_RANGES = {"width": (4, 1024), "batch_size": (1, 65536)}
_NAMES = {
    "width": Message("the width"),
    "batch_size": Message("the batch size"),
    "epochs": Message("the epochs"),
    "learning_rate": Message("the learning rate"),
}


@dataclass(frozen=True, slots=True)
class Recipe:
    """All that decides a run's weights, beside its data."""

    depth: int = 18
    width: int = 64
    epochs: float = 4
    augment: str = "both"
    batch_size: int = 256
    learning_rate: float = 0.002  # at its peak
    seed: int = 0

    def __post_init__(self) -> None:
        augmentation_bits(self.augment)
        if self.depth not in DEPTHS:
            raise TingpaiError("the depth is 18, 34 or 50, not {depth}", depth=self.depth)
        for name, (least, most) in _RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise TingpaiError(
                    "{setting} must be from {least} to {most:,}, not {value}",
                    setting=_NAMES[name],
                    least=least,
                    most=most,
                    value=getattr(self, name),
                )
        for name in ("epochs", "learning_rate"):
            if not 0 < getattr(self, name) < math.inf:
                raise TingpaiError(
                    "{setting} must be above 0, not {value}",
                    setting=_NAMES[name],
                    value=getattr(self, name),
                )


@dataclass(frozen=True, slots=True)
class Accuracy:
    samples: int
    accuracy: float


@dataclass(frozen=True, slots=True)
class Validation:
    samples_seen: int
    loss: float
    accuracy: float
    by_kind: dict[str, Accuracy]  # by the kind of action that was played


@dataclass(frozen=True, slots=True)
class TrainingResult:
    bot: str  # the name to give `arena` or `make_bot`
    weights: str
    onnx: str
    parameters: int
    samples_seen: int
    seconds: float  # over all the sittings of the run
    loading_seconds: float  # the part of them spent waiting for data
    validation: Validation | None  # None if no game was held out
