"""`tingpai distil`."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli import learning, options
from tingpai.cli.output import print_json, print_line, told
from tingpai.messages import Message

EXAMPLES = (
    "tingpai distil --out run",
    "tingpai distil --start resnet --samples 5000000 --learning-rate 0.0005 --out more",
)


def command(
    out: Annotated[
        Path, Option("--out", metavar="FOLDER", help="For the run. Give it again to resume.")
    ],
    samples: Annotated[
        int, Option("--samples", metavar="N", min=1, help="Positions to learn from.")
    ] = 20_000_000,
    blocks: Annotated[
        int, Option("--blocks", metavar="N", min=1, max=64, help="Of two layers each.")
    ] = 8,
    width: Annotated[
        int, Option("--width", metavar="N", min=4, max=1024, help="The channels of each layer.")
    ] = 64,
    learning_rate: Annotated[
        float, Option("--learning-rate", metavar="RATE", min=0, help="At its peak.")
    ] = 0.002,
    teacher_games: Annotated[
        int,
        Option("--teacher-games", metavar="N", min=0, help="Of the teacher, against `random`."),
    ] = 200_000,
    start: Annotated[
        Path | None,
        Option(
            "--start",
            metavar="WEIGHTS",
            help="Go on from a run, a weights file or `resnet`, with its depth and width.",
        ),
    ] = None,
    seed: options.SeedOption = 0,
    device: learning.DeviceOption = None,
    workers: options.WorkersOption = None,
    rules: options.RulesOption = "botzone",
    as_json: options.JsonOption = False,
) -> None:
    """Teach a ResNet from the value network, with no records.

    The student plays, and learns what each of its choices would have cost. Most of its tables have
    three `random` opponents, and the rest are copies of itself.
    """
    from tingpai.cli.progress import progress_bar, saying_it_resumes
    from tingpai.extras import require_extra
    from tingpai.nets.resnet import linked_shape, load_network
    from tingpai.rules.loading import load_rules

    require_extra("train", Message("training"))
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    from tingpai.learn.distilling.run import Plan, Report, distil

    blocks, width = (start and linked_shape(load_network(start).tensors)) or (blocks, width)
    plan = Plan(samples, blocks, width, learning_rate, teacher_games, seed)
    with saying_it_resumes(), ExitStack() as showing:
        advance = showing.enter_context(progress_bar(Message("games trained on"), teacher_games))

        def report(found: Report) -> None:
            showing.close()
            line = Message(
                "{samples:,} samples: wins {win_rate:.1%} against random; loses {weak_regret:.2%} "
                "of the stake a move there, and {strong_regret:.2%} against itself",
                samples=found.samples,
                win_rate=found.win_rate,
                weak_regret=found.weak_regret,
                strong_regret=found.strong_regret,
            )
            print(told(line), file=sys.stderr, flush=True)

        weights = distil(
            load_rules(rules),
            out,
            plan,
            start=start,
            device=device,
            threads=workers,
            on_teacher=advance,
            on_report=report,
        )
    if as_json:
        print_json({"bot": f"resnet@{weights}", "weights": str(weights)})
    else:
        print_line("Saved in {path}", path=weights)
