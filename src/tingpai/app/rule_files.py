"""The rule sets on offer: presets, those given to `serve`, and a folder of house rules."""

from __future__ import annotations

import hashlib
import os
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tingpai.app.folders import ConflictError, MissingError, files_in
from tingpai.errors import RulesError, TingpaiError
from tingpai.files import blaming, write_atomically
from tingpai.messages import message_of, replaced
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.rules.presets import PRESETS


@dataclass(frozen=True, slots=True)
class _Contents:
    rules: dict[str, Rules]  # by their names, as is the next
    paths: dict[str, Path]
    faults: dict[str, str]  # by the name of the file


class RuleFiles:
    def __init__(self, folder: Path, given: Sequence[Rules]) -> None:
        self._folder = folder
        self._given = {rules.name: rules for rules in given if rules.name not in PRESETS}
        self._lock = threading.Lock()

    def offered(self) -> dict[str, Rules]:
        return {name: load_rules(name) for name in PRESETS} | self._contents().rules | self._given

    def faults(self) -> dict[str, str]:
        """Why each other file of the folder is not offered."""
        return self._contents().faults

    def named(self, name: str) -> Rules:
        """By name only: a page must not be able to name a file."""
        found = load_rules(name) if name in PRESETS else self.offered().get(name)
        if found is None:
            raise MissingError("there is no rule set {name!r}", name=name)
        return found

    def file(self, name: str) -> Path:
        if path := self._contents().paths.get(name):
            return path
        raise MissingError("there is no file of house rules named {name!r}", name=name)

    def form_file(self, name: str) -> Path:
        """Where the form saves. A name may hold anything, so the file's own is made from it."""
        plain = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:30]
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]
        return self._folder / f"{plain or 'house'}-{digest}.toml"

    def save(self, name: str, text: str, replace: bool, renames: str | None) -> None:
        if name in self._given:
            raise RulesError(
                "{name!r} was given to `tingpai serve --rules`; choose another name", name=name
            )
        with self._lock, blaming(self._folder):
            path, known = self.form_file(name), self._contents().paths
            if not replace and (name in known or path.exists()):
                raise ConflictError(
                    "house rules named {name!r} exist; choose another name", name=name
                )
            former = {known.get(name, path), path if renames is None else self.file(renames)}
            write_atomically(path, text)
            for old in former - {path}:
                old.unlink()

    def remove(self, name: str) -> None:
        with self._lock, blaming(self._folder):
            self.file(name).unlink()

    def _contents(self) -> _Contents:
        # One file may extend another, so a change to any has them all read again.
        files = tuple((path, _version(path)) for path in sorted(files_in(self._folder)))
        return _read(files, tuple(self._given.values()))


def _version(path: Path) -> tuple[int, ...]:
    with suppress(OSError):  # Reading it will say what is wrong.
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return ()


@lru_cache(maxsize=4)
def _read(files: tuple[tuple[Path, object], ...], given: tuple[Rules, ...]) -> _Contents:
    found = _Contents({}, {}, {})
    for path, _ in files:
        try:
            if path.suffix.lower() != ".toml":
                raise RulesError("{path}: the name of a rule file must end in .toml", path=path)
            rules = load_rules(path)
            if twin := found.paths.get(rules.name):
                raise RulesError(
                    "{path}: {name} has the name {other_name!r} too",
                    path=path,
                    name=twin.name,
                    other_name=rules.name,
                )
            if any(other.name == rules.name and other != rules for other in given):
                raise RulesError(
                    "{path}: a file given to --rules has the name {name!r} too",
                    path=path,
                    name=rules.name,
                )
        except TingpaiError as error:
            found.faults[path.name] = replaced(message_of(error), f"{path.parent}{os.sep}", "")
        else:
            found.rules[rules.name], found.paths[rules.name] = rules, path
    return found
