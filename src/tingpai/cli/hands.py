"""The hands in the files that a command is given, numbered, with the bad ones reported."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import typer

from tingpai.cli.output import BAD_INPUT, print_error, print_json, told
from tingpai.errors import TingpaiError
from tingpai.messages import Message
from tingpai.records.drafts import RecordError
from tingpai.records.reading import Entry, read_entries


class HandFiles:
    """A bad hand keeps its number, so that mending it does not renumber the rest."""

    def __init__(
        self, files: Sequence[str], rules: str | None, as_json: bool, only: int | None = None
    ) -> None:
        if only is not None and only < 1:
            raise TingpaiError("hands are numbered from 1, so there is no hand {only}", only=only)
        self._entries = read_entries(files, rules)
        self._as_json = as_json
        self._only = only
        self._first_failure: RecordError | None = None
        self.failures = 0

    def __iter__(self) -> Iterator[tuple[int, Entry]]:
        number = 0
        for entry in self._entries:
            is_whole_file = isinstance(entry, RecordError) and entry.line is None
            number += not is_whole_file
            if self._only not in (None, number) and not is_whole_file:
                continue
            if isinstance(entry, RecordError):
                self.report(entry)
            else:
                yield number, entry
            if number == self._only:
                return
        if self._only and (number or not self.failures):
            raise TingpaiError(
                "there is no hand {only}: the files hold {number}", only=self._only, number=number
            )
        if not number and not self.failures:
            raise TingpaiError("there are no hands in these files")

    def report(self, error: RecordError) -> None:
        self.failures += 1
        self._first_failure = self._first_failure or error
        if self._as_json:
            print_json({"error": told(error), "file": error.file, "line": error.line})
        else:
            print_error(error)

    def exit_if_any_failed(self) -> None:
        if self._as_json and self._first_failure:
            first, others = self._first_failure, self.failures - 1
            print_error(
                Message("{first} (and {others} more)", first=first, others=others)
                if others
                else first
            )
        if self.failures:
            raise typer.Exit(BAD_INPUT)
