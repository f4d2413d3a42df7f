import json
import os
import re
import shlex
import signal
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.support.arena_bots import note, noted
from tests.support.processes import all_ended, eventually

OWN = "tests.support.arena_bots"
OTHERS = ["efficiency", "random", "random"]
MANUAL = (Path(__file__).parents[2] / "docs" / "arena.md").read_text(encoding="utf-8")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture(autouse=True)
def folders(tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("ARENA_NOTES", str(tmp_path_factory.mktemp("notes")))
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    monkeypatch.chdir(Path(__file__).parents[2])
    return cache


def untimed(document):
    return re.sub(r'"(seconds_per_move|slowest_move)": [^,]+', "", json.dumps(document))


def test_json_is_all_that_reaches_standard_output(spawn, folders):
    process = spawn("arena", f"{OWN}:Chatty", *OTHERS, "--walls", 1, "--json")
    out, err = process.communicate()
    document = json.loads(out, parse_constant=pytest.fail)
    assert (process.returncode, document["games"]) == (0, 4)
    assert [player["name"] for player in document["players"]] == [f"{OWN}:Chatty", *OTHERS]
    assert {"mean", "ci95", "win_rate", "deal_in_rate", "fouls"} < set(document["players"][0])
    assert b"thinking" in err and b"hard" in err
    assert [path for path in folders.rglob("*") if path.is_file()] == []


def test_the_display_fits_and_shows_fouls_as_plain_text(cli, tmp_path):
    args = [f"{OWN}:Raiser", *OTHERS, "--walls", 2, "--contest", "--rules", "botzone"]
    shown = cli("arena", *args, "--workers", 1)
    assert shown.rows[0].startswith("48 games: 2 walls in 24 seatings, botzone rules")
    assert shown.rows[1] == "48 fouls, listed below, went into these figures"
    assert shown.rows[5].endswith("arena_bots:Raiser -30.00 -30.00 to -30.00 2.0 -1,440")
    cause = shown.rows[shown.rows.index("48 x forfeit, as in wall 1 game 1:") + 1]
    assert cause.startswith(r"RuntimeError: [red]oops\x1b[2J (arena_bots.py, line ")
    assert max(map(cell_len, shown.out.splitlines())) <= 80


def test_the_manual_names_every_option_and_key(cli):
    flags = set(re.findall(r"--[a-z-]+[a-z]", cli("arena", "--help").out)) - {"--help"}
    args = [f"{OWN}:Raiser", *OTHERS, "--walls", 1, "--json"]
    keys = {f"`{key}`" for key in re.findall(r'"([a-z_0-9]+)":', cli("arena", *args).out)}
    assert [word for word in flags | keys if word not in MANUAL] == []


def test_a_program_that_crashes_fouls(cli):
    code = "import sys; '1 0 0' in input() and sys.exit(4); print('{\"response\": \"PASS\"}')"
    program = "cmd:json:" + shlex.join([sys.executable, "-S", "-c", code])
    document = cli("arena", program, *OTHERS, "--walls", 1, "--json").json
    assert document["rules"] == "botzone"
    assert (document["players"][0]["mean"], document["players"][0]["fouls"]) == (-30, 4)
    assert "status 4" in document["players"][0]["foul_causes"][0]["cause"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (OTHERS, "four bots, not 3"),
        (["serch", *OTHERS], "did you mean 'search'"),
        (["no_such:Bot", *OTHERS], "No module named 'no_such'"),
        (["cmd:./bot", *OTHERS, "--rules", "mcr"], "use the rules 'botzone'"),
        (["random", *OTHERS, "--walls", 0], "walls"),
        (["random", *OTHERS, "--workers", 0], "--workers"),
        (["random", *OTHERS, "--rules", "mrc"], "did you mean 'mcr'"),
    ],
)
def test_bad_input(cli, args, message):
    assert message in cli("arena", "--workers", 1, *args).error


@pytest.mark.quick_cases("SIGINT-False")
@posix_only
@pytest.mark.parametrize(("stop", "keep"), [("SIGINT", True), ("SIGINT", False), ("SIGKILL", True)])
def test_a_stopped_run_leaves_nothing_running_and_resumes(
    stop, keep, cli, spawn, tmp_path, folders
):
    args = ["arena", f"{OWN}:Staller", *OTHERS, "--walls", 7, "--workers", 2, "--json"]
    note("stall")
    process = spawn(*args, *(["--out", tmp_path] if keep else []))
    with process:
        pids = eventually(lambda: noted("hanging"))[0].split()
        journal = next((tmp_path if keep else folders).rglob("walls.jsonl"))
        eventually(lambda: journal.read_bytes().count(b"\n") == 6)
        process.send_signal(getattr(signal, stop))
        out, err = process.communicate()
    assert eventually(lambda: all_ended(pids))
    if stop == "SIGINT":
        assert (process.returncode, out, err.count(b"\n")) == (130, b"", 1)
        assert str(journal.parent) in err.decode()
    kept = journal.read_bytes()
    Path(os.environ["ARENA_NOTES"], "stall").unlink()
    resumed = cli(*args, "--out", journal.parent).json
    assert journal.read_bytes().startswith(kept) and journal.read_bytes().count(b"\n") == 7
    assert untimed(resumed) == untimed(cli(*args).json)


@posix_only
def test_a_killed_worker_costs_nothing(spawn):
    note("stall")
    with spawn("arena", f"{OWN}:Staller", *OTHERS, "--walls", 5, "--json") as process:
        worker, child, detached = map(int, eventually(lambda: noted("hanging"))[0].split())
        Path(os.environ["ARENA_NOTES"], "stall").unlink()
        # The parent may not have seen this one yet, and it would hold the pipes open.
        os.kill(detached, signal.SIGKILL)
        os.kill(worker, signal.SIGKILL)
        assert json.loads(process.communicate()[0])["games"] == 20
    assert eventually(lambda: all_ended([child]))
