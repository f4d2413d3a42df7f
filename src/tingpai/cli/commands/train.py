"""`tingpai train`."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tingpai.cli import learning, options
from tingpai.cli.output import print_json, printable, told
from tingpai.errors import TingpaiError
from tingpai.messages import Message

EXAMPLES = (
    "tingpai train data.txt --out run",
    "tingpai train human-games/ --depth 34 --width 128 --epochs 8 --out run",
    "tingpai arena resnet@run random random random --rules botzone",
)


def command(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            show_default=False,
            help="Records in any format, or the folder of a data set.",
        ),
    ],
    out: Annotated[
        Path, Option("--out", metavar="FOLDER", help="For the run. Give it again to resume.")
    ],
    depth: Annotated[
        int | None, Option("--depth", metavar="N", help="18 (default), 34 or 50.")
    ] = None,
    width: Annotated[
        int | None, Option("--width", metavar="N", help="The channels of each layer. Default: 64.")
    ] = None,
    epochs: learning.EpochsOption = 4,
    augment: Annotated[
        str, Option("--augment", metavar="KIND", help="none, suits, mirror or both.")
    ] = "both",
    batch_size: learning.BatchSizeOption = 256,
    learning_rate: learning.LearningRateOption = 0.002,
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
    everyone: learning.EveryoneOption = False,
    encoder: learning.EncoderOption = None,
    validation: learning.ValidationOption = 0.05,
    workers: options.WorkersOption = None,
    ray: options.RayOption = None,
    rules: options.RecordRulesOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Train a ResNet on recorded decisions, to make a bot.

    Records are first made into a data set, as by `tingpai dataset`. The run's folder gets the
    weights, an ONNX file, TensorBoard curves, and a checkpoint each minute.
    """
    from tingpai.cli.display.training import show_training, validation_line
    from tingpai.cli.progress import progress_bar, saying_it_resumes
    from tingpai.learn.imitation.dataset import MANIFEST, Dataset
    from tingpai.learn.imitation.recipe import Recipe
    from tingpai.learn.imitation.training import train
    from tingpai.nets.encoders import FULL
    from tingpai.nets.resnet import load_network

    shape = asdict(Recipe()) | (load_network(start).facts.get("recipe", {}) if start else {})
    depth = shape["depth"] if depth is None else depth
    width = shape["width"] if width is None else width
    recipe = Recipe(depth, width, epochs, augment, batch_size, learning_rate, seed)
    is_built = any(Path(name, MANIFEST).is_file() for name in files)
    if is_built and (len(files) > 1 or everyone or encoder or rules):
        raise TingpaiError(
            "a data set stands alone: more files, --everyone, --encoder and --rules are for records"
        )

    def build(folder: Path) -> Dataset:
        dataset = learning.build_showing(
            files,
            folder,
            everyone=everyone,
            encoder=encoder or FULL,
            validation=validation,
            rules=rules,
            workers=workers,
            ray=ray or False,
        )
        print(printable(learning.dataset_sentence(dataset)), file=sys.stderr)
        return dataset

    with saying_it_resumes(), ExitStack() as showing:
        bars: list[Callable[[int], None]] = []

        def advance(seen: int, total: int) -> None:
            if not bars:
                if seen:
                    print(
                        told(
                            Message(
                                "Resuming from {seen:,} of {total:,} samples.",
                                seen=seen,
                                total=total,
                            )
                        ),
                        file=sys.stderr,
                    )
                bars.append(showing.enter_context(progress_bar(Message("samples"), total)))
            bars[0](seen)

        result = train(
            files[0] if is_built else build,
            out,
            recipe,
            start=start,
            device=device,
            threads=workers,
            progress=advance,
            on_validation=lambda check: print(validation_line(check), file=sys.stderr),
        )
    if as_json:
        print_json(asdict(result))
    else:
        show_training(result)
