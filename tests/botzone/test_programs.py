import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

import tingpai as tp
from tests.support.botzone import Keen, dealt, sample
from tingpai.bots.runner import take_turn
from tingpai.botzone import programs
from tingpai.botzone.programs import make_player
from tingpai.errors import RulesError

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")
PATIENT = 60
NORTH_WINS = (-19, -8, -8, 35)  # Mixed Triple Chow, Concealed Hand and Short Straight


def play(name, time_limit=PATIENT, north="win"):
    """The program is South, and North wins on East's second discard."""
    bot = make_player(name, time_limit=time_limit)
    try:
        game = dealt("9p5m", "E", "S", "C")
        return tp.play_game(game, [Keen(), bot, Keen("none"), Keen(north)])
    finally:
        bot.close()


@pytest.mark.quick_cases("json-json-False")
@pytest.mark.parametrize(
    ("style", "protocol", "keeps_running"),
    [
        ("json", "json", False),
        ("json-to-end", "json", False),
        ("json-quoted", "json", True),
        ("json-wrapped", "json", True),
        ("json-bare", "json", True),
        ("simple", "simple", False),
        ("simple-strict", "simple", True),
        ("simple-skipping", "simple", True),
        ("simple-leaving", "simple", True),
    ],
)
def test_each_style_of_program_is_recognised(style, protocol, keeps_running):
    game = play(sample(style))
    assert game.scores == NORTH_WINS, game.events[-1].cause
    found = programs._dialects[sample(style).removeprefix("cmd:")]
    assert (found.protocol, found.keeps_running) == (protocol, keeps_running)


def test_the_protocol_can_be_named():
    assert play(sample("simple").replace("cmd:", "cmd:simple:")).scores == NORTH_WINS
    assert "ValueError" in play(sample("simple").replace("cmd:", "cmd:json:")).events[-1].cause


@pytest.mark.quick_cases("simple-signal-forfeit-killed by signal 9")
@pytest.mark.parametrize(
    ("style", "fault", "kind", "cause"),
    [
        ("json", "crash", "forfeit", "status 1; its stderr ends: the model file is missing"),
        ("json-quoted", "crash", "forfeit", "status 1; its stderr ends: the model file is missing"),
        pytest.param("simple", "signal", "forfeit", "killed by signal 9", marks=posix),
        ("simple", "silence", "forfeit", "it gave no answer; its stderr ends: lost for words"),
        ("simple-strict", "silence", "forfeit", "it gave no answer"),
        ("simple", "flood", "forfeit", "more than 1 MB"),
        ("json-quoted", "chatter", "forfeit", "not JSON"),
        ("simple", "chatter", "illegal-move", "it answered 'thinking...'"),
        ("simple", "binary", "illegal-move", r"\x00\x1b[2J"),
    ],
)
def test_a_failure_is_a_foul_with_its_cause(style, fault, kind, cause):
    game = play(sample(style, fault), north="none")
    assert game.scores == (10, -30, 10, 10)
    assert game.events[-1].foul == kind
    assert cause in game.events[-1].cause
    assert "3 0 PLAY W5" in game.events[-1].cause


@pytest.mark.quick_cases("hang")
@pytest.mark.parametrize("fault", ["hang", "shout"])
def test_a_program_that_never_answers_forfeits(fault):
    game = play(sample("simple-skipping", fault), time_limit=1.5)
    assert game.scores == (10, -30, 10, 10)
    assert "it took more than" in game.events[-1].cause


def test_the_sites_clock_gives_a_python_that_keeps_running_4_seconds():
    game = play(sample("simple-skipping", "hang"), time_limit="site")
    assert "it took more than 4 s" in game.events[-1].cause


def test_a_program_that_fails_at_once_fouls_before_the_first_draw():
    game = play(f"cmd:'{sys.executable}' -S -c 'raise SystemExit(3)'")
    assert [(event.foul, event.cause) for event in game.events] == [
        ("forfeit", "on '0 1 0', it exited with status 3")
    ]


def test_a_program_plays_again_after_a_foul():
    bot = make_player(sample("json-quoted", "crash"), time_limit=PATIENT)
    others = [Keen("none"), Keen()]
    assert tp.play_game(dealt("5m"), [Keen(), bot, *others]).result.kind == "foul"
    assert tp.play_game(dealt("9p", "5m"), [Keen(), bot, *others]).result.kind == "win"
    bot.close()


def test_a_program_catches_up_when_only_asked_for_its_turns():
    game = dealt("9p5m", "E", "S", "C")
    bots = [Keen(), make_player(sample("json-quoted"), time_limit=PATIENT), Keen("none"), Keen()]
    while game.to_act:
        take_turn(game, game.to_act, bots[game.to_act])
    bots[1].close()
    assert game.scores == NORTH_WINS


def survivors(ids):
    """A killed process takes a moment to go, and may stay listed until it is reaped."""
    for _ in range(300):
        alive = []
        for pid in ids.read_text().split():
            stat = Path(f"/proc/{pid}/stat")
            try:
                os.kill(int(pid), 0)
                if not stat.exists() or ") Z" not in stat.read_text():
                    alive.append(pid)
            except OSError:
                pass
        if not alive:
            break
        time.sleep(0.1)
    return alive


@posix
@pytest.mark.parametrize("style", ["simple", "json-quoted"])
def test_children_neither_delay_nor_outlive_a_program(style, tmp_path):
    assert play(sample(style, "children", tmp_path / "ids")).scores == NORTH_WINS
    assert survivors(tmp_path / "ids") == []


@posix
def test_programs_die_when_their_runner_is_killed(tmp_path):
    ids = tmp_path / "ids"
    name = sample("simple", "children-hang", ids)
    runner = subprocess.Popen(
        [sys.executable, "-c", f"import tests.botzone.test_programs as t; t.play({name!r})"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    while runner.poll() is None and not (ids.exists() and ids.read_text()):
        time.sleep(0.05)
    runner.kill()
    runner.wait()
    assert survivors(ids) == []


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("cmd:", "needs a command"),
        ("cmd:json:", "needs a command"),
        ("cmd:./no-such-bot --fast", "cannot start './no-such-bot'"),
        ("cmd:.", "cannot start '.'"),
        ("cmd:python 'bot.py", "no closing quotation"),
        ("serch", "did you mean 'search'"),
    ],
)
def test_a_command_that_cannot_start_is_an_error(name, problem):
    with pytest.raises(tp.TingpaiError, match=problem):
        make_player(name)


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_a_time_limit_is_positive(seconds):
    with pytest.raises(tp.TingpaiError, match="positive"):
        make_player(sample("json"), time_limit=seconds)


@pytest.mark.parametrize(
    ("rules", "obstacle"), [("mcr", "flowers"), ("taiwanese", "16 tiles"), ("korean", "suit")]
)
def test_rules_beyond_the_protocol_are_refused(rules, obstacle):
    with pytest.raises(RulesError, match=obstacle):
        make_player(sample("json"), rules=tp.load_rules(rules))
    with pytest.raises(RulesError, match=obstacle):
        tp.play_game(tp.Game(rules, 1), [make_player(sample("json")), Keen(), Keen(), Keen()])


def test_rules_that_differ_only_in_scoring_are_played():
    rules = replace(tp.load_rules("botzone"), minimum=0)
    bot = make_player(sample("json-quoted"), time_limit=PATIENT, rules=rules)
    game = tp.play_game(tp.Game(rules, 1), [bot, *(tp.make_bot("efficiency") for _ in range(3))])
    bot.close()
    assert game.result.kind == "win"


def test_a_program_that_cannot_answer_is_an_error_before_play(tmp_path):
    with pytest.raises(tp.TingpaiError, match=r"does not answer a first request.*porg\.py"):
        tp.run_arena([f"cmd:{sys.executable} porg.py", *["random"] * 3], 1, workers=0)


@pytest.mark.quick_cases()
def test_the_example_program_commits_no_foul():
    program = Path(__file__).parents[2] / "examples/bots/program.py"
    bots = [f"cmd:{sys.executable} -S {program}", *["efficiency"] * 3]
    game = tp.play_game(tp.Game("botzone", 1), [make_player(name) for name in bots])
    assert game.result.kind != "foul"
