"""House rules, records, mistakes and matches, on a phone."""

from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.api import store_match
from tests.support.networks import played
from tests.support.pages import check_accessible, expect
from tests.support.site import ask, data_folder
from tingpai.records.native import hand_text

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(autouse=True)
def _bare_folder_and_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    with data_folder(page) as folder:
        for file in folder.glob("*/*"):
            file.unlink()


def kept(page):
    with data_folder(page) as folder:
        return {e.name: e.minimum for e in map(tp.load_rules, folder.glob("rules/*"))}


def save(page, name, minimum, button="Save"):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Minimum").fill(minimum)
    page.get_by_role("button", name=button, exact=True).click()


def test_house_rules_are_selected_edited_renamed_copied_and_deleted(page):
    chosen = page.get_by_role("combobox", name="Rules")
    page.goto("./#/rules/house?rules=hk")
    for name, minimum, button, expected in (
        ("周末", "2", "Save", {"周末": 2}),
        ("周末", "3", "Save", {"周末": 3}),
        ("Club", "3", "Save and rename", {"Club": 3}),
        ("Home", "1", "Keep both", {"Club": 3, "Home": 1}),
    ):
        save(page, name, minimum, button)
        expect(page.get_by_role("status")).to_contain_text("Saved")
        expect(chosen).to_have_value(name)
        assert kept(page) == expected
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(chosen).to_have_value("hk")
    expect(chosen).not_to_contain_text("Home")
    assert kept(page) == {"Club": 3}


def test_a_taken_name_is_replaced_only_after_asking(page):
    with data_folder(page) as folder:
        (folder / "rules/Club.toml").write_text('extends = "hk"\nminimum = 2')
    page.goto("./#/rules/house?rules=hk")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    with page.expect_event("dialog"):
        save(page, "Club", "3")
    assert "named Club exist" in asked[0]
    assert kept(page) == {"Club": 2}
    page.once("dialog", lambda dialog: dialog.accept())
    save(page, "Club", "3")
    expect(page.get_by_role("status")).to_be_visible()
    assert kept(page) == {"Club": 3}


def test_an_emptied_number_is_asked_for(page):
    page.goto("./#/rules/house?rules=hk")
    page.get_by_role("spinbutton", name="Seven Pairs").fill("")
    save(page, "Club", "")
    expect(page.get_by_role("alert")).to_contain_text("Not saved: fill in Minimum, Seven Pairs")
    assert kept(page) == {}


def test_an_emptied_table_is_gone(page):
    tables = {"payments.discarder_table": [10, 20, 50], "payments.self_draw_table": [5, 10, 25]}
    wanted = {"name": "Club", "extends": "hk-common", "changes": tables | {"cap": 5}}
    ask(page, "POST /house-rules", **wanted)
    page.goto("./#/rules/house?rules=Club")
    page.get_by_label("Own table: the discarder").fill("")
    page.get_by_label("Own table: each, on a self-draw").fill("")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_be_visible()
    with data_folder(page) as folder:
        assert tp.load_rules(*folder.glob("rules/*")).payments.discarder_table == ()


def test_faulty_files_are_named_beside_the_good_ones(page):
    with data_folder(page) as folder:
        (folder / "rules/slip.toml").write_text('extends = "hk"\nminimun = 2')
        (folder / "sittings/torn.json").write_text("{")
        (folder / "games/notes.jsonl").write_text("no record")
        tp.write_records(folder / "games/星期六 #2.jsonl", played("hk", 1, "efficiency"))
    page.goto("./")
    expect(page.get_by_role("alert")).to_contain_text(["slip.toml, line 2", "torn.json is damaged"])
    page.goto("./#/review")
    expect(page.get_by_role("alert")).to_contain_text(["notes.jsonl: it holds no hand"])
    check_accessible(page)
    page.get_by_role("listitem").filter(has_text="星期六 #2").get_by_role("link").click()
    expect(page.locator(".side h2").first).to_have_text("Hong Kong")


def test_every_dropped_file_is_listed_or_refused_by_name(page):
    files = {f"{seed}.jsonl": hand_text(played("hk", seed, "efficiency")) for seed in (1, 2)}
    page.goto("./#/review")
    page.wait_for_selector(".listing", state="attached")
    dropped = page.evaluate_handle(
        """(files) => {
            const dropped = new DataTransfer();
            for (const name in files) dropped.items.add(new File([files[name]], name));
            dropped.items.add(new File([new Uint8Array(21e6)], "film.mp4"));
            return dropped;
        }""",
        files,
    )
    expect(page.locator("main")).to_contain_text("are kept here")
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(page.get_by_role("alert")).to_contain_text("film.mp4: That file is over the limit")
    page.reload()
    expect(page.locator(".listing li")).to_contain_text(["2.jsonl", "1.jsonl"])


def test_an_open_mistake_stays_and_names_its_rules(page):
    def add(name, rules):
        record = replace(played(rules, 1, "efficiency"), players=("you", "b", "c", "d"))
        with data_folder(page) as folder:
            tp.write_records(folder / f"games/{name}.jsonl", record)

    add("first", "hk")
    page.goto("./#/practise/mistakes")
    expect(page.locator(".side")).to_contain_text("Hong Kong")
    page.wait_for_url("**mistake=*")
    before = page.locator(".felt").inner_html()
    add("second", "mcr")
    assert ask(page, "GET /drills/mistakes/0")["rules"] == "mcr"
    page.reload()
    expect(page.locator(".felt")).to_have_js_property("innerHTML", before)
    page.locator(".rack button:enabled, .move").first.click()
    expect(page.locator(".mark")).to_be_visible()


def test_a_match_shows_new_seats_and_table_points(page):
    mcr = tp.load_rules("mcr")
    rules = replace(mcr, play=replace(mcr.play, rounds=2))
    with data_folder(page) as folder:
        half, whole = (store_match(folder, rules, hands) for hands in (4, 8))
    page.goto(f"./#/play/{half}")
    page.get_by_role("button", name="Next hand").click()
    expect(page.locator(".reseated")).to_contain_text("You are South")
    page.goto(f"./#/play/{whole}")
    expect(page.locator(".finish td b")).to_have_text(["4", "2", "1", "0"])
    check_accessible(page)
