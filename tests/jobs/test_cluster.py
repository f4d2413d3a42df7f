"""A real Ray instance, on loopback and with usage reporting off."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path

import psutil
import pytest

import tingpai as tp
from tests.support.arena_bots import KilledOnce
from tingpai.jobs.cluster import LOCAL, connected
from tingpai.jobs.shards import run_shards
from tingpai.jobs.workers import WorkerError
from tingpai.learn import build_dataset, selfplay

pytestmark = [
    pytest.mark.skipif(not find_spec("ray"), reason="ray is not installed"),
    pytest.mark.xdist_group("ray"),
]


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), os.pathsep)
        with connected(LOCAL, 2) as ray:
            yield ray


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name[0] != "."}


def test_it_listens_on_loopback_only():
    addresses = {
        ip_address(connection.laddr.ip)
        for process in psutil.Process().children(recursive=True)
        if process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert addresses
    assert all((getattr(each, "ipv4_mapped", None) or each).is_loopback for each in addresses)


def test_an_arena_survives_a_killed_worker_with_the_same_result(tmp_path):
    marker = tmp_path / "died"
    bots = [partial(KilledOnce, marker), "efficiency", "random", "random"]
    far = tp.run_arena(bots, 6, ray=True, out=tmp_path / "far")
    assert marker.read_text().startswith("ray")
    near = tp.run_arena(bots, 6, workers=0, out=tmp_path / "near")
    untimed = partial(replace, seconds_per_move=0, slowest_move=0)
    assert list(map(untimed, far.players)) == list(map(untimed, near.players))
    assert contents(tmp_path / "far/records") == contents(tmp_path / "near/records")


def test_selfplay_and_data_sets_come_out_the_same(tmp_path):
    bots = [partial(KilledOnce, tmp_path / "died")]
    for name, where in (("far", {"ray": True}), ("near", {"workers": 0})):
        selfplay(tmp_path / name / "games", 110, bots=bots, **where)
        build_dataset(tmp_path / name / "games", tmp_path / name / "data", **where)
    assert (tmp_path / "died").read_text().startswith("ray")
    for part in ("games", "data"):
        assert contents(tmp_path / "far" / part) == contents(tmp_path / "near" / part)


def test_errors_come_back_as_from_local_workers():
    with pytest.raises(tp.TingpaiError, match="there is no bot 'nobody'"):
        list(run_shards(tp.make_bot, ["nobody"], ray=True))
    with pytest.raises(WorkerError, match="died 3 times on shard 1"):
        list(run_shards(os._exit, [1], ray=True))


def test_the_command_line_joins_a_running_cluster(cluster, tmp_path):
    address = cluster.get_runtime_context().gcs_address
    assert address.startswith("127.0.0.1:")
    command = [sys.executable, "-m", "tingpai", "selfplay", "--ray", address, "efficiency"]
    # A Ray that asks for a token keeps it in the home folder that it was started with.
    (raylet,) = [each for each in psutil.Process().children() if each.name() == "raylet"]
    environment = {**os.environ, "HOME": raylet.environ()["HOME"]}
    command += ["--games", "5", "--out", tmp_path / "far"]
    subprocess.run(command, check=True, env=environment)
    selfplay(tmp_path / "near", 5, bots=["efficiency"], workers=0)
    assert contents(tmp_path / "far") == contents(tmp_path / "near")
