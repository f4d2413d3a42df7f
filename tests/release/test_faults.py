"""Long jobs are killed at seeded moments, and refused by the disk. Each must end as if left alone.

A limit on the size of files stands in for a full disk, since it needs no privileges.
"""

import random
import subprocess
import sys
import threading
import time
from functools import partial

import httpx
import psutil
import pytest

from tests.support.processes import all_ended, eventually
from tests.support.server import serving
from tests.support.sizes import scaled
from tingpai.learn import build_dataset, selfplay

resource = pytest.importorskip("resource")

# Checkpoints come often, so that a kill can fall on one.
_MAIN = """
import sys, tingpai.cli
if sys.argv[1] == "train":
    import tingpai.learn.imitation.trainer
    tingpai.learn.imitation.trainer.CHECKPOINT_SECONDS = 0.05
tingpai.cli.main()
"""


def start(args, out, largest_file=resource.RLIM_INFINITY):
    return subprocess.Popen(
        [sys.executable, "-B", "-c", _MAIN, *map(str, args), "--workers", "1", "--out", out],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (largest_file,) * 2),
    )


def finish(process):
    _, errors = process.communicate(timeout=300)
    return process.returncode, errors


def contents(folder, pattern):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob(pattern)}


@pytest.fixture(scope="module", params=["arena", "league", "selfplay", "train"])
def job(request, tmp_path_factory):
    """Its arguments; the files that show progress; those of its result; and what they should be."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "arena":
        args = ["arena", *["efficiency"] * 3, "random", "--walls", 100]
        progress = results = "records/*.jsonl"
    elif request.param == "league":
        args = ["league", "efficiency", "random", "value", "--walls", 30, "--review", 2]
        progress = results = "pair-*/records/*.jsonl"
    elif request.param == "selfplay":
        args = ["selfplay", "efficiency", "--games", 600]
        progress = results = "games-*.gz"
    else:
        pytest.importorskip("torch")
        selfplay(folder / "games", 40, bots=["efficiency"], workers=0)
        data = build_dataset(folder / "games", folder / "data", everyone=True, workers=0)
        args = ["train", data.folder, "--width", 8, "--epochs", 2, "--batch-size", 64]
        progress, results = "checkpoint.safetensors", "model.safetensors"
    assert finish(start(args, folder / "whole"))[0] == 0
    return args, progress, results, contents(folder / "whole", results)


@pytest.mark.quick_cases("arena")
@pytest.mark.xdist_group("faults")
def test_a_job_that_is_killed_loses_nothing_finished(job, tmp_path):
    args, progress, results, expected = job
    rng = random.Random(args[0])
    for _ in range(scaled(2)):
        before = contents(tmp_path, progress)
        with start(args, tmp_path) as process:
            eventually(
                lambda: contents(tmp_path, progress) != before or process.poll() is not None  # noqa: B023
            )
            time.sleep(rng.uniform(0, 0.1))
            if process.poll() is None:
                workers = [child.pid for child in psutil.Process(process.pid).children(True)]
                process.kill()
                assert eventually(partial(all_ended, workers))
        assert contents(tmp_path, progress).keys() >= before.keys()
        assert contents(tmp_path, results).items() <= expected.items()
    assert finish(start(args, tmp_path))[0] == 0
    assert contents(tmp_path, results) == expected
    assert not list(tmp_path.rglob("*.tmp"))


@pytest.mark.quick_cases("arena")
@pytest.mark.xdist_group("faults")
def test_a_job_that_the_disk_refuses_says_so_and_resumes(job, tmp_path):
    args, _, results, expected = job
    for largest_file in (60, min(30_000, *map(len, expected.values())) - 1):
        status, errors = finish(start(args, tmp_path, largest_file))
        assert status == 2
        assert "Traceback" not in errors
        assert str(tmp_path) in errors.splitlines()[-1] and "too large" in errors
    assert finish(start(args, tmp_path))[0] == 0
    assert contents(tmp_path, results) == expected


@pytest.mark.parametrize("words", [["rules", "mcr"], ["census", "--tiles", "4", "--json"]])
def test_output_that_the_disk_refuses_is_one_message(words, tmp_path):
    with (tmp_path / "out").open("w") as file:
        done = subprocess.run(
            [sys.executable, "-B", "-m", "tingpai", *words],
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (50, 50)),
        )
    assert (done.returncode, done.stderr) == (
        2,
        "tingpai: cannot write the output: File too large\n",
    )


def play_on(client, game, answered):
    """Note each state that the server confirms, until the hand ends or the server goes."""
    try:
        state = client.get(f"/games/{game}").json()
        while state["moves"]:
            move = {"revision": state["revision"], "move": state["moves"][0]["move"]}
            state = client.post(f"/games/{game}/moves", json=move).raise_for_status().json()
            answered.append(state["revision"])
    except httpx.TransportError:
        pass


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path) as both:
        yield both


def new_game(client, seed):
    return client.post("/games", json={"seed": seed, "bots": ["efficiency"] * 3}).json()["id"]


@pytest.mark.quick_cases()
def test_a_server_that_is_killed_keeps_every_move_that_it_answered(served, tmp_path):
    server, client = served
    rng = random.Random(0)
    for seed in range(scaled(2)):
        game, answered = new_game(client, seed), []
        player = threading.Thread(target=play_on, args=(client, game, answered))
        player.start()
        eventually(partial(len, answered))
        time.sleep(rng.uniform(0, 0.02))
        server.kill()
        player.join()
        server.start()
        assert client.get(f"/games/{game}").json()["revision"] - answered[-1] in (0, 1)
        undisturbed = new_game(client, seed)
        for each in (game, undisturbed):
            play_on(client, each, [])
        records = contents(tmp_path, "games/*")
        assert records[f"games/{game}.jsonl"] == records[f"games/{undisturbed}.jsonl"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(served, tmp_path):
    server, client = served
    game = new_game(client, 1)
    state = client.get(f"/games/{game}").json()
    move = {"revision": state["revision"], "move": state["moves"][0]["move"]}
    unlimited = resource.prlimit(
        server.process.pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY)
    )
    refusal = client.post(f"/games/{game}/moves", json=move)
    assert refusal.status_code == 507 and "cannot write" in refusal.json()["error"]
    assert client.get(f"/games/{game}").json() == state
    assert list(contents(tmp_path, "sittings/*")) == [f"sittings/{game}.json"]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert client.post(f"/games/{game}/moves", json=move).status_code == 200
