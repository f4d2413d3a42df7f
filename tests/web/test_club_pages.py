"""Sheets, tournaments and a table with friends, on phones that hold keys. All stays on loopback."""

import csv
import json
import re
import time
from collections import Counter
from itertools import combinations

import pytest

import tingpai as tp
from tests.support.pages import PHONES, check_accessible, check_in_view, expect, phone
from tests.support.server import Server
from tests.support.site import ask, posted

pytestmark = pytest.mark.xdist_group("club")

NAMES = ["Ann", "Bo", "<b>Cy", "阿迪"]
LOST = "ERR_|status of 409"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"), needs_key=True)
    yield running
    running.kill()


@pytest.fixture
def host(open_page, server):
    def open_as_host(size="360x640", **options):
        page = open_page(server, LOST, **phone(size), **options)
        page.goto(f"./?key={server.key}#/club")
        return page

    return open_as_host


@pytest.fixture
def scorer(open_page, home):
    """One person with a phone, who needs no server."""

    def open_club(size="360x640"):
        page = open_page(home, LOST, **phone(size))
        page.goto(f"./?key={home.key}#/club" if isinstance(home, Server) else "./#/club")
        return page

    return open_club


def begin_sheet(page, rules):
    for seat, name in zip(("East", "South", "West", "North"), NAMES, strict=True):
        page.get_by_label(seat, exact=True).fill(name)
    page.get_by_label("Rules").select_option(rules)
    page.get_by_label("Money for a point").fill("0.5")
    page.get_by_role("button", name="Begin the sheet").tap()
    expect(page.locator("h1")).to_have_text("East 1")


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").first.tap()


def choose(page, winner, giver, total):
    page.locator(".players:not(.givers) button").nth(winner).tap()
    page.locator(".givers button").nth(winner if giver is None else giver).tap()
    for digit in str(total):
        tap(page, digit)


def save(page):
    return posted(page, lambda: tap(page, "Save"), "/entries")[0]


def win(page, *how):
    choose(page, *how)
    assert save(page) == 200


def totals(page):
    return page.locator(".players:not(.givers) b")


def signed(numbers):
    return [f"{number:+}".replace("-", "−") if number else "0" for number in numbers]


@pytest.mark.quick_cases("*360x640*")
@pytest.mark.parametrize("size", PHONES)
def test_sixteen_hands_with_a_false_win_and_a_correction(scorer, size):
    page, sums = scorer(size), [0, 0, -40, 0]
    begin_sheet(page, "mcr")
    tap(page, "Foul")
    page.locator(".players:not(.givers) button").nth(2).tap()
    save(page)
    hands = [(n % 4, None if n % 5 == 0 else (n + 1) % 4, 8 + n) for n in range(16)]
    for number, hand in enumerate(hands):
        if number == 4:
            expect(page.locator(".outcome")).to_contain_text("From East to North: Bo, Ann, 阿迪")
        choose(page, *hand)
        if number == 7:
            expect(page.locator(".outcome")).to_have_text("阿迪 won 15 fan from Ann")
            check_in_view(page, ".players button", ".keypad button", ".outcome", ".act button")
            check_accessible(page)
        assert save(page) == 200
    expect(page.locator("h1")).to_have_text("Finished")
    tap(page, "Hands")
    page.get_by_role("button", name="Bo won 9 fan").tap()
    check_accessible(page)
    tap(page, "Correct")
    tap(page, "Erase")
    win(page, 3, 0, 24)
    hands[1] = (3, 0, 24)
    for winner, giver, total in hands:
        for payer in set(range(4)) - {winner}:
            paid = 8 + total * (giver in (None, payer))
            sums[payer], sums[winner] = sums[payer] - paid, sums[winner] + paid
    expect(page.locator(".sum b")).to_have_text(signed(sums))
    tap(page, "Standing")
    first = NAMES[sums.index(max(sums))]
    expect(page.locator(".standing tbody tr").first).to_have_text(f"1. {first}+{max(sums)}4")
    expect(page.locator(".transfers")).to_contain_text("pays the club")
    expect(page.locator(".chart polyline")).to_have_count(4)
    check_accessible(page)


@pytest.mark.parametrize(
    ("rules", "hand"),
    [("hk", "[123m] 456m 789m CCC 99m"), ("taiwanese", "[123m] 456m 789m CCC 111m 99m")],
)
def test_the_dealer_repeats(scorer, rules, hand):
    page = scorer("390x664")
    begin_sheet(page, rules)
    tap(page, "Draw")
    save(page)
    expect(page.locator("h1")).to_have_text("East 1 +1")
    tap(page, "Tiles")
    choose(page, 0, 2, "")
    tap(page, "Chow")
    tap(page, "1 characters")
    tap(page, "Tile")
    for tile in tp.Hand.parse(hand).tiles:
        page.locator(f'.palette [data-tile="{tile}"]').tap()
    check_in_view(page, ".picked", ".palette .tile-button", ".outcome")
    save(page)
    paid = tp.score(hand, rules, discarder="W", streak=1).payments
    expect(totals(page)).to_have_text(signed(paid))
    expect(page.locator("h1")).to_have_text("East 1 +2")
    tap(page, "Patterns")
    choose(page, 1, 0, "")
    page.locator(".pattern-keys button", has_text="Half Flush").tap()
    save(page)
    expect(page.locator("h1")).to_have_text("East 2")
    expect(page.locator(".players button:has(.dealer)")).to_contain_text("Bo")


def test_two_phones_keep_one_sheet(host, open_page, server):
    first, second = host(), open_page(server, LOST, **phone(), locale="zh-CN")
    begin_sheet(first, "mcr")
    tap(first, "More")
    second.goto(first.locator(".invitation a").inner_text())
    expect(second.locator("nav a")).to_have_text(
        ["算番", "牌社", "分析", "课程", "练习", "规则", "多面听"]
    )
    tap(first, "Enter")
    choose(first, 1, 2, 10)
    choose(second, 1, 2, 10)
    tap(second, "保存")
    expect(first.locator("h1")).to_have_text("East 2")
    assert save(first) == 409
    expect(first.locator(".outcome")).to_contain_text("has just changed the sheet")
    assert save(first) == 200
    expect(totals(second)).to_have_text(signed([-16, 68, -36, -16]))


def test_a_tournament_of_eighteen_over_four_rounds(scorer, tmp_path):
    page, names = scorer(), ["=SUM(A1)", "Lee, Ann", *(f"選手{number}" for number in range(16))]
    roster = "Winter open;\nNo.;姓名\n" + "".join(f"{n};{name}\n" for n, name in enumerate(names))
    (tmp_path / "players.csv").write_bytes(roster.encode("utf-8-sig"))
    tap(page, "Tournaments")
    page.get_by_label("Or a CSV file").set_input_files(tmp_path / "players.csv")
    expect(page.locator("textarea")).not_to_have_value("")
    tap(page, "Seat the players")
    expect(page.locator("h1")).to_contain_text("0 repeat meetings")
    check_accessible(page)
    name, home = page.url.rpartition("/")[2], page.url
    page.get_by_role("link", name="Table 1").tap()
    win(page, 0, 1, 10)
    tap(page, "More")
    tap(page, "End the match now")
    expect(page.locator("h1")).to_have_text("Finished")
    rounds, points = ask(page, f"GET /tournaments/{name}")["rounds"], Counter()
    for round, tables in enumerate(rounds, 1):
        for number, table in enumerate(tables, 1):
            sheet = f"POST /sheets/{name}_{round}_{number}"
            entry = {"kind": "win", "wins": [{"player": 0, "total": 10}], "discarder": 1}
            if not table["is_over"]:
                ask(page, f"{sheet}/entries", entry=entry)
                ask(page, sheet, stopped=True)
            points.update(dict(zip(table["players"], (4, 0, 1.5, 1.5), strict=True)))
    met = Counter(p for each in rounds for t in each for p in combinations(sorted(t["players"]), 2))
    assert max(met[pair] for pair in combinations(sorted(names), 2)) == 1
    page.goto(home)
    expect(page.locator(".standings tbody tr")).to_have_count(18)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").tap()
    _, *rows = csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {row[1]: float(row[3]) for row in rows} == {
        name.replace("=", "'="): points[name] for name in names
    }
    page.emulate_media(media="print")
    expect(page.locator(".round:visible")).to_have_count(4)
    expect(page.locator("button:visible")).to_have_count(0)


_MOVES = {"discard": ".rack button:enabled", "pass": ".move.pass"}


def play_bots_until(page, kind):
    """Sits down with three bots, and gives the button of the first such move on offer."""
    table = ask(page, "POST /tables", options={"bot": "efficiency", "claim_time": 30})["id"]
    ask(page, f"POST /tables/{table}/seats", name="Ann")
    ask(page, f"POST /tables/{table}/start")
    page.goto(f"./#/table/{table}")
    page.reload()
    expect(moves(page).first).to_be_visible()
    while not page.locator(_MOVES[kind]).count():
        posted(page, moves(page).first.tap, "/moves")
        expect(page.locator(".shield")).to_have_count(0)
        expect(moves(page).first).to_be_visible()
    return page.locator(_MOVES[kind]).first


def moves(page):
    return page.locator(", ".join(_MOVES.values()))


@pytest.mark.quick_cases("pass")
@pytest.mark.parametrize("kind", _MOVES)
def test_a_move_shows_as_made_while_nothing_is_pushed(host, kind):
    page = host()
    move = play_bots_until(page, kind)
    page.route("**/events?*", lambda route: route.abort())
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".dock")).to_contain_text("Reconnecting")
    assert posted(page, move.tap, "/moves")[0] == 200
    expect(moves(page)).to_have_count(0)
    page.unroute("**/events?*")
    expect(moves(page).first).to_be_visible()


def test_a_late_answer_to_a_move_does_not_hide_the_next(host):
    page = host()
    move, log = play_bots_until(page, "discard"), page.locator(".log")
    earlier = log.text_content()
    page.evaluate("held = []")
    move.tap()
    expect(log).not_to_have_text(earlier)
    expect(moves(page).first).to_be_visible()
    assert page.evaluate("held.splice(0).map((release) => release()).length") == 1
    page.wait_for_timeout(300)
    expect(moves(page).first).to_be_visible()


_BUTTON = """() => {
  const wanted = ".finish button.primary:enabled, .move.pass, .rack button:enabled";
  const button = document.querySelector(wanted);
  if (!button || document.querySelector(".shield")) return null;
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


@pytest.mark.quick_cases()
def test_four_phones_play_a_match_through_a_disconnect_and_a_kill(host, open_page, server):
    changes = {"play.rounds": 1, "play.dealer_stays": "never", "play.dead_wall": 32}
    first = host()
    first.request.post(
        "/api/v1/house-rules", data={"name": "short", "extends": "korean", "changes": changes}
    )
    first.goto("./#/club/table")
    first.reload()
    first.get_by_label("Rules").select_option("short")
    tap(first, "Open the table")
    link = first.locator(".invitation a").inner_text()
    pages = [first, *(open_page(server, LOST, **phone(size)) for size in PHONES)]
    for page, name in zip(pages, NAMES, strict=True):
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        tap(page, "Take a seat")
        expect(first.locator(".chairs")).to_contain_text(name)
    tap(first, "Deal")
    saved = server.folder / "tables" / f"{link.rpartition('/')[2]}.json"

    def play_until(is_done):
        deadline = time.monotonic() + 180
        while not is_done(json.loads(saved.read_text(encoding="utf-8"))):
            assert time.monotonic() < deadline
            for page in pages:
                if spot := page.evaluate(_BUTTON):
                    page.touchscreen.tap(*spot)
            first.wait_for_timeout(30)

    play_until(lambda table: table["step"] > 6)
    for page in pages:
        check_in_view(page, ".rack .tile-button")
        expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    dropped, bos_chair = pages.pop(1), first.locator(".chairs li", has_text=re.compile("^Bo"))
    address = dropped.url
    dropped.goto("about:blank")
    expect(bos_chair).to_contain_text("away")
    bos_chair.get_by_role("button").tap()
    play_until(lambda table: table["step"] > 18)
    dropped.goto(address)
    expect(dropped.locator(".dock")).to_contain_text("A bot is playing your seat")
    tap(first, "Give it back")
    pages.append(dropped)
    play_until(lambda table: len(table["hands"]) == 2 and table["hands"][1])
    server.kill()
    kept = json.loads(saved.read_text(encoding="utf-8"))["hands"]
    expect(dropped.locator(".dock")).to_contain_text("Reconnecting")
    server.start()
    play_until(lambda _: first.get_by_text("The match is over").count())
    hands = json.loads(saved.read_text(encoding="utf-8"))["hands"]
    assert (len(hands), hands[0], hands[1][: len(kept[1])]) == (4, kept[0], kept[1])
    for page in pages:
        check_in_view(page, ".finish tbody tr", ".finish .button")
    dropped.locator(".finish").get_by_role("link", name="Review").tap()
    expect(dropped.locator(".now .grade")).to_be_visible()
    expect(dropped.locator(".zone:not(.near) .edge > .run:not(.meld) svg")).to_have_count(0)
