"""`tingpai fit`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.cli.output import print_json
from tingpai.cli.overwriting import check_apart
from tingpai.errors import TingpaiError
from tingpai.messages import Message

EXAMPLES = (
    "tingpai fit --rules club.toml --tune 20000 --calibrate 4000 --out club-fit.toml",
    "tingpai arena search@club-fit.toml search search search --rules club.toml",
    "tingpai fit --rules botzone --check 4000",
)


def command(
    tune: Annotated[
        int, Option("--tune", metavar="GAMES", min=0, help="Games to tune the weights on.")
    ] = 0,
    calibrate: Annotated[
        int, Option("--calibrate", metavar="GAMES", min=0, help="Games to calibrate on.")
    ] = 0,
    check: Annotated[
        int,
        Option("--check", metavar="GAMES", min=0, help="Fresh games to check the calibration on."),
    ] = 0,
    start: Annotated[
        Path | None,
        Option(
            "--start",
            metavar="FILE",
            help="The fit to begin from. Default: untuned with --tune, else the one shipped.",
        ),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", metavar="FILE", help="Where to write the fit, as it improves.")
    ] = None,
    seed: Annotated[int, Option("--seed", metavar="N", help="Chooses the walls.")] = 1,
    workers: options.WorkersOption = None,
    rules: options.RulesOption = "mcr",
    as_json: options.JsonOption = False,
) -> None:
    """Fit the search to a rule set by self-play.

    It tunes the weights on points, calibrates the win chance and expected points, and checks them
    on fresh games; give any of the three. Each stage has walls of its own, which no arena uses.
    """
    from tingpai.cli.progress import progress_bar
    from tingpai.files import write_atomically
    from tingpai.learn.fitting import calibrating
    from tingpai.learn.fitting import tuning as fitting
    from tingpai.rules.loading import load_rules
    from tingpai.search.fit import Fit, fit_for, read_fit

    if not (tune or calibrate or check):
        raise TingpaiError("give a number of games for --tune, --calibrate or --check")
    if (tune or calibrate) and out is None:
        raise TingpaiError("give --out FILE, to keep the fit")
    # --start may be --out: that is how a stopped fit goes on.
    check_apart([out], rules=rules)
    rule_set = load_rules(rules)
    begun = read_fit(start) if start else Fit("", 0) if tune else fit_for(rule_set)
    fit = Fit(rule_set.family, rule_set.minimum, begun.weights, begun.calibration)

    def save(latest: Fit) -> Fit:
        if out:
            write_atomically(out, latest.to_toml())
        return latest

    save(fit)
    if tune:
        with progress_bar(Message("games tuned on"), tune) as progress:
            for step, latest in enumerate(fitting.tune(rule_set, fit, tune, seed, workers), 1):
                fit = save(latest)
                progress(min(step * fitting.GAMES_A_STEP, tune))
        # The later stages must see the weights as the file rounds them.
        fit = read_fit(out) if out and out.is_file() else fit
    if calibrate:
        with progress_bar(Message("games calibrated on"), calibrate) as progress:
            samples = calibrating.sample_self_play(
                rule_set, fit, calibrate, f"calibrate {seed}", workers, progress
            )
        fit = save(calibrating.calibrated(fit, samples))
    deciles = []
    if check:
        with progress_bar(Message("games checked on"), check) as progress:
            samples = calibrating.sample_self_play(
                rule_set, fit, check, f"check {seed}", workers, progress
            )
        deciles = calibrating.reliability(samples)
    if as_json:
        print_json({**asdict(fit), "deciles": [asdict(decile) for decile in deciles]})
    else:
        from tingpai.cli.display.fit import show_fit

        show_fit(deciles, out)
