"""Sichuan on a phone: a whole match, and a sheet."""

import re
from collections import Counter

import pytest

from tests.support.api import NAMES
from tests.support.pages import check_accessible, check_in_view, expect, open_game, phone
from tests.support.site import ask

pytestmark = pytest.mark.xdist_group("browser")
_ANY_MOVE = """() => (document.querySelector('.move.win, .move.kong, .move.missing, .move.pass')
  ?? document.querySelector('.rack button:enabled'))?.click()"""
WINDS = ("East", "South", "West", "North")


@pytest.fixture
def page(open_page, home):
    return open_page(home, **phone())


def moved(lines):
    """What the card's own lines add up to."""
    totals = Counter()
    for line in lines:
        if found := re.match(r"(.+?) (?:each pay|pays) (\w+) (\d+) ", line):
            for payer in re.findall("|".join(WINDS), found[1]):
                totals.update({payer: -int(found[3]), found[2]: int(found[3])})
    return [totals[wind] for wind in WINDS]


def test_a_match_is_played_to_its_end_and_each_card_accounts_for_every_point(page):
    open_game(page, rules="sichuan", match=True, seed=1, bots=["value"] * 3)
    expect(page.locator(".move.missing")).to_have_count(3)
    check_in_view(page, ".moves", ".rack")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".dock")).to_contain_text("Give up")
    check_accessible(page)
    cards, finish = 0, page.locator(".finish")
    while cards < 8:
        page.locator(".finish, .move, .rack button:enabled").first.wait_for()
        # As a key would, so that the guard against double taps does not slow the test.
        page.evaluate(_ANY_MOVE)
        if finish.count():
            scores = finish.locator(".scores b").all_inner_texts()
            lines = finish.locator(".notes").first.locator("li").all_inner_texts()
            assert moved(lines) == [int(each.replace("−", "-")) for each in scores]
            cards += 1
            if cards < 8:
                finish.locator(".primary").click()
                expect(finish).to_have_count(0)
    expect(finish.get_by_role("link", name="New game")).to_be_visible()


def test_a_sheet_takes_a_kong_a_win_and_the_end_of_the_wall(page):
    sheet = ask(page, "POST /sheets", players=NAMES, rules="sichuan")["id"]
    page.goto(f"./#/sheet/{sheet}")
    players, givers = page.locator(".players:not(.givers) button"), page.locator(".givers button")

    def save(text):
        expect(page.locator(".outcome b")).to_contain_text(text)
        page.get_by_role("button", name="Save").click()
        expect(page.locator(".outcome b")).to_have_count(0)

    players.nth(1).click()
    givers.nth(0).click()
    page.locator(".keypad").get_by_role("button", name="2").click()
    save("Bo")
    expect(players.nth(1)).to_be_disabled()
    page.locator(".entry").get_by_text("Kong", exact=True).click()
    players.nth(2).click()
    givers.nth(2).click()
    save("concealed kong")
    page.locator(".entry").get_by_text("Draw", exact=True).click()
    page.locator(".pad select").last.select_option("1")
    check_accessible(page)
    save("Di is ready")
    assert ask(page, f"GET /sheets/{sheet}")["totals"] == [-6, 4, -2, 4]
