import statistics
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import tingpai as tp
from tests.support.botzone import dealt
from tests.support.games import full_set
from tests.support.networks import played
from tingpai.advice.master import judged_choices, money_unit
from tingpai.art.faces import sprite
from tingpai.coach.drill_making import make_drill
from tingpai.coach.drills import DRILL_KINDS
from tingpai.coach.page import ReviewPage
from tingpai.rules.presets import PRESETS
from tingpai.table.decisions import view_at
from tingpai.tiles import PLAYING_TILES, TILES


def mean_loss(records):
    return statistics.fmean(each.loss for record in records for each in tp.review(record).decisions)


def test_master_finds_no_fault_with_itself():
    found = tp.review(played("botzone", 0, "master"))
    assert {(each.grade, each.loss) for each in found.decisions} == {("best", 0)}
    assert [each.rating for each in found.seats] == [100] * 4


def test_mean_loss_orders_the_bots_by_strength():
    bots = ("search", "efficiency", "random")
    losses = [mean_loss(played("botzone", seed, bot) for seed in range(6)) for bot in bots]
    assert losses == sorted(losses)


def test_the_ladders_best_bot_rates_above_efficiency(reference_data):
    top = tp.read_records(sorted(reference_data.glob("records/botzone/top-*")))
    assert mean_loss(top) < mean_loss(played("botzone", s, "efficiency") for s in range(16)) / 2


def test_mistakes_come_worst_first_and_are_those_on_which_both_judges_agree():
    found = tp.review(played("botzone", 1, "efficiency"), "S")
    (south,) = found.seats
    losses = [each.loss for each in south.mistakes]
    assert losses == sorted(losses, reverse=True)
    assert {each.grade for each in found.decisions} > {"best", "fine"}
    for each in found.decisions:
        prices = judged_choices(each.view)[1]
        least = min(
            a - b for a, b in zip(prices[each.best.move], prices[each.played.move], strict=True)
        )
        assert each.is_fault == (min(least, each.loss) >= 0.05 * money_unit(each.view))
        assert each.loss == pytest.approx(each.best.expected_points - each.played.expected_points)
        seat = each.seat if each.kind == "claim" else None
        assert view_at(found.record, each.move, seat).seat is each.seat


def test_a_passed_win_is_a_fault():
    game = dealt("5m")
    for action in ("discard 5m", "pass", "pass", "pass"):
        game.play(action)
    (passed,) = tp.review(game.record, "N").decisions
    assert (passed.kind, passed.best.action, passed.is_fault) == ("claim", "win", True)
    assert passed.played.reason.kind == "gives-up-win"


def test_every_tile_has_a_face_of_its_own():
    symbols = ElementTree.fromstring(f"<svg>{sprite()}</svg>")
    assert [symbol.get("id") for symbol in symbols] == [f"tile-{tile}" for tile in TILES]
    assert len({b"".join(map(ElementTree.tostring, symbol)) for symbol in symbols}) == len(TILES)
    assert [len(symbol) for symbol in symbols[10:18]] == [3 * rank for rank in range(2, 10)]
    assert [len(symbol) for symbol in symbols[19:27]] == list(range(2, 10))


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_the_page_stands_alone_and_keeps_names_as_text(lang):
    name = '<script>alert("x")</script>'
    found = tp.review(replace(played("hk", 1, "efficiency"), players=(name,) * 4))
    page = ReviewPage(lang)
    page.add(found, name)
    text = page.text()
    assert "<script" not in text
    assert "http" not in text.replace("http-equiv", "")
    assert text.count("<polyline") == 4
    assert text.count('<section class="card"') == sum(each.is_fault for each in found.decisions) > 0


@pytest.mark.quick_cases("botzone")
@pytest.mark.parametrize("name", PRESETS)
def test_each_drill_knows_its_answer(name):
    rules = tp.load_rules(name)
    for seed in range(2):
        choice, reading, scoring = (make_drill(kind, rules, seed) for kind in DRILL_KINDS[:3])
        best, second, *_ = tp.advise_view(choice.view)
        assert choice.check(best.move).grade == "best"
        assert choice.check(second.move).is_fault
        hand = reading.solution.hand
        held = [*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)]
        room = [t for t in PLAYING_TILES if held.count(t) < 4 and t in full_set(rules)]
        waits = [tile for tile in room if tp.shanten(hand.with_tile(tile), rules) == -1]
        assert reading.check(waits)
        assert not reading.check(waits[1:])
        assert scoring.solution.legal
        assert [total for total in range(400) if scoring.check(total)] == [scoring.solution.total]
        assert make_drill("waits", rules, seed).solution.hand == hand


def test_rules_that_set_no_traps_still_give_discard_drills():
    rules = replace(tp.load_rules("taiwanese"), cap=20)
    for seed in range(4):
        drill = make_drill("discard", rules, seed)
        assert drill.check(tp.advise_view(drill.view)[1].move).is_fault
