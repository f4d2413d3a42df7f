from dataclasses import replace

import numpy as np
import pytest

import tingpai as tp
from tingpai.learn.fitting import calibrating
from tingpai.learn.fitting import tuning as fitting
from tingpai.rules.presets import PRESETS
from tingpai.search.fit import (
    FITS_FOLDER,
    Calibration,
    Fit,
    Weights,
    fit_for,
    fit_from_toml,
    read_fit,
)

KOREAN = tp.load_rules("korean")


@pytest.mark.quick_cases()
def test_tuning_mends_a_bad_weight(monkeypatch):
    """Under this start the bot throws away pairs, and play alone must find that out."""
    monkeypatch.setattr(fitting, "SHARDS_A_STEP", 24)
    monkeypatch.setattr(fitting, "_TUNED", ("discard_paired",))
    monkeypatch.setitem(fitting._SCORE_NUDGES, "discard_paired", 3.0)
    start = Fit("korean", 2, Weights(discard_paired=3.0))
    tuned = next(fitting.tune(KOREAN, start, 1, seed=1, workers=0))
    assert tuned.weights.discard_paired < 2.5


def test_tuning_does_not_depend_on_the_workers(monkeypatch):
    monkeypatch.setattr(fitting, "SHARDS_A_STEP", 2)
    start = Fit("korean", 2)
    alone, shared = (next(fitting.tune(KOREAN, start, 1, 3, workers)) for workers in (0, 2))
    assert alone == shared != start


def test_calibration_recovers_the_curves_that_made_the_samples():
    rng, size = np.random.default_rng(0), 200_000
    samples = {
        "distance": rng.integers(1, 6, size).astype(float),
        "strength": rng.normal(-2, 1.5, size),
        "elapsed": rng.random(size),
        "draws": rng.integers(0, 21, size).astype(float),
        "exposure": np.ones(size),
        "payoff": rng.uniform(30, 60, size),
        "unit": np.full(size, 30.0),
        "east_points": np.full(size, 0.2),
    }
    odds = 0.2 * samples["distance"] + 0.7 * samples["strength"] - samples["elapsed"]
    samples["won"] = (rng.random(size) < 1 / (1 + np.exp(-odds))).astype(float)
    samples["points"] = np.where(samples["won"], 6 + 0.9 * samples["payoff"], -12)
    fit = calibrating.calibrated(Fit("mcr", 8), samples)
    curve = fit.calibration
    assert curve.slopes == pytest.approx([0.7] * 5, abs=0.04)
    assert curve.intercepts == pytest.approx([0.2, 0.4, 0.6, 0.8, 1.0], abs=0.1)
    assert (curve.gain_base, curve.gain_slope, curve.loss_base) == pytest.approx((0.2, 0.9, 0.4))
    assert fit.weights.keeping_deal == pytest.approx(0.2)


@pytest.mark.quick_cases("hk")
@pytest.mark.parametrize("preset", ["botzone", "hk", "korean", "taiwanese"])
def test_the_shipped_fit_states_about_what_happens(preset):
    rules = tp.load_rules(preset)
    samples = calibrating.sample_self_play(rules, fit_for(rules), 250, "a test", workers=0)
    # The decisions of one game share its outcome, so so few games leave wide margins.
    for decile in calibrating.reliability(samples):
        assert decile.win_rate == pytest.approx(decile.stated_chance, abs=0.08)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_has_a_fit_of_its_own_family_and_minimum(preset):
    rules = tp.load_rules(preset)
    fit = fit_for(rules)
    assert (fit.family, fit.minimum) == (rules.family, rules.minimum)
    assert fit.weights != Weights()
    assert fit.calibration != Calibration()


def test_a_fit_reads_back_and_plays(tmp_path):
    fit = replace(Fit("hk", 3), weights=Weights(chow_margin=-900.0, pung_margin=-900.0))
    (tmp_path / "fit.toml").write_text(fit.to_toml())
    assert read_fit(tmp_path / "fit.toml") == fit
    game = tp.play_game(tp.Game("hk", 2), [tp.make_bot(f"search@{tmp_path / 'fit.toml'}")] * 4)
    assert {event.action.kind for event in game.events if event.action}.isdisjoint({"chow", "pung"})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "its format is 2"),
        ("chow = 0.5", "chow = nan", "chow must be a number"),
        ("chow = 0.5", "chaw = 0.5", "chaw"),
        ("[calibration]", "[other]", "lacks 'calibration'"),
        ("slopes = [", "slopes = [1, ", "five distances"),
        ("format = 1", "format =", "line 2"),
        ("format = 1", 'format = "1"', "its format is '1'"),
        ("elapsed = 0.0", "elapsed = [1]", "elapsed must be a number"),
    ],
)
def test_a_bad_fit_is_refused(tmp_path, old, new, cause):
    (tmp_path / "fit.toml").write_text(Fit("mcr", 8).to_toml().replace(old, new))
    with pytest.raises(tp.TingpaiError, match=cause):
        read_fit(tmp_path / "fit.toml")


def test_a_fit_that_is_cut_anywhere_is_refused():
    text = fit_for(KOREAN).to_toml().rstrip()
    assert fit_from_toml(text, "whole.toml") == fit_for(KOREAN)
    for length in range(len(text)):
        with pytest.raises(tp.TingpaiError, match=r"cut\.toml is not a fit"):
            fit_from_toml(text[:length], "cut.toml")


def test_a_fit_that_ends_in_a_number_is_refused_without_its_last_line():
    lines = (FITS_FOLDER / "hk.toml").read_text().splitlines()
    with pytest.raises(tp.TingpaiError, match="may have been cut short"):
        fit_from_toml("\n".join(lines[:-1]), "cut.toml")


def test_a_fit_typed_by_hand_may_leave_keys_out():
    text = 'format = 1\nfamily = "hk"\nminimum = 3\n[weights]\nchow = 2\n[calibration]'
    assert fit_from_toml(text, "own.toml") == Fit("hk", 3, Weights(chow=2))


def test_a_fit_is_calibrated_where_a_hand_opens_with_a_choice_and_has_several_winners():
    rules = tp.load_rules("sichuan")
    samples = calibrating.sample_self_play(rules, fit_for(rules), 30, "a test", workers=0)
    assert 0.4 < samples["won"].mean() < 0.75
    assert calibrating.calibrated(fit_for(rules), samples).calibration.gain_slope > 0
