import json

import pytest
from rich.cells import cell_len

from tingpai import Hand
from tingpai.notation import STYLES
from tingpai.rules.score_hand import LUCK

WIN = "123m456p789s23sEE4s"


def counted(document):
    return {entry["key"]: (entry["points"], entry["count"]) for entry in document["patterns"]}


def test_json(cli):
    result = cli("score", "123m", "456p", "789s", "23s", "EE", "--win", "4s", "--json").json
    assert result["hand"] == "123m456p23789sEE4s"
    assert (result["total"], result["basic"]) == (10, 10)
    assert (result["legal"], result["limit"]) == (True, False)
    assert result["payments"] == [34, -8, -8, -18]
    first = result["patterns"][0]
    assert (first["name"], first["points"], first["count"]) == ("Mixed Straight", 8, 1)
    assert "".join(first["tiles"]) == "1m2m3m4p5p6p7s8s9s"
    assert result["not_counted"][0]["name"] == "All Chows"
    assert "pair EE" in result["not_counted"][0]["because"]


def test_points_are_for_each_instance_and_flowers_stay_out_of_the_minimum(cli):
    result = cli("score", "[234m]567p345s678sNN", "--flowers", "8", "--json").json
    assert counted(result)["flower_tiles"] == (1, 8)
    assert result["total"] == result["basic"] + 8
    assert (result["legal"], result["payments"]) == (False, [0, 0, 0, 0])


def test_names_follow_the_language_and_keys_do_not(cli, monkeypatch):
    monkeypatch.setenv("TINGPAI_LANG", "zh-TW")
    first = cli("score", WIN, "--json").json["patterns"][0]
    assert (first["key"], first["name"]) == ("mixed_straight", "花龍")


@pytest.mark.parametrize(
    ("hand", "flags", "key"),
    [
        (WIN, "--self-drawn", "fully_concealed_hand"),
        (WIN, "--last-copy", "last_tile"),
        (WIN, "--last-tile", "last_tile_claim"),
        (WIN, "--kong-tile", "robbing_the_kong"),
        ("[1111m]456p789s23sEE4s", "--kong-tile --self-drawn", "out_with_replacement_tile"),
        ("SSS456p789s23sEE4s", "--seat S", "seat_wind"),
        ("SSS456p789s23sEE4s", "--round south", "prevalent_wind"),
        (WIN, "--rules hk --first-turn --self-drawn", "heavenly_hand"),
        (WIN, "--rules hk --flowers F1 --notation english", "own_flower"),
        ("[1111m][2222p]789s23sEE4s", "--rules hk-common --second-kong", "kong_on_kong"),
        ("123456m234567p88p", "--rules korean --declared", "declared_ready"),
        ("999m" + WIN, "--rules taiwanese --flower-tile --flowers 2f", "out_with_replacement_tile"),
        ("999m" + WIN, "--rules taiwanese --ready-from-deal", "heavenly_ready"),
        ("999m" + WIN, "--rules taiwanese --ready-from-first-discard", "earthly_ready"),
    ],
)
def test_each_flag_reaches_the_scorer(cli, hand, flags, key):
    assert key in counted(cli("score", hand, *flags.split(), "--json").json)


def test_every_kind_of_luck_has_a_flag(cli):
    text = cli("score", "--help").out
    assert [name for name in LUCK if f"--{name} " not in text] == []


def test_the_streak_and_the_discarder_change_the_payments(cli):
    flags = ["--rules", "taiwanese", "--seat", "W", "--discarder", "E", "--streak", "2", "--json"]
    result = cli("score", "999m" + WIN, *flags).json
    owed = 5 + result["total"] + 2 * 2 + 1
    assert result["payments"] == [-owed, 0, owed, 0]


def test_a_limit_hand(cli):
    result = cli("score", "19m19p19sESWNCFPP", "--rules", "hk", "--json").json
    assert (result["total"], result["limit"]) == (5, True)
    assert "5 faan: a limit hand" in cli("score", "19m19p19sESWNCFPP", "--rules", "hk").rows


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["123m456p789s23sEE5s"], "not complete"),
        ([WIN, "--flowers", "9"], "0 to 8 flowers"),
        ([WIN, "--flowers", "-1"], "0 to 8 flowers"),
        ([WIN, "--flowers", "2", "--rules", "hk"], "name them"),
    ],
)
def test_impossible_wins_are_refused(cli, args, message):
    assert message in cli("score", *args).error


def test_display(cli):
    rows = cli("score", "[123m]", "456p789s23sEE4s", "--flowers", "2", "--seat", "S").rows
    assert rows[:2] == [
        "[123m] 456p 23789s EE 4s",
        "mcr rules, South seat, East round, flowers: 2, won on 4s from East",
    ]
    for row in (
        "10 fan: a legal win",
        "8 Mixed Straight 123m 456p 789s",
        "2 Flower Tiles x2 (bonus)",
        "All Chows these rules do not allow it with the pair EE",
        "-18 +34 -8 -8",
    ):
        assert row in rows


def test_a_pattern_that_counts_only_once_names_the_tiles_left_out(cli):
    rows = cli("score", "[111m][CCC]789p234s55s").rows
    assert "1 Pung of Terminals or Honors 111m" in rows
    assert "Pung of Terminals or Honors CCC Dragon Pung already covers it" in rows


def test_display_under_the_minimum_has_no_payments(cli):
    rows = cli("score", "[234m]567p345s678sNN").rows
    assert "2 fan: not a legal win, as the minimum is 8" in rows
    assert "Payments" not in rows


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("lang", ["en", "zh", "zh-HK"])
def test_the_echo_reads_back_and_the_display_fits(cli, style, lang):
    hand = "[1111m][CCCC,2]789pFFF22s3f"
    lines = cli("score", hand, "--style", style, "--lang", lang).out.splitlines()
    assert Hand.parse(lines[0]) == Hand.parse(hand)
    assert max(map(cell_len, lines)) <= 80


def test_tiles_are_coloured_only_on_a_terminal(cli, monkeypatch):
    assert "\x1b" not in cli("score", WIN).out
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[31m123m" in cli("score", WIN).out


def test_the_reference_scores_pass_through_a_batch(cli, tmp_path, reference_data):
    text = (reference_data / "mcr-scores.jsonl").read_text(encoding="utf-8")
    cases = [json.loads(line) for line in text.splitlines()]
    (tmp_path / "in.jsonl").write_text("\n".join(json.dumps(case["input"]) for case in cases))
    answers = cli("score", "--batch", tmp_path / "in.jsonl").lines
    assert [line.get("total") for line in answers] == [case["expect"]["total"] for case in cases]
