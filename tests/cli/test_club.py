"""`score` without tiles, `sheet` and `tournament`."""

import csv
import shlex
from pathlib import Path

import pytest


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: cli(*shlex.split(line))


def test_a_total_is_paid(run):
    found = run("score --total 12 --seat S --discarder W --json").json
    assert (found["hand"], found["legal"], found["payments"]) == (None, True, [-8, 36, -20, -8])
    assert not run("score --total 七 --json").json["legal"]
    assert run("score --total 20 --rules hk-common --json").json["total"] == 13
    assert "one of its total" in run("score 123m --total 8").error


def test_exclusions_are_applied_and_explained(run):
    found = run("score --patterns '清一色, No Honors, 花牌x2' --self-drawn --json").json
    assert (found["total"], found["payments"]) == (27, [105, -35, -35, -35])
    assert [(each["name"], each["because"]) for each in found["not_counted"]] == [
        ("No Honors", "Full Flush already covers it")
    ]


def test_a_sheet_is_kept_corrected_and_settled(run):
    run("sheet new f.json Ann Bo =Cy 阿迪 --stake 0.5")
    run("sheet win f.json bo --from 阿迪 --total 9")
    run("sheet foul f.json E")
    run("sheet win f.json Ann --self-drawn --patterns 'Half Flush, Dragon Pung'")
    assert run("sheet penalty f.json Ann 5 --to-each --json").json["totals"] == [28, -19, -20, -29]
    assert run("sheet draw f.json --replace 1 --json").json["totals"] == [36, -52, -12, -12]
    assert "Next: East 3, and =Cy deals" in run("sheet show f.json").rows
    assert "Bo pays the club 20.0" in run("sheet end f.json").rows
    assert "the match is over" in run("sheet draw f.json").error
    run("sheet show f.json --csv f.csv")
    rows = list(csv.reader(Path("f.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[0][2:], rows[-1][2:]) == (
        ["Ann", "Bo", "'=Cy", "阿迪"],
        ["36", "-52", "-12", "-12"],
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sheet new f.json A B C D", "exists already"),
        ("sheet new g.json A B C a", "two players are named"),
        ("sheet win f.json Eve --self-drawn --total 8", "nobody here is named 'Eve'"),
        ("sheet win f.json Ann --total 8", "--self-drawn"),
        ("sheet win f.json Ann --self-drawn --total 3", "under the minimum"),
        ("sheet remove f.json 2", "there is no entry 2"),
        ("sheet show f.json --csv f.json", "f.json"),
    ],
)
def test_a_refusal_leaves_the_sheet_as_it_was(run, line, words):
    run("sheet new f.json Ann Bo Cy Di")
    before = Path("f.json").read_bytes()
    assert words in run(line).error
    assert Path("f.json").read_bytes() == before


def test_a_second_winner_joins_the_first(run):
    run("sheet new f.json Ann Bo Cy Di --rules hk-common")
    one = run("sheet win f.json Bo --from Ann --total 3 --json").json["totals"][1]
    assert run("sheet win f.json Di --same-tile --total 3 --json").json["totals"] == [
        -2 * one,
        one,
        0,
        one,
    ]


def test_a_season_takes_in_newcomers_and_ranks_finished_tables(run):
    Path("first.txt").write_text("Ann\nBo\nCy\n")
    Path("second.txt").write_text("bo\nCy\nDi\nEve\n")
    (table,) = run("tournament new club first.txt --rounds 1 --json").json["rounds"][0]
    assert sorted(table["players"]) == ["Ann", "Bo", "Cy", "Substitute 1"]
    run("tournament add club --players second.txt")
    for round, total in ((1, 8), (2, 20)):
        run(f"sheet win club/round-{round}-table-1.json Bo --from Cy --total {total}")
    run("sheet end club/round-1-table-1.json")
    standings = run("tournament show club --json").json["standings"]
    assert [tuple(row.values()) for row in standings] == [
        (1, "Bo", 1, 4, 32, 1),
        (2, "Ann", 1, 1.5, -8, 0),
        (3, "Cy", 1, 0, -16, 0),
        (4, "Di", 0, 0, 0, 0),
        (4, "Eve", 0, 0, 0, 0),
    ]
    Path("club/round-2-table-1.json").write_text("{")
    assert "cannot read round-2-table-1.json" in " ".join(run("tournament show club").rows)
