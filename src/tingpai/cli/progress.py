"""A progress bar on standard error, for work that takes a while."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tingpai.cli.output import print_error, told
from tingpai.messages import Message

_SECONDS_BETWEEN_LOG_LINES = 30.0


@contextmanager
def progress_bar(unit: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done. A log gets a plain line now and then."""
    unit = told(unit)
    if not sys.stderr.isatty():
        yield _logger(unit, total)
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(unit, markup=False),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as bar:
        tasks: list[progress.TaskID] = []

        def advance(done: int) -> None:
            # What an earlier run did must not count toward the speed.
            if not tasks:
                tasks.append(bar.add_task(unit, total=total, completed=done))
            bar.update(tasks[0], completed=done)

        yield advance


@contextmanager
def saying_it_resumes() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print_error(Message("stopped; the same command resumes"))
        raise


def _logger(unit: str, total: int | None) -> Callable[[int], None]:
    logged = time.monotonic()

    def advance(done: int) -> None:
        nonlocal logged
        if time.monotonic() - logged >= _SECONDS_BETWEEN_LOG_LINES:
            print(f"{done}{f'/{total}' if total else ''} {unit}", file=sys.stderr, flush=True)
            logged = time.monotonic()

    return advance
