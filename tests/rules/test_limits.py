"""The scorer's fixed arrays have room for any hand, and threads do not disturb one another."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path

import pytest

from tests.support import shapes
from tests.support.hands import ALL, dealt_hand, random_win
from tests.support.sizes import scaled
from tingpai import TingpaiError, load_rules, score, shanten, useful_tiles
from tingpai.rules.checks import PATTERN_KEYS, unmet_need
from tingpai.rules.score_hand import LUCK
from tingpai.rules.settings import PatternRule

SOURCE = Path(__file__).parents[2] / "src" / "tingpai"
MCR = load_rules("mcr")


def constant(package, name):
    return int(re.search(rf"{name} = (\d+)", (SOURCE / package / "layout.pxd").read_text())[1])


def most_splits(sets, pairs):
    """The most ways in which any tiles of one suit are that many sets and pairs."""
    ways = Counter(tuple(sorted(used)) for used in shapes.suit_splits(9, sets, pairs))
    return max(count for used, count in ways.items() if max(map(used.count, range(9))) <= 4)


def test_no_hand_has_more_readings_than_there_is_room_for():
    # A suit's size says whether it holds the pair, so the suits' readings multiply.
    most = {(sets, pairs): most_splits(sets, pairs) for sets in range(6) for pairs in range(2)}
    ordinary = max(
        prod(most[sets, suit == 0] for suit, sets in enumerate(shares))
        for shares in product(range(6), repeat=3)
        if sum(shares) <= 5
    )
    knitted, concealed_forms = 6 * most[1, 1], 1
    assert ordinary + knitted + concealed_forms <= constant("shapes", "MAX_READINGS")


def every_pattern(sets):
    """Rules that count all that the scorer can find, with nothing excluded."""
    table = load_rules("mcr" if sets == 4 else "taiwanese")
    possible = [key for key in PATTERN_KEYS if not unmet_need(key, table, PATTERN_KEYS)]
    patterns = dict.fromkeys(possible, PatternRule(1))
    return replace(
        MCR, sets=sets, patterns=patterns, scoring=replace(MCR.scoring, flower_wins="added")
    )


@pytest.mark.parametrize("sets", [4, 5])
def test_the_richest_hands_leave_room_in_the_tally(sets):
    rules, rng = every_pattern(sets), random.Random(sets)
    # Repeats of one uncounted pattern are reported once: at most one for each two sets.
    unreported = sets * (sets - 1) // 2
    most = 0
    for _ in range(scaled(1500)):
        win = random_win(rng, sets)
        context = {**win.context, "flowers": 8, "seat": win.context["round"]}
        try:
            result = score(win.hand, rules, luck=rng.sample(LUCK, 2), **context)
        except TingpaiError:
            result = score(win.hand, rules, **context)
        counted = sum(pattern.count for pattern in result.patterns)
        assert result.total == counted
        most = max(most, counted + len(result.not_counted) + unreported)
    assert 40 < most <= 0.75 * constant("rules", "MAX_ITEMS")


def test_threads_give_the_same_answers_as_serial_calls():
    rng = random.Random(1)
    # Dense hands with melds miss the shared table, so the threads fill it as they go.
    dense = [dealt_hand(rng, 10, 1, ALL[:9]) for _ in range(1500)]
    cases = [(hand, random_win(rng)) for hand in dense]

    def answers(_=None):
        return [
            (shanten(hand, MCR), useful_tiles(hand, MCR), score(win.hand, MCR, **win.context).total)
            for hand, win in cases
        ]

    with ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(answers, range(4)))
    assert threaded == [answers()] * 4
