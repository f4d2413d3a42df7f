"""What a training run and the experiment came to."""

from __future__ import annotations

from tingpai.arena.standings import Interval
from tingpai.cli.display.screen import Screen
from tingpai.cli.output import printable
from tingpai.learn.imitation.experiment import Outcome
from tingpai.learn.imitation.recipe import TrainingResult, Validation


def validation_line(check: Validation) -> str:
    kinds = ", ".join(f"{kind} {each.accuracy:.0%}" for kind, each in check.by_kind.items())
    return (
        f"After {check.samples_seen:,} samples, on games held out: loss {check.loss:.3f}, "
        f"{check.accuracy:.1%} of moves matched ({kinds})"
    )


def show_training(result: TrainingResult) -> None:
    screen = Screen()
    screen.print(
        f"Trained {result.parameters:,} parameters on {result.samples_seen:,} samples in "
        f"{result.seconds:,.0f} s, {result.loading_seconds:,.1f} s of it loading data."
    )
    if check := result.validation:
        screen.heading("Games held out")
        rows = [[kind, f"{a.samples:,}", f"{a.accuracy:.1%}"] for kind, a in check.by_kind.items()]
        total = sum(each.samples for each in check.by_kind.values())
        rows.append(["all", f"{total:,}", f"{check.accuracy:.1%}"])
        screen.table("<>>", rows, ["Played", "Decisions", "Matched"])
    else:
        screen.note("No game was held out, so there is no accuracy to show.")
    print(printable(f"Weights: {result.weights}"))
    print(printable(f"ONNX:    {result.onnx}"))
    print(printable(f"Try it:  tingpai arena {result.bot} random random random --rules botzone"))


def show_experiment(data: str, outcomes: list[Outcome]) -> None:
    screen = Screen()
    screen.print(data)
    screen.heading(f"Against three random bots, {outcomes[0].games:,} games each")
    rows = [
        [
            f"ResNet-{each.depth}",
            each.augment,
            "" if each.accuracy is None else f"{each.accuracy:.1%}",
            f"{each.win_rate:.1%}",
            _between(each.win_rate_ci95, ".1%"),
            f"{each.mean:.1f}",
            _between(each.ci95, ".1f"),
        ]
        for each in outcomes
    ]
    screen.table("<<>>>>>", rows, ["Network", "Augment", "Matched", "Wins", "95%", "Points", "95%"])


def _between(interval: Interval | None, style: str) -> str:
    return f"{interval[0]:{style}} to {interval[1]:{style}}" if interval else ""
