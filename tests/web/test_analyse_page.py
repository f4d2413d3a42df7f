"""The Analyse page: one position drives the text, the controls, the address and the answer."""

import re
from urllib.parse import urlencode

import pytest

from tests.support.pages import check_accessible, expect

pytestmark = pytest.mark.xdist_group("browser")

# Mixed Straight and Concealed Hand on 4s.
WAITING = "123m456p789s23sEE"


def analyse(page, **query):
    page.goto(f"./#/analyse?{urlencode({'rules': 'mcr', **query})}")


def hand(page):
    return page.get_by_label("Hand", exact=True)


def tap(page, name):
    page.locator(".palette").get_by_role("button", name=name, exact=True).click()


def payments(page):
    return page.locator(".findings .scores b")


def headline(page):
    return page.locator(".findings .headline").first


def test_a_tap_on_any_tile_compares_it_with_the_best(page):
    analyse(page, hand="2234677889m56p23s")
    button = page.get_by_role("button", name="Why not 6 characters?")
    place = button.bounding_box()
    button.dispatch_event("click")  # A mouse would lift the tile.
    expect(page.locator(".findings .reason")).to_contain_text("A legal wait is 1 tile away")
    expect(page.locator('.findings .reason [data-tile="6m"]').first).to_be_visible()
    assert button.bounding_box() == place


def test_whoever_offers_the_tile_pays_and_both_controls_name_them(page):
    analyse(page, hand=WAITING, seat="W", offer="4s", **{"from": "right"})
    expect(payments(page)).to_have_text(["−8", "−8", "+34", "−18"])
    expect(page.locator(".findings .own")).to_contain_text("West (you)")
    expect(page.locator(".notes")).to_contain_text("North dealt in, and pays 18 = 8 base + 10 fan")
    page.get_by_role("combobox", name="Discarder").select_option("across")
    expect(payments(page)).to_have_text(["−18", "−8", "+34", "−8"])
    expect(page.get_by_role("combobox", name="From")).to_have_value("across")
    check_accessible(page)


def test_a_link_that_names_the_discarder_by_seat_sets_the_same_control(page):
    analyse(page, hand=f"{WAITING}4s", seat="S", discarder="W")
    expect(payments(page)).to_have_text(["−8", "+34", "−18", "−8"])
    expect(page.get_by_role("combobox", name="Discarder")).to_have_value("right")
    page.get_by_label("Self-drawn").check()
    expect(payments(page)).to_have_text(["−20", "+60", "−20", "−20"])


def test_the_last_copy_counts_in_the_score_as_in_the_waits(page):
    analyse(page, hand=WAITING, seen="44s", left="4s")
    expect(page.get_by_role("row", name="4 bamboo").locator("td").nth(1)).to_have_text("14")
    tap(page, "4 bamboo")
    expect(headline(page)).to_have_text("14 fan: a legal win")
    expect(page.get_by_label("Last copy")).to_be_checked()


def test_the_winning_tile_is_marked_and_can_be_chosen(page):
    analyse(page, hand="123m456p789s234sEE")
    expect(headline(page)).to_have_text("11 fan: a legal win")
    expect(page.locator(".picked .latest")).to_have_attribute("data-tile", "E")
    page.get_by_role("button", name="Won on 2 bamboo").click()
    expect(headline(page)).to_have_text("10 fan: a legal win")
    page.reload()
    expect(page.locator(".picked .latest")).to_have_attribute("data-tile", "2s")
    expect(page.locator(".how-won .tile")).to_have_attribute("data-tile", "2s")
    check_accessible(page)


def test_what_pasted_text_says_shows_in_the_controls_and_outlasts_a_tap(page):
    analyse(page, seat="N")
    hand(page).fill("123万 456饼 789条 234条 东东 自摸 门风南")
    expect(page.get_by_label("Self-drawn")).to_be_checked()
    expect(page.locator(".findings .own")).to_contain_text("South")
    page.get_by_role("button", name="Remove 4 bamboo").click()
    tap(page, "1 bamboo")
    expect(headline(page)).to_contain_text("a legal win")
    expect(page.locator(".how-won")).to_contain_text("self-drawn")
    expect(page).to_have_url(re.compile("(?=.*seat=S)(?=.*self_drawn=true)"))


def test_a_tap_that_beats_the_answer_loses_nothing(page):
    analyse(page)
    page.wait_for_selector(".palette .tile")
    page.evaluate("""() => {
        const field = document.querySelector("[name=hand]");
        field.value = "123万 456饼 789条 23条 东东 自摸";
        field.dispatchEvent(new Event("input"));
        document.querySelector('.palette button:has([data-tile="4s"])').click();
    }""")
    expect(headline(page)).to_have_text("12 fan: a legal win")
    expect(hand(page)).to_have_value(re.compile("^1m .* 4s$"))


def test_a_box_that_the_text_ticked_can_be_unticked(page):
    analyse(page, hand="123万 456饼 789条 东东 234条 自摸")
    expect(headline(page)).to_have_text("12 fan: a legal win")
    page.get_by_label("Self-drawn").click()
    expect(headline(page)).to_have_text("10 fan: a legal win")
    expect(page.get_by_label("Self-drawn")).not_to_be_checked()


def test_the_flowers_of_an_example_are_part_of_its_hand(page):
    page.goto("./#/rules?rules=mcr")
    page.get_by_role("listitem").filter(
        has=page.get_by_role("heading", name="Flower Tiles")
    ).get_by_role("link", name="Score it").click()
    expect(page.locator('.picked [data-tile$="f"]')).to_have_count(2)
    hand(page).fill(f"{WAITING}4s")
    expect(headline(page)).to_have_text("10 fan: a legal win")


def test_clear_and_a_closed_section_send_taps_back_to_the_hand(page):
    analyse(page, hand="11m", across="9p")
    page.get_by_label("Player across", exact=True).focus()
    page.get_by_text("Opponents, for the risk").click()
    expect(page.locator(".palette")).to_have_accessible_name("Add to: Hand")
    expect(page.get_by_text("Opponents, for the risk")).to_contain_text("1 in use")
    for _ in range(2):  # The second Clear leaves the address as it is.
        page.get_by_label("Seen tiles", exact=True).focus()
        expect(page.locator(".palette")).to_have_accessible_name("Add to: Seen tiles")
        page.get_by_role("link", name="Clear").click()
        expect(page.locator(".palette")).to_have_accessible_name("Add to: Hand")
    tap(page, "5 dots")
    expect(hand(page)).to_have_value("5p")


def test_a_control_stays_in_view_with_the_error_that_it_causes(page):
    analyse(page, hand=f"{WAITING}4s", self_drawn="1")
    page.get_by_label("Kong tile").check()
    expect(page.get_by_role("alert")).to_contain_text("needs a kong")
    page.get_by_label("Kong tile").uncheck()
    expect(headline(page)).to_have_text("12 fan: a legal win")


def test_the_palette_has_only_what_the_rules_have(page):
    analyse(page)
    expect(page.locator(".palette .tile")).to_have_count(42)
    page.get_by_role("button", name="Chow").click()
    page.get_by_role("combobox", name="Rules").select_option("korean")
    expect(page.locator(".palette .tile")).to_have_count(29)
    expect(page.locator('.palette [data-tile$="s"], .palette [data-tile="5f"]')).to_have_count(0)
    expect(page.get_by_role("button", name="Chow")).to_have_count(0)
    tap(page, "5 dots")
    expect(hand(page)).to_have_value("5p")
