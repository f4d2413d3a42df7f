"""`tingpai selfplay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tingpai.cli import options
from tingpai.cli.output import print_json, print_line
from tingpai.messages import Message

EXAMPLES = (
    "tingpai selfplay --games 10000 --out games",
    "tingpai selfplay search search dfs dfs --games 100000 --rules hk --out games --ray auto",
)


def command(
    out: Annotated[
        Path,
        Option(
            "--out", metavar="FOLDER", help="For the records. Give it again to resume, or to add."
        ),
    ],
    bots: Annotated[
        list[str] | None,
        Argument(metavar="[BOT...]", help="One for all seats, or four. Default: search."),
    ] = None,
    games: Annotated[int, Option("--games", metavar="N", help="How many hands.")] = 1000,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    ray: options.RayOption = None,
    rules: options.RulesOption = "botzone",
    as_json: options.JsonOption = False,
) -> None:
    """Record games between bots, to learn from.

    The records depend on the seed, and not on the workers or the machines that played them.
    """
    from tingpai.cli.progress import progress_bar, saying_it_resumes
    from tingpai.learn.imitation.generating import selfplay

    with saying_it_resumes(), progress_bar(Message("games"), games) as progress:
        files = selfplay(
            out,
            games,
            bots=bots or ["search"],
            rules=rules,
            seed=seed,
            workers=workers,
            ray=ray or False,
            progress=progress,
        )
    if as_json:
        print_json({"games": games, "files": list(map(str, files))})
    else:
        print_line(
            "{games:,} games are in {out}; next: tingpai train {out} --out run",
            games=games,
            out=out,
        )
