"""ResNet-18, -34 and -50 for a board of 4 x 9 tiles.

The board is too small to halve, so every stage keeps its size and width. The head scores each
action at the cell of its tile, which needs far less data than a dense layer would.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

from tingpai.nets.encoders import CELLS, GRID, ROWS, Encoder
from tingpai.nets.forward import NORM_EPSILON
from tingpai.rules.actions import ACTIONS, WIN, Action, ActionKind
from tingpai.tiles import Tile

BLOCKS = {18: 8, 34: 16, 50: 16}
_EXPANSION = 2  # of a bottleneck block
_TILE_ACTIONS = ("discard", "kong", "concealed kong", "added kong", "pung", "declare", "chow")
MAPS = len(_TILE_ACTIONS) + 2  # a chow has three, by the place of the claimed tile
_ILLEGAL = -1e9


class Convolution(nn.Module):
    def __init__(self, inputs: int, outputs: int, size: int) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, size, padding=size // 2, bias=False)
        self.norm = nn.BatchNorm2d(outputs, NORM_EPSILON)

    def forward(self, cells: Tensor) -> Tensor:
        normalised: Tensor = self.norm(self.conv(cells))
        return normalised


class Block(nn.Module):
    def __init__(self, inputs: int, width: int, bottleneck: bool) -> None:
        super().__init__()
        self.outputs = width * _EXPANSION if bottleneck else width
        if bottleneck:
            shapes = [(inputs, width, 1), (width, width, 3), (width, self.outputs, 1)]
        else:
            shapes = [(inputs, width, 3), (width, width, 3)]
        layers = [Convolution(*shape) for shape in shapes]
        # Each block starts as the identity, so that depth does not slow the first steps.
        nn.init.zeros_(layers[-1].norm.weight)
        self.path = nn.ModuleList(layers)
        self.shortcut = Convolution(inputs, self.outputs, 1) if inputs != self.outputs else None

    def forward(self, cells: Tensor) -> Tensor:
        change = cells
        for number, layer in enumerate(self.path):
            change = layer(torch.relu_(change) if number else change)
        return torch.relu_(change + (self.shortcut(cells) if self.shortcut else cells))


class ResNet(nn.Module):
    slots: Tensor

    def __init__(self, encoder: Encoder, action_count: int, depth: int, width: int) -> None:
        super().__init__()
        self.stem = Convolution(encoder.planes, width, 3)
        # Convolutions cannot otherwise tell the row of honours from a suit.
        self.cell_bias = nn.Parameter(0.5 * torch.randn(width, ROWS, CELLS // ROWS))
        blocks = [Block(width, width, depth == 50)]
        while len(blocks) < BLOCKS[depth]:
            blocks.append(Block(blocks[0].outputs, width, depth == 50))
        self.blocks = nn.Sequential(*blocks)
        self.by_tile = nn.Conv2d(blocks[0].outputs, maps_for(action_count), 1)
        self.overall = nn.Linear(blocks[0].outputs, 2)  # passing and winning
        self.register_buffer("slots", slots_of(encoder, action_count))

    def forward(self, states: Tensor, masks: Tensor) -> Tensor:
        """Logits, in which no illegal action stands a chance."""
        stem = self.stem(states)
        cells = self.blocks(torch.relu(stem + self.cell_bias.to(stem.dtype)))
        return masked_logits(
            self.by_tile(cells), self.overall(cells.mean((2, 3))), self.slots, masks
        )


def masked_logits(by_tile: Tensor, overall: Tensor, slots: Tensor, masks: Tensor) -> Tensor:
    scores = torch.cat([by_tile.flatten(1), overall], 1)
    return torch.where(masks, scores.float().index_select(1, slots), _ILLEGAL)


def maps_for(action_count: int) -> int:
    """Opening choices take two more: for the gifts, and for the missing suit at its five."""
    return MAPS + 2 * (action_count == len(ACTIONS))


def slots_of(encoder: Encoder, action_count: int) -> Tensor:
    maps = maps_for(action_count)
    return torch.tensor([_slot(action, maps) for action in encoder.actions[:action_count]])


def _slot(action: Action, maps: int) -> int:
    """Where the head puts an action's score."""
    if action.suit:
        return (MAPS + 1) * CELLS + GRID.index(Tile.parse(f"5{action.suit}"))
    if action.tile is None:
        return maps * CELLS + (action is WIN)
    if action.kind is ActionKind.GIVE:
        return MAPS * CELLS + GRID.index(action.tile)
    kind = next(n for n, words in enumerate(_TILE_ACTIONS) if action.text.startswith(words))
    place = action.tile - action.meld.tile if action.meld else 0
    return (kind + place) * CELLS + GRID.index(action.tile)
