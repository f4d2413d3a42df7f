"""The site's own parts: its loading, storage and updates; and that it answers as native code."""

import json
import random
import re
import shutil
from urllib.parse import urlencode

import pytest

import tingpai as tp
from tests.support.api import NAMES, REQUESTS, WIN, connect, furnish, furnish_club
from tests.support.pages import MY_TURN, check_accessible, expect, open_game, phone
from tests.support.site import Site, ask, data_folder, replies, wait_until_offline_works
from tests.support.sizes import scaled
from tingpai.rules.presets import PRESETS
from tingpai.table.decisions import decisions
from tools.site import service_worker_for
from tools.site_engine import files_under

pytestmark = [pytest.mark.xdist_group("site"), pytest.mark.quick_cases()]


@pytest.fixture
def page(open_page, site):
    return open_page(site, **phone())


def check_alike(ours, theirs, place=""):
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys(), place
        for key in ours.keys() - {"id", "started"}:
            check_alike(ours[key], theirs[key], f"{place}.{key}")
    elif isinstance(ours, list):
        for number, pair in enumerate(zip(ours, theirs, strict=True)):
            check_alike(*pair, f"{place}.{number}")
    else:
        assert ours == (pytest.approx(theirs, 1e-4, 1e-3) if type(ours) is float else theirs), place


def check_as_native(page, client, requests):
    for (route, body), (status, answer) in zip(requests, replies(page, requests), strict=True):
        native = client.request(*route.split(), json=body)
        check_alike([status, answer], [native.status_code, native.json()], f"{route} {body}")
        assert status < 300, answer


def games(bot):
    for seed in range(10**6):
        yield tp.play_game(tp.Game(list(PRESETS)[seed % len(PRESETS)], seed), [bot] * 4)


def test_scores_equal_the_native_ones(page, tmp_path):
    requests = []
    for game in games("search"):
        for win in game.wins:
            body = {"hand": str(win.hand), "rules": game.rules.name}
            body |= {"seat": str(win.seat), "self_drawn": len(requests) % 3 == 0}
            requests.append(("POST /score?lang=zh-Hant", body))
        if len(requests) >= scaled(1000):
            break
    check_as_native(page, connect(tmp_path), requests)


def test_advice_equals_the_native(page, tmp_path):
    requests, lot = [], random.Random(1).random
    for game in games("search"):
        for view, *_ in decisions(game.record):
            if view.drawn is not None and lot() < 0.2:
                body = {"hand": str(view.hand), "rules": view.rules.name, "seat": str(view.seat)}
                rivers = (" ".join(map(str, view.discards(view.seat.after(n)))) for n in (1, 2, 3))
                table = dict(zip(("right", "across", "left"), rivers, strict=True))
                requests.append(("POST /advise", body | (table if lot() < 0.5 else {})))
        if len(requests) >= scaled(1000):
            break
    check_as_native(page, connect(tmp_path), requests)


def test_seeded_games_equal_the_native_ones(page, tmp_path):
    client, bots = connect(tmp_path), ["master", "search", "dfs", "master", "efficiency", "random"]
    for seed in range(scaled(20)):
        wanted = {"rules": list(PRESETS)[seed % len(PRESETS)], "seed": seed}
        wanted["bots"] = [bots[(seed + n) % len(bots)] for n in range(3)]
        ours, theirs = ask(page, "POST /games", **wanted), client.post("/games", json=wanted).json()
        while ours["moves"]:
            best = client.get(f"/games/{theirs['id']}/advice").json()["choices"][0]["move"]
            move = {"revision": ours["revision"], "move": best, "coach": True}
            ours = ask(page, f"POST /games/{ours['id']}/moves", **move)
            theirs = client.post(f"/games/{theirs['id']}/moves", json=move).json()
            check_alike(ours, theirs, str(wanted))
        assert ours["ending"]


def test_the_census_and_the_drills_equal_the_native_ones(page, tmp_path):
    routes = ["GET /census?tiles=13&gates=8", "GET /rules?name=hk&lang=zh-Hans", "GET /words"]
    routes += [f"GET /drills/{kind}/{n}" for kind in ("discard", "waits", "score") for n in (1, 2)]
    check_as_native(page, connect(tmp_path), [(route, None) for route in routes])


def test_every_route_answers_as_the_servers_or_says_that_it_needs_one(page, tmp_path):
    client = connect(tmp_path / "data")
    names = furnish(client) | furnish_club(client)
    resnet = client.post("/games", json={"rules": "botzone", "bots": ["resnet"] * 3}).json()
    (tmp_path / "all.zip").write_bytes(client.get("/backup").content)
    page.goto("./#/data")
    page.get_by_label("Bring in a saved file").set_input_files(tmp_path / "all.zip")
    expect(page.get_by_role("status")).to_be_visible()
    for route, query, body in REQUESTS:
        asked = f"{route.format_map(names)}?{urlencode(query)}"
        needs_one = re.search("/tables|/invitations|POST /judges", route)
        wanted = 501 if needs_one else client.request(*asked.split(), json=body).status_code
        assert replies(page, [(asked, body)])[0][0] == wanted, asked
    move = {"revision": 0, "move": resnet["moves"][0]["move"]}
    assert replies(page, [(f"POST /games/{resnet['id']}/moves", move)])[0][0] == 501


def test_refusals_are_the_servers(page, tmp_path):
    client = connect(tmp_path)
    requests = [
        ("GET /games/none?lang=zh-Hans", None),
        ("POST /score", {"hand": "11111m"}),
        ("POST /sheets", {"players": NAMES[:3]}),
        ("POST /sheets", {"players": ["Ann"] * 4}),
        ("POST /score", {"hand": "1" * 200_000}),
        ("GET /census?gates=12", None),
    ]
    native = [client.request(*route.split(), json=body) for route, body in requests]
    assert replies(page, requests) == [(each.status_code, each.json()) for each in native]


def test_a_score_needs_only_the_first_load_and_the_rest_is_fetched_again(open_page, site):
    site.refused, site.types = ["rest-"], {".wasm": "application/octet-stream"}
    page = open_page(site, "status of 404", **phone())
    page.goto("./#/score")
    page.locator(".pattern-keys button", has_text="Full Flush").tap()
    expect(page.locator(".outcome")).to_contain_text("24 fan")
    page.goto("./#/analyse?hand=2234677889m56p23s")
    expect(page.locator(".gist")).to_contain_text("has not been downloaded")
    site.refused = []
    page.goto("./#/analyse?hand=2234677889m56p24s")
    expect(page.locator(".gist")).to_contain_text("Best")
    wait_until_offline_works(page)


@pytest.mark.parametrize("missing", ["engine-", ".wasm", "worker.js"])
def test_a_failed_start_is_explained(open_page, site, missing):
    site.refused = [missing]
    page = open_page(site, "404", locale="zh-CN")
    page.goto("./")
    expect(page.get_by_role("alert")).to_contain_text("应用无法启动")


def test_loading_shows_its_progress_and_the_app_can_be_installed(open_page, site, tmp_path):
    page = open_page(site, profile=tmp_path)
    page.add_init_script("""window.shares = []; new MutationObserver(([{ target }]) =>
        shares.push(target.value))
        .observe(document, { subtree: true, attributeFilter: ["value"] })""")
    wait_until_offline_works(page)
    assert any(0 < share < 1 for share in page.evaluate("shares"))
    expect(page.locator("progress")).to_be_hidden()
    check_accessible(page)
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_what_needs_a_server_says_so(page):
    ask(page, "POST /house-rules", name="Club", extends="hk", changes={"minimum": 5})
    for route in ("club/table", "club/phone", "rules/house?rules=Club"):
        page.goto(f"./#/{route}")
        expect(page.locator("main")).to_contain_text("tingpai serve")
        expect(page.get_by_role("button", name=re.compile("Open the table|Train"))).to_have_count(0)
    assert replies(page, [("GET /tables", None)])[0][0] == 501


def test_all_is_there_after_a_restart_with_no_network(open_page, site, tmp_path):
    page = open_page(site, profile=tmp_path)
    wait_until_offline_works(page)
    ask(page, "POST /house-rules", name="周末", extends="hk", changes={"minimum": 2})
    sheet = ask(page, "POST /sheets", players=NAMES, rules="周末")["id"]
    sheet = ask(page, f"POST /sheets/{sheet}/entries", entry=WIN)
    gone = ask(page, "POST /tournaments", players=NAMES)["id"]
    ask(page, f"DELETE /tournaments/{gone}")
    address = open_game(page, rules="周末", bots=["random"] * 3, seed=4)
    page.locator(".rack button").first.click()
    expect(page.locator(".near .river .tile")).to_have_count(1)
    game, place = ask(page, f"GET {address}"), page.url
    page.context.close()
    site.refused = [""]
    page = open_page(site, profile=tmp_path, offline=True)
    page.goto(place)
    expect(page.locator(".side h2").first).to_have_text("周末")
    assert (ask(page, f"GET {address}"), ask(page, f"GET /sheets/{sheet['id']}")) == (game, sheet)
    assert ask(page, "GET /tournaments") == []


def test_two_tabs_lose_no_entry_and_follow_each_other(page):
    other = page.context.new_page()
    sheet = ask(page, "POST /sheets", players=NAMES)["id"]
    event = ask(page, "POST /tournaments", players=NAMES)["id"]
    enter = """async ([sheet, tab]) => {
      const { api } = await import(new URL("ui.js", document.querySelector("script[src]").src));
      await new Promise((resolve) => setTimeout(resolve, 2000 - (Date.now() % 2000)));
      for (let n = 0; n < 15; n++) {
        const points = [0, 1, 2, 3].map((player) => -(player === tab));
        const entry = { kind: "adjustment", id: `${tab}-${n}`, points };
        await api(`/sheets/${sheet}/entries`, { body: { entry } });
      }
    }"""
    for tab in (page, other):
        tab.goto(f"./#/sheet/{sheet}")
        tab.locator(".players").first.wait_for()
    for number, tab in enumerate((page, other)):
        tab.evaluate(f"(given) => void ({enter})(given)", [sheet, number])
    for tab in (page, other):
        expect(tab.locator(".players:not(.givers) b")).to_have_text(["−15", "−15", "0", "0"])
    ask(other, f"DELETE /tournaments/{event}")
    assert ask(page, "GET /tournaments") == []
    game = ask(page, "POST /games", seed=3)
    move = (f"POST /games/{game['id']}/moves", {"revision": 0, "move": game["moves"][0]["move"]})
    assert [replies(tab, [move])[0][0] for tab in (other, page)] == [200, 409]


def test_full_storage_warns_first_and_then_refuses_a_change_whole(open_page, site, tmp_path):
    site.refused = ["service-worker"]
    page = open_page(site, "404", profile=tmp_path)
    page.goto("./NOTICES.txt")
    limit = {"origin": page.evaluate("origin"), "quotaSize": 3_000_000}
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", limit)
    page.goto("./#/data")
    fill = """async (size) => {
      const { api } = await import(new URL("ui.js", document.querySelector("script[src]").src));
      return api("/backup", { body: await (await fetch(`filler-${size}.zip`)).blob() })
        .then(() => "kept", (error) => error.message);
    }"""
    site.files = shutil.copytree(site.files, tmp_path / "host")
    for size in (1_500_000, 4_000_000):
        (tmp_path / f"{size}/games").mkdir(parents=True)
        (tmp_path / f"{size}/games/{size}.jsonl").write_bytes(random.randbytes(size))
        backup = connect(tmp_path / str(size)).get("/backup").content
        (site.files / f"filler-{size}.zip").write_bytes(backup)
    address = open_game(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.evaluate(fill, 1_500_000) == "kept"
    expect(page.get_by_role("dialog")).to_contain_text("nearly full")
    page.get_by_role("button", name="OK").click()
    assert page.evaluate(fill, 4_000_000).startswith("Not saved")
    assert len(ask(page, "GET /records?faulty=true")) == 1
    page.locator(".rack button").first.click()
    expect(page.locator(".near .river .tile")).to_have_count(1)
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("nearly full")
    assert ask(page, f"GET {address}")["revision"] == 1


def test_blocked_storage_is_said_at_once_and_a_file_still_saves_the_game(
    open_page, built, tmp_path
):
    (tmp_path / "Default").mkdir()
    blocking = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocking))
    page = open_page(site := Site(built), profile=tmp_path, **phone())
    page.goto("./")
    expect(page.get_by_role("dialog")).to_contain_text("does not let tingpai keep anything")
    check_accessible(page)
    page.get_by_role("button", name="OK").tap()
    page.get_by_role("button", name="Deal").tap()
    page.wait_for_selector(MY_TURN)
    page.locator(".settings .news").tap()
    page.get_by_role("link", name="Your data").tap()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save everything").tap()
    client = connect(tmp_path / "computer")
    assert client.post("/backup", content=saved.value.path().read_bytes()).json()["added"] == 1
    site.kill()


def test_one_file_goes_from_the_server_to_the_site_and_back(page, tmp_path):
    furnish(first := connect(tmp_path / "first"))
    furnish_club(first)
    (tmp_path / "all.zip").write_bytes(first.get("/backup").content)
    page.goto("./#/data")
    page.get_by_label("Bring in a saved file").set_input_files(tmp_path / "all.zip")
    expect(page.get_by_role("status")).to_contain_text("New: 5. Already here: 0.")
    with data_folder(page) as folder:
        kept = files_under(folder)
    assert kept.items() <= files_under(tmp_path / "first").items()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save everything").tap()
    assert re.fullmatch(r"tingpai-[\d-]+\.zip", saved.value.suggested_filename)
    second = connect(tmp_path / "second")
    second.post("/backup", content=saved.value.path().read_bytes())
    for route in ("/games", "/records", "/sheets", "/tournaments", "/rule-sets"):
        assert (
            ask(page, f"GET {route}") == first.get(route).json() == second.get(route).json() != []
        )


def next_version(built, folder):
    """The same site, but for its title and the folder of its pages."""
    shutil.copytree(built, folder)
    old = next(folder.glob("pages-*"))
    old.rename(folder / "pages-next")
    for name in ("index.html", "manifest.json"):
        text = (folder / name).read_text(encoding="utf-8")
        # The import map's checksum names the old folder.
        text = re.sub('<meta http-equiv="Content-Security-Policy".*', "", text)
        (folder / name).write_text(text.replace(old.name, "pages-next"), encoding="utf-8")
    files = files_under(folder)
    code = files.pop("service-worker.js").decode().split("\n", 2)[2]
    (folder / "service-worker.js").write_bytes(service_worker_for(files, code))
    return folder


_CHECK_FOR_UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const next = registration.installing;
  while (next.state === "installing") await new Promise((wake) => (next.onstatechange = wake));
  return next.state;
}"""
_IS_NEXT = "document.querySelector('script[src]').src.includes('pages-next')"


def test_an_update_is_all_or_nothing_and_waits_to_be_asked_for(open_page, site, tmp_path):
    page = open_page(site, "integrity|404|Fetch API")
    wait_until_offline_works(page)
    open_game(page, bots=["random"] * 3)
    site.files = next_version(site.files, tmp_path / "next")
    script = site.files / "pages-next/app.js"
    whole = script.read_bytes()
    script.write_bytes(whole[:100])
    assert page.evaluate(_CHECK_FOR_UPDATE) == "redundant"
    assert len(page.evaluate("caches.keys()")) == 1
    script.write_bytes(whole)
    site.sent.clear()
    assert page.evaluate(_CHECK_FOR_UPDATE) == "installed"
    assert not [name for name, _ in site.sent if name.startswith(("packs", "pyodide"))]
    page.locator(".rack button").first.click()
    expect(page.locator(".near .river .tile")).to_have_count(1)
    page.reload()
    other = page.context.new_page()
    other.goto("./")
    assert not page.evaluate(_IS_NEXT) and not other.evaluate(_IS_NEXT)
    page.locator(".settings .news").click()
    page.get_by_role("button", name="Restart with the new version").click()
    expect(page.get_by_role("alert")).to_contain_text("other tabs")
    other.close()
    site.refused = [""]
    with page.expect_navigation():
        page.get_by_role("button", name="Restart with the new version").click()
    expect(page.locator(".near .river .tile")).to_have_count(1)
    assert page.evaluate(_IS_NEXT)
    assert len(page.evaluate("caches.keys()")) == 1
