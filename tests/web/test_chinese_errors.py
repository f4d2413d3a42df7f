import re

import pytest
from fastapi.testclient import TestClient

from tingpai.web.app import create_app

WORDS = re.compile("[a-z]{2,} [a-z]{2,}")


@pytest.fixture
def ask(tmp_path):
    client = TestClient(create_app(tmp_path), base_url="http://127.0.0.1")

    def ask(route, query=None, **request):
        method, path = route.split()
        query = {"lang": "zh-Hans", **(query or {})}
        return client.request(method, f"/api/v1{path}", params=query, **request).json()

    return ask


@pytest.mark.parametrize(
    ("route", "request_"),
    [
        ("POST /score", {"json": {"hand": "12x"}}),
        ("POST /score", {"json": {"hand": "1m" * 2000}}),
        ("POST /waits", {"json": {}}),
        ("POST /waits", {"content": b" " * 200_000}),
        ("POST /records", {"content": b"no record"}),
        ("POST /house-rules", {"json": {"name": "a", "extends": "hk", "changes": {"cap": -1}}}),
        ("GET /games/none", {}),
        ("GET /games", {"headers": {"origin": "http://elsewhere.test"}}),
        ("GET /nothing", {}),
    ],
)
def test_a_refusal_is_in_the_language_asked_for(ask, route, request_):
    error = ask(route, **request_)["error"]
    assert not error.isascii() and not WORDS.search(error) and "/tmp" not in error


def test_analyse_names_a_field_as_the_page_does(ask):
    position = {"hand": "123m456p789s23sEE", "seen": "1x"}
    assert ask("POST /analysis", json=position)["error"].startswith("已见")
    assert "--" not in ask("POST /analysis", {"lang": "en"}, json=position)["error"]


def test_a_faulty_file_goes_by_its_own_name(ask, tmp_path):
    (tmp_path / "rules" / "club.toml").write_text("extends = 3")
    (error,) = [each["error"] for each in ask("GET /rule-sets", {"faulty": 1}) if "error" in each]
    assert error.startswith("club.toml") and not WORDS.search(error)


def test_waits_takes_the_discards_that_bar_a_win(ask):
    position = {"hand": "111m456p789p23mEE", "rules": "korean", "discarded": "4m"}
    assert [wait["barred"] for wait in ask("POST /waits", json=position)["waits"]].count(True)
