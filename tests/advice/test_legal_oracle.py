"""Legal shanten, from `waits` and from `advise`, against brute force."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.support import legal, shapes
from tests.support.hands import dealt_hand, near_hand, unheld_tiles
from tests.support.sizes import scaled
from tingpai import Hand, Meld, MeldKind, advise, load_rules, score, useful_tiles, waits
from tingpai.notation import read_tiles

MCR = load_rules("mcr")
RULES = {
    "mcr": MCR,
    "green book, minimum 16": replace(load_rules("mcr-green-book"), minimum=16),
    "minimum 0": replace(MCR, minimum=0),
    "minimum 32": replace(MCR, minimum=32),
    **{name: load_rules(name) for name in ("hk", "hk-association", "korean", "taiwanese")},
}
BUDGET = 4000
each_rule_set = pytest.mark.parametrize("name", RULES)


def is_allowed(hand, rules):
    return rules.play.chow_claims or all(meld.kind is not MeldKind.CHOW for meld in hand.melds)


def random_position(rng, rules, waiting):
    """A hand, mostly a cheap one, and the tiles seen, often those that it needs."""
    kinds = tuple(shapes.kinds_in_play(rules))
    context = {"seat": rng.randrange(4), "round": rng.randrange(4)}
    if rng.random() < 0.3:
        melds = rng.randint(rules.sets - 2, rules.sets)
        hand = dealt_hand(rng, 3 * (rules.sets - melds) + 2 - waiting, melds, kinds)
    else:
        whole = [near_hand(rng, 0, rules.sets, False, kinds) for _ in range(rng.choice([1, 8, 8]))]
        whole = [hand for hand in whole if is_allowed(hand, rules)]
        whole = [hand for hand in whole if shapes.readings(hand.tiles, rules)]
        if not whole:
            return random_position(rng, rules, waiting)
        hand = min(whole, key=lambda hand: score(hand, rules).total)
        for _ in range(rng.choice([0, 0, 1, 1, 2])):
            hand = hand.without_tile(rng.choice(hand.tiles))
            hand = hand.with_tile(rng.choice(unheld_tiles(hand, kinds)))
        hand = hand.without_tile(hand.tiles[-1]) if waiting else hand
    if not is_allowed(hand, rules):
        return random_position(rng, rules, waiting)
    unseen = Counter(unheld_tiles(hand, kinds))
    share = rng.choice([0, 0, 0.2, 0.5, 0.7, 0.9])
    seen = Counter(tile for tile in unseen.elements() if rng.random() < share)
    for tile in rng.choice([(), (), useful_tiles(hand, rules), hand.tiles]):
        seen[tile] = max(unseen[tile] - rng.randrange(2), 0)
    return hand, {"seen": tuple(seen.elements()), **context}


def solved_positions(name, count, waiting, solve):
    """Positions near enough to a legal win, or with few enough tiles left, for brute force."""
    rng = random.Random(f"{name} {waiting}")
    while count:
        hand, context = random_position(rng, RULES[name], waiting)
        try:
            yield hand, context, solve(hand, RULES[name], budget=BUDGET, **context)
            count -= 1
        except legal.TooFarError:
            continue


@pytest.mark.quick_cases("korean")
@each_rule_set
def test_waiting_hands(name):
    count = scaled(150, 150) if name == "mcr" else scaled(30)
    gaps = set()
    for hand, context, (expected, useful) in solved_positions(
        name, count, True, legal.nearest_wins
    ):
        found = waits(hand, RULES[name], **context)
        assert found.legal_shanten == expected, (hand, context)
        assert found.ready == (expected == 0), (hand, context)
        assert list(found.legal_useful) == useful, (hand, context)
        gaps.add(None if expected is None else expected - found.shanten)
    assert gaps >= ({0, 1, 2, None} if name == "mcr" else {0})


@pytest.mark.quick_cases("mcr")
@each_rule_set
def test_hands_before_a_discard(name):
    rules, count = RULES[name], scaled(20 if name == "mcr" else 4)
    for hand, context, after in solved_positions(name, count, False, legal.after_each_discard):
        found = waits(hand, rules, **context)
        assert {t: rest.legal_shanten for t, rest in found.discards.items()} == after, (
            hand,
            context,
        )
        best = min((each for each in after.values() if each is not None), default=None)
        won = found.shanten == -1 and legal.is_legal(hand, rules, **context)
        assert found.legal_shanten == (-1 if won else best), (hand, context)
        choices = advise(hand, rules, **context)
        discards = {c.tile: c.legal_shanten for c in choices if c.action == "discard"}
        assert discards == after, (hand, context)


def left_by(choice, hand, offer):
    """The waiting hand that a choice leaves, and the tiles that it shows to the table."""
    if choice.action == "pass":
        return hand, [offer]
    if choice.meld is None:
        return hand.without_tile(choice.tile), [choice.tile]
    loose, melds = Counter(hand.tiles) + Counter([offer] if offer else []), list(hand.melds)
    if choice.action == "kong" and loose[choice.tile] == 1:
        melds.remove(Meld(MeldKind.PUNG, choice.tile))
    discards = [choice.then_discard] if choice.then_discard else []
    loose -= Counter([*choice.meld.tiles, *discards])
    return Hand(loose.elements(), [*melds, choice.meld]), discards


@each_rule_set
def test_every_choice_agrees_with_waits_on_the_hand_that_it_leaves(name):
    """`advise` shares one search among its choices. This reaches hands too far for brute force."""
    rules, rng = RULES[name], random.Random(name)
    kinds, actions = tuple(shapes.kinds_in_play(rules)), set()
    for _ in range(scaled(150, 150) if name == "mcr" else scaled(30)):
        hand, context = random_position(rng, rules, rng.random() < 0.5)
        unseen = list((Counter(unheld_tiles(hand, kinds)) - Counter(context["seen"])).elements())
        near = [tile for tile in unseen if {tile, tile + 1} & set(hand.tiles)]
        offer = rng.choice(near or unseen) if hand.is_waiting and unseen else None
        if hand.is_waiting and not offer:
            continue
        choices = advise(hand, rules, offer=offer, **context)
        assert choices[0].legal_useful is not None, (hand, context, offer)
        for choice in choices:
            actions.add(choice.action)
            if choice.action in ("win", "declare"):
                continue
            rest, shown = left_by(choice, hand, offer)
            found = waits(rest, rules, **{**context, "seen": [*context["seen"], *shown]})
            case = hand, context, offer, choice.move
            assert (choice.shanten, choice.useful) == (found.shanten, found.useful), case
            assert choice.legal_shanten == found.legal_shanten, case
            assert choice.legal_useful in (None, found.legal_useful), case
    assert actions >= {"discard", "pass", *["chow", "pung", "kong", "win"] * (name == "mcr")}


@pytest.mark.parametrize(
    ("hand", "seen", "expected"),
    [
        pytest.param("123m456p789s23sEE", "", 0, id="legal on a discard"),
        pytest.param("123m567p789s23sEE", "", 1, id="ready only in shape"),
        pytest.param("123m456p789s23sEE", "1111s4444s", 1, id="every wait is gone"),
        pytest.param("[123m][567p]789s23s55m", "", 2, id="open and under the minimum"),
        pytest.param("[123m][567p]789s23s55m", "111s", 0, id="the last copy makes it legal"),
        pytest.param("123m567p789s234sEE", "", 0, id="complete, but legal only on another wait"),
        pytest.param("123m456p789s234sEE", "", -1, id="complete and legal"),
    ],
)
def test_examples(hand, seen, expected):
    hand, seen = Hand.parse(hand), read_tiles(seen) if seen else ()
    assert legal.legal_shanten(hand, MCR, seen) == expected
    assert waits(hand, MCR, seen=seen).legal_shanten == expected
