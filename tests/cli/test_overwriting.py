from pathlib import Path

import pytest

from tests.support.records import IJCAI

FILES = {
    "club.toml": 'extends = "base.svg"\n',
    "base.svg": 'extends = "mcr"\n',
    "hands.txt": IJCAI,
    "logs/old.txt": IJCAI,
    "net.npz": "weights",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("logs").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    Path("link").symlink_to("club.toml")


@pytest.mark.parametrize(
    "line",
    [
        "odds --opening --rules club.toml --csv club.toml",
        "odds --opening --rules club.toml --csv logs/../club.toml",
        "odds --opening --rules club.toml --csv link",
        "odds --opening --rules club.toml --plot base.svg",
        "census --tiles 4 --rules club.toml --csv base.svg",
        "reliability --games 10 --rules club.toml --plot base.svg",
        "reliability --games 10 --weights base.svg --plot base.svg",
        "fit --calibrate 1 --rules club.toml --out club.toml",
        "convert hands.txt --rules club.toml -o club.toml",
        "convert logs -o logs/old.txt",
        "review hands.txt --rules club.toml --html base.svg",
        "review hands.txt --html hands.txt",
        "botzone export --bot resnet@net.npz --separate-weights --out net.zip",
    ],
)
def test_no_output_replaces_an_input(cli, line):
    assert "is one of the files to read" in cli(*line.split()).error
    assert {name: Path(name).read_text(encoding="utf-8") for name in FILES} == FILES


def test_standard_input_is_an_input_too(cli, monkeypatch):
    with Path("hands.txt").open(encoding="utf-8") as file:
        monkeypatch.setattr("sys.stdin", file)
        assert "is one of the files to read" in cli("convert", "-", "-o", "hands.txt").error


def test_two_outputs_need_two_files(cli):
    assert "same file" in cli("odds", "--opening", "--csv", "a.svg", "--plot", "./a.svg").error


def test_an_earlier_output_may_be_replaced(cli):
    assert cli("odds", "--opening", "--rules", "club.toml", "--csv", "hands.txt").rows
    assert "Match" not in Path("hands.txt").read_text(encoding="utf-8")
