"""The terminal reads what people type, and answers in their own script."""

import io
import re

import pytest

import tingpai as tp
from tests.support.stacking import play, stacked
from tingpai.cli.play.moves import read_move
from tingpai.coach.drill_making import make_drill

WAITING = "[FFF][2222s]345m67pNN"


@pytest.mark.parametrize(("lang", "meld"), [("zh", "[碰 发发发]"), ("zh-TW", "[碰 發發發]")])
@pytest.mark.parametrize(
    ("command", "hand"), [("waits", WAITING), ("advise", WAITING + "C"), ("score", WAITING + "8p")]
)
def test_chinese_output_has_chinese_tiles_that_read_back(cli, command, hand, lang, meld):
    rows = cli(command, hand, "--lang", lang).rows
    assert rows[0].startswith(meld)
    assert tp.Hand.parse(rows[0]) == tp.Hand.parse(hand)
    assert not re.search(r"\d[mps]|[ESWNCFP]", " ".join(rows))


def test_a_style_that_is_asked_for_stays(cli, monkeypatch):
    monkeypatch.setenv("TINGPAI_LANG", "zh")
    assert cli("waits", WAITING).out.startswith("[碰 发发发]")
    assert cli("waits", WAITING, "--json").json["hand"] == WAITING
    assert cli("waits", WAITING, "--style", "standard").out.startswith("[FFF]")
    monkeypatch.setenv("TINGPAI_STYLE", "standard")
    assert cli("waits", WAITING).out.startswith("[FFF]")


def test_the_header_shows_the_dealers_repeats(cli):
    assert "3 repeats" in cli("score", WAITING + "8p 連三拉三").rows[1]
    assert "1 repeat," in cli("score", WAITING + "8p", "--streak", 1).rows[1]


def test_a_drill_takes_a_total_with_its_unit(cli, monkeypatch):
    total = make_drill("score", tp.load_rules("hk"), 5000).solution.total
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{'零一二三四五'[total]}番\n"))
    out = cli("drill", "score", "--rules", "hk", "--seed", 5, "--count", 1).out
    assert out.rstrip().endswith("1 of 1 right")


def test_a_move_word_with_two_meanings_takes_the_one_that_is_possible():
    def offered(hand, seat="S"):
        return play(stacked("mcr", draws="4s", **{seat: hand}), "E 4s").view(seat)

    chow, win = tp.Action.parse("chow 234s on 4s"), tp.Action.parse("win")
    ready = "123m456p789s23sEE"
    assert read_move("食", offered("147m258p23sESWNC")) is chow
    assert read_move("食", offered(ready, "W")) is win
    assert read_move("食", offered(ready)).choices == (chow, win)
    assert read_move("食二三索", offered(ready)) is chow
    assert read_move("食胡", offered(ready)) is win


def test_a_lone_w_does_not_throw_away_a_win():
    view = stacked("mcr", E="123m456p789s23sWW", draws="4s").view("E")
    assert read_move("w", view).choices == (tp.Action.parse("discard W"), tp.Action.parse("win"))
    assert read_move("W", view) is tp.Action.parse("discard W")
