import copy
import pickle
import random

import pytest

from tests.support.hands import near_hand
from tingpai import Hand, Tile, TingpaiError, shanten


def test_a_hand_comes_back_from_its_text_its_repr_and_a_pickle():
    rng = random.Random(1)
    for _ in range(200):
        bare = near_hand(rng, 2, rng.choice([4, 5]), waiting=rng.random() < 0.5)
        hand = Hand(bare.tiles, bare.melds, rng.choice([(), "1f6f", 3]))
        assert Hand.parse(str(bare)) == bare
        for same in (eval(repr(hand)), pickle.loads(pickle.dumps(hand)), copy.deepcopy(hand)):
            assert (same, hash(same)) == (hand, hash(hand))


def test_only_the_tile_just_taken_has_a_place():
    assert Hand.parse("[EEE][123m]54s77p") == Hand.parse("[123m][EEE]77p45s")
    assert Hand.parse("77p45s6s") == Hand.parse("54s77p6s") != Hand.parse("77p56s4s")
    assert Hand.parse("77p45s") != "77p45s"


def test_taking_and_discarding_give_new_hands():
    hand = Hand.parse("[EEE]45s77p1f")
    taken = hand.with_tile("1m")
    assert (hand.is_waiting, taken.is_waiting, taken.tiles[-1]) == (True, False, Tile.parse("1m"))
    assert taken.without_tile("1m") == hand


def test_a_hand_cannot_be_changed():
    hand = Hand.parse("45s77p")
    with pytest.raises(AttributeError):
        hand.tiles = ()
    hand.__init__("E")
    assert (hand, shanten(hand)) == (Hand.parse("45s77p"), 0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Hand([]), "0 loose tiles"),
        (lambda: Hand("123m"), "3 loose tiles"),
        (lambda: Hand("123456789m123456789pE"), "19 tiles"),
        (lambda: Hand("11111m"), "5 copies of 1m"),
        (lambda: Hand(["1m", "1m"], Hand.parse("[111m]E").melds), "5 copies of 1m"),
        (lambda: Hand(["1f"]), "is a flower"),
        (lambda: Hand([42]), "not a tile"),
        (lambda: Hand([True]), "not a tile"),
        (lambda: Hand("E", ["111m"]), "not a meld"),
        (lambda: Hand("E", flowers="1m"), "not a flower"),
        (lambda: Hand("E", flowers=9), "0 to 8 flowers"),
        (lambda: Hand("EE").with_tile("E"), "3 loose tiles"),
        (lambda: Hand("EE").without_tile("S"), "no loose S"),
    ],
)
def test_impossible_hands_are_refused(make, message):
    with pytest.raises(TingpaiError, match=message):
        make()
