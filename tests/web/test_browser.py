"""The pages in real Chromium. Any console error fails a test, and so does a serious axe finding."""

import re
from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.networks import played
from tests.support.pages import check_accessible, expect, open_game
from tests.support.server import Server
from tests.support.site import ask, data_folder, posted

pytestmark = pytest.mark.xdist_group("browser")


def moved(page, act):
    """Returns once the page has drawn the answer."""
    before = page.locator(".felt").inner_html()
    _, answer = posted(page, act)
    expect(page.locator(".felt")).not_to_have_js_property("innerHTML", before)
    return answer


def rack(page):
    return page.locator(".rack .tile").evaluate_all("tiles => tiles.map(each => each.dataset.tile)")


@pytest.mark.parametrize("rules", ["mcr", "hk", "korean", "taiwanese"])
def test_a_hand_is_played_to_its_end(page, rules):
    address = open_game(page, rules=rules, bots=["efficiency"] * 3)
    state = ask(page, f"GET {address}")
    while state["moves"]:
        best = ask(page, f"GET {address}/advice")["choices"][0]
        if best["action"] == "declare":
            page.locator(".move.declare").click()
        button = page.locator(f'.rack button:enabled:has([data-tile="{best["tile"]}"])').first
        if best["action"] not in ("discard", "declare"):
            alike = [move["move"] for move in state["moves"] if move["kind"] == best["action"]]
            button = page.locator(f".move.{best['action']}").nth(alike.index(best["move"]))
        state = moved(page, button.click)
    expect(page.locator(".finish h2")).to_have_text(state["ending"]["text"])
    for pattern in [each for win in state["ending"]["wins"] for each in win["patterns"]]:
        expect(page.locator(".finish .patterns", has_text=pattern["name"]).first).to_be_visible()
    check_accessible(page)
    page.locator(".finish").get_by_role("link", name="Review").click()
    expect(page.locator(".now")).to_contain_text("Best")


def test_the_keyboard_plays_asks_and_undoes(page):
    page.goto("./")
    page.get_by_label("Opponents").select_option("efficiency")
    check_accessible(page)
    page.get_by_role("button", name="Deal").press("Enter")
    page.get_by_role("button", name="Every move").click()
    before = rack(page)
    page.keyboard.press("h")
    expect(page.locator(".side .headline")).to_contain_text("Best:")
    check_accessible(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    state = moved(page, lambda: page.keyboard.press("Enter"))
    assert state["verdict"]["played"] == before[1]
    expect(page.locator(".verdict")).to_be_visible()
    moved(page, lambda: page.keyboard.press("u"))
    assert rack(page) == before


def test_a_game_resumes_after_a_reload_and_a_restart(page, home):
    open_game(page, rules="hk")
    moved(page, page.locator(".rack button").first.click)
    before = page.locator(".felt").inner_html()
    if isinstance(home, Server):
        home.kill()
        home.start()
    page.reload()
    expect(page.locator(".felt")).to_have_js_property("innerHTML", before)
    assert (
        moved(page, page.locator(".rack button:enabled, .move.pass").first.click)["revision"] == 2
    )


def test_a_pasted_hand_is_analysed_and_its_address_holds_it(page):
    page.goto("./#/analyse")
    page.get_by_label("Hand", exact=True).fill("一二三万 四五六饼 七八九条 二三条 东东")
    expect(page.locator(".findings")).to_contain_text("Open wait")
    expect(page.locator(".chart")).to_be_visible()
    page.locator(".palette").get_by_role("button", name="9 dots").click()
    expect(page.locator('.findings .headline [data-tile="9p"]')).to_be_visible()
    check_accessible(page)
    page.reload()
    page.get_by_role("button", name="Remove 9 dots").click()
    expect(page.locator(".findings")).to_contain_text("Open wait")
    page.locator(".palette").get_by_role("button", name="4 bamboo").click()
    expect(page.locator(".findings .headline")).to_have_text("10 fan: a legal win")
    page.get_by_label("Self-drawn").check()
    expect(page.locator(".findings .headline")).to_have_text("12 fan: a legal win")


def test_declarations_and_rare_flags_are_set_by_their_boxes(page):
    page.goto("./#/analyse?rules=korean&hand=345m678m256p234p55m&left=N+9m+W")
    north = page.locator(".findings").get_by_role("row", name="North")
    expect(north).not_to_contain_text("100%")
    page.get_by_role("checkbox", name=re.compile("Declared ready.*left", re.IGNORECASE)).check()
    expect(north).to_contain_text("100%")
    page.goto("./#/analyse?rules=hk&hand=123m456p23789sEE4s&self_drawn=1")
    page.locator("details details summary").click()
    page.get_by_role("checkbox", name="Before my first discard").check()
    expect(page.locator(".findings")).to_contain_text("Heavenly Hand")
    check_accessible(page)


def test_an_uploaded_record_is_reviewed_and_its_names_stay_text(page, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    record = replace(played("botzone", 1, "efficiency"), players=(name, "b", "c", "d"))
    tp.write_records(tmp_path / "data.txt", record, "ijcai")
    page.goto("./#/review")
    page.locator("[type=file]").set_input_files(tmp_path / "data.txt")
    worst, second, *_ = tp.review(record, "E").seats[0].mistakes
    expect(page.locator(".now .grade")).to_contain_text(f"loses {worst.loss:.1f}")
    expect(page.locator(".side")).to_contain_text(name)
    assert rack(page) == list(map(str, worst.view.hand.tiles))
    check_accessible(page)
    page.get_by_role("button", name="Next mistake").click()
    expect(page.locator(".now .grade")).to_contain_text(f"loses {second.loss:.1f}")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_value(str(second.events_before + 1))


@pytest.mark.parametrize("name", ["tziakcha/session.json", "salasasa/match.json"])
def test_a_match_from_an_online_site_is_reviewed(page, reference_data, name):
    page.goto("./#/review")
    page.locator("[type=file]").set_input_files(reference_data / "records" / name)
    expect(page.locator(".side")).to_contain_text("玩家1")
    (upload, *_) = ask(page, "GET /records?uploads=true")
    assert (len(upload["hands"]), upload["errors"]) == (16, [])
    expect(page.locator(".side option")).to_contain_text(["30 fan", "16 fan"])


def test_each_drill_answers_after_the_choice(page):
    def solution(kind):
        page.goto(f"./#/practise/{kind}/4")
        page.wait_for_selector(".question, .rack")
        expect(page.locator(".marking")).to_have_count(0)
        return ask(page, f"POST /drills/{kind}/4", answer=None)

    best = solution("discard")["verdict"]["choices"][-1]["tile"]
    page.locator(f'.rack button:has([data-tile="{best}"])').first.click()
    expect(page.locator(".mark")).to_contain_text("Not quite")
    for wait in solution("waits")["waits"]["waits"]:
        page.locator(f'.palette button:has([data-tile="{wait["tile"]}"])').click()
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".mark")).to_contain_text("Right")
    check_accessible(page)
    total = solution("score")["score"]["total"]
    page.get_by_label("Total").fill(str(total))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("2 of 3 right")


def test_the_house_rule_form_saves_a_file(page):
    page.goto("./#/rules/house?rules=hk")
    page.get_by_label("Name").fill("Friday club")
    page.get_by_label("Minimum").fill("3")
    page.get_by_role("checkbox", name="Seven Pairs").uncheck()
    page.get_by_role("button", name="Save").click()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download the TOML file").click()
    rules = tp.load_rules(saved.value.path())
    assert (rules.name, rules.minimum, "seven_pairs" in rules.patterns) == ("Friday club", 3, False)
    check_accessible(page)
    page.get_by_role("link", name="Play under them").click()
    page.get_by_role("button", name="Deal").click()
    expect(page.locator(".side h2").first).to_have_text("Friday club")


def test_pages_suit_a_dark_phone_in_chinese(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    open_game(page, rules="taiwanese")
    page.get_by_text("Settings").click()
    page.get_by_label("Language").select_option("zh-Hant")
    page.get_by_role("heading", name="台灣麻將").last.click()
    page.get_by_role("button", name="提示").click()
    expect(page.locator(".side .headline")).to_contain_text("建議")
    check_accessible(page)
    for route, shown in (
        ("gates?waits=258", "恰好聽 2、5、8"),
        ("rules?rules=korean", "番種（"),
        ("rules/payments", "各家應付"),
    ):
        page.goto(f"./#/{route}")
        expect(page.locator("main")).to_contain_text(shown)
        check_accessible(page)


def test_each_page_opens_from_each_other_one(page):
    page.goto("./")
    for name in ("Practise", "Analyse", "Practise", "Rules", "Gates", "Review", "Practise"):
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.locator(f"main.{name.lower()} h1")).to_be_visible()
    page.get_by_role("combobox", name="Rules").select_option("hk")
    page.get_by_role("combobox", name="Exercise").select_option("score")
    expect(page.locator(".question")).to_contain_text("Hong Kong")
    page.get_by_role("navigation").get_by_role("link", name="Play").click()
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("hk")


def test_the_form_adds_a_pattern_and_a_table_and_they_are_then_the_first_choice(page):
    with data_folder(page) as folder:
        for file in folder.glob("rules/*"):
            file.unlink()
    page.goto("./#/rules/house?rules=hk-common")
    page.get_by_label("Name").fill("Club")
    page.get_by_label("Cap", exact=True).fill("5")
    page.get_by_role("checkbox", name="Seven Pairs").check()
    page.get_by_role("spinbutton", name="Seven Pairs").fill("4")
    page.get_by_text("A payment table of your own").click()
    page.get_by_label("Own table: the discarder").fill("10, 20 50")
    page.get_by_label("Own table: each, on a self-draw").fill("5 10 25")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_be_visible()
    check_accessible(page)
    with data_folder(page) as folder:
        (file,) = folder.glob("rules/*.toml")
        assert tp.score("1133m5577p2299sEE", file, seat="S").payments == (-50, 50, 0, 0)
    page.reload()
    page.goto("./#/play")
    expect(page.get_by_role("combobox", name="Rules")).to_have_value("Club")
