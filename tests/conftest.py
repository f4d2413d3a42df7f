import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

NO_REFERENCE_DATA = "TINGPAI_REFERENCE_DATA is not set"


@pytest.fixture(scope="session", autouse=True)
def _hear_ctrl_c():
    """A run in the background starts deaf to Ctrl-C, and would pass that on to its children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def reference_data():
    """The folder of hands and games that other people published."""
    folder = os.environ.get("TINGPAI_REFERENCE_DATA")
    if not folder:
        pytest.skip(NO_REFERENCE_DATA)
    return Path(folder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield))


def _refuse_skip(report):
    """CI installs everything, so there only absent reference data excuses a test."""
    excused = "TINGPAI_REFERENCE_DATA" in str(report.longrepr)
    if report.skipped and os.environ.get("CI") and not excused:
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
