"""The value network in NumPy, as judge/value runs it, and the steps that fit it."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tingpai.judge.value.inputs import LEGAL_ODDS, SIZES, is_running, sizes_for
from tingpai.learn.valuing.playouts import DEALT_IN, LOSS, WINS

Floats = NDArray[np.float32]
Tensors = dict[str, Floats]

_STAGE = SIZES["stage"][0]
_READS_INPUTS = {"first.weight", "direct.weight", "stage.weight"}
_DECAYING, _DECAY = ("first.weight", "second.weight", "verdict.weight"), 0.1
_LARGEST_LOG = 8
_LARGEST_ERROR = 16  # so that a rare limit hand does not throw the weights


def untrained(random: np.random.Generator) -> Tensors:
    """It plays for the families that could be legal, and has all else to learn."""
    tensors: Tensors = {}
    for name, (inputs, outputs) in SIZES.items():
        spread = {"first": 0.7, "second": 1.4}.get(name, 0) / np.sqrt(inputs)
        tensors[f"{name}.weight"] = random.normal(0, spread, (inputs, outputs)).astype(np.float32)
        tensors[f"{name}.bias"] = np.zeros(outputs, np.float32)
    tensors["direct.weight"][LEGAL_ODDS] = 1.5
    tensors["direct.bias"][:] = -5
    tensors["stage.bias"][:] = -4, -1, -1
    return tensors


def for_table(alone: Tensors) -> Tensors:
    """A network for a whole table that begins with no use for the reader."""
    return _widened(alone, sizes_for(True, is_running(alone)))


def for_running(alone: Tensors) -> Tensors:
    """One for points that move in play, which begins with no use for what else it is told."""
    stage = {key: np.array(alone[key])[..., :LOSS] for key in ("stage.weight", "stage.bias")}
    return _widened(alone, sizes_for(False, True)) | stage


def _widened(alone: Tensors, sizes: dict[str, tuple[int, int]]) -> Tensors:
    tensors: Tensors = {}
    for name in ("first", "second", "verdict", "direct"):
        for key, shape in ((f"{name}.weight", sizes[name]), (f"{name}.bias", sizes[name][1:])):
            tensors[key], known = np.zeros(shape, np.float32), alone[key]
            place = np.s_[: len(known), -known.shape[-1] :]
            tensors[key][place[-known.ndim :]] = known
    if not is_running(alone):
        tensors["direct.weight"][:_STAGE, 0] = alone["stage.weight"][:, LOSS]
        tensors["direct.bias"][0] = alone["stage.bias"][LOSS]
    return tensors


def _layer(tensors: Tensors, name: str, values: Floats) -> Floats:
    result: Floats = values @ tensors[f"{name}.weight"]
    result += tensors[f"{name}.bias"]
    return result


def _forward(tensors: Tensors, inputs: Floats) -> tuple[Floats, Floats, Floats]:
    first = _layer(tensors, "first", inputs)
    second = _layer(tensors, "second", np.maximum(first, 0, out=first))
    of_hand = _layer(tensors, "verdict", np.maximum(second, 0, out=second))
    of_hand += _layer(tensors, "direct", inputs)
    if "stage.bias" in tensors:
        of_stage = _layer(tensors, "stage", inputs[:, :_STAGE])
    else:
        of_stage = np.zeros((len(inputs), LOSS), np.float32)
    return first, second, np.hstack([of_stage, of_hand])


def outputs_of(tensors: Tensors, inputs: Floats) -> Floats:
    return _forward(tensors, inputs)[2]


def gradients(tensors: Tensors, inputs: Floats, targets: Floats) -> Tensors:
    """Of the log loss of the two chances, and the Poisson loss of the three sums of money."""
    first, second, outputs = _forward(tensors, inputs)
    stated = np.exp(np.minimum(outputs, _LARGEST_LOG))
    for chance in (WINS, DEALT_IN):
        stated[:, chance] /= 1 + stated[:, chance]
    if not is_running(tensors):
        stated[:, LOSS] *= 1 - stated[:, WINS]  # The network gives the loss of not winning.
    errors: Floats = np.clip(stated - targets, -_LARGEST_ERROR, _LARGEST_ERROR) * (targets >= 0)
    errors /= len(inputs)
    of_stage, of_hand = np.hsplit(errors, [-len(tensors["direct.bias"])])
    at_second = of_hand @ tensors["verdict.weight"].T * (second > 0)
    at_first = at_second @ tensors["second.weight"].T * (first > 0)
    found: Tensors = {}
    for name, values, error in (
        ("first", inputs, at_first),
        ("second", first, at_second),
        ("verdict", second, of_hand),
        ("direct", inputs, of_hand),
        ("stage", inputs[:, :_STAGE], of_stage),
    ):
        if f"{name}.bias" in tensors:
            found[f"{name}.weight"], found[f"{name}.bias"] = values.T @ error, error.sum(0)
    return found


class Learner:
    """Adam, in coordinates where the inputs are uncorrelated: their four lanes nearly agree."""

    def __init__(self, tensors: Tensors) -> None:
        self.tensors = {name: each.copy() for name, each in tensors.items()}
        self._means = {name: np.zeros_like(each) for name, each in tensors.items()}
        self._squares = {name: np.zeros_like(each) for name, each in tensors.items()}
        self._whitening: Tensors = {}
        self._steps = 0

    def adapt_to(self, inputs: Floats) -> None:
        moments = (inputs.T @ inputs / len(inputs)).astype(np.float64)
        for name in _READS_INPUTS & self.tensors.keys():
            size = len(self.tensors[name])
            scales, axes = np.linalg.eigh(moments[:size, :size])
            whitening = axes / np.sqrt(scales + 0.01) @ axes.T
            self._whitening[name] = whitening.astype(np.float32)

    def step(self, inputs: Floats, targets: Floats, rate: float) -> None:
        self._steps += 1
        rate *= min(self._steps / 100, 1) * (1 - 0.99**self._steps) ** 0.5
        for name, gradient in gradients(self.tensors, inputs, targets).items():
            whitening = self._whitening.get(name)
            gradient = gradient if whitening is None else whitening @ gradient
            self._means[name] += 0.1 * (gradient - self._means[name])
            self._squares[name] += 0.01 * (gradient**2 - self._squares[name])
            change = rate * self._means[name] / (np.sqrt(self._squares[name]) + 1e-8)
            self.tensors[name] -= change if whitening is None else whitening @ change
            if name in _DECAYING:
                self.tensors[name] *= 1 - _DECAY * rate
