"""The lessons say what the engine says, and the drills that follow them are sound."""

import json
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.sizes import scaled
from tingpai.advice.reads import stance_of
from tingpai.answers.advice import AdviceQuestion
from tingpai.answers.lessons import course_documents, stored_courses, stored_maxims
from tingpai.answers.score import WinQuestion
from tingpai.answers.waits import WaitsQuestion
from tingpai.coach.drill_making import make_drill
from tingpai.coach.drills import WAIT_CLASSES, wait_class
from tingpai.locales.phrases import PHRASES
from tingpai.locales.terms import terms
from tingpai.rules.checks import PATTERN_KEYS
from tingpai.rules.sample_hands import playing_kinds
from tools import maxims

LESSONS = {f"{c}-{e['key']}": (c, e) for c, lessons in stored_courses().items() for e in lessons}


@pytest.mark.parametrize("name", LESSONS)
def test_a_worked_position_has_the_answer_that_its_lesson_tells(name):
    rules, lesson = LESSONS[name]
    options = lesson["position"] | {"rules": rules}
    if lesson["question"] == "score":
        found = WinQuestion(**options).document()
        assert (str(found["total"]), found["legal"]) == (lesson["answer"], True)
    elif lesson["question"] == "waits":
        assert WaitsQuestion(**options).document()["wait_type"] == lesson["answer"]
    else:
        assert AdviceQuestion(**options).document()["choices"][0]["move"] in lesson["answer"]


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_every_maxim_is_in_one_lesson_with_its_figure(lang):
    lessons = [lesson for course in course_documents(lang) for lesson in course["lessons"]]
    told = [maxim for lesson in lessons for maxim in lesson["maxims"]]
    assert sorted(each["key"] for each in told) == sorted(maxims.CLAIMS) == sorted(stored_maxims())
    assert all(any(map(str.isdigit, each["finding"])) for each in told)


def test_the_manual_gives_the_maxims_as_they_were_measured():
    page = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    for lesson in course_documents("en")[1]["lessons"]:
        for maxim in lesson["maxims"]:
            assert f"| {maxim['text']} | {maxim['verdict']} | {maxim['finding']} |" in page


@pytest.mark.quick_cases()
def test_the_simulation_finds_what_the_rules_make_certain(monkeypatch):
    monkeypatch.setattr(maxims, "GAMES_A_SHARD", 70)
    found = json.loads(json.dumps(maxims.simulate(70, 0)))["maxims"]
    assert found["dead-honour"]["figure"] == 0 < found["dead-honour"]["cases"]
    assert maxims.RULES.minimum <= found["scattered"]["figure"] <= maxims.RULES.cap
    assert found["at-cap"]["verdict"] == "unclear"


@pytest.mark.parametrize("rules", ["mcr", "hk", "hk-common", "korean"])
def test_a_fan_drill_names_every_draw_that_mends_the_hand(rules):
    rules = tp.load_rules(rules)
    for seed in range(scaled(8)):
        drill = make_drill("fan", rules, seed)
        hand, winds = drill.solution.hand, {"seat": drill.seat, "round": drill.round}
        held = [*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)]
        mending = {
            tile
            for tile in playing_kinds(rules)
            if held.count(tile) < 4
            for after in tp.waits(hand.with_tile(tile), rules, **winds).discards.values()
            if any(w.legal_on_discard or w.barred for w in after.waits)
        }
        assert drill.solution.waits and not any(w.legal_on_discard for w in drill.solution.waits)
        assert {mend.draw for mend in drill.mends} <= mending
        assert {tile for tile in playing_kinds(rules) if drill.check([tile])} <= mending
        assert not drill.check([]) and not drill.check(playing_kinds(rules))


def test_rules_with_no_minimum_have_no_fan_drill():
    with pytest.raises(tp.TingpaiError, match="no minimum"):
        make_drill("fan", tp.load_rules("taiwanese"), 0)


def test_class_drills_cover_the_korean_classes():
    drills = [make_drill("classes", tp.load_rules("korean"), seed) for seed in range(40)]
    assert {each.solution.wait_type for each in drills} == set(WAIT_CLASSES)
    assert [wait_class(text) for text in ("Dual pair", "５", "雙碰", "dual-pair wait")] == [
        "dual-pair"
    ] * 4


@pytest.mark.quick_cases("hk")
@pytest.mark.parametrize("rules", ["mcr", "hk", "korean", "taiwanese"])
def test_claim_and_defence_drills_go_both_ways_and_the_other_way_is_a_fault(rules):
    rules, answers = tp.load_rules(rules), set()
    for seed in range(6):
        claim, defence = (make_drill(kind, rules, seed) for kind in ("claims", "defence"))
        best, *others = tp.advise_view(claim.view)
        assert claim.view.offer and all(claim.check(each.move).is_fault for each in others)
        stance = stance_of(tp.advise_view(defence.view))
        rash = [each for each in tp.advise_view(defence.view) if each.reason.kind == "dangerous"]
        wrong = [stance.other] if stance.kind == "push" else rash
        assert any(defence.check(each.move).is_fault for each in wrong)
        answers |= {best.action == "pass", "push" if stance.kind == "push" else "yield"}
    assert answers == {True, False, "push", "yield"}


@pytest.mark.parametrize("lang", ["en", "zh-Hans", "zh-Hant"])
def test_every_pattern_and_class_of_wait_has_a_definition(lang):
    classes = {key for key in PHRASES if key.startswith("wait.")}
    assert all(f"define.{key}" in PHRASES for key in (*PATTERN_KEYS, *classes))
    assert len(set(terms(lang).values())) > len(PATTERN_KEYS)
