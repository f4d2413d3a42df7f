"""Packs a network and the standalone player into a zip that the site runs."""

from __future__ import annotations

import io
import json
import zipfile
from pathlib import Path

import numpy as np

from tingpai.errors import TingpaiError
from tingpai.files import atomic_file
from tingpai.judge.value.inputs import is_running
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.weights import ValueWeights
from tingpai.nets.encoders import BASIC_ACTIONS, GRID, STARTER_KIT, OwnEncoder
from tingpai.nets.resnet import Network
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
    network: Network | ValueWeights, path: Path, separate_weights: bool = False
) -> list[Path]:
    """Write the zip; and, if asked or if the weights are large, a file for the site's storage."""
    if path.suffix.lower() != ".zip":
        raise TingpaiError(
            "the site takes a zip, so the name must end in .zip, not {name!r}", name=path.name
        )
    settings = (
        _network_settings(network) if isinstance(network, Network) else _value_settings(network)
    )
    weights, apart = io.BytesIO(), path.with_suffix(".npz")
    np.savez(weights, **network.tensors)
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
