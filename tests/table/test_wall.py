"""The deal, the dice, the end of the wall, flowers, and wins on the first turn."""

from collections import Counter
from itertools import product

import pytest
from scipy.stats import chisquare

import tingpai as tp
from tests.support.games import check_finished, full_set
from tests.support.stacking import options, patterns, play, run_down, settled, stacked, variant
from tingpai.errors import HandError
from tingpai.table.record import EventKind
from tingpai.tiles import SEATS

STRAIGHT = "45m123456789pEE"  # waits on 3m and 6m
LONG_STRAIGHT = STRAIGHT + "CCC"


def draws(game):
    return [event for event in game.events if event.kind is EventKind.DRAW]


def test_the_deal_goes_four_at_a_time_and_then_one_each():
    wall = sorted(full_set(tp.load_rules("hk")).elements())
    game = tp.Game("hk", wall=wall)
    assert [str(game.hand(seat)) for seat in "EN"] == ["111155559999m45p", "44448888m33334p"]


def test_each_seat_of_botzone_has_a_quarter_of_the_wall():
    wall = sorted(full_set(tp.load_rules("botzone")).elements())
    game = tp.Game("botzone", wall=wall)
    assert [list(hand) for hand in game.record.deal] == [
        wall[s : s + 13] for s in range(0, 136, 34)
    ]


@pytest.mark.parametrize(
    ("rules", "tiles", "held", "dead"),
    [
        ("mcr", 144, 13, 0),
        ("botzone", 136, 13, 0),
        ("hk", 144, 13, 14),
        ("hk-association", 144, 13, 0),
        ("hk-common", 144, 13, 0),
        ("korean", 104, 13, 0),
        ("taiwanese", 144, 16, 16),
    ],
)
def test_a_hand_is_drawn_when_only_the_dead_wall_is_left(rules, tiles, held, dead):
    for seed in range(10):
        game = tp.Game(rules, seed)
        assert [game.loose_count(seat) for seat in SEATS] == [held + 1, held, held, held]
        run_down(game, -1)
        dealt_flowers = sum(map(len, game.record.flowers))
        assert 4 * held + dealt_flowers + len(draws(game)) == tiles - dead
        assert (len(game.wall), game.result.kind, game.scores) == (dead, "draw", (0, 0, 0, 0))


def test_a_kong_shortens_the_live_wall_and_not_the_dead_one():
    game = play(
        stacked("hk", E="111m258m147pCFPN", draws="1m", back="9p"), "E concealed kong 1111m"
    )
    assert len(run_down(game, -1).wall) == 14


def test_a_wall_must_be_the_rules_own_tiles():
    wall = sorted(full_set(tp.load_rules("mcr")).elements())
    with pytest.raises(HandError, match="3 of 1m"):
        tp.Game("mcr", wall=wall[1:])
    with pytest.raises(HandError, match="1f"):
        tp.Game("botzone", wall=wall)


def test_the_shuffle_and_the_dice_are_fair():
    games = [tp.Game("hk", seed) for seed in range(3600)]
    throws = Counter(game.dice for game in games)
    assert set(throws) == set(product(range(1, 7), repeat=2))
    assert chisquare(list(throws.values())).pvalue > 0.001
    firsts = Counter(game.record.deal[0][0] for game in games)
    assert len(firsts) == 34 and chisquare(list(firsts.values())).pvalue > 0.001
    assert tp.Game("mcr", 0).dice == ()


def test_the_dice_choose_a_side_and_a_stack():
    def whole_wall(game):
        blocks = [
            t for at in range(0, 13, 4) for hand in game.record.deal for t in hand[at : at + 4]
        ]
        return [*blocks, game.view("E").drawn, *game.wall]

    for seed in range(30):
        built = whole_wall(tp.Game(variant("hk", flowers=0, play={"dice": False}), seed))
        game = tp.Game(variant("hk", flowers=0), seed)
        side, stacks = (sum(game.dice) - 1) % 4, sum(game.dice)
        start = 34 * side + 2 * stacks
        assert whole_wall(game) == built[start:] + built[:start]


def at_last_tile(rules, last, **hands):
    """North is about to discard the last tile of a wall without flowers."""
    game = run_down(stacked(variant(rules, flowers=0), last=last, **hands))
    assert str(game.view(game.to_act).drawn) == last
    return game


@pytest.mark.parametrize("rules", ["mcr", "botzone", "hk-common"])
def test_the_last_tile_may_win_but_not_make_a_kong(rules):
    assert options(at_last_tile(rules, "1m", N="111m258m147pCFPN"), "N") == []
    assert "last_tile_draw" in patterns(play(at_last_tile(rules, "3m", N=STRAIGHT), "N win"))


@pytest.mark.parametrize("rules", ["mcr", "botzone", "hk-common"])
def test_the_last_discard_may_be_claimed_only_to_win(rules):
    hands = {"E": "12m147p258sCFPNE", "S": "333m58p147sCFPNS", "W": STRAIGHT}
    game = play(at_last_tile(rules, "3m", **hands), "N 3m")
    assert [options(game, seat) for seat in "ESW"] == [[], [], ["win"]]
    assert settled(game.copy()).result.kind == "draw"
    assert "last_tile_claim" in patterns(play(game, "W win"))


def test_the_last_tile_is_the_last_before_the_dead_wall():
    game = run_down(stacked("hk", last="3m", S=STRAIGHT))
    assert "last_tile_draw" in patterns(play(game, "S win")) and len(game.wall) == 14


def test_a_kong_on_the_tile_before_the_last_takes_the_last():
    game = stacked(variant("mcr", flowers=0), W="111m45m123456pEE", last="1m 3m")
    play(run_down(game, 1), "W concealed kong 1111m", "W win")
    assert {"last_tile_draw", "out_with_replacement_tile"} <= patterns(game)


def test_a_flower_as_the_last_tile_has_no_replacement():
    game = run_down(stacked(variant("hk", flowers=4), last="1f"), -1)
    assert str(game.events[-1]).endswith("flower 1f") and game.result.kind == "draw"
    check_finished(game)


def test_with_a_wall_a_seat_the_hand_ends_when_the_seat_due_has_none():
    # The kong leaves South a tile short, so East's last draw is the last of the hand.
    hands = {"S": "111m258m147pCFPN", "E": "999p258m147sCFPS"}
    game = stacked("botzone", draws="9s 1m", last="9p 3s 3s 3s", **hands)
    run_down(play(game, "E", "S concealed kong 1111m"), 2)
    assert [game.wall_left(seat) for seat in SEATS] == [0, 0, 1, 1]
    assert (str(game.view("E").drawn), options(game, "E")) == ("9p", [])
    assert settled(game, "E").result.kind == "draw"


def test_with_a_wall_a_seat_a_kong_needs_a_tile_of_ones_own():
    hands = {"E": "999p333m147sCFPS"}
    game = run_down(stacked("botzone", last="9p 3m 3s 3s", **hands), 3)
    assert options(game, "E") == []
    assert options(play(game, "E", "S"), "E") == ["pung 333m"]


def test_dealt_flowers_are_replaced_from_the_back_in_turn_order():
    hands = {"E": "147m258p369sCFP1f", "W": "147m258p369sCF2f3f"}
    game = stacked("mcr", back="4f E S W", draws="N", **hands)
    assert [str(game.hand(seat)) for seat in "EW"] == [
        "147m258p369sECFPN14f",
        "147m258p369sSWCF23f",
    ]


def test_a_drawn_flower_is_shown_and_replaced():
    game = stacked("mcr", draws="1f", back="2f C")
    shown = ["E draw 1f", "E flower 1f", "E draw 2f", "E flower 2f", "E draw C"]
    assert [str(event) for event in game.events] == shown
    assert [str(event) for event in game.view("S").events] == [*shown[:-1], "E draw"]


@pytest.mark.parametrize(("rules", "as_kong"), [("mcr", False), ("hk", False), ("taiwanese", True)])
def test_a_win_on_a_flowers_replacement(rules, as_kong):
    hand = LONG_STRAIGHT if rules == "taiwanese" else STRAIGHT
    game = stacked(rules, E=hand, draws="9s 9s 9s 8s 2f", back="3m")
    play(game, "E", "S", "W", "N", "E win")
    assert ("out_with_replacement_tile" in patterns(game)) == as_kong


def test_eight_flowers_win_whatever_the_hand_and_may_be_declined():
    game = stacked("taiwanese", S="147m258p369s1234567f", draws="9m 8f", back="E S W N C F P 1m")
    assert options(settled(game, "E"), "S") == ["win"]
    assert not settled(game.copy(), "S").is_over
    assert patterns(play(game, "S win")) == {"eight_flowers"}
    assert game.scores == (-14, 40, -13, -13)
    check_finished(game)


def test_seven_flowers_rob_the_eighth():
    game = stacked("taiwanese", W="147m258p369s1234567f", draws="C 8f", back="E S W N C F P 1m")
    assert str(play(game, "E").offer) == "8f" and options(game, "W") == ["win"]
    assert str(play(game.copy(), "W pass").view("S").drawn) == "1m"
    assert patterns(play(game, "W win")) == {"seven_rob_one"}
    assert game.scores == (0, -13, 13, 0)
    check_finished(game)


@pytest.mark.parametrize(("rules", "wins"), [("hk-common", True), ("hk", False), ("mcr", False)])
def test_seven_flowers_are_a_win_where_the_rules_list_them(rules, wins):
    game = stacked(rules, S="148m258p3s123456f", draws="9m 7f", back="E S W N C F P")
    assert options(settled(game, "E"), "S") == ["win"] * wins
    if wins:
        assert play(game, "S win").result.total == 3
        check_finished(game)


@pytest.mark.parametrize("rules", ["hk", "hk-association", "hk-common", "korean", "taiwanese"])
def test_heavenly_and_earthly_hands(rules):
    hand = LONG_STRAIGHT if rules == "taiwanese" else STRAIGHT
    firsts = {"heavenly_hand", "earthly_hand", "human_hand"}

    def first_turn_patterns(seat, tiles, *steps):
        game = stacked(variant(rules, minimum=0), draws=tiles, **{seat: hand})
        return patterns(play(game, *steps, f"{seat} win")) & firsts

    by_discard = rules.startswith("hk")
    assert first_turn_patterns("E", "3m") == {"heavenly_hand"}
    assert first_turn_patterns("W", "3m", "E") == {"earthly_hand" if by_discard else "human_hand"}
    assert first_turn_patterns("W", "9m 3m", "E", "S") == (set() if by_discard else {"human_hand"})
    assert first_turn_patterns("S", "9m 3m", "E") == (set() if by_discard else {"earthly_hand"})
    assert first_turn_patterns("E", "9m 3m", "E", "S") == set()
    assert first_turn_patterns("S", "9m 9m 3m", "E", "S", "W") == set()


@pytest.mark.parametrize("rules", ["hk-association", "korean"])
def test_a_meld_ends_the_first_turn(rules):
    rules = variant(rules, minimum=0)
    game = stacked(rules, E="111m258m147pCFPN", W=STRAIGHT, draws="1m", back="3m")
    play(game, "E concealed kong 1111m", "E", "W win")
    assert not patterns(game) & {"earthly_hand", "human_hand"}
    game = stacked(rules, E="111m45m123456pEE", draws="1m", back="3m")
    assert "heavenly_hand" not in patterns(play(game, "E concealed kong 1111m", "E win"))


def test_ready_from_the_deal_or_from_the_first_discard():
    def ready(hand, tiles, *steps):
        game = play(stacked("taiwanese", S=hand, draws=tiles), "E", *steps, "S win")
        return patterns(game) & {"heavenly_ready", "earthly_ready"}

    one_away = LONG_STRAIGHT.replace("45m", "4m9s")
    assert ready(LONG_STRAIGHT, "9m 9m 3m", "S", "W") == {"heavenly_ready"}
    assert ready(one_away, "9m 5m 3m", "S 9s", "W") == {"earthly_ready"}
    assert ready(one_away, "9m 5m N N N 2m 3m", "S 9s", "W", "N", "E", "S 5m", "W") == set()
    assert ready(one_away, "9m 9m N N N 5m 3m", "S", "W", "N", "E", "S 9s", "W") == set()
