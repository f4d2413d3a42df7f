"""A player's progress: habits, the cache, the same deals, and the schedule of mistakes."""

import statistics
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

import pytest

import tingpai as tp
from tests.support.damage import each_damage
from tests.support.habits import hands_of
from tests.support.networks import played
from tests.support.sizes import scaled
from tingpai.answers.progress import own_hands, progress_document
from tingpai.coach.progress import library as caching
from tingpai.coach.progress.library import Library
from tingpai.coach.progress.mistakes import drill_of, worst_first
from tingpai.coach.schedule import NEW_A_DAY, Schedule
from tingpai.rules.presets import PRESETS
from tingpai.table.rewinding import game_on_same_wall

NAMES = ("Ann", "b", "c", "d")


def opened(folder, errors=None):
    files = sorted(folder.glob("*.jsonl"))
    return Library(files, folder / "cache", pytest.fail if errors is None else errors.append)


def reviewed(folder):
    library = opened(folder)
    (own,) = own_hands(library.played, {"Ann"}).values()
    list(library.review(own))
    return own


def hands(seeds, bot="efficiency"):
    return [replace(played("botzone", seed, bot), players=NAMES) for seed in seeds]


@pytest.fixture
def counted(monkeypatch):
    """The hands that have been reviewed."""
    seen, digest = [], caching.digest_hands
    monkeypatch.setattr(caching, "digest_hands", lambda shard: seen.extend(shard) or digest(shard))
    return seen


@pytest.mark.quick_cases("mcr-*")
@pytest.mark.parametrize("habit", ["no-defence", "over-claims", "ignores-minimum"])
@pytest.mark.parametrize("rules", ["mcr", "hk-common"])
def test_a_planted_habit_is_named_first(tmp_path, rules, habit):
    tp.write_records(tmp_path / "a.jsonl", hands_of(habit, rules, 48))
    assert progress_document(reviewed(tmp_path), "en")["habits"][0]["key"] == habit


def test_the_figures_are_those_of_the_reviews(tmp_path):
    records = hands(range(6))
    tp.write_records(tmp_path / "a.jsonl", records)
    report = progress_document(reviewed(tmp_path), "en")
    verdicts = [each for record in records for each in tp.review(record, "E").decisions]
    assert sum(each["decisions"] for each in report["losses"]) == len(verdicts)
    assert sum(each["faults"] for each in report["losses"]) == sum(v.is_fault for v in verdicts)
    claims = sum(each["loss"] for each in report["losses"] if each["kind"] == "claim")
    assert 6 * claims == pytest.approx(sum(v.loss for v in verdicts if v.kind == "claim"))
    assert report["results"]["mean"] == statistics.fmean(r.result.scores[0] for r in records)
    low, high = report["overall"]["ci95"]
    ratings = [tp.review(record, "E").seats[0].rating for record in records]
    assert min(ratings) < report["overall"]["rating"] < max(ratings)
    assert low < report["overall"]["rating"] < high


def test_the_rating_rises_when_the_player_improves(tmp_path):
    for name, bot in (("20260301-120000", "master"), ("20260101-120000", "efficiency")):
        tp.write_records(tmp_path / f"{name}.jsonl", hands(range(16), bot))
    before, after = progress_document(reviewed(tmp_path), "en")["periods"]
    assert (before["first"], after["last"]) == ("2026-01-01", "2026-03-01")
    assert before["ci95"][1] < after["rating"] == 100


def test_master_does_on_its_own_deals_just_what_it_did(tmp_path):
    tp.write_records(tmp_path / "a.jsonl", hands(range(6), "master"))
    same = progress_document(reviewed(tmp_path), "en")["same_deals"]
    assert (same["hands"], same["gap"], same["own"]) == (6, 0, same["master"])


@pytest.mark.parametrize("rules", PRESETS)
def test_the_same_moves_on_the_rebuilt_wall_give_the_same_hand(rules):
    for seed in range(scaled(40)):
        game, rng, moves = tp.Game(rules, seed), Random(seed), []
        while not game.is_over:
            moves.append(
                rng.choice([a for a in game.legal_actions() if a.meld] or game.legal_actions())
            )
            game.play(moves[-1])
        again = game_on_same_wall(game.record, rng)
        for move in moves:
            again.play(move)
        assert again.record == game.record


def test_a_wall_is_rebuilt_from_an_online_record_too(reference_data):
    for record in tp.read_records(reference_data / "records" / "tziakcha"):
        game = game_on_same_wall(record, Random(0))
        assert game.record.deal == record.deal


def test_one_match_from_two_sites_counts_once(reference_data, tmp_path):
    names = "tziakcha/session.json", "salasasa/match.json"
    library = Library([reference_data / "records" / name for name in names], tmp_path, pytest.fail)
    assert list(library.players().values()) == [16] * 4


def test_a_new_hand_costs_one_review(tmp_path, counted, monkeypatch):
    records = hands(range(4))
    tp.write_records(tmp_path / "a.jsonl", records[:3])
    first = progress_document(reviewed(tmp_path), "en")
    with monkeypatch.context() as patch:
        patch.setattr(caching, "read_records", pytest.fail)
        assert progress_document(reviewed(tmp_path), "en") == first
    tp.write_records(tmp_path / "a.jsonl", records)
    tp.write_records(tmp_path / "copy.jsonl", records[:2])
    assert (len(reviewed(tmp_path)), len(counted)) == (4, 4)


def test_other_judges_review_again(tmp_path, counted, monkeypatch):
    tp.write_records(tmp_path / "a.jsonl", hands([0]))
    reviewed(tmp_path)
    monkeypatch.setattr(caching, "judges_stamp", lambda: "other")
    reviewed(tmp_path)
    assert len(counted) == 2


@each_damage
def test_a_damaged_cache_is_made_again(tmp_path, damage):
    tp.write_records(tmp_path / "a.jsonl", hands([0]))
    report = progress_document(reviewed(tmp_path), "en")
    damage(next((tmp_path / "cache").iterdir()))
    assert progress_document(reviewed(tmp_path), "en") == report


def test_a_bad_hand_is_told_every_time_and_hides_no_other(tmp_path):
    tp.write_records(path := tmp_path / "a.jsonl", hands([0, 1]))
    path.write_text(path.read_text().replace('["E","discard', '["S","discard', 1))
    for _ in range(2):
        library = opened(tmp_path, errors := [])
        assert (len(errors), library.players()["Ann"]) == (1, 1)


def test_mistakes_are_that_players_worst_first(tmp_path):
    tp.write_records(tmp_path / "a.jsonl", [record := hands([1])[0]])
    drills = [drill_of(hand, key) for key, hand in worst_first(reviewed(tmp_path)).items()]
    assert [(each.view.hand, each.first_played) for each in drills] == [
        (each.view.hand, each.played.move) for each in tp.review(record, "E").seats[0].mistakes
    ]
    assert drills


NOW = datetime(2026, 1, 1, 20, tzinfo=UTC)


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_missed(tmp_path):
    times = [NOW]
    for _ in range(4):
        assert Schedule(tmp_path, times[-1]).queue(["a"]) == ["a"]
        times.append(Schedule(tmp_path, times[-1]).note("a", True))
        assert Schedule(tmp_path, times[-1] - timedelta(days=1)).queue(["a"]) == []
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert gaps == sorted(set(gaps)) and gaps[0] >= timedelta(days=1)
    assert Schedule(tmp_path, times[-1]).note("a", False) - times[-1] < gaps[-2]


def test_a_day_has_an_end_and_a_second_answer_changes_nothing(tmp_path):
    keys, schedule = list(map(str, range(25))), Schedule(tmp_path, NOW)
    assert schedule.queue(keys) == keys[:NEW_A_DAY]
    dues = [schedule.note(key, key != "3") for key in keys[:NEW_A_DAY]]
    assert (schedule.queue(keys), schedule.note("3", True)) == ([], dues[3])
    assert Schedule(tmp_path, schedule.next_due(keys)).queue(keys) == ["3", *keys[10:20]]


@each_damage
def test_a_damaged_schedule_is_named_and_left_alone(tmp_path, damage):
    Schedule(tmp_path, NOW).note("a", True)
    damage(tmp_path / "mistakes.json")
    (tmp_path / "mistakes.json").touch()  # One that is missing is only a fresh start.
    with pytest.raises(tp.TingpaiError, match=r"mistakes\.json"):
        Schedule(tmp_path, NOW)
