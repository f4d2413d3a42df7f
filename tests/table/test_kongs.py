"""The three kongs, their replacements, and robbing them."""

import pytest

from tests.support.games import check_finished, check_tiles_conserved
from tests.support.stacking import options, patterns, play, settled, stacked, variant
from tingpai.rules.presets import PRESETS

ORPHANS = "9m19p19sESWNCFPP"  # waits on 1m
STRAIGHT = "45m123456789pEE"  # waits on 3m and 6m


@pytest.mark.parametrize("rules", [name for name in PRESETS if name not in ("botzone", "sichuan")])
def test_a_concealed_kong_is_replaced_from_the_back(rules):
    hand = "111m258m147pCFPN" + "ESW" * (rules == "taiwanese")
    game = stacked(rules, E=hand, draws="1m", back="9p")
    before = game.wall_left()
    play(game, "E concealed kong 1111m")
    assert (str(game.view("E").drawn), game.wall_left()) == ("9p", before - 1)
    assert str(game.hand("E")).startswith("[1111m]")
    assert game.view("S").melds("E") == (None,)
    check_tiles_conserved(game)


def test_with_a_wall_a_seat_the_replacement_is_ones_own_next_tile():
    game = play(
        stacked("botzone", E="111m258m147pCFPN", draws="1m E E E 9p"), "E concealed kong 1111m"
    )
    assert str(game.view("E").drawn) == "9p"
    assert [game.wall_left(seat) for seat in "ESWN"] == [19, 21, 21, 21]


def test_a_kong_of_a_discard():
    game = play(stacked("mcr", W="333m58p147sCFPNS", draws="3m", back="9p"), "E 3m")
    assert options(game, "W") == ["kong 3333m", "pung 333m"]
    play(game, "W kong 3333m")
    assert (str(game.view("W").drawn), game.melds("W")[0].source) == ("9p", 2)
    check_tiles_conserved(game)


def test_no_kong_follows_a_claim_until_a_draw_and_then_any_held_tile_serves():
    game = stacked("mcr", W="333m5555p47sCFPN", draws="3m 9m 9m 9m 9s", back="9p")
    assert options(play(game, "E 3m", "W pung 333m"), "W") == []
    settled(game, "W C", "N", "E", "S")
    assert options(game, "W") == ["concealed kong 5555p", "added kong 3333m"]
    settled(game, "W added kong 3333m")
    assert (str(game.view("W").drawn), game.melds("W")[0].source) == ("9p", 6)
    check_tiles_conserved(game)


def test_a_discard_cannot_be_added_to_a_pung():
    game = play(
        stacked("mcr", W="33m258p147sCFPNS", draws="3m 3m"), "E 3m", "W pung 333m", "W C", "N"
    )
    assert options(game, "W") == []


def adding_to_a_pung(rules="mcr"):
    extra = {"W": "EWW", "N": "FFF"} if rules == "taiwanese" else {"W": "", "N": ""}
    hands = {"W": "333m58p147sCFPNS" + extra["W"], "N": STRAIGHT + extra["N"]}
    game = stacked(variant(rules, minimum=0), draws="3m 9m 9m 9m 9s 8s 8s 8s", **hands)
    return play(game, "E 3m", "W pung 333m", "W C", "N", "E", "S", "W added kong 3333m")


@pytest.mark.parametrize("rules", ["mcr", "botzone", "hk", "hk-association", "hk-common"])
def test_an_added_kong_is_robbed_as_its_makers_discard(rules):
    game = adding_to_a_pung(rules)
    assert options(game, "N") == ["win"]
    play(game, "N win")
    assert (str(game.result.discarder), "robbing_the_kong" in patterns(game)) == ("W", True)
    assert [str(meld) for meld in game.melds("W")] == ["333m"]
    assert game.scores == game.wins[0].payments and min(game.scores) == game.scores[2]
    check_finished(game)


def test_a_kong_that_nobody_robs_stands():
    game = play(adding_to_a_pung(), "N pass")
    assert [str(meld) for meld in game.melds("W")] == ["3333m"] and str(game.to_act) == "W"


def test_a_kong_of_a_discard_cannot_be_robbed_by_one_who_passed_it():
    game = stacked("mcr", W="333m58p147sCFPNS", N=STRAIGHT, draws="3m")
    assert str(play(game, "E 3m", "W kong 3333m").to_act) == "W"


@pytest.mark.parametrize(
    ("rules", "hand", "robs"),
    [
        ("hk-association", ORPHANS, True),
        ("hk-association", "23m456789mEEECC", False),
        ("hk", ORPHANS, False),
        ("mcr", ORPHANS, False),
        ("botzone", ORPHANS, False),
    ],
)
def test_only_thirteen_orphans_may_rob_a_concealed_kong(rules, hand, robs):
    game = play(stacked(rules, E="111m258m2468p258s", W=hand, draws="1m"), "E concealed kong 1111m")
    assert options(game, "W") == ["win"] * robs
    if robs:
        assert game.view("S").offer is None and str(game.view("W").offer) == "1m"
        play(game, "W win")
        assert game.scores == (-512, 0, 512, 0)
        assert game.melds("E") == game.view("W").melds("E") == game.view("S").melds("E") == ()
        check_finished(game)


def test_a_win_on_the_replacement_is_self_drawn_and_a_concealed_kong_keeps_the_hand_concealed():
    game = stacked("mcr", S="111m45m123456pEE", draws="9s 1m", back="3m")
    play(game, "E", "S concealed kong 1111m", "S win")
    assert {"out_with_replacement_tile", "fully_concealed_hand"} <= patterns(game)
    assert game.result.discarder is None


def test_the_discard_after_a_kong_is_an_ordinary_one():
    game = stacked("mcr", E="111m258m147sCFPN", W=STRAIGHT, draws="1m", back="3m")
    play(game, "E concealed kong 1111m", "E", "W win")
    assert not patterns(game) & {"robbing_the_kong", "out_with_replacement_tile"}


def test_two_kongs_running():
    game = stacked("hk-association", S="111m999p45m123sEE", draws="9s 1m", back="9p 3m")
    play(game, "E", "S concealed kong 1111m", "S concealed kong 9999p", "S win")
    assert "kong_on_kong" in patterns(game)


def test_two_kongs_in_different_turns_are_not_running():
    rules = variant("hk-association", minimum=0)
    game = stacked(rules, E="111m999p45m123sEE", draws="1m C C C 9p", back="N 3m")
    play(game, "E concealed kong 1111m", "E", "S", "W", "N", "E concealed kong 9999p", "E win")
    assert "kong_on_kong" not in patterns(game)


@pytest.mark.parametrize(("seat", "allowed"), [("S", False), ("W", True), ("N", True)])
def test_taiwanese_rules_bar_a_kong_of_the_previous_players_discard(seat, allowed):
    game = play(stacked("taiwanese", draws="C", **{seat: "CCC147m258p369sESWN"}), "E C")
    assert options(game, seat) == ["kong CCCC"] * allowed + ["pung CCC"]


@pytest.mark.parametrize("allowed", [False, True])
def test_winning_on_the_replacement_for_a_kong_of_a_discard(allowed):
    rules = variant("taiwanese", play={"win_after_claimed_kong": True}) if allowed else "taiwanese"
    game = stacked(rules, W="CCC" + STRAIGHT, draws="C 9s 9s 9s 6m", back="3m")
    assert options(play(game, "E C", "W kong CCCC"), "W") == ["win"] * allowed
    if not allowed:
        assert options(settled(game, "W", "N", "E", "S"), "W") == ["win"]


def test_a_flower_does_not_lift_that_bar_but_a_second_kong_does():
    game = stacked("taiwanese", W="CCC" + STRAIGHT, draws="C", back="1f 3m")
    assert options(play(game, "E C", "W kong CCCC"), "W") == []
    game = stacked("taiwanese", W="CCCFFF45m123456pEE", draws="C", back="F 3m")
    assert options(play(game, "E C", "W kong CCCC", "W concealed kong FFFF"), "W") == ["win"]
