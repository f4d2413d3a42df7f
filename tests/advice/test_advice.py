import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import tingpai as tp
from tingpai.rules.presets import PRESETS


def moves(choices):
    return [str(choice.move) for choice in choices]


def views(rules, games):
    bot = tp.make_bot("search")
    for seed in range(games):
        game = tp.Game(rules, seed)
        while not game.is_over:
            view = game.view(game.to_act)
            yield view
            game.play(bot.act(view))


def test_it_readies_the_hand_that_can_win():
    best = tp.advise("123m456p9p23789sEE")[0]
    assert (best.action, str(best.tile), best.shanten, best.legal_shanten) == (
        "discard",
        "9p",
        0,
        0,
    )
    assert {str(tile): left for tile, left in best.legal_useful.items()} == {"1s": 4, "4s": 4}
    assert best.targets[0].name == "Mixed Straight"
    assert best.reason.kind == "ready"


def test_it_says_when_plain_efficiency_would_choose_otherwise():
    choices = tp.advise("2234677889m56p23s", draws=14)
    plain = max((c for c in choices if c.shanten == 1), key=lambda c: sum(c.useful.values()))
    assert choices[0].reason.plain.action is plain.move is not choices[0].move
    assert plain.win_chance < choices[0].win_chance
    assert "plain efficiency" in str(choices[0].reason)


def test_a_legal_win_comes_first_and_is_worth_its_payments():
    best, *others = tp.advise("123m456p789s23sEE4s")
    assert (best.action, best.win_chance) == ("win", 1)
    assert best.expected_points == tp.score("123m456p789s23sEE4s", self_drawn=True).payments[0]
    assert {choice.reason.kind for choice in others} == {"gives-up-win"}


def test_a_complete_hand_under_the_minimum_cannot_win():
    choices = tp.advise("[123m]345p678s99p23s1s")
    assert "win" not in moves(choices)
    assert (str(choices[0].move), choices[0].legal_shanten) == ("discard 1s", 0)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("left", {"chow 123m on 3m", "chow 234m on 3m", "chow 345m on 3m"}),
        ("across", set()),
    ],
)
def test_every_claim_and_the_pass_are_ranked(source, expected):
    choices = tp.advise("1233345m789p23sE", offer="3m", offered_by=source)
    assert set(moves(choices)) == {"pass", "pung 333m", "kong 3333m", *expected}
    for choice in choices:
        assert (choice.then_discard is not None) == (choice.action in ("chow", "pung"))


def test_concealed_and_added_kongs_are_ranked():
    assert {"concealed kong 1111m", "added kong CCCC"} <= set(
        moves(tp.advise("[CCC]1111m456p23s9sC"))
    )


def test_a_kong_that_breaks_the_hand_is_not_advised():
    assert tp.advise("1111m23m456p789s9pE")[0].action == "discard"


def test_it_claims_the_chow_that_makes_it_ready_and_not_one_that_spoils_it():
    assert moves(tp.advise("12m456p78s234sEE9p", offer="3m"))[0] == "chow 123m on 3m"
    assert moves(tp.advise("2234m567p345678s", offer="5m"))[0] != "chow 345m on 5m"


def test_it_avoids_a_wait_whose_tiles_are_gone():
    hand = "123m456p789s234sCF"
    assert str(tp.advise(hand, seen="CCC")[0].tile) == "C"
    assert str(tp.advise(hand, seen="FFF")[0].tile) == "F"


def test_the_chance_falls_as_the_draws_run_out():
    chances = [tp.advise("123m456p9p23789sEE", draws=n)[0].win_chance for n in (15, 8, 3, 0)]
    assert chances == sorted(chances, reverse=True)
    assert chances[-1] < 0.15 < 0.4 < chances[0]
    far = tp.advise("159m147p258sESWCF", draws=0)
    assert {(choice.win_chance, choice.reason.kind) for choice in far} == {(0, "no-time")}


def test_a_minimum_that_no_hand_reaches_is_said_so():
    rules = replace(tp.load_rules("mcr"), minimum=200)
    choices = tp.advise("[123m][456p][789s]23sEE9p", rules)
    assert {(c.legal_shanten, c.win_chance, c.reason.kind) for c in choices} == {
        (None, 0, "no-legal-win")
    }


def test_a_far_minimum_is_found_under_sixteen_tiles():
    rules = replace(tp.load_rules("taiwanese"), minimum=16)
    best = tp.advise("1234569m1235p2378sEC", rules)[0]
    assert best.legal_shanten >= 7
    assert best.targets[0].total >= 16


@pytest.mark.quick_cases("botzone")
@pytest.mark.parametrize("preset", PRESETS)
def test_advice_in_play_is_sound_and_is_what_the_bot_plays(preset):
    rules, bot = tp.load_rules(preset), tp.make_bot("search")
    for view in views(rules, 3):
        choices = tp.advise_view(view, "search")
        assert sorted(moves(choices)) == sorted(map(str, view.legal_actions()))
        assert choices[0].move is bot.act(view)
        points = [choice.expected_points for choice in choices if choice.action != "win"]
        assert points == sorted(points, reverse=True)
        for choice in choices:
            assert 0 <= choice.win_chance <= 1
            assert math.isfinite(choice.expected_points)
            assert choice.legal_shanten is None or choice.legal_shanten >= choice.shanten
            assert sum(target.share for target in choice.targets) <= 1 + 1e-9
            for target in choice.targets:
                assert len(target.missing) == len(target.spare) + 1
                assert target.total >= rules.minimum


def of_the_search(choices):
    """The chances, the points and the order are the judge's on a hand alone."""
    return {c.move: (c.shanten, c.legal_shanten, c.useful, c.targets) for c in choices}


def test_a_view_and_its_description_get_the_same_distances_and_targets():
    compared = 0
    for view in views(tp.load_rules("botzone"), 2):
        if view.drawn and view.draws_left > 1:
            options = {"seat": view.seat, "round": view.round, "draws": view.draws_left}
            alone = tp.advise(view.hand, view.rules, seen=view.seen, **options)
            assert of_the_search(alone) == of_the_search(tp.advise_view(view, "search"))
            compared += 1
    assert compared > 40


def test_earlier_questions_and_other_threads_change_no_answer():
    positions = [view for preset in ("mcr", "hk") for view in views(tp.load_rules(preset), 1)]
    serial = [tp.advise_view(view) for view in positions]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(tp.advise_view, reversed(positions))) == serial[::-1]


@pytest.mark.parametrize(
    ("hand", "options", "cause"),
    [
        ("123m456p789s23sEE", {}, "nothing to decide"),
        ("123m456p789s23sEE9p", {"offer": "1s"}, "a tile too many"),
        ("123m456p23sEE9p", {}, "1 set short"),
        ("123m456p789s23sEE9p", {"seen": "EEE"}, "more than four copies of E"),
        ("123m456p789s23sEE", {"seen": "EE", "offer": "E"}, "fifth copy"),
        ("123m456p789s23sEE", {"offer": "1f"}, "cannot be discarded"),
        ("123m456p789s23sEE", {"offer": "E", "offered_by": "above"}, "left, across or right"),
        ("123m456p789s23sEE9p", {"draws": -1}, "draws must be"),
    ],
)
def test_bad_questions_name_their_cause(hand, options, cause):
    with pytest.raises(tp.TingpaiError, match=cause):
        tp.advise(hand, **options)


def test_it_mostly_agrees_with_the_ladders_first_bot(reference_data):
    lines = (reference_data / "positions.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    agreed = sum(
        str(tp.advise(rules="botzone", **row["input"])[0].tile) == row["played"] for row in rows
    )
    assert agreed / len(rows) >= 0.70


@pytest.mark.quick_cases("hk")
@pytest.mark.parametrize("rules", ["botzone", "hk", "taiwanese"])
def test_an_answer_does_not_depend_on_earlier_questions(rules):
    positions = list(views(rules, 6))
    warm = [tp.advise_view(view, "search") for view in positions]
    for view, expected in list(zip(positions, warm, strict=True))[::7]:
        with ThreadPoolExecutor(1) as fresh:
            assert fresh.submit(tp.advise_view, view, "search").result() == expected


def test_a_fully_melded_hand_does_not_hide_a_later_chicken_hand():
    with ThreadPoolExecutor(1) as fresh:
        fresh.submit(tp.waits, "[234m][777m][567p][345s]W", seat="W").result()
        found = fresh.submit(tp.waits, "[234m][777m]8m2579p4sW", seat="W").result()
    assert tp.Tile.parse("3s") in found.legal_useful
