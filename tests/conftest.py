import os
import signal
from fnmatch import fnmatch
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.sizes import IS_THOROUGH, scaled

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=scaled(100)
)
settings.load_profile("seeded")

NO_REFERENCE_DATA = "TINGPAI_REFERENCE_DATA is not set"


@pytest.fixture(scope="session", autouse=True)
def _hear_ctrl_c():
    """A run in the background starts deaf to Ctrl-C, and would pass that on to its children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """The tests neither read nor touch the judges and games of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def reference_data():
    """The folder of hands and games that other people published."""
    folder = os.environ.get("TINGPAI_REFERENCE_DATA")
    if not folder:
        pytest.skip(NO_REFERENCE_DATA)
    return Path(folder)


def pytest_collection_modifyitems(config, items):
    """Of a test marked `quick_cases(*patterns)`, a quick run takes the cases whose ids fit."""

    def is_quick(item):
        mark = item.get_closest_marker("quick_cases")
        case = getattr(item, "callspec", None)
        return not mark or any(case and fnmatch(case.id, pattern) for pattern in mark.args)

    if not IS_THOROUGH:
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield))


def _refuse_skip(report):
    """CI installs everything, so there only absent reference data excuses a test."""
    excused = "TINGPAI_REFERENCE_DATA" in str(report.longrepr)
    if report.skipped and os.environ.get("CI") and not (excused or hasattr(report, "wasxfail")):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
