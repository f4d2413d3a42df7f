import random
from collections import Counter
from itertools import combinations_with_replacement
from typing import get_args

import pytest

from tests.support import shapes
from tests.support.hands import make_hand, near_hand
from tests.support.sizes import HANDS, USUAL_HANDS, scaled
from tingpai import Hand, load_rules, shanten, useful_tiles, waits
from tingpai.errors import HandError
from tingpai.locales.phrases import PHRASES
from tingpai.notation import read_tiles
from tingpai.shapes.wait_classes import WaitType, classify_wait

ONE_KIND = {"single", "edge", "closed", "half-open", "half-dual-pair", "knitted", "orphan"}


@pytest.mark.parametrize(
    ("hand", "name", "tiles", "outs"),
    [
        ("123m456p789sCCC 9m", "single", "9m", 3),
        ("123m456p789sCCC N", "single", "N", 3),
        ("456p789sCCC NN 12m", "edge", "12m", 4),
        ("456p789sCCC NN 89m", "edge", "89m", 4),
        ("456p789sCCC 1233m", "edge", "12m", 2),
        ("456p789sCCC NN 35m", "closed", "35m", 4),
        ("456pCCC NN 67889m", "closed", "68m", 3),
        ("123m456p789s CC FF", "dual-pair", "CCFF", 4),
        ("456p789sCCC NN 34m", "open", "34m", 8),
        ("456p789sCCC 6888m", "closed-complex", "6888m", 7),
        ("456p789sCCC 4446m", "closed-complex", "4446m", 7),
        ("456pCCC 1345666m", "closed-complex", "1345666m", 7),
        ("456p789sCCC 5678m", "double-pair", "5678m", 6),
        ("456p789sCCC 1112m", "edge-complex", "1112m", 7),
        ("456p789sCCC 1222m", "edge-complex", "1222m", 7),
        ("456p789sCCC 2223m", "multi-faceted", "2223m", 11),
        ("456pCCC NN 23456m", "multi-faceted", "23456m", 11),
        ("1112345678999m", "multi-faceted", "1112345678999m", 23),
        ("[1111m] 456pCCC NN 23m", "half-open", "23m", 4),
        ("[234m] [234m] 456p 22m NN", "half-dual-pair", "NN", 2),
        ("[4444m] 456pCCC 2223m", "complex", "2223m", 7),
        ("1155m2299p33sCC N", "single", "N", 3),
        ("1111222233446m", "pairs-complex", "1111222233446m", 7),
        ("19m19p19sESWNCC F", "orphan", "19m19p19sESWNCCF", 4),
        ("19m19p19sESWNCFP", "multi-faceted", "19m19p19sESWNCFP", 39),
        ("147m258p39s 456m NN", "knitted", "39s", 4),
        ("147m258p369s 56m NN", "open", "56m", 6),
        ("147m258p36s ESWNC", "multi-faceted", "147m258p36sESWNC", 12),
        ("5p", "single", "5p", 3),
        ("23m NN", "open", "23m", 8),
    ],
)
def test_classes(hand, name, tiles, outs):
    found = waits(hand)
    assert (found.wait_type, found.wait_shape) == (name, read_tiles(tiles))
    assert sum(wait.left for wait in found.waits) == outs


def test_five_sets_and_the_class_after_each_discard():
    assert waits("456p789sCCC EEE 4446m", "taiwanese").wait_type == "closed-complex"
    before = waits("456p789sCCC NN 346m")
    assert before.wait_type is None
    assert {
        str(tile): after.wait_type for tile, after in before.discards.items() if after.waits
    } == {
        "3m": "closed",
        "6m": "open",
    }


def test_the_class_follows_the_shape_and_not_the_tiles_left():
    assert waits("456p789sCCC NN 34m", seen="2222m").wait_type == "open"


def test_a_hand_that_is_not_ready_has_no_class():
    assert waits("147m258p369sESWN", "hk").wait_type is None
    with pytest.raises(HandError, match="only a ready hand"):
        classify_wait(Hand.parse("1469m").tiles, ())


def test_every_class_has_a_name():
    assert all(f"wait.{name}" in PHRASES for name in get_args(WaitType))


def partners(loose, tile, rules):
    """What the tile joins in each ordinary reading, as found by the slow splitter."""
    found = set()
    for reading in shapes.readings([*loose, tile], rules):
        if len(reading) == len(loose) // 3 + 1 and all(
            len(set(g)) == 1 or is_run(g) for g in reading
        ):
            for group in reading:
                if tile in group:
                    found.add(tuple((Counter(group) - Counter([tile])).elements()))
    return found


def is_run(group):
    return list(group) == list(range(group[0], group[0] + 3))


def check(hand, rules):
    """The class must meet its definition, and the tiles named must form the whole wait."""
    winning = useful_tiles(hand, rules)
    name, tiles = classify_wait(hand.tiles, winning)
    assert name in get_args(WaitType)
    assert not Counter(tiles) - Counter(hand.tiles)
    assert (name in ONE_KIND, name == "multi-faceted") == (len(winning) == 1, len(winning) > 2)
    if len(winning) > 2:
        return name
    joins = [partners(hand.tiles, tile, rules) for tile in winning]
    if not all(joins):
        return name
    low, high = winning[0], winning[-1]
    if len(winning) == 1:
        edge = (
            {(low - 2, low - 1)}
            if low % 9 == 2
            else {(low + 1, low + 2)}
            if low % 9 == 6
            else set()
        )
        order = [
            ("closed", {(low - 1, low + 1)}),
            ("edge", edge),
            ("single", {(low,)}),
            ("half-open", {(low - 2, low - 1), (low + 1, low + 2)}),
            ("half-dual-pair", {(low, low)}),
        ]
        expected, fitting = next(entry for entry in order if entry[1] & joins[0])
        assert (name, tiles in fitting) == (expected, True), hand
        return name
    assert (name == "open") == (high - low == 3 and (low + 1, low + 2) in joins[0]), hand
    if name != "open":
        assert (name == "dual-pair") == rest_is_sets(hand.tiles, (low, low, high, high), rules), (
            hand
        )
    if name not in ("open", "dual-pair"):
        four = tuple(range(low, high + 1))
        assert (name == "double-pair") == (
            is_run(four[:3]) and len(four) == 4 and rest_is_sets(hand.tiles, four, rules)
        ), hand
    if name not in ("open", "dual-pair", "double-pair"):
        for shape in ((low - 1,) * 3 + (high,), (low,) + (high + 1,) * 3):
            if high - low == 1 and min(shape) // 9 == max(shape) // 9:
                assert name == "closed-complex" or not rest_is_sets(hand.tiles, shape, rules), hand
    if name != "open":
        assert rest_is_sets(hand.tiles, tiles, rules) or len(tiles) % 3 == 2, hand
    return name


def rest_is_sets(loose, taken, rules):
    if Counter(taken) - Counter(loose):
        return False
    rest = list((Counter(loose) - Counter(taken)).elements())
    spare = next(tile for tile in range(33, 26, -1) if tile not in rest)
    return bool(partners([*rest, spare], spare, rules))


def one_suit_hands(size):
    for ranks in combinations_with_replacement(range(9), size):
        if all(ranks[place] != ranks[place + 4] for place in range(size - 4)):
            yield make_hand(ranks)


@pytest.mark.quick_cases("[147]-*")
@pytest.mark.parametrize(
    ("size", "preset", "ready"),
    [
        (1, "hk", 9),
        (4, "hk", 249),
        (7, "hk", 2406),
        (10, "hk", 12533),
        (13, "mcr", 47933),
        (16, "taiwanese", 81885),
    ],
)
def test_all_one_suit_hands(size, preset, ready):
    rules = load_rules(preset)
    hands = [hand for hand in one_suit_hands(size) if shanten(hand, rules) == 0]
    assert len(hands) == ready
    step = 1 if HANDS > USUAL_HANDS else len(hands) // 2500 + 1
    assert {check(hand, rules) for hand in hands[::step]}


@pytest.mark.parametrize("preset", ["mcr", "hk", "taiwanese"])
def test_hands_of_every_form(preset, house_pairs):
    rules, rng = load_rules(house_pairs if preset == "taiwanese" else preset), random.Random(preset)
    hands = [near_hand(rng, 0, rules.sets) for _ in range(scaled(600, 600))]
    names = Counter(check(hand, rules) for hand in hands if shanten(hand, rules) == 0)
    assert len(names) >= 9


@pytest.fixture
def house_pairs(tmp_path):
    path = tmp_path / "pairs.toml"
    path.write_text('extends = "taiwanese"\npatterns.seven_pairs_and_a_pung = true')
    return path
