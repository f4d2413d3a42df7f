"""Writes the web app as a folder of static files, which needs no server: `make site`."""

import base64
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from tingpai.app.reference import words
from tingpai.site.calls import Route
from tingpai.web.app import STATIC, create_app, front_page, hash_of_import_map
from tingpai.web.routes import API
from tools import site_engine
from tools.site_engine import Files, files_under, write_files

_OWN = Path("src/tingpai/site/static")
_LANGUAGES = ("en", "zh-Hans", "zh-Hant")
_NEED_A_SERVER = ("tingpai.app.friends", "Judges.train_judge")
_COLOUR = "#12382a"


def routes() -> list[Route]:
    """Those of the server that are plain calls, and that one person uses."""
    with tempfile.TemporaryDirectory() as scratch:
        served = create_app(Path(scratch)).routes
    found = []
    for route in served:
        call = getattr(getattr(route, "endpoint", None), "__wrapped__", None)
        if call and call.__module__.startswith("tingpai.app."):
            (method,), path = route.methods, route.path.removeprefix(API)
            found.append(Route(method, path, call.__module__, call.__qualname__, route.status_code))
    return [each for each in found if not {each.module, each.call} & set(_NEED_A_SERVER)]


def site_files() -> Files:
    """Every name below the top holds a checksum, so that two versions are never mixed."""
    packs, runtime = site_engine.packs(), site_engine.pyodide()
    python = f"pyodide-{site_engine.PYODIDE}"
    engine = {
        # Not every host knows that .mjs is a script.
        "loader": (f"{python}/pyodide.js", runtime["pyodide.mjs"]),
        "glue": (f"{python}/pyodide.asm.js", runtime["pyodide.asm.mjs"]),
        "wasm": (f"{python}/pyodide.asm.wasm", runtime["pyodide.asm.wasm"]),
        **{
            name: (f"packs/{name}-{_digest({name: data})}.zip", data)
            for name, data in packs.items()
        },
    }
    pages = files_under(STATIC) | files_under(_OWN)
    service_worker = pages.pop("service-worker.js").decode()
    del pages["index.html"]
    pages["build.js"] = _constants(
        "export ",
        FILES={name: {"path": path, "size": len(data)} for name, (path, data) in engine.items()},
        LOCK={"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}},
        ROUTES=routes(),
        WORDS={lang: _own_words(lang) for lang in _LANGUAGES},
    )
    folder = f"pages-{_digest(pages)}"
    files = dict(engine.values()) | {f"{folder}/{path}": data for path, data in pages.items()}
    files |= {
        "index.html": _front_page(folder).encode(),
        "manifest.json": json.dumps(_manifest(folder), ensure_ascii=False).encode(),
        "NOTICES.txt": _notices(),
    }
    return files | {"service-worker.js": service_worker_for(files, service_worker)}


def service_worker_for(files: Files, code: str) -> bytes:
    checksums = {
        "./" if path == "index.html" else path: "sha256-"
        + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for path, data in files.items()
    }
    return _constants("", VERSION=_digest(files), FILES=checksums) + code.encode()


def _own_words(lang: str) -> dict[str, str]:
    """What must be said when Python cannot."""
    return {key: text for key, text in words(lang).items() if key.startswith("site.")}


def _constants(lead: str, **values: object) -> bytes:
    lines = (f"{lead}const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.encode() + files[path])
    return digest.hexdigest()[:12]


def _front_page(folder: str) -> str:
    page = front_page().replace("./static/", f"./{folder}/")
    policy = (
        f"default-src 'self'; script-src 'self' 'wasm-unsafe-eval' '{hash_of_import_map(page)}'; "
        "object-src 'none'; base-uri 'none'; form-action 'none'"
    )
    head = f"""<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="theme-color" content="{_COLOUR}">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="{folder}/icon-192.png">
<title>"""
    waiting = " · ".join(_own_words(lang)["site.loading"] for lang in _LANGUAGES)
    body = f"""<progress class="loading" value="0" aria-label="{waiting}"></progress>
<div id="app"><p class="starting"><img src="{folder}/icon.svg" alt="">{waiting}</p>"""
    return page.replace("<title>", head, 1).replace('<div id="app">', body)


def _manifest(folder: str) -> dict[str, object]:
    return {
        "name": "tingpai 听牌",
        "short_name": "tingpai",
        "start_url": "./",
        "display": "standalone",
        "theme_color": _COLOUR,
        "background_color": _COLOUR,
        "icons": [
            {"src": f"{folder}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
            for side in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }


def _notices() -> bytes:
    texts = {"tingpai": Path("LICENSE").read_bytes()}
    texts["The characters on the tiles"] = Path("src/tingpai/art/OFL.txt").read_bytes()
    texts |= {path.name: path.read_bytes() for path in sorted(STATIC.glob("vendor/*.txt"))}
    texts["Pyodide"] = (
        f"Pyodide {site_engine.PYODIDE}, unchanged, is under the Mozilla Public License 2.0 "
        "(https://mozilla.org/MPL/2.0/). Its source, which names the libraries within it, is at "
        "https://github.com/pyodide/pyodide.\n"
    ).encode()
    texts["Python"] = next(site_engine.toolchain().glob("lib/python3.*/LICENSE.txt")).read_bytes()
    libraries = site_engine.libraries()
    texts |= {path: libraries[path] for path in libraries if "LICEN" in path.upper()}
    parts = (f"{'=' * 20} {name}\n\n".encode() + text + b"\n" for name, text in texts.items())
    return "\ufeff".encode() + b"".join(parts)


if __name__ == "__main__":
    out, files = Path(sys.argv[1]), site_files()
    if out.exists() and not (out / "service-worker.js").exists() and any(out.iterdir()):
        sys.exit(f"{out} holds something other than the site; give another folder.")
    shutil.rmtree(out, ignore_errors=True)
    write_files(out, files)
    print(f"{out} holds the site: {sum(map(len, files.values())) / 1e6:.1f} MB. To try it, run")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {out}")
