"""Tables with friends, over loopback: how long a discard takes to reach all four phones."""

import asyncio
import json
import random
import tempfile
import time
from collections.abc import Iterable
from typing import Any

import psutil

from benchmarks.measure import Row, duration, peer_module, percentile
from tests.support.server import Server

TABLES, SECONDS = 50, 90
RULES = ("mcr", "hk", "korean", "taiwanese")
# A brisk table: the seconds that a player takes over a discard, and over letting one pass.
TO_DISCARD, TO_PASS = (1, 3), (0.3, 1.2)


def run() -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, needs_key=True)
        try:
            times, sizes = asyncio.run(_evening(server))
        finally:
            server.kill()
    slow = percentile(times, 0.95)
    work = f"{TABLES} tables of four phones: p95 of {len(times):,} discards, until all have it"
    yield Row(work, duration(slow), bar="100 ms", met=slow < 0.1)
    work = f"server memory after {SECONDS // 3} s and {SECONDS} s of that"
    yield Row(
        work, f"{sizes[0]:.0f}, {sizes[-1]:.0f} MB", bar="flat", met=sizes[-1] < 1.1 * sizes[0]
    )


async def _evening(server: Server) -> tuple[list[float], list[float]]:
    times: list[float] = []
    sizes = []
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(_table(server, number, times)) for number in range(TABLES)]
        for _ in range(3):
            await asyncio.sleep(SECONDS / 3)
            sizes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
        for table in tables:
            table.cancel()
    return times, sizes


def _client(server: Server) -> Any:
    return peer_module("httpx").AsyncClient(
        base_url=f"{server.address}/api/v1",
        headers={"Authorization": f"Bearer {server.key}"},
        timeout=60,
        trust_env=False,
        verify=False,
    )


async def _table(server: Server, number: int, times: list[float]) -> None:
    rng = random.Random(number)
    await asyncio.sleep(number / 10)
    async with _client(server) as host, asyncio.TaskGroup() as group:
        opened = await host.post("/tables", json={"rules": RULES[number % len(RULES)]})
        table = f"/tables/{opened.json()['id']}"
        pending: dict[int, tuple[float, list[str]]] = {}  # by step: when sent, and who has seen it

        async def answer(client: Any, seat: str, game: Any) -> None:
            is_turn = not (game["is_offering"] or game["ending"])
            await asyncio.sleep(rng.uniform(*(TO_DISCARD if is_turn else TO_PASS)))
            if is_turn:
                pending[game["step"] + 1] = time.perf_counter(), []
            move = "next" if game["ending"] else rng.choice(game["moves"])["move"]
            body = {"step": game["step"], "move": move}
            (await client.post(f"{seat}/moves", json=body)).raise_for_status()

        async def phone(seat: str, key: str) -> None:
            async with _client(server) as client:
                client.headers["Authorization"], step = f"Bearer {key}", None
                async with client.stream("GET", f"{seat}/events") as events:
                    async for line in events.aiter_lines():
                        game = line.startswith("data: {") and json.loads(line[6:])["game"]
                        if not game or game["step"] == step:
                            continue
                        if (step := game["step"]) in pending:
                            pending[step][1].append(seat)
                            if len(pending[step][1]) == 4:
                                times.append(time.perf_counter() - pending.pop(step)[0])
                        if game["moves"] or game["ending"]:
                            group.create_task(answer(client, seat, game))

        for name in "ABCD":
            joined = (await host.post(f"{table}/seats", json={"name": name})).json()
            group.create_task(phone(f"{table}/seats/{joined['player']}", joined["key"]))
        await host.post(f"{table}/start")
