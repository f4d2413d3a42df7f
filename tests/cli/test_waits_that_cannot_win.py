import io

import pytest
from rich.cells import cell_len

import tingpai as tp
from tests.support.stacking import play, stacked

WITH_BONUS = "[999m]234m567pCCPP"
ON_1P_4P = "234m678m23p678p55m"


@pytest.mark.parametrize(
    ("args", "row", "basics"),
    [
        (
            [WITH_BONUS, "--rules", "korean"],
            "C 2 1 + 3 bonus, too low 1 + 3 bonus, too low",
            (1, 1),
        ),
        (
            ["[234m]567p345s68sNN", "--flowers", "7"],
            "7s 4 2 + 7 bonus, too low 3 + 7 bonus, too low",
            (2, 3),
        ),
    ],
)
def test_a_total_that_is_too_low_shows_the_part_that_counts(cli, args, row, basics):
    assert row in cli("waits", *args).rows
    wait = cli("waits", *args, "--json").json["waits"][0]
    assert (wait["discard_basic"], wait["self_draw_basic"]) == basics


def test_the_table_of_discards_has_room_for_a_bonus(cli):
    outcome = cli("waits", WITH_BONUS + "N", "--rules", "korean")
    assert "N C 2 1 + 3 bonus, too low 1 + 3 bonus, too low Dual-pair" in outcome.rows
    assert max(map(cell_len, outcome.out.splitlines())) <= 80


def test_the_heading_does_not_pass_the_shape_off_as_the_waits(cli):
    assert "Open wait formed by 23p: 8 tiles left" in cli("waits", ON_1P_4P).rows


def test_a_barred_wait_is_not_called_too_low(cli):
    args = ["waits", ON_1P_4P + "1p", "--rules", "korean"]
    out = cli(*args).out
    assert "points, barred" in out and "Barred: a waiting tile is among your own discards" in out
    after = next(each for each in cli(*args, "--json").json["discards"] if each["tile"] == "1p")
    assert [(wait["barred"], wait["legal_on_discard"]) for wait in after["waits"]] == [
        (True, False)
    ] * 2


@pytest.mark.parametrize("table", [[], ["--left", "9m E"]])
def test_advice_heeds_the_discards_given(cli, table):
    args = ["advise", ON_1P_4P + "N", "--rules", "korean", "--discards", "4p", *table, "--json"]
    reason = cli(*args).json["choices"][0]["reason"]
    assert "with 4p among your discards, only a self-draw can win on 1p 4p" in reason


@pytest.mark.parametrize(
    ("rules", "hand", "draws", "words"),
    [
        ("korean", ON_1P_4P, "1p E S W C", "with 1p among your discards, only a self-draw"),
        ("taiwanese", ON_1P_4P + "789s", "1p E S W 4p", "you have passed a win, so you"),
    ],
)
def test_the_hint_and_the_waits_in_a_game_tell_of_a_bar(
    cli, monkeypatch, tmp_path, rules, hand, draws, words
):
    match = tp.Match(rules, 0)
    match.game = play(stacked(rules, E=hand, draws=draws), "E 1p", "S", "W", "N")
    match.game.pass_all()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("tingpai.app.series.Match", lambda *_: match)
    typed = "details\nwaits\nquit\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8"))
    out = " ".join(cli("play", "--rules", rules, "--seat", "E", "--bots", "random").out.split())
    hint, _, waits = out.partition("After each discard")
    assert words in hint
    assert "Barred: a waiting tile" in waits if rules == "korean" else words in waits
