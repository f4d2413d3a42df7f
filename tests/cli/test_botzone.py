import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.botzone import sample
from tests.support.localai import SECRET, mock_site
from tingpai.botzone.programs import make_player

MARK = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
REQUESTS = ["0 0 0", "1 0 0 0 0 W1 W2 W3 B4 B5 B6 T7 T8 T9 T2 T3 F1 J1", "2 F1"]
VARIABLE = "TINGPAI_LOCALAI_URL"
NOISY = """
import atexit, os, sys
print("loading")
atexit.register(print, "leaving")

class Noisy:
    def act(self, view):
        print("thinking")
        os.write(1, b"from C")
        sys.stdin.read()
        raise ValueError("no idea")
"""


def run(spawn, text, *options, **environment):
    process = spawn("botzone", "bot", *options, **environment)
    out, err = process.communicate(text.encode())
    return process.returncode, out.decode(), err.decode()


@pytest.mark.quick_cases("2")
@pytest.mark.parametrize("indent", [None, 2])
def test_a_restarted_json_turn(spawn, indent):
    text = json.dumps({"requests": REQUESTS, "responses": ["PASS"] * 2}, indent=indent)
    assert run(spawn, text) == (0, '{"response": "PLAY J1"}\n', "")


def test_a_restarted_simple_turn(spawn):
    text = "\ufeff3\r\n" + "\r\nPASS\r\n".join(REQUESTS) + "\r\nsome data\r\n{}\r\n"
    assert run(spawn, text) == (0, "PLAY J1\n", "")


@pytest.mark.quick_cases("None")
@pytest.mark.parametrize(
    "frame",
    [None, str, json.dumps, lambda request: json.dumps({"requests": [request], "responses": []})],
)
def test_it_keeps_running_while_its_input_is_open(spawn, frame):
    first = json.dumps({"requests": REQUESTS[:1], "responses": []}) if frame else "1\n0 0 0\n\n"
    with spawn("botzone", "bot") as process:
        texts = [first, *map(frame or str, REQUESTS[1:])]
        for text, wanted in zip(texts, ["PASS", "PASS", "PLAY J1"], strict=True):
            process.stdin.write(text.encode() + b"\n")
            process.stdin.flush()
            answer, mark = (process.stdout.readline().decode().rstrip("\n") for _ in range(2))
            assert (json.loads(answer)["response"] if frame else answer, mark) == (wanted, MARK)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 0


def test_restart_exits_though_the_input_is_open(spawn):
    with spawn("botzone", "bot", "--restart") as process:
        process.stdin.write(b"1\n0 0 0\n")
        process.stdin.flush()
        assert (process.stdout.read(), process.wait(), process.stderr.read()) == (b"PASS\n", 0, b"")


def test_nothing_that_a_bot_does_spoils_the_answer(spawn, tmp_path, monkeypatch):
    (tmp_path / "noisy.py").write_text(NOISY)
    monkeypatch.chdir(tmp_path)
    text = json.dumps({"requests": REQUESTS, "responses": ["PASS"] * 2})
    status, out, err = run(spawn, text, "--bot", "noisy:Noisy")
    note = "'discard E' stands in for the bot: ValueError: no idea"
    assert (status, json.loads(out)) == (0, {"response": "PLAY F1", "debug": note})
    assert all(text in err for text in ("loading", "thinking", "from C", "leaving", note))


@pytest.mark.parametrize(
    ("text", "options", "problem"),
    [
        ("", (), "no request"),
        ("hello\n", (), "JSON object or the number of turns"),
        ("2\n0 0 0\n", (), "needs 3 more lines, but only 1"),
        ('{"requests": [', (), "not valid JSON"),
        ('{"requests": []}', (), 'needs "requests"'),
        ("1\n0 0 0\n", ("--bot", "serch"), "did you mean 'search'"),
        ("1\n0 0 0\n", ("--time-limit", "nan"), "positive number of seconds"),
    ],
)
def test_bad_input(spawn, text, options, problem):
    status, out, err = run(spawn, text, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert problem in err


def test_start_up_loads_nothing_heavy(spawn):
    process = spawn("botzone", "bot", "--bot", "search", python=("-X", "importtime"))
    loaded = re.findall(r"\| +(\S+)$", process.communicate(b"1\n0 0 0\n")[1].decode(), re.M)
    assert "tingpai.botzone.player" in loaded
    assert not {"numpy", "pydantic", "rich", "scipy", "urllib.request"} & set(loaded)


def test_the_bot_plays_through_cmd_as_it_does_in_process(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(tp.__file__).parents[1]))
    command = shlex.join([sys.executable, "-m", "tingpai", "botzone", "bot"])
    program = make_player(f"cmd:{command}", time_limit=60)
    others = [tp.make_bot("efficiency") for _ in range(3)]
    direct = tp.play_game(tp.Game("botzone", 4), [*others, tp.make_bot("master")])
    assert tp.play_game(tp.Game("botzone", 4), [*others, program]).record == direct.record
    program.close()


@pytest.fixture
def connect(cli, monkeypatch):
    def start(pages, *options):
        with mock_site(*pages) as (address, polls):
            monkeypatch.setenv(VARIABLE, address)
            monkeypatch.setenv("no_proxy", "*")
            outcome = cli("botzone", "connect", *options)
        assert SECRET not in outcome.out + outcome.err
        assert VARIABLE not in os.environ
        return outcome, polls

    return start


PAGES = [*(f"1 0\nm1\n{request}\n" for request in REQUESTS), "0 2\nm1 0 4 33 -8 -8 -17\nm2 3 0\n"]


def test_connect_prints_each_result(connect):
    outcome, polls = connect(PAGES, "--matches", 2)
    assert polls[-1] == {"m1": "PLAY J1"}
    assert outcome[:2] == (0, "m1: +33 as E (+33 -8 -8 -17)\nm2: aborted\n")


def test_connect_runs_a_program(connect):
    outcome, polls = connect(PAGES, "--matches", 2, "--json", "--bot", sample("json-quoted"))
    assert (polls[-1], outcome.err) == ({"m1": "PLAY F1"}, "tingpai: match m1 has begun\n")
    assert outcome.lines == [
        {"match": "m1", "seat": "E", "scores": [33, -8, -8, -17]},
        {"match": "m2", "seat": "N", "scores": None},
    ]


def test_connect_says_what_is_wrong(cli, connect):
    assert "does not accept" in connect([403])[0].error
    assert "HTTP status 500" in connect([500], "--retries", 0)[0].error
    assert f"set {VARIABLE}" in cli("botzone", "connect").error


@pytest.mark.parametrize("name", ["bot", "connect"])
def test_every_option_is_described(cli, name):
    manual = (Path(__file__).parents[2] / "docs" / "botzone.md").read_text(encoding="utf-8")
    flags = set(re.findall(r"--[a-z-]+[a-z]", cli("botzone", name, "--help").out)) - {"--help"}
    assert [flag for flag in flags if flag not in manual] == []


@pytest.mark.quick_cases("objects")
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x" * 2_000_000, "at most 1 MB"),
        ('{"requests": [\n' + '"0 0 0",\n' * 200_000, "at most 1 MB"),
        ('{"requests": [{}\n' + ",{}\n" * 100_000, "too many objects"),
    ],
    ids=["line", "lines", "objects"],
)
def test_huge_input_is_refused(text, words):
    command = [sys.executable, "-m", "tingpai", "botzone", "bot", "--bot", "random"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert (done.returncode, words in done.stderr) == (2, True)
