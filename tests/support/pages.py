"""What the browser tests share. Without Playwright, importing this skips them."""

import pytest

from tests.support.site import ask

expect = pytest.importorskip("playwright.sync_api").expect
axe = pytest.importorskip("axe_playwright_python.sync_playwright")

MY_TURN = ".finish, .rack button:enabled, .move"


def check_accessible(page):
    violations = axe.Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def open_game(page, **options):
    game = ask(page, "POST /games", **{"seed": 3, **options})
    page.goto(f"./#/play/{game['id']}")
    page.wait_for_selector(MY_TURN)
    return f"/games/{game['id']}"


PHONES = {"390x664": (390, 664), "360x640": (360, 640), "landscape": (640, 360)}
_HIDDEN_PARTS = """elements => elements.filter(element => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const ends = [top + 3, bottom - 3].map((y) => document.elementFromPoint((left + right) / 2, y));
  return left < -1 || right > innerWidth + 1 || !ends.every((end) => element.contains(end));
}).map(element => element.outerHTML.slice(0, 200))"""


def phone(size="360x640"):
    width, height = PHONES[size]
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def check_in_view(page, *selectors):
    """All of each, with nothing over it, and the page not scrolled."""
    expect(page.locator(".shield")).to_have_count(0)
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
        hidden = page.locator(selector).evaluate_all(_HIDDEN_PARTS)
        assert not hidden, hidden
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth - innerWidth]") == [0, 0]
