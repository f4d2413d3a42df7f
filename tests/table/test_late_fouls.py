"""Fouls that belong ahead of a draw that the engine has already made."""

import random

import pytest

import tingpai as tp
from tests.support.games import check_finished, eager_choice
from tingpai.errors import IllegalActionError


@pytest.mark.parametrize("rules", ["botzone", "mcr", "hk", "taiwanese"])
def test_the_draw_is_taken_back_and_made_again_if_play_goes_on(rules):
    for seed in range(4):
        game, rng = tp.Game(rules, seed), random.Random(seed)
        while not game.is_over:
            draw = game.events[-1]
            if draw.kind == "draw":
                fouled = game.copy()
                fouled.foul(draw.seat.after(), "false-win", before_draw=True)
                assert fouled.events[len(game.events) - 1].kind == "foul"
                if fouled.is_over:
                    assert sorted(fouled.wall) == sorted([*game.wall, draw.tile])
                    check_finished(fouled)
                else:
                    assert (fouled.events[-1], fouled.wall) == (draw, game.wall)
                    assert fouled.legal_actions() == game.legal_actions()
            game.play(eager_choice(game, rng))


@pytest.mark.parametrize(("rules", "kind"), [("botzone", "foul"), ("mcr", "draw")])
def test_the_last_discard_can_be_falsely_claimed(rules, kind):
    game = tp.play_game(tp.Game(rules, 1), [tp.make_bot("random") for _ in range(4)])
    with pytest.raises(IllegalActionError, match="over"):
        game.foul("S", "false-win")
    game.foul("S", "false-win", before_draw=True)
    assert (game.result.kind, game.scores[1] < 0) == (kind, True)
    check_finished(game)


def test_a_win_is_never_taken_back():
    game = tp.play_game(tp.Game("botzone", 1), [tp.make_bot("search") for _ in range(4)])
    assert game.result.kind == "win"
    with pytest.raises(IllegalActionError, match="over"):
        game.foul("S", "false-win", before_draw=True)
