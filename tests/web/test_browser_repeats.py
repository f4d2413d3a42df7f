"""A double click or a second Enter acts once, though the page has changed in between."""

import pytest

import tingpai as tp
from tests.support.api import store_match
from tests.support.pages import MY_TURN, expect, open_game
from tests.support.site import ask, data_folder

pytestmark = pytest.mark.xdist_group("browser")
HARMLESS = ["random"] * 3
_POSTS = "calls.filter((call) => call.method === 'POST').length"


@pytest.fixture(params=["click", "Enter"])
def twice(request, page):
    """The page's clock stands still, so that the repeat is quick however slow the machine is."""
    page.add_init_script("""
        const later = setTimeout;
        window.setTimeout = (act, time) => later(act, time >= 400 ? 1e9 : time);
        performance.now = () => 0;
    """)

    def act(control, between):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        before = page.evaluate(_POSTS)
        control.focus()
        for wait in (between, lambda: None):
            if request.param == "click":
                page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            else:
                page.keyboard.press("Enter")
            wait()
            page.wait_for_timeout(150)  # for the focus to move, or a request to leave
        return page.evaluate(_POSTS) - before

    return act


def test_a_tile_is_discarded_once(page, twice):
    open_game(page, rules="hk", bots=HARMLESS, seed=4)
    river = page.locator(".near .river .tile")
    assert twice(page.locator(".rack button").last, river.wait_for) == 1
    expect(page.locator(".rack button").last).to_be_enabled()
    page.locator(".rack button").first.click()
    expect(river).to_have_count(2)


def test_one_game_is_dealt(page, twice):
    page.goto("./")
    page.get_by_label("Opponents").select_option("random")
    assert twice(page.get_by_role("button", name="Deal"), page.locator(MY_TURN).first.wait_for) == 1


def test_one_game_is_dealt_by_a_slow_server(page):
    page.goto("./")
    page.get_by_role("button", name="Deal").wait_for()
    page.evaluate("held = []")
    page.get_by_role("button", name="Deal").dblclick()
    page.keyboard.press("Enter")
    page.wait_for_timeout(150)
    assert page.evaluate(_POSTS) == 1
    page.evaluate("const waiting = held; held = null; waiting.forEach((release) => release())")
    page.wait_for_selector(MY_TURN)


def test_the_result_card_stays(page, twice):
    with data_folder(page) as folder:
        name = store_match(folder, tp.load_rules("hk"), 1)
    ask(page, f"POST /games/{name}/undo", revision=0)
    page.goto(f"./#/play/{name}")
    first_move = page.locator(".rack button:enabled, .move").first
    assert twice(first_move, page.locator(".finish").wait_for) == 1
    expect(page.get_by_role("button", name="Next hand")).to_be_visible()


def test_a_drills_marking_stays_and_counts_once(page, twice):
    page.goto("./#/practise/waits/4")
    answer = page.get_by_role("button", name="Show the answer")
    assert twice(answer, page.locator(".marking").wait_for) == 1
    expect(page.locator("h1")).to_contain_text("0 of 1")
    assert page.url.endswith("/waits/4")
