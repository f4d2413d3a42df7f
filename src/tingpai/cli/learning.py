"""The options that `dataset`, `train` and `experiment` share, and building with a progress bar."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from tingpai.cli.output import print_error, told
from tingpai.messages import English, Message, listed

if TYPE_CHECKING:
    from tingpai.learn.imitation.dataset import Dataset
    from tingpai.records.drafts import RecordError

_ERRORS_SHOWN = 20

EveryoneOption = Annotated[
    bool, Option("--everyone", help="Keep all four players' decisions, not only the winner's.")
]
EncoderOption = Annotated[
    str | None, Option("--encoder", metavar="NAME", help="full-1 (default) or starter-kit-1.")
]
ValidationOption = Annotated[
    float, Option("--validation", metavar="SHARE", help="The share of games to hold out.")
]
WidthOption = Annotated[int, Option("--width", metavar="N", help="The channels of each layer.")]
EpochsOption = Annotated[
    float, Option("--epochs", metavar="N", help="Passes over the data; a fraction will do.")
]
BatchSizeOption = Annotated[int, Option("--batch-size", metavar="N", help="Samples a step.")]
LearningRateOption = Annotated[
    float, Option("--learning-rate", metavar="RATE", help="At its peak.")
]
DeviceOption = Annotated[
    str | None,
    Option("--device", metavar="NAME", help="cpu, cuda, ... Default: a GPU, if there is one."),
]


def build_showing(files: Sequence[str], folder: Path, **settings: Any) -> Dataset:
    from tingpai.cli.progress import progress_bar
    from tingpai.learn.imitation.building import build_dataset

    errors = 0

    def report(error: RecordError) -> None:
        nonlocal errors
        errors += 1
        if errors <= _ERRORS_SHOWN:
            print_error(Message("dropped {error}", error=error))

    with progress_bar(Message("games read"), None) as progress:
        dataset = build_dataset(files, folder, on_error=report, progress=progress, **settings)
    if errors > _ERRORS_SHOWN:
        print_error(
            Message(
                "and {count:,} more; `tingpai replay --summary` lists them",
                count=errors - _ERRORS_SHOWN,
            )
        )
    return dataset


def dataset_facts(dataset: Dataset) -> dict[str, object]:
    from tingpai.learn.imitation.dataset import SPLITS

    return {
        "folder": str(dataset.folder),
        **dataset.manifest.model_dump(exclude={"format", "shards"}),
        **{
            split: {"games": dataset.games(split), "samples": dataset.samples(split)}
            for split in SPLITS
        },
    }


def dataset_sentence(dataset: Dataset) -> str:
    sentence = Message(
        "{folder}: {decisions:,} decisions from {games:,} games, and {held:,} from "
        "{held_games:,} held out",
        folder=dataset.folder,
        decisions=dataset.samples(),
        games=dataset.games(),
        held=dataset.samples("validation"),
        held_games=dataset.games("validation"),
    )
    dropped = listed(
        f"{told(English(reason))} {count:,}" for reason, count in dataset.manifest.dropped.items()
    )
    return told(
        Message("{sentence}; games dropped: {dropped}", sentence=sentence, dropped=dropped)
        if dropped
        else sentence
    )
