"""A whole `tingpai waits` process, from start to exit."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterable

from benchmarks.measure import Row, UnavailableError, duration

RUNS = 9
ARGUMENTS = ("waits", "123m456p789s23sEE")
# A child starts with its parent's peak memory, so a small process has to launch it.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)
"""


def measure_process(*arguments: str) -> tuple[float, float, float]:
    return measure_command(sys.executable, "-m", "tingpai", *arguments)


def measure_command(*command: str) -> tuple[float, float, float]:
    """The wall time, the CPU time and the peak megabytes."""
    if sys.platform == "win32":
        raise UnavailableError("peak memory is read with wait4, which Windows lacks")
    # An installed package has its bytecode, so a checkout must be allowed to write its own.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    printed = subprocess.check_output(launcher, env=environment)
    wall, cpu, peak = map(float, printed.split())
    return wall, cpu, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def run() -> Iterable[Row]:
    walls, cpus, peaks = zip(*(measure_process(*ARGUMENTS) for _ in range(RUNS)), strict=True)
    megabytes = max(peaks)
    yield Row("tingpai waits, wall time", duration(statistics.median(walls)), bar="about 0.3 s")
    yield Row("tingpai waits, CPU time", duration(statistics.median(cpus)))
    yield Row(
        "tingpai waits, peak memory", f"{megabytes:.0f} MB", bar="100 MB", met=megabytes < 100
    )
    cpus = [measure_process("advise", "2234677889m56p23s")[1] for _ in range(RUNS)]
    yield Row("tingpai advise, CPU time", duration(statistics.median(cpus)))
