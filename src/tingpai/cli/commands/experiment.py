"""`tingpai experiment`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tingpai.cli import learning, options
from tingpai.cli.output import print_json
from tingpai.messages import Message

EXAMPLES = (
    "tingpai experiment --out study",
    "tingpai experiment data.txt --width 128 --epochs 16 --walls 5000 --out study",
)


def command(
    out: Annotated[
        Path, Option("--out", metavar="FOLDER", help="For all the runs. Give it again to resume.")
    ],
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE...]", help="Records to learn from. Default: `search` self-play."),
    ] = None,
    games: Annotated[int, Option("--games", metavar="N", help="Of self-play.")] = 5000,
    width: learning.WidthOption = 32,
    epochs: learning.EpochsOption = 10,
    batch_size: learning.BatchSizeOption = 256,
    learning_rate: learning.LearningRateOption = 0.002,
    walls: Annotated[
        int, Option("--walls", metavar="N", help="For each network; each is played 4 times.")
    ] = 500,
    seed: options.SeedOption = 0,
    device: learning.DeviceOption = None,
    workers: options.WorkersOption = None,
    ray: options.RayOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Compare three depths of ResNet under four augmentations.

    Each of the twelve learns from the winners' decisions, then plays three `random` bots. With the
    defaults this takes over an hour on two cores.
    """
    from tingpai.cli.display.training import show_experiment
    from tingpai.cli.progress import progress_bar
    from tingpai.extras import require_extra
    from tingpai.learn.imitation.experiment import CELLS, run_experiment
    from tingpai.learn.imitation.generating import selfplay
    from tingpai.learn.imitation.recipe import Recipe

    require_extra("train", "training")
    recipe = Recipe(
        width=width, epochs=epochs, batch_size=batch_size, learning_rate=learning_rate, seed=seed
    )
    cluster = ray or False
    if not files:
        files = [str(out / "games")]
        with progress_bar(Message("games"), games) as progress:
            selfplay(files[0], games, seed=seed, workers=workers, ray=cluster, progress=progress)
    data = learning.build_showing(files, out / "data", workers=workers, ray=cluster)
    with progress_bar(Message("% trained"), 100) as progress:
        outcomes = list(
            run_experiment(
                data,
                out,
                recipe,
                walls,
                workers=workers,
                ray=cluster,
                device=device,
                progress=lambda done: progress(int(100 * done / len(CELLS))),
            )
        )
    if as_json:
        print_json({"data": learning.dataset_facts(data), "rows": list(map(asdict, outcomes))})
    else:
        show_experiment(learning.dataset_sentence(data), outcomes)
