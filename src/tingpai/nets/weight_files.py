"""Weights as safetensors files, whose header says what they are. No pickle is ever loaded."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from safetensors import SafetensorError, deserialize

from tingpai.errors import TingpaiError
from tingpai.files import atomic_file
from tingpai.messages import cause_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

Tensors = dict[str, "NDArray[Any]"]

SHIPPED = Path(__file__).with_name("weights")
MAX_BYTES = 1 << 31
_PICKLES = (b"PK\x03\x04", b"\x80\x02\x8a", b"\x80\x03", b"\x80\x04\x95", b"\x80\x05\x95")
_LENGTH_BYTES = 8


def write_weights(
    path: str | os.PathLike[str], format: str, facts: Mapping[str, object], tensors: Tensors
) -> None:
    import numpy as np
    from safetensors.numpy import save

    # One key, because safetensors writes several in a random order.
    header = json.dumps({"format": format, **facts, "sha256": _digest(tensors)})
    packed = {name: np.require(tensor, requirements="C") for name, tensor in tensors.items()}
    with atomic_file(path) as file:
        file.write(save(packed, {"tingpai": header}))


def read_weights(path: str | os.PathLike[str], format: str) -> tuple[dict[str, Any], Tensors]:
    """The facts in the header, and the tensors. `format` is a name and a version."""
    from safetensors.numpy import load

    return _read(path, format, load)


def read_plain_weights(
    path: str | os.PathLike[str], format: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The same for 32-bit floats, as memory views: NumPy would double a command's start-up."""

    def load(data: bytes) -> dict[str, Any]:
        return {
            name: memoryview(bytes(each["data"])).cast("f", each["shape"])
            for name, each in deserialize(data)  # type: ignore[no-untyped-call]
        }

    return _read(path, format, load)


def _read(
    path: str | os.PathLike[str], format: str, load: Callable[[bytes], dict[str, Any]]
) -> tuple[dict[str, Any], dict[str, Any]]:
    name = os.fspath(path)
    try:
        if Path(path).stat().st_size > MAX_BYTES:
            raise TingpaiError(
                "{name} is over {most} GB, which no weights are", name=name, most=MAX_BYTES >> 30
            )
        data = Path(path).read_bytes()
    except OSError as error:
        raise TingpaiError(
            "cannot read {name}: {cause}", name=name, cause=cause_of(error)
        ) from error
    try:
        tensors = load(data)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        if data.startswith(_PICKLES):
            raise TingpaiError(
                "{name} is a pickle, which can run any code and is never loaded; give the "
                "model.safetensors that `tingpai train` wrote",
                name=name,
            ) from None
        raise TingpaiError(
            "{name} is damaged, or is not a safetensors file ({error})", name=name, error=error
        ) from None
    facts = _facts(data)
    if facts.get("format") != format:
        if "format" in facts:
            raise TingpaiError(
                "{name} holds {found!r}, and {format!r} is needed here",
                name=name,
                found=facts["format"],
                format=format,
            )
        raise TingpaiError(
            "{name} was not written by tingpai, and {format!r} is needed here",
            name=name,
            format=format,
        )
    if facts.pop("sha256", None) != _digest(tensors):
        raise TingpaiError("{name} is damaged: its tensors do not match their checksum", name=name)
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
