"""A club's server is killed at seeded moments, and refused by the disk. It loses nothing."""

import random
import threading
import time
from contextlib import suppress
from functools import partial

import httpx
import pytest

from tests.support.api import NAMES
from tests.support.processes import eventually
from tests.support.server import serving
from tests.support.sizes import scaled

resource = pytest.importorskip("resource")


class Sheet:
    def __init__(self, client):
        self.client = client
        self.path = f"/sheets/{client.post('/sheets', json={'players': NAMES}).json()['id']}"

    def state(self):
        return self.client.get(self.path).raise_for_status().json()

    def count(self, state):
        return len(state["rows"])

    def change(self, state):
        entry = {"kind": "adjustment", "id": f"entry-{self.count(state)}", "points": [0, -5, 0, 0]}
        return self.client.post(f"{self.path}/entries", json={"entry": entry})


class Tournament(Sheet):
    def __init__(self, client):
        self.client, wanted = client, {"players": [*NAMES, "Eve"], "rounds": 0}
        self.path = f"/tournaments/{client.post('/tournaments', json=wanted).json()['id']}"

    def count(self, state):
        assert not any(table["problem"] for tables in state["rounds"] for table in tables)
        return len(state["rounds"])

    def change(self, state):
        return self.client.post(f"{self.path}/rounds", json={})


class Table(Sheet):
    def __init__(self, client):
        self.client, self.path = client, f"/tables/{client.post('/tables', json={}).json()['id']}"
        for name in NAMES:
            client.post(f"{self.path}/seats", json={"name": name})
        client.post(f"{self.path}/start")

    def state(self):
        seats = (self.client.get(f"{self.path}/seats/{player}") for player in range(4))
        return [seat.raise_for_status().json()["game"] for seat in seats]

    def count(self, state):
        """Each answer to an offer is a change, though the step moves only with the last."""
        return 4 * state[0]["step"] + sum(game["is_waiting"] for game in state)

    def change(self, state):
        player, game = next(
            (n, g) for n, g in enumerate(state) if g["moves"] and not g["is_waiting"]
        )
        move = {"step": game["step"], "move": game["moves"][0]["move"]}
        return self.client.post(f"{self.path}/seats/{player}/moves", json=move)


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path) as both:
        yield both


def change_until_it_goes(thing, confirmed):
    """Notes the count before each change that the server confirms."""
    with suppress(httpx.TransportError):
        for _ in range(20):
            thing.change(state := thing.state()).raise_for_status()
            confirmed.append(thing.count(state))


@pytest.mark.quick_cases()
@pytest.mark.parametrize("kind", [Sheet, Tournament, Table])
def test_a_kill_loses_no_change_that_was_confirmed(kind, served):
    server, client = served
    rng = random.Random(kind.__name__)
    for _ in range(scaled(2)):
        thing, confirmed = kind(client), []
        user = threading.Thread(target=change_until_it_goes, args=(thing, confirmed))
        user.start()
        assert eventually(partial(len, confirmed))
        time.sleep(rng.uniform(0, 0.03))
        server.kill()
        user.join()
        server.start()
        state = thing.state()
        assert thing.count(state) > confirmed[-1]
        assert thing.change(state).is_success
        assert thing.count(thing.state()) > thing.count(state)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.quick_cases("Sheet")
@pytest.mark.parametrize("kind", [Sheet, Tournament, Table])
def test_a_change_that_cannot_be_saved_is_refused_and_can_be_made_again(kind, served, tmp_path):
    server, client = served
    thing = kind(client)
    thing.change(thing.state()).raise_for_status()
    state, limit = (
        thing.state(),
        partial(resource.prlimit, server.process.pid, resource.RLIMIT_FSIZE),
    )
    unlimited = limit((100, resource.RLIM_INFINITY))
    refusal = thing.change(state)
    assert refusal.status_code == 507 and "cannot write" in refusal.json()["error"]
    assert thing.state() == state
    assert not list(tmp_path.rglob("*.tmp"))
    limit(unlimited)
    assert thing.change(state).is_success
    assert thing.count(thing.state()) > thing.count(state)
