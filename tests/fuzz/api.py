"""Requests to the web app, from bytes: the first picks a route, and the rest change its fields."""

import json
import shutil
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import quote

from tests.support.api import HAND, REQUESTS, connect, furnish, furnish_club
from tingpai.rules.loading import load_rules
from tingpai.rules.plain_data import rules_to_table
from tingpai.rules.presets import PRESETS
from tingpai.web.app import _STATUSES

_ODD = [
    None,
    True,
    -1,
    0,
    2,
    100,
    2**31,
    2**64,
    10**400,
    0.5,
    1e999,
    "",
    "\ud800",
    "\0",
    "..",
    [],
    {},
]
_ODD += [*PRESETS, *"ESWN", "left", "mistakes", "score", "discard", "win", "pass", HAND, [[None]]]
_SETTINGS = [
    f"{section}.{key}" if isinstance(inner, dict) else section
    for section, inner in rules_to_table(load_rules("hk")).items()
    for key in (inner if isinstance(inner, dict) else [None])
]
_STORING_NOTHING = "/score", "/waits", "/advise", "/analysis", "/drills", "/rosters"
_scratch = tempfile.TemporaryDirectory()
_LIVE, _FURNISHED = Path(_scratch.name, "live"), Path(_scratch.name, "furnished")


@cache
def _app():
    client = connect(_LIVE)
    places = furnish(client) | furnish_club(client)
    shutil.copytree(_LIVE, _FURNISHED)
    return client, places


def _value(kind, data):
    if kind % 3 == 0:
        return data.decode(errors="replace")
    number = int.from_bytes(data[:9], "little")
    return number if kind % 3 == 1 else _ODD[number % len(_ODD)]


def api(data):
    client, places = _app()
    route, query, body = REQUESTS[(data or b"\0")[0] % len(REQUESTS)]
    method, path = route.split()
    places, query, body = dict(places), dict(query), json.loads(json.dumps(body))
    fields = [(places, key) for key in places if f"{{{key}}}" in path] + [(query, "lang")]
    fields += [(part, key) for part in (query, body) if isinstance(part, dict) for key in part]
    if body and "changes" in body:
        fields += [(body["changes"], key) for key in _SETTINGS]
    for field, kind, *rest in [each for each in data[1:].split(b"\xff") if len(each) > 1]:
        part, key = fields[field % len(fields)]
        part[key] = _value(kind, bytes(rest))

    if route == "POST /judges" and body["rules"] == "club":
        return

    def quoted(value):
        return quote(str(value), safe="", errors="surrogatepass")

    path = path.format(**{key: quoted(value) for key, value in places.items()})
    address = path + "?" + "&".join(f"{key}={quoted(value)}" for key, value in query.items())
    content = None if body is None else json.dumps(body)
    headers = {"Content-Type": "application/json"}
    response = client.request(method, address, content=content, headers=headers)
    if response.is_error:
        assert response.status_code in (*_STATUSES, 405) and response.status_code < 500
        assert response.json()["error"]
    elif method != "GET" and not path.startswith(_STORING_NOTHING):
        if route == "POST /house-rules":
            wanted = {"rules": response.json()["name"], "seed": 1, "bots": ["efficiency"] * 3}
            assert client.post("/games", json=wanted).status_code in (201, 400)
        shutil.rmtree(_LIVE)
        shutil.copytree(_FURNISHED, _LIVE)


def api_samples():
    changes = [b"", b"\2\2\6", b"\1\0" + HAND.encode() + b"\xff\3\1\5"]
    return [bytes([route]) + change for route in range(len(REQUESTS)) for change in changes]
