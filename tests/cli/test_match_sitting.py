"""What a sitting in the terminal says of a match, and what its review says of the rules."""

import io
import re

import tingpai as tp
from tests.support.networks import played


def test_a_match_tells_of_new_seats_and_table_points(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 600))
    (tmp_path / "half.toml").write_text('extends = "mcr"\n[play]\nrounds = 2\n')
    options = ["--rules", tmp_path / "half.toml", "--out", tmp_path / "game.jsonl", "--seed", "1"]
    outcome = cli("play", "--match", "--bots", "efficiency", *options)
    records = tp.read_records(tmp_path / "game.jsonl")
    assert [record.players.index("you") for record in records] == [0, 3, 2, 1, 1, 0, 3, 2]
    assert re.findall(r"changed seats for this round. You are (\w+)", outcome.out) == ["South"]
    earned = outcome.out.partition("Table points")[2].strip().splitlines()[0]
    assert "You" in earned and sum(map(float, re.findall(r"[\d.]+", earned))) == 7


def test_a_review_names_the_rules(cli, tmp_path):
    tp.write_records(tmp_path / "game.jsonl", played("hk", 1, "efficiency"))
    assert "hk rules" in cli("review", tmp_path / "game.jsonl", "--seat", "E").out
