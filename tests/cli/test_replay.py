import gzip
import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.endings import liable
from tests.support.games import random_game
from tests.support.records import HUMAN, IJCAI, botzone_log
from tingpai.rules.presets import PRESETS

BAD = IJCAI.replace("Play F4", "Play F1")
WRONG = IJCAI.replace("Fan 21", "Fan 20")
DOCS = Path(__file__).parents[2] / "docs"

EXCHANGE = Path(__file__).parents[2] / "examples" / "rules" / "sichuan-exchange.toml"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"one": IJCAI, "mixed": IJCAI + BAD + WRONG, "human": HUMAN, "empty": ""}
    for name, text in {**texts, "log": json.dumps(botzone_log())}.items():
        Path(name).write_text(text, encoding="utf-8")


def test_one_hand_is_shown_move_by_move(cli):
    rows = cli("replay", "one").rows
    assert rows[:2] == ["first", "one, line 1, botzone rules, South round"]
    for row in (
        "East 123456789m 24p 55s",
        "1 East draw 6p, discard 6p 123456789m 24p 55s",
        "2 South (chow 567p: overruled)",
        "3 West pung 666p, discard N [666p,2] 33p 6789s CCFP",
        "16 Pure Straight 123m 456m 789m",
        "+45 -8 -8 -29",
        "This matches the record.",
    ):
        assert row in rows


def test_a_hand_ends_with_why_each_seat_pays(cli):
    game = liable()
    tp.write_records("liable.jsonl", game.record)
    note = f"North fed the last exposed set, so is liable for all {game.scores[1]}."
    assert note in cli("replay", "liable.jsonl").rows


def test_several_hands_get_a_line_each_and_a_bad_one_stops_none(cli):
    status, out, err = cli("replay", "mixed", "human")
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith("tingpai: mixed, line 26: W cannot discard E")
    assert [" ".join(line.split()) for line in out.splitlines()][1:8] == [
        "1 East wins 21 fan from North +45 -8 -8 -29 first",
        "3 East wins 21 fan from North +45 -8 -8 -29 first",
        "The record differs: East wins 20 fan from North (+45 -8 -8 -29) [mixed, line 33]",
        "4 East wins 23 fan from North +47 -8 -8 -31 ./2020/typed.xml",
        "",
        "3 hands: 3 won, 0 drawn, 0 ended by a foul, 0 unfinished",
        "Matching the record: 2 of 3",
    ]


def test_json_has_a_line_for_each_hand_and_each_error(cli):
    outcome = cli("replay", "mixed", "absent", "log", "--json")
    good, bad, wrong, absent, last = outcome.lines
    keys = ("result", "winner", "total", "scores", "matches_record")
    assert [good[key] for key in keys] == ["win", "E", 21, [45, -8, -8, -29], True]
    assert (bad["file"], bad["line"], absent["file"]) == ("mixed", 26, "absent")
    assert (wrong["total"], wrong["matches_record"], wrong["recorded"]["total"]) == (21, False, 20)
    assert (last["format"], outcome.status, outcome.err.count("\n")) == ("botzone", 2, 1)


def test_one_hand_can_be_picked_out(cli):
    assert "The record differs" in cli("replay", "mixed", "--hand", 3).rows[-1]
    assert "line 26" in cli("replay", "mixed", "--hand", 2).error


def test_rules_override_a_foreign_format(cli):
    assert cli("replay", "one", "--rules", "mcr", "--json").json["rules"] == "mcr"


@pytest.mark.quick_cases("mcr")
@pytest.mark.parametrize("preset", [*PRESETS, pytest.param(EXCHANGE, id="exchange")])
def test_any_hand_can_be_shown(cli, preset):
    records = [random_game(tp.load_rules(preset), seed).record for seed in (4, 9)]
    tp.write_records("hands", [*records, tp.Game(preset, 1).record])
    assert cli("replay", "hands", "--moves", "--lang", "zh").rows.count("与牌谱一致。") == 3
    assert cli("replay", "hands", "--hand", 3, "--json").json["result"] == "unfinished"


@pytest.mark.parametrize("form", ["--moves", "--summary", "--json"])
def test_names_and_causes_stay_text(cli, form):
    odd = "[bold]\x1b[2J"
    game = tp.Game("botzone", 1)
    game.foul("E", "forfeit", odd)
    tp.write_records("odd", replace(game.record, name=odd, players=(odd,) * 4))
    out = cli("replay", "odd", form).out
    assert "[bold]" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("replay empty", "empty: it is empty"),
        ("replay one --hand 2", "there is no hand 2: the files hold 1"),
        ("replay one --hand 0", "numbered from 1"),
        ("replay one --moves --json", "only one of"),
        ("replay one --rules nope", "no rule set 'nope'"),
        ("convert one --to tenhou", "no format 'tenhou'"),
        ("convert one -o one", "one of the files to read"),
        ("convert . -o one", "one of the files to read"),
        ("convert human --to ijcai -o one", "human, line 2: IJCAI text holds only"),
        ("convert one -o out.zip", "end the name in .gz"),
    ],
)
def test_bad_input_changes_nothing(cli, line, message):
    assert message in cli(*line.split()).error
    assert Path("one").read_text(encoding="utf-8") == IJCAI


def test_converting_through_every_format_comes_back(cli):
    assert cli("convert", "one", "--to", "botzone", "-o", "a").rows == ["Wrote 1 hand to a"]
    assert cli("convert", "a", "-o", "b.gz").rows
    assert gzip.decompress(Path("b.gz").read_bytes()).startswith(b'{"tingpai":1')
    assert cli("convert", "b.gz", "--to", "ijcai").out == IJCAI


def test_converting_goes_on_past_a_bad_hand(cli):
    status, out, err = cli("convert", "mixed", "-o", "out")
    assert (status, out) == (2, "Wrote 2 hands to out; 1 left out\n")
    assert "line 26" in err
    assert [record.result.total for record in tp.read_records("out")] == [21, 20]


def test_an_archive_can_come_down_a_pipe(spawn):
    out, _ = spawn("replay", "-", "--json").communicate(gzip.compress(IJCAI.encode()))
    assert (json.loads(out)["file"], json.loads(out)["total"]) == ("standard input", 21)


def test_the_manual_has_every_option_and_key_and_a_true_example(cli):
    manual = (DOCS / "commands.md").read_text(encoding="utf-8")
    for name in ("replay", "convert"):
        assert [
            f for f in re.findall(r"--[a-z-]+", cli(name, "--help").out) if f not in manual
        ] == []
    assert [key for key in cli("replay", "one", "--json").json if f"`{key}`" not in manual] == []
    formats = (DOCS / "formats.md").read_text(encoding="utf-8")
    assert IJCAI.strip() in formats
    line, shown = re.search(r"^\$ tingpai (replay .*?)\n(.*?)```", manual, re.M | re.S).groups()
    Path("first.txt").write_text(IJCAI, encoding="utf-8")
    assert cli(*shlex.split(line)).out == shown
