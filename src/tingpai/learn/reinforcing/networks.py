"""The reader and the policy in torch, as `analysis/master` runs them, and their losses."""

from __future__ import annotations

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from tingpai.judge.sizes import PLACES, SIZES
from tingpai.learn.reinforcing.games import OTHER_SHARE, READY_SHARE
from tingpai.nets.symmetries import Symmetry
from tingpai.nets.weight_files import Tensors
from tingpai.tiles import KINDS, PLAYING_TILES

# The choice is made by small differences, so their loss counts for more than that of the level.
_GAP_WEIGHT = 3.0
_LEAST_SPREAD, _LEAST_GAP_SPREAD = 0.2, 0.1


class Dense(nn.Module):
    def __init__(self, name: str, start: list[float] | None = None) -> None:
        """With `start`, the layer begins by giving those outputs whatever it is shown."""
        super().__init__()
        inputs, outputs = SIZES[name]
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * (not start) / math.sqrt(inputs))
        self.bias = nn.Parameter(torch.tensor(start) if start else torch.zeros(outputs))

    def forward(self, values: Tensor) -> Tensor:
        return values @ self.weight + self.bias

    def joining(self, shared: Tensor, own: Tensor) -> Tensor:
        """For inputs whose first part is the same in every row of a sample."""
        first = shared.shape[-1]
        common = (shared @ self.weight[:first] + self.bias)[:, None]
        mine = own @ self.weight[first:]
        return mine + common.to(mine.dtype)


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = Dense("reader.first"), Dense("reader.second")
        self.hints = Dense("reader.hints", [-2.0, -1.0] + [0.0] * (SIZES["reader.hints"][1] - 2))
        self.tile = Dense("reader.tile")
        self.verdict = Dense("reader.verdict", [-3.0, -0.3, -2.0, -2.5])

    def forward(self, facts: Tensor, planes: Tensor) -> tuple[Tensor, Tensor]:
        """The odds of being ready and of winning; and the four outputs for each tile."""
        table = torch.cat([facts, planes[:, : PLACES["table_planes"]].flatten(1)], 1)
        hints = self.hints(torch.relu(self.second(torch.relu(self.first(table)))))
        shared = hints[:, : PLACES["shared_hints"]]
        own = hints[:, PLACES["shared_hints"] :].unflatten(1, (KINDS, -1))
        inputs = torch.cat([own.to(planes.dtype), planes.transpose(1, 2)], 2)
        outputs = self.verdict(torch.relu(self.tile.joining(shared, inputs)))
        # All but the cost take a hint directly.
        return shared[:, :2], outputs + own[..., :4] * torch.tensor([1, 0, 1, 1])

    def losses(self, batch: list[Tensor], symmetry: Symmetry, halved: bool) -> dict[str, Tensor]:
        inputs, ready, wins, costs, held, discards = batch
        order = torch.tensor([symmetry.tile(tile) for tile in PLAYING_TILES])
        values = inputs.to(torch.bfloat16 if halved else torch.float32) / 4
        planes = values[:, PLACES["facts"] :].reshape(len(values), -1, KINDS)[:, :, order]
        if symmetry.mirror:
            sides = [PLACES["room_below"], PLACES["room_above"]]
            planes[:, sides] = planes[:, sides[::-1]]
        costs, held, discards = (labels[:, order].float() for labels in (costs, held, discards))
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            overall, by_tile = self(values[:, : PLACES["facts"]], planes)
        wins_on, log_cost, holds, lets_go = by_tile.float().unbind(2)
        unseen = 4 * planes[:, PLACES["unseen"]].float()
        # Undoes the favour that ready rivals had in the sampling.
        weight = torch.where(ready, OTHER_SHARE / READY_SHARE, 1.0)
        waits = (costs > 0).float()
        each = {
            "ready": log_loss(overall[:, 0].float(), ready.float(), reduction="none") * weight,
            "wins": log_loss(overall[:, 1].float(), wins.float(), reduction="none") * weight,
            "deal_in": log_loss(wins_on, waits, reduction="none").sum(1) * ready * 2,
            # The gamma loss, whose least is at the mean.
            "cost": ((costs * torch.exp(-log_cost) + log_cost) * waits).sum(1),
            "holds": (unseen * nn.functional.softplus(holds) - held * holds).sum(1) * weight / 4,
            "discards": log_loss(lets_go, discards, reduction="none").sum(1) * weight / 4,
        }
        return {name: loss.mean() for name, loss in each.items()}


class Policy(nn.Module):
    """It starts with no opinion of its own, which makes it the search exactly."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = Dense("policy.first"), Dense("policy.second")
        self.verdict = Dense("policy.verdict", [0.0, -1.0, -1.0, -1.5])

    def forward(self, table: Tensor, choices: Tensor) -> Tensor:
        hidden = torch.relu(self.second(torch.relu(self.first.joining(table, choices))))
        outputs: Tensor = self.verdict(hidden)
        return outputs

    def losses(self, batch: list[Tensor]) -> dict[str, Tensor]:
        table, choices, priors, wins, targets, forked, gaps = (each.float() for each in batch)
        value, win_odds, log_spread, log_gap_spread = self(table, choices).unbind(2)
        value = value + priors
        level, level_noise = _weighed(targets - value[:, 0], log_spread[:, 0], _LEAST_SPREAD)
        gap, gap_noise = _weighed(
            gaps - (value[:, 1] - value[:, 0]), log_gap_spread[:, 1], _LEAST_GAP_SPREAD
        )
        win_loss = log_loss(win_odds, wins, reduction="none")
        return {
            "gap": _GAP_WEIGHT * (forked * gap).mean(),
            "value": level.mean(),
            "win": (win_loss[:, 0] + forked * win_loss[:, 1]).mean(),
            "spread": 0.1 * (level_noise + forked * gap_noise).mean(),
        }


def _weighed(error: Tensor, log_spread: Tensor, least: float) -> tuple[Tensor, Tensor]:
    """The squared error over its usual size, and the loss by which that size is learnt."""
    variance = torch.exp(2 * log_spread) + least**2
    return error**2 / variance.detach(), error.detach() ** 2 / variance + variance.log()


class Networks(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.reader, self.policy = Reader(), Policy()

    def tensors(self) -> Tensors:
        return {name: np.array(value.numpy()) for name, value in self.state_dict().items()}
