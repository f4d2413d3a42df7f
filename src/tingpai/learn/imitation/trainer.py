"""The loop that fits a ResNet to a data set's decisions."""

from __future__ import annotations

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.tensorboard.writer import SummaryWriter

from tingpai.errors import TingpaiError
from tingpai.learn.imitation import checkpoints
from tingpai.learn.imitation.dataset import Dataset
from tingpai.learn.imitation.linked import LinkedResNet
from tingpai.learn.imitation.models import ResNet
from tingpai.learn.imitation.recipe import Accuracy, Recipe, TrainingResult, Validation
from tingpai.learn.imitation.samples import Batch
from tingpai.messages import Message
from tingpai.nets.resnet import FILE_NAME, Network, linked_shape
from tingpai.rules.actions import ActionKind

CHECKPOINT, ONNX_FILE, CURVES = "checkpoint.safetensors", "model.onnx", "tensorboard"
CHECKPOINT_SECONDS = 60.0
_WARM_UP = 0.02
_WEIGHT_DECAY = 0.05
_STEPS_A_POINT = 50  # of the training curve
_VALIDATIONS = 10
# Checks along the way take only this many samples, so that they cost little.
_QUICK_SAMPLES = 8192


@dataclass(slots=True)
class _Standing:
    seen: int = 0
    seconds: float = 0.0
    loading_seconds: float = 0.0


def pick_device(name: str | None) -> torch.device:
    if name is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.empty(1, device=name).device
    except (AssertionError, ImportError, RuntimeError) as error:
        cause = str(error).splitlines()[0]
        raise TingpaiError(
            "cannot train on the device {name!r}: {cause}", name=name, cause=cause
        ) from None


@contextmanager
def using_threads(count: int | None) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count or before)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """A first Ctrl-C sets the event, so that no step is cut in half. A second raises as usual."""
    asked = threading.Event()
    is_ours = threading.current_thread() is threading.main_thread()
    if not is_ours or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield asked
        return

    def note(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, note)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


class Trainer:
    """Takes up from the folder's checkpoint, if it has one."""

    def __init__(
        self, data: Dataset, folder: Path, recipe: Recipe, start: Network | None, device: str | None
    ) -> None:
        self.data, self.folder, self.recipe = data, folder, recipe
        self.device = pick_device(device)
        self.total = max(round(recipe.epochs * data.samples()), 1)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(recipe.seed % (1 << 63))
            self.model: nn.Module
            if shape := start and linked_shape(start.tensors):
                self.model = LinkedResNet(data.encoder, data.action_count, *shape)
            else:
                self.model = ResNet(data.encoder, data.action_count, recipe.depth, recipe.width)
        if start:
            checkpoints.set_tensors(self.model, start.tensors, Message("the file to start from"))
        self.model.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        kernels = [each for each in self.model.parameters() if each.dim() in (2, 4)]
        others = [each for each in self.model.parameters() if each.dim() not in (2, 4)]
        groups: list[dict[str, Any]] = [{"params": kernels}, {"params": others, "weight_decay": 0}]
        self.optimiser = torch.optim.AdamW(groups, weight_decay=_WEIGHT_DECAY, fused=True)
        self.standing = _Standing()
        if (folder / CHECKPOINT).exists():
            facts = checkpoints.load_checkpoint(folder / CHECKPOINT, self.model, self.optimiser)
            self.standing = _Standing(**facts["standing"])

    def run(
        self, progress: Callable[[int, int], object], on_validation: Callable[[Validation], object]
    ) -> TrainingResult:
        standing = self.standing
        with (
            SummaryWriter(str(self.folder / CURVES), purge_step=standing.seen + 1) as curves,
            _deferred_interrupt() as interrupt,
        ):
            saved = time.monotonic()
            losses = []
            progress(standing.seen, self.total)
            for batch in self._timed_batches():
                stage = _VALIDATIONS * standing.seen // self.total
                losses.append(self._step(batch))
                standing.seen += len(batch.actions)
                progress(min(standing.seen, self.total), self.total)
                if len(losses) == _STEPS_A_POINT or standing.seen >= self.total:
                    self._plot_loss(curves, torch.stack(losses).mean().item())
                    losses.clear()
                if stage < _VALIDATIONS * standing.seen // self.total < _VALIDATIONS and (
                    check := self._validate(curves, _QUICK_SAMPLES)
                ):
                    on_validation(check)
                stops = interrupt.is_set()
                if stops or time.monotonic() - saved >= CHECKPOINT_SECONDS:
                    self._save_checkpoint()
                    saved = time.monotonic()
                if stops:
                    raise KeyboardInterrupt
            self._save_checkpoint()
            return self._finish(self._validate(curves, math.inf))

    def _timed_batches(self) -> Iterator[Batch]:
        recipe, standing = self.recipe, self.standing
        while standing.seen < self.total:
            epoch, skip = divmod(standing.seen, self.data.samples())
            seed = recipe.seed * 1_000_003 + epoch
            asked = time.monotonic()
            for batch in self.data.batches(
                recipe.batch_size, augment=recipe.augment, seed=seed, skip=skip
            ):
                standing.loading_seconds += time.monotonic() - asked
                yield batch
                standing.seconds += time.monotonic() - asked
                if standing.seen >= self.total:
                    return
                asked = time.monotonic()

    def _step(self, batch: Batch) -> Tensor:
        done = (self.standing.seen + len(batch.actions) / 2) / self.total
        schedule = max(min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)), 0)
        for group in self.optimiser.param_groups:
            # A short batch must not count as much as a whole one.
            share = len(batch.actions) / min(self.recipe.batch_size, self.data.samples())
            group["lr"] = self.recipe.learning_rate * schedule * share
        self.model.train()
        loss = nn.functional.cross_entropy(*self._logits_and_labels(batch))
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        self.optimiser.step()
        return loss.detach()

    def _logits_and_labels(self, batch: Batch) -> tuple[Tensor, Tensor]:
        states, masks, actions = (torch.from_numpy(array).to(self.device) for array in batch)
        halved = has_fast_bfloat16(self.device)
        dtype = torch.bfloat16 if halved else torch.float32
        with torch.autocast(self.device.type, torch.bfloat16, enabled=halved):
            return self.model(states.to(dtype, memory_format=torch.channels_last), masks), actions

    def _plot_loss(self, curves: SummaryWriter, loss: float) -> None:
        if not math.isfinite(loss):
            raise TingpaiError("training has diverged; try a lower learning rate, in a new folder")
        curves.add_scalar("loss/train", loss, self.standing.seen)

    @torch.no_grad()
    def _validate(self, curves: SummaryWriter, limit: float) -> Validation | None:
        self.model.eval()
        played = np.zeros(self.data.action_count)
        matched = np.zeros(self.data.action_count)
        loss = 0.0
        for batch in self.data.batches(self.recipe.batch_size, "validation"):
            logits, labels = self._logits_and_labels(batch)
            loss += nn.functional.cross_entropy(logits, labels, reduction="sum").item()
            np.add.at(played, batch.actions, 1)
            np.add.at(matched, batch.actions, (logits.argmax(1) == labels).cpu().numpy())
            if played.sum() >= limit:
                break
        if not played.any():
            return None
        kinds = np.array([action.kind for action in self.data.encoder.actions[: len(played)]])
        by_kind = {
            str(kind): Accuracy(count, float(matched[kinds == kind].sum() / count))
            for kind in ActionKind
            if (count := int(played[kinds == kind].sum()))
        }
        seen, count = self.standing.seen, int(played.sum())
        check = Validation(seen, loss / count, float(matched.sum() / count), by_kind)
        curves.add_scalar("loss/validation", check.loss, seen)
        curves.add_scalar("accuracy/all", check.accuracy, seen)
        for name, each in by_kind.items():
            curves.add_scalar(f"accuracy/{name}", each.accuracy, seen)
        curves.flush()
        return check

    def _save_checkpoint(self) -> None:
        facts = {"standing": asdict(self.standing)}
        checkpoints.save_checkpoint(self.folder / CHECKPOINT, self.model, facts, self.optimiser)

    def _finish(self, check: Validation | None) -> TrainingResult:
        data, weights, onnx = self.data, self.folder / FILE_NAME, self.folder / ONNX_FILE
        facts = {
            "encoder": data.encoder.name,
            "rules": data.manifest.rules,
            "games": data.games(),
            "samples": data.samples(),
            "recipe": asdict(self.recipe),
            "validation": check and asdict(check),
        }
        checkpoints.save_resnet(weights, self.model, facts)
        checkpoints.export_onnx(onnx, self.model, data.encoder, data.action_count)
        return TrainingResult(
            f"resnet@{weights}",
            str(weights),
            str(onnx),
            sum(each.numel() for each in self.model.parameters()),
            self.standing.seen,
            self.standing.seconds,
            self.standing.loading_seconds,
            check,
        )


def has_fast_bfloat16(device: torch.device) -> bool:
    """Where the hardware lacks it, it is emulated, and slower than full precision."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
