"""The full-set census, against closed forms, enumeration and a random sample."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, prod

import pytest
from scipy.stats import binomtest

from tests.support.shapes import kinds_in_play
from tests.support.sizes import scaled
from tingpai import Hand, TingpaiError, load_rules, shanten, useful_tiles
from tingpai.maths import completion, suit_tables
from tingpai.maths.counting import Count
from tingpai.maths.full_set import FullSetCensus
from tingpai.maths.suit_hands import count_keys
from tingpai.rules.settings import PatternRule

TAIWANESE = load_rules("taiwanese")
WITH_PUNG = replace(
    TAIWANESE, patterns={**TAIWANESE.patterns, "seven_pairs_and_a_pung": PatternRule(8)}
)
RULES = {
    **{name: load_rules(name) for name in ("mcr", "hk", "korean", "taiwanese")},
    "pairs and a pung": WITH_PUNG,
    "distinct pairs and a pung": replace(
        WITH_PUNG, scoring=replace(WITH_PUNG.scoring, four_alike_as_two_pairs=False)
    ),
}
each_table = pytest.mark.parametrize(
    ("name", "tiles"),
    [(name, rules.hand_size + extra) for name, rules in RULES.items() for extra in (0, 1)],
)


@cache
def census_of(name, tiles):
    return FullSetCensus(tiles, RULES[name])


def enumerated(hands, rules):
    """These hands by shanten, and the ready ones by gates."""
    by_shanten, by_gates = {}, {}
    for tiles in hands:
        hand = Hand(tiles)
        count = Count(1, prod(comb(4, copies) for copies in Counter(tiles).values()))
        away = shanten(hand, rules)
        by_shanten[away] = by_shanten.get(away, Count()) + count
        if away == 0 and hand.is_waiting:
            gates = len(useful_tiles(hand, rules))
            by_gates[gates] = by_gates.get(gates, Count()) + count
    return by_shanten, by_gates


def assert_matches(census, by_shanten, by_gates):
    assert census.shanten == by_shanten
    if census.tiles % 3 == 1:
        assert {k: count for k, count in enumerate(census.gates) if k and count.hands} == by_gates
    else:
        assert census.winning == by_shanten[-1]


def test_complete_deals_under_hong_kong_shapes():
    census = census_of("hk", 14)
    assert census.total.deals == comb(136, 14)
    assert census.winning.deals == 12_859_078_207_674


@pytest.mark.quick_cases()
def test_special_shapes_have_their_closed_forms():
    def reading_as(shape, census):
        return sum((n for shapes, n in census.shapes.items() if shape in shapes), Count())

    hk, mcr, korean = (census_of(name, 14) for name in ("hk", "mcr", "korean"))
    assert reading_as("seven_pairs", hk) == Count(comb(34, 7), comb(34, 7) * 6**7)
    assert reading_as("seven_pairs", korean) == Count(comb(25, 7), comb(25, 7) * 6**7)
    assert reading_as("thirteen_orphans", hk) == Count(13, 13 * 6 * 4**12)
    assert reading_as("honors_and_knitted", mcr) == Count(6 * 120, 6 * 120 * 4**14)
    with_fours = [comb(34, fours) * comb(34 - fours, 7 - 2 * fours) for fours in range(4)]
    deals = sum(hands * 6 ** (7 - 2 * fours) for fours, hands in enumerate(with_fours))
    assert reading_as("seven_pairs", mcr) == Count(sum(with_fours), deals)
    assert reading_as("sets_and_pair", mcr) == FullSetCensus(14).winning
    pairs_and_pung = reading_as(
        "seven_pairs_and_a_pung", census_of("distinct pairs and a pung", 17)
    )
    assert pairs_and_pung == Count(34 * comb(33, 7), 34 * comb(33, 7) * 4 * 6**7)


@pytest.mark.quick_cases("korean*")
@each_table
def test_tables_sum_to_the_binomial_and_agree_with_each_other(name, tiles):
    census = census_of(name, tiles)
    assert sum(census.shanten.values(), Count()) == census.total
    assert census.total.deals == comb(4 * len(kinds_in_play(RULES[name])), tiles)
    if tiles % 3 == 2:
        assert census.winning == census.shanten[-1]
    else:
        assert sum(census.gates[1:], Count()) == census.shanten[0]
        for gates, hand in census.examples.items():
            assert shanten(hand, RULES[name]) == 0
            assert len(useful_tiles(hand, RULES[name])) == gates


@pytest.mark.quick_cases("korean*")
@each_table
def test_shanten_against_random_deals(name, tiles):
    rules, census, rng = RULES[name], census_of(name, tiles), random.Random(tiles)
    wall, deals = kinds_in_play(rules) * 4, scaled(20_000)
    sample = Counter(shanten(Hand(rng.sample(wall, tiles)), rules) for _ in range(deals))
    assert set(sample) <= set(census.shanten)
    for away, count in census.shanten.items():
        chance = float(count.probability(census.total))
        assert binomtest(sample[away], deals, chance).pvalue > 1e-5, away


@pytest.mark.quick_cases("mcr-2")
@pytest.mark.parametrize(("name", "tiles"), [("mcr", 1), ("mcr", 2), ("mcr", 4), ("korean", 5)])
def test_small_sizes_against_enumeration(name, tiles):
    hands = combinations_with_replacement(kinds_in_play(RULES[name]), tiles)
    possible = (hand for hand in hands if hand.count(hand[0]) <= 4)
    assert_matches(census_of(name, tiles), *enumerated(possible, RULES[name]))


# Contents for a suit, from which every shape and many waits can be put together.
PIECES = (
    "- 1 5 11 19 119 147 258 369 36 1147 2558 1477 123 3456 23456 11123 33369 1123477 2255 "
    "112233 1111 22344 11114444 1113345 1234567 123456 11234567 1123455667 2223456777 1155777"
)


@pytest.mark.quick_cases("korean*")
@pytest.mark.parametrize(
    ("name", "tiles"),
    [
        *product(["mcr"], [10, 13, 14]),
        *product(["korean"], [13, 14]),
        ("pairs and a pung", 16),
        ("distinct pairs and a pung", 17),
    ],
)
def test_every_hand_made_of_some_pieces_against_enumeration(name, tiles, monkeypatch):
    """The whole census runs, but only hands whose every suit is one of PIECES carry any weight."""
    rules = RULES[name]
    pieces = [[int(rank) - 1 for rank in piece.strip("-")] for piece in PIECES.split()]
    keys = {sum(8**rank for rank in piece) for piece in pieces}
    for module in (completion, suit_tables):
        monkeypatch.setattr(
            module, "count_keys", lambda given: count_keys([key for key in given if key in keys])
        )
    suits = [
        [[9 * suit + rank for rank in piece] for piece in pieces]
        for suit in range(len(rules.suits))
    ]
    honours = [[27 + rank for rank in piece] for piece in pieces if max(piece, default=0) < 7]
    hands = (
        [tile for piece in (*numbered, rest) for tile in piece]
        for numbered in product(*suits)
        if (missing := tiles - sum(map(len, numbered))) >= 0
        for rest in honours
        if len(rest) == missing
    )
    assert_matches(FullSetCensus(tiles, rules), *enumerated(hands, rules))


@pytest.mark.quick_cases("korean*")
@pytest.mark.parametrize(
    ("name", "beyond_nine"), [("mcr", {13}), ("hk", {13}), ("korean", set()), ("taiwanese", set())]
)
def test_no_hand_waits_on_ten_to_twelve_kinds(name, beyond_nine):
    census = census_of(name, RULES[name].hand_size)
    assert set(census.examples) == set(range(1, 10)) | beyond_nine


@pytest.mark.quick_cases()
def test_only_nine_gates_waits_on_nine_kinds():
    assert census_of("mcr", 13).gates[9] == Count(3, 3 * 4**9)


def test_tables_that_a_size_does_not_have():
    with pytest.raises(TingpaiError, match="one short of complete"):
        _ = FullSetCensus(13).shapes
    with pytest.raises(TingpaiError, match="no gates"):
        _ = FullSetCensus(14).gates
    with pytest.raises(TingpaiError, match="no hand has 17 tiles under korean"):
        FullSetCensus(17, RULES["korean"])
