"""Fuzzes one reader with atheris: python -m tests.fuzz NAME FOLDER [libFuzzer's options]."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tingpai"]):
    from tests.fuzz.targets import TARGETS

name, folder, *options = sys.argv[1:]
read, samples = TARGETS[name]
Path(folder).mkdir(parents=True, exist_ok=True)
for number, sample in enumerate(samples()):
    Path(folder, f"sample-{number}").write_bytes(sample)
atheris.Setup([name, folder, f"-artifact_prefix={folder}-", "-timeout=10", *options], read)
atheris.Fuzz()
