"""A player's progress over 2,000 hands: the first time, again, and with one new game."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import tingpai as tp
from benchmarks.measure import Row, duration
from benchmarks.process import measure_process

FILES, HANDS_A_FILE = 125, 16


def _write(path: Path, seeds: range) -> None:
    bots = [tp.make_bot("dfs") for _ in range(4)]
    records = (tp.play_game(tp.Game("mcr", seed), bots).record for seed in seeds)
    tp.write_records(path, (replace(each, players=("you", *"bcd")) for each in records))


def run() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as games:
        os.environ["XDG_DATA_HOME"] = home
        for first in range(0, FILES * HANDS_A_FILE, HANDS_A_FILE):
            _write(Path(games, f"{first}.jsonl"), range(first, first + HANDS_A_FILE))
        for work, most in (("the first time", 180), ("again", 1), ("with one new hand", 1)):
            if "new" in work:
                _write(Path(games, "new.jsonl"), range(-1, 0))
            seconds = measure_process("progress", games, "--workers", "2")[0]
            title = f"progress over {FILES * HANDS_A_FILE:,} hands, {work}"
            yield Row(title, duration(seconds), bar=duration(most), met=seconds < most)
        del os.environ["XDG_DATA_HOME"]
