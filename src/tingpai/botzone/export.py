"""Packs a network and the standalone player into a zip that the site runs."""

from __future__ import annotations

import io
import json
import zipfile
from pathlib import Path

import numpy as np

from tingpai.errors import TingpaiError
from tingpai.files import atomic_file
from tingpai.nets.encoders import BASIC_ACTIONS, GRID, STARTER_KIT
from tingpai.nets.resnet import Network
from tingpai.rules.actions import Action, ActionKind
from tingpai.tiles import TILES

# The site gives 256 MB. Loading takes about 12 bytes a parameter, on top of Python and NumPy.
MAX_PARAMETERS = 14_000_000
_PACKAGE = Path(__file__).parents[1]
_MAIN = """import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tingpai.botzone.standalone.main import main

main(os.path.dirname(os.path.abspath(__file__)))
"""


def export_bot(network: Network, path: Path, separate_weights: bool = False) -> list[Path]:
    """Write the zip; with `separate_weights`, also an .npz file for the site's storage."""
    if path.suffix.lower() != ".zip":
        raise TingpaiError(
            "the site takes a zip, so the name must end in .zip, not {name!r}", name=path.name
        )
    parameters = sum(tensor.size for tensor in network.tensors.values())
    if parameters > MAX_PARAMETERS:
        raise TingpaiError(
            "this network has {parameters:,} parameters, and the site's 256 MB holds about "
            "{most:,}; train a narrower one",
            parameters=parameters,
            most=MAX_PARAMETERS,
        )
    weights = io.BytesIO()
    np.savez(weights, **network.tensors)  # type: ignore[arg-type]
    apart = path.with_suffix(".npz")
    settings = {
        "format": "tingpai-export 1",
        "is_kit": network.encoder is STARTER_KIT,
        "moves": [_move(action) for action in network.encoder.actions[:BASIC_ACTIONS]],
        "weights": apart.name,
    }
    members = {"__main__.py": _MAIN.encode(), "settings.json": json.dumps(settings).encode()}
    # The real packages import compiled code, so the zip has empty ones in their place.
    members |= {f"tingpai/{folder}__init__.py": b"" for folder in ("", "nets/", "botzone/")}
    for source in [_PACKAGE / "nets/forward.py", *sorted(_PACKAGE.glob("botzone/standalone/*.py"))]:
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


def _move(action: Action) -> list[object]:
    if action.tile is None:
        return [action.text]
    if action.meld and action.kind is ActionKind.CHOW:
        return ["chow", GRID.index(action.tile), GRID.index(TILES[action.meld.tile + 1])]
    return [action.text.rpartition(" ")[0], GRID.index(action.tile)]
