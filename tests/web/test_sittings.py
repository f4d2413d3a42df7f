"""Whole matches, and the exercises that are made from one's own games."""

from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.api import connect, play_out, start_game, step, store_match
from tests.support.networks import played
from tingpai.records.native import hand_text


@pytest.fixture
def client(tmp_path):
    with connect(tmp_path) as client:
        yield client


def test_a_match_changes_seats_after_a_round_and_one_begun_without_does_not(client, tmp_path):
    mcr = tp.load_rules("mcr")
    released = replace(mcr, play=replace(mcr.play, seating=(), table_points=()))
    for rules, seat, changed in ((mcr, "S", True), (released, "E", False)):
        fourth = client.get(f"/games/{store_match(tmp_path, rules, 4)}").json()
        fifth = step(client, fourth, "next")
        assert (fourth["changed_seats"], fourth["table_points"]) == (False, [])
        assert (fifth["seat"], fifth["changed_seats"]) == (seat, changed)
        assert fifth["table"]["players"]["ESWN".index(seat)]["score"] == fourth["points"]


def test_table_points_come_at_the_end_of_a_match_and_not_of_one_hand(client, tmp_path):
    mcr = tp.load_rules("mcr")
    name = store_match(tmp_path, replace(mcr, play=replace(mcr.play, rounds=2)), 8)
    state = client.get(f"/games/{name}").json()
    scores = [player["score"] for player in state["table"]["players"]]
    assert [points for _, points in sorted(zip(scores, state["table_points"], strict=True))] == [
        0,
        1,
        2,
        4,
    ]
    assert play_out(client, start_game(client))["table_points"] == []


def test_a_mistake_keeps_its_key_when_other_hands_end(client, tmp_path):
    def add(name, record):
        own = replace(record, players=("you", "b", "c", "d"))
        tp.write_records(tmp_path / f"games/{name}.jsonl", own)

    def marked():
        route = f"/drills/mistakes/0?mistake={asked['mistake']}"
        assert client.get(route).json()["position"] == asked["position"]
        return client.post(route, json={"answer": None}).json()

    add("20200101-000000", played("hk", 1, "efficiency"))
    asked = client.get("/drills/mistakes/0").json()
    before = marked()
    add("20200102-000000", played("mcr", 1, "efficiency"))
    assert (marked(), asked["rules"]) == (before, "hk")
    assert client.get("/drills/mistakes/0").json()["mistake"] != asked["mistake"]
    assert marked() == before
    (tmp_path / "games/20200101-000000.jsonl").unlink()
    assert client.get(f"/drills/mistakes/0?mistake={asked['mistake']}").status_code == 404


def test_progress_is_reviewed_a_little_at_a_time_and_its_mistakes_have_an_end(client):
    hands = [replace(played("mcr", n, "efficiency"), players=("Ann", *"bcd")) for n in range(40)]
    client.post("/records", content="".join(map(hand_text, hands)).encode())
    unnamed = client.get("/progress").json()
    assert (unnamed["report"], unnamed["players"][0]) == (None, {"name": "Ann", "hands": 40})
    own = {"player": "Ann"}
    first, second = (client.get("/progress", params=own).json() for _ in range(2))
    assert (first["pending"], second["pending"], second["report"]["overall"]["hands"]) == (8, 0, 40)
    counts, key = [], None
    while key or not counts:
        asked = client.get(
            "/drills/mistakes/0", params=own | ({"mistake": key} if key else {})
        ).json()
        client.post(
            "/drills/mistakes/0", params=own | {"mistake": asked["mistake"]}, json={"answer": None}
        )
        counts.append(asked["mistakes_left"])
        key = asked["next_mistake"]
    assert counts == list(range(second["mistakes_due"], 0, -1)) and len(counts) == 10
    assert "comes back on" in client.get("/drills/mistakes/0", params=own).json()["error"]


def test_the_scoring_drill_reads_a_total_in_words(client):
    def answer(text):
        return client.post("/drills/score/5?rules=hk", json={"answer": text})

    total = answer(None).json()["score"]["total"]
    marks = [answer(f"{numeral}番").json()["right"] for numeral in "零一二三四五六七八九十"]
    assert marks == [number == total for number in range(11)]
    assert answer("many").status_code == 400


def test_a_saved_review_names_the_rules(client):
    game = play_out(client, start_game(client, rules="korean"))
    assert "korean rules" in client.get(f"/records/{game['id']}/hands/1/page").text
