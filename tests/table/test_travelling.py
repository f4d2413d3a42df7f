"""Values that researchers copy, pickle and build from NumPy's numbers."""

import copy
import pickle
import random

import numpy as np
import pytest

import tingpai as tp
from tingpai.bots.registry import BUILT_IN
from tingpai.rules.presets import PRESETS


def pickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.quick_cases("botzone")
@pytest.mark.parametrize("rules", PRESETS)
def test_a_game_plays_on_alike_after_a_pickle_at_each_step(rules):
    game, twin, bot = tp.Game(rules, 3), tp.Game(rules, 3), tp.make_bot("efficiency")
    while not game.is_over:
        view = pickled(twin.view(twin.to_act))
        assert (view.seat, view.hand) == (game.to_act, game.hand(game.to_act))
        game.play(bot.act(game.view(game.to_act)))
        twin.play(bot.act(copy.deepcopy(view)))
        twin = pickled(twin)
    assert twin.record == game.record
    assert [(w.patterns, w.payments) for w in pickled(game.wins)] == [
        (w.patterns, w.payments) for w in game.wins
    ]


def test_a_match_and_a_flower_win_survive_a_pickle():
    match = tp.Match("hk", np.int64(1))
    match.game.foul("S", "forfeit", "too slow")
    twin = pickled(match)
    assert twin.next_hand().wall == match.next_hand().wall
    assert twin.records == match.records
    won = tp.score("1469m 2357p 88p WNC", "hk-common", flowers="1234567f")
    assert (pickled(won).total, pickled(won).payments) == (3, won.payments)


def test_a_damaged_pickle_is_refused():
    data = bytearray(pickle.dumps(tp.Game("hk", 0)))
    data[-500] ^= 1
    with pytest.raises(tp.TingpaiError, match="damaged, or is from another version"):
        pickle.loads(data)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bot_that_has_played_can_be_copied(name):
    bot, view = tp.make_bot(name), tp.Game("botzone", 2).view("E")
    bot.act(view)
    assert pickled(bot).act(view) is copy.deepcopy(bot).act(view) is bot.act(view)


def test_the_viewer_of_a_resampled_game_is_the_first_to_act():
    rng, ahead = random.Random(0), 0
    for seed in range(10):
        game = tp.Game("mcr", seed)
        while (seat := game.to_act) is not None:
            guess = game.view(seat).resample(rng.getrandbits(32))
            assert (guess.to_act, guess.legal_actions()) == (seat, game.legal_actions())
            ahead += any(guess.legal_actions(other) for other in tp.Seat if other is not seat)
            game.play(rng.choice(game.legal_actions()))
    assert ahead


def test_numpy_integers_serve_as_numbers():
    odds = tp.DrawOdds(*np.array([8, 100, 18]))
    assert odds.with_replacement == tp.DrawOdds(8, 100, 18).with_replacement
    assert tp.Hand(np.arange(4), flowers=np.int8(2)) == tp.Hand("1234m", flowers=2)


def test_play_game_takes_any_kind_of_bot_and_refuses_the_rest():
    kind = type(tp.make_bot("efficiency"))
    mixed = tp.play_game(tp.Game("hk", 1), ["efficiency", kind, kind(), lambda: kind()])
    assert mixed.record == tp.play_game(tp.Game("hk", 1), [kind()] * 4).record
    with pytest.raises(tp.TingpaiError, match="four bots, not 3"):
        tp.play_game(tp.Game(), ["random"] * 3)
    with pytest.raises(tp.TingpaiError, match="no method act"):
        tp.play_game(tp.Game(), [7] * 4)
    with pytest.raises(tp.TingpaiError, match="no wall to play on"):
        tp.play_game(tp.replay(tp.Game("hk", 5).record), ["random"] * 4)
    with pytest.raises(tp.HandError, match="not None"):
        mixed.view(mixed.to_act)
    with pytest.raises(TypeError, match=r"game\.record"):
        tp.replay(mixed)


def test_a_crash_is_placed_in_the_bots_own_code():
    class Faulty:
        def act(self, view):
            return random.choice([])

    game = tp.play_game(tp.Game("botzone", 1), [Faulty] * 4)
    line = Faulty.act.__code__.co_firstlineno + 1
    assert game.events[-1].cause.endswith(f"(test_travelling.py, line {line}, in act)")
    assert [game.has_dead_hand(seat) for seat in "ES"] == [True, False]
