import json
import re
import shlex
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from rich.cells import cell_len

import tingpai
from tests.support.networks import played
from tingpai import write_records
from tingpai.cli.commands import COMMANDS

WIN = "123m456p789s23sEE4s"
ABOUT_HANDS = ["advise", "waits", "score"]


def test_help_lists_every_command(cli):
    listed = [row.split()[0] for row in cli("--help").rows if row]
    assert set(COMMANDS) <= set(listed)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_with_examples(cli, name):
    rows = cli(name, "-h").rows
    assert any(f"tingpai {name}" in row for row in rows[rows.index("Examples:") :])


@pytest.mark.parametrize("name", ABOUT_HANDS)
def test_the_examples_in_the_help_run(cli, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hands.txt").write_text("123m456p789s23sEE")
    write_records("game.jsonl", played("mcr", 0, "random"))
    for example in import_module(f"tingpai.cli.commands.{name}").EXAMPLES:
        assert cli(*shlex.split(example)[1:]).rows


def test_version(cli):
    assert re.fullmatch(r"tingpai (\d[\w.]+|\(not installed\))\n", cli("--version").out)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["scor"], "No such command 'scor'"),
        (["score"], "give a hand"),
        (["score", WIN, "--batch", "-"], "not both"),
        (["score", WIN, "--selfdrawn"], "--self-drawn"),
        (["score", WIN, "--rules", "mrc"], "did you mean 'mcr'"),
        (["score", WIN, "--lang", "fr"], "no language 'fr'"),
        (["score", WIN, "--style", "unicod"], "did you mean 'unicode'"),
        (["score", WIN, "--notation", "botzon"], "did you mean 'botzone'"),
        (["score", WIN, "--round", "X"], "--round: 'X' is not a seat"),
        (["score", WIN, "--win", "4x"], "--win: "),
        (["score", WIN, "--streak", "many"], "--streak"),
    ],
)
def test_bad_input_has_status_2_and_leaves_standard_output_empty(cli, args, message):
    assert message in cli(*args, "--json").error


@pytest.mark.parametrize(
    "before", ["123m ", "一二三万 ", "１２３ｍ", "🀇🀈🀄", "123m\t", "一万 " * 60]
)
def test_the_caret_stands_under_the_fault(cli, before):
    _, text, caret = cli("score", before + "@456p").error.splitlines()
    assert cell_len(text[: text.index("@")]) == caret.index("^")
    assert cell_len(text) <= 80


def test_control_characters_do_not_reach_the_terminal(cli):
    for args in (["123m\x1b[2J\x9b\u202e"], ["--batch", "a\x1b[2J.txt"]):
        assert not set(cli("score", *args).error) & set("\x1b\x9b\u202e")


@pytest.mark.quick_cases("cp1252")
@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_output_survives_any_console(spawn, encoding):
    def run(*args):
        process = spawn("score", *args, PYTHONIOENCODING=encoding)
        out, err = process.communicate()
        assert b"Traceback" not in err
        return process.returncode, out, err

    status, out, _ = run(WIN, "--lang", "zh-Hant", "--json")
    assert (status, json.loads(out)["patterns"][0]["name"]) == (0, "花龍")
    status, out, err = run(WIN, "--style", "unicode")
    assert status == 0 and b"Mixed Straight" in out and b"PYTHONIOENCODING" in err
    assert run("🀇🀈🀉@")[0] == 2


@pytest.mark.quick_cases("args0")
@pytest.mark.parametrize("args", [[WIN], [WIN, "--json"], ["--batch", "-"], ["--help"]])
def test_a_closed_pipe_is_quiet(spawn, args):
    with spawn("score", *args) as process:
        process.stdout.close()
        process.stdin.write(WIN.encode())
        process.stdin.close()
        assert process.stderr.read() == b""


def run_with_closed(descriptor, *args):
    command = ["sh", "-c", f'"$@" {descriptor}>&-', "sh", sys.executable, "-m", "tingpai", *args]
    source = Path(tingpai.__file__).parents[1]
    done = subprocess.run(command, cwd=source, capture_output=True, stdin=subprocess.DEVNULL)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
@pytest.mark.parametrize("args", [[WIN], [WIN, "--json"], ["--help"]])
def test_closed_output_is_named(args):
    said = b"tingpai: cannot write the output: it is closed\n"
    assert run_with_closed(1, "score", *args) == (2, said)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_an_error_with_nowhere_to_go_stays_out_of_the_output():
    assert run_with_closed(2, "score", "12@", "--json") == (2, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_a_batch_answers_each_line_at_once_and_stops_quietly_on_ctrl_c(spawn):
    process = spawn("score", "--batch", "-")
    with process:
        process.stdin.write(WIN.encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["total"] == 10
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")


@pytest.mark.quick_cases("args3-spared3")
@pytest.mark.parametrize(
    ("args", "spared"),
    [
        *(([name, WIN, "--json"], {"rich"}) for name in ABOUT_HANDS),
        *(([name, WIN], set()) for name in ABOUT_HANDS),
        (["--help"], set()),
    ],
)
def test_quick_commands_import_nothing_heavy(spawn, args, spared):
    out, log = spawn(*args, python=["-X", "importtime"]).communicate()
    imported = {line.split("|")[-1].strip() for line in log.decode().splitlines()}
    assert out and "typer" in imported
    assert not imported & {"numpy", "scipy", "pydantic", "matplotlib", "torch", "chardet", *spared}


def test_answers_need_neither_typer_nor_rich():
    package = Path(tingpai.__file__).parent
    modules = [f"tingpai.answers.{path.stem}" for path in package.glob("answers/[a-z]*.py")]
    code = f"import sys, {', '.join(modules)}; print({{'typer', 'rich'}} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=package.parent).strip()
        == b"set()"
    )
