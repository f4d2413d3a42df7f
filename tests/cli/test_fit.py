from tingpai.search.fit import read_fit


def test_it_calibrates_checks_and_saves(cli, tmp_path):
    out = tmp_path / "fit.toml"
    words = ["fit", "--rules", "korean", "--calibrate", 40, "--check", 20, "--workers", 1]
    (answer,) = cli(*words, "--out", out, "--json").lines
    assert len(answer["deciles"]) == 10
    assert read_fit(out).calibration.gain_slope == round(answer["calibration"]["gain_slope"], 4)


def test_it_asks_for_something_to_do_and_somewhere_to_keep_it(cli):
    assert "--tune, --calibrate or --check" in cli("fit").err
    assert "--out" in cli("fit", "--tune", 10).err
