"""The student's network, and the steps that fit it to a teacher's values."""

from __future__ import annotations

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from tingpai.learn.distilling.teaching import Lessons
from tingpai.learn.imitation.linked import LinkedResNet
from tingpai.learn.imitation.trainer import has_fast_bfloat16

# A choice that loses this share of the stake is e times less likely in the soft target.
_SOFTNESS = 0.05
# The second term is the policy's expected loss, whose gradient is that of reinforcement learning
# with the teacher as a critic. It moves the last of the chance onto the best choice.
_REGRET_WEIGHT = 8.0
_WEIGHT_DECAY = 0.03


class Pupil:
    def __init__(self, model: LinkedResNet, device: torch.device) -> None:
        self.model, self._device = model.to(device), device
        matrices = [each for each in model.blocks.parameters() if each.dim() == 2]
        others = [each for each in model.parameters() if all(each is not m for m in matrices)]
        self.optimisers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0, fused=True),
            torch.optim.Muon(matrices, weight_decay=_WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        ]

    @torch.no_grad()
    def choose(self, states: NDArray[np.int8], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        return self._logits(states, masks).argmax(1).cpu().numpy()

    def learn(self, lessons: Lessons, rate: float) -> float:
        masks, losses, stakes = (torch.from_numpy(each).to(self._device) for each in lessons[1:])
        chances = self._logits(lessons.states, lessons.masks).log_softmax(1)
        wanted = torch.where(masks, -losses / _SOFTNESS, -torch.inf).softmax(1)
        each = (_REGRET_WEIGHT * chances.exp() * losses - wanted * chances).sum(1)
        # A choice matters as its stake does, but hopeless hands teach the same shapes.
        loss = (each * stakes.sqrt()).mean()
        torch.autograd.backward(loss)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        return loss.item()

    def _logits(self, states: NDArray[np.int8], masks: NDArray[np.bool_]) -> Tensor:
        halved = has_fast_bfloat16(self._device)
        planes = torch.from_numpy(states).to(self._device)
        planes = planes.to(
            torch.bfloat16 if halved else torch.float32, memory_format=torch.channels_last
        )
        with torch.autocast(self._device.type, torch.bfloat16, enabled=halved):
            logits: Tensor = self.model(planes, torch.from_numpy(masks).to(self._device))
        return logits
