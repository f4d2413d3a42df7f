from math import comb

import pytest
from pytest import approx

NUMBERS = ("--outs", 8, "--unseen", 100)


def test_from_numbers(cli):
    answer = cli("odds", *NUMBERS, "--draws", 18, "--json").json
    assert answer["probability"] == approx(1 - comb(92, 18) / comb(100, 18))
    assert answer["with_replacement"] == approx(1 - 0.92**18)
    assert answer["expected_draw"] == 101 / 9
    assert [step["draws"] for step in answer["curve"]] == list(range(1, 19))
    rows = cli("odds", *NUMBERS).rows
    assert {"80.8% to draw one yourself", "1 8.0% 8.0% 28.7%", "12 65.5% 63.2% 99.6%"} <= set(rows)


def test_no_outs_and_no_draws(cli):
    answer = cli("odds", "--outs", 0, "--unseen", 5, "--json").json
    assert (answer["draws"], answer["probability"], answer["expected_draw"]) == (5, 0, None)
    assert "0% to draw one yourself" in cli("odds", *NUMBERS, "--draws", 0).rows


@pytest.mark.parametrize(
    ("hand", "outs"),
    [("45m99m", 8), ("12m99m", 4), ("46m99m", 4), ("11m99m", 4), ("5m", 3), ("1112345678999m", 23)],
)
def test_the_outs_of_each_wait(cli, hand, outs):
    answer = cli("odds", hand, "--rules", "hk", "--json").json
    assert (answer["outs"], answer["unseen"]) == (outs, 123)


def test_seen_tiles_are_neither_outs_nor_unseen(cli):
    answer = cli("odds", "123m456p789s23sEE", "--seen", "11s4s9m1f", "--draws", 3, "--json").json
    assert (answer["outs"], answer["unseen"], answer["draws_estimated"]) == (5, 119, False)
    assert answer["probability"] == approx(1 - comb(114, 3) / comb(119, 3))
    assert cli("odds", "[1111m]456p789s23sEE", "--json").json["unseen"] == 122
    assert cli("odds", "123m456p789p23mEE", "--rules", "korean", "--json").json["unseen"] == 87


def test_only_legal_wins_are_outs(cli):
    hand = "[123m] [345p] 678s 23s 99p"
    assert cli("odds", hand, "--json").json["outs"] == 4
    assert "1s 4 left is under the minimum" in cli("odds", hand).rows


def test_self_draw_outs_are_not_discard_outs(cli):
    # It scores 6 or 7 on a discard, and 2 more when the tile is drawn.
    answer = cli("odds", "123456m 123p 56s 99p", "--draws", 5, "--json").json
    assert answer["outs"] > answer["discard_outs"] == 0
    assert answer["upper_bound"] == answer["probability"] > 0


def test_a_hand_with_no_outs_shows_what_brings_it_closer(cli):
    answer = cli("odds", "139m 345p 678s 23s EN", "--draws", 1, "--json").json
    assert (answer["outs"], answer["probability"]) == (0, 0)
    assert answer["closer"]["probability"] == answer["closer"]["left"] / 123 > 0
    assert "No tile completes this hand." in cli("odds", "139m 345p 678s 23s EN").rows


def test_opening(cli):
    answer = cli("odds", "--opening", "--rules", "hk", "--json").json
    assert answer["deals"] == comb(136, 13)
    assert (round(answer["no_pair"], 3), round(answer["no_flower"], 2)) == (0.129, 0.46)
    assert {"87.1% hold at least a pair", "0 46.0%"} <= set(cli("odds", "--opening").rows)


def test_csv(cli):
    lines = cli("odds", *NUMBERS, "--draws", 2, "--csv", "-").out.splitlines()
    assert lines[0] == "draws,probability,with_replacement,upper_bound"
    assert lines[1].startswith("1,0.08,0.08,0.287")
    assert len(lines) == 3


@pytest.mark.quick_cases("options3")
@pytest.mark.parametrize("options", [NUMBERS, (*NUMBERS, "--draws", 0), ("--opening",), ("5m",)])
def test_charts(cli, tmp_path, options):
    pytest.importorskip("matplotlib")
    assert cli("odds", *options, "--plot", tmp_path / "a.png").status == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ("", "give --outs and --unseen"),
        ("--outs 8", "give --outs and --unseen"),
        ("--outs 9 --unseen 8", "the outs must number from 0 to 8"),
        ("--outs 1 --unseen 8 --draws 9", "the draws must number from 0 to 8"),
        ("--outs 1 --unseen 1000", "from 1 to 144"),
        ("--outs 1 --unseen 8 --seen 1m", "--seen needs a hand"),
        ("5m --outs 3", "--outs does not go with a hand"),
        ("55m", "about to discard"),
        ("5m --seen 5555m", "more than four copies of 5m"),
        ("--opening --draws 3", "--draws does not go with --opening"),
        ("--opening --tiles 15", "no hand has 15 tiles"),
    ],
)
def test_bad_input(cli, options, fault):
    assert fault in cli("odds", *options.split()).error


def test_nothing_left_to_draw(cli):
    seen = "".join(f"{rank}{suit}" * 4 for suit in "mp" for rank in range(1, 10)) + "SWNC" * 4
    assert "leaves none to draw" in cli("odds", "E", "--rules", "korean", "--seen", seen).error
