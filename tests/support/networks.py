"""Networks with random weights, made without torch, and games to show them."""

from functools import cache

import numpy as np

import tingpai as tp
from tingpai.nets.encoders import GRID, get_encoder
from tingpai.nets.resnet import FORMAT
from tingpai.nets.weight_files import write_weights


def random_network(path, encoder="full-1", width=8, keen=0.0, seed=0):
    """`keen` is added to the score of every claim and kong."""
    rng = np.random.default_rng(seed)
    encoder = get_encoder(encoder)
    tensors = {"cell_bias": rng.normal(size=(width, 4, 9))}
    for name in ("stem", "blocks.0.path.0", "blocks.0.path.1"):
        inputs = encoder.planes if name == "stem" else width
        tensors[f"{name}.conv.weight"] = rng.normal(size=(width, inputs, 3, 3)) / 8
        for part, value in (("weight", 1), ("bias", 0), ("running_mean", 0), ("running_var", 1)):
            tensors[f"{name}.norm.{part}"] = np.full(width, value)
    tensors["by_tile.weight"] = rng.normal(size=(9, width, 1, 1))
    tensors["by_tile.bias"] = np.array([0] + [keen] * 8)
    tensors["overall.weight"], tensors["overall.bias"] = rng.normal(size=(2, width)), np.zeros(2)
    tensors = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
    maps = [
        0 if action.meld is None else 1 + index % 8 for index, action in enumerate(encoder.actions)
    ]
    tensors["slots"] = np.array(
        [
            9 * 36 if action.tile is None else 36 * number + GRID.index(action.tile)
            for action, number in zip(encoder.actions[:235], maps, strict=False)
        ]
    )
    write_weights(path, FORMAT, {"encoder": encoder.name}, tensors)
    return path


@cache
def played(rules, seed, bot="search"):
    return tp.play_game(tp.Game(rules, seed), [tp.make_bot(bot) for _ in range(4)]).record
