"""The share of training that goes on loading data, and the memory of a pass over the data."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.measure import Row, peer_module
from benchmarks.process import measure_command
from tingpai.learn import Recipe, build_dataset, selfplay, train

GAMES, GROWTH = 2400, 10
_ONE_PASS = """
import sys
from tingpai.learn import Dataset
for batch in Dataset(sys.argv[1]).batches(augment="both", seed=1): pass
"""


def run() -> Iterable[Row]:
    peer_module("torch")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        selfplay(folder / "games", GAMES, bots=["efficiency"])
        data = build_dataset(folder / "games", folder / "data", everyone=True, validation=0)
        for width in (32, 64):
            result = train(data, folder / f"run-{width}", Recipe(width=width, epochs=10 / width))
            share = result.loading_seconds / result.seconds
            rate = f"{result.samples_seen / result.seconds:,.0f}/s"
            yield Row(f"training ResNet-18, width {width}: samples", rate)
            yield Row("... of that time, loading data", f"{share:.1%}", bar="10%", met=share < 0.1)
        peaks = [
            measure_command(sys.executable, "-c", _ONE_PASS, str(each))[2]
            for each in (data.folder, _repeated(data.folder, folder / "more"))
        ]
    yield Row(f"a pass over {data.samples():,} samples: peak memory", f"{peaks[0]:.0f} MB")
    flat = peaks[1] < 1.25 * peaks[0]
    yield Row(f"... over {GROWTH} times as many", f"{peaks[1]:.0f} MB", bar="flat", met=flat)


def _repeated(source: Path, target: Path) -> Path:
    manifest = json.loads((source / "dataset.json").read_text())
    shards, manifest["shards"] = manifest["shards"], []
    target.mkdir()
    for copy in range(GROWTH):
        for shard in shards:
            manifest["shards"].append({**shard, "file": f"{copy}-{shard['file']}"})
            shutil.copy(source / shard["file"], target / manifest["shards"][-1]["file"])
    (target / "dataset.json").write_text(json.dumps(manifest))
    return target
