"""A ResNet that learns from the value network."""

from dataclasses import replace

import numpy as np
import pytest

import tingpai as tp
from tingpai.judge.pricing import Judge
from tingpai.judge.value.choosing import judge_for
from tingpai.judge.weights import shipped_master
from tingpai.learn import BatchEnv, Recipe, load_network, train
from tingpai.learn.distilling.teaching import Classroom, Teacher
from tingpai.nets.symmetries import SYMMETRIES
from tingpai.rules.actions import ACTIONS

torch = pytest.importorskip("torch")
onnxruntime = pytest.importorskip("onnxruntime")
RULES = tp.load_rules("botzone")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    from tingpai.learn.distilling import run as running

    folder, reports = tmp_path_factory.mktemp("run"), []
    plan = running.Plan(30_720, blocks=1, width=8, learning_rate=0.1, teacher_games=200)

    def stop_once(report):
        reports.append(report)
        if len(reports) == 1:
            raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(running, "_TURNS_A_REPORT", 10)
        with pytest.raises(KeyboardInterrupt):
            running.distil(RULES, folder, plan, threads=1, on_report=stop_once)
        running.distil(RULES, folder, plan, threads=1, on_report=stop_once)
        with pytest.raises(tp.TingpaiError, match="other settings"):
            running.distil(RULES, folder, replace(plan, seed=1))
    return folder, reports


def test_a_run_resumes_and_learns(run):
    _, reports = run
    assert [each.samples for each in reports] == [10_240, 20_480, 30_720]
    assert reports[-1].strong_regret < 0.8 * reports[0].strong_regret


def test_numpy_and_onnx_agree_and_the_suits_are_alike(run):
    network, step = load_network(run[0]), BatchEnv(RULES, 3, seed=0).reset()
    session = onnxruntime.InferenceSession(run[0] / "model.onnx")
    (logits,) = session.run(None, {"states": step.states.astype(np.float32), "masks": step.masks})
    own, swap = network.logits(step.states[1]), SYMMETRIES[3]
    assert own[step.masks[1]] == pytest.approx(logits[1, step.masks[1]], abs=1e-3)
    swapped = step.states[1].reshape(145, 36)[:, swap.cell_sources()].reshape(145, 4, 9)
    images = swap.action_images(network.encoder)[:235]
    assert network.logits(swapped)[images] == pytest.approx(own, abs=1e-3)


def test_training_on_records_goes_on_from_it(run, data, tmp_path):
    result = train(data, tmp_path, Recipe(epochs=0.05), start=run[0], threads=1)
    assert load_network(result.weights).tensors.keys() == load_network(run[0]).tensors.keys()


def test_a_move_that_both_teachers_choose_loses_nothing():
    room, env = Classroom(RULES, judge_for(RULES).weights, None, 20, 0), BatchEnv(RULES, 20, seed=0)
    env.reset()
    lessons = room.play(lambda states, masks: masks.argmax(1), np.ones(20, bool))
    bots, agreed = [tp.make_bot("value"), tp.make_bot("search")], 0
    for index, losses in enumerate(lessons.losses):
        moves = {env.encoder.index(bot.act(env.game(index).view("E"))) for bot in bots}
        if len(moves) == 1:
            agreed += 1
            assert losses[moves.pop()] == 0
        assert losses[lessons.masks[index]].min() == 0 and losses.max() > 0.1
    assert 5 < agreed < 20 and room.take_regret() > 0


def test_against_random_the_teacher_leans_to_the_policys_best_chance_of_winning():
    policy, weights = Judge(RULES, *shipped_master(RULES)), judge_for(RULES).weights
    forgone = {True: 0, False: 0}
    for against_random in forgone:
        teacher = Teacher(RULES, weights, against_random)
        for seed in range(60):
            view, losses = tp.Game(RULES, seed).view("E"), np.zeros(len(ACTIONS), np.float32)
            chances = policy.win_chances(view)
            assert chances.keys() == {action.code for action in view.legal_actions()}
            teacher.write_losses(view, losses)
            forgone[against_random] += (
                max(chances.values()) - chances[min(chances, key=losses.item)]
            )
    assert 0 < forgone[True] < 0.7 * forgone[False]
