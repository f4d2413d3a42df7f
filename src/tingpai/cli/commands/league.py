"""`tingpai league`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tingpai.botzone.clock import DEFAULT_TIME_LIMIT
from tingpai.cli import options
from tingpai.messages import Message

EXAMPLES = (
    "tingpai league efficiency dfs search master --walls 500 --out league",
    "tingpai league efficiency dfs search master my_bot:MyBot --walls 500 --out league",
    "tingpai league resnet@new resnet@old --test 0.5 --walls 20000 --out league",
)


def command(
    bots: Annotated[
        list[str],
        Argument(metavar="BOT...", show_default=False, help="Two or more, named as for `arena`."),
    ],
    out: Annotated[
        Path,
        Option("--out", metavar="FOLDER", help="Give it again to resume, or to add bots or walls."),
    ],
    walls: Annotated[
        int, Option("--walls", metavar="N", help="For each pair of bots; each is played 4 times.")
    ] = 250,
    test: Annotated[
        float | None,
        Option(
            "--test",
            metavar="POINTS",
            help="Stop once the first of two bots is shown this much better a game, or no better.",
        ),
    ] = None,
    review: Annotated[
        int,
        Option("--review", metavar="N", min=0, help="Hands of each bot that the coach reviews."),
    ] = 50,
    seed: options.SeedOption = 0,
    time_limit: options.TimeLimitOption = DEFAULT_TIME_LIMIT,
    site_clock: options.SiteClockOption = False,
    workers: options.WorkersOption = None,
    ray: options.RayOption = None,
    rules: options.RulesOption = "botzone",
    as_json: options.JsonOption = False,
) -> None:
    """Rate any number of bots, or test whether one is better than another.

    Each pair plays two against two on duplicate walls. What the folder holds is not played again.
    """
    from tingpai.answers.league import league_document
    from tingpai.arena.league import League, play_league, run_trial
    from tingpai.arena.saved_walls import RECORDS
    from tingpai.cli.library import review_showing
    from tingpai.cli.output import print_error, print_json, spoken
    from tingpai.cli.progress import progress_bar, saying_it_resumes
    from tingpai.coach.progress.library import Library
    from tingpai.rules.loading import load_rules

    limit = options.time_limit_of(time_limit, site_clock)
    league, trial = League(load_rules(rules), out, seed, limit, workers, ray or False), None
    with saying_it_resumes():
        with progress_bar(Message("walls"), walls * len(bots) * (len(bots) - 1) // 2) as progress:
            if test is None:
                pairings = play_league(league, bots, walls, progress)
            else:
                trial, pairing = run_trial(league, bots, test, walls, progress)
                pairings = [pairing]
        # By wall, so that each bot's hands come from all of its pairs.
        files = [path for each in pairings for path in (each.folder / RECORDS).glob("wall-*.jsonl")]
        library = Library(sorted(files) if review else (), out / "reviews", print_error)
        played = sorted(library.played, key=lambda e: (e.place, e.seat, e.source.path.parts[::-1]))
        chosen = [each for bot in bots for each in [p for p in played if p.player == bot][:review]]
        review_showing(library, chosen, workers)
    document = league_document(league, bots, pairings, chosen, trial, spoken())
    if as_json:
        print_json(document)
    else:
        from tingpai.cli.display.league import show_league

        show_league(document)
