"""The result card in the browser, for games whose wall the test has stacked."""

import json

import pytest

from tests.support.endings import liable, too_low, two_claims
from tests.support.pages import check_accessible, expect
from tests.support.site import ask
from tests.support.stacking import settled
from tingpai.answers.tables import ending_document, position_document

pytestmark = pytest.mark.xdist_group("browser")


def show(page, game, seat):
    """A sitting deals from a seed, so the stacked game is put into a real one's answer."""
    state = ask(page, "POST /games", seed=3)
    state |= position_document(game.view(seat), "en") | {"ending": ending_document(game, "en")}
    page.evaluate("(lies) => (window.lies = lies)", {f"/games/{state['id']}": json.dumps(state)})
    page.goto(f"./#/play/{state['id']}")


def test_the_card_names_the_liable_seat_and_your_own(page):
    page.set_viewport_size({"width": 390, "height": 800})
    show(page, liable(), "W")
    expect(page.locator(".finish .notes")).to_contain_text("North fed the last exposed set")
    expect(page.locator(".finish .own")).to_contain_text("West (you)")
    expect(page.locator(".plate.near")).to_have_text("West (you)")
    expect(page.locator(".finish .primary")).to_be_in_viewport(ratio=1)
    check_accessible(page)


def test_the_card_has_both_winners(page):
    show(page, two_claims("hk-common"), "E")
    expect(page.locator(".finish h3")).to_have_text(["South wins", "North wins"])
    expect(page.locator(".finish .notes").first).to_contain_text("won on the same tile")


def test_the_table_says_why_a_complete_hand_is_no_win(page):
    show(page, settled(too_low("C 3p"), "E"), "S")
    expect(page.locator(".near-win")).to_contain_text("the minimum is 8")
    check_accessible(page)


def test_the_scoring_drill_explains_a_cap(page):
    def solution(number):
        return ask(page, f"POST /drills/score/{number}?rules=hk", answer=None)["score"]

    number = next(
        n for n in range(200) if (s := solution(n))["uncapped"] > s["total"] and not s["limit"]
    )
    page.goto(f"./#/practise/score/{number}?rules=hk")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".marking .headline")).to_contain_text("capped from")
    expect(page.locator(".marking .notes")).to_contain_text("5 faan at most")
