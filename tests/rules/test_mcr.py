"""MCR by example: the counting principles, the details that trip calculators, and refusals."""

import pytest

from tingpai import Hand, TingpaiError, score
from tingpai.notation import read_tiles

PLAIN = "123m456p789s23sEE4s"


def fans(hand, rules="mcr", **context):
    """The fans as words, each repeated as often as it counts."""
    patterns = score(hand, rules, **context).patterns
    return sorted(pattern.key for pattern in patterns for _ in range(pattern.count))


def groups(text):
    return tuple(read_tiles(group) for group in text.split())


# Each is won on a discard, by East in the East round.
EXAMPLES = {
    "no repeats is judged one fan against one fan": (
        "[234s][666s][888s]3344s3s",
        "all_green full_flush all_simples tile_hog",
    ),
    "no splitting": ("[123m][234m][345m]56mNN4m", "four_pure_shifted_chows half_flush"),
    "no identical fan": ("[222p][333s][444m]55pNN5p", "mixed_shifted_pungs all_pungs"),
    "highest reading": (
        "[789p]222333444sNN",
        "pure_shifted_pungs three_concealed_pungs one_voided_suit single_wait",
    ),
    "account once": (
        "[123m][456m][789m]56pNN4p",
        "pure_straight mixed_double_chow one_voided_suit",
    ),
    "the winning tile fits the knitted part and an edge": (
        "147s258m12369pNN3p",
        "knitted_straight concealed_hand edge_wait",
    ),
    "two wait readings give one fan": (
        "[NNN][456s]12234pCC3p",
        "pung_of_terminals_or_honors one_voided_suit edge_wait",
    ),
    "melded tiles count in a special shape": (
        "[111s]47s258m369pNN1s",
        "knitted_straight pung_of_terminals_or_honors tile_hog last_tile",
    ),
    "no wait fan where another suit also completes the hand": (
        "[WWW]12333s55599p3s",
        "pung_of_terminals_or_honors tile_hog two_concealed_pungs one_voided_suit",
    ),
    "a second wait on a fifth copy spoils the wait fan": (
        "[NNN][123p]4444666s5s",
        "pung_of_terminals_or_honors tile_hog one_voided_suit",
    ),
    "a fifth copy spoils a single wait too": (
        "[NNN][123p]4444567s7s",
        "pung_of_terminals_or_honors tile_hog one_voided_suit",
    ),
    "an exposed hand is not the nine gates": (
        "[123s]1145678999s6s",
        "full_flush pung_of_terminals_or_honors short_straight",
    ),
    "a pung completed by a discard is exposed": (
        "[345m]222p77s456sNN7s",
        "chicken_hand",
    ),
    "unless the tile fits a chow": (
        "[345m]222p77789sNN7s",
        "two_concealed_pungs tile_hog",
    ),
    "four alike are two pairs": ("2222m55p3377sNNCC", "seven_pairs all_types tile_hog"),
    "the knitted straight adds to lesser honors": (
        "147m258p369sESWNC",
        "lesser_honors_and_knitted_tiles knitted_straight",
    ),
}


@pytest.mark.parametrize(("hand", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_examples(hand, expected):
    assert fans(hand) == sorted(expected.split())


@pytest.mark.parametrize(
    ("rank", "total"), list(enumerate([106, 92, 89, 89, 91, 89, 89, 92, 106], 1))
)
def test_nine_gates_on_a_discard(rank, total):
    assert score("1112345678999p", win=f"{rank}p").total == total


def test_the_highest_hand():
    luck = {"self_drawn": True, "kong_tile": True, "last_tile": True}
    assert score("[EEEE][CCCC][FFFF][PPPP]NN", flowers=8, **luck).total == 332


def test_flowers_are_paid_but_do_not_reach_the_minimum():
    low = score("[123m]456p789s234sNN", flowers=8)
    assert not score("[123m]567p789s234sNN", flowers=8).legal
    assert (low.total - low.basic, low.payments) == (8, (41, -8, -8, -25))
    assert fans("[345m]222p77s456sNN7s", flowers=1) == ["chicken_hand", "flower_tiles"]


def test_a_flowers_replacement_is_only_a_self_draw():
    drawn = score(PLAIN, flowers=1, self_drawn=True)
    assert score(PLAIN, flowers=1, luck=["flower-tile"]).patterns == drawn.patterns


@pytest.mark.parametrize(
    ("hand", "self_drawn", "mcr", "green_book"),
    [
        ("[2222m][5555p][678s]23sNN4s", False, 6, 8),
        ("[2222m][5555p,1][678s]23sNN4s", False, 5, 6),
        ("1133m5577p2299sNN", True, 25, 28),
        ("1133m5577p2299sNN", False, 24, 24),
        ("19m19p19sESWNCFPP", True, 89, 92),
    ],
)
def test_green_book(hand, self_drawn, mcr, green_book):
    totals = [score(hand, name, self_drawn=self_drawn).total for name in ("mcr", "mcr-green-book")]
    assert totals == [mcr, green_book]


@pytest.mark.parametrize(
    ("hand", "key", "tiles"),
    [
        (PLAIN, "mixed_straight", "123m 456p 789s"),
        ("[123m][123p]789m34sNN5s", "mixed_double_chow", "123m 123p"),
        ("[123m][123p]789m34sNN5s", "two_terminal_chows", "123m 789m"),
        ("[CCCC,1]FFF123m456mPP", "little_three_dragons", "CCCC FFF PP"),
        ("[111m][999p]345s678sNN", "pung_of_terminals_or_honors", "111m 999p"),
        ("[111m][999p]345s678sNN", "single_wait", "N"),
        ("[EEE][222p]333s444mNN", "mixed_shifted_pungs", "222p 444m 333s"),
        ("[EEE][222p]333s444mNN", "two_concealed_pungs", "444m 333s"),
        ("[EEE][222p]333s444mNN", "seat_wind", "EEE"),
        ("[222m]234m567p789sNN", "tile_hog", "2222m"),
        ("147m258p369sESWNC", "knitted_straight", "147m 258p 369s"),
        ("[123m][789m][123p][789p]55s", "three_suited_terminal_chows", "123m 789m 123p 789p 55s"),
    ],
)
def test_the_tiles_that_earn_a_fan(hand, key, tiles):
    assert {pattern.key: pattern.groups for pattern in score(hand).patterns}[key] == groups(tiles)


@pytest.mark.parametrize(
    ("hand", "key", "why", "other", "tiles"),
    [
        ("[CCC][FFF]123m456p99s", "dragon_pung", "part-of-another", "two_dragon_pungs", None),
        (
            "[CCC][FFF]123m456p88s",
            "pung_of_terminals_or_honors",
            "part-of-another",
            "two_dragon_pungs",
            None,
        ),
        ("[123m][456m][789m]56pNN4p", "two_terminal_chows", "sets-already-combined", None, None),
        ("[NNN][123p][456m]3456s6s", "single_wait", "other-waits", None, "3s"),
        ("[345m]222p77s456sNN7s", "two_concealed_pungs", "pung-from-discard", None, "7s"),
        (PLAIN, "all_chows", "wrong-pair", None, "EE"),
        ("1112345578999m6m", "nine_gates", "not-nine-sided", None, "6m"),
        ("[789p]222333444sNN", "pure_triple_chow", "other-reading", None, "234s 234s 234s"),
    ],
)
def test_why_a_fan_is_not_counted(hand, key, why, other, tiles):
    (entry,) = (entry for entry in score(hand).not_counted if entry.key == key)
    assert (entry.why, entry.other) == (why, other)
    assert tiles is None or entry.groups == groups(tiles)


def test_a_lower_tier_in_another_reading_is_not_mentioned():
    result = score("1123444m777p999s1m")
    assert "three_concealed_pungs" in fans(result.hand)
    assert "two_concealed_pungs" not in [entry.key for entry in result.not_counted]


@pytest.mark.parametrize(
    ("hand", "context", "message"),
    [
        ("11111m456p789s234s", {}, "copies of 1m"),
        ("[1111m]23m456p789sEE", {"win": "1m"}, "fifth 1m"),
        ("123m456p789s23sEE5s", {}, "not complete: 1 tile must change$"),
        ("123m456p789s23sEE", {}, "lacks its winning tile"),
        ("123m456p789s23sEE", {"win": "1f"}, "flower does not win"),
        ("123m456pEE", {}, "2 sets short"),
        ("123m456p789s234s555sEE", {}, "17 tiles"),
        (PLAIN, {"win": "9m"}, "not among"),
        (PLAIN, {"flowers": 9}, "0 to 8 flowers"),
        (PLAIN, {"flowers": -1}, "0 to 8 flowers"),
        (PLAIN, {"flowers": "1f1f"}, "only one 1f"),
        (PLAIN, {"flowers": 1, "rules": "botzone"}, "no flowers"),
        (PLAIN, {"self_drawn": True, "kong_tile": True}, "needs a kong"),
        (PLAIN, {"kong_tile": True, "last_tile": True}, "wall is empty"),
        (PLAIN, {"kong_tile": True, "win": "E"}, "cannot be robbed"),
        ("[456s]123m456p23sEE4s", {"kong_tile": True}, "cannot be robbed"),
        (PLAIN, {"last_copy": True, "win": "E"}, "conceals another"),
        (PLAIN, {"self_drawn": True, "discarder": "S"}, "no discarder"),
        (PLAIN, {"seat": "S", "discarder": "S"}, "cannot be the discarder"),
        (PLAIN, {"seat": "X"}, "not a seat"),
        (PLAIN, {"round": 4}, "not a seat"),
        (PLAIN, {"luck": ["flower-tile"]}, "needs a flower"),
        (PLAIN, {"luck": ["lucky"]}, "not one of"),
    ],
)
def test_impossible_wins_are_refused(hand, context, message):
    with pytest.raises(TingpaiError, match=message):
        score(hand, **context)


def test_the_last_copy_is_noticed_in_the_players_own_melds():
    assert "last_tile" in fans("[444s]123m456p23sEE4s")
    assert "last_tile" in fans("[234s][345s][456s]23sEE4s")
    assert "last_tile" not in fans("[345s][456s]123m23sEE4s")


def test_flags_in_the_text_count():
    assert score(Hand.parse(PLAIN + "|SW1000|2")).patterns == (
        score(PLAIN, self_drawn=True, flowers=2).patterns
    )
