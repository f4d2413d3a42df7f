"""Who may take a discard, and what may follow."""

from itertools import permutations

import pytest

import tingpai as tp
from tests.support.games import check_finished
from tests.support.stacking import discardable, options, play, settled, stacked, variant
from tingpai.errors import IllegalActionError

# Each waits on 3m and 6m.
WAITING = {"S": "45m123456789pEE", "W": "45m123456789sSS", "N": "45m111p999sCCCWW"}
FIFTH_SETS = {"S": "FFF", "W": "PPP", "N": "NNN"}


def contested():
    """East discards 3m: South can chow it, West can pung it, and North can win on it."""
    hands = {"S": "12m147p258sCFPNE", "W": "33m258p147sCFPNS", "N": "45m123456789pWW"}
    return play(stacked("mcr", draws="3m", **hands), "E 3m")


@pytest.mark.parametrize("order", list(permutations("SWN")))
@pytest.mark.parametrize(
    ("claimers", "taker"), [("SWN", "N"), ("SW", "W"), ("SN", "N"), ("S", "S")]
)
def test_a_win_beats_a_pung_which_beats_a_chow_whoever_speaks_first(order, claimers, taker):
    game = contested()
    claims = {"S": "chow 123m on 3m", "W": "pung 333m", "N": "win"}
    for seat in order:
        assert options(game, seat) == [claims[seat]]
        game.play(claims[seat] if seat in claimers else "pass", seat)
    overruled = [f"{seat} overruled {claims[seat]}" for seat in claimers if seat != taker]
    assert [str(event) for event in game.events[2:]] == [*overruled, f"{taker} {claims[taker]}"]
    assert tp.replay(game.record).record == game.record


def test_a_kong_beats_a_chow():
    game = play(stacked("mcr", S="12m147p258sCFPNE", N="333m58p147sCFPNS", draws="3m"), "E 3m")
    assert str(play(game, "S chow 123m on 3m", "N kong 3333m").to_act) == "N"


def test_play_goes_on_from_the_claimer():
    game = settled(contested(), "W pung 333m", "W S")
    assert (str(game.to_act), game.discards("E")) == ("N", ())
    assert game.melds("W")[0].source == 2


def test_a_discard_that_nobody_takes_stays_in_the_river():
    game = settled(contested())
    assert (str(game.to_act), [str(tile) for tile in game.discards("E")]) == ("S", ["3m"])


def test_only_the_next_player_may_chow_and_in_any_of_three_ways():
    hands = {"S": "1245m147p258sCFP", "W": "1245m258p147sCFP", "N": "1245m369p369sCFP"}
    game = play(stacked("mcr", draws="3m", **hands), "E 3m")
    assert options(game, "S") == [f"chow {run}m on 3m" for run in (123, 234, 345)]
    assert options(game, "W") == options(game, "N") == []


@pytest.mark.parametrize("tile", ["9m", "1p", "W", "F"])
def test_no_chow_crosses_a_suit_or_uses_honours(tile):
    hand = {"9m": "8m12p", "1p": "89m2p", "W": "ESN", "F": "CPN"}[tile]
    assert play(stacked("mcr", S=hand + "258m58p22558s", draws=tile), f"E {tile}").offer is None


def test_korean_rules_have_no_chow_but_a_discard_may_finish_one_to_win():
    game = play(stacked("korean", S="45m123456789pEE", draws="3m"), "E 3m")
    assert options(game, "S") == ["win"]


@pytest.mark.parametrize(
    ("rules", "barred"),
    [
        ("mcr", set()),
        ("botzone", set()),
        ("hk-common", set()),
        ("hk", {"3m"}),
        ("hk-association", {"3m", "6m"}),
        ("taiwanese", {"3m", "6m"}),
    ],
)
def test_the_discards_that_a_chow_bars(rules, barred):
    hand = "3456m147p258sCFP" + "ESW" * (rules == "taiwanese")
    game = play(stacked(rules, S=hand, draws="3m N N N N"), "E 3m", "S chow 345m on 3m")
    assert {"3m", "6m"} - discardable(game) == barred
    assert {"3m", "6m"} <= discardable(settled(game, "S C", "W", "N", "E"))


def test_a_chow_in_the_middle_has_no_other_end():
    game = stacked("hk-association", S="23456m47p258sCFP", draws="4m")
    assert {"2m", "4m", "6m"} - discardable(play(game, "E 4m", "S chow 345m on 4m")) == {"4m"}


@pytest.mark.parametrize(("rules", "allowed"), [("mcr", True), ("hk", False)])
def test_discarding_the_kind_just_punged(rules, allowed):
    game = play(stacked(rules, W="333m58p147sCFPNS", draws="3m"), "E 3m", "W pung 333m")
    assert ("3m" in discardable(game)) == allowed


def test_a_claim_that_would_leave_nothing_to_discard_is_not_offered():
    hands = {"E": "CFP147p258sESWN", "S": "3345mCCFFPP19p9s"}
    game = stacked("hk-association", draws="9m 1m 1m 1m 2p 2p 8m 8m 8m 3m", **hands)
    play(game, "E C", "S pung CCC", "S 1p", "W", "N", "E F", "S pung FFF", "S 9p", "W", "N")
    play(game, "E P", "S pung PPP", "S 9s", "W", "N", "E 3m")
    assert options(game, "S") == ["win", "pung 333m"]


def test_a_tile_may_be_claimed_after_an_identical_one_was_passed():
    game = stacked("mcr", N="45m123456789pEE", draws="3m 3m")
    assert str(play(game, "E", "S", "N win").result.discarder) == "S"


def test_a_hand_under_the_minimum_may_not_win_and_flowers_do_not_help():
    game = play(stacked("mcr", W="123456m678p23s1f2f", back="9s 9s", draws="1s"), "E 1s")
    assert game.offer is None and len(game.flowers("W")) == 2


def test_the_last_copy_counts_once_three_are_on_show():
    hands = {"S": "33m147p258sCFPNE", "N": "45m123456789pWW"}
    game = play(stacked("mcr", draws="3m 3m", **hands), "E 3m")
    assert "last_tile" not in {p.key for p in settled(game.copy(), "N win").wins[0].patterns}
    play(game, "S pung 333m", "S C", "W 3m", "N win")
    assert "last_tile" in {pattern.key for pattern in game.wins[0].patterns}


def claimed_by(rules, claimers):
    rules = variant(rules, minimum=0)
    hands = {seat: hand + FIFTH_SETS[seat] * (rules.sets == 5) for seat, hand in WAITING.items()}
    game = play(stacked(rules, draws="3m", **hands), "E 3m")
    for seat in "NWS":
        game.play("win" if seat in claimers else "pass", seat)
    check_finished(game)
    return game


@pytest.mark.parametrize(
    ("rules", "of_two", "of_three"),
    [
        ("mcr", "W", "S"),
        ("botzone", "W", "S"),
        ("hk-association", "W", "S"),
        ("hk", "WN", "SWN"),
        ("hk-common", "WN", "SWN"),
        ("taiwanese", "W", "SWN"),
    ],
)
def test_several_winners(rules, of_two, of_three):
    for claimers, winners in (("WN", of_two), ("SWN", of_three)):
        game = claimed_by(rules, claimers)
        assert "".join(str(win.seat) for win in game.wins) == winners
        assert str(game.result.winner) == winners[0]


def test_the_first_winner_is_counted_from_the_discarder():
    game = stacked("mcr", draws="9m 9m 3m", S=WAITING["S"], N=WAITING["N"])
    assert str(play(game, "E", "S", "W", "S win", "N win").result.winner) == "N"


def test_fellow_winners_do_not_pay_each_other():
    # Under hk an earthly hand is 64 units: doubled for the discarder, and again for East.
    assert claimed_by("hk", "WN").scores == (-512, -128, 320, 320)


def test_a_seat_answers_once():
    game = contested()
    game.play("pass", "S")
    with pytest.raises(IllegalActionError):
        game.play("chow 123m on 3m", "S")
