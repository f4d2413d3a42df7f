"""`tingpai judge`."""

from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.cli.output import print_json, print_line
from tingpai.cli.overwriting import check_apart
from tingpai.errors import TingpaiError
from tingpai.messages import Message

EXAMPLES = (
    "tingpai judge --rules club.toml",
    "tingpai judge --rules club.toml --games 200000 --calibrate 4000",
    "tingpai arena master search search search --rules club.toml --walls 1000",
)
_UNITS = {
    "training": Message("games trained on"),
    "reading": Message("games trained on with the opponents read"),
    "calibrating": Message("games calibrated on"),
    "checking": Message("games checked on"),
}


def command(
    rules: options.PlayerRulesOption = "mcr",
    games: Annotated[
        int | None, Option("--games", metavar="N", min=0, help="Of self-play. Default: 40,000.")
    ] = None,
    table_games: Annotated[
        int | None,
        Option(
            "--table-games",
            metavar="N",
            min=0,
            help="Of self-play that reads the opponents. Default: half of --games.",
        ),
    ] = None,
    calibrate: Annotated[
        int | None, Option("--calibrate", metavar="GAMES", min=0, help="Games to calibrate on.")
    ] = None,
    check: Annotated[
        int | None,
        Option("--check", metavar="GAMES", min=0, help="Fresh games to check the calibration on."),
    ] = None,
    start: Annotated[
        str | None,
        Option(
            "--start",
            metavar="FILE",
            help="A judge to go on from, or `nothing`. Default: the one that the rules use now.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", metavar="FILE", help="Write it here, and leave the rules' judge as it is."),
    ] = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train the coach for your club's rules.

    It plays the rules against itself for up to ten minutes, and checks its figures on fresh games.
    From then on advice, reviews and `master` use it under those rules.
    """
    from tingpai.cli.display.reliability import show_summary
    from tingpai.cli.progress import progress_bar
    from tingpai.judge.value.choosing import judge_for, keep_judge, nearest_judge
    from tingpai.judge.value.weights import read_value_weights
    from tingpai.learn.valuing.training import Course, Stage, train_judge
    from tingpai.rules.loading import load_rules

    rule_set = load_rules(rules)
    check_apart([out], rules=rules)
    if out is None and nearest_judge(rule_set).lender is None:
        raise TingpaiError(
            "the rules {name} come with a judge; give --rules a file of house rules",
            name=rule_set.name,
        )
    if out is not None and not out.parent.is_dir():
        raise TingpaiError("there is no folder {folder} for --out", folder=out.parent)
    if table_games is None and games is not None:
        table_games = games // 2
    given = dict(zip(Course._fields, (games, calibrate, check, table_games), strict=True))
    course = Course(**{stage: count for stage, count in given.items() if count is not None})
    with ExitStack() as showing:
        bars = {}

        def advance(stage: Stage, done: int) -> None:
            if stage not in bars:
                showing.close()
                bar = progress_bar(_UNITS[stage], getattr(course, stage))
                bars[stage] = showing.enter_context(bar)
            bars[stage](done)

        weights, found = train_judge(
            rule_set,
            course,
            start="nothing"
            if start == "nothing"
            else read_value_weights(start)
            if start
            else judge_for(rule_set).weights,
            seed=seed,
            workers=workers,
            progress=advance,
        )
    if out:
        weights.write(out)
    path = out or keep_judge(weights, rule_set)
    if as_json:
        print_json({"file": str(path), "games": weights.games, "check": found and asdict(found)})
        return
    if found:
        show_summary(found)
    print_line("Saved in {path}", path=path)
    if not out:
        print_line("The rules {name} now have their own judge.", name=rule_set.name)
