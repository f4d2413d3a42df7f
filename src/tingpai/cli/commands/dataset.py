"""`tingpai dataset`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli import learning, options
from tingpai.cli.output import print_json, printable

EXAMPLES = (
    "tingpai dataset data.txt --out data",
    "tingpai dataset human-games.zip logs/ --everyone --encoder starter-kit-1 --out data",
)


def command(
    files: options.RecordFiles,
    out: Annotated[Path, Option("--out", metavar="FOLDER", help="For the shards.")],
    everyone: learning.EveryoneOption = False,
    encoder: learning.EncoderOption = None,
    validation: learning.ValidationOption = 0.05,
    workers: options.WorkersOption = None,
    ray: options.RayOption = None,
    rules: options.RecordRulesOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Encode recorded decisions for training.

    Games with an error or a foul are dropped, and counted. Whole games are held out.
    """
    from tingpai.nets.encoders import FULL

    dataset = learning.build_showing(
        files,
        out,
        everyone=everyone,
        encoder=encoder or FULL,
        validation=validation,
        rules=rules,
        workers=workers,
        ray=ray or False,
    )
    if as_json:
        print_json(learning.dataset_facts(dataset))
    else:
        print(printable(learning.dataset_sentence(dataset)))
