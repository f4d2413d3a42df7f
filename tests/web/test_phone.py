"""The pages under a finger: what one acts on and its result share the screen, and nothing moves."""

import pytest

import tingpai as tp
from tests.support.pages import PHONES, check_accessible, check_in_view, expect, open_game, phone
from tests.support.site import ask, data_folder
from tingpai.app.store import Store

pytestmark = [
    pytest.mark.xdist_group("browser"),
    pytest.mark.quick_cases("*360x640*"),
]


@pytest.fixture(params=PHONES)
def page(request, open_page, home):
    return open_page(home, "status of 400", **phone(request.param))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_taps_at_one_spot_enter_one_tile_and_open_no_keyboard(page):
    page.goto("./#/analyse")
    spots = {
        name: centre(page.locator(f'.palette [data-tile="{name}"]'))
        for name in ("7s", "1m", "E", "9p", "C")
    }
    erase, hand = centre(page.locator(".erase")), []
    for tile in [*(name for name in spots for _ in range(3))][:14]:
        page.touchscreen.tap(*spots[tile])
        hand.append(tile)
        expect(page.locator(".picker .picked .tile")).to_have_count(len(hand))
    expect(page.get_by_label("Hand", exact=True)).to_have_value(" ".join(hand))
    expect(page.locator(".gist")).to_contain_text("a legal win")
    check_in_view(page, ".picker .picked", ".gist", ".palette .tile-button")
    page.touchscreen.tap(*erase)
    page.get_by_label("Where a tap adds").select_option("seen")
    page.touchscreen.tap(*spots["7s"])
    expect(page.locator(".stand-in .tile")).to_have_count(1)
    page.touchscreen.tap(*spots["7s"])
    expect(page.locator(".gist")).to_contain_text("copies of 7s")
    check_in_view(page, ".stand-in .picked", ".gist", ".palette .tile-button")
    assert page.evaluate("document.activeElement.tagName") != "INPUT"
    check_accessible(page)


def test_melds_look_unlike_concealed_tiles(page):
    page.goto("./#/analyse?hand=[111m]1m")
    face = "tile => getComputedStyle(tile).backgroundImage"
    tiles = page.locator(".picked .tile")
    assert tiles.first.evaluate(face) != tiles.last.evaluate(face)


def test_a_hand_its_grade_its_result_and_its_review_fit(page):
    page.add_init_script("localStorage.tingpai = JSON.stringify({coach: 'always'})")
    address = open_game(page, rules="mcr", bots=["efficiency"] * 3)
    place = page.locator(".rack").bounding_box()
    page.locator(".rack button").nth(2).tap()
    check_in_view(page, ".verdict", ".rack .tile-button", ".tools button")
    assert page.locator(".rack").bounding_box() == place
    state = ask(page, f"GET {address}")
    with data_folder(page) as folder:
        sitting = Store(folder).sitting(state["id"])
    while state["moves"]:
        sitting.play(move := tp.make_bot("search").act(sitting.view))
        state = ask(page, f"POST {address}/moves", revision=state["revision"], move=str(move))
    page.reload()
    check_in_view(
        page, ".finish h2", ".finish .scores li", ".finish .patterns li", ".finish .button"
    )
    page.locator(".finish").get_by_role("link", name="Review").tap()
    check_in_view(
        page, ".now .verdict", ".now .verdict + .reason", ".move.step", ".rack .tile-button"
    )
    check_accessible(page)


@pytest.mark.parametrize("kind", ["discard", "waits", "score"])
def test_a_drill_and_its_mark_fit(page, kind):
    page.goto(f"./#/practise/{kind}/5?rules=mcr")
    if kind == "score":
        page.get_by_label("Total").fill("9")
    else:
        page.locator(".rack button:enabled, .palette button").first.tap()
    if kind != "discard":
        page.get_by_role("button", name="Check").tap()
    check_in_view(page, ".mark", ".rack .tile-button, .hand-tiles", ".tools a")


def test_patterns_are_tapped_and_their_total_stays_in_view(page):
    page.goto("./#/score")
    keys = page.locator(".pattern-keys button")
    expect(keys.first).to_contain_text("Flower Tiles")
    spot = centre(keys.first)
    for _ in range(2):
        page.touchscreen.tap(*spot)
    for name in ("Full Flush", "No Honors"):
        keys.filter(has_text=name).tap()
    expect(page.locator(".outcome")).to_contain_text("26 fan: a legal win No Honors: Full Flush")
    check_in_view(page, ".outcome", ".act .scores li")
    check_accessible(page)
    keys.filter(has_text="Self-Drawn").tap()
    expect(page.locator(".outcome")).to_contain_text("needs a self-draw")


def test_sound_can_be_muted(page):
    page.add_init_script(
        "window.tones = 0; const tone = OscillatorNode.prototype;"
        "tone.start = tone.stop = () => tones++"
    )
    for number, is_on in enumerate([True, False]):
        page.goto(f"./#/practise/discard/{number}?rules=mcr")
        page.locator(".settings summary").tap()
        page.get_by_label("Sound").set_checked(is_on)
        page.locator(".settings summary").tap()
        before = page.evaluate("tones")
        page.locator(".rack button:enabled").first.tap()
        expect(page.locator(".mark")).to_be_visible()
        assert (page.evaluate("tones") > before) == is_on
