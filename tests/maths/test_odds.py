"""Drawing odds, against a Hong Kong guide's figures and against every order of a small wall."""

from fractions import Fraction
from itertools import pairwise, permutations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom, nhypergeom

from tingpai import TingpaiError, load_rules
from tingpai.maths.odds import DrawOdds
from tingpai.maths.opening import opening_odds


def percent(chance):
    return round(float(100 * chance), 1)


@pytest.mark.parametrize(
    ("outs", "draws", "expected"),
    [(8, 1, 8.0), (8, 6, 40.2), (8, 8, 50.0), (8, 12, 65.5), (8, 18, 80.8), (4, 18, 55.4)],
)
def test_own_draws(outs, draws, expected):
    assert percent(DrawOdds(outs, 100, draws).probability) == expected


def test_estimate_bound_and_mean():
    assert percent(DrawOdds(8, 100, 18).with_replacement) == 77.7
    assert percent(DrawOdds(8, 100, 1).upper_bound) == 28.7
    means = [DrawOdds(outs, 100, 0).expected_draw for outs in (8, 4, 23, 0)]
    assert means == [Fraction(101, 9), Fraction(101, 5), Fraction(101, 24), None]


@given(st.data())
def test_against_the_hypergeometric_law(data):
    unseen = data.draw(st.integers(1, 144))
    outs, draws = (data.draw(st.integers(0, unseen)) for _ in range(2))
    odds = DrawOdds(outs, unseen, draws)
    assert float(odds.probability) == pytest.approx(hypergeom.sf(0, unseen, outs, draws))
    assert odds.with_replacement <= odds.probability <= odds.upper_bound
    assert odds.upper_bound == DrawOdds(outs, unseen, min(4 * draws, unseen)).probability
    if outs:
        misses = nhypergeom.mean(unseen, unseen - outs, 1)
        assert float(odds.expected_draw) == pytest.approx(misses + 1)


@pytest.mark.parametrize("wall", ["bsd....", "sdd....", "dddd..s", "ss.....", "d......"])
@pytest.mark.parametrize("draws", [0, 1, 2, 7])
def test_the_bound_tells_self_draw_outs_from_discard_outs(wall, draws):
    """`b` wins both ways, `s` only when drawn, and `d` only as a discard."""
    orders = set(permutations(wall))
    wins = sum(
        bool({"b", "s"} & set(order[:draws]) or {"b", "d"} & set(order[draws : 4 * draws]))
        for order in orders
    )
    both, drawn, discarded = map(wall.count, "bsd")
    odds = DrawOdds(both + drawn, len(wall), draws, drawn, discarded)
    assert odds.upper_bound == Fraction(wins, len(orders))


def test_the_curve_is_concave():
    chances = [0, *(step.probability for step in DrawOdds(8, 100, 18).curve())]
    gains = [after - before for before, after in pairwise(chances)]
    assert len(gains) == 18
    assert gains == sorted(gains, reverse=True)


@pytest.mark.parametrize(
    ("numbers", "fault"),
    [
        ((9, 8, 1), "the outs"),
        ((-1, 8, 1), "the outs"),
        ((1.5, 8, 1), "the outs"),
        ((1, 8, 9), "the draws"),
        ((1, 8, -1), "the draws"),
        ((0, 0, 0), "the unseen tiles"),
        ((8, 145, 1), "the unseen tiles"),
        ((2, 8, 1, 3), "the self-draw-only outs"),
        ((2, 8, 1, 0, 7), "the discard-only outs"),
    ],
)
def test_impossible_counts(numbers, fault):
    with pytest.raises(TingpaiError, match=f"^{fault} must number"):
        DrawOdds(*numbers)


def test_opening_hand():
    odds = opening_odds(load_rules("hk"))
    assert (percent(odds.no_pair), percent(odds.pair)) == (12.9, 87.1)
    assert odds.flowers[0] == Fraction(comb(136, 13), comb(144, 13))
    assert percent(odds.flowers[0]) == 46.0
    assert odds.expected_flowers == Fraction(13 * 8, 144)
    assert float(odds.flowers_with_replacements) == pytest.approx(nhypergeom.mean(144, 8, 13))
    assert (odds.total.deals, odds.wall) == (comb(136, 13), 91)


@pytest.mark.parametrize(("name", "tiles"), [("korean", 14), ("taiwanese", 17), ("mcr", 1)])
def test_other_openings(name, tiles):
    rules = load_rules(name)
    odds, playing = opening_odds(rules, tiles), 100 if name == "korean" else 136
    no_pair = Fraction(1)
    for dealt in range(tiles):
        no_pair *= Fraction(playing - 4 * dealt, playing - dealt)
    assert odds.no_pair == no_pair
    assert sum(odds.flowers) == 1
    assert odds.expected_flowers == Fraction(tiles * rules.flowers, playing + rules.flowers)
