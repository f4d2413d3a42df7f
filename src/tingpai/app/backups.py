"""One file that carries games, sheets and rules between browsers and computers.

Bringing one in never overwrites: what differs from its namesake is kept beside it, as a copy.
"""

from __future__ import annotations

import hashlib
import io
import json
import re
import tempfile
import threading
import time
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Literal

import tomli_w
from typing_extensions import TypedDict

from tingpai.app.calls import Calls, Download, encodable
from tingpai.app.folders import files_in
from tingpai.errors import TingpaiError
from tingpai.files import atomic_file, blaming
from tingpai.judge.value.choosing import judges_folder
from tingpai.messages import Message
from tingpai.rules.files.house import extends_a_file, read_house_rules, written_table
from tingpai.rules.plain_data import rules_to_table

FORMAT = "tingpai-backup 1"
_LABEL = "backup.json"
# Each folder, and that of the thing which its files belong to: a game's record goes with the game.
_FOLDERS = {
    "sittings": "games",
    **{name: name for name in ("games", "uploads", "practice", "sheets", "tournaments")},
    **{name: name for name in ("rules", "judges")},
}
_MOST_FILES, _MOST_BYTES = 50_000, 300_000_000
# What every system takes as a file's name, and none as a way out of the folder.
_UNFIT = re.compile(r'[\x00-\x1f\\:*?"<>|]')
_NO_BACKUP = Message("this file is damaged, or is not one that Save everything made")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError)
_ONE_AT_A_TIME = threading.Lock()

Files = dict[PurePosixPath, bytes]  # by their places in a backup
_Fate = Literal["added", "known", "copied"]


class Restored(TypedDict):
    """How many things were new, were here already, or differed and were kept as copies."""

    added: int
    known: int
    copied: int


class Backups(Calls):
    def download_backup(self) -> Download:
        """Every game, record, sheet, tournament, rule file and judge, as a zip file."""
        packed = io.BytesIO()
        with blaming(self._store.folder), zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zip:
            zip.writestr(_LABEL, json.dumps({"format": FORMAT}))
            for folder in _FOLDERS:
                for name, path in _files_under(self._folder(folder), folder):
                    content = _standing_alone(path) if folder == "rules" else path.read_bytes()
                    if content is not None:
                        zip.writestr(name, content)
        return Download(packed.getvalue(), time.strftime("tingpai-%Y-%m-%d.zip"), "application/zip")

    def restore_backup(self, data: bytes) -> Restored:
        """The body is such a file. Nothing that is here is changed, and twice does as once."""
        things: dict[tuple[str, str], Files] = defaultdict(dict)
        for place, content in _unpacked(data).items():
            things[_FOLDERS[place.parts[0]], place.parts[1].partition(".")[0]][place] = content
        with _ONE_AT_A_TIME, blaming(self._store.folder), tempfile.TemporaryDirectory() as scratch:
            rules = [files for (folder, _), files in things.items() if folder == "rules"]
            others = [files for (folder, _), files in things.items() if folder != "rules"]
            rule_files = [
                _laid_out(Path(scratch), *file) for each in rules for file in each.items()
            ]
            fates = [*map(self._add_rules, rule_files), *map(self._add, others)]
        return {
            "added": fates.count("added"),
            "known": fates.count("known"),
            "copied": fates.count("copied"),
        }

    def _add(self, files: Files) -> _Fate:
        """One thing's files. If any meets another content, all get a tag after their name."""
        paths = {self._folder(each.parts[0]).joinpath(*each.parts[1:]): each for each in files}
        new = {path: files[place] for path, place in paths.items() if not path.exists()}
        if any(path.read_bytes() != files[paths[path]] for path in paths.keys() - new.keys()):
            whole = b"".join(bytes(place) + files[place] for place in sorted(files))
            tag = hashlib.sha256(whole).hexdigest()[:6]
            fate = self._add({_tagged(place, tag): content for place, content in files.items()})
            return "known" if fate == "known" else "copied"
        for path, content in new.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_file(path) as file:
                file.write(content)
        return "added" if new else "known"

    def _add_rules(self, path: Path) -> _Fate:
        """Rules go by the name inside their file, so a copy is named like `Club (2)`."""
        as_it_is = {PurePosixPath("rules", path.name): path.read_bytes()}
        try:
            rules = read_house_rules(path)
        except TingpaiError:
            return self._add(as_it_is)
        offered, name, number = self._store.rule_files.offered(), rules.name, 1
        while name in offered:
            if replace(offered[name], name=rules.name) == rules:
                return "known"
            number += 1
            name = f"{rules.name[:55]} ({number})"
        if number == 1 and not (self._folder("rules") / path.name).exists():
            return self._add(as_it_is)
        text = tomli_w.dumps(written_table(path) | {"name": name})
        self._add(
            {PurePosixPath("rules", self._store.rule_files.form_file(name).name): text.encode()}
        )
        return "copied" if number > 1 else "added"

    def _folder(self, name: str) -> Path:
        return judges_folder() if name == "judges" else self._store.folder / name


def _files_under(folder: Path, name: str) -> Iterator[tuple[str, Path]]:
    for path in sorted(files_in(folder)):
        inner = f"{name}/{_UNFIT.sub('_', encodable(path.name))}"
        if path.is_file():
            yield inner, path
        elif name == "tournaments":
            yield from _files_under(path, inner)


def _standing_alone(path: Path) -> bytes | None:
    """A rule file that extends another is written out in full, or left out if it cannot be read."""
    if not extends_a_file(path):
        return path.read_bytes()
    with suppress(TingpaiError):
        return tomli_w.dumps(rules_to_table(read_house_rules(path))).encode()
    return None


def _laid_out(folder: Path, place: PurePosixPath, content: bytes) -> Path:
    path = folder / place.name
    path.write_bytes(content)
    if extends_a_file(path):
        raise TingpaiError("{name} extends a file, which rules in a backup cannot", name=place)
    return path


def _tagged(place: PurePosixPath, tag: str) -> PurePosixPath:
    folder, name, *rest = place.parts
    stem, dot, suffix = name.partition(".")
    return PurePosixPath(folder, f"{stem[:60]}-{tag}{dot}{suffix}", *rest)


def _unpacked(data: bytes) -> Files:
    """One that was unpacked and packed again has a folder around it, and the system's files."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zip:
            members = {PurePosixPath(m.filename): m for m in zip.infolist() if not m.is_dir()}
            size = sum(member.file_size for member in members.values())
            if len(members) > _MOST_FILES or size > _MOST_BYTES:
                raise TingpaiError(
                    "a backup may hold {files:,} files and {size:g} MB at most",
                    files=_MOST_FILES,
                    size=_MOST_BYTES / 1e6,
                )
            # zipfile does not bound what one read of bzip2 or LZMA expands to.
            if any(member.compress_type > zipfile.ZIP_DEFLATED for member in members.values()):
                raise TingpaiError(_NO_BACKUP)
            labels = [path for path in members if path.name == _LABEL]
            label = min(labels, key=lambda path: len(path.parts))
            found = json.loads(zip.read(members[label]))["format"]
            if found != FORMAT:
                raise TingpaiError("its format is not {format!r}", format=FORMAT)
            inside = (path for path in members if path.is_relative_to(label.parent))
            places = {path.relative_to(label.parent): members[path] for path in inside}
            return {place: zip.read(places[place]) for place in places if _is_ours(place)}
    except TingpaiError:
        raise
    except (*_DAMAGE, KeyError, TypeError, ValueError):
        raise TingpaiError(_NO_BACKUP) from None


def _is_ours(place: PurePosixPath) -> bool:
    if any(part.startswith(".") or _UNFIT.search(part) for part in place.parts):
        return False
    depth = 3 if place.is_relative_to("tournaments") else 2
    return len(place.parts) == depth and place.parts[0] in _FOLDERS
