"""What the club's files share: checked values, a version, and one change at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Self

from filelock import FileLock, Timeout
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)
from pydantic import ValidationError as Invalid

from tingpai.errors import TingpaiError
from tingpai.files import blaming, read_text, well_formed, write_atomically
from tingpai.messages import English, Message
from tingpai.records.drafts import parse_json
from tingpai.records.packed_rules import unpack_rules
from tingpai.rules.model import Rules

_LONGEST_FILE = 5_000_000  # characters
_SECONDS_TO_WAIT = 20
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]")  # a terminal's colours too


def tidy(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", well_formed(text)).split())


Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=40),
    BeforeValidator(lambda text: tidy(text) if isinstance(text, str) else text),
]
Title = Annotated[str, Field(max_length=100), AfterValidator(tidy)]


class Value(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @classmethod
    def checked(cls, **values: object) -> Self:
        try:
            return cls.model_validate(values)
        except Invalid as error:
            first = error.errors()[0]
            if isinstance(cause := first.get("ctx", {}).get("error"), TingpaiError):
                raise cause from None
            place = ".".join(map(str, first["loc"]))
            raise TingpaiError(
                "{place}: {problem}", place=place, problem=English(first["msg"])
            ) from None


class Stored(Value):
    """Each holds its own rules, so it means the same whatever becomes of a rule file."""

    format: str
    title: Title = ""
    settings: str

    @property
    def rules(self) -> Rules:
        return unpack_rules(self.settings)

    @classmethod
    def read(cls, path: Path) -> Self:
        text, wanted = read_text(path, _LONGEST_FILE), cls.model_fields["format"].default
        try:
            saved = parse_json(text)
            if not isinstance(saved, dict) or saved.get("format") != wanted:
                raise TingpaiError("its format is not {format!r}", format=wanted)
            unpack_rules(saved.get("settings"))
            return cls.checked(**saved)
        except TingpaiError as error:
            raise TingpaiError(
                Message("cannot read {name}: {cause}", name=path.name, cause=error)
            ) from None

    def write(self, path: Path) -> None:
        write_atomically(path, self.model_dump_json(indent=1) + "\n")

    @classmethod
    @contextmanager
    def changing(cls, path: Path) -> Iterator[Self]:
        """The change is saved if the block ends well. Other threads and programs wait for it."""
        cls.read(path)  # So that a wrong name leaves no lock behind.
        lock = FileLock(path.with_name(f".{path.name}.lock"))
        with blaming(path):
            try:
                lock.acquire(_SECONDS_TO_WAIT, poll_interval=0.005)
            except Timeout:
                raise TingpaiError("another program is changing {path}", path=path) from None
        try:
            found = cls.read(path)
            yield found
            found.write(path)
        finally:
            lock.release()


def check_distinct(names: list[str] | tuple[str, ...]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise TingpaiError("two players are named {name!r}; tell them apart", name=name)
        seen.add(name.casefold())
