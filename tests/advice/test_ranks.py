"""The last hands of a match."""

from random import Random

import pytest

import tingpai as tp
from tests.support.api import connect, store_match
from tests.support.sizes import scaled
from tingpai.answers.advice import AdviceQuestion

HAND = "1235679m 455p 789s E"


def standings(scores, hand=HAND, **more):
    return AdviceQuestion(hand=hand, scores=scores, **{"seat": "N"} | more).document()["standings"]


def after(scores, winner, giver, total):
    """MCR's payments, restated."""
    paid = [0 if seat == winner else 8 + total * (giver in (None, seat)) for seat in range(4)]
    return [score - paid[seat] + sum(paid) * (seat == winner) for seat, score in enumerate(scores)]


def rank(scores):
    return sum(score >= scores[3] for score in scores)


def test_each_total_named_is_the_least_that_does_it():
    rng = Random(0)
    for _ in range(scaled(24)):
        scores = [rng.randrange(-90, 90) for _ in range(4)]
        found = standings(" ".join(map(str, scores)))
        assert [need["rank"] for need in found["needs"]] == list(range(rank(scores) - 1, 0, -1))
        for need in found["needs"]:
            named = [need["self_drawn"], *map(need["on_discard"].get, "ESW")]
            for giver, total in zip((None, 0, 1, 2), named, strict=True):
                enough = (
                    t for t in range(8, 89) if rank(after(scores, 3, giver, t)) <= need["rank"]
                )
                assert total == next(enough, None)
        for winner, seat in enumerate("ESW"):
            fatal = (t for t in range(8, 89) if rank(after(scores, winner, 3, t)) > rank(scores))
            assert found["drops"].get(seat) == next(fatal, None)


def test_a_player_who_needs_more_passes_a_cheap_win_for_a_dear_one():
    """6m wins for 11 fan, which leaves it last; 9m or any self-draw would not."""
    table = {"hand": "123m 45678m CCC 55m", "offer": "6m", "draws": 14}
    behind, ahead = (standings(scores, **table) for scores in ("10 10 10 -50", "0 0 0 9"))
    assert (behind["move"], ahead["move"]) == ("pass", "win")
    assert all(target["total"] >= behind["aim"] for target in behind["targets"])


def test_earlier_hands_and_other_rules_get_no_such_hint():
    assert standings("60 12 -40 -32", hands_left=3) is None
    assert "2 more hands" in standings("６０，12, −40;-32", hands_left=2)["lines"][0]
    with pytest.raises(tp.TingpaiError, match="no table points"):
        standings("60 12 -40 -32", rules="hk")
    with pytest.raises(tp.TingpaiError, match="four whole numbers"):
        standings("60 12 -40")


def test_the_hint_in_a_match_knows_the_standings(tmp_path):
    client = connect(tmp_path)
    game = store_match(tmp_path, tp.load_rules("mcr"), 15)
    state = client.post(f"/games/{game}/next", json={"revision": 0}).json()
    found = client.get(f"/games/{game}/advice").json()["standings"]
    scores = {each["seat"]: each["score"] for each in state["table"]["players"]}
    assert found["hands_left"] == 0
    assert found["rank"] == sum(score >= scores[state["seat"]] for score in scores.values())
