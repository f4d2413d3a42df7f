"""What a training run writes: checkpoints, the finished weights, and ONNX."""

from __future__ import annotations

import io
import logging
import warnings
from collections.abc import Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from tingpai.errors import TingpaiError
from tingpai.files import atomic_file
from tingpai.nets import resnet
from tingpai.nets.encoders import Encoder
from tingpai.nets.weight_files import Tensors, read_weights, write_weights

FORMAT = "tingpai-checkpoint 1"
_KERNELS = ("conv.weight", ".along", ".across", ".overall", ".out")


def tensors_of(model: nn.Module) -> Tensors:
    return {name: value.detach().cpu().numpy() for name, value in model.state_dict().items()}


def set_tensors(model: nn.Module, tensors: Tensors, source: object) -> None:
    own = model.state_dict()
    for name in sorted(own.keys() | tensors.keys()):
        if name not in own or name not in tensors or own[name].shape != tensors[name].shape:
            raise TingpaiError(
                "{source} holds a network of another shape (see its {name})",
                source=source,
                name=name,
            )
    model.load_state_dict({name: torch.tensor(np.asarray(each)) for name, each in tensors.items()})


def save_checkpoint(
    path: Path, model: nn.Module, facts: Mapping[str, object], *optimisers: torch.optim.Optimizer
) -> None:
    moments = {
        f"{_prefix(place)}{number}.{name}": value.cpu().numpy()
        for place, optimiser in enumerate(optimisers)
        for number, state in optimiser.state_dict()["state"].items()
        for name, value in state.items()
    }
    write_weights(path, FORMAT, facts, tensors_of(model) | moments)


def _prefix(place: int) -> str:
    return f"optimiser{place or ''}."


def load_checkpoint(
    path: Path, model: nn.Module, *optimisers: torch.optim.Optimizer
) -> dict[str, Any]:
    try:
        facts, tensors = read_weights(path, FORMAT)
    except TingpaiError as error:
        raise TingpaiError("{error}; restore it, or give a new folder", error=error) from None
    for place, optimiser in enumerate(optimisers):
        _take_moments(tensors, _prefix(place), optimiser)
    set_tensors(model, tensors, path)
    return facts


def _take_moments(tensors: Tensors, prefix: str, optimiser: torch.optim.Optimizer) -> None:
    state: dict[int, dict[str, torch.Tensor]] = {}
    for name in [name for name in tensors if name.startswith(prefix)]:
        number, moment = name.removeprefix(prefix).split(".")
        state.setdefault(int(number), {})[moment] = torch.tensor(tensors.pop(name))
    parameters = [each for group in optimiser.param_groups for each in group["params"]]
    for place, moments in state.items():
        for moment, value in moments.items():
            # The fused step takes moments to lie in memory as their parameter does.
            if value.dim() and place < len(parameters) and value.shape == parameters[place].shape:
                moments[moment] = torch.empty_like(parameters[place]).copy_(value)
    optimiser.load_state_dict({**optimiser.state_dict(), "state": state})


def save_resnet(path: Path, model: nn.Module, facts: Mapping[str, object]) -> None:
    """Kernels go in half precision, which halves the file. The model is rounded to match."""
    tensors = {
        name: value.astype(np.float16) if name.endswith(_KERNELS) else value
        for name, value in tensors_of(model).items()
    }
    set_tensors(model, tensors, path)
    format = resnet.LINKED_FORMAT if resnet.linked_shape(tensors) else resnet.FORMAT
    write_weights(path, format, facts, tensors)


def export_onnx(path: Path, model: nn.Module, encoder: Encoder, action_count: int) -> None:
    """Inputs `states` (float) and `masks` (bool), for a batch of any size; output `logits`."""
    example = torch.zeros(2, *encoder.shape), torch.ones(2, action_count, dtype=torch.bool)
    batch = {0: torch.export.Dim.DYNAMIC}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(), redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        program = torch.onnx.export(
            deepcopy(model).cpu().eval(),
            example,
            input_names=["states", "masks"],
            output_names=["logits"],
            dynamic_shapes=(batch, batch),
            dynamo=True,
        )
    assert program is not None
    graph = program.model_proto
    # The exporter notes the source file of each step, which would give away the user's folders.
    for node in graph.graph.node:
        del node.metadata_props[:]
    graph.metadata_props.add(key="encoder", value=encoder.name)
    with atomic_file(path) as file:
        file.write(graph.SerializeToString())
