import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

from tingpai import Hand, useful_tiles
from tingpai.notation import write_tiles
from tingpai.shapes.wait_classes import WaitType, classify_wait

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "commands.md").read_text(encoding="utf-8")
GLOSSARY = (DOCS / "glossary.md").read_text(encoding="utf-8")
NAMES = "advise|waits|score|rules|odds|census"


@pytest.mark.quick_cases("rules mcr --lang zh")
@pytest.mark.parametrize("line", re.findall(rf"^tingpai ((?:{NAMES})\b.*)$", MANUAL, re.M))
def test_the_examples_run(cli, line):
    assert cli(*shlex.split(line)).rows


def test_the_score_is_as_shown(cli):
    line, shown = re.search(r"^\$ tingpai (score .*?)\n(.*?)```", MANUAL, re.M | re.S).groups()
    assert cli(*shlex.split(line)).out == shown


def test_the_batch_runs(cli, tmp_path):
    (tmp_path / "in").write_text(re.search(r"## Batches.*?```text\n(.*?)```", MANUAL, re.S)[1])
    assert [line["legal"] for line in cli("score", "--batch", tmp_path / "in").lines] == [True] * 3


@pytest.mark.parametrize("name", NAMES.split("|"))
def test_every_option_is_described(cli, name):
    flags = set(re.findall(r"--[a-z-]+[a-z]", cli(name, "--help").out))
    assert [flag for flag in flags if flag not in MANUAL] == []


@pytest.mark.parametrize(
    "line",
    [
        "score 123m456p789s23sEE4s",
        "waits 123m456p789s23sEE9p",
        "advise 123m469p23789sEE --offer 5p",
        "odds 139m345p23678sEN",
        "odds 123m456p789s23sEE",
        "odds --opening",
        "census --tiles 4 --gates 2",
        "census --tiles 4 --full-set",
        "census --tiles 5 --full-set",
        "census --hand 11m",
    ],
)
def test_every_key_is_described(cli, line):
    keys = set(re.findall(r'"([a-z_]+)":', cli(*line.split(), "--json").out))
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []


def test_the_classes_of_wait_are_as_the_glossary_shows():
    assert [name for name in get_args(WaitType) if f"| `{name}` |" not in GLOSSARY] == []
    examples = re.findall(r"^\| `([a-z-]+)` \| `(\S+)` \| `(\S+)` \|", GLOSSARY, re.M)
    assert len(examples) > 10
    for name, text, winning in examples:
        hand = Hand.parse(text)
        tiles = list(useful_tiles(hand))
        assert (classify_wait(hand.tiles, tiles).name, write_tiles(tiles)) == (name, winning)
