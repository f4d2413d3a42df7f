"""Who may call each route once the server is on a network. All of it runs in this process."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from tests.support.api import NAMES, REQUESTS, STREAMS, WIN, furnish, furnish_club
from tingpai.web.app import create_app

ADDRESS = "http://127.0.0.1:8144/"
ROUTES = [*REQUESTS, *((route, {}, None) for route in STREAMS)]
TOOLS = re.compile(
    r"\S+ /(score|waits|advise|analysis|pad|drills|rule-sets|rules|words|census|courses|access)"
)


class Club:
    def __init__(self, folder):
        self.app = create_app(folder, (), ADDRESS)
        self.host = self.holding(self.app.state.keys.key_to("host"))
        self.places = furnish(self.host) | furnish_club(self.host)
        self.others = furnish_club(self.host)
        self._guests = 0

    def holding(self, key, address="host"):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return TestClient(self.app, f"{ADDRESS}api/v1", headers=headers, client=(address, 1))

    def invitation(self, kind, name=""):
        link = self.host.get(f"/invitations/{kind}", params={"name": name}).json()["link"]
        return re.search("key=([^#]+)", link)[1]

    def opened_by(self, key, refusal, skipped=()):
        """The routes that do not refuse a key. Each call comes from an address of its own."""
        found = set()
        for route, query, body in ROUTES:
            method, path = route.split()
            self._guests += 1
            client = self.holding(key, f"guest {self._guests}")
            path = path.format(**self.places | {"kind": "host" if "invit" in path else "waits"})
            if (
                route in skipped
                or client.request(method, path, params=query, json=body).status_code != refusal
            ):
                found.add(route)
        return {route for route in found if refusal == 401 or not TOOLS.match(route)}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    return Club(tmp_path_factory.mktemp("club"))


def test_every_route_is_tried_here(club):
    paths = club.host.get("/openapi.json").json()["paths"]
    described = {
        f"{m.upper()} {path.removeprefix('/api/v1')}" for path in paths for m in paths[path]
    }
    assert described == {route for route, _, _ in ROUTES}


def test_nothing_answers_a_missing_or_a_wrong_key(club):
    guest = club.invitation("guest")
    assert len(guest.partition("~")[2]) * 4 >= 128
    for key in (None, "host~" + "0" * 32, guest.replace("guest", "host"), guest[:-1]):
        assert club.opened_by(key, 401) == set()
    for path in ("", "static/app.js", "api/v1/openapi.json"):
        assert club.holding(None).get(ADDRESS + path).status_code == 401


def test_a_guest_has_the_tools_and_none_of_the_hosts_files(club):
    key = club.invitation("guest")
    assert club.opened_by(key, 403) == set()
    guest = club.holding(key)
    assert guest.post("/score", json={"total": 8}).json()["legal"]
    assert all(each["preset"] for each in guest.get("/rule-sets").json())
    assert guest.get("/rules?name=club").status_code == 404
    assert guest.get("/drills/mistakes/0").status_code == 404
    assert club.host.get("/drills/mistakes/0").status_code == 200


@pytest.mark.parametrize(
    ("kind", "opened"),
    [
        ("sheet", r"(GET|POST) /sheets/\{sheet\}.*"),
        ("tournament", r"GET /tournaments/\{tournament\}.*"),
        ("table", r"GET /tables/\{table\}|POST /tables/\{table\}/seats"),
    ],
)
def test_an_invitation_opens_one_thing(club, kind, opened):
    wanted = {route for route, _, _ in ROUTES if re.fullmatch(opened, route)}
    own = club.invitation(kind, club.places[kind])
    assert club.opened_by(own, 403, wanted & set(STREAMS)) == wanted
    assert club.opened_by(club.invitation(kind, club.others[kind]), 403) == set()


def test_a_seat_opens_only_to_its_own_key(club):
    table = club.places["table"]
    key = (
        club.holding(club.invitation("table", table))
        .post(f"/tables/{table}/seats", json={"name": "Cy"})
        .json()
    )
    seat = f"/tables/{table}/seats/{key['player']}"
    assert club.opened_by(key["key"], 403) == set()
    assert club.holding(key["key"]).get(seat).json()["player"] == key["player"]
    assert club.host.get(seat).status_code == 403
    club.host.post(f"{seat}/bot", json={})
    assert club.holding(key["key"]).get(seat).status_code == 403


def test_guessing_is_slowed_and_those_let_in_are_not(club):
    key = club.invitation("guest")
    assert club.holding(key, "hall").get("/access").status_code == 200
    statuses = [
        club.holding(f"host~{n:032x}", "hall").get("/access").status_code for n in range(12)
    ]
    assert statuses == [401] * 9 + [429] * 3
    assert club.holding(club.invitation("host"), "hall").get("/access").status_code == 429
    assert club.holding(key, "hall").get("/access").status_code == 200


def test_a_links_key_moves_into_a_cookie_and_outlasts_a_restart(club, tmp_path):
    first = Club(tmp_path)
    browser = first.holding(None)
    answer = browser.get(f"{ADDRESS}?key={first.invitation('sheet', first.places['sheet'])}")
    assert (answer.url, answer.history[0].headers["set-cookie"].count("HttpOnly")) == (ADDRESS, 1)
    again = TestClient(create_app(tmp_path, (), ADDRESS), ADDRESS, cookies=browser.cookies)
    assert again.get("api/v1/access").json()["sheets"] == [first.places["sheet"]]
    assert club.holding(first.invitation("host"), "stranger").get("/access").status_code == 401


def test_phones_that_write_at_once_lose_no_entry(club):
    sheet = "/sheets/" + club.host.post("/sheets", json={"players": NAMES}).json()["id"]

    def add(name, **more):
        return club.host.post(f"{sheet}/entries", json={"entry": WIN | {"id": name}, **more})

    with ThreadPoolExecutor(8) as pool:
        assert {each.status_code for each in pool.map(add, "abcdefgh" * 2)} == {200}
    assert sorted(row["entry"]["id"] for row in club.host.get(sheet).json()["rows"]) == [
        *"abcdefgh"
    ]
    assert [add(name, revision=8).status_code for name in "xy"] == [200, 409]
    for name, status in (("p", 200), ("q", 409)):
        corrected = club.host.post(f"{sheet}/entries/a", json={"entry": WIN | {"id": name}})
        assert corrected.status_code == status
