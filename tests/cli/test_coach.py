import io
import re
from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.networks import played
from tingpai.coach.drill_making import make_drill

TABLE = ["345m2467p11569sCC", "--left", "[234p][678p] 9m 3s 7m 4s", "--right", "N 1m 9s E"]


@pytest.fixture
def record(tmp_path):
    hand = replace(played("botzone", 1, "efficiency"), players=("a", "you", "c", "d"))
    tp.write_records(tmp_path / "game.jsonl", hand)
    return tmp_path / "game.jsonl"


@pytest.fixture
def typed(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))


def test_advice_on_a_table_has_the_risks(cli):
    answer = cli("advise", *TABLE, "--json").json
    assert (answer["bot"], [each["seat"] for each in answer["opponents"]]) == ("master", [*"SWN"])
    assert all(0 < choice["risk"] < 1 < choice["risk_cost"] for choice in answer["choices"])
    assert 0 < answer["in_wall"]["5p"] < 4
    assert any(row.startswith("Seat Ready Cost") for row in cli("advise", *TABLE).rows)
    alone = cli(
        "advise", TABLE[0], "--seen", "234678p9m3s7m4sN1m9sE", "--draws", answer["draws"], "--json"
    )
    blind = cli("advise", *TABLE, "--bot", "search", "--json")
    assert {
        c["move"]: (c["useful_left"], c["targets"], c["risk"]) for c in blind.json["choices"]
    } == {c["move"]: (c["useful_left"], c["targets"], None) for c in alone.json["choices"]}


def test_advice_on_a_record_agrees_with_its_review(cli, record):
    (review,) = cli("review", record, "--json", "--details").lines
    for decision in review["decisions"][::5]:
        place = ["--move", decision["move"], "--seat", decision["seat"]]
        assert (
            cli("advise", "--record", record, *place, "--json").json["choices"]
            == decision["choices"]
        )
    assert any(
        row.startswith("Best: ") for row in cli("advise", "--record", record, "--move", 1).rows
    )
    assert "there is no move 999" in cli("advise", "--record", record, "--move", 999).error
    assert "name a move" in cli("advise", "--record", record).error
    assert "no hand or tiles" in cli("advise", TABLE[0], "--record", record).error


def test_a_review_has_the_fixed_keys(cli, record):
    (review,) = cli("review", record, "--seat", "S", "--json").lines
    assert {decision["seat"] for decision in review["decisions"]} == {"S"}
    for decision in review["decisions"]:
        form = (
            r"\d[mps]|[ESWNCFP]|win|kong \w+"
            if decision["kind"] == "discard"
            else r"pass|win|\w+ \w+"
        )
        assert re.fullmatch(form, decision["played"])
        assert re.fullmatch(form, decision["best"])
        assert decision["loss"] >= 0
    worst = review["decisions"][review["seats"][0]["mistakes"][0]]
    faults = [each for each in review["decisions"] if each["grade"] not in ("best", "fine")]
    assert worst["loss"] == max(each["loss"] for each in faults)
    shown = cli("review", record, "--player", "you").rows
    assert f"Move {worst['move']}: {worst['grade']}, loses {worst['loss']:.1f}" in shown


def test_a_review_writes_a_page_and_sums_up(cli, record, tmp_path):
    assert "Over 2 hands" in cli("review", record, record, "--html", tmp_path / "page.html").rows
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("<h2") == 2
    assert "one of the files to read" in cli("review", record, "--html", record).error
    assert "nobody named 'z'" in cli("review", record, "--player", "z").error


def test_the_answer_comes_after_the_choice(cli, typed):
    rules = tp.load_rules("hk")
    best = tp.advise_view(make_drill("discard", rules, 7000).view)[0]
    waits = " ".join(str(wait.tile) for wait in make_drill("waits", rules, 7001).solution.waits)
    typed("nonsense", str(best.move), waits, "many", "999")
    out = cli("drill", "--rules", "hk", "--seed", 7, "--count", 3).out
    before, after = out.split(f"What is the best move? {best.move}")
    assert "Best:" not in before
    assert "Best:" in after
    assert (out.count("Right."), out.count("Not quite.")) == (2, 1)
    assert out.rstrip().endswith("2 of 3 right")


def test_drills_come_from_ones_own_games(cli, record, typed, monkeypatch):
    monkeypatch.setattr("tingpai.cli.library.games_folder", lambda: record.parent)
    typed("skip", "quit")
    out = cli("drill", "mistakes", "--lang", "en").out
    assert "South (you)" in out
    assert "In the game you chose" in out
    assert out.rstrip().endswith("0 of 1 right")
    record.unlink()
    assert "no game here yet" in cli("drill", "mistakes").error
    assert "did you mean 'waits'" in cli("drill", "wait").error


def test_reliability_shows_tables_and_a_chart(cli, tmp_path):
    rows = cli("reliability", "--games", 10, "--workers", 1, "--plot", tmp_path / "chart.svg").rows
    assert "Risk of the discards played" in rows
    assert "Risk of dealing in" in (tmp_path / "chart.svg").read_text()


def test_progress_asks_who_you_are_and_then_names_your_habits(cli, tmp_path):
    for seed in range(3):
        record = replace(played("mcr", seed, "efficiency"), players=("小明", "b", "c", "d"))
        tp.write_records(tmp_path / f"{seed}.jsonl", record)
    assert "--player; these hands have 小明" in cli("progress", tmp_path).error
    report = cli("progress", tmp_path, "--player", "小明", "--json").json
    rows = cli("progress", tmp_path, "--player", "小明").rows
    assert report["overall"]["hands"] == report["same_deals"]["hands"] == 3
    assert f"tingpai drill {report['habits'][0]['drill']} --rules mcr" in rows
    (tmp_path / "notes.txt").write_text("my notes")
    told = cli("progress", tmp_path).err
    assert "notes.txt: it holds no hand" in told
    assert "these hands have 小明" in told


@pytest.mark.parametrize("lang", ["en", "zh-HK"])
@pytest.mark.parametrize(("course", "number"), [("mcr", 1), ("mcr", 4), ("mcr", 5), ("hk", 7)])
def test_a_lesson_ends_in_its_exercises(cli, monkeypatch, course, number, lang):
    monkeypatch.setattr("sys.stdin", io.StringIO("skip\n"))
    out = cli("learn", course, number, "--count", 1, "--seed", 1, "--lang", lang).out
    assert f"tingpai learn {course} {number + 1}" in out.splitlines()[-1]
    assert ("0 of 1 right" in out) == (lang == "en")


def test_a_term_is_defined_by_any_of_its_names(cli):
    rows = cli("define", "對對糊", "--rules", "hk").rows
    assert rows == cli("define", "all", "PUNGS", "--rules", "hk").rows
    assert "Under the rules hk it is worth 3 faan." in rows
    assert "legal shanten" in cli("define", "legal shantn").error
