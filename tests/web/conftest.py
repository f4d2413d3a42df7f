"""A server, and a page of real Chromium on which any console error fails the test."""

import os
import re
import shutil

import pytest

from tests.support.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    running.kill()


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = (
        os.environ.get("TINGPAI_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Opens a page in a browser of its own. Errors that match `expected` are let pass."""
    contexts, faults = [], []

    def open_page(server, expected=None, **options):
        options = {"locale": "en", "reduced_motion": "reduce", **options}
        contexts.append(browser.new_context(base_url=server.address, **options))
        page = contexts[-1].new_page()

        def heard(message):
            if message.type == "error" and not (expected and re.search(expected, message.text)):
                faults.append(message.text)

        page.on("console", heard)
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith(server.address) or faults.append(r.url))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page, server):
    return open_page(server)
