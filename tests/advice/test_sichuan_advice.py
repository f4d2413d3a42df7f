"""Advice, reviews and learning under Sichuan's rules."""

import random
from pathlib import Path

import numpy as np
import pytest

import tingpai as tp
from tests.support.games import random_game
from tests.support.sizes import scaled
from tingpai.learn import BatchEnv, get_encoder

ONLINE = Path(__file__).parents[2] / "examples" / "rules" / "sichuan-exchange.toml"


def best(hand, rules="sichuan", **options):
    return tp.advise(hand, rules, **options)[0]


def test_a_hand_as_dealt_is_told_which_suit_to_give_up():
    assert str(best("19m 2345667p 3456s").move) == "missing characters"
    assert str(best("19m 2345667p 3456s 7s", missing="p").move).endswith("p")


def test_it_passes_on_three_tiles_of_the_weak_suit():
    reason = best("159m 234566p 3456s", ONLINE, exchange=True).reason
    assert " ".join(map(str, reason.tiles)) == "1m 5m 9m"


def test_a_cheap_win_is_let_go_early_with_a_wide_wait_and_taken_late():
    hand = {"hand": "123789m 23456p 99p", "offer": "1p"}
    assert best(**hand, draws=11).reason.kind == "waits-for-more"
    # It pays 4 now. Four draws bring 1m or 4m one time in five, for 15, and discards add more.
    flush = {"hand": "123m 46m 789m 123m 99m", "offer": "5m", "seen": "555m"}
    assert [str(best(**flush, draws=draws).move) for draws in (4, 0)] == ["pass", "win"]


def test_at_the_end_of_the_wall_it_stays_ready():
    choice = best("123m 789m 456p 99p 13p 8p", draws=0)
    assert choice.shanten == 0


def test_nobody_wins_on_its_missing_suit_or_after_leaving():
    view = tp.make_view("123m 789m 456p 99p 13p 8p", "sichuan", others_missing="mps", won=["left"])
    right, across, left = tp.read_threats(view).opponents
    assert right.deal_in[tp.Tile.parse("1m")] == across.deal_in[tp.Tile.parse("4p")] == 0
    assert right.deal_in[tp.Tile.parse("4p")] > 0 == left.ready == sum(left.deal_in.values())


def test_shanten_is_the_least_over_the_suits_that_could_go():
    rng = random.Random(0)
    kinds = [tp.Tile(index) for index in range(27)]
    for _ in range(scaled(200)):
        hand = tp.Hand(rng.sample(kinds * 4, 13))
        each = [tp.waits(hand, "sichuan", missing=suit) for suit in "mps"]
        assert tp.shanten(hand, "sichuan") == min(found.shanten for found in each)
        assert all(found.legal_shanten == found.shanten for found in each)


@pytest.mark.parametrize("rules", ["sichuan", ONLINE], ids=["plain", "exchange"])
def test_every_decision_of_a_hand_is_advised_and_reviewed_in_each_language(rules):
    for seed in range(0, scaled(16), 4):
        found = tp.review(random_game(tp.load_rules(rules), seed).record)
        assert {"missing", "discard"} <= {str(each.played.action) for each in found.decisions}
        for decision in found.decisions:
            assert {each.move for each in decision.choices} == {*decision.view.legal_actions()}
            for lang in ("en", "zh-Hans", "zh-Hant"):
                assert all("{" not in each.reason.text(lang) for each in decision.choices)


@pytest.mark.parametrize("rules", ["sichuan", ONLINE], ids=["plain", "exchange"])
def test_a_batch_shows_each_seat_what_its_view_does(rules):
    env, rng, encoder = BatchEnv(rules, 4, seed=0), np.random.default_rng(0), get_encoder("full-2")
    step, ended = env.reset(), 0
    for _ in range(200):
        for slot, seat in enumerate(step.seats):
            view = env.game(slot).view(tp.Seat(seat))
            assert (step.states[slot] == encoder.encode(view)).all()
            assert (step.masks[slot] == encoder.mask(view)).all()
        step = env.step((rng.random(step.masks.shape) * step.masks).argmax(1))
        ended += step.done.sum()
        assert not step.rewards.sum(1).any()
    assert ended > 4
