"""The game as a Python object: what it refuses, its copies, and the manual's examples."""

import copy
import doctest
import random
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.games import random_game
from tests.support.stacking import play, stacked
from tingpai.errors import IllegalActionError
from tingpai.rules.actions import ACTIONS
from tingpai.rules.presets import PRESETS
from tingpai.table.record import Event, EventKind
from tingpai.tiles import SEATS

ROOT = Path(__file__).parents[2]


def state_of(game):
    return game.record, game.wall, game.scores, [game.legal_actions(seat) for seat in SEATS]


@pytest.mark.parametrize("rules", PRESETS)
def test_an_illegal_action_raises_and_changes_nothing(rules):
    rng = random.Random(0)

    def watch(game):
        if rng.random() > 0.03:
            return
        before = state_of(game)
        for seat in SEATS:
            for action in set(ACTIONS) - set(game.legal_actions(seat)):
                try:
                    game.play(action, seat)
                except IllegalActionError:
                    continue
                pytest.fail(f"{seat} was allowed to {action}")
        with pytest.raises(IllegalActionError):
            game.follow(Event(EventKind.DRAW, SEATS[0], tp.Tile.parse("1m")))
        assert state_of(game) == before

    for seed in (0, 2):
        with pytest.raises(IllegalActionError, match="the hand is over"):
            random_game(rules, seed, watch).play("pass")


def test_a_refusal_says_why():
    game = stacked("mcr", E="123456m678p23s99s", S="123456m678p24s99s", draws="4s 7s")
    for seat, action, why in [
        ("E", "win", "scores 7 of the 8 needed"),
        ("E", "discard C", "the choices are: discard 1m"),
        ("S", "discard 1m", "S cannot discard 1m now"),
        ("E", "throw 1m", "is not an action"),
    ]:
        with pytest.raises(IllegalActionError, match=why):
            game.play(action, seat)
    with pytest.raises(IllegalActionError, match="not complete"):
        play(game, "E", "S win")


@pytest.mark.parametrize("duplicate", [tp.Game.copy, copy.copy, copy.deepcopy])
def test_copies_are_independent_and_play_alike(duplicate):
    game, bots = tp.Game("hk", 5), [tp.make_bot("efficiency")] * 4
    game.foul("S", "illegal-move", "first")
    before, twin, other = state_of(game), duplicate(game), duplicate(game)
    other.foul("W", "false-win", "second")
    tp.play_game(twin, bots)
    assert state_of(game) == before
    assert state_of(tp.play_game(game, bots)) == state_of(twin)


def test_a_seed_gives_one_game_and_no_seed_a_fresh_one():
    assert tp.Game("mcr", 7).wall == tp.Game("mcr", 7).wall != tp.Game("mcr", 8).wall
    assert tp.Game().wall != tp.Game().wall


@pytest.mark.parametrize("page", ["engine.md", "arena.md"])
def test_the_manuals_examples_run(page):
    failed, attempted = doctest.testfile(str(ROOT / "docs" / page), False, encoding="utf-8")
    assert attempted and not failed
