"""Weights as safetensors files, whose header says what they are. No pickle is ever loaded."""

from __future__ import annotations

import hashlib
import json
import math
import os
import struct
from array import array
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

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


def read_weights(
    path: str | os.PathLike[str], format: str, *later: str
) -> tuple[dict[str, Any], Tensors]:
    """The facts in the header, and the tensors. `format` is a name and a version.

    `later` are other versions that are read too.
    """
    from safetensors import SafetensorError
    from safetensors.numpy import load

    return _read(path, format, load, SafetensorError, later)


def read_plain_weights(
    path: str | os.PathLike[str], format: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The same for floats, as memory views of 32-bit ones.

    It needs no library: NumPy would double a command's start-up, and safetensors has no build for
    a browser.
    """
    facts, stored = _read(path, format, _stored_tensors, OverflowError)
    try:
        return facts, {name: each.as_floats() for name, each in stored.items()}
    except (OverflowError, TypeError, ValueError, struct.error) as error:
        raise _damage(os.fspath(path), error) from None


def read_facts(path: Path) -> dict[str, Any]:
    """Of a shipped file, with its tensors unread and unchecked."""
    with path.open("rb") as file:
        length = file.read(_LENGTH_BYTES)
        return _facts(length + file.read(int.from_bytes(length, "little")))


def are_finite(tensors: Mapping[str, memoryview]) -> bool:
    return all(math.isfinite(sum(each.cast("B").cast("f"))) for each in tensors.values())


class _Stored(NamedTuple):
    data: bytes
    kind: str
    shape: list[int]

    def tobytes(self) -> bytes:
        return self.data

    def as_floats(self) -> Any:
        data = self.data
        if self.kind == "F16":
            data = array("f", struct.unpack(f"<{len(data) // 2}e", data)).tobytes()
        elif self.kind != "F32":
            raise TypeError(self.kind)
        return memoryview(data).cast("f", self.shape)


def _stored_tensors(data: bytes) -> dict[str, _Stored]:
    header, start = _header(data)
    found = {}
    for name in header.keys() - {"__metadata__"}:
        entry = header[name]
        begin, end = entry["data_offsets"]
        stored = data[start + begin : start + end]
        found[name] = _Stored(stored, entry["dtype"], entry["shape"])
    return found


def _read(
    path: str | os.PathLike[str],
    format: str,
    load: Callable[[bytes], dict[str, Any]],
    its_error: type[Exception],
    later: tuple[str, ...] = (),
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
    except (its_error, KeyError, TypeError, ValueError, RecursionError) as error:
        if data.startswith(_PICKLES):
            raise TingpaiError(
                "{name} is a pickle, which can run any code and is never loaded; give the "
                "model.safetensors that `tingpai train` wrote",
                name=name,
            ) from None
        raise _damage(name, error) from None
    facts = _facts(data)
    if facts.get("format") not in (format, *later):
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


def _damage(name: str, error: Exception) -> TingpaiError:
    return TingpaiError(
        "{name} is damaged, or is not a safetensors file ({error})", name=name, error=error
    )


def _header(data: bytes) -> tuple[dict[str, Any], int]:
    """And the place where it ends."""
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES], "little")
    return dict(json.loads(data[_LENGTH_BYTES:end])), end


def _facts(data: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(_header(data)[0]["__metadata__"]["tingpai"]))
    except (KeyError, TypeError, ValueError, RecursionError):
        return {}


def _digest(tensors: Tensors) -> str:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(name.encode() + tensors[name].tobytes())
    return digest.hexdigest()
