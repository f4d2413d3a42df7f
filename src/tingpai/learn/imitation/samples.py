"""Decisions as packed arrays: from records, to and from a shard's bytes, and out as batches."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tingpai.errors import TingpaiError
from tingpai.messages import cause_of
from tingpai.nets.encoders import CELLS, ROWS, Encoder
from tingpai.nets.symmetries import SYMMETRIES, safe_symmetries
from tingpai.table.decisions import Decision, decisions
from tingpai.table.record import Record
from tingpai.tiles import SEATS

_NPY_HEADER_ROOM = 4096


class Batch(NamedTuple):
    states: NDArray[np.int8]  # samples, planes, 4, 9; in memory the planes come last
    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]


class Samples(NamedTuple):
    """A cell's planes are packed together, so that a symmetry moves whole rows of bytes."""

    states: NDArray[np.uint8]  # samples, cells, planes as bits
    masks: NDArray[np.uint8]  # samples, actions as bits
    actions: NDArray[np.uint16]
    symmetries: NDArray[np.uint16]  # a bit for each of SYMMETRIES that is safe to apply


def no_samples(encoder: Encoder, action_count: int) -> Samples:
    return Samples(
        np.empty((0, CELLS, -(-encoder.planes // 8)), np.uint8),
        np.empty((0, -(-action_count // 8)), np.uint8),
        np.empty(0, np.uint16),
        np.empty(0, np.uint16),
    )


def joined(parts: Iterable[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def samples_of(record: Record, seats: Sequence[int], encoder: Encoder) -> Samples:
    """The decisions of some seats, in the order made."""
    made: list[Decision] = [made for made in decisions(record) if made.view.seat in seats]
    if not made:
        return no_samples(encoder, encoder.action_count(record.rules))
    safe = [
        safe_symmetries([view.hand for view, _, *_ in made if view.seat is seat], record.rules)
        for seat in SEATS
    ]
    states = np.stack([encoder.encode(view).reshape(-1, CELLS).T for view, _, *_ in made])
    if states.min() < 0 or states.max() > 1:
        raise TingpaiError("the encoder {name} gave more than zeros and ones", name=encoder.name)
    return Samples(
        np.packbits(np.ascontiguousarray(states), axis=-1),
        np.packbits([encoder.mask(view) for view, _, *_ in made], axis=-1),
        np.array([encoder.index(played) for _, played, *_ in made], np.uint16),
        np.array([safe[view.seat] for view, _, *_ in made], np.uint16),
    )


def shard_bytes(samples: Samples) -> bytes:
    """An .npz file, without the time stamps that would make two builds differ."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, array in samples._asdict().items():
            member = io.BytesIO()
            np.save(member, np.ascontiguousarray(array), allow_pickle=False)
            info = zipfile.ZipInfo(f"{name}.npy")
            archive.writestr(info, member.getvalue(), zipfile.ZIP_DEFLATED, compresslevel=4)
    return packed.getvalue()


def read_shard(path: Path, size: int, encoder: Encoder, action_count: int) -> Samples:
    try:
        with zipfile.ZipFile(path) as archive:
            samples = Samples(
                *(
                    _read_array(archive, name, (size, *like.shape[1:]), like.dtype)
                    for name, like in no_samples(encoder, action_count)._asdict().items()
                )
            )
        chosen = samples.actions.astype(np.intp)
        if chosen.max(initial=0) >= action_count or not (
            (samples.masks[np.arange(size), chosen // 8] << chosen % 8 & 0x80).all()
        ):
            raise TingpaiError("an action is not legal under its mask")
    except OSError as error:
        raise TingpaiError(
            "cannot read the shard {path}: {cause}", path=path, cause=cause_of(error)
        ) from error
    except (EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise TingpaiError(
            "the shard {path} is corrupt ({error}); build the data set again",
            path=path,
            error=error,
        ) from None
    return samples


def _read_array(
    archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], dtype: np.dtype[Any]
) -> NDArray[Any]:
    """Only the bytes of the expected array are taken, so nothing in a file can ask for more."""
    size = int(np.prod(shape)) * dtype.itemsize
    if not size < archive.getinfo(f"{name}.npy").file_size <= size + _NPY_HEADER_ROOM:
        raise TingpaiError("its {name} are not of the size that the manifest gives", name=name)
    data = archive.read(f"{name}.npy")
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    if np.lib.format.read_array_header_1_0(stream) != (shape, False, dtype):
        raise TingpaiError(
            "its {name} are not {dtype} of shape {shape}", name=name, dtype=dtype, shape=shape
        )
    return np.frombuffer(data, dtype, offset=stream.tell()).reshape(shape)


def pick_symmetries(
    allowed: NDArray[np.uint16], generator: np.random.Generator
) -> NDArray[np.intp]:
    """For each sample, one of its allowed symmetries, each as likely as the next."""
    bits = allowed[:, None] >> np.arange(len(SYMMETRIES), dtype=np.uint16) & 1
    picked: NDArray[np.intp] = np.argmax(bits * generator.random(bits.shape, np.float32), axis=1)
    return picked


def unpacked(
    samples: Samples,
    rows: NDArray[np.intp],
    symmetries: NDArray[np.intp],
    encoder: Encoder,
    action_count: int,
) -> Batch:
    """Some of the samples, each under the symmetry of that number."""
    cells, images, sources = _tables(encoder, action_count)
    by_cell = samples.states.reshape(-1, samples.states.shape[-1])
    moved = by_cell.take((CELLS * rows[:, None] + cells[symmetries]).ravel(), axis=0)
    states = np.unpackbits(moved).view(np.int8).reshape(len(rows), ROWS, CELLS // ROWS, -1)
    masks = np.unpackbits(samples.masks[rows], axis=-1).view(np.bool_)
    return Batch(
        states[..., : encoder.planes].transpose(0, 3, 1, 2),
        np.take_along_axis(masks, sources[symmetries], axis=1),
        images[symmetries, samples.actions[rows]],
    )


@cache
def _tables(encoder: Encoder, action_count: int) -> tuple[NDArray[np.int64], ...]:
    images = np.array([each.action_images(encoder)[:action_count] for each in SYMMETRIES])
    return np.array([each.cell_sources() for each in SYMMETRIES]), images, images.argsort(axis=1)
