import json

import pytest

import tingpai as tp
from tingpai import extras


def test_selfplay_feeds_dataset(cli, tmp_path):
    games, data = tmp_path / "games", tmp_path / "data"
    made = cli("selfplay", "efficiency", "--games", 12, "--out", games, "--workers", 1, "--json")
    assert len(list(tp.read_records(made.json["files"]))) == 12
    (games / "junk.txt").write_text("Match 1\nWind 9\n")
    built = cli("dataset", games, "--out", data, "--everyone", "--validation", 0, "--json")
    assert "dropped" in built.err
    assert "junk.txt" in built.err
    facts = json.loads(built.out)
    assert (facts["train"]["games"], facts["dropped"]) == (12, {"error": 1})
    assert "stands alone" in cli("train", data, "--everyone", "--out", tmp_path / "run").error


def test_one_command_goes_from_real_games_to_a_bot(cli, tmp_path, reference_data):
    pytest.importorskip("torch")
    options = ["--out", tmp_path, "--width", 8, "--epochs", 1, "--validation", 0.2, "--workers", 1]
    result = json.loads(cli("train", reference_data / "records", *options, "--json").out)
    assert result["validation"]["by_kind"]["discard"]["samples"] > 0
    match = cli("arena", result["bot"], *["random"] * 3, "--walls", 1, "--json").json
    assert match["players"][0]["fouls"] == 0


def test_the_experiment_gives_a_row_for_each_network(cli, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr("tingpai.learn.imitation.experiment.CELLS", ((18, "none"), (50, "both")))
    monkeypatch.setattr("tingpai.learn.imitation.checkpoints.export_onnx", lambda *arguments: None)
    options = ["--games", 6, "--width", 4, "--epochs", 1, "--walls", 2, "--workers", 1]
    options += ["--batch-size", 32, "--learning-rate", 0.01]
    rows = json.loads(cli("experiment", "--out", tmp_path, *options, "--json").out)["rows"]
    assert [(row["depth"], row["augment"], row["games"]) for row in rows] == [
        (18, "none", 8),
        (50, "both", 8),
    ]
    assert "ResNet-50" in cli("experiment", "--out", tmp_path, *options).out
    settings = json.loads((tmp_path / "resnet50-both/settings.json").read_text("utf-8"))
    assert (settings["batch_size"], settings["learning_rate"]) == (32, 0.01)


@pytest.mark.parametrize(
    ("words", "extra"),
    [(["train", "data.txt"], "train"), (["selfplay", "--ray", "--games", "1"], "ray")],
)
def test_a_missing_extra_gives_its_install_command(cli, tmp_path, monkeypatch, words, extra):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert cli(*words, "--out", tmp_path).error.endswith(f'pip install ".[{extra}]"\n')


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["train", "x", "--depth", "20"], "18, 34 or 50"),
        (["train", "x", "--augment", "suit"], "did you mean 'suits'"),
        (["train", "x", "--epochs", "0"], "epochs must be above 0"),
        (["selfplay", "search", "dfs"], "one bot for all the seats, or four"),
        (["dataset", "x", "--validation", "1"], "share held out"),
        (["botzone", "export", "--bot", "search"], "botzone connect"),
    ],
)
def test_bad_options_are_named(cli, tmp_path, words, message):
    assert message in cli(*words, "--out", tmp_path).error
