"""A ResNet whose three suits share their weights, as nets/linked.py runs it.

A block looks along each row, across the suits at nearby ranks, and at the whole table. So what it
learns of one suit it knows of all, and a pattern in three suits is seen in any order.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

from tingpai.learn.imitation.models import MAPS, masked_logits, slots_of
from tingpai.nets.encoders import Encoder
from tingpai.nets.linked import COLUMNS, KIND_OF_ROW, SUITS


def _matrix(outputs: int, inputs: int, spread: float) -> nn.Parameter:
    return nn.Parameter(spread / inputs**0.5 * torch.randn(outputs, inputs))


def _convolve(cells: Tensor, matrix: Tensor) -> Tensor:
    """Cells run by rank, sample, row and channel, in which order a processor convolves fastest.

    A kernel is kept as a matrix, which is what Muon takes.
    """
    kernel = matrix.view(len(matrix), 3, 1, -1).permute(0, 3, 1, 2)
    image = cells.flatten(1, 2).unsqueeze(0).permute(0, 3, 1, 2)
    return torch.conv2d(image, kernel, padding=(1, 0)).permute(0, 2, 3, 1).reshape(cells.shape)


def _summary(suits: Tensor, honours: Tensor) -> Tensor:
    return torch.cat([suits.mean(0).sum(1), honours.mean(0).sum(1)], 1)


class LinkedBlock(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.along, self.across = _matrix(width, 3 * width, 1), _matrix(width, 3 * width, 0.2)
        self.overall = _matrix(2 * width, 2 * width, 0.2)
        self.bias = nn.Parameter(torch.zeros(2 * width))
        self.out = _matrix(width, 3 * width, 0)  # so the block starts as the identity

    def forward(self, cells: Tensor) -> Tensor:
        suits, honours = torch.split(cells, SUITS, 2)
        suits = suits.sum(2, keepdim=True)
        shared = nn.functional.linear(_summary(suits, honours), self.overall, self.bias)
        for_suits, for_honours = torch.split(torch.unflatten(shared, 1, (2, -1)), 1, 1)
        for_suits = for_suits + _convolve(suits, self.across)
        rows = [*[for_suits] * SUITS, for_honours.expand_as(for_suits)]
        change = torch.relu_(_convolve(cells, self.along) + torch.cat(rows, 2))
        return cells + _convolve(change, self.out)


class LinkedResNet(nn.Module):
    slots: Tensor

    def __init__(self, encoder: Encoder, action_count: int, blocks: int, width: int) -> None:
        super().__init__()
        self.stem = nn.Linear(encoder.planes, width, bias=False)
        self.cell_bias = nn.Parameter(0.2 * torch.randn(2, COLUMNS, width))
        self.blocks = nn.Sequential(*(LinkedBlock(width) for _ in range(blocks)))
        self.by_tile = nn.Linear(width, MAPS)
        self.overall = nn.Linear(2 * width, 2)  # passing and winning
        self.register_buffer("slots", slots_of(encoder, action_count))

    def forward(self, states: Tensor, masks: Tensor) -> Tensor:
        cells = self.stem(states.permute(3, 0, 2, 1).contiguous())
        bias = self.cell_bias[KIND_OF_ROW].transpose(0, 1).unsqueeze(1).to(cells.dtype)
        cells = torch.relu(self.blocks(cells + bias))
        overall = self.overall(_summary(*torch.split(cells, SUITS, 2)))
        return masked_logits(self.by_tile(cells).permute(1, 3, 2, 0), overall, self.slots, masks)
