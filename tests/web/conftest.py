"""Pages of real Chromium, on which any console error fails the test.

A `page` is tried in three homes: with the server; on the built site; and on the site after one
visit, in a browser that has been restarted with no network and no host.
"""

import os
import re
import shutil
from urllib.parse import urljoin

import pytest

from tests.support.server import Server
from tests.support.site import BUILT, QUIET, SPY, Site, chromium, wait_until_offline_works
from tests.support.sizes import IS_THOROUGH

# The offline home is the site too, so CI, which is short of time, does with that one.
_SITES = ["offline"] if os.environ.get("CI") else ["site", "offline"]
_ICON = "favicon.ico"  # which a browser asks for beside a file of plain text
_ONLY_WITH_A_SERVER = {"390x664", "landscape", "Enter"}


def pytest_collection_modifyitems(config, items):
    """The site has the server's layout and keys, so one size of phone and one gesture do there."""

    def is_repeat(item):
        case = set(item.callspec.id.split("-") if hasattr(item, "callspec") else ())
        return case & {"site", "offline"} and case & _ONLY_WITH_A_SERVER

    config.hook.pytest_deselected(items=list(filter(is_repeat, items)))
    items[:] = [item for item in items if not is_repeat(item)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    running.kill()


@pytest.fixture(scope="session")
def built():
    if not BUILT.exists():
        pytest.skip("the site is not built: run `make site`")
    return BUILT


@pytest.fixture
def site(built):
    running = Site(built)
    yield running
    running.kill()


@pytest.fixture(scope="session")
def offline(built, browser, tmp_path_factory):
    running = Site(built)
    running.profile = tmp_path_factory.mktemp("profile")
    context = _restarted(browser, running.profile, base_url=f"{running.address}/", locale="en")
    wait_until_offline_works(context.new_page())
    context.close()
    running.kill()
    return running


@pytest.fixture(params=["server", *_SITES * IS_THOROUGH])
def home(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if chromium() is None:
        pytest.skip("Chromium is not installed")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium(), args=QUIET)


def _restarted(browser, profile, **options):
    launch = browser.browser_type.launch_persistent_context
    return launch(profile, executable_path=chromium(), args=QUIET, **options)


@pytest.fixture
def open_page(browser, tmp_path_factory):
    """Opens a page in a browser of its own. Errors that match `expected` are let pass."""
    contexts, faults, copies = [], [], []

    def open_page(home, expected=None, profile=None, **options):
        usual = {"base_url": f"{home.address}/", "locale": "en", "reduced_motion": "reduce"}
        if hasattr(home, "profile") and not profile:
            profile, usual["offline"] = tmp_path_factory.mktemp("copy"), True
            copies.append(shutil.copytree(home.profile, profile, dirs_exist_ok=True))
        options = usual | options
        context = (
            _restarted(browser, profile, **options) if profile else browser.new_context(**options)
        )
        contexts.append(context)
        context.add_init_script(SPY)

        def heard(message):
            is_expected = expected and re.search(expected, message.text)
            if message.type == "error" and not (is_expected or _ICON in message.location["url"]):
                faults.append(message.text)

        context.on("console", heard)
        context.on("weberror", lambda fault: faults.append(fault.error))
        origin = urljoin(home.address, "/")
        own = (home.address, f"blob:{origin}", origin + _ICON)
        context.on("request", lambda each: each.url.startswith(own) or faults.append(each.url))
        page = context.new_page()
        page.home = home
        return page

    yield open_page
    for context in contexts:
        context.close()
    for copy in copies:
        shutil.rmtree(copy, ignore_errors=True)
    assert faults == []


@pytest.fixture
def page(open_page, home):
    # Keeping the site for use offline takes a second, and the home `offline` tries what is kept.
    return open_page(home, service_workers="allow" if hasattr(home, "profile") else "block")
