"""The record files of a command, with their cached reviews."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import typer

from tingpai.cli.output import BAD_INPUT, print_error
from tingpai.cli.progress import progress_bar
from tingpai.coach.progress.library import Library, Played
from tingpai.errors import TingpaiError
from tingpai.messages import Message
from tingpai.records.drafts import RecordError
from tingpai.records.saved import data_folder, games_folder
from tingpai.records.sources import files_under

_WORTH_WORKERS = 64  # hands


class Shelved:
    """With no files, it takes the games that were played here and those brought to the page."""

    def __init__(self, files: Sequence[str] | None, own_only: bool) -> None:
        folders = [games_folder(), *[data_folder() / "uploads"] * (not own_only)]
        own = [path for folder in folders for path in sorted(folder.glob("[!.]*.jsonl"))]
        if not (files or own):
            raise TingpaiError(
                "you have played no game here yet; give a record, or try `tingpai play`"
            )
        self._has_failed = False
        paths = [Path(path) for name in files for path in files_under(name)] if files else own
        self.library = Library(paths, data_folder() / "reviews", self._report)

    def _report(self, error: RecordError) -> None:
        self._has_failed = True
        print_error(error)

    def exit_if_any_failed(self) -> None:
        if self._has_failed:
            raise typer.Exit(BAD_INPUT)


def review_showing(library: Library, played: Sequence[Played], workers: int | None = None) -> None:
    if pending := sum(not each.digest for each in played):
        from tingpai.jobs.shards import run_shards

        mapper = partial(run_shards, workers=0 if pending < _WORTH_WORKERS else workers)
        with progress_bar(Message("hands reviewed"), pending) as advance:
            for done in library.review(played, mapper):
                advance(done)
