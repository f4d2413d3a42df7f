"""Each of Sichuan's rules, on a stacked wall. Unless a test says so, all go without bamboo."""

import pickle
import random
from collections import Counter
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.games import check_finished, full_set
from tests.support.stacking import discardable, options, play, run_down, stacked, variant
from tingpai.errors import IllegalActionError
from tingpai.notation import read_tiles
from tingpai.tiles import SEATS

RULES = tp.load_rules("sichuan")
ONLINE = Path(__file__).parents[2] / "examples" / "rules" / "sichuan-exchange.toml"
ON_5M = "46m 123p 789p 789m 99p"  # no fan
FLUSH_ON_5M = "123m 46m 789m 123m 99m"


def dealt(draws="", last="", rules=RULES, **hands):
    """Seats that are not named get characters and dots, far from ready."""
    named = Counter(read_tiles(" ".join([draws, last, *hands.values()])))
    spare = [tile for tile in (full_set(rules) - named).elements() if str(tile)[1] != "s"]
    rng, others = random.Random(0), [str(seat) for seat in SEATS if str(seat) not in hands]
    while True:
        rng.shuffle(spare)
        idle = {s: " ".join(map(str, spare[13 * n :][:13])) for n, s in enumerate(others)}
        if all(tp.shanten(hand, rules) > 0 for hand in idle.values()):
            return stacked(rules, draws=draws, last=last, **hands, **idle)


def begun(*args, suits="ssss", **hands):
    game = dealt(*args, **hands)
    for suit in suits:
        game.play(game.legal_actions()["mps".index(suit)])
    return game


def paid(game):
    return [(str(p.kind), str(p.payer), str(p.payee), p.points) for p in game.payments]


def keys(win):
    return {pattern.key for pattern in win.patterns}


def test_the_wall_has_three_suits_and_the_dealer_fourteen_tiles_when_suits_are_named():
    game = tp.Game(RULES, 1)
    assert (game.is_opening, game.wall_left(), len(game.hand("E").tiles)) == (True, 55, 14)
    assert list(map(str, game.legal_actions("N"))) == [
        "missing characters",
        "missing dots",
        "missing bamboo",
    ]


def test_suits_are_named_in_any_order_and_in_secret():
    first, second = tp.Game(RULES, 1), tp.Game(RULES, 1)
    first.play("missing dots", "W")
    second.play("missing bamboo", "N")
    assert pickle.dumps(first.view("S")) == pickle.dumps(second.view("S"))
    assert first.view("S").drawn is None and not first.missing_suit("W")
    for seat in "NSE":
        first.play("missing characters", seat)
    assert [first.view("S").missing_suit(seat) for seat in SEATS] == [*"mmpm"]


def test_the_missing_suit_goes_first_and_cannot_be_claimed_or_won_with():
    game = begun("5s", E="123456789m 55p 19s", S="55s 123m 456p 789p 11p")
    assert discardable(game) == {"1s", "5s", "9s"}
    assert options(play(game, "E 5s"), "S") == []


def test_nobody_chows():
    assert options(play(begun("5m", S="46m 19m 1379p 2288p 5p"), "E"), "S") == []


def test_a_winner_leaves_and_the_next_seat_plays_on():
    game = play(begun("5m 1s 2s 3s 4s", W=ON_5M), "E", "W win")
    assert (game.is_over, game.to_act, str(game.won_on("W"))) == (False, tp.Seat.N, "5m")
    assert play(game, "N", "E", "S").to_act is tp.Seat.N
    assert (game.scores, game.view("N").draws_left) == ((-1, 0, 1, 0), 17)


def test_a_self_draw_is_paid_one_more_by_each_who_is_still_in():
    game = play(begun("5m 5m", S=ON_5M, W=FLUSH_ON_5M), "E", "S win", "W win")
    assert game.scores == (-5, 1, 4, 0)
    game = play(begun("5m 5m", S=ON_5M, W=FLUSH_ON_5M), "E", "S win", "W pass", "W win")
    assert game.scores == (-6, 1, 10, -5) and game.wins[1].payments == (-5, 0, 10, -5)


def test_play_goes_on_after_the_last_of_several_winners_and_the_third_win_ends_it():
    game = begun("5m 1s 5m", S=ON_5M, W=FLUSH_ON_5M, N="46m 234p 234p 567p 88p")
    play(game, "E", "S win", "W win")
    assert game.to_act is tp.Seat.N
    play(game, "N", "E", "N win")
    assert [str(win.seat) for win in game.wins] == [*"SWN"] and game.result.winner is tp.Seat.S
    check_finished(game)


def test_a_passed_win_bars_one_as_cheap_until_the_next_draw():
    game = play(begun("5m 5m 1s 2s 5m", N=ON_5M), "E", "N pass", "S")
    assert options(game, "N") == [] and game.view("N").least_total == 1
    assert options(play(game, "W", "N", "E"), "N") == ["win"]


def test_a_dearer_discard_may_be_won_on_after_a_pass():
    game = play(begun("4m 1m", N="111m 23m 789m 789p 99p"), "E", "N pass", "S")
    assert "win" in options(game, "N")


def test_ones_own_discard_is_a_passed_win_too():
    game = play(begun("5m 5m", E=ON_5M), "E", "S")
    assert options(game, "E") == []


def test_a_pung_lifts_the_bar_only_if_it_leaves_the_hand_incomplete():
    game = play(begun("5m 9p", N=ON_5M), "E", "N pass", "S", "N pung 999p")
    assert game.view("N").least_total == 0
    game = play(begun("9p", N="55m 123p 789m 456p 99p"), "E", "N pung 999p")
    assert game.view("N").least_total == 1


def test_kongs_are_paid_at_once_shown_and_replaced_from_the_front():
    game = begun("1m 9p 3s", E="111m 2468m 2468p 13p", W="999p 357m 357p 2468m")
    play(game, "E concealed kong 1111m")
    assert game.view("S").melds("E")[0] is not None and str(game.view("E").drawn) == "9p"
    play(game, "E", "W kong 9999p")
    assert paid(game)[2:] == [("concealed-kong", "N", "E", 2), ("claimed-kong", "E", "W", 2)]
    assert game.scores == (4, -2, 0, -2) and str(game.view("W").drawn) == "3s"


def punged(draws, **hands):
    game = begun(f"5m {draws}", S="55m 1379m 1379p 258p", **hands)
    return play(game, "E", "S pung 555m", "S 1m", "W", "N", "E")


def test_an_added_kong_earns_only_with_the_tile_just_drawn():
    assert play(punged("1s 2s 3s 5m 4s"), "S added kong 5555m").scores == (-1, 3, -1, -1)
    late = play(punged("1s 2s 3s 5m 4s 5s 6s 2p 7s"), "S 9m", "W", "N", "E", "S added kong 5555m")
    assert late.scores == (0, 0, 0, 0) and len(late.melds("S")[0].tiles) == 4


def test_a_robbed_kong_does_not_stand_and_play_goes_on():
    game = play(punged("1s 2s 3s 5m 4s", W=ON_5M), "S added kong 5555m", "W win")
    assert paid(game) == [("win", "S", "W", 2)] and keys(game.wins[0]) == {"robbing_the_kong"}
    assert len(game.melds("S")[0].tiles) == 3 and game.to_act is tp.Seat.N


def test_a_kong_earns_nothing_if_the_next_discard_deals_in():
    game = begun("1m 5m", E="111m 2378m 2468p 13p", W=ON_5M)
    play(game, "E concealed kong 1111m", "E", "W win")
    assert game.scores == (-2, 0, 2, 0) and keys(game.wins[0]) == {"discard_after_kong"}
    assert paid(game)[-1] == ("kong-dealt-in", "E", "N", 2)


def test_a_win_on_the_replacement_counts_the_kong_too():
    game = play(begun("1m 5m", E="111m 46m 123p 789p 99p"), "E concealed kong 1111m", "E win")
    assert keys(game.wins[0]) == {"concealed_kong", "out_with_replacement_tile"}
    assert game.scores == (21, -7, -7, -7)


def test_the_last_discard_may_be_punged_but_not_konged():
    game = run_down(begun(last="9p", E="999p 357m 357p 2468m"))
    assert options(play(game, str(game.to_act)), "E") == ["pung 999p"]


def test_at_the_end_the_unready_return_their_kongs_and_pay_each_ready_hand_its_best():
    game = begun("1m", E="111m 2378m 2468p 13p", S="222p 34p 789m 567p 99p")
    run_down(play(game, "E concealed kong 1111m"), -1)
    kinds = Counter(kind for kind, *_ in paid(game))
    assert kinds == {"concealed-kong": 3, "kong-not-ready": 3, "not-ready": 3}
    assert game.scores == (-2, 6, -2, -2)  # 2p would make a root
    check_finished(game)


def test_a_wait_on_a_fifth_copy_is_not_ready():
    assert run_down(begun(S="1111m 234p 567p 789p"), -1).scores == (0, 0, 0, 0)


def test_a_false_win_costs_24_and_the_kongs_and_the_hand_goes_on():
    game = play(begun("1m", E="111m 2378m 2468p 13p"), "E concealed kong 1111m")
    game.foul("E", "false-win")
    assert (game.scores, game.is_over, game.has_dead_hand("E")) == ((-24, 0, 0, 0), False, True)


@pytest.mark.parametrize(("winners", "dealer"), [("", 0), ("W", 2), ("SW", 0), ("S", 1)])
def test_the_first_winner_deals_next_or_whoever_fed_several(winners, dealer):
    match = tp.Match(RULES, 0)
    match.game = play(begun("5m", S=ON_5M, W=FLUSH_ON_5M), "E", *(f"{s} win" for s in winners))
    run_down(match.game, -1)
    match.next_hand()
    assert match.dealer == dealer


def test_a_match_has_eight_hands():
    match = tp.Match(RULES, 2)
    while tp.play_game(match.game, ["efficiency"] * 4) and not match.is_over:
        match.next_hand()
    assert len(match.records) == 8 and sum(match.scores) == 0


@pytest.mark.parametrize(("way", "turns"), [("right", 1), ("across", 2), ("left", 3)])
def test_three_tiles_of_one_suit_are_passed_at_once(way, turns):
    game = tp.Game(variant("sichuan", play={"exchange": way}), 4)
    before, gifts = [Counter(game.hand(seat).tiles) for seat in SEATS], []
    for seat in SEATS:
        gifts.append(Counter())
        for _ in range(3):
            choices = game.legal_actions(seat)
            assert not gifts[-1] or len({each.tile.suit for each in choices}) == 1
            assert Counter(game.hand(seat).tiles) == before[seat]
            gifts[-1][choices[0].tile] += 1
            game.play(choices[0], seat)
    for seat in SEATS:
        assert Counter(game.hand(seat).tiles) == before[seat] - gifts[seat] + gifts[seat - turns]
    givers = {event.seat for event in game.view("E").events if "give" in str(event)}
    assert givers == {tp.Seat.E, SEATS[-turns]}


def test_an_exchange_by_lot_is_in_the_record_and_in_no_view_before_it_is_made():
    ways = set()
    for seed in range(12):
        game = tp.Game(ONLINE, seed)
        other = game.view("S").resample(seed + 100)
        assert pickle.dumps(other.view("S")) == pickle.dumps(game.view("S"))
        check_finished(tp.play_game(game, ["efficiency"] * 4))
        ways |= {str(event.seat) for event in game.events if event.kind == "exchange"}
    assert ways == {*"SWN"}


def test_a_resampled_player_who_has_shed_its_suit_holds_none():
    game = tp.Game(RULES, 5)
    while game.wall_left() > 25:
        game.play(tp.make_bot("efficiency").act(game.view(game.to_act)))
    for seed in range(20):
        other = game.view(game.to_act).resample(seed)
        for seat in set(SEATS) - {game.to_act}:
            suit = game.missing_suit(seat)
            if any(str(tile)[1] != suit for tile in game.discards(seat)):
                assert suit not in str(other.hand(seat))


def test_one_who_has_left_cannot_foul():
    with pytest.raises(IllegalActionError, match="has left the hand"):
        play(begun("5m", W=ON_5M), "E", "W win").foul("W", "forfeit")
