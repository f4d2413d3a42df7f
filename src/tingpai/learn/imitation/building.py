"""Turns records into a data set. This process reads and judges them, and the workers encode."""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from tingpai.errors import TingpaiError
from tingpai.files import atomic_file, blaming, write_atomically
from tingpai.jobs.folders import Job, claim_folder
from tingpai.jobs.shards import finish_shards
from tingpai.learn.imitation.dataset import MANIFEST, SPLITS, Dataset, Manifest, Shard, Split
from tingpai.learn.imitation.samples import joined, read_shard, samples_of, shard_bytes
from tingpai.messages import Message, listed
from tingpai.nets.encoders import FULL, WIDE, AnyEncoder, Encoder, encoder_under, get_encoder
from tingpai.records.drafts import EmptyFileError, RecordError
from tingpai.records.reading import Entry, PathName, read_entries
from tingpai.rules.model import Rules
from tingpai.table.record import EventKind, Record
from tingpai.tiles import SEATS

GAMES_A_SHARD = 400
_JOB = Job(
    Message("data set"),
    "tingpai-dataset 1",
    lambda out: (out / MANIFEST).exists(),
    ".settings.json",
)


class _Game(NamedTuple):
    record: Record
    seats: tuple[int, ...]  # whose decisions are kept
    split: Split


def build_dataset(
    sources: PathName | Iterable[PathName],
    out: PathName,
    *,
    everyone: bool = False,
    encoder: AnyEncoder = FULL.name,
    validation: float = 0.05,
    rules: Rules | PathName | None = None,
    workers: int | None = None,
    ray: str | bool = False,
    on_error: Callable[[RecordError], object] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Dataset:
    """Encode the winners' decisions, or `everyone`'s, from any records that `read_records` takes.

    A game with an error or a foul is dropped; errors go to `on_error`. `validation` is the share of
    games held out. A folder that already holds this data set, from unchanged files, is only opened,
    unless it is damaged.
    """
    if not 0 <= validation < 1:
        raise TingpaiError(
            "the share held out must be from 0 to under 1, not {validation}", validation=validation
        )
    paths = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    folder, chosen = Path(out), get_encoder(encoder)
    if chosen.shape[1:] != FULL.shape[1:] or chosen.dtype.kind == "f":
        raise TingpaiError(
            "a data set holds planes of 4 x 9 zeros and ones, and the encoder {name} gives "
            "{dtype} of shape {shape}",
            name=chosen.name,
            dtype=chosen.dtype,
            shape=chosen.shape,
        )
    for path in paths:
        if path != "-" and folder.resolve().is_relative_to(Path(path).resolve()):
            raise TingpaiError(
                "{out} lies among the records in {path}; write somewhere else", out=out, path=path
            )
    sieve = _Sieve(everyone, validation, on_error, progress)
    settings = {
        "sources": _fingerprint(paths),
        "everyone": everyone,
        "encoder": chosen.name,
        "validation": validation,
        "rules": None if rules is None else str(rules),
    }
    with claim_folder(folder, _JOB, settings):
        with suppress(TingpaiError):
            return _read_through(Dataset(folder))
        with blaming(folder):
            (folder / MANIFEST).unlink(missing_ok=True)
            for unfinished in [path for split in SPLITS for path in folder.glob(f"{split}-*.npz")]:
                unfinished.unlink()
        games = sieve.sift(read_entries(paths, rules))
        first = next(games, None)
        if first is None:
            raise TingpaiError("no game is left to learn from{hint}", hint=sieve.excuses())
        chosen, games = encoder_under(first.record.rules, chosen), chain([first], games)
        actions = chosen.action_count(first.record.rules)
        chunks = iter(lambda: list(islice(games, GAMES_A_SHARD)), [])
        shards = []
        with closing(finish_shards(partial(_encode, chosen), chunks, workers, ray)) as finished:
            for index, parts in finished:
                for split, game_count, samples, packed in parts:
                    name = f"{split}-{index + 1:06}.npz"
                    with atomic_file(folder / name) as file:
                        file.write(packed)
                    shards.append(Shard(file=name, split=split, games=game_count, samples=samples))
        if not shards:
            raise TingpaiError("no game is left to learn from{hint}", hint=sieve.excuses())
        manifest = Manifest(
            encoder=chosen.name,
            actions=actions,
            rules=sorted(sieve.rule_names),
            everyone=everyone,
            dropped=dict(sieve.dropped),
            shards=sorted(shards, key=lambda shard: shard.file),
        )
        write_atomically(folder / MANIFEST, manifest.model_dump_json(indent=1) + "\n")
    return Dataset(folder)


def _read_through(data: Dataset) -> Dataset:
    for shard in data.manifest.shards:
        read_shard(data.folder / shard.file, shard.samples, data.encoder, data.action_count)
    return data


class _Sieve:
    """Lets through the games that are fit to learn from, and counts the rest."""

    def __init__(
        self,
        everyone: bool,
        validation: float,
        on_error: Callable[[RecordError], object] | None,
        progress: Callable[[int], object] | None,
    ) -> None:
        self._everyone = everyone
        self._validation = validation
        self._on_error = on_error or (lambda error: None)
        self._progress = progress or (lambda count: None)
        self._first_error: RecordError | None = None
        self._first_rules: Rules | None = None
        self.rule_names: set[str] = set()
        self.dropped: Counter[str] = Counter()

    def sift(self, entries: Iterable[Entry | RecordError]) -> Iterator[_Game]:
        for count, entry in enumerate(entries, 1):
            self._progress(count)
            if isinstance(entry, RecordError):
                if not isinstance(entry, EmptyFileError):
                    self._report(entry)
            elif reason := self._objection(entry):
                self.dropped[reason] += 1
            elif not entry.matches_record:
                problem = Message("the engine does not reach the result that it states")
                self._report(RecordError(problem, entry.line, entry.file))
            else:
                self._first_rules = self._first_rules or entry.record.rules
                self.rule_names.add(entry.record.rules.name)
                winners = tuple(win.seat for win in entry.game.wins)
                yield _Game(entry.record, SEATS if self._everyone else winners, self._split(entry))

    def excuses(self) -> str:
        counts = listed(
            Message("{reason}: {count:,}", reason=reason, count=count)
            for reason, count in self.dropped.items()
        )
        hint = (
            Message("; the first error is {error}", error=self._first_error)
            if self._first_error
            else ""
        )
        return Message(" ({counts}){hint}", counts=counts, hint=hint) if counts else ""

    def _report(self, error: RecordError) -> None:
        self.dropped[Message("error")] += 1
        self._first_error = self._first_error or error
        self._on_error(error)

    def _objection(self, entry: Entry) -> str:
        record, first = entry.record, self._first_rules or entry.record.rules
        if record.result is None:
            return Message("unfinished")
        if any(event.kind is EventKind.FOUL for event in record.events):
            return Message("foul")
        if record.result.kind != "win" and not self._everyone:
            return Message("no winner")
        kinds = {(each.family, WIDE.action_count(each)) for each in (first, record.rules)}
        return "" if len(kinds) == 1 else Message("other rules")

    def _split(self, entry: Entry) -> Split:
        """By the deal, so that the games of one duplicate wall all fall on the same side."""
        deal = bytes(tile for dealt in entry.record.deal for tile in sorted(t or 0 for t in dealt))
        lot = int.from_bytes(hashlib.sha256(deal).digest()[:4]) / (1 << 32)
        return "validation" if lot < self._validation else "train"


def _encode(encoder: Encoder, games: list[_Game]) -> list[tuple[Split, int, int, bytes]]:
    parts = []
    for split in SPLITS:
        each = [samples_of(g.record, g.seats, encoder) for g in games if g.split == split]
        if count := sum(len(samples.actions) for samples in each):
            parts.append((split, len(each), count, shard_bytes(joined(each))))
    return parts


def _fingerprint(paths: list[PathName]) -> str:
    """Of the files' names and sizes. Standard input is never the same twice."""
    digest = hashlib.sha256()
    for path in paths:
        if path == "-":
            digest.update(os.urandom(16))
        elif Path(path).is_file():
            digest.update(os.fsencode(f"{Path(path).name} {Path(path).stat().st_size}\n"))
        for folder, inner, names in os.walk(path):
            inner.sort()
            for file in [Path(folder, name) for name in sorted(names) if not name.startswith(".")]:
                size = file.stat().st_size if file.exists() else -1
                digest.update(os.fsencode(f"{file.relative_to(path)} {size}\n"))
    return digest.hexdigest()[:16]
