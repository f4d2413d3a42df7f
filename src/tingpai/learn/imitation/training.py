"""From records or a data set to a bot, in one resumable folder."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from tingpai.errors import TingpaiError
from tingpai.extras import require_extra
from tingpai.files import blaming
from tingpai.jobs.folders import Job, claim_folder
from tingpai.learn.imitation.dataset import Dataset
from tingpai.learn.imitation.recipe import Recipe, TrainingResult, Validation
from tingpai.messages import Message
from tingpai.nets.resnet import load_network

# `tingpai train` builds a data set in this folder of the run, when it is given records.
DATA = "data"
_JOB = Job(
    Message("training"),
    "tingpai-training 1",
    # An experiment keeps the network's match here, which must not pass for another network's.
    lambda out: any(out.glob("*.safetensors")) or (out / "arena").exists(),
    to_go_on=Message(", with --start to go on from this one"),
)


def train(
    data: Dataset | str | os.PathLike[str] | Callable[[Path], Dataset],
    out: str | os.PathLike[str],
    recipe: Recipe | None = None,
    *,
    start: str | os.PathLike[str] | None = None,
    device: str | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    on_validation: Callable[[Validation], object] | None = None,
) -> TrainingResult:
    """Fit a ResNet to a data set. The same call resumes a run that was stopped.

    `data` may also be a function that builds the data set in the folder that it is given. `start`
    names weights to go on from. `device` is a GPU by default, where there is one; on a CPU,
    `threads` is one a core. `progress` is told the samples seen and their total.
    """
    require_extra("train", Message("training"))
    # Threads that spin while they wait make training many times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    from tingpai.learn.imitation.trainer import Trainer, pick_device, using_threads

    recipe, folder = recipe or Recipe(), Path(out)
    pick_device(device)
    if callable(data):
        with claim_folder(folder, _JOB, {}):
            data = data(folder / DATA)
    dataset = data if isinstance(data, Dataset) else Dataset(data)
    if not dataset.samples():
        raise TingpaiError(
            "every game of {folder} is held out, so none is left to learn", folder=dataset.folder
        )
    begun = None if start is None else load_network(start, dataset.encoder)
    manifest = hashlib.sha256(dataset.manifest.model_dump_json().encode()).hexdigest()[:16]
    settings = {**asdict(recipe), "data": manifest, "start": start and os.fspath(start)}
    with claim_folder(folder, _JOB, settings), blaming(folder), using_threads(threads):
        return Trainer(dataset, folder, recipe, begun, device).run(
            progress or (lambda seen, total: None), on_validation or (lambda check: None)
        )
