"""Drills under a minimum that games seldom reach."""

from dataclasses import replace

import pytest

import tingpai as tp
from tingpai.coach import drill_making
from tingpai.coach.drill_making import make_drill
from tingpai.coach.drills import DRILL_KINDS
from tingpai.errors import TingpaiError
from tingpai.rules.presets import PRESETS


@pytest.fixture
def no_games(monkeypatch):
    monkeypatch.setattr(
        drill_making, "play_game", lambda *_: pytest.fail("a whole game was played")
    )


@pytest.mark.usefixtures("no_games")
@pytest.mark.parametrize(
    ("name", "minimum"), [("hk-common", 13), ("mcr", 64), ("korean", 12), ("taiwanese", 16)]
)
def test_drills_are_built_without_a_game(name, minimum):
    rules = replace(tp.load_rules(name), minimum=minimum)
    hands = set()
    for seed in range(3):
        choice, reading, scoring = (make_drill(kind, rules, seed) for kind in DRILL_KINDS[:3])
        best, second, *_ = tp.advise_view(choice.view)
        assert choice.check(best.move).grade == "best"
        assert choice.check(second.move).is_fault
        assert reading.check(tp.useful_tiles(reading.solution.hand, rules))
        assert scoring.solution.legal and scoring.solution.total >= minimum
        assert make_drill("score", rules, seed).solution.hand == scoring.solution.hand
        hands.add(scoring.solution.hand)
    assert len(hands) == 3


@pytest.mark.usefixtures("no_games")
@pytest.mark.parametrize("kind", ["discard", "score"])
def test_rules_that_nobody_can_win_under_are_refused(kind):
    with pytest.raises(TingpaiError, match=r"wins are too rare .* lower the minimum of 600"):
        make_drill(kind, replace(tp.load_rules("mcr"), minimum=600), 0)


@pytest.mark.parametrize("name", PRESETS)
def test_the_drills_of_a_preset_come_from_games(name, monkeypatch):
    monkeypatch.setattr(drill_making, "rich_hands", lambda *_: pytest.fail("the drill was built"))
    assert make_drill("score", tp.load_rules(name), 0).solution.legal
