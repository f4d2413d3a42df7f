"""The web app in this process, and a sound request for each of its routes."""

from fastapi.testclient import TestClient

from tingpai.app.sitting import Sitting
from tingpai.app.store import Store
from tingpai.web.app import create_app

HAND = "123m456p789s23sEE"
TABLE = {"hand": "345m678m256p234s88s", "left": "[123p] [789p] 9m 4s", "right": "N", "draws": 9}
NAMES = ["Ann", "Bo", "Cy", "Di"]
WIN = {"kind": "win", "id": "second", "wins": [{"player": 1, "total": 9}], "discarder": 2}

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
    ("POST /records", {"name": "friday.json"}, {"log": []}),
    ("GET /records/{record}", {}, None),
    ("GET /records/{record}/file", {}, None),
    ("GET /records/{record}/hands/{number}", {}, None),
    ("GET /records/{record}/hands/{number}/page", {}, None),
    ("GET /drills/{kind}/{number}", {"rules": "mcr"}, None),
    ("POST /drills/{kind}/{number}", {"rules": "mcr"}, {"answer": "1m"}),
    ("GET /progress", {"player": "Ann", "family": "mcr"}, None),
    ("GET /courses", {"lang": "zh-Hant"}, None),
    ("GET /rule-sets", {"faulty": True}, None),
    ("GET /rules", {"name": "club"}, None),
    ("POST /house-rules", {}, {"name": "club", "extends": "hk", "changes": {"minimum": 3}}),
    ("DELETE /house-rules", {"name": "club"}, None),
    ("GET /house-rules/file", {"name": "club"}, None),
    ("GET /census", {"tiles": "7", "gates": 3, "skip": 0, "limit": 2}, None),
    ("GET /words", {}, None),
    ("GET /judges", {"rules": "club"}, None),
    # A preset, which is refused: house rules would be trained on for minutes.
    ("POST /judges", {}, {"rules": "hk"}),
    ("GET /pad", {"rules": "hk"}, None),
    ("POST /sheets", {}, {"players": NAMES, "rules": "hk", "title": "Friday", "stake": "0.5"}),
    ("GET /sheets", {"skip": 0, "limit": 2}, None),
    ("GET /sheets/{sheet}", {"lang": "zh-Hans"}, None),
    ("POST /sheets/{sheet}", {}, {"players": NAMES, "stake": 2, "stopped": False}),
    ("GET /sheets/{sheet}/pad", {}, None),
    ("GET /sheets/{sheet}/file", {}, None),
    ("POST /sheets/{sheet}/trial", {}, {"entry": WIN, "place": "first"}),
    ("POST /sheets/{sheet}/entries", {}, {"entry": WIN, "before": None, "revision": 1}),
    ("POST /sheets/{sheet}/entries/{old}", {}, {"entry": WIN | {"id": "other"}}),
    ("DELETE /sheets/{sheet}", {}, None),
    ("POST /rosters", {}, NAMES),
    ("POST /tournaments", {}, {"players": NAMES, "rules": "mcr", "title": "", "rounds": 1}),
    ("GET /tournaments", {"skip": 0, "limit": 2}, None),
    ("GET /tournaments/{tournament}", {}, None),
    ("GET /tournaments/{tournament}/file", {}, None),
    ("POST /tournaments/{tournament}/rounds", {}, {"present": [*NAMES, "Eve"], "rounds": 1}),
    ("DELETE /tournaments/{tournament}/rounds/last", {}, None),
    ("DELETE /tournaments/{tournament}", {}, None),
    ("POST /tables", {}, {"rules": "hk", "options": {"clock": 10, "claim_time": 1, "undo": True}}),
    ("GET /tables", {"skip": 0, "limit": 2}, None),
    ("GET /tables/{table}", {}, None),
    ("POST /tables/{table}/seats", {}, {"name": "Bo"}),
    ("POST /tables/{table}/start", {}, None),
    ("GET /tables/{table}/seats/{player}", {}, None),
    ("POST /tables/{table}/seats/{player}/moves", {}, {"step": 1, "move": "pass"}),
    ("GET /tables/{table}/seats/{player}/advice", {}, None),
    ("GET /tables/{table}/seats/{player}/hands/{number}", {}, None),
    ("POST /tables/{table}/seats/{player}/bot", {}, {"is_lent": False}),
    ("DELETE /tables/{table}", {}, None),
    ("GET /backup", {}, None),
    ("POST /backup", {}, {"format": "none"}),
    ("GET /access", {}, None),
    ("GET /invitations/{kind}", {"name": ""}, None),
]
# These never end.
STREAMS = ["GET /sheets/{sheet}/events", "GET /tables/{table}/seats/{player}/events"]


def connect(folder, given_rules=()):
    return TestClient(create_app(folder, given_rules), "http://127.0.0.1:8144/api/v1")


def start_game(client, **options):
    return client.post("/games", json={"seed": 7, "bots": ["efficiency"] * 3, **options}).json()


def step(client, state, route, **details):
    body = {"revision": state["revision"], **details}
    return client.post(f"/games/{state['id']}/{route}", json=body).raise_for_status().json()


def play_out(client, state):
    while state["moves"]:
        state = step(client, state, "moves", move=state["moves"][0]["move"])
    return state


def store_match(folder, rules, hands):
    """The name of a saved match in which so many hands are over."""
    sitting = Sitting(rules, seed=1, place=0, bots=["dfs"] * 3, whole_match=True)
    for number in range(hands):
        if number:
            sitting.next_hand()
            sitting.advance()
        while moves := sitting.view.legal_actions():
            sitting.play(moves[0])
    return Store(folder).add_sitting(sitting)


def furnish(client):
    """A game to play, a finished one, and house rules. Returns what the paths leave open."""
    state, fresh = (start_game(client, rules="botzone") for _ in range(2))
    state = play_out(client, state)
    client.post("/house-rules", json={"name": "club", "extends": "hk", "changes": {}})
    return {"game": fresh["id"], "record": state["id"], "number": 1, "kind": "waits"}


def furnish_club(client):
    """A sheet with an entry, a tournament, and a table at which the client sits."""
    sheet = client.post("/sheets", json={"players": NAMES}).json()["id"]
    client.post(f"/sheets/{sheet}/entries", json={"entry": WIN | {"id": "first"}})
    tournament = client.post("/tournaments", json={"players": NAMES, "rounds": 1}).json()["id"]
    table = client.post("/tables", json={"options": {"hints": True}}).json()["id"]
    player = client.post(f"/tables/{table}/seats", json={"name": "Ann"}).json()["player"]
    found = {"sheet": sheet, "tournament": tournament, "table": table, "player": player}
    return found | {"old": "first"}
