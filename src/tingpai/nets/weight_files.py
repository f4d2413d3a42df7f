"""Weights as safetensors files, whose header says what they are. No pickle is ever loaded."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from tingpai.errors import TingpaiError
from tingpai.files import atomic_file

Tensors = dict[str, NDArray[Any]]

SHIPPED = Path(__file__).with_name("weights")
MAX_BYTES = 1 << 31
_PICKLES = (b"PK\x03\x04", b"\x80\x02\x8a", b"\x80\x03", b"\x80\x04\x95", b"\x80\x05\x95")
_LENGTH_BYTES = 8


def write_weights(
    path: str | os.PathLike[str], format: str, facts: Mapping[str, object], tensors: Tensors
) -> None:
    # One key, because safetensors writes several in a random order.
    header = json.dumps({"format": format, **facts, "sha256": _digest(tensors)})
    packed = {name: np.require(tensor, requirements="C") for name, tensor in tensors.items()}
    with atomic_file(path) as file:
        file.write(save(packed, {"tingpai": header}))


def read_weights(path: str | os.PathLike[str], format: str) -> tuple[dict[str, Any], Tensors]:
    """The facts in the header, and the tensors. `format` is a name and a version."""
    name = os.fspath(path)
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise TingpaiError(f"{name} is over {MAX_BYTES >> 30} GB, which no weights are")
        data = Path(path).read_bytes()
    except OSError as error:
        raise TingpaiError(f"cannot read {name}: {error.strerror or error}") from error
    try:
        tensors = load(data)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        if data.startswith(_PICKLES):
            raise TingpaiError(
                f"{name} is a pickle, which can run any code and is never loaded; "
                "give the model.safetensors that `tingpai train` wrote"
            ) from None
        raise TingpaiError(f"{name} is damaged, or is not a safetensors file ({error})") from None
    facts = _facts(data)
    if facts.get("format") != format:
        found = f"holds {facts['format']!r}" if "format" in facts else "was not written by tingpai"
        raise TingpaiError(f"{name} {found}, and {format!r} is needed here")
    if facts.pop("sha256", None) != _digest(tensors):
        raise TingpaiError(f"{name} is damaged: its tensors do not match their checksum")
    return facts, tensors


def _facts(data: bytes) -> dict[str, Any]:
    length = int.from_bytes(data[:_LENGTH_BYTES], "little")
    try:
        header = json.loads(data[_LENGTH_BYTES : _LENGTH_BYTES + length])
        return dict(json.loads(header["__metadata__"]["tingpai"]))
    except (KeyError, TypeError, ValueError, RecursionError):
        return {}


def _digest(tensors: Tensors) -> str:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(name.encode() + tensors[name].tobytes())
    return digest.hexdigest()
