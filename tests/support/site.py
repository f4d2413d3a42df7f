"""The built site on a static host of loopback, and ways into a page that suit the server too."""

import base64
import gzip
import json
import os
import shutil
import tempfile
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BUILT = Path(__file__).parents[2] / "build" / "site"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SUB_PATH = "/some/club"


def chromium():
    names = (
        os.environ.get("TINGPAI_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, names)), None)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        site, name = self.server.site, self.path.removeprefix(f"{_SUB_PATH}/").partition("?")[0]
        path = site.files / (name or "index.html")
        if any(part in name for part in site.refused) or not path.is_file():
            return self.send_error(404)
        data, is_packed = path.read_bytes(), site.compresses and path.suffix != ".zip"
        data = _packed(data) if is_packed else data
        self.send_response(200)
        self.send_header("Content-Type", site.types.get(path.suffix) or self.guess_type(path))
        self.send_header("Content-Length", str(len(data)))
        if is_packed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        site.sent.append((name, len(data)))
        self.wfile.write(data)
        return None

    def log_message(self, *_):
        pass


_packed = cache(partial(gzip.compress, compresslevel=6))


class Site:
    """It refuses any path that holds one of `refused`, and notes in `sent` what it gives."""

    def __init__(self, files=BUILT, compresses=False):
        self.files, self.compresses, self.port = files, compresses, 0
        self.refused, self.sent, self.types = [], [], {}
        self.start()

    def start(self):
        self._host = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._host.site, self._host.handle_error = self, lambda *_: None
        self.port = self._host.server_port
        self.address = f"http://127.0.0.1:{self.port}{_SUB_PATH}"
        threading.Thread(target=self._host.serve_forever, args=[0.02], daemon=True).start()

    def kill(self):
        self._host.shutdown()
        self._host.server_close()


def wait_until_offline_works(page):
    page.goto("./#/data")
    page.get_by_text("works with no network").wait_for()


# Notes each request of the page in `calls`, whichever way it goes. While `held` is a list, the
# answers wait in it. `lies` gives the answers to some paths.
SPY = """(() => {
  Object.assign(window, { calls: [], held: null });
  const forged = (address) => window.lies?.[address.split("?")[0]];
  const note = (method, address) => calls[calls.push({ method, address }) - 1];
  const release = (act) => (held ? held.push(act) : act());
  const plain = fetch;
  window.fetch = async (address, options) => {
    const call = note(options?.method ?? "GET", String(address).replace("api/v1", ""));
    const lie = forged(call.address);
    const response = lie ? new Response(lie) : await plain(address, options);
    const text = await response.clone().text();
    await new Promise(release);
    Object.assign(call, { status: response.status, text });
    return response;
  };
  window.Worker = class extends Worker {
    #asked = new Map();
    postMessage(request, moved) {
      this.#asked.set(request.id, note(request.method, request.address));
      super.postMessage(request, moved);
    }
    set onmessage(hear) {
      super.onmessage = ({ data }) => {
        const call = this.#asked.get(data.id);
        if (!call) return hear({ data });
        const lie = forged(call.address);
        if (lie) data.bytes = new TextEncoder().encode(lie);
        release(() => {
          Object.assign(call, { status: data.status, text: new TextDecoder().decode(data.bytes) });
          hear({ data });
        });
      };
    }
  };
})()"""

_SEND = """async (requests) => {
  const { send } = await import(new URL("transport.js", document.querySelector("script[src]").src));
  const answers = [];
  for (const [method, address, body] of requests) {
    const headers = body ? { "Content-Type": "application/json" } : {};
    const response = await send(`api/v1${address}`, { method, headers, body: body ?? undefined });
    const text = await response.text();
    const isJson = response.headers.get("Content-Type") === "application/json" && text !== "";
    answers.push([response.status, isJson, text]);
  }
  calls.length = 0;
  return JSON.stringify(answers);
}"""


def replies(page, requests):
    """A status and an answer for each pair of a route, as in `POST /games`, and a body or None."""
    if page.url == "about:blank":
        page.goto("./#/data")
    asked = [[*route.split(), body and json.dumps(body)] for route, body in requests]
    answers = json.loads(page.evaluate(_SEND, asked))
    return [(status, json.loads(text) if is_json else text) for status, is_json, text in answers]


def ask(page, route, **body):
    ((status, answer),) = replies(page, [(route, body or None)])
    assert status < 300, answer
    return answer


def posted(page, act, path=""):
    """The status and the answer of the POST that `act` leads to."""
    count = page.evaluate("calls.length")
    act()
    found = page.wait_for_function(
        """([count, path]) => calls.slice(count)
          .find((call) => call.method === "POST" && call.address.includes(path) && call.status)""",
        arg=[count, path],
    ).json_value()
    return found["status"], json.loads(found["text"])


_STORED = """async ([module, files]) => {
  const { changesSince, write } = await import(module);
  const { generation, written, paths } = await changesSince(-1);
  const textOf = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const bytesOf = (text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
  if (!files) return Object.fromEntries(written.map(({ path, bytes }) => [path, textOf(bytes)]));
  const changed = Object.entries(files).filter(([, [, time]]) => time)
    .map(([path, [text, changed]]) => ({ path, bytes: bytesOf(text), changed }));
  await write(generation, changed, paths.filter((path) => !(path in files)));
}"""


@contextmanager
def data_folder(page):
    """That of the page's server; or a copy of the browser's storage, which is then written back."""
    if not isinstance(page.home, Site):
        yield page.home.folder
        return
    door = page.context.new_page()
    door.goto("./NOTICES.txt")
    module = f"{page.home.address}/{next(page.home.files.glob('pages-*')).name}/storage.js"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in ("games", "rules", "sittings"):
            (folder / name).mkdir()
        for path, text in door.evaluate(_STORED, [module, None]).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(base64.b64decode(text))
            os.utime(folder / path, (0, 0))
        yield folder
        files = {
            path.relative_to(folder).as_posix(): [
                base64.b64encode(path.read_bytes()).decode(),
                1000 * path.stat().st_mtime,
            ]
            for path in folder.rglob("*")
            if path.is_file()
        }
    door.evaluate(_STORED, [module, files])
    door.close()
