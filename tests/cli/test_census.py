import csv
import io
from math import comb

import pytest
from pytest import approx


def test_gates_of_thirteen_tiles(cli):
    answer = cli("census", "--tiles", 13, "--json").json
    assert answer["hands"] == 93_600
    assert list(answer["gates"]) == list("0123456789")
    assert answer["gates"]["8"]["hands"] == 16
    assert answer["gates"]["9"]["probability"] == 4**9 / comb(36, 13)
    assert "0 53,530 1,211,798,360 52.4409%" in cli("census").rows


def test_share_and_probability_are_both_labelled(cli):
    answer = cli("census", "--tiles", 14, "--json").json
    assert (answer["winning"], answer["hands"], answer["deals"]) == (13_259, 118_800, comb(36, 14))
    assert answer["share"] == approx(0.11161, abs=1e-5)
    assert answer["probability"] == answer["winning_deals"] / answer["deals"]
    rows = cli("census", "--tiles", 17).rows
    assert "share 15.0314% 26,414 of 175,725 distinct hands" in rows
    assert "probability 18.5331% 1,593,385,376 of 8,597,496,600 random deals" in rows


def test_the_full_set(cli):
    answer = cli("census", "--tiles", 14, "--full-set", "--rules", "hk", "--json").json
    assert (answer["winning_deals"], answer["deals"]) == (12_859_078_207_674, comb(136, 14))
    assert sum(row["deals"] for row in answer["shapes"].values()) == answer["winning_deals"]
    assert answer["shapes"]["sets_and_pair+seven_pairs"]["hands"] == 4668
    assert sum(row["deals"] for row in answer["shanten"].values()) == answer["deals"]
    rows = cli("census", "--full-set", "--rules", "hk").rows
    assert {"10 0 0 0%", "13 19m 19p 19s ESWNCFP", "The mean is 3.5797."} <= set(rows)


def test_the_size_follows_the_rules(cli):
    assert cli("census", "--rules", "taiwanese", "--json").json["tiles"] == 16


@pytest.mark.parametrize("ranks", ["258", "2,5,8", "8 5 2", "258p", "2s5s8s"])
def test_search_by_wait(cli, ranks):
    listed = cli("census", "--tiles", 7, "--waits", ranks, "--json").json["listed"]
    assert "2345678p" in [hand["hand"] for hand in listed]
    assert {tuple(hand["waits"]) for hand in listed} == {("2p", "5p", "8p")}


def test_lists(cli):
    assert "1112345678999p 262,144 0.011344% 123456789p" in cli("census", "--gates", 9).rows
    assert "No hand matches." in cli("census", "--waits", 159).rows
    assert len(cli("census", "--tiles", 2, "--list", "--json").json["listed"]) == 9
    impossible = cli("census", "--impossible", "--gates", 3, "--json").json["impossible"]
    assert (len(impossible), impossible[0]) == (11, ["1p", "2p", "9p"])
    assert "8 3 12345679p 12346789p 13456789p" in cli("census", "--impossible").rows


def test_one_hand(cli):
    assert "exactly 8192/72212175" in cli("census", "--hand", "1112345678999m").rows
    answer = cli("census", "--hand", "1112345678999m", "--full-set", "--json").json
    assert (answer["hand_deals"], answer["deals"]) == (4**9, comb(136, 13))
    assert cli("census", "--hand", "EE", "--json").json["probability"] == 6 / comb(136, 2)


def test_csv(cli, tmp_path):
    path = tmp_path / "gates.csv"
    answer = cli("census", "--tiles", 4, "--full-set", "--csv", path, "--json").json
    for row in csv.DictReader(io.StringIO(path.read_text())):
        assert int(row["deals"]) == answer[row["table"]][row["class"]]["deals"]
    assert len(path.read_text().splitlines()) == 1 + len(answer["gates"]) + len(answer["shanten"])
    assert cli("census", "--waits", 159, "--csv", "-").out == "hand,gates,waits,deals,probability\n"
    assert "\n2345p,2,2p 5p,256," in cli("census", "--tiles", 4, "--list", "--csv", "-").out


@pytest.mark.parametrize(
    ("name", "start", "options"),
    [
        ("a.png", b"\x89PNG", ["--tiles", 7]),
        ("a.SVG", b"<?xml", ["--tiles", 8]),
        ("a.pdf", b"%PDF", ["--tiles", 5, "--full-set"]),
    ],
)
def test_charts(cli, tmp_path, name, start, options):
    pytest.importorskip("matplotlib")
    assert cli("census", *options, "--plot", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_missing_extra_names_the_install_command(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("tingpai.extras.find_spec", lambda name: None)
    error = cli("census", "--plot", tmp_path / "a.png").error
    assert error.startswith("tingpai: --plot needs matplotlib")
    assert error.endswith('pip install ".[plot]"\n')


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ("--tiles 12", "no hand has 12 tiles"),
        ("--tiles 40 --full-set", "no hand has 40 tiles"),
        ("--tiles 16 --rules hk", "no hand has 16 tiles under hk"),
        ("--gates 10", "0 to 9 gates"),
        ("--waits 2m5p", "ranks of one suit"),
        ("--waits 0", "from 1 to 9"),
        ("--waits 25 --gates 3", "--waits names 2 gates"),
        ("--tiles 14 --gates 1", "for hands that wait"),
        ("--full-set --list", "for one suit"),
        ("--impossible --waits 1", "not both"),
        ("--hand 11111m", "only four"),
        ("--hand [123m]1p", "loose tiles only"),
        ("--hand 1m --tiles 4", "--tiles is 4"),
        ("--hand 1s --rules korean", "no bamboo"),
        ("--plot chart.gif", ".png, .svg or .pdf"),
        ("--json --csv -", "standard output"),
    ],
)
def test_bad_input(cli, options, fault):
    assert fault in cli("census", *options.split()).error
