"""What the app's stores share: a folder's files, and two refusals."""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from tingpai.errors import TingpaiError
from tingpai.files import blaming

_TIME = "%Y%m%d-%H%M%S"
_TIMED_NAME = re.compile(r"\d{8}-\d{6}")
_PLAIN_NAME = re.compile(r"[\w-]{1,80}", re.ASCII)


class MissingError(TingpaiError):
    """No such game, record or rule set."""


class ConflictError(TingpaiError):
    """A request that answers a state which has since changed, or asks for a name that is taken."""


def files_in(folder: Path) -> list[Path]:
    """Without the hidden ones, among which are those still being written."""
    return [path for path in folder.glob("*") if not path.name.startswith(".")]


def new_name() -> str:
    return f"{time.strftime(_TIME)}-{os.urandom(4).hex()}"


def existing(folder: Path, name: str) -> Path | None:
    """A file right in the folder: a name must not lead anywhere else."""
    path = folder / name
    # Unlike Path's method, this raises nothing for a name that no file can have.
    return path if path.name == name and os.path.isfile(path) else None  # noqa: PTH113


def latest_first(folder: Path) -> list[Path]:
    def started(path: Path) -> tuple[str, float]:
        if not _TIMED_NAME.match(path.name):
            with suppress(OSError):
                changed = path.stat().st_mtime
                return time.strftime(_TIME, time.localtime(changed)), changed
        return path.name, 0

    return sorted(files_in(folder), key=started, reverse=True)


class Shelf:
    """Files of one kind, or folders if they have no suffix. Their names are fit for a key."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self._folder, self._suffix = folder, suffix

    def new(self) -> tuple[str, Path]:
        with blaming(self._folder):
            self._folder.mkdir(exist_ok=True)
        name = new_name()
        return name, self._folder / f"{name}{self._suffix}"

    def names(self) -> list[str]:
        return [path.name.removesuffix(self._suffix) for path in latest_first(self._folder)]

    def file(self, name: str) -> Path:
        path = self._folder / f"{name}{self._suffix}"
        if not _PLAIN_NAME.fullmatch(name):
            raise MissingError(
                "{name!r} cannot be opened: a name here has only Latin letters, digits, - and _",
                name=name[:60],
            )
        if not path.exists():
            raise MissingError("{name!r} is not here; it may have been deleted", name=name)
        return path

    def remove(self, name: str) -> None:
        path = self.file(name)
        with blaming(path):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
            path.with_name(f".{path.name}.lock").unlink(missing_ok=True)
