"""A ResNet's forward pass in NumPy.

`botzone export` ships this file as it is, so it must run on Python 3.6 and import only NumPy.
"""

from typing import Any, Dict, List, Optional, Tuple

import numpy as np

Array = Any
Layer = Tuple[Array, Array]

ROWS, COLUMNS = 4, 9
CELLS = ROWS * COLUMNS
NORM_EPSILON = 1e-5
# For each cell, the nine around it. One past the last cell stands for the zeros beyond the edge.
_NEIGHBOURS = np.array(
    [
        (row + down) * COLUMNS + column + right
        if 0 <= row + down < ROWS and 0 <= column + right < COLUMNS
        else CELLS
        for row in range(ROWS)
        for column in range(COLUMNS)
        for down in (-1, 0, 1)
        for right in (-1, 0, 1)
    ]
)


class Forward:
    """Takes the tensors of a weights file, by name."""

    def __init__(self, tensors: Dict[str, Array]) -> None:
        weights = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
        self._stem = _folded(weights, "stem")
        self._cell_bias = weights["cell_bias"].reshape(-1, CELLS).T
        self._blocks: List[Tuple[List[Layer], Optional[Layer]]] = []
        while f"blocks.{len(self._blocks)}.path.0.conv.weight" in weights:
            block = f"blocks.{len(self._blocks)}"
            path = [
                _folded(weights, f"{block}.path.{number}")
                for number in range(3)
                if f"{block}.path.{number}.conv.weight" in weights
            ]
            widens = f"{block}.shortcut.conv.weight" in weights
            self._blocks.append((path, _folded(weights, f"{block}.shortcut") if widens else None))
        self._by_tile = weights["by_tile.weight"][:, :, 0, 0].T, weights["by_tile.bias"]
        self._overall = weights["overall.weight"].T, weights["overall.bias"]
        self._slots = tensors["slots"]

    def logits(self, state: Array) -> Array:
        """A score for every action, legal or not, from one state's planes."""
        cells = state.reshape(-1, CELLS).T.astype(np.float32)
        cells = np.maximum(_convolve(cells, self._stem) + self._cell_bias, 0)
        for path, shortcut in self._blocks:
            change = _convolve(cells, path[0])
            for layer in path[1:]:
                change = _convolve(np.maximum(change, 0), layer)
            cells = np.maximum(change + (_convolve(cells, shortcut) if shortcut else cells), 0)
        by_tile = cells @ self._by_tile[0] + self._by_tile[1]
        overall = cells.mean(axis=0) @ self._overall[0] + self._overall[1]
        return np.concatenate([by_tile.T.ravel(), overall])[self._slots]


def _folded(weights: Dict[str, Array], name: str) -> Layer:
    """A convolution and its batch normalisation, as one matrix and one bias."""
    kernel = weights[f"{name}.conv.weight"]
    spread = np.sqrt(weights[f"{name}.norm.running_var"] + np.float32(NORM_EPSILON))
    scale = weights[f"{name}.norm.weight"] / spread
    matrix = kernel.transpose(2, 3, 1, 0).reshape(-1, len(kernel)) * scale
    bias = weights[f"{name}.norm.bias"] - weights[f"{name}.norm.running_mean"] * scale
    return np.ascontiguousarray(matrix), bias


def _convolve(cells: Array, layer: Layer) -> Array:
    matrix, bias = layer
    if len(matrix) != cells.shape[1]:
        padded = np.concatenate([cells, np.zeros_like(cells[:1])])
        cells = padded[_NEIGHBOURS].reshape(CELLS, -1)
    return cells @ matrix + bias
