"""Training a judge, and how house rules come by one."""

import time
from dataclasses import replace

import numpy as np
import pytest

import tingpai as tp
from tests.support.api import connect
from tests.support.damage import each_damage
from tingpai.judge.value.choosing import judge_for, keep_judge
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.weights import Calibration, read_value_weights
from tingpai.learn.valuing import model, training
from tingpai.learn.valuing.calibrating import calibration_from
from tingpai.learn.valuing.playouts import DEALT_IN, LOSS, WINS, Playouts
from tingpai.learn.valuing.training import Course, train_judge
from tingpai.rules.presets import PRESETS

HAND = "2234677889m56p23s"


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.setattr("tingpai.judge.value.choosing.data_folder", lambda: tmp_path)
    (tmp_path / "club.toml").write_text('name = "club"\nextends = "hk"\nminimum = 2\n')
    return tp.load_rules(tmp_path / "club.toml")


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_has_a_calibrated_judge(name):
    weights, lender, _ = judge_for(tp.load_rules(name))
    assert lender is None and weights.calibration != Calibration()
    assert weights.builds and (weights.table or tp.load_rules(name).family == "mcr")


@pytest.mark.parametrize("at_table", [False, True])
def test_the_gradients_are_those_of_the_loss(at_table):
    rng, rules = np.random.default_rng(0), tp.load_rules("korean")
    weights = judge_for(rules).weights
    tensors = {
        k: np.array(v, float) for k, v in (weights.table if at_table else weights.tensors).items()
    }
    games = Playouts(rules, 4, 5000, 0, tensors)
    while games.finished < 6:
        games.advance(model.outputs_of(tensors, games.describe()).astype(np.float32))
    inputs, targets = games.inputs[: games.noted], games.targets[: games.noted]
    not_winning = 1 / (1 + np.exp(model.outputs_of(tensors, inputs)[:, WINS]))

    def loss(trial):
        outputs = model.outputs_of(trial, inputs)
        totals = np.exp(outputs)
        totals[:, [WINS, DEALT_IN]] = np.log1p(totals[:, [WINS, DEALT_IN]])
        totals[:, LOSS] *= not_winning
        return ((totals - targets * outputs) * (targets >= 0)).sum() / len(inputs)

    for name, gradient in model.gradients(tensors, inputs, targets).items():
        step = 1e-7 * rng.normal(size=gradient.shape)
        change = loss(tensors | {name: tensors[name] + step}) - loss(tensors)
        assert change == pytest.approx((gradient * step).sum(), rel=0.01), name


def test_a_network_for_a_table_begins_as_the_one_for_a_hand():
    rules = tp.load_rules("korean")
    alone = {name: np.array(each) for name, each in judge_for(rules).weights.tensors.items()}
    inputs = Playouts(rules, 4, 5000, 0, model.for_table(alone)).describe()
    before = model.outputs_of(alone, inputs[:, : len(alone["first.weight"])])
    after = model.outputs_of(model.for_table(alone), inputs)
    assert after[:, LOSS:] == pytest.approx(before[:, LOSS:], abs=1e-4)


def test_a_file_without_bends_keeps_its_straight_curves(tmp_path):
    straight = Calibration(alone=(1, 2, 3), table=(1, 2, 3, 4, 5, 6))
    replace(judge_for(tp.load_rules("mcr")).weights, calibration=straight).write(tmp_path / "judge")
    found = read_value_weights(tmp_path / "judge").calibration
    assert found[:2] == ((1, 2, 3, 0, 0, 0, 0), (1, 2, 3, 0, 0, 0, 0, 4, 5, 6))


def test_calibration_finds_the_curve_that_made_the_outcomes():
    rng, count = np.random.default_rng(0), 20_000
    evidence = np.c_[np.ones(count), rng.normal(size=(count, 9))]
    won = rng.random(count) < 1 / (1 + np.exp(0.5 - 0.8 * evidence[:, 1]))
    risks = rng.uniform(0.01, 0.2, count)
    columns = {
        "evidence": evidence,
        "evidence_alone": evidence[:, :7],
        "won": won,
        **dict.fromkeys(("dealt_in", "risk", "discards"), 0 * risks),
    }
    found = {f"{group}.{key}": each for group in ("best", "other") for key, each in columns.items()}
    found["discards"] = np.c_[risks, rng.random(count) < 2 * risks / (1 + risks)]
    gaps = rng.exponential(5, count)
    found |= {f"paired.{key}": gaps for key in ("points", "points_alone")}
    found |= {f"other.{key}": 0 * gaps for key in ("points", "points_alone", "score")}
    found["paired.score"] = 0.8 * gaps + rng.normal(0, 20, count)
    found["stated_ready"], found["ready"] = found["discards"].T
    rules, stated = tp.load_rules("mcr"), rng.normal(0, 40, count)
    found |= dict.fromkeys(("best.points", "best.points_alone"), stated)
    found["best.score"] = 0.7 * stated - 3.2 + 6.4 * evidence[:, 2] + rng.normal(0, 20, count)
    fitted = calibration_from(found, Calibration(), rules)
    assert fitted.points == pytest.approx((-0.1, 0.7, 0.2), abs=0.02)  # A win takes 32 at least.
    assert [fitted.stated_ready(each) for each in (0, 0.1, 1)] == pytest.approx(
        [0, 0.2 / 1.1, 1], abs=0.01
    )
    assert fitted.loss == pytest.approx((0.8, 0.8), abs=0.06)
    assert fitted.alone == pytest.approx((-0.5, 0.8, 0, 0, 0, 0, 0), abs=0.05)
    assert fitted.risk == pytest.approx((np.log(2), 1), abs=0.15)
    again = calibration_from(found, Calibration(risk=(1, 0.5)), rules)
    assert again.risk == pytest.approx((np.log(2) + 1, 0.5), abs=0.15)


@pytest.mark.quick_cases()
def test_self_play_teaches_a_network_that_knew_nothing():
    rules, choosers = tp.load_rules("korean"), []
    for games in (0, 2500):
        weights, _ = train_judge(rules, Course(games, 0, 0, 0), start="nothing")
        choosers.append(Valuer(rules, weights).choose)
    lead = 0
    for seed in range(600):
        game = tp.Game(rules, seed // 2)
        while (seat := game.to_act) is not None:
            wins = [action for action in game.legal_actions() if action.kind == "win"]
            game.play(wins[0] if wins else choosers[(seat + seed) % 2](game.view(seat)))
        lead += sum(game.scores[1 - seed % 2 :: 2]) / 600
    assert lead > 1


def test_house_rules_borrow_until_they_have_a_judge_of_their_own(club, tmp_path):
    assert judge_for(club).lender in PRESETS
    before = tp.advise(HAND, club)[0].win_chance
    weights, found = train_judge(club, Course(300, 10, 10, 200), workers=0)
    path = keep_judge(weights, club)
    (tmp_path / "same.toml").write_text('name = "renamed"\nextends = "hk"\nminimum = 2\n')
    (tmp_path / "other.toml").write_text('extends = "hk"\nminimum = 4\n')
    assert judge_for(tp.load_rules(tmp_path / "same.toml")).weights.games == 300
    assert judge_for(tp.load_rules(tmp_path / "other.toml")).lender
    assert tp.advise(HAND, club)[0].win_chance != before
    assert (found.games, read_value_weights(path).calibration) == (10, weights.calibration)


@pytest.mark.quick_cases("clipped")
@each_damage
def test_a_damaged_judge_is_passed_over(club, damage):
    weights, _ = train_judge(club, Course(0, 0, 0, 0))
    path = keep_judge(weights, club)
    damage(path)
    assert judge_for(club).lender
    with pytest.raises(tp.TingpaiError, match=path.name):
        read_value_weights(path)


def test_the_page_trains_one_and_then_borrows_no_more(club, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "Course", lambda: Course(200, 0, 0, 100))
    client, asked = connect(tmp_path, [club]), {"rules": "club"}

    def lender():
        return client.post("/advise", json={"hand": HAND, **asked}).json()["borrowed_from"]

    assert lender() == client.get("/judges", params=asked).json()["borrowed_from"] is not None
    assert client.post("/judges", json=asked).status_code == 202
    while (state := client.get("/judges", params=asked).json())["progress"] is not None:
        time.sleep(0.05)
    assert (state["error"], state["games"], lender()) == (None, 200, None)
    assert "come with a judge" in client.post("/judges", json={"rules": "hk"}).json()["error"]
