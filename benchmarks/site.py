"""The built site in Chromium, on a host that compresses: its size, its start and its speed."""

import statistics
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil

import tingpai as tp
from benchmarks.measure import Row, UnavailableError, duration, peer_module, percentile
from tests.support.site import BUILT, QUIET, Site, chromium, wait_until_offline_works
from tingpai.site.calls import Desk
from tingpai.table.decisions import decisions
from tools.site import routes

STARTS, GAMES, SLOWER = 7, 8, 4

# Taps the first pattern as soon as there is one, and notes when its score shows.
_FIRST_SCORE = """new MutationObserver(() => {
  if (!window.key) (window.key = document.querySelector(".pattern-keys button"))?.click();
  if (document.querySelector(".outcome b")) window.scored ??= performance.now();
}).observe(document, { subtree: true, childList: true })"""
_API = """await import(new URL("ui.js", document.querySelector("script[src]").src))"""
_ADVISE = f"""async (hands) => {{
  const {{ api }} = {_API};
  const start = performance.now();
  for (const hand of hands) await api("/advise", {{ body: {{ hand }} }});
  return performance.now() - start;
}}"""
# Plays by the page's own buttons. Gives the wait for each answer, and how late each timer was.
_PLAY = """async () => {
  const [moves, stalls, post] = [[], [], Worker.prototype.postMessage];
  Worker.prototype.postMessage = function (request, moved) {
    const start = performance.now();
    const hear = ({ data }) => {
      if (data.id !== request.id) return;
      this.removeEventListener("message", hear);
      if (request.method === "POST") moves.push(performance.now() - start);
    };
    this.addEventListener("message", hear);
    post.call(this, request, moved);
  };
  while (!document.querySelector(".finish")) {
    const start = performance.now();
    [...document.querySelectorAll(".rack button:enabled, .move.pass")].at(-1)?.click();
    await new Promise((wake) => setTimeout(wake, 20));
    stalls.push(performance.now() - start - 20);
  }
  Worker.prototype.postMessage = post;
  return [moves, stalls];
}"""


def run() -> Iterable[Row]:
    playwright = peer_module("playwright.sync_api")
    if not (BUILT.exists() and chromium()):
        raise UnavailableError("it needs Chromium, and `make site`")
    site = Site(compresses=True)
    with playwright.sync_playwright() as driver, tempfile.TemporaryDirectory() as profile:

        @contextmanager
        def restarted() -> Iterator[Any]:
            options = {"base_url": f"{site.address}/", "locale": "en", "reduced_motion": "reduce"}
            options["viewport"] = {"width": 390, "height": 664}
            launch = driver.chromium.launch_persistent_context
            with launch(profile, executable_path=chromium(), args=QUIET, **options) as context:
                context.add_init_script(_FIRST_SCORE)
                page = context.new_page()
                page.wait_for_timeout(2000)  # The browser's own start is not the site's.
                yield page

        with restarted() as page:
            site.refused = ["rest-"]
            _first_score(page)
            first = sum(size for _, size in site.sent) / 1e6
            site.refused = []
            page.reload()
            wait_until_offline_works(page)
            whole = sum(dict(site.sent).values()) / 1e6
        yield Row(
            "site: download to the first score", f"{first:.1f} MB", bar="12 MB", met=first < 12
        )
        yield Row("site: the whole download", f"{whole:.1f} MB")
        starts = []
        for _ in range(STARTS):
            with restarted() as page:
                starts.append(_first_score(page))
        start = statistics.median(starts)
        yield Row("site: a warm start, to a score", duration(start), bar="2 s", met=start < 2)
        with restarted() as page:
            _first_score(page)
            yield _advice(page)
            yield from _slow_play(page)
    site.kill()


def _first_score(page: Any) -> float:
    page.goto("./#/score")
    return float(page.wait_for_function("() => window.scored").json_value()) / 1000


def _advice(page: Any) -> Row:
    """Both go from a request's JSON to the answer's; the site's also through its worker."""
    games = (tp.play_game(tp.Game("mcr", seed), ["efficiency"] * 4) for seed in range(12))
    views = (view for game in games for view, *_ in decisions(game.record))
    hands = [str(view.hand) for view in views if view.drawn is not None]
    ours, native = [], []
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(folder, routes())
        for batch in (hands[first::8] for first in range(8)):
            ours.append(page.evaluate(_ADVISE, batch) / 1000 / len(batch))
            start = time.perf_counter()
            for hand in batch:
                assert (
                    desk.reply("POST", "/advise", b'{"hand": "%b"}' % hand.encode()).status == 200
                )
            native.append((time.perf_counter() - start) / len(batch))
    ratio = statistics.median(fast / slow for fast, slow in zip(native, ours, strict=True))
    figures = [duration(statistics.median(each)) for each in (ours, native)]
    return Row("site: advice", figures[0], "native", figures[1], ratio, "0.2x", ratio >= 0.2)


def _slow_play(page: Any) -> Iterator[Row]:
    waits, stalls = [], []
    for seed in range(GAMES):
        start = f"async (seed) => ({_API}).api('/games', {{ body: {{ seed }} }})"
        page.goto(f"./#/play/{page.evaluate(start, seed)['id']}")
        page.wait_for_selector(".rack button:enabled")
        with _throttled():
            moves, late = page.evaluate(_PLAY)
        waits += [wait / 1000 for wait in moves]
        stalls += [each / 1000 for each in late]
    wait, stall = percentile(waits, 0.95), percentile(stalls, 0.99)
    work = f"site, {SLOWER} times slower:"
    yield Row(
        f"{work} a move and three masters' replies: p95",
        duration(wait),
        bar="300 ms",
        met=wait < 0.3,
    )
    yield Row(f"{work} the page's delay: p99", duration(stall))


@contextmanager
def _throttled() -> Iterator[None]:
    """Chromium's own throttle spares workers, so the page's whole process is stopped and let go."""
    children = psutil.Process().children(recursive=True)
    renderers = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    is_over = threading.Event()

    def beat() -> None:
        while not is_over.is_set():
            start = time.perf_counter()
            time.sleep(0.001)
            for act in (psutil.Process.suspend, psutil.Process.resume):
                for each in renderers:
                    with suppress(psutil.Error):
                        act(each)
                if act is psutil.Process.suspend:
                    time.sleep((SLOWER - 1) * (time.perf_counter() - start))

    thread = threading.Thread(target=beat)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()
