"""The one-suit census, against the published figures and a plain statement of their method."""

from fractions import Fraction
from math import comb, prod

import pytest

from tests.support import gates
from tingpai import Hand, TingpaiError, load_rules, shanten, useful_tiles
from tingpai.maths.counting import Count, all_hands
from tingpai.maths.one_hand import hand_chances
from tingpai.maths.one_suit import one_suit_census


@pytest.fixture(scope="module")
def thirteen():
    return one_suit_census(13)


def written(counts):
    return "".join(str(rank) * copies for rank, copies in enumerate(counts, 1)) + "p"


def test_thirteen_tiles_by_gates(thirteen):
    assert thirteen.total == Count(93_600, 2_310_789_600)
    hands = [53_530, 14_067, 14_493, 6_739, 2_948, 1_335, 392, 79, 16, 1]
    percent = [52.4409, 14.8473, 17.8968, 9.7559, 2.9812, 1.4215, 0.5408, 0.0942, 0.0100, 0.0113]
    assert [count.hands for count in thirteen.gates] == hands
    chances = [count.probability(thirteen.total) for count in thirteen.gates]
    assert [round(float(100 * chance), 4) for chance in chances] == percent
    assert sum(chances) == 1


def test_nine_gates_is_unique(thirteen):
    (hand,) = thirteen.hands(gates=9)
    assert str(hand) == "1112345678999p"
    assert hand.probability == Fraction(262_144, 2_310_789_600)


def test_eight_gate_hands_and_the_rank_that_each_lacks(thirteen):
    lacking = {
        1: "1113334567888 2223334567888 3334455667888 3334556677888 3334567888999",
        3: "1233334567888 2333344567888",
        4: "2344445678999",
        6: "1112345666678",
        7: "2223456677778 2223456777789",
        9: "1112223456777 2223344556777 2223445566777 2223456777888 2223456777999",
    }
    expected = {f"{hand}p": {rank} for rank, hands in lacking.items() for hand in hands.split()}
    found = {str(hand): set(range(1, 10)) - set(hand.waits) for hand in thirteen.hands(gates=8)}
    assert found == expected


def test_impossible_waits(thirteen):
    triples = ["".join(map(str, ranks)) for ranks in thirteen.impossible_waits(3)]
    assert " ".join(triples) == "129 138 157 159 168 189 248 249 268 279 359"
    assert [45 - sum(ranks) for ranks in thirteen.impossible_waits(8)] == [8, 5, 2]
    assert thirteen.impossible_waits(1) == thirteen.impossible_waits(2) == []
    assert thirteen.hands(waits=[1, 5, 9]) == []


def test_sixteen_tiles():
    census = one_suit_census(16)
    assert [count.hands for count in census.gates[8:]] == [94, 11]
    assert "2223456777888999p" in map(str, census.hands(gates=9))


@pytest.mark.parametrize(
    ("tiles", "winning", "hands", "share", "probability"),
    [(14, 13_259, 118_800, 0.111608, 0.116059), (17, 26_414, 175_725, 0.150314, 0.185331)],
)
def test_share_and_probability_of_complete_hands(tiles, winning, hands, share, probability):
    census = one_suit_census(tiles)
    assert (census.winning.hands, census.total.hands) == (winning, hands)
    assert round(float(census.winning.share(census.total)), 6) == share
    assert round(float(census.winning.probability(census.total)), 6) == probability


@pytest.mark.quick_cases("7")
@pytest.mark.parametrize("tiles", [1, 4, 7, 10])
def test_every_waiting_hand_against_the_plain_method(tiles):
    expected = {
        written(counts): (gates.waits(counts), prod(comb(4, copies) for copies in counts))
        for counts in gates.suit_hands(tiles)
    }
    census = one_suit_census(tiles)
    assert {str(hand): (hand.waits, hand.deals) for hand in census.hands()} == expected
    assert sum(census.gates, Count()) == census.total == Count(len(expected), comb(36, tiles))
    wanted = sorted(hand for hand, (waits, _) in expected.items() if waits == (2, 5))
    assert list(map(str, census.hands(waits=[5, 2]))) == wanted


@pytest.mark.parametrize("tiles", [2, 5, 8, 11])
def test_every_complete_hand_against_the_plain_method(tiles):
    expected = [written(counts) for counts in gates.suit_hands(tiles) if gates.is_complete(counts)]
    assert list(map(str, one_suit_census(tiles).hands())) == sorted(expected)


@pytest.mark.quick_cases("mcr")
@pytest.mark.parametrize("name", ["mcr", "hk"])
def test_rules_add_their_shapes(name):
    rules = load_rules(name)
    for listed in one_suit_census(13, rules).hands()[::11]:
        hand = Hand(listed.tiles)
        waits = useful_tiles(hand, rules) if shanten(hand, rules) == 0 else ()
        assert listed.waits == tuple(tile.rank for tile in waits), hand
    pairs = {0, 2, 4} if name == "mcr" else {0, 2}
    complete = [c for c in gates.suit_hands(14) if set(c) <= pairs or gates.is_complete(c)]
    assert one_suit_census(14, rules).winning.hands == len(complete)


def test_all_hands_of_the_full_set():
    assert all_hands(34, 14) == Count(326_520_504_500, comb(136, 14))


def test_the_chance_of_one_hand():
    own_suit, full_set = hand_chances(Hand.parse("1112345678999s"))
    assert own_suit.probability == Fraction(4**9, comb(36, 13))
    assert full_set.probability == Fraction(4**9, comb(136, 13))
    (korean,) = hand_chances(Hand.parse("11mEE"), load_rules("korean"))
    assert korean.probability == Fraction(36, comb(100, 4))


@pytest.mark.parametrize("tiles", [-2, 0, 3, 12, 15, 18, 19, 37])
def test_impossible_sizes(tiles):
    with pytest.raises(TingpaiError, match=f"no hand has {tiles} tiles"):
        one_suit_census(tiles)


def test_impossible_classes(thirteen):
    with pytest.raises(TingpaiError, match="0 to 9 gates"):
        thirteen.hands(gates=10)
    with pytest.raises(TingpaiError, match="rank from 1 to 9"):
        thirteen.hands(waits=[0])
    with pytest.raises(TingpaiError, match="no hand has 16 tiles under mcr"):
        one_suit_census(16, load_rules("mcr"))
