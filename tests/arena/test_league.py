"""Leagues: ratings, new bots, a kill, and the sequential test."""

import json
import random
import subprocess
import sys
import time

import pytest

import tingpai as tp
from tingpai.arena import league as leagues
from tingpai.arena.league import League, play_league, ratings, run_trial
from tingpai.botzone.clock import Clock, clock_for


@pytest.fixture
def league(tmp_path):
    return League(tp.load_rules("botzone"), tmp_path / "league", 1, 6.0, 0, False)


def journals(folder):
    return {path: path.read_bytes() for path in folder.glob("*/walls.jsonl")}


def test_a_new_bot_plays_only_its_own_pairs_and_the_ratings_fit_the_leads(league):
    play_league(league, ["random", "efficiency"], 12)
    before, bots = journals(league.folder), ["value", "efficiency", "random"]
    pairings = play_league(league, bots, 12)
    assert before.items() < journals(league.folder).items() and len(pairings) == 3
    found = ratings(bots, pairings)
    assert list(found) == bots
    assert sum(each.points for each in found.values()) == pytest.approx(0)
    for name in bots:  # Least squares leaves each bot's misses summing to nothing.
        misses = [
            sum(p.leads(name)) / 12 - found[name].points + found[other].points
            for p in pairings
            if name in p.bots
            for other in set(p.bots) - {name}
        ]
        assert sum(misses) == pytest.approx(0, abs=1e-9)


def test_a_pairs_lead_is_the_arenas(league):
    (pairing,) = play_league(league, ["random", "efficiency"], 6)
    seed = json.loads((pairing.folder / "settings.json").read_text())["seed"]
    arena = tp.run_arena(
        ["efficiency", "efficiency", "random", "random"], 6, rules="botzone", seed=seed, workers=0
    )
    assert pairing.lead() == arena.leads[0]


@pytest.mark.parametrize(("lead", "right"), [(0, False), (1, True)])
def test_the_sequential_test_errs_about_once_in_twenty(lead, right):
    rng, verdicts = random.Random(lead), []
    for _ in range(300):
        odds = leagues._log_odds((rng.gauss(lead, 8) for _ in range(10**6)), 1)
        verdicts.append(next(each for _, each in odds if abs(each) >= leagues._BOUND) > 0)
    assert 0.92 <= verdicts.count(right) / 300 < 1


def test_a_clear_gap_stops_the_test_early_either_way(league):
    found = [
        run_trial(league, bots, 3, 1000)[0]
        for bots in (["efficiency", "random"], ["random", "efficiency"])
    ]
    assert [(each.verdict, each.walls) for each in found] == [("better", 50), ("no-better", 50)]


def test_a_league_resumes_after_a_kill_to_the_same_table(tmp_path):
    def command(folder):
        words = ["league", "random", "efficiency", "value", "--walls", "30", "--review", "4"]
        return [
            sys.executable,
            "-m",
            "tingpai",
            *words,
            "--out",
            folder,
            "--workers",
            "1",
            "--json",
        ]

    with subprocess.Popen(command("run"), cwd=tmp_path, stdout=subprocess.DEVNULL) as killed:
        while sum(map(bool, journals(tmp_path / "run").values())) < 2 and killed.poll() is None:
            time.sleep(0.01)
        killed.kill()
    (tmp_path / "other").mkdir()
    resumed, whole = (
        subprocess.check_output(command("run"), cwd=f) for f in (tmp_path, tmp_path / "other")
    )
    assert resumed == whole and killed.returncode
    best, _, worst = json.loads(resumed)["bots"]
    assert (best["name"], worst["win_turn"], best["win_turn"] > 5) == ("value", None, True)
    position = worst["worst"][0]
    words = [word for key in ("hand", "move", "seat") for word in (f"--{key}", str(position[key]))]
    advise = [
        sys.executable,
        "-m",
        "tingpai",
        "advise",
        "--record",
        position["file"],
        *words,
        "--json",
    ]
    choices = json.loads(subprocess.check_output(advise, cwd=tmp_path))["choices"]
    losses = [choices[0]["expected_points"] - each["expected_points"] for each in choices]
    assert pytest.approx(position["loss"]) in losses


@pytest.mark.parametrize(
    ("command", "clock"),
    [
        (["/usr/bin/python3.6", "bot.zip"], Clock(6, 4)),
        (["./bot.py"], Clock(6, 4)),
        (["./bot", "--weights", "a.zip"], Clock(1, 1)),
        (["java", "-jar", "bot.jar"], Clock(3, 3)),
        (["node", "bot.js"], Clock(2, 2)),
    ],
)
def test_the_sites_clock_goes_by_the_language(command, clock):
    assert (clock_for("site", command), clock_for(2.5, command)) == (clock, Clock(2.5, 2.5))
