"""Taiwanese 16-tile mahjong: every item, exclusion, payment and variant."""

import pytest

from tests.support.scores import items, listed, reasons
from tingpai import load_rules, score, useful_tiles
from tingpai.errors import HandError
from tingpai.notation import read_tiles
from tingpai.rules.settings import Penalty

PLAIN = "[222m] 345p 678s 123s NN 456m"
HIDDEN = "222m 345p 678s 123s NN 456m"
CHOWS = "[789m] 345p 678s 123s NN 456m"
MELDED = "[222m] [345p] [678s] [123s] [456m] NN"
SCATTERED = "1469m 2357p 88p 159s WNC"
DRAWN = {"self_drawn": True}
FIRST = {"luck": ["first-turn"]}
USUAL = {"seat": "W", "round": "S"}

HANDS = [
    (PLAIN, {}, ""),
    (PLAIN, DRAWN, "self_drawn"),
    (HIDDEN, {}, "concealed_hand"),
    ("[2222m] 345p 678s 123s NN 456m", {}, "concealed_hand"),
    (HIDDEN, DRAWN, "concealed_hand self_drawn fully_concealed_hand"),
    ("[WWW] 345p 678s 123s NN 456m", {"round": "W"}, "seat_wind prevalent_wind"),
    ("[EEE] [CCC] [FFF] 123s NN 456m", {}, "dragon_pung=2"),
    (PLAIN, {"flowers": "137f"}, "own_flower=2"),
    (PLAIN, {"flowers": "5678f"}, "own_flower flower_set"),
    (PLAIN, {"win": "5m"}, "sole_wait"),
    (PLAIN, {"win": "3s"}, "sole_wait"),
    (PLAIN, {"win": "N"}, "sole_wait"),
    ("[222m] [3333p,1] 678s 123s NN 456p", {}, ""),  # two-sided by shape, though no 3p is left
    (PLAIN, {"kong_tile": True}, "robbing_the_kong"),
    (PLAIN, {"luck": ["flower-tile"], "flowers": "1f"}, "self_drawn out_with_replacement_tile"),
    (
        "[2222m,1] 345p 678s 123s NN 456m",
        {"kong_tile": True, "last_tile": True, **DRAWN},
        "self_drawn out_with_replacement_tile last_tile_draw",
    ),
    (PLAIN, {"last_tile": True}, ""),
    (MELDED, {}, "melded_hand=2"),
    (MELDED, DRAWN, "self_drawn sole_wait"),
    (CHOWS, {}, "all_chows=2"),
    (CHOWS, {"flowers": "1f"}, "all_chows=2"),
    ("[345m] 222m 777p 444s NN 678s", {}, "three_concealed_pungs=2"),
    ("[345m] [2222m] 777p 444s NN 678s", {}, "three_concealed_pungs=2"),
    ("[345m] 222m 777p 678s NN 444s", {}, ""),
    ("222m 777p 444s 999p NN 678s", {}, "four_concealed_pungs=5 concealed_hand"),
    (
        "222m 777p 444s 999p 888s NN",
        {},
        "five_concealed_pungs=8 all_pungs=4 concealed_hand sole_wait",
    ),
    ("[222m] [777p] [444s] 999p NN 888s", {}, "all_pungs=4"),
    ("[222m] [345m] [789m] EEE NN 456m", {}, "half_flush=4"),
    ("[222m] [345m] [789m] [789m] 11m 456m", {}, "full_flush=8"),
    ("[CCC] [FFF] PP 345p 123s 456m", {}, "little_three_dragons=4"),
    ("[CCC] [FFF] PPP 55p 123s 456m", {}, "big_three_dragons=8"),
    ("[EEE] [SSS] WWW NN 123s 456m", {}, "little_four_winds=8"),
    ("[EEE] [SSS] WWW NNN 11s 456m", {}, "big_four_winds=16"),
    (
        "[EEE] [CCC] [NNN] [WWW] FF PPP",
        {},
        "all_honors=16 all_pungs=4 little_three_dragons=4 seat_wind",
    ),
    (HIDDEN, {"luck": ["ready-from-first-discard"]}, "earthly_ready=8"),
    (HIDDEN, {"luck": ["ready-from-deal", "ready-from-first-discard"]}, "heavenly_ready=16"),
    (HIDDEN, FIRST, "human_hand=16"),
    (HIDDEN, {**FIRST, **DRAWN}, "earthly_hand=16 self_drawn"),
    (
        HIDDEN,
        {"luck": ["first-turn", "flower-tile"], "flowers": "2f", "seat": "E", "win": "N"},
        "heavenly_hand=24 self_drawn",
    ),
]


@pytest.mark.parametrize(("hand", "options", "expected"), HANDS)
def test_items(hand, options, expected):
    assert items(hand, "taiwanese", **{**USUAL, **options}) == listed(expected)


@pytest.mark.parametrize(
    ("hand", "options", "why"),
    [
        (CHOWS, DRAWN, "not-on-discard"),
        (CHOWS, {"win": "5m"}, "not-open-wait"),
        ("789m 345p 678s 123s NN 456m", {}, "not-exposed"),
    ],
)
def test_why_all_chows_is_denied(hand, options, why):
    assert reasons(hand, "taiwanese", **options)["all_chows"] == why


def test_the_usual_form_of_all_chows(house):
    rules = house(
        "taiwanese",
        """[scoring]
        all_chows_concealed = true
        all_chows_with_flowers = false
        all_chows_wind_pair = "none"
        all_chows_dragon_pair = false""",
    )
    hand = "789m 345p 678s 123s 99p 456m"
    assert items(hand, rules) == listed("all_chows=2 concealed_hand")
    assert reasons(hand, rules, flowers="2f")["all_chows"] == "has-flowers"
    assert reasons(CHOWS, rules)["all_chows"] == "wrong-pair"


FOUR_KONGS = "[2222m,1] [7777p,1] [4444s,1] [9999s,1]"
EXTRAS = [
    ("declared_ready = true", HIDDEN, {"luck": ["declared"]}, "declared_ready concealed_hand"),
    (
        "declared_ready = true",
        HIDDEN,
        {"luck": ["declared", "ready-from-deal"]},
        "heavenly_ready=16",
    ),
    ("no_flowers = true", PLAIN, {}, "no_flowers"),
    (
        "no_flowers = true\nno_flowers_or_honors = true",
        "[222m] 345p 678s 123s 99p 456m",
        {},
        "no_flowers_or_honors=2",
    ),
    (
        "melded_kong = true\nconcealed_kong = true",
        "[2222m,1] [7777p] 678s 123s NN 456m",
        {},
        "melded_kong concealed_kong=2",
    ),
    ("four_kongs = true", f"{FOUR_KONGS} NN 456m", {}, "four_kongs=8"),
    (
        "four_kongs = true\nfive_kongs = true",
        f"{FOUR_KONGS} [5555m] NN",
        {},
        "five_kongs=16 all_pungs=4 sole_wait",
    ),
    ("last_tile_claim = true", PLAIN, {"last_tile": True}, "last_tile_claim"),
    ("half_melded_hand = true", MELDED, DRAWN, "half_melded_hand self_drawn"),
    ("melded_hand.excludes = []", MELDED, {}, "melded_hand=2 sole_wait"),
    ("wind_pung = true", "[EEE] [WWW] 678s 123s 99p 456m", {}, "wind_pung=2"),
    ("wind_pung = true", "[EEE] [SSS] WWW NNN 11s 456m", {}, "big_four_winds=16"),
    ("flower_tiles = true", PLAIN, {"flowers": "123f"}, "flower_tiles=3"),
    (
        'flower_set = { points = 2, excludes = ["own_flower"] }',
        PLAIN,
        {"flowers": "12347f"},
        "flower_set=2 own_flower",
    ),
    (
        "little_four_winds.excludes = []",
        "[EEE] [SSS] WWW NN 123s 456m",
        {},
        "little_four_winds=8 seat_wind prevalent_wind",
    ),
    (
        'five_concealed_pungs = { points = 16, excludes = ["all_pungs", "concealed_hand"] }',
        "222m 777p 444s 999p 888s NN",
        {},
        "five_concealed_pungs=16 sole_wait",
    ),
    (
        'all_honors = { points = 8, excludes = ["all_pungs"] }',
        "[EEE] [CCC] [NNN] [WWW] FF PPP",
        {},
        "all_honors=8 little_three_dragons=4 seat_wind",
    ),
    (
        "dealt_flower_win = true",
        SCATTERED,
        {"flowers": 8, **FIRST},
        "eight_flowers=8 dealt_flower_win=4",
    ),
    (
        "seven_pairs_and_a_pung = true",
        "2255m 99m 3377p CCC WW 44s",
        DRAWN,
        "seven_pairs_and_a_pung=8 concealed_hand self_drawn fully_concealed_hand dragon_pung",
    ),
    (
        "seven_pairs_and_a_pung = true",
        "2222m 99m 3377m 555m 11m 88m",
        {},
        "seven_pairs_and_a_pung=8 concealed_hand full_flush=8",
    ),
]


@pytest.mark.parametrize(("lines", "hand", "options", "expected"), EXTRAS)
def test_house_extras(house, lines, hand, options, expected):
    rules = house("taiwanese", f"[patterns]\n{lines}")
    assert items(hand, rules, **USUAL, **options) == listed(expected)


@pytest.mark.parametrize(
    ("hand", "waits"),
    [
        ("2255m 99m 3377p CC WW 44s", "259m37p4sWC"),
        ("2255m 99m 3377p CCC WW 4s", "4s"),
        ("2255m 99m 3377p CCC WWW", "WC"),
    ],
)
def test_the_ready_shapes_of_seven_pairs_and_a_pung(house, hand, waits):
    rules = house("taiwanese", "patterns.seven_pairs_and_a_pung = true")
    assert useful_tiles(hand, rules) == read_tiles(waits)
    with pytest.raises(HandError, match="not complete"):
        score(hand, "taiwanese", read_tiles(waits)[0])


def test_worked_payments():
    assert score(HIDDEN, "taiwanese", seat="S", **DRAWN).payments == (-9, 25, -8, -8)
    assert score(HIDDEN, "taiwanese", win="N", streak=2, **DRAWN).payments == (42, -14, -14, -14)
    assert score(PLAIN, "taiwanese", seat="S", discarder="W", streak=4).payments == (0, 5, -5, 0)
    assert score(PLAIN, "taiwanese", seat="S", kong_tile=True, streak=1).payments == (-9, 9, 0, 0)


def test_base_rate_and_a_cap_before_dealer_tai(house):
    rules = house("taiwanese", "cap = 16\n[payments]\nbase = 30\nrate = 10")
    result = score(HIDDEN, rules, **FIRST, **DRAWN)
    assert (result.total, result.payments) == (16, (600, -200, -200, -200))


def test_a_streak_that_stops(house):
    rules = house("taiwanese", "payments.streak_cap = 9")
    paid = [score(PLAIN, rules, streak=streak).payments[0] for streak in (8, 9, 10)]
    assert paid == [22, 24, 24]


def test_a_false_win_costs_a_base_and_eight_tai():
    assert load_rules("taiwanese").fouls.false_win == Penalty("end", as_total=8)


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        (SCATTERED, {"flowers": 8}),
        (f"{SCATTERED} 12345678f", {}),
        (f"{SCATTERED}F", {"flowers": 8}),
        (SCATTERED, {"flowers": "1234567f", "win": "8f", **DRAWN}),
        (SCATTERED, {"flowers": "12345678f", "win": "8f"}),
        (HIDDEN, {"flowers": 8, **DRAWN}),
        ("1469m", {"flowers": 8}),
        ("[2222m] 1469m 2357p 88p 159s", {"flowers": 8, "kong_tile": True, **DRAWN}),
    ],
)
def test_eight_flowers(hand, options):
    result = score(hand, "taiwanese", seat="S", **options)
    assert items(hand, "taiwanese", **options) == {"eight_flowers": 8}
    assert result.payments == (-14, 40, -13, -13)
    assert result.patterns[0].tiles == read_tiles("12345678f")
    assert result.discarder is None
    assert len(result.hand.tiles) in (4, 13, 16, 17)


@pytest.mark.parametrize(
    "options",
    [
        {"flowers": "1234567f", "win": "8f"},
        {"flowers": "1234567f", "win": "8f", "discarder": "S"},
        {"flowers": "1234567f", "discarder": "S"},
        {"flowers": 7, "discarder": "S"},
        {"flowers": 8, "discarder": "S"},
    ],
)
def test_seven_rob_one(options):
    result = score(SCATTERED, "taiwanese", seat="W", **options)
    assert [(pattern.key, pattern.points) for pattern in result.patterns] == [("seven_rob_one", 8)]
    assert (str(result.win), result.payments) == ("8f", (0, -13, 13, 0))


@pytest.mark.parametrize(
    "options",
    [
        {"flowers": "1234567f"},
        {"flowers": "123456f", "win": "7f"},
        {"flowers": "123456f", "win": "7f", "discarder": "S"},
        {"flowers": "1234567f", "win": "7f", "discarder": "S"},
    ],
)
def test_too_few_flowers(options):
    with pytest.raises(HandError, match="flower"):
        score(SCATTERED, "taiwanese", **options)


def test_eight_flowers_added_to_an_ordinary_win(house):
    rules = house("taiwanese", 'scoring.flower_wins = "added"')
    assert items(PLAIN, rules, flowers=8) == {"eight_flowers": 8}
    assert items(HIDDEN, rules, flowers=8) == listed("eight_flowers=8 concealed_hand")
    with pytest.raises(HandError):
        score(SCATTERED, rules, flowers=8)
