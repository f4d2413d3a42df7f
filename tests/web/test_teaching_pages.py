"""Lessons, definitions, reads and progress, on a phone."""

import re
from dataclasses import replace

import pytest

from tests.support.networks import played
from tests.support.pages import check_accessible, expect, phone
from tingpai.records.native import hand_text


@pytest.fixture
def page(open_page, home):
    return open_page(home, **phone())


def test_a_lesson_defines_its_terms_and_leads_through_exercises_to_the_next(page):
    page.goto("./#/learn/mcr")
    page.get_by_role("link", name="The classes of wait").click()
    expect(page.locator(".findings")).to_contain_text("Closed complex wait")
    page.get_by_role("button", name="Edge wait").click()
    expect(page.get_by_role("dialog")).to_contain_text("12 waits for the 3")
    check_accessible(page)
    page.get_by_role("button", name="Close", exact=True).click()
    page.get_by_role("link", name="Start the exercises").click()
    for _ in range(5):
        page.get_by_role("button", name="Open wait", exact=True, disabled=False).click()
        expect(page.locator(".marking .mark")).to_be_visible()
        page.locator(".tools a.primary").click()
        expect(page.locator(".marking")).to_have_count(0)
    expect(page.get_by_role("heading", level=1)).to_have_text("5. Finding the missing fan")
    page.goto("./#/learn/mcr")
    expect(page.locator(".listing li", has_text="The classes of wait")).to_contain_text("Done")


def test_a_lesson_on_defence_shows_the_read_and_the_maxims(page):
    page.goto("./#/learn/hk/7")
    expect(page.locator(".reads")).to_contain_text("a flush in dots, about")
    expect(page.locator(".maxims li")).to_have_count(6)
    check_accessible(page)


def test_progress_over_an_upload_leads_to_drills_and_to_the_end_of_the_mistakes(page):
    hands = [replace(played("mcr", n, "efficiency"), players=("Zoe", *"bcd")) for n in range(2)]
    upload = {
        "name": "z.jsonl",
        "mimeType": "text/plain",
        "buffer": "".join(map(hand_text, hands)).encode(),
    }
    page.goto("./#/review")
    page.set_input_files("input[type=file]", upload)
    page.wait_for_url(re.compile("/review/upload-"))
    page.goto("./#/progress")
    page.get_by_label("Your name in the uploads").select_option("Zoe")
    expect(page.get_by_role("heading", name="Beside master")).to_be_visible()
    expect(page.locator(".habits a").first).to_have_attribute("href", re.compile("#/practise/"))
    check_accessible(page)
    due = page.get_by_role("link", name="to practise")
    count = int(due.inner_text().split()[0])
    due.click()
    for left in range(count, 0, -1):
        expect(page.locator(".side")).to_contain_text(f"{left} left")
        page.get_by_role("button", name="Show", disabled=False).click()
        page.locator(".tools a.primary").click()
    expect(page.locator("main")).to_contain_text("That is all for today")
