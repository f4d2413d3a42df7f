"""`tingpai reliability`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.messages import Message

EXAMPLES = (
    "tingpai reliability --rules botzone --games 4000 --plot reliability.svg",
    "tingpai reliability --rules club.toml --weights club",
)


def command(
    games: Annotated[int, Option("--games", metavar="N", min=10, help="Of self-play.")] = 2000,
    weights: Annotated[
        Path | None, Option("--weights", metavar="PATH", help="Default: those shipped.")
    ] = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    rules: options.RulesOption = "mcr",
    plot: options.PlotOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Check master's chances and risks against fresh games."""
    from tingpai.cli.display.reliability import show_reliability
    from tingpai.cli.exports import Exports
    from tingpai.cli.output import print_json
    from tingpai.cli.progress import progress_bar
    from tingpai.judge.weights import read_master
    from tingpai.learn.reliability import reliability_of
    from tingpai.learn.trials import Trial
    from tingpai.rules.loading import load_rules

    weights_file = weights if weights and weights.is_file() else None
    exports = Exports(as_json, None, plot, rules, weights_file)
    rule_set = load_rules(rules)
    own = read_master(weights) if weights else None
    with progress_bar(Message("games"), games) as progress:
        found = reliability_of(Trial(rule_set, own), games, seed, workers, progress)
    if as_json:
        print_json(asdict(found))
    else:
        show_reliability(found)
    if plot:
        from tingpai.cli.charts import reliability_chart

        exports.save_chart(reliability_chart(found, rule_set.name))
