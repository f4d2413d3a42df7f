"""The folder of a long job, which one run at a time may take up again with the same settings."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from tingpai.errors import TingpaiError
from tingpai.files import blaming, read_text, write_atomically
from tingpai.messages import Message

_LOCK = ".lock"
_SCRAPS = ".*.tmp"  # what a killed atomic write leaves
_SHOWN = 200
_FINGERPRINTS = {"sources": Message("its records differ"), "data": Message("its data differ")}


@dataclass(frozen=True, slots=True)
class Job:
    noun: str
    format: str
    has_results: Callable[[Path], bool]
    settings_file: str = "settings.json"
    to_go_on: str = ""  # how a new run can build on this one


@contextmanager
def claim_folder(folder: Path, job: Job, settings: Mapping[str, object]) -> Iterator[None]:
    """Start a job in a new or empty folder, or take up the same job again."""
    with ExitStack() as held:
        with blaming(folder):
            if folder.exists() and not folder.is_dir():
                raise TingpaiError("{folder} is a file, and a run needs a folder", folder=folder)
            folder.mkdir(parents=True, exist_ok=True)
            if (folder / job.settings_file).exists():
                read_settings(folder, job)
            elif any(not path.name.startswith(".") for path in folder.iterdir()):
                raise TingpaiError(
                    "{folder} holds other files and no {noun} run, or has lost its {file}; give a "
                    "new folder",
                    folder=folder,
                    noun=job.noun,
                    file=job.settings_file,
                )
            try:
                held.enter_context(FileLock(folder / _LOCK, timeout=0))
            except Timeout:
                raise TingpaiError(
                    "another {noun} is running in {folder}", noun=job.noun, folder=folder
                ) from None
            _agree_settings(folder, job, json.loads(json.dumps({"format": job.format, **settings})))
            for scrap in [*folder.glob(_SCRAPS), *folder.glob(f"*/{_SCRAPS}")]:
                scrap.unlink(missing_ok=True)
        yield


def read_settings(folder: Path, job: Job) -> dict[str, Any]:
    path = folder / job.settings_file
    try:
        found = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError):
        found = None
    if not isinstance(found, dict) or found.get("format") != job.format:
        raise TingpaiError(
            "{path} is damaged, or is not the settings of any {noun} run; give a new folder",
            path=path,
            noun=job.noun,
        )
    return found


def _agree_settings(folder: Path, job: Job, wanted: dict[str, Any]) -> None:
    # A run that finished nothing, as after a misspelt name, binds nobody.
    if not job.has_results(folder):
        write_atomically(folder / job.settings_file, json.dumps(wanted, indent=2) + "\n")
        return
    found = read_settings(folder, job)
    for key in wanted:
        for difference in _differences(key, found.get(key), wanted[key]):
            raise TingpaiError(
                "{folder} holds a run with other settings ({difference}); repeat its settings, or "
                "give a new folder{hint}",
                folder=folder,
                difference=difference,
                hint=job.to_go_on,
            )


def _differences(key: str, found: object, wanted: object) -> Iterator[str]:
    if isinstance(found, dict) and isinstance(wanted, dict):
        for inner in {**wanted, **found}:
            # A setting that is newer than the run changes nothing while it is off.
            if inner in found or wanted[inner]:
                yield from _differences(f"{key}.{inner}", found.get(inner), wanted.get(inner))
    elif isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        for place, pair in enumerate(zip(found, wanted, strict=True), 1):
            yield from _differences(f"{key}.{place}", *pair)
    elif found != wanted and key in _FINGERPRINTS:
        yield _FINGERPRINTS[key]
    elif found != wanted:
        was, now = (json.dumps(value, ensure_ascii=False)[:_SHOWN] for value in (found, wanted))
        yield Message("{key} is {was} there, and {now} here", key=key, was=was, now=now)
