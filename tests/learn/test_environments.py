import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tingpai as tp
from tingpai.learn import BatchEnv, aec_env, gym_env
from tingpai.rules.presets import PRESETS

# PettingZoo's own board games have the same observations, and it excuses them by name.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")


def random_actions(step, rng):
    return (step.masks * (1 + rng.random(step.masks.shape))).argmax(axis=1)


@pytest.mark.quick_cases("mcr")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rules", PRESETS)
def test_pettingzoo_accepts_every_preset(rules):
    checks = pytest.importorskip("pettingzoo.test")
    checks.api_test(aec_env(rules), num_cycles=200)
    checks.seed_test(lambda: aec_env(rules=rules), num_cycles=50)


def test_without_pettingzoo_only_its_environment_is_missing():
    program = (
        "import sys; sys.modules['pettingzoo'] = None\n"
        "from tingpai.learn import *\n"
        "gym_env().reset(); aec_env()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "TingpaiError: aec_env needs PettingZoo" in done.stderr


def test_the_rewards_are_the_hands_points():
    pytest.importorskip("pettingzoo")
    env, bot, earned = aec_env("botzone", render_mode="ansi"), tp.make_bot("search"), {}
    env.reset(seed=5)
    game, encoder = env.unwrapped.game, tp.learn.get_encoder()
    with pytest.raises(tp.TingpaiError, match="E cannot pass now"):
        env.step(0)
    for agent in env.agent_iter():
        _, earned[agent], ended, _, _ = env.last()
        env.step(None if ended else encoder.index(bot.act(game.view(game.to_act))))
    assert [earned[agent] for agent in env.possible_agents] == list(game.scores) != [0] * 4
    assert str(game.hand("S")) in env.render()


@pytest.mark.parametrize("rules", ["botzone", "hk", "korean", "taiwanese"])
def test_gymnasium_accepts_it(rules):
    check_env(gym_env(rules, ["efficiency", "random", "search"]))


def test_one_seat_plays_a_hand_against_bots():
    env, bot = gym_env("botzone", "random", seat="W", render_mode="ansi"), tp.make_bot("search")
    rewards = []
    for seed in range(4):
        observation, info = env.reset(seed=seed)
        assert env.render().count(" 13 tiles") >= 2
        ended = False
        while not ended:
            assert (observation["action_mask"] == env.action_masks()).all()
            index = tp.learn.get_encoder().index(bot.act(env.game.view("W")))
            observation, reward, ended, _, info = env.step(index)
        assert (reward, info) == (env.game.scores[2], {"seat": 2})
        rewards.append(reward)
    assert max(rewards) >= 32


def test_an_illegal_action_is_a_named_foul_or_an_error():
    env = gym_env("botzone", seat="E")
    env.reset(seed=1)
    _, reward, ended, _, info = env.step(0)
    assert (reward, ended) == (-30, True)
    assert info["foul"].startswith("E cannot pass now")
    env = gym_env("botzone", seat="E", strict=True)
    env.reset(seed=1)
    with pytest.raises(tp.TingpaiError, match="E cannot pass now"):
        env.step(0)
    assert not env.game.is_over


@pytest.mark.quick_cases("mcr-2014-full-1")
@pytest.mark.parametrize(
    ("rules", "encoder"),
    [
        (rules, encoder)
        for rules in PRESETS
        for encoder in (["full-2"] if rules == "sichuan" else ["full-1", "starter-kit-1"])
    ],
)
def test_a_batch_shows_and_does_what_single_games_would(rules, encoder):
    env, rng = BatchEnv(rules, 6, seed=1, encoder=encoder), np.random.default_rng(0)
    bot, step, paid = tp.make_bot("efficiency"), env.reset(), 0
    for _ in range(250):
        games = [env.game(slot) for slot in range(env.size)]
        actions = random_actions(step, rng)
        for slot, game in enumerate(games):
            view = game.view(game.to_act)
            assert step.seats[slot] == view.seat
            assert (step.states[slot] == env.encoder.encode(view)).all()
            assert (step.masks[slot] == env.encoder.mask(view)).all()
            actions[slot] = env.encoder.index(bot.act(view)) if slot else actions[slot]
            game.play(env.encoder.action(actions[slot]))
        step = env.step(actions)
        assert step.done.tolist() == [game.is_over for game in games]
        assert step.rewards.tolist() == [list(game.scores) for game in games]
        paid += step.done.sum()
    assert paid >= 6


def test_threads_do_not_change_a_batch():
    def run(threads):
        env, rng = BatchEnv("mcr", 50, seed=3, threads=threads), np.random.default_rng(0)
        steps = [env.reset()]
        for _ in range(150):
            steps.append(env.step(random_actions(steps[-1], rng)))
        return steps

    for alone, shared in zip(run(1), run(3), strict=True):
        assert all(map(np.array_equal, alone, shared))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda actions: [*actions[:3], 0], "game 3: E cannot pass now"),
        (lambda actions: [-1, *actions[1:]], "game 0: there is no action number -1"),
        (lambda actions: [*actions[:3], 250], "game 3: E cannot declare"),
        (lambda actions: actions[:3], "give 4 whole numbers"),
        (lambda actions: actions + 0.5, "not float64"),
    ],
)
def test_a_bad_step_changes_no_game(spoil, words):
    env = BatchEnv("botzone", 4, seed=0)
    with pytest.raises(tp.TingpaiError, match="reset"):
        env.step([1] * 4)
    actions = env.reset().masks.argmax(axis=1)
    with pytest.raises(tp.TingpaiError, match=words):
        env.step(spoil(actions))
    assert [len(env.game(slot).events) for slot in range(4)] == [1] * 4


def test_a_slice_of_an_old_step_is_never_written_over():
    env = BatchEnv("botzone", 8, seed=1)
    step, kept = env.reset(), []
    for number in range(30):
        if number % 3 == 0:
            kept.append((step.states[2, :4], step.states[2, :4].copy()))
        step = env.step(step.masks.argmax(axis=1))
    assert all((view == copy).all() for view, copy in kept)


class Crashing:
    def act(self, view):
        return 1 / 0


def test_an_opponents_crash_is_told_or_raised():
    env = gym_env("botzone", Crashing(), seat="E")
    action = env.reset(seed=1)[0]["action_mask"].argmax()
    assert env.step(action)[4]["opponent_foul"].startswith("ZeroDivisionError")
    strict = gym_env("botzone", Crashing, seat="E", strict=True)
    strict.reset(seed=1)
    with pytest.raises(tp.TingpaiError, match="fouled: ZeroDivisionError"):
        strict.step(action)


def test_the_gymnasium_id_makes_one_that_can_be_pickled_in_play():
    env = gymnasium.make("tingpai.learn.gym:tingpai-v1", rules="hk", opponents="master")
    seen, info = env.reset(seed=2, options={"seat": "W"})
    twin = pickle.loads(pickle.dumps(env))
    action = seen["action_mask"].argmax()
    assert np.array_equal(twin.step(action)[0]["observation"], env.step(action)[0]["observation"])
    assert info == {"seat": 2}


def test_a_batch_goes_on_alike_after_a_pickle():
    env = BatchEnv("hk", 8, seed=1, threads=2)
    step = env.reset()
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(200):
        actions = step.masks.argmax(axis=1)
        step, copied = env.step(actions), twin.step(actions)
        assert all(map(np.array_equal, step, copied))
