"""`tingpai arena`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from tingpai.bots.registry import BUILT_IN
from tingpai.botzone.clock import DEFAULT_TIME_LIMIT
from tingpai.cli import options
from tingpai.cli.output import print_error, print_json
from tingpai.errors import TingpaiError
from tingpai.messages import Message, listed

EXAMPLES = (
    "tingpai arena search efficiency efficiency efficiency --walls 100",
    "tingpai arena search search dfs dfs --walls 500 --rules botzone --out runs/first",
    'tingpai arena my_bot:MyBot "cmd:./their_bot" dfs random --rules botzone --contest',
)
INTERRUPTED = 130


def command(
    bots: Annotated[
        list[str],
        Argument(
            metavar="BOT BOT BOT BOT",
            show_default=False,
            help=Message(
                "{names}, package.module:Class for your own, or cmd:COMMAND for a Botzone program.",
                names=listed(BUILT_IN),
            ),
        ),
    ],
    walls: Annotated[
        int, Option("--walls", metavar="N", help="How many walls; each is played 4 or 24 times.")
    ] = 100,
    seed: Annotated[int, Option("--seed", metavar="N", help="Chooses the walls.")] = 0,
    contest: Annotated[
        bool,
        Option("--contest", help="All 24 seatings of each wall, and the contest's ranking points."),
    ] = False,
    workers: options.WorkersOption = None,
    ray: options.RayOption = None,
    time_limit: options.TimeLimitOption = DEFAULT_TIME_LIMIT,
    site_clock: options.SiteClockOption = False,
    out: Annotated[
        Path | None,
        Option(
            "--out",
            metavar="FOLDER",
            help="Keep the run and its records here. Give it again to resume, or to add walls.",
        ),
    ] = None,
    no_records: Annotated[
        bool, Option("--no-records", help="With --out, keep the results only.")
    ] = False,
    rules: Annotated[
        str | None,
        Option(
            "--rules", "-r", metavar="NAME|FILE", help="Default: mcr, or botzone with a cmd: bot."
        ),
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Compare four bots on duplicate walls.

    Every bot plays every seat of each wall, which cancels most of the luck. The result depends on
    the seed, and not on the number of workers. An interrupted run says how to resume it.
    """
    from tingpai.arena.run import run_arena
    from tingpai.cli.progress import progress_bar

    records = out is not None and not no_records
    with _resumable(out) as folder, progress_bar(Message("walls"), walls) as progress:
        result = run_arena(
            bots,
            walls,
            rules=rules,
            seed=seed,
            contest=contest,
            workers=workers,
            ray=ray or False,
            time_limit=options.time_limit_of(time_limit, site_clock),
            out=folder,
            records=records,
            progress=progress,
        )
    if as_json:
        print_json(asdict(result))
    else:
        from tingpai.cli.display.arena import show_arena

        show_arena(result, out, records)


@contextmanager
def _resumable(out: Path | None) -> Iterator[Path | None]:
    """The run's folder. Without `out` it is a spare one, kept only if the run is cut short."""
    from tingpai.arena.saved_walls import has_finished_walls

    folder = out or _spare_folder()
    kept = False
    try:
        yield folder
    except (KeyboardInterrupt, TingpaiError) as stop:
        interrupted = isinstance(stop, KeyboardInterrupt)
        with suppress(OSError):
            kept = folder is not None and has_finished_walls(folder)
        if kept and out is None:
            print_error(
                Message('stopped; to resume, add --out "{folder}" --no-records', folder=folder)
            )
        elif kept and interrupted:
            print_error(
                Message(
                    "stopped; the finished walls are in {out}, and the same command resumes",
                    out=out,
                )
            )
        if interrupted:
            raise Exit(INTERRUPTED) from None
        raise
    finally:
        if folder and out is None and not kept:
            shutil.rmtree(folder, ignore_errors=True)


def _spare_folder() -> Path | None:
    import tempfile
    import time

    from platformdirs import user_cache_path

    try:
        runs = user_cache_path("tingpai", appauthor=False) / "arena"
        runs.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=runs))
    except OSError:
        return None
