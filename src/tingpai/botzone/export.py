"""Packs a network and the standalone player into a zip that the site runs."""

from __future__ import annotations

import io
import json
import zipfile
from pathlib import Path
from typing import Any, Literal

import numpy as np

from tingpai.bots.portable import LEAST_LOG, RESNET_SAY
from tingpai.errors import TingpaiError
from tingpai.files import atomic_file
from tingpai.judge.value.choosing import judge_for
from tingpai.judge.value.inputs import is_running
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.weights import ValueWeights
from tingpai.judge.weights import shipped_master
from tingpai.nets.encoders import BASIC_ACTIONS, GRID, STARTER_KIT, OwnEncoder
from tingpai.nets.resnet import Network, load_network
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.loading import load_rules
from tingpai.tiles import TILES

# The site gives 256 MB. Loading takes about 12 bytes a parameter, on top of Python and NumPy.
MAX_PARAMETERS = 14_000_000
# The site asks that data go in the user's storage, and names no size.
MOST_BYTES_IN_ZIP = 4_000_000
_PACKAGE = Path(__file__).parents[1]
_MAIN = """import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tingpai.botzone.standalone.main import main

main(os.path.dirname(os.path.abspath(__file__)))
"""


def export_bot(
    network: Network | ValueWeights | Literal["master"], path: Path, separate_weights: bool = False
) -> list[Path]:
    """Write the zip; and, if asked or if the weights are large, a file for the site's storage."""
    if path.suffix.lower() != ".zip":
        raise TingpaiError(
            "the site takes a zip, so the name must end in .zip, not {name!r}", name=path.name
        )
    settings, tensors = contents_of(network)
    weights, apart = io.BytesIO(), path.with_suffix(".npz")
    np.savez(weights, **tensors)
    separate_weights |= weights.tell() > MOST_BYTES_IN_ZIP
    settings |= {"format": "tingpai-export 1", "weights": apart.name}
    members = {"__main__.py": _MAIN.encode(), "settings.json": json.dumps(settings).encode()}
    # The real packages import compiled code, so the zip has empty ones in their place.
    members |= {f"tingpai/{folder}__init__.py": b"" for folder in ("", "nets/", "botzone/")}
    shipped = [_PACKAGE / "nets/forward.py", _PACKAGE / "nets/linked.py"]
    for source in [*shipped, *sorted(_PACKAGE.glob("botzone/standalone/*.py"))]:
        members[source.relative_to(_PACKAGE.parent).as_posix()] = source.read_bytes()
    if separate_weights:
        with atomic_file(apart) as file:
            file.write(weights.getvalue())
    else:
        members[apart.name] = weights.getvalue()
    with atomic_file(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return [path, apart] if separate_weights else [path]


def contents_of(
    network: Network | ValueWeights | Literal["master"],
) -> tuple[dict[str, object], dict[str, Any]]:
    """The settings and the tensors."""
    if isinstance(network, Network):
        return _network_settings(network), network.tensors
    if isinstance(network, ValueWeights):
        return _value_settings(network), network.tensors
    rules, resnet = load_rules("botzone"), load_network(None)
    judge, (master, _) = judge_for(rules).weights, shipped_master(rules)
    settings = _value_settings(judge) | {
        "reader": [master.unit, judge.calibration.risk],
        "resnet": _network_settings(resnet),
        # The engine's points are tempered, and these are not.
        "resnet_say": [RESNET_SAY / judge.calibration.loss[0], LEAST_LOG],
    }
    reader = {name: each for name, each in master.tensors.items() if name.startswith("reader.")}
    named = {f"resnet.{name}": each for name, each in resnet.tensors.items()}
    return settings, judge.tensors | reader | named


def _value_settings(weights: ValueWeights) -> dict[str, object]:
    if is_running(weights.tensors):
        raise TingpaiError(
            "this judge is for the rules {name}, and the site plays botzone", name=weights.rules
        )
    return {"family_points": Valuer(load_rules("botzone"), weights).family_points}


def _network_settings(network: Network) -> dict[str, object]:
    if isinstance(network.encoder, OwnEncoder):
        raise TingpaiError(
            "the encoder {name} needs the engine, which the site cannot run",
            name=network.encoder.name,
        )
    parameters = sum(tensor.size for tensor in network.tensors.values())
    if parameters > MAX_PARAMETERS:
        raise TingpaiError(
            "this network has {parameters:,} parameters, and the site's 256 MB holds about "
            "{most:,}; train a narrower one",
            parameters=parameters,
            most=MAX_PARAMETERS,
        )
    moves = [_move(action) for action in network.encoder.actions[:BASIC_ACTIONS]]
    return {"is_kit": network.encoder is STARTER_KIT, "moves": moves}


def _move(action: Action) -> list[object]:
    if action.tile is None:
        return [action.text]
    if action.meld and action.kind is ActionKind.CHOW:
        return ["chow", GRID.index(action.tile), GRID.index(TILES[action.meld.tile + 1])]
    return [action.text.rpartition(" ")[0], GRID.index(action.tile)]
