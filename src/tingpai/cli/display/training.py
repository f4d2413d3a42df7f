"""What a training run and the experiment came to."""

from __future__ import annotations

from tingpai.arena.standings import Interval
from tingpai.cli.display.screen import Screen
from tingpai.cli.output import print_line, printable, told
from tingpai.learn.imitation.experiment import Outcome
from tingpai.learn.imitation.recipe import TrainingResult, Validation
from tingpai.messages import English, Message, listed


def validation_line(check: Validation) -> str:
    kinds = listed(
        f"{told(English(kind))} {each.accuracy:.0%}" for kind, each in check.by_kind.items()
    )
    return told(
        Message(
            "After {samples_seen:,} samples, on games held out: loss {loss:.3f}, "
            "{accuracy:.1%} of moves matched ({kinds})",
            samples_seen=check.samples_seen,
            loss=check.loss,
            accuracy=check.accuracy,
            kinds=kinds,
        )
    )


def show_training(result: TrainingResult) -> None:
    screen = Screen()
    screen.print(
        Message(
            "Trained {parameters:,} parameters on {samples_seen:,} samples in "
            "{seconds:,.0f} s, {loading_seconds:,.1f} s of it loading data.",
            parameters=result.parameters,
            samples_seen=result.samples_seen,
            seconds=result.seconds,
            loading_seconds=result.loading_seconds,
        )
    )
    if check := result.validation:
        screen.heading(Message("Games held out"))
        rows = [
            [English(kind), f"{a.samples:,}", f"{a.accuracy:.1%}"]
            for kind, a in check.by_kind.items()
        ]
        total = sum(each.samples for each in check.by_kind.values())
        rows.append([Message("all"), f"{total:,}", f"{check.accuracy:.1%}"])
        screen.table("<>>", rows, [Message("Played"), Message("Decisions"), Message("Matched")])
    else:
        screen.note(Message("No game was held out, so there is no accuracy to show."))
    print_line("Weights: {weights}", weights=result.weights)
    print(printable(f"ONNX:    {result.onnx}"))
    print_line("Try it:  tingpai arena {bot} random random random --rules botzone", bot=result.bot)


def show_experiment(data: str, outcomes: list[Outcome]) -> None:
    screen = Screen()
    screen.print(data)
    screen.heading(
        Message("Against three random bots, {games:,} games each", games=outcomes[0].games)
    )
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
    screen.table(
        "<<>>>>>",
        rows,
        [
            Message("Network"),
            Message("Augment"),
            Message("Matched"),
            Message("Wins"),
            "95%",
            Message("Points"),
            "95%",
        ],
    )


def _between(interval: Interval | None, style: str) -> str:
    return (
        Message("{low} to {high}", low=format(interval[0], style), high=format(interval[1], style))
        if interval
        else ""
    )
