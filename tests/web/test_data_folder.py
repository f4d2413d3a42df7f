"""Whatever lies in the data folder is listed or explained, and changes to it lose nothing."""

import os
from dataclasses import replace
from urllib.parse import quote

import pytest

import tingpai as tp
from tests.support.api import connect, play_out, start_game, step
from tests.support.networks import played
from tingpai.records.native import hand_text


@pytest.fixture
def client(tmp_path):
    with connect(tmp_path) as client:
        yield client


def save(client, name, minimum, **more):
    wanted = {"name": name, "extends": "hk", "changes": {"minimum": minimum}}
    return client.post("/house-rules", json=wanted | more)


def minimums(client):
    return {e["name"]: e["minimum"] for e in client.get("/rule-sets").json() if not e["preset"]}


def faults(client, route):
    listed = client.get(route, params={"faulty": True}).json()
    return {each["id"]: each["error"] for each in listed if "error" in each}


def test_a_taken_name_is_refused_on_request_and_else_replaced_as_released(client):
    save(client, "club", 2)
    assert save(client, "club", 3, replace=False).status_code == 409
    assert minimums(client) == {"club": 2}
    assert save(client, "club", 4).status_code == 201
    assert minimums(client) == {"club": 4}


def test_house_rules_are_renamed_and_deleted_and_their_games_go_on(client):
    save(client, "old", 2), save(client, "other", 1)
    game = start_game(client, rules="old")
    assert save(client, "other", 3, renames="old", replace=False).status_code == 409
    assert save(client, "新", 3, renames="absent").status_code == 404
    assert save(client, "新", 3, renames="old", replace=False).status_code == 201
    assert minimums(client) == {"新": 3, "other": 1}
    assert client.delete("/house-rules", params={"name": "新"}).status_code == 204
    assert client.delete("/house-rules", params={"name": "hk"}).status_code == 404
    assert minimums(client) == {"other": 1}
    assert play_out(client, game)["rules"] == "old"


def test_a_file_put_there_by_hand_is_replaced_and_not_shadowed(client, tmp_path):
    (tmp_path / "rules/a.toml").write_text('extends = "hk"\nname = "club"\nminimum = 2')
    shown = client.get("/rules?name=club").json()
    assert (shown["has_file"], shown["form"]) == (True, None)
    assert save(client, "club", 3, replace=False).status_code == 409
    save(client, "club", 3)
    assert (minimums(client), faults(client, "/rule-sets")) == ({"club": 3}, {})


def test_the_form_does_not_open_a_file_of_which_it_would_lose_a_part(client, tmp_path):
    save(client, "club", 2)
    (file,) = (tmp_path / "rules").iterdir()
    file.write_text(file.read_text() + "[fouls]\nfalse_win = { to_each = 5 }\n")
    assert client.get("/rules?name=club").json()["form"] is None


def test_rules_given_to_the_server_are_not_saved_over(tmp_path):
    given = replace(tp.load_rules("hk"), name="club")
    client = connect(tmp_path, [given])
    assert "choose another name" in save(client, "club", 3).json()["error"]


def test_each_rule_file_that_is_not_offered_says_why(client, tmp_path):
    files = {
        "good.toml": 'extends = "hk"\nminimum = 2',
        "heir.toml": 'extends = "good.toml"',
        "twin.toml": 'extends = "hk"\nname = "good"',
        "slip.toml": 'extends = "hk"\nminimun = 2',
        "notepad.toml.txt": 'extends = "hk"',
    }
    for name, text in files.items():
        (tmp_path / "rules" / name).write_text(text)
    (tmp_path / "rules/gone.toml").symlink_to("nowhere")
    assert minimums(client) == {"good": 2, "heir": 2}
    found = faults(client, "/rule-sets")
    assert set(found) == {"twin.toml", "slip.toml", "notepad.toml.txt", "gone.toml"}
    assert "line 2" in found["slip.toml"]
    assert "good.toml has the name" in found["twin.toml"]
    (tmp_path / "rules/good.toml").write_text('extends = "hk"\nminimum = 3\n')
    assert minimums(client) == {"good": 3, "heir": 3}


@pytest.mark.parametrize("earlier", [0, 1])
def test_undo_takes_the_ending_out_of_the_record(client, tmp_path, earlier):
    state = play_out(client, start_game(client, match=True))
    for _ in range(earlier):
        state = play_out(client, step(client, state, "next"))
    file = tmp_path / f"games/{state['id']}.jsonl"
    state = step(client, state, "undo")
    assert (len(list(tp.read_records(file))) if file.exists() else 0) == earlier
    play_out(client, state)
    assert len(list(tp.read_records(file))) == earlier + 1


@pytest.mark.parametrize(
    "name",
    ["星期六.jsonl", "a b.c #1%?.jsonl", "upload-1.jsonl", "old.jsonl.gz", "x" * 90 + ".jsonl"],
)
def test_a_record_of_any_name_is_listed_and_served(client, tmp_path, name):
    tp.write_records(tmp_path / "games" / name, played("hk", 1, "efficiency"))
    (listed,) = client.get("/records").json()
    assert listed["name"] == name.removesuffix(".jsonl")
    response = client.get(f"/records/{quote(listed['id'])}/file")
    assert response.text == hand_text(played("hk", 1, "efficiency"))
    assert quote(listed["id"]) in response.headers["Content-Disposition"]


def test_a_file_with_no_time_in_its_name_is_sorted_by_its_own(client, tmp_path):
    for name in ("20200101-120000-ab", "zz", "20220101-120000-ab"):
        tp.write_records(tmp_path / f"games/{name}.jsonl", played("hk", 1, "efficiency"))
    os.utime(tmp_path / "games/zz.jsonl", (1_620_000_000,) * 2)  # in 2021
    assert [each["id"][:4] for each in client.get("/records").json()] == ["2022", "zz", "2020"]


def test_one_bad_file_breaks_no_list(client, tmp_path):
    game = play_out(client, start_game(client))
    (tmp_path / "sittings/torn.json").write_text("{")
    (tmp_path / "games/notes.jsonl").write_text("not a record")
    (tmp_path / "games/gone.jsonl").symlink_to("nowhere")
    for route in ("/games", "/records"):
        assert [each["id"] for each in client.get(route).json()] == [game["id"]]
    assert "torn.json is damaged" in faults(client, "/games")["torn"]
    assert set(faults(client, "/records")) == {"gone"}
    listed = {each["id"]: each for each in client.get("/records?faulty=true").json()}
    assert "holds no hand" in listed["notes"]["errors"][0]
    assert client.delete("/games/torn").status_code == 204


def test_half_a_surrogate_pair_spoils_only_its_own_character(client, tmp_path):
    record = replace(played("hk", 1, "efficiency"), players=("Ann\ud83d", "b", "c", "d"))
    text = hand_text(replace(record, name="\udc00"))
    (tmp_path / "games/cut.jsonl").write_text(text)
    upload = client.post("/records", content=text + '{"tingpai":1,"rules":"\\ud83d"}\n').json()
    for listed in (upload, *client.get("/records").json()):
        assert listed["hands"][0]["players"][0][:-1] == "Ann"
        for part in ("", "/file", "/hands/1", "/hands/1/page"):
            assert client.get(f"/records/{listed['id']}{part}").status_code == 200


def test_uploads_are_listed_under_their_own_names(client):
    for seed, name in enumerate(("first.jsonl", "第二.jsonl"), 1):
        text = hand_text(played("hk", seed, "efficiency"))
        client.post("/records", params={"name": name}, content=text)
    listed = client.get("/records?uploads=true").json()
    assert [each["name"] for each in listed] == ["第二.jsonl", "first.jsonl"]
    assert client.get("/records").json() == []
