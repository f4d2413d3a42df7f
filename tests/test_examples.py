import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("torch")

EXAMPLES = Path(__file__).parents[1] / "examples"
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "OMP_NUM_THREADS": "1",
}


def test_the_entrant_gets_a_zip_that_plays(tmp_path):
    sizes = {"GAMES": "20", "WIDTH": "4", "EPOCHS": "1", "WALLS": "2"}
    command = [EXAMPLES / "entrant.sh", "-", tmp_path / "my run"]
    out = subprocess.check_output(command, env=ENVIRONMENT | sizes, text=True)
    assert (tmp_path / "my run/bot.zip").is_file()
    assert "forfeit" not in out
    assert "illegal" not in out


def test_the_researchers_policy_learns_to_win():
    command = [sys.executable, EXAMPLES / "researcher.py", "400"]
    out = subprocess.check_output(command, env=ENVIRONMENT, text=True)
    wins, fouls = map(int, re.fullmatch(r"(\d+)% wins, .*, (\d+) fouls\n", out).groups())
    assert (wins > 10, fouls) == (True, 0)


@pytest.mark.quick_cases()
def test_ppo_ends_above_where_it_began():
    command = [sys.executable, EXAMPLES / "ppo.py", "16", "2"]
    out = subprocess.check_output(command, env=ENVIRONMENT, text=True)
    curve = [float(line.split()[2]) for line in out.splitlines()[2:-1]]
    # One round's mean is uncertain by about half a point.
    assert sum(curve[-3:]) / 3 > sum(curve[:3]) / 3 + 1
