"""The commands of the READMEs and the guides run as they are written, at a smaller size."""

import json
import re
import shlex
import shutil
import sys
from contextlib import chdir
from pathlib import Path

import pytest

from tests.support.networks import played
from tests.support.online import salasasa_match

ROOT = Path(__file__).parents[2]
READMES = ["README.md", "README.zh-Hans.md", "README.zh-Hant.md"]
GUIDES = [
    f"docs/guides/{name}.md"
    for name in ("player", "player.zh-Hans", "club", "club.zh-Hant", "entrant")
]
TRANSLATED = [page for page in READMES + GUIDES if ".zh-" in page]
# These wait for a person or train, and have tests of their own. Here only their options are read.
UNENDING = re.compile(r"tingpai (serve|play|drill|learn|selfplay|train)\b|.*resnet@run")


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def commands(page):
    return [line for block in blocks(page, "sh") for line in block.splitlines()]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder with the files that the guides take the reader to have."""
    shutil.copy(ROOT / "examples/bots/my_bot.py", tmp_path)
    (tmp_path / "downloads").mkdir()
    records = [played("mcr", seed) for seed in range(3)]
    match = salasasa_match(records, p0_name="小明")
    (tmp_path / "downloads/match.json").write_text(json.dumps(match), encoding="utf-8")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    with chdir(tmp_path):
        yield


@pytest.mark.parametrize("page", READMES + GUIDES)
def test_every_command_runs_and_prints_what_is_quoted(cli, desk, page):
    printed = ""
    for line in (line for line in commands(page) if line.startswith("tingpai ")):
        words = shlex.split(re.sub(r"--walls \d+", "--walls 1 --workers 1", line), comments=True)
        outcome = cli(*words[1:], *["--help"] * bool(UNENDING.match(line)))
        assert outcome.status == 0, (line, outcome.err)
        printed += outcome.out
    assert printed
    assert [quoted for quoted in blocks(page, "text") if quoted not in printed] == []


@pytest.mark.parametrize("page", TRANSLATED)
def test_a_translated_page_has_the_same_commands_and_figures(page):
    def facts(name):
        text = (ROOT / name).read_text(encoding="utf-8")
        figures = re.findall(r"\d+[.,][\d,]*\d", text)
        return [line.split()[:2] for line in commands(name)], blocks(name, "pycon"), sorted(figures)

    assert facts(page) == facts(re.sub(r"\.zh-\w+", "", page))
