"""Korean 2-point mahjong: every item, exclusion, payment and option."""

import pytest

from tests.support.scores import items, listed, reasons
from tingpai import score
from tingpai.errors import HandError

BARE = "222m 345p 789p NN 456m"  # concealed, and nothing else
OPEN = "[222m] 345p 789p NN 456m"
SEQUENCES = "123m 345p 789p NN 456m"
DRAWN = {"self_drawn": True}
FIRST = {"luck": ["first-turn"]}
USUAL = {"seat": "W", "round": "S"}

HANDS = [
    (OPEN, {}, ""),
    (OPEN, DRAWN, ""),
    (BARE, {}, "concealed_hand"),
    ("[2222m] 345p 789p NN 456m", {}, "concealed_hand"),
    (BARE, DRAWN, "concealed_hand fully_concealed_hand"),
    (SEQUENCES, {}, "concealed_hand all_chows"),
    (SEQUENCES, DRAWN, "concealed_hand fully_concealed_hand"),
    (SEQUENCES, {"seat": "N"}, "concealed_hand"),
    (SEQUENCES, {"round": "N"}, "concealed_hand all_chows"),
    ("123m 345p 789p CC 456m", {}, "concealed_hand"),
    ("123m 345p 789p NN 465m", {}, "concealed_hand all_chows"),
    ("[222m] 345p 678p 88m 456m", {}, "all_simples"),
    ("[CCC] [FFF] 789p NN 456m", {}, "dragon_pung=2"),
    ("[WWW] [SSS] 789p 11p 456m", {}, "seat_wind prevalent_wind"),
    ("[WWW] 345p 789p NN 456m", {"round": "W"}, "double_wind=2"),
    ("[222m] 345m 789m NN 456m", {}, "half_flush=2"),
    ("[222m] [777p] 444m NN 999p", {}, "all_pungs=2"),
    ("[222p] 123m 789m NN 456m", {}, "pure_straight=2"),
    ("222m 777p 999p NN 456m", {}, "three_concealed_pungs=4 concealed_hand"),
    ("222m 777p 456m NN 999p", {}, "concealed_hand"),
    ("2255m 99m 3377p WW CC", {}, "seven_pairs=4"),
    ("2255m 99m 3377p WW CC", DRAWN, "seven_pairs=4 fully_concealed_hand"),
    ("[CCC] [FFF] PP 345p 456m", {}, "little_three_dragons=4"),
    ("[CCC] [FFF] PPP 55p 456m", {}, "big_three_dragons=8"),
    ("222m 777p 999p 555m NN", {}, "four_concealed_pungs=8"),
    ("[222m] 345m 678m 99m 456m", {}, "full_flush=8"),
    ("[111m] [999p] 111p NN 999m", {}, "all_terminals_and_honors=8 all_pungs=2"),
    ("[EEE] [SSS] NNN WW 678p", {}, "little_four_winds=8 half_flush=2 prevalent_wind"),
    ("[EEE] [SSS] [NNN] WWW 88p", {"round": "W"}, "big_four_winds=12 half_flush=2"),
    ("[EEE] [CCC] [NNN] FFF WW", {}, "all_honors=12 all_pungs=2 dragon_pung=2"),
    ("EESSWWNNCCFFPP", {}, "all_honors=12 seven_pairs=4"),
    (BARE, {**FIRST, **DRAWN, "seat": "E"}, "heavenly_hand=16"),
    (BARE, {**FIRST, **DRAWN}, "earthly_hand=16"),
    (BARE, {**FIRST, "discarder": "E"}, "human_hand=16"),
    (BARE, {**FIRST, "discarder": "S"}, "human_hand=16"),
    ("1112345678999p 5p", {}, "nine_gates=24"),
    ("1112355678999p 4p", {}, "full_flush=8 concealed_hand"),
]
BONUSES = [
    (BARE, {"luck": ["declared"]}, "declared_ready"),
    (OPEN, {"flowers": 3}, "flower_tiles=3"),
    (OPEN, {"flowers": "23f"}, "flower_tiles=2"),
    (OPEN, {"flowers": 4}, "flower_set=8"),
    (OPEN, {"kong_tile": True}, "robbing_the_kong=5"),
    (OPEN, {"last_tile": True}, "last_tile_claim=5"),
    (OPEN, {"last_tile": True, "win": "9p"}, "nine_dots_last_claim=8"),
    (OPEN, {"last_tile": True, "win": "9p", **DRAWN}, "last_tile_draw=5"),
    ("[222m] 345m 789p NN 231p", {"last_tile": True, **DRAWN}, "one_dot_last_draw=8"),
    ("[2222m,1] 345p 789p NN 456m", {"kong_tile": True, **DRAWN}, "out_with_replacement_tile=5"),
    ("[2222m,1] 456m 789p NN 345p", {"kong_tile": True, **DRAWN}, "five_dots_replacement=8"),
]


def scored(hand, options, bonus):
    result = score(hand, "korean", **{**USUAL, **options})
    return {p.key: p.points * p.count for p in result.patterns if p.bonus == bonus}


@pytest.mark.parametrize(("hand", "options", "expected"), HANDS)
def test_basic_items(hand, options, expected):
    assert scored(hand, options, bonus=False) == listed(expected)


@pytest.mark.parametrize(("hand", "options", "expected"), BONUSES)
def test_bonuses_never_make_the_minimum(hand, options, expected):
    assert scored(hand, options, bonus=True) == {**listed(expected), "winning_tile_copies": 1}
    assert not score(hand, "korean", **options).legal


@pytest.mark.parametrize(
    ("hand", "copies"),
    [("222m 345p 789p 456m NN", 2), ("345p 789p NN 456m 222m", 3), ("[666m] 345p 789p NN 456m", 4)],
)
def test_a_point_for_each_copy_of_the_winning_tile(hand, copies):
    assert items(hand, "korean")["winning_tile_copies"] == copies


def test_a_declared_concealed_hand_cannot_claim_with_nothing_else():
    result = score(BARE, "korean", luck=["declared"])
    assert (result.basic, result.legal, result.payments) == (1, False, (0, 0, 0, 0))


def test_the_declared_self_draw_of_15():
    result = score("234m 567m 345p 22p 678p", "korean", luck=["declared"], **DRAWN)
    assert (result.basic, result.total, result.payments) == (3, 5, (45, -15, -15, -15))
    assert reasons(result.hand, "korean", **DRAWN) == {"all_chows": "not-on-discard"}


def test_the_replacement_win_of_22():
    result = score(
        "[2222m] 567m 345p 99p CCC", "korean", luck=["declared"], kong_tile=True, **DRAWN
    )
    assert (result.basic, result.payments) == (3, (66, -22, -22, -22))


def test_a_hand_of_three_points(house):
    exposed = "[222m] 345m 789m NN 456m"
    assert score(BARE, "korean", **DRAWN).payments == (39, -13, -13, -13)
    assert score("[222m] 345m 789m NN 456m", "korean", **DRAWN).payments == (24, -8, -8, -8)
    assert score(exposed, "korean", discarder="W").payments == (8, 0, -8, 0)
    doubled = house("korean", "payments.discarder_multiplier = 2")
    assert score(exposed, doubled, discarder="W").payments == (16, 0, -16, 0)
    assert score(exposed, doubled, **DRAWN).payments == (24, -8, -8, -8)


def test_options_of_all_sequences(house):
    assert "all_chows" in items(
        "123m 345p 789p CC 456m", house("korean", "scoring.all_chows_dragon_pair = true")
    )
    strict = house("korean", "scoring.all_chows_needs_open_wait = true")
    assert "all_chows" in items(SEQUENCES, strict)
    assert reasons(SEQUENCES, strict, win="5m") == {"all_chows": "not-open-wait"}


def test_without_the_round_wind_there_is_no_double_wind(house):
    rules = house("korean", "patterns.round_wind = false")
    assert items("[EEE] 345p 789p NN 456m", rules) == listed("seat_wind winning_tile_copies")


def test_four_alike_as_an_option(house):
    rules = house("korean", "scoring.four_alike_as_two_pairs = true")
    assert "seven_pairs" in items("2222m 99m 3377p WW CC", rules)


def test_a_cap(house):
    hand = "EEE SSS WWW NNN CC"
    rules = house("korean", "cap = 40")
    assert score(hand, "korean", **FIRST, **DRAWN).total == 50
    assert score(hand, rules, **FIRST, **DRAWN).payments == (150, -50, -50, -50)


@pytest.mark.parametrize(
    ("hand", "options", "message"),
    [
        ("222m 345p 789s NN 456m", {}, "no bamboo"),
        ("[123m] 345p 789p NN 456m", {}, "no chow claims"),
        ("2222m 99m 3377p WW CC", {}, "not complete"),
        (BARE, {"flowers": 5}, "only 4 flowers"),
        (OPEN, {"flowers": "67f"}, "no seasons"),
        (OPEN, {"luck": ["declared"]}, "only a concealed hand"),
    ],
)
def test_what_cannot_happen(hand, options, message):
    with pytest.raises(HandError, match=message):
        score(hand, "korean", **options)
