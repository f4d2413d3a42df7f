"""Passed wins, the ready declaration and sacred discard."""

import pytest

from tests.support.stacking import (
    discardable,
    options,
    patterns,
    play,
    run_down,
    settled,
    stacked,
    variant,
)

STRAIGHT = "45m123456789pEE"  # waits on 3m and 6m
LONG_STRAIGHT = STRAIGHT + "CCC"
SIMPLES = "234567m23455p67p"  # waits on 5p and 8p


def test_a_passed_win_bars_discards_and_self_draws_until_a_harmless_discard():
    game = play(stacked("taiwanese", W=LONG_STRAIGHT, draws="3m 6m 6m 3m 9s 9s 9s 3m"), "E")
    assert options(game, "W") == ["win"]
    assert options(play(game, "S"), "W") == ["chow 456m on 6m"]
    assert options(settled(game), "W") == []
    # Letting a winning tile go does not lift the bar.
    assert options(play(game, "W", "N"), "W") == []
    assert options(play(game, "E", "S", "W", "N"), "W") == ["win"]


def test_a_declined_self_draw_is_a_passed_win():
    game = stacked("taiwanese", E=LONG_STRAIGHT, draws="3m 6m")
    assert options(play(game, "E", "S"), "E") == []


def test_claiming_a_winning_tile_for_a_meld_passes_the_win_and_the_discard_ends_it():
    game = play(stacked("taiwanese", S=LONG_STRAIGHT, draws="3m C"), "E", "S chow 345m on 3m")
    assert options(play(game, "S C", "W"), "S") == ["win", "pung CCC"]


def test_a_kong_of_a_harmless_tile_lifts_the_bar():
    game = stacked("taiwanese", S=LONG_STRAIGHT, draws="3m C", back="6m")
    assert options(play(game, "E", "S concealed kong CCCC"), "S") == ["win"]


@pytest.mark.parametrize("rules", ["mcr", "botzone", "hk"])
def test_elsewhere_neither_a_passed_win_nor_ones_own_discard_bars_a_win(rules):
    game = stacked(rules, E=STRAIGHT, draws="3m 3m 3m")
    assert options(play(game, "E", "S", "W"), "E") == ["win"]


def test_a_declaration_freezes_the_hand_and_earns_its_bonus():
    game = stacked("korean", E=SIMPLES, draws="C 5p 9m 9m 2m 8p")
    assert options(game, "E") == ["declare C"]
    play(game, "E declare C", "S")
    assert game.view("W").has_declared("E") and options(game, "E") == ["win"]
    settled(game, "W", "N")
    assert (discardable(game), options(game, "E")) == ({"2m"}, [])
    assert "declared_ready" in patterns(play(game, "E", "S", "E win"))


def test_a_hand_that_makes_the_minimum_only_by_self_draw_may_not_declare():
    game = stacked("korean", E="111m456m123p78pNN", draws="C 9p F F 9p")
    assert options(game, "E") == []
    assert options(play(game, "E", "S"), "E") == []
    assert options(settled(game, "W", "N"), "E") == ["win"]


def test_an_exposed_hand_may_not_declare():
    game = stacked("korean", W="CC123456789p45m", draws="C 9m 9m 9m 1m")
    assert options(settled(game, "E", "W pung CCC", "W 4m", "N", "E", "S"), "W") == []


@pytest.mark.parametrize(("left", "allowed"), [(4, True), (0, False)])
def test_a_declaration_needs_four_tiles_in_the_wall(left, allowed):
    game = run_down(stacked(variant("korean", flowers=0), N=SIMPLES, last="C F F F C"), left)
    assert options(game, "N") == ["declare C"] * allowed
    three = run_down(stacked(variant("korean", flowers=0), E=SIMPLES, last="C F F F"), 3)
    assert (str(three.to_act), options(three, "E")) == ("E", [])


@pytest.mark.parametrize(
    ("hand", "kong"), [("222m567m234p55p67p", True), ("2223m567m234678p", False)]
)
def test_a_declared_hand_may_make_a_concealed_kong_that_keeps_its_waits(hand, kong):
    game = settled(stacked("korean", E=hand, draws="C F F F 2m"), "E declare C", "S", "W", "N")
    assert options(game, "E") == ["concealed kong 2222m"] * kong


def test_the_worked_example_of_a_declared_self_draw():
    game = stacked("korean", E="234567m33m234p67p", draws="C F F F 8p")
    assert play(game, "E declare C", "S", "W", "N", "E win").scores == (45, -15, -15, -15)


@pytest.mark.parametrize(
    ("rule", "barred"), [("any-wait", {"3m", "6m"}), ("same-tile", {"3m"}), ("none", set())]
)
@pytest.mark.parametrize("tile", ["3m", "6m"])
def test_sacred_discard_bars_a_win_on_a_discard_but_not_a_self_draw(rule, barred, tile):
    rules = variant("korean", play={"sacred_discard": rule})
    game = play(stacked(rules, E=STRAIGHT, draws=f"3m {tile} C C {tile}"), "E", "S")
    assert options(game, "E") == ["win"] * (tile not in barred)
    assert "win" in options(settled(game, "W", "N"), "E")


def test_a_discard_that_was_claimed_is_still_sacred():
    game = stacked("korean", E=STRAIGHT, S="33m19m258pCFPNSW", draws="3m 6m")
    assert options(play(game, "E", "S pung 333m", "S C", "W"), "E") == []


def test_a_change_of_wait_ends_sacred_discard():
    game = stacked("korean", E=STRAIGHT, draws="3m C C C 5m 5m")
    assert "win" in options(play(game, "E", "S", "W", "N", "E 4m", "S"), "E")
