"""The forward pass, in NumPy, of a ResNet whose three suits share their weights.

`botzone export` ships this file as it is, so it must run on Python 3.6 and import only NumPy.
"""

from typing import Any, Dict

import numpy as np

Array = Any

ROWS, COLUMNS, SUITS = 4, 9, 3
# Which of two biases each row gets: the suits', or the honours'.
KIND_OF_ROW = [0, 0, 0, 1]


class LinkedForward:
    """Takes the tensors of a weights file, by name."""

    def __init__(self, tensors: Dict[str, Array]) -> None:
        self._weights = {name: tensor.astype(np.float32).T for name, tensor in tensors.items()}
        self._slots = tensors["slots"]

    def logits(self, state: Array) -> Array:
        """A score for every action, legal or not, from one state's planes."""
        weights = self._weights
        cells = state.reshape(-1, ROWS, COLUMNS).T.swapaxes(0, 1).astype(np.float32)
        cells = cells @ weights["stem.weight"] + weights["cell_bias"].T[KIND_OF_ROW]
        number = 0
        while f"blocks.{number}.along" in weights:
            along, across, overall, bias, out = (
                weights[f"blocks.{number}.{name}"]
                for name in ("along", "across", "overall", "bias", "out")
            )
            suits = cells[:SUITS].sum(axis=0, keepdims=True)
            shared = (_summary(cells) @ overall + bias).reshape(2, 1, -1)[KIND_OF_ROW]
            change = _convolve(cells, along) + shared
            change[:SUITS] += _convolve(suits, across)
            cells = cells + _convolve(np.maximum(change, 0), out)
            number += 1
        cells = np.maximum(cells, 0)
        by_tile = cells.reshape(ROWS * COLUMNS, -1) @ weights["by_tile.weight"]
        by_tile += weights["by_tile.bias"]
        overall = _summary(cells) @ weights["overall.weight"] + weights["overall.bias"]
        return np.concatenate([by_tile.T.ravel(), overall])[self._slots]


def _summary(cells: Array) -> Array:
    rows = cells.mean(axis=1)
    return np.concatenate([rows[:SUITS].sum(axis=0), rows[SUITS]])


def _convolve(cells: Array, matrix: Array) -> Array:
    """Each rank with its two neighbours."""
    padded = np.pad(cells, ((0, 0), (1, 1), (0, 0)), "constant")
    windows = np.concatenate([padded[:, step : step + COLUMNS] for step in range(3)], axis=2)
    return (windows.reshape(-1, len(matrix)) @ matrix).reshape(len(cells), COLUMNS, -1)
