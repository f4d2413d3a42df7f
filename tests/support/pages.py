"""What the browser tests share. Without Playwright, importing this skips them."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
axe = pytest.importorskip("axe_playwright_python.sync_playwright")

MY_TURN = ".finish, .rack button:enabled, .move"


def check_accessible(page):
    violations = axe.Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def open_game(page, **options):
    game = page.request.post("/api/v1/games", data={"seed": 3, **options}).json()
    page.goto(f"/#/play/{game['id']}")
    page.wait_for_selector(MY_TURN)
    return f"/api/v1/games/{game['id']}"
