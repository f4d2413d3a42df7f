"""A trained policy network, as a file and as something to ask."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tingpai.errors import TingpaiError
from tingpai.messages import either
from tingpai.nets.encoders import (
    BASIC_ACTIONS,
    ENCODERS,
    WITH_DECLARATIONS,
    AnyEncoder,
    Encoder,
    get_encoder,
)
from tingpai.nets.forward import Forward
from tingpai.nets.linked import LinkedForward
from tingpai.nets.weight_files import SHIPPED, Tensors, read_weights
from tingpai.rules.actions import Action
from tingpai.table.game import View

FORMAT, LINKED_FORMAT = "tingpai-resnet 1", "tingpai-resnet 2"
FILE_NAME = "model.safetensors"
SHIPPED_RESNET = SHIPPED / "resnet.safetensors"


@dataclass(frozen=True, slots=True, eq=False)
class Network:
    """Get one from `load_network`. `facts` say how it was trained."""

    encoder: Encoder
    facts: dict[str, Any]
    tensors: Tensors = field(repr=False)
    _forward: Forward | LinkedForward = field(repr=False)

    @property
    def action_count(self) -> int:
        return len(self.tensors["slots"])

    def logits(self, state: NDArray[Any]) -> NDArray[np.float32]:
        """A score for every action, legal or not."""
        if np.shape(state) != self.encoder.shape:
            raise TingpaiError(
                "these weights are for the encoder {name}, whose states have the shape {shape}, "
                "not {given}",
                name=self.encoder.name,
                shape=self.encoder.shape,
                given=np.shape(state),
            )
        logits: NDArray[np.float32] = self._forward.logits(np.asarray(state))
        return logits

    def policy(self, view: View) -> dict[Action, float]:
        """The chance that it gives each legal action, the likeliest first."""
        known = self.action_count
        indices = sorted(i for i in map(self.encoder.index, view.legal_actions()) if i < known)
        scores = self.logits(self.encoder.encode(view))[indices].astype(np.float64)
        chances = np.exp(scores - scores.max(initial=-np.inf))
        chances /= chances.sum()
        return {
            self.encoder.actions[indices[place]]: float(chances[place])
            for place in np.argsort(-scores, kind="stable")
        }


def linked_shape(tensors: Tensors) -> tuple[int, int] | None:
    """The blocks and the width of a network whose suits share their weights; else None."""
    blocks = sum(name.endswith(".along") for name in tensors)
    return (blocks, len(tensors["stem.weight"])) if blocks else None


def load_network(
    path: str | os.PathLike[str] | None = None, encoder: AnyEncoder | None = None
) -> Network:
    """Read a weights file, a training run's folder, or the shipped `resnet`, which is the default.

    With `encoder`, weights for any other are refused.
    """
    file = Path("resnet" if path is None else path)
    if path is None or (str(file) == "resnet" and not file.exists()):
        file = SHIPPED_RESNET
    file = file / FILE_NAME if file.is_dir() else file
    if file.name == FILE_NAME and not file.exists() and file.with_name("settings.json").exists():
        raise TingpaiError(
            "the run in {folder} has not finished; repeat its train command", folder=file.parent
        )
    facts, tensors = read_weights(file, FORMAT, LINKED_FORMAT)
    trained_on = str(facts.get("encoder"))
    expected = list(ENCODERS) if encoder is None else [get_encoder(encoder).name]
    if trained_on not in expected and (encoder is not None or ":" not in trained_on):
        raise TingpaiError(
            "{file} holds weights for the encoder {trained_on!r}, not {choices}",
            file=file,
            trained_on=trained_on,
            choices=either(*expected),
        )
    own = get_encoder(encoder or trained_on)
    try:
        with np.errstate(all="ignore"):
            forward = LinkedForward(tensors) if linked_shape(tensors) else Forward(tensors)
            trial = forward.logits(np.ones(own.shape))
        if (
            tensors["stem.weight" if linked_shape(tensors) else "stem.conv.weight"].shape[1]
            != own.planes
        ):
            raise TingpaiError("they do not take {planes} planes", planes=own.planes)
        if trial.shape not in ((BASIC_ACTIONS,), (WITH_DECLARATIONS,), (len(own.actions),)):
            raise TingpaiError("they score {size} actions", size=trial.size)
        if not np.isfinite(trial).all():
            raise TingpaiError("some are not numbers")
    except (IndexError, KeyError, ValueError) as error:
        raise TingpaiError(
            "{file} holds no ResNet's weights for {name}: {error}",
            file=file,
            name=own.name,
            error=error,
        ) from None
    return Network(own, facts, tensors, forward)
