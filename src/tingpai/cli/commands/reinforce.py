"""`tingpai reinforce`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.cli.output import print_json, print_line
from tingpai.messages import Message

EXAMPLES = (
    "tingpai reinforce --rules club.toml --games 100000 --out club",
    "tingpai arena master@club search search search --rules club.toml --walls 2000",
)


def command(
    out: Annotated[
        Path, Option("--out", metavar="FOLDER", help="For the run. Give it again to resume.")
    ],
    games: Annotated[int, Option("--games", metavar="N", help="Of self-play.")] = 100_000,
    rules: Annotated[
        list[str] | None,
        Option(
            "--rules",
            "-r",
            metavar="NAME|FILE",
            help="Default: mcr. Repeat it to train on several of one family.",
        ),
    ] = None,
    start: Annotated[
        Path | None,
        Option("--start", metavar="WEIGHTS", help="Go on from these. Default: from `search`."),
    ] = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    ray: options.RayOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train weights for `master` by self-play.

    Two cores play about 90,000 games an hour. The weights are rewritten every 1,024 games, and can
    be played at any time.
    """
    from tingpai.cli.progress import progress_bar, saying_it_resumes
    from tingpai.learn.reinforcing.run import reinforce
    from tingpai.rules.loading import load_rules

    rule_sets = [load_rules(name) for name in rules or ["mcr"]]
    with saying_it_resumes(), progress_bar(Message("games"), games) as progress:
        weights = reinforce(
            rule_sets,
            out,
            games,
            start=start,
            seed=seed,
            workers=workers,
            ray=ray or False,
            progress=progress,
        )
    if as_json:
        print_json({"bot": f"master@{weights}", "weights": str(weights)})
    else:
        print_line("Saved in {weights}; play it as the bot master@{out}", weights=weights, out=out)
