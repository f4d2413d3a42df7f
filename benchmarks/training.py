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

GAMES, GROWTH, WIDTH = 2400, 10, 32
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
        # A narrow network is the worst case. Part of an epoch would load shards that it never uses.
        result = train(data, folder / "run", Recipe(width=WIDTH, epochs=1))
        share = result.loading_seconds / result.seconds
        rate = f"{result.samples_seen / result.seconds:,.0f}/s"
        yield Row(f"an epoch of ResNet-18, width {WIDTH}: samples", rate)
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
