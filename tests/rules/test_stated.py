"""A win that is given without its tiles, against the scorer that sees them."""

import random

import pytest

import tingpai as tp
from tests.support.hands import complete_tiles, make_hand
from tests.support.sizes import scaled
from tingpai.locales.languages import LANGUAGES
from tingpai.locales.names import pattern_name
from tingpai.rules.pattern_lists import commonest_first, read_patterns
from tingpai.rules.presets import PRESETS
from tingpai.rules.stated import Winner, win_by_patterns, win_by_total

MCR = tp.load_rules("mcr")


def scored_hands(rules):
    rng = random.Random(rules.name)
    for _ in range(scaled(3000)):
        hand, (seat, giver) = (
            make_hand(*complete_tiles(rng, rules.sets)),
            rng.sample(list(tp.Seat), 2),
        )
        giver, streak = rng.choice([None, giver]), rng.randrange(3)
        how = {"seat": seat, "discarder": giver, "self_drawn": giver is None, "streak": streak}
        try:
            score = tp.score(hand, rules, **how)
        except tp.HandError:
            continue
        concealed = all(meld.kind.name == "CONCEALED_KONG" for meld in hand.melds)
        yield score, Winner(seat, giver, streak=streak, concealed=concealed and giver is None)


@pytest.mark.parametrize("name", PRESETS)
def test_the_patterns_or_the_total_of_a_hand_are_paid_as_its_tiles(name):
    rules, checked = tp.load_rules(name), 0
    for score, winner in scored_hands(rules):
        counts = {pattern.key: pattern.count for pattern in score.patterns}
        covered = {each.key: 1 for each in score.not_counted if each.why == "part-of-another"}
        covered = {
            key: 1 for key in covered if key not in counts and key != "pung_of_terminals_or_honors"
        }
        for given in (counts, covered | counts):
            stated = win_by_patterns(rules, given, winner)
            assert (stated.total, stated.legal) == (score.total, score.legal), (score.hand, given)
            assert stated.payments == score.payments, (score.hand, winner)
        if score.legal:
            total = None if score.limit else score.total
            assert win_by_total(rules, total, winner).payments == score.payments
            checked += 1
    assert checked > 20


@pytest.mark.parametrize("name", PRESETS)
def test_every_pattern_is_listed_once_and_known_in_every_language(name):
    rules = tp.load_rules(name)
    assert sorted(commonest_first(rules)) == sorted(rules.patterns)
    for key in rules.patterns:
        for lang in LANGUAGES:
            assert read_patterns(pattern_name(key, rules.family, lang), rules) == {key: 1}


@pytest.mark.parametrize(
    "text",
    ["half flush, 2x Flower Tiles", "混一色 花牌×2", "HALF_FLUSH；花牌、花牌", "混一色+花牌 x 2,"],
)
def test_a_list_is_read_as_people_type_it(text):
    assert read_patterns(text, MCR) == {"half_flush": 1, "flower_tiles": 2}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Half Flsh", "half flush"),
        ("All Pungs x2", "at most 1 of All Pungs"),
        ("All Pungs, All Chows", "no hand has both"),
        ("Self-Drawn", "needs a self-draw"),
    ],
)
def test_a_list_that_no_hand_has_is_refused(text, words):
    with pytest.raises(tp.HandError, match=words):
        win_by_patterns(MCR, read_patterns(text, MCR), Winner(discarder=tp.Seat.S))
