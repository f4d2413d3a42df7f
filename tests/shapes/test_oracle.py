"""Shanten, useful tiles, completing tiles and readings, against their definitions."""

import random
from dataclasses import replace

import pytest

from tests.support import shapes
from tests.support.hands import ALL, HONOURS, ORPHANS, dealt_hand, near_hand, random_win
from tests.support.sizes import scaled
from tingpai import Hand, TingpaiError, load_rules, score, shanten, useful_tiles
from tingpai.rules.settings import PatternRule

MCR = load_rules("mcr")
FORMS = ("seven_pairs", "thirteen_orphans", "lesser_honors_and_knitted_tiles", "knitted_straight")


def variant(*forms, four_alike=False, **changes):
    patterns = {key: PatternRule(1) for key in (*forms, "edge_wait", "closed_wait", "single_wait")}
    scoring = replace(MCR.scoring, four_alike_as_two_pairs=four_alike)
    return replace(MCR, patterns=patterns, scoring=scoring, **changes)


VARIANTS = {
    "all five forms": variant(*FORMS, four_alike=True),
    "distinct pairs": variant("seven_pairs", "thirteen_orphans"),
    "sets only": variant(),
    "two suits": variant("seven_pairs", suits="mp"),
    "two suits, four alike": variant("seven_pairs", suits="mp", four_alike=True),
    "five sets": variant(sets=5),
    "pairs and a pung": variant("seven_pairs_and_a_pung", sets=5),
    "pairs and a pung, four alike": variant("seven_pairs_and_a_pung", sets=5, four_alike=True),
}
each_variant = pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)


def hands(rules, seed, count):
    """Nearly complete, random, dense and short hands, with and without melds."""
    rng = random.Random(seed)
    kinds = tuple(shapes.kinds_in_play(rules))
    for _ in range(count):
        waiting = rng.random() < 0.85
        if rng.random() < 0.45:
            yield near_hand(rng, rng.randrange(5), rules.sets, waiting, kinds)
            continue
        melds = rng.choice([0, 0, rng.randint(1, rules.sets)])
        sets = rules.sets - melds if rng.random() < 0.8 else rng.randint(0, rules.sets - melds)
        first = rng.randrange(13)
        few = rng.choice([ALL[:9], ALL[first : first + 6], HONOURS, rng.sample(kinds, 6)])
        palette = rng.choice([kinds, few, few, [tile for tile in ORPHANS if tile in kinds]])
        yield dealt_hand(rng, 3 * sets + 2 - waiting, melds, tuple(palette))


@pytest.mark.quick_cases("pairs and a pung")
@each_variant
def test_shanten(rules):
    found = set()
    for hand in hands(rules, 1, scaled(300, 300)):
        assert shanten(hand, rules) == shapes.shanten(hand, rules), hand
        found.add(shanten(hand, rules))
    assert found >= set(range(-1, 5))


@pytest.mark.quick_cases("all five forms")
@each_variant
def test_useful_tiles(rules):
    for hand in hands(rules, 2, scaled(25)):
        assert list(useful_tiles(hand, rules)) == shapes.useful_tiles(hand, rules), hand


@pytest.mark.quick_cases("all five forms")
@each_variant
def test_readings_and_completing_tiles(rules):
    rng = random.Random(3)
    several = 0
    for _ in range(scaled(250)):
        hand = random_win(rng, rules.sets).hand
        expected = shapes.readings(hand.tiles, rules)
        melded = {tile for meld in hand.melds for tile in meld.tiles}
        if not expected or not {*hand.tiles, *melded} <= set(shapes.kinds_in_play(rules)):
            with pytest.raises(TingpaiError, match=r"not complete|no bamboo"):
                score(hand, rules)
            continue
        result = score(hand, rules)
        found = [tuple(sorted(reading[len(hand.melds) :])) for reading in result.readings]
        assert sorted(found) == sorted(expected), hand
        several += len(found) > 1
        # A wait pattern shows whether any other tile would have completed the hand.
        *waiting, last = hand.tiles
        others = tuple(tile for tile in shapes.completing_tiles(waiting, rules) if tile != last)
        if any(pattern.key.endswith("_wait") for pattern in result.patterns):
            assert not others, hand
        for entry in result.not_counted:
            assert entry.why != "other-waits" or entry.groups == (others,), hand
    assert several


def test_the_oracles_agree_with_each_other():
    """A hand is ready just where some tile that exists gives it a reading."""
    for hand in hands(MCR, 4, 60):
        if hand.is_waiting:
            room = shapes.room_in(hand, MCR)
            completing = shapes.completing_tiles(hand.tiles, MCR)
            real = [tile for tile in completing if hand.tiles.count(tile) < room[tile]]
            ready = shapes.shanten(hand, MCR) == 0
            assert real == (shapes.useful_tiles(hand, MCR) if ready else []), hand


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        pytest.param("234m567p789sCCCC", 1, id="a single wait on a fifth copy"),
        pytest.param("[5555s]46s123m789pNN", 1, id="a closed wait on one's own kong"),
        pytest.param("[777p][123m][456m][EEE]7p", 1, id="a single wait on one's own pung"),
        pytest.param("[123s][123s][345s]12sEE", 0, id="the fourth copy is left"),
        pytest.param("[333s][345s][EEE]12sNN", 1, id="copies spread over two melds"),
        pytest.param("[234m]19m19p19sESWN", 6, id="no thirteen orphans after a meld"),
        pytest.param("[2222m]1144p5577sNN", 2, id="no seven pairs after a kong"),
        pytest.param("[1111m]47m258p369sEE", 5, id="no knitted straight through a kong"),
        pytest.param("124578m124578pNN", 3, id="more partial sets than can be used"),
        pytest.param("45s77p", 0, id="a short hand"),
        pytest.param("147m258p369sE", 0, id="a short knitted straight"),
    ],
)
def test_hands_of_the_kinds_that_trip_calculators(hand, expected):
    assert shanten(hand) == shapes.shanten(Hand.parse(hand), MCR) == expected
