import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import tingpai
from tests.support import arena_bots as jobs
from tests.support.processes import all_ended, eventually
from tingpai.jobs.shards import finish_shards, run_shards
from tingpai.jobs.workers import WorkerError

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def test_results_come_in_order_whichever_finishes_first():
    assert list(run_shards(jobs.square_last_first, range(5), 2)) == [0, 1, 4, 9, 16]
    assert jobs.noted("done")[:3] == ["1", "2", "3"]


def test_finished_shards_need_not_wait_for_earlier_ones():
    finished = list(finish_shards(jobs.square_last_first, range(4), 2))
    assert finished[:2] == [(1, 1), (2, 4)] and len(finished) == 4


def test_no_workers_means_this_process():
    assert list(run_shards(lambda _: os.getpid(), "ab", 0)) == [os.getpid()] * 2


def test_no_shards_and_too_few_workers():
    assert list(run_shards(abs, [])) == []
    with pytest.raises(tingpai.TingpaiError, match="-1 workers"):
        list(run_shards(abs, [1], -1))


def test_an_error_is_raised_here_with_its_traceback():
    results = run_shards(jobs.refuse_odd, range(3), 1)
    assert next(results) == 0
    with pytest.raises(KeyError) as raised:
        next(results)
    assert "refuse_odd" in raised.value.__notes__[0]


def test_a_dead_workers_shard_goes_to_a_new_one():
    assert list(run_shards(jobs.die_once, range(5), 1)) == list(range(5))
    assert len(jobs.noted("died")) == 1


def test_a_shard_that_kills_every_worker_is_named():
    with pytest.raises(WorkerError, match=r"3 times on shard 1 \(exit status 9\)"):
        list(run_shards(os._exit, [9], 1))


def test_a_shard_that_asks_to_exit_does_not_end_the_caller():
    with pytest.raises(WorkerError, match=r"shard 1 \(SystemExit\(4\)\)"):
        list(run_shards(sys.exit, [4], 1))


@posix_only
def test_a_death_is_noticed_though_a_child_holds_the_pipes():
    assert list(run_shards(jobs.die_behind_a_child, [5], 1)) == [5]
    assert eventually(lambda: all_ended(jobs.noted("child")))


@posix_only
def test_a_death_in_the_middle_of_a_reply_costs_nothing():
    assert list(run_shards(jobs.die_while_replying, [5], 1)) == [5]
    assert jobs.noted("died")


@posix_only
def test_a_worker_that_dies_while_idle_is_replaced():
    results = run_shards(jobs.own_pid, range(3), 1)
    os.kill(first := next(results), signal.SIGKILL)
    eventually(lambda: all_ended([first]))
    second, third = results
    assert first != second == third


@pytest.mark.quick_cases("SIGTERM")
@posix_only
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGTERM"])
def test_a_killed_caller_leaves_no_process_and_no_words(stop):
    script = (
        "from tests.support.arena_bots import hang_with_child\n"
        "from tingpai.jobs.shards import run_shards\n"
        "list(run_shards(hang_with_child, [0], 1))"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stderr=subprocess.PIPE) as run:
        pids = eventually(lambda: jobs.noted("hanging"))[0].split()
        run.send_signal(getattr(signal, stop))
        assert run.communicate()[1] == b""
    assert eventually(lambda: all_ended(pids))


def test_a_program_with_no_console_has_workers(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert list(run_shards(abs, [-1], 1)) == [1]


def test_closing_ends_the_workers_and_their_children():
    results = run_shards(jobs.answer_or_hang, range(2), 2)
    assert next(results) == "done"
    results.close()
    assert eventually(lambda: all_ended(jobs.noted("hanging")[0].split()))


@pytest.mark.quick_cases("no guard")
@pytest.mark.parametrize(
    "script",
    [
        "print(*run_shards(abs, [-1, -2], 1))",
        "def flip(n): return -n\nif __name__ == '__main__': print(*run_shards(flip, [-1, -2], 1))",
    ],
    ids=["no guard", "its own function"],
)
def test_a_script_runs_once(script, tmp_path):
    path = tmp_path / "script.py"
    path.write_text(f"from tingpai.jobs.shards import run_shards\n{script}\n")
    environment = {**os.environ, "PYTHONPATH": str(Path(tingpai.__file__).parents[1])}
    done = subprocess.run([sys.executable, path], env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1 2\n", "")
