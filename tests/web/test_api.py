import gzip
import json
import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.api import connect
from tests.support.networks import played
from tingpai.answers.advice import AdviceQuestion
from tingpai.answers.score import WinQuestion
from tingpai.answers.waits import WaitsQuestion
from tingpai.app.store import Store
from tingpai.locales.phrases import PHRASES
from tingpai.records.native import hand_text
from tingpai.rules.presets import PRESETS
from tingpai.web import app

HAND = "123m456p789s23sEE"


@pytest.fixture
def client(tmp_path):
    with connect(tmp_path) as client:
        yield client


def start(client, **options):
    response = client.post("/games", json={"seed": 1, "bots": ["efficiency"] * 3, **options})
    assert response.status_code == 201
    return response.json()


def answer(client, state, step="moves", **details):
    if step == "moves":
        details.setdefault("move", state["moves"][0]["move"])
    return client.post(
        f"/games/{state['id']}/{step}", json={"revision": state["revision"], **details}
    )


def finish(client, state):
    while state["moves"]:
        state = answer(client, state).json()
    return state


@pytest.mark.quick_cases("botzone")
@pytest.mark.parametrize("rules", PRESETS)
def test_a_hand_plays_to_the_end_that_its_record_replays_to(client, tmp_path, rules):
    state = start(client, rules=rules, seat="W", bots=["random", "dfs", "master"])
    assert client.get(f"/records/{state['id']}/file").status_code == 404
    assert client.get(f"/records/{state['id']}/hands/1").status_code == 404
    state = finish(client, state)
    (tmp_path / "game.jsonl").write_bytes(client.get(f"/records/{state['id']}/file").content)
    (record,) = tp.read_records(tmp_path / "game.jsonl")
    assert record.players == ("dfs", "master", "you", "random")
    assert list(tp.replay(record).scores) == state["ending"]["scores"]
    assert client.get("/games").json()[0]["is_over"]


@pytest.mark.parametrize("rules", ["mcr", "taiwanese"])
def test_no_answer_holds_a_hidden_tile(client, tmp_path, rules):
    """Every tile that an answer names, counted, must be one that the seat can see."""
    state = start(client, rules=rules, seed=2)
    while state["moves"]:
        view = Store(tmp_path).sitting(state["id"]).view
        for table in [*state["frames"], state["table"]]:
            for player in table["players"]:
                assert (player["tiles"] is None) == (player["seat"] != "E")
                assert all(
                    meld["concealed"] == (not meld["tiles"]) or player["seat"] == "E"
                    for meld in player["melds"]
                )
        visible = {*view.hand.tiles, *view.seen, *(e.action.tile for e in view.events if e.action)}
        visible |= {tile for meld in view.hand.melds for tile in meld.tiles}
        text = json.dumps({**state, "id": "", "started": ""})
        assert set(re.findall(r'"([1-9][mps]|[CFP])"', text)) <= set(map(str, visible))
        assert "seed" not in text
        state = answer(client, state).json()
    assert len(state["ending"]["hands"]) == len(state["ending"]["wins"]) <= 1


def test_the_frames_show_each_move_once(client):
    state = start(client, seat="N")
    told = [frame["last"]["text"] for frame in state["frames"]]
    while state["moves"]:
        state = answer(client, state).json()
        told += [frame["last"]["text"] for frame in state["frames"]]
    assert told == [event["text"] for event in state["log"] if event["kind"] != "overruled"]


def test_a_repeated_or_illegal_move_changes_nothing(client):
    state = start(client)
    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda _: answer(client, state).status_code, range(6)))
    assert sorted(statuses) == [200] + [409] * 5
    now = client.get(f"/games/{state['id']}").json()
    for move in ("declare 1m", "nonsense"):
        assert answer(client, now, move=move).status_code == 400
    assert answer(client, now, "next").json() == {"error": "the hand is not over"}
    assert client.get(f"/games/{state['id']}").json() == now


def test_undo_and_the_coach(client):
    first = start(client)
    assert answer(client, first, "undo").status_code == 400
    best = client.get(f"/games/{first['id']}/advice?lang=zh-Hans").json()["choices"][0]
    assert not best["reason"].isascii()
    after = answer(client, first, move=best["move"], coach=True).json()
    assert after["verdict"]["grade"] == "best"
    back = answer(client, after, "undo").json()
    assert (back["table"], back["moves"]) == (first["table"], first["moves"])


def test_a_match_goes_on_after_a_restart_and_keeps_its_live_hand_back(client, tmp_path):
    ended = finish(client, start(client, match=True))
    second = answer(client, ended, "next").json()
    assert (second["hand_number"], second["seat"], second["points"]) == (2, "N", ended["points"])
    with connect(tmp_path) as again:
        assert again.get(f"/games/{second['id']}").json() == second | {"frames": []}
        assert len(again.get(f"/records/{second['id']}").json()["hands"]) == 1
        assert again.get(f"/records/{second['id']}/hands/2").status_code == 404
        assert again.delete(f"/games/{second['id']}").status_code == 204
        assert again.get("/games").json() == again.get("/records").json() == []


def test_a_failed_save_loses_nothing_and_a_damaged_game_is_named(client, tmp_path, monkeypatch):
    state = start(client)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert answer(client, state).status_code == 507
    assert answer(client, state).status_code == 200
    (tmp_path / f"sittings/{state['id']}.json").write_text("{")
    assert "is damaged" in client.get(f"/games/{state['id']}").json()["error"]
    assert client.get("/games").json() == []


def test_hands_are_answered_as_the_library_answers_them(client):
    assert client.post("/score", json={"hand": HAND, "win": "4s"}).json()["total"] == 10
    assert client.post("/waits", json={"hand": HAND}).json()["useful"] == ["1s", "4s"]
    assert client.post("/advise", json={"hand": HAND + "9p"}).json()["choices"][0]["tile"] == "9p"
    found = client.post("/analysis", json={"hand": HAND + "9p", "seen": "44s", "draws": 5}).json()
    assert (found["odds_after"], found["odds"]["outs"], len(found["odds"]["curve"])) == ("9p", 6, 5)
    offered = client.post("/analysis", json={"hand": HAND, "offer": "4s", "left": "[111p]"}).json()
    assert (offered["score"]["total"], offered["advice"]["bot"]) == (10, "master")
    short = client.post("/analysis", json={"hand": "[CCC] 一二三万"}).json()
    assert short["read"]["hand"]["tiles"] == ["1m", "2m", "3m"]
    assert short["error"]


def test_an_upload_is_reviewed_and_its_bad_hands_are_named(client):
    record = played("hk", 1, "efficiency")
    text = hand_text(record) + hand_text(record).replace("discard", "discord")
    uploaded = client.post("/records", content=gzip.compress(text.encode())).json()
    assert len(uploaded["hands"]) == len(uploaded["errors"]) == 1
    assert uploaded["errors"][0].startswith("the file, line ")
    review = client.get(f"/records/{uploaded['id']}/hands/1").json()
    assert len(review["frames"]) == len(record.events) + 1
    for decision, verdict in zip(review["decisions"], tp.review(record).decisions, strict=True):
        player = review["frames"][decision["events_before"]]["players"][verdict.seat]
        assert (player["tiles"], decision["loss"]) == (
            [*map(str, verdict.view.hand.tiles)],
            verdict.loss,
        )
    assert "holds no hand" in client.post("/records", content=b"hello").json()["error"]


def test_a_drill_holds_no_answer_until_it_is_answered(client):
    assert client.get("/drills/mistakes/0").status_code == 404
    finish(client, start(client))
    for kind in ("discard", "waits", "score", "mistakes"):
        question = client.get(f"/drills/{kind}/5?rules=hk")
        assert not re.search('"(total|best|waits|choices)":', question.text)
        # An answered mistake changes its place, so the page names it by its key.
        key = question.json()["mistake"]
        route = f"/drills/{kind}/5?rules=hk" + (f"&mistake={key}" if key else "")
        shown = client.post(route, json={"answer": None}).json()
        if kind == "waits":
            right = " ".join(wait["tile"] for wait in shown["waits"]["waits"])
        else:
            right = (
                str(shown["score"]["total"])
                if shown["score"]
                else shown["verdict"]["choices"][0]["move"]
            )
        assert not shown["right"]
        assert client.post(route, json={"answer": right}).json()["right"]


def test_house_rules_are_saved_as_a_file_that_the_library_reads(client, tmp_path):
    name = '周五 "club"/../x'
    wanted = {"name": name, "extends": "hk", "changes": {"minimum": 3, "patterns.all_pungs": False}}
    assert client.post("/house-rules", json=wanted).status_code == 201
    (tmp_path / "club.toml").write_bytes(
        client.get("/house-rules/file", params={"name": name}).content
    )
    rules = tp.load_rules(tmp_path / "club.toml")
    assert (rules.name, rules.minimum, "all_pungs" in rules.patterns) == (name, 3, False)
    assert (
        client.get("/rules", params={"name": name}).json()["form"]["changes"] == wanted["changes"]
    )
    assert start(client, rules=name)["rules"] == name
    for changes, words in (
        ({"minimum": 9}, "minimum"),
        ({"extends": "club.toml"}, "not a setting"),
    ):
        assert (
            words in client.post("/house-rules", json=wanted | {"changes": changes}).json()["error"]
        )
    (kept,) = (tmp_path / "rules").iterdir()
    assert tomllib.loads(kept.read_text(encoding="utf-8"))["minimum"] == 3


def test_no_request_can_name_a_file(client, tmp_path):
    (tmp_path / "club.toml").write_text('extends = "hk"')
    (tmp_path / "secret.jsonl").write_text(hand_text(played("hk", 1, "efficiency")))
    path = str(tmp_path / "club.toml")
    assert client.post("/waits", json={"hand": HAND, "rules": path}).status_code == 404
    assert (
        client.post("/house-rules", json={"name": "x", "extends": path, "changes": {}}).status_code
        == 400
    )
    assert client.post("/games", json={"bots": ["cmd:true"] * 3}).status_code == 422
    assert client.get("/records/..%2Fsecret").status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test:8144"},
        {"Host": "127.0.0.1.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.post("/games", json={}, headers=headers).status_code == 403
    assert client.get("/games", headers={"Origin": "http://127.0.0.1:8144"}).json() == []


def test_what_is_too_large_is_refused_with_the_limit(client):
    stated = client.post("/records", content=bytes(20_000_001))
    streamed = client.post("/waits", content=(b" " * 60_000 for _ in range(2)))
    assert (stated.status_code, streamed.status_code) == (413, 413)
    assert "20 MB" in stated.json()["error"]
    assert "default-src 'none'" in stated.headers["Content-Security-Policy"]


def test_the_census_finds_hands_by_wait(client):
    census = client.get("/census?waits=258&limit=3").json()
    assert (census["hands"], census["gates"]["8"]["hands"]) == (93600, 16)
    for hand in census["listed"]:
        assert [str(wait.tile) for wait in tp.waits(hand["hand"], "hk-association").waits] == hand[
            "waits"
        ]


def test_openapi_describes_every_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert all(path.startswith("/api/v1/") for path in paths)
    manual = (Path(__file__).parents[2] / "docs/web.md").read_text(encoding="utf-8")
    assert [path for path in paths if f"`{path.removeprefix('/api/v1')}`" not in manual] == []


def test_every_phrase_that_the_pages_name_exists():
    scripts = [
        *Path(app.__file__).parent.glob("static/p*/**/*.js"),
        Path(app.__file__).parent / "static/app.js",
    ]
    text = "".join(path.read_text(encoding="utf-8") for path in scripts)
    groups = "|".join({key.partition(".")[0] for key in PHRASES} - {"setting"})
    named = set(re.findall(rf'"((?:{groups})\.[\w.-]+)"', text))
    assert len(named) > 100
    assert {key for key in named - set(PHRASES) if f"setting.{key}" not in PHRASES} == set()


@pytest.mark.parametrize(
    ("question", "route"),
    [(WinQuestion, "Score"), (WaitsQuestion, "Waits"), (AdviceQuestion, "Advise")],
)
def test_a_route_takes_every_option_of_its_command(client, question, route):
    options = {entry.name.rstrip("_") for entry in fields(question)} - {"lang", "style"}
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert set(schemas[f"{route}Request"]["properties"]) == options


def test_no_schema_leaves_a_value_or_a_key_open(client):
    text = client.get("/openapi.json").text
    assert '"additionalProperties":true' not in text and '"items":{}' not in text
    schemas = json.loads(text)["components"]["schemas"]
    untyped = [
        (name, key)
        for name, schema in schemas.items()
        for key, value in schema["properties"].items()
        if not {"type", "$ref", "anyOf"} & set(value)
    ]
    assert untyped == [] and "left" in schemas["WaitDocument"]["required"]


@pytest.mark.parametrize(
    ("route", "body", "place"),
    [
        ("/games?limit=101", None, "limit"),
        ("/drills/score/-1", None, "number"),
        ("/rules?name=" + "x" * 101, None, "name"),
        ("/games", {"seed": -1}, "seed"),
        ("/games", {"sead": 1}, "sead"),
        ("/advise", {"hand": HAND, "draws": 101}, "draws"),
        ("/waits", {"hand": "1" * 2001}, "hand"),
        ("/waits", {}, "hand"),
    ],
)
def test_the_bounds_of_a_call_are_kept(client, route, body, place):
    response = client.request("GET" if body is None else "POST", route, json=body)
    assert (response.status_code, response.json()["error"].partition(":")[0]) == (422, place)


def test_an_analysis_tells_ones_own_declaration_from_an_opponents(client):
    def analyse(**options):
        return client.post("/analysis", json={"rules": "korean", **options}).json()

    won = {"hand": "123456789m123pEE", "self_drawn": True}
    assert analyse(**won, declared=True)["score"]["total"] > analyse(**won)["score"]["total"]
    table = {"hand": "123456789m149pEN", "left": "1p 9m W"}
    calm, warned = (
        analyse(**table, declared_by=who)["advice"]["opponents"][2] for who in ("", "left")
    )
    assert warned["ready"] > 0.9 > 0.3 > calm["ready"]
