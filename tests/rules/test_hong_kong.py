"""The three Hong Kong tables: every item, exclusion, payment and option."""

import pytest

from tests.support.scores import items, listed, reasons
from tingpai import load_rules, score
from tingpai.errors import HandError
from tingpai.rules.payment_tables import payment_table

TABLES = ("hk", "hk-association", "hk-common")
PLAIN = "[222m] 345p 678s NN 456m"
PUNGS = "[222m] [777p] 444s 55m 999p"
DRAWN = {"self_drawn": True}
FIRST = {"luck": ["first-turn"]}
# West in a South round, with a flower that is not their own.
USUAL = {"seat": "W", "round": "S", "flowers": "1f"}

# A hand, its circumstances, and its items under each table. "=" repeats the one before.
HANDS = [
    (PLAIN, {}, "", "=", "="),
    (PLAIN, DRAWN, "self_drawn", "=", "="),
    ("222m 345p 678s NN 456m", {}, "concealed_hand", "=", "="),
    ("222m 345p 678s NN 456m", DRAWN, "concealed_hand self_drawn", "=", "="),
    ("[2222m] 345p 678s NN 456m", {}, "concealed_hand", "", "concealed_hand"),
    ("[123m] 345p 678s CC 456m", {}, "", "all_chows", "="),
    ("[CCC] 345p 678s NN 456m", {}, "dragon_pung", "=", "="),
    ("[CCC] [FFF] 678s NN 456m", {}, "dragon_pung=2", "=", "="),
    ("[WWW] 345p 678s NN 456m", {}, "seat_wind", "=", "="),
    ("[SSS] 345p 678s NN 456m", {}, "prevalent_wind", "=", "="),
    ("[SSS] 345p 678s NN 456m", {"seat": "S"}, "seat_wind prevalent_wind", "=", "="),
    ("[EEE] 345p 678s NN 456m", {}, "", "=", "="),
    (PLAIN, {**DRAWN, "last_tile": True}, "self_drawn last_tile_draw", "=", "="),
    (PLAIN, {"last_tile": True}, "last_tile_claim", "", "last_tile_claim"),
    (PLAIN, {"kong_tile": True}, "robbing_the_kong", "=", "="),
    (PLAIN, {"luck": ["flower-tile"]}, "self_drawn", "=", "="),
    (
        "[2222m,1] 345p 678s NN 456m",
        {**DRAWN, "kong_tile": True},
        *("self_drawn out_with_replacement_tile", "=", "="),
    ),
    (
        "[2222m,1] [3333p,1] 678s NN 456m",
        {"luck": ["second-kong"]},
        *("self_drawn out_with_replacement_tile", "kong_on_kong=10", "self_drawn kong_on_kong=8"),
    ),
    (PUNGS, {}, "all_pungs=3", "=", "="),
    ("[222m] 345m 678m NN 456m", {}, "half_flush=3", "=", "="),
    ("[222m] 345m 678m 99m 456m", {}, "full_flush=7", "=", "="),
    (
        "[111m] [999p] 111s NN 999s",
        {},
        *("all_terminals_and_honors=4", "all_terminals_and_honors all_pungs=3", "="),
    ),
    ("[345m] 222m 777p 444s NN", {}, "three_concealed_pungs=2", "", "="),
    ("[345m] 222m 777p NN 444s", {}, "", "=", "="),
    (
        "222m 777p 444s 999s NN",
        {},
        "all_pungs=3 three_concealed_pungs=2 concealed_hand",
        *("four_concealed_pungs=10", "four_concealed_pungs=8"),
    ),
    (
        "[2222m] 777p 444s 999s NN",
        {},
        "all_pungs=3 three_concealed_pungs=2 concealed_hand",
        *("all_pungs=3", "four_concealed_pungs=8"),
    ),
    (
        "222m 777p 444s NN 999s",
        {},
        *("all_pungs=3 three_concealed_pungs=2 concealed_hand", "all_pungs=3 concealed_hand", "="),
    ),
    (
        "[CCC] [FFF] PP 345p 678s",
        {},
        *("dragon_pung=2", "little_three_dragons=3 dragon_pung=2", "little_three_dragons=5"),
    ),
    (
        "[CCC] [FFF] PPP 55p 678s",
        {},
        *("dragon_pung=3", "big_three_dragons=5 dragon_pung=3", "big_three_dragons=8"),
    ),
    (
        "[EEE] [SSS] NNN WW 678s",
        {},
        *("half_flush=3 prevalent_wind", "little_four_winds=10"),
        "little_four_winds=3 half_flush=3 prevalent_wind",
    ),
    (
        "[EEE] [SSS] [NNN] WWW 88s",
        {},
        "half_flush=3 all_pungs=3 seat_wind prevalent_wind",
        *("big_four_winds=10", "big_four_winds=13"),
    ),
    (
        "[EEE] [CCC] [NNN] FFF WW",
        {},
        *(
            "all_terminals_and_honors=4 dragon_pung=2",
            "all_honors=10",
            "all_honors=10 dragon_pung=2",
        ),
    ),
    ("[111m] [999p] 111s 99m 999s", {}, "all_terminals_and_honors=4", "all_terminals=10", "="),
    ("1112345678999p 5p", {}, "nine_gates=5", "nine_gates=10", "="),
    ("1112355678999p 4p", {}, "nine_gates=5", "full_flush=7 concealed_hand", "nine_gates=10"),
    ("1112355678999p 4p", DRAWN, "nine_gates=5", "nine_gates=10", "nine_gates=10 self_drawn"),
    ("19m19p19sESWNCFPP", {}, "thirteen_orphans=5", "thirteen_orphans=10", "thirteen_orphans=13"),
    (
        "[2222m,1] [7777p] [4444s,1] [9999s,1] NN",
        {},
        *("four_kongs=5", "four_kongs=10", "four_kongs=13"),
    ),
    (
        "222m 345p 678s NN 456m",
        {**FIRST, **DRAWN, "seat": "E"},
        *("heavenly_hand=5", "heavenly_hand=10", "heavenly_hand=13"),
    ),
    (
        "222m 345p 678s NN 456m",
        {**FIRST, "discarder": "E"},
        *("earthly_hand=5", "earthly_hand=10", "earthly_hand=13"),
    ),
    ("222m 345p 678s NN 456m", {**FIRST, "discarder": "S"}, "concealed_hand", "=", "="),
    (PLAIN, {"flowers": "37f"}, "own_flower=2", "", "own_flower=2"),
    (PLAIN, {"flowers": ""}, "", "", "no_flowers"),
    (PLAIN, {"flowers": "5678f"}, "flower_set=5", "", "flower_set=2"),
    (PLAIN, {"flowers": "35678f"}, "flower_set=5", "", "flower_set=2 own_flower"),
]


@pytest.mark.parametrize("row", HANDS, ids=lambda row: f"{row[0]} {row[1]}")
def test_items(row):
    hand, options, *columns = row
    expected = None
    for table, column in zip(TABLES, columns, strict=True):
        expected = expected if column == "=" else listed(column)
        assert items(hand, table, **{**USUAL, **options}) == expected, table


def test_seven_pairs_adds_flush_and_situation_but_not_concealment():
    assert items("2255m 99m 3377p WW CC", "hk") == {"seven_pairs": 3}
    assert items("2255m 99m 3377m WW CC", "hk", **DRAWN) == listed(
        "seven_pairs=3 half_flush=3 self_drawn"
    )
    assert items("1199m 11p 99s EE WW CC", "hk") == listed(
        "seven_pairs=3 all_terminals_and_honors=4"
    )


@pytest.mark.parametrize(
    ("hand", "table"),
    [
        ("2222m 99m 3377p WW CC", "hk"),
        ("2255m 99m 3377p WW CC", "hk-association"),
        ("2255m 99m 3377p WW CC", "hk-common"),
    ],
)
def test_pairs_that_are_no_hand(hand, table):
    with pytest.raises(HandError, match="not complete"):
        score(hand, table)


def test_a_concealed_kong_is_given_as_the_reason():
    assert reasons("[2222m] 345p 678s NN 456m", "hk-association") == {
        "concealed_hand": "kong-opens-hand"
    }


def test_the_minimum(house):
    assert not score(PLAIN, "hk").legal
    assert score(PLAIN, "hk").payments == (0, 0, 0, 0)
    assert score(PLAIN, "hk", **DRAWN).legal
    assert score(PLAIN, "hk", flowers="1f").legal
    assert score(PLAIN, house("hk", "minimum = 0"), seat="S", discarder="W").payments == (
        (-2, 5, -2, -1)
    )
    for table in TABLES[1:]:
        assert not score("[CCC] [FFF] 678s NN 456m", table, **USUAL).legal
        assert score(PUNGS, table, **USUAL).legal


def test_the_cap_is_not_the_limit():
    capped = score("[222m] 345m 678m 99m 456m", "hk", seat="S", discarder="W")
    assert (capped.total, capped.limit, capped.payments) == (5, False, (-64, 160, -64, -32))
    limit = score("19m19p19sESWNCFPP", "hk", seat="S", discarder="W")
    assert (limit.total, limit.limit, limit.payments) == (5, True, (-128, 320, -128, -64))


@pytest.mark.parametrize(
    ("options", "payments"),
    [
        ({"seat": "S", "discarder": "W"}, (-16, 40, -16, -8)),
        ({"seat": "S", "discarder": "E"}, (-32, 48, -8, -8)),
        ({"seat": "E", "discarder": "W"}, (64, -16, -32, -16)),
        ({"seat": "S", **DRAWN}, (-64, 128, -32, -32)),
        ({"seat": "E", **DRAWN, "streak": 3}, (192, -64, -64, -64)),
    ],
)
def test_east_pays_and_receives_double(options, payments):
    assert score(PUNGS, "hk", **options).payments == payments


def test_the_associations_payments():
    rows = payment_table(load_rules("hk-association"))
    assert [row.plain.discarder for row in rows] == [32, 64, 96, 128, 192, 256, 384, 512, 512]
    for row in rows:
        assert (row.plain.bystander, 2 * row.plain.self_draw) == (0, row.plain.discarder)
        assert row.dealer == row.plain


@pytest.mark.parametrize(
    ("scheme", "units"),
    [
        ("full-spicy", [2**faan for faan in range(14)]),
        ("half-spicy", [1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384]),
        ("banded", [1, 2, 4, 8, 16, 16, 16, 32, 32, 32, 64, 64, 64, 64]),
    ],
)
def test_faan_to_units(house, scheme, units):
    rules = house("hk-common", f'minimum = 0\npayments = ["{scheme}", "shared"]')
    rows = [row.plain for row in payment_table(rules) if not row.limit]
    assert [(row.bystander, row.discarder, row.self_draw) for row in rows] == [
        (unit, 2 * unit, 2 * unit) for unit in units
    ]


def test_one_unit_from_each_payer(house):
    rules = house(
        "hk-common", "[payments]\ndiscarder.times=1\nbystander.times=0\nself_draw.times=1"
    )
    assert score(PUNGS, rules, **USUAL).payments == (0, -8, 8, 0)


def test_a_robbed_kong_may_be_paid_as_a_self_draw(house):
    hand, options = "[CCC] [FFF] 678s NN 456m", {**USUAL, "kong_tile": True}
    assert score(hand, "hk-common", **options).payments == (0, -32, 32, 0)
    rules = house("hk-common", 'payments.robbed_kong = "self-draw"')
    assert score(hand, rules, **options).payments == (0, -48, 48, 0)
    assert score(PUNGS, rules, **USUAL).payments == (0, -32, 32, 0)


def test_a_streak_bonus(house):
    rules = house("hk", "payments.streak_units = 1")
    assert score(PUNGS, rules, discarder="W", streak=2).payments == (80, -20, -40, -20)


def test_concealment_on_a_discard_only(house):
    rules = house("hk", 'patterns.self_drawn.excludes = ["concealed_hand"]')
    assert items("222m 345p 678s NN 456m", rules, **DRAWN) == {"self_drawn": 1}


def test_flowers_that_do_not_count_toward_the_minimum(house):
    result = score(PLAIN, house("hk", "patterns.own_flower.bonus = true"), flowers="1f")
    assert (result.total, result.legal) == (1, False)


@pytest.mark.parametrize(
    ("hand", "options", "expected"),
    [
        ("1469m 2357p 88p WNC", {"flowers": "1234567f"}, "seven_flowers=3"),
        ("1469m 2357p 88p WNC", {"flowers": 7}, "seven_flowers=3"),
        ("1469m 2357p 88p WNC", {"flowers": "123456f", "win": "8f"}, "seven_flowers=3"),
        ("1469m 2357p 88p WNC", {"flowers": "1234567f", "win": "7f"}, "seven_flowers=3"),
        ("1469m 2357p 88p WNC", {"flowers": "1234567f", "win": "8f"}, "eight_flowers=8"),
        ("1469m 2357p 88p WNC 12345678f", {}, "eight_flowers=8"),
        ("1469m 2357p 88p WNCF", {"flowers": 8}, "eight_flowers=8"),
        (PLAIN, {"flowers": 8, **DRAWN}, "eight_flowers=8"),
    ],
)
def test_flowers_win_whatever_the_hand(hand, options, expected):
    result = score(hand, "hk-common", **options)
    each = {3: 16, 8: 128}[result.total]
    assert items(hand, "hk-common", **options) == listed(expected)
    assert (result.legal, result.payments) == (True, (3 * each, -each, -each, -each))


@pytest.mark.parametrize("table", TABLES[:2])
def test_the_other_tables_have_no_flower_win(table):
    with pytest.raises(HandError, match="not complete"):
        score("1469m 2357p 88p WNCF", table, flowers=8, **DRAWN)


@pytest.mark.parametrize(
    ("rules", "words", "pattern"),
    [
        ("hk-common", "海底撈月", "last_tile_draw"),
        ("hk-common", "河底撈魚 出銃", "last_tile_claim"),
        ("mcr", "海底撈月", "last_tile_claim"),
    ],
)
def test_a_name_for_the_last_tile_means_what_the_family_means(rules, words, pattern):
    won = score(f"123萬 456萬 789萬 中中中 眼東東 南位 {words}", rules)
    assert pattern in [each.key for each in won.patterns]
    assert str(won.seat) == "S"
