"""Environments, data sets and training. Only `train` needs the `train` extra.

Whatever `__all__` does not list is internal, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tingpai.learn.aec import aec_env
    from tingpai.learn.batch import BatchEnv, Step
    from tingpai.learn.gym import gym_env
    from tingpai.learn.imitation.building import build_dataset
    from tingpai.learn.imitation.dataset import Dataset
    from tingpai.learn.imitation.generating import selfplay
    from tingpai.learn.imitation.recipe import Recipe
    from tingpai.learn.imitation.training import train
    from tingpai.nets.encoders import Encoder, get_encoder
    from tingpai.nets.resnet import Network, load_network

__all__ = [
    "BatchEnv",
    "Dataset",
    "Encoder",
    "Network",
    "Recipe",
    "Step",
    "aec_env",
    "build_dataset",
    "get_encoder",
    "gym_env",
    "load_network",
    "selfplay",
    "train",
]

# Imported when first used, since a worker needs only one of them.
_HOMES = {
    "BatchEnv": "learn.batch",
    "Dataset": "learn.imitation.dataset",
    "Encoder": "nets.encoders",
    "Network": "nets.resnet",
    "Recipe": "learn.imitation.recipe",
    "Step": "learn.batch",
    "aec_env": "learn.aec",
    "build_dataset": "learn.imitation.building",
    "get_encoder": "nets.encoders",
    "gym_env": "learn.gym",
    "load_network": "nets.resnet",
    "selfplay": "learn.imitation.generating",
    "train": "learn.imitation.training",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tingpai.learn' has no attribute {name!r}")
    return getattr(import_module(f"tingpai.{_HOMES[name]}"), name)
