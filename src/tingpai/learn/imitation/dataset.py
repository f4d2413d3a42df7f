"""A folder of shards with a manifest, read as a stream of batches."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from tingpai.errors import TingpaiError
from tingpai.files import read_text
from tingpai.learn.imitation.samples import Batch, joined, pick_symmetries, read_shard, unpacked
from tingpai.messages import English, either
from tingpai.nets.encoders import ActionCount, get_encoder
from tingpai.nets.symmetries import augmentation_bits

MANIFEST = "dataset.json"
Split = Literal["train", "validation"]
SPLITS: tuple[Split, ...] = ("train", "validation")
# Samples are shuffled among this many shards, which is all that memory ever holds.
SHARDS_AT_ONCE = 6
_LARGEST_SHARD = 1 << 20


class Shard(BaseModel):
    file: Annotated[str, Field(pattern=r"^[\w-]+\.npz$")]
    split: Split
    games: int
    samples: Annotated[int, Field(ge=1, le=_LARGEST_SHARD)]


class Manifest(BaseModel):
    format: Literal["tingpai-dataset 1"] = "tingpai-dataset 1"
    encoder: str
    actions: ActionCount
    rules: list[str]
    everyone: bool
    dropped: dict[str, int]  # games, by reason
    shards: list[Shard]


class Dataset:
    """What `build_dataset` wrote."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        path = self.folder / MANIFEST
        if not path.is_file():
            raise TingpaiError(
                "{folder} is not a finished data set: it has no {file}",
                folder=self.folder,
                file=MANIFEST,
            )
        try:
            self.manifest = Manifest.model_validate_json(read_text(path))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise TingpaiError(
                "{path} is not a data set's: {place} {cause}",
                path=path,
                place=place,
                cause=English(first["msg"]),
            ) from None
        self.encoder = get_encoder(self.manifest.encoder)
        self.action_count: int = self.manifest.actions

    def samples(self, split: Split = "train") -> int:
        return sum(shard.samples for shard in self._shards(split))

    def games(self, split: Split = "train") -> int:
        return sum(shard.games for shard in self._shards(split))

    def batches(
        self,
        size: int = 256,
        split: Split = "train",
        *,
        augment: str = "none",
        seed: int | None = None,
        skip: int = 0,
    ) -> Iterator[Batch]:
        """One pass, shuffled if there is a `seed`. A batch is short where a group of shards ends.

        `augment` is `none`, `suits`, `mirror` or `both`: each sample comes under one of those
        symmetries, picked at random. `skip` leaves out the batches of so many samples, to resume.
        """
        if size < 1:
            raise TingpaiError("a batch needs at least one sample, not {size}", size=size)
        wanted = augmentation_bits(augment)
        shards = self._shards(split)
        entropy = (seed or 0) % (1 << 64)
        if seed is not None:
            shards = [shards[n] for n in np.random.default_rng(entropy).permutation(len(shards))]
        for first in range(0, len(shards), SHARDS_AT_ONCE):
            group = shards[first : first + SHARDS_AT_ONCE]
            count = sum(shard.samples for shard in group)
            if skip < count:
                samples = joined(
                    read_shard(self.folder / s.file, s.samples, self.encoder, self.action_count)
                    for s in group
                )
                generator = np.random.default_rng([entropy, first + 1])
                order = np.arange(count) if seed is None else generator.permutation(count)
                symmetries = pick_symmetries(samples.symmetries & np.uint16(wanted), generator)
                for start in range(skip, count, size):
                    rows = order[start : start + size]
                    yield unpacked(samples, rows, symmetries[rows], self.encoder, self.action_count)
                del samples
            skip = max(skip - count, 0)

    def _shards(self, split: Split) -> list[Shard]:
        if split not in SPLITS:
            raise TingpaiError(
                "a split is {choices}, not {split!r}", choices=either(*SPLITS), split=split
            )
        return [shard for shard in self.manifest.shards if shard.split == split]

    def __repr__(self) -> str:
        return f"Dataset({str(self.folder)!r})"
