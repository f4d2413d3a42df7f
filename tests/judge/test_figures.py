"""One position has one value, however it is reached or told."""

import random
import statistics
from dataclasses import replace
from itertools import pairwise

import pytest

import tingpai as tp
from tests.support.hands import dealt_hand, near_hand, unheld_tiles
from tests.support.networks import played
from tests.support.shapes import kinds_in_play
from tests.support.sizes import scaled
from tests.support.stacking import play, stacked
from tingpai.advice.master import judged_choices
from tingpai.coach.reviewing import grade_decision
from tingpai.judge.pricing import Judge
from tingpai.judge.weights import shipped_master
from tingpai.rules.actions import PASS, WIN
from tingpai.search.searcher import least_takings
from tingpai.table.decisions import decisions

FAMILIES = ["mcr", "hk", "korean", "taiwanese"]


def choice_of(choices, move):
    return next(choice for choice in choices if str(choice.move) == move)


def waiting_hands(rules, count):
    rng, kinds = random.Random(rules.name), tuple(kinds_in_play(rules))
    for number in range(count):
        if number % 2:
            hand = near_hand(rng, rng.randrange(4), rules.sets, kinds=kinds)
        else:
            hand = dealt_hand(rng, rules.hand_size, kinds=kinds)
        if set(hand.tiles) <= set(kinds) and (rules.play.chow_claims or not hand.melds):
            yield hand, rng.sample(unheld_tiles(hand, kinds), 2)


@pytest.mark.parametrize("name", FAMILIES)
def test_two_discards_that_leave_one_position_have_one_chance(name):
    rules, gaps = tp.load_rules(name), []
    for hand, pair in waiting_hands(rules, scaled(120)):
        # Each is one's own discard either way, where that bars a win.
        chances = [
            choice_of(
                tp.advise(hand.with_tile(tile), rules, seen=[other], discarded=[other]),
                f"discard {tile}",
            ).win_chance
            for tile, other in (pair, pair[::-1])
        ]
        gaps.append(abs(chances[0] - chances[1]))
    assert len(gaps) > 10 and max(gaps) < 1e-6


def test_the_order_of_the_suits_does_not_matter():
    chances = [
        sorted(
            each.win_chance for each in tp.advise("13469{} 2278{} 459{} EC".format(*suits), "hk")
        )
        for suits in ("mps", "smp", "pms")
    ]
    assert chances[1:] == [pytest.approx(chances[0], rel=1e-3)] * 2


def test_a_claim_is_worth_what_it_is_once_made():
    table = {"rules": "hk", "seat": "S", "draws": 17}
    claim = choice_of(tp.advise("123m 456p 67s 23s 99p N", offer="8s", **table), "chow 678s on 8s")
    best = tp.advise("[678s] 123m 456p 23s 99p N", **table)[0]
    assert claim.then_discard is best.tile
    assert claim.win_chance == pytest.approx(best.win_chance)


@pytest.mark.parametrize("rules", ["botzone", "hk", "taiwanese"])
def test_master_discards_what_it_planned_at_the_price_that_it_stated(rules):
    claims = 0
    for seed in range(scaled(8, 2)):
        for made, following in pairwise(decisions(played(rules, seed, "master"))):
            if made.played.kind in ("chow", "pung") and following.view.seat is made.view.seat:
                plan, then = tp.advise_view(made.view)[0], tp.advise_view(following.view)[0]
                if then.action == "discard" and following.view.offer is None:
                    assert (plan.then_discard, plan.risk) == (then.tile, then.risk)
                    assert plan.expected_points == pytest.approx(then.expected_points)
                    claims += 1
    assert claims > 3


def test_a_claim_is_set_against_a_pass_by_the_gap_that_the_policy_sees():
    rules = tp.load_rules("botzone")
    policy, master = Judge(rules, *shipped_master(rules)), tp.make_bot("master")
    offers = [
        made.view
        for seed in range(40)
        for made in decisions(played("botzone", seed, "value"))
        if PASS in made.view.legal_actions()
        and WIN not in made.view.legal_actions()
        and len(made.view.legal_actions()) > 1
    ]
    assert len(offers) > 300
    agreement = statistics.mean(master.act(view) is policy.choose(view) for view in offers)
    assert agreement > 0.93


@pytest.mark.parametrize("rules", ["mcr", "hk", "hk-common"])
@pytest.mark.parametrize("rest", ["11m 99m 11s 99s CC", "234p 78s 123s CC", "147m 258s ENCP"])
def test_an_added_kong_is_never_behind_the_discard_of_its_tile(rules, rest):
    game = stacked(rules, S=f"55p F {rest}", draws="5p 9p 9p 9p 5p")
    play(game, "E", "S pung 555p", "S F", "W", "N", "E")
    game.pass_all()
    view = game.view("S")
    for choices in (tp.advise_view(view), tp.advise(view.hand, rules, seat="S")):
        kong, discard = (
            next(each for each in choices if each.action == action and str(each.tile) == "5p")
            for action in ("kong", "discard")
        )
        assert choices.index(kong) < choices.index(discard)
        assert kong.win_chance >= discard.win_chance


def test_but_a_kong_that_spoils_a_chicken_hand_is():
    assert str(tp.advise("[555p] 234m 78s 123s NN 5p", "mcr")[0].move) == "discard 5p"


def test_choices_too_close_to_call_are_level():
    choices = tp.advise("3456m 4567p 3456s E N", seat="W", round="W")
    assert {str(choice.tile) for choice in choices[:2]} == {"E", "N"}
    assert [choices[0].level, choices[1].level, choices[-1].level] == [True, True, False]


def test_an_unreachable_minimum_expects_a_draw():
    best = tp.advise("2234677889m56p23s", replace(tp.load_rules("mcr"), minimum=88))[0]
    assert abs(best.expected_points) < 5 and best.win_chance < 0.05


@pytest.mark.parametrize(("preset", "minimum"), [("mcr", 500), ("taiwanese", 24)])
def test_a_dealt_hand_is_worth_nothing_where_few_deals_fit_the_budget(preset, minimum):
    rules = replace(tp.load_rules(preset), minimum=minimum)
    game = tp.Game(rules, seed=100)
    best = tp.advise_view(game.view(game.to_act), "search")[0]
    assert abs(best.expected_points) < minimum / 100


@pytest.mark.parametrize("rules", ["mcr", "hk"])
def test_three_melds_of_one_suit_read_as_a_threat_with_no_discards_given(rules):
    view = tp.make_view("345m 678m 256p 234s 88s", rules, left="[123p] [789p] [444p]")
    assert tp.read_threats(view).opponents[2].ready > 0.3


def test_the_ladders_first_bot_is_rarely_faulted_and_a_random_move_is(reference_data):
    paths = sorted((reference_data / "records" / "botzone").glob("top-*"))
    records = [record for path in paths for record in tp.read_records(path)]
    faults = [sum(each.is_fault for each in tp.review(record).decisions) for record in records]
    assert statistics.fmean(faults) <= 1.5
    rng, caught = random.Random(0), []
    for made in (each for record in records for each in decisions(record)):
        verdict = grade_decision(made._replace(played=rng.choice(made.view.legal_actions())))
        prices = judged_choices(made.view)[1]
        # The policy alone is the master of version 0.1.
        if max(each[0] for each in prices.values()) - prices[verdict.played.move][0] >= 3:
            caught.append(verdict.is_fault)
    assert len(caught) > 200 and statistics.fmean(caught) >= 0.9


@pytest.mark.parametrize("name", ["botzone", "mcr", "hk-association", "hk-common", "korean"])
def test_the_points_that_four_dealt_hands_expect_add_up_to_nothing(name):
    """What one player gains the others pay, so hope that is not earned shows in the sum."""
    rules, at_table, alone = tp.load_rules(name), [], []
    for seed in range(150):
        game = tp.Game(rules, seed)
        while len(at_table) < 4 * (seed + 1):
            view = game.view(game.to_act)
            if PASS in view.legal_actions():
                game.play(PASS)
                continue
            at_table.append(tp.advise_view(view)[0].expected_points)
            seat = {"seat": view.seat, "draws": view.draws_left}
            alone.append(tp.advise(view.hand, rules, **seat)[0].expected_points)
            game.play(f"discard {view.hand.tiles[-1]}")
    means = statistics.mean(at_table), statistics.mean(alone)
    assert means == pytest.approx((0, 0), abs=0.15 * least_takings(rules))
