"""What a result says of its payments, in JSON, on the page and in the terminal."""

import re

import pytest

import tingpai as tp
from tests.support.api import connect
from tests.support.endings import liable, too_low, two_claims
from tests.support.stacking import play, run_down, settled, stacked, variant
from tests.table.test_settlement import fed
from tingpai.answers.near_wins import near_win, near_win_text
from tingpai.answers.score import ScoreQuestion
from tingpai.answers.tables import Company, ending_document, position_document
from tingpai.cli.display.screen import Screen
from tingpai.cli.play.board import show_board
from tingpai.cli.play.endings import show_ending
from tingpai.rules.presets import PRESETS

COMPANY = Company(1, ("",) * 4, (0,) * 4)
FLUSH = "[CCC] 123m 456m 789m 99m"


def texts(document):
    return [note["text"] for note in document["notes"]]


def scored(hand, **options):
    return ScoreQuestion(hand=hand, **options).document()


def kinds(game):
    ending = ending_document(game, "en")
    return [[note["kind"] for note in each["notes"]] for each in (ending, *ending["wins"])]


def test_ten_fan_costs_the_base_too():
    assert texts(scored("123m456p789s23sEE4s")) == [
        "North dealt in, and pays 18 = 8 base + 10 fan.",
        "South and West each pay 8 base.",
    ]
    assert texts(scored("[123m]456p678s99p234s")) == []


def test_a_cap_is_named_with_the_sum_that_it_cuts():
    document = scored("[CCC] [FFF] 123m 789m 99m", rules="hk", seat="S", self_drawn=True)
    assert (document["total"], document["uncapped"]) == (5, 6)
    assert texts(document) == [
        "The patterns add up to 6, and these rules pay for 5 faan at most.",
        "A hand of 5 faan is worth 32.",
        "For a self-draw, East pays 128 = 32 x 2 x 2 for the dealer.",
        "For a self-draw, West and North each pay 64 = 32 x 2.",
    ]


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS,
        variant("mcr", payments={"discarder_pays_all": True, "discarder_multiplier": 2, "rate": 3}),
        variant("taiwanese", payments={"streak_cap": 2, "dealer_times": 2}),
    ],
    ids=str,
)
def test_every_payer_has_a_sum_that_comes_to_the_payment(rules):
    fifth = "PPP " * (tp.load_rules(rules).sets - 4)
    cheap = FLUSH if tp.load_rules(rules).honours else "123456789m 123m 55m"
    for hand in (cheap, "111m 222m 333m 444m 55m"):
        for how in ({"self_drawn": True}, {"discarder": "left"}, {"discarder": "right"}):
            for seat in "ES":
                document = scored(fifth + hand, rules=rules, seat=seat, streak=3, **how)
                shares = [note for note in document["notes"] if note["seats"]]
                owed = {payer: -note["points"] for note in shares for payer in note["seats"]}
                paid = zip("ESWN", document["payments"], strict=True)
                assert owed and owed == {payer: change for payer, change in paid if change < 0}
                for note in shares:
                    working = note["text"].split("=")[-1].replace(" x ", "*")
                    assert eval(re.sub(r"[^\d+*()]", "", working)) == note["points"]
                    pays_the_base = "discarder" if rules == "sichuan" else "bystander"
                    assert "=" in note["text"] or note["kind"] == pays_the_base


def test_a_table_of_payments_and_a_robbed_kong_have_no_formula():
    table = {"discarder_table": (1, 2, 3, 4, 50), "self_draw_table": (1, 2, 3, 4, 25)}
    assert texts(scored(FLUSH, rules=variant("hk", payments=table), seat="W"))[-2:] == [
        "These rules have their own table of payments for 4 faan.",
        "South dealt in, and pays 4.",
    ]
    rules = variant("hk", payments={"robbed_kong": "self-draw"})
    robbed = scored(FLUSH, rules=rules, seat="W", win="1m", kong_tile=True)
    assert texts(robbed)[-1].startswith("South was robbed of a kong")


def test_each_liability_is_named():
    assert kinds(liable())[1][0] == "twelve-tiles"
    assert kinds(liable("CCFFPP123m5m", "CFP"))[1][0] == "third-dragon"
    rules = variant("hk", payments={"liability": ("nine-tiles", "end-of-wall")})
    flush = play(fed(rules, "112299m456m5m", ["1m", "2m", "9m"], "5m"), "S win")
    assert kinds(flush)[1][0] == "nine-tiles"
    hands = {"W": "123456789m111pC", "N": "258p147sESWNCC9p"}
    late = run_down(stacked(rules, last="9p C F F F F", **hands), 4)
    assert kinds(play(late, str(late.to_act), "W win"))[1][0] == "end-of-wall"
    assert set(kinds(liable("CCFF99p123m5m", ["C", "F", "9p"]))[1]) == {"worth", "self-draw"}


def test_a_second_claim_is_paid_or_outranked():
    ending = ending_document(two_claims("hk"), "en")
    assert re.fullmatch("South wins .* from East; North wins .* from East", ending["text"])
    assert texts(ending) == [
        "South and North won on the same tile, and these rules pay each winner."
    ]
    assert [note["seats"] for note in ending["wins"][0]["notes"] if note["seats"]] == [["E"], ["W"]]
    assert kinds(two_claims("hk-association"))[0] == ["outranked"]


def test_a_penalty_is_not_taken_for_a_liability():
    game = settled(stacked("hk", S="45m456789mCCCEE", draws="1s 3m"), "E")
    game.foul("N", "false-win")
    whole, win = kinds(play(game, "S win"))
    assert whole == ["fouls"] and "self-draw" in win


def test_the_terminal_says_the_same(capsys):
    game = liable()
    show_ending(Screen(), game.view("N"), COMPANY, game.result, game.wins)
    shown = capsys.readouterr().out
    assert f"North fed the last exposed set, so is liable for all {game.scores[1]}." in shown
    assert "North (you)" in shown


@pytest.mark.parametrize(("draws", "giver"), [("C 3p", None), ("6p C", "E")])
def test_a_complete_hand_under_the_minimum_gets_a_word(capsys, draws, giver):
    view = settled(too_low(draws), "E").view("S")
    found = near_win(view)
    assert (found.discarder and str(found.discarder), found.legal) == (giver, False)
    words = position_document(view, "en")["table"]["near_win"]
    assert f"only {found.basic} fan would count, and the minimum is 8" in words
    show_board(Screen(), view, COMPANY, ())
    assert words in " ".join(capsys.readouterr().out.split())


def test_no_such_word_for_a_win_or_an_incomplete_hand():
    assert near_win_text(settled(too_low("C F"), "E").view("S")) == ""
    assert near_win_text(stacked("mcr", E="123m456p789s23sEE", draws="4s").view("E")) == ""


def test_an_offer_is_paid_by_its_giver_unless_the_request_contradicts_itself(tmp_path):
    asked = {"hand": "123m456p789s23sEE", "offer": "4s", "seat": "S"}
    with connect(tmp_path) as client:
        by_side, by_seat, both = (
            client.post("/analysis", json=asked | more).json()
            for more in ({"from": "right"}, {"discarder": "W"}, {"from": "left", "discarder": "W"})
        )
    assert by_side["score"]["payments"] == by_seat["score"]["payments"] == [-8, 34, -18, -8]
    assert both["score"] is None and "comes from E" in both["error"]
