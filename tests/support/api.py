"""The web app in this process, and a sound request for each of its routes."""

from fastapi.testclient import TestClient

from tingpai.web.app import create_app

HAND = "123m456p789s23sEE"
TABLE = {"hand": "345m678m256p234s88s", "left": "[123p] [789p] 9m 4s", "right": "N", "draws": 9}

# A method and a path, with what may be given in the query, and the body.
REQUESTS = [
    ("POST /score", {"lang": "en"}, {"hand": HAND, "win": "4s", "flowers": "1f", "streak": 1}),
    ("POST /waits", {}, {"hand": HAND + "9p", "seen": "1s", "rules": "hk", "seat": "S"}),
    ("POST /advise", {}, TABLE | {"rules": "mcr", "discards": "1s", "declared": "", "seen": ""}),
    ("POST /analysis", {}, TABLE | {"rules": "mcr", "offer": None, "notation": None, "win": None}),
    ("POST /games", {}, {"rules": "hk", "bots": ["efficiency"] * 3, "match": True, "seed": 1}),
    ("GET /games", {"skip": 0, "limit": 2}, None),
    ("GET /games/{game}", {"lang": "zh-Hant"}, None),
    ("GET /games/{game}/advice", {}, None),
    ("POST /games/{game}/moves", {}, {"revision": 0, "move": "discard 3m", "coach": True}),
    ("POST /games/{game}/undo", {}, {"revision": 0}),
    ("POST /games/{game}/next", {}, {"revision": 0}),
    ("DELETE /games/{game}", {}, None),
    ("GET /records", {"skip": 0, "limit": 2}, None),
    ("POST /records", {}, {"log": []}),
    ("GET /records/{record}", {}, None),
    ("GET /records/{record}/file", {}, None),
    ("GET /records/{record}/hands/{number}", {}, None),
    ("GET /records/{record}/hands/{number}/page", {}, None),
    ("GET /drills/{kind}/{number}", {"rules": "mcr"}, None),
    ("POST /drills/{kind}/{number}", {"rules": "mcr"}, {"answer": "1m"}),
    ("GET /rule-sets", {}, None),
    ("GET /rules", {"name": "club"}, None),
    ("POST /house-rules", {}, {"name": "club", "extends": "hk", "changes": {"minimum": 3}}),
    ("GET /house-rules/file", {"name": "club"}, None),
    ("GET /census", {"tiles": "7", "gates": 3, "skip": 0, "limit": 2}, None),
    ("GET /words", {}, None),
]


def connect(folder):
    return TestClient(create_app(folder), "http://127.0.0.1:8144/api/v1")


def furnish(client):
    """A game to play, a finished one, and house rules. Returns what the paths leave open."""
    wanted = {"rules": "botzone", "seed": 7, "bots": ["efficiency"] * 3}
    state, fresh = (client.post("/games", json=wanted).json() for _ in range(2))
    while state["moves"]:
        move = {"revision": state["revision"], "move": state["moves"][0]["move"]}
        state = client.post(f"/games/{state['id']}/moves", json=move).json()
    client.post("/house-rules", json={"name": "club", "extends": "hk", "changes": {}})
    return {"game": fresh["id"], "record": state["id"], "number": 1, "kind": "waits"}
