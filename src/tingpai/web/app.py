"""Puts the routes, the pages and the guard together."""

from __future__ import annotations

import base64
import hashlib
import mimetypes
import re
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tingpai.app.calls import status_of
from tingpai.app.store import Store
from tingpai.art.faces import sprite
from tingpai.errors import TingpaiError
from tingpai.messages import English, Message, message_of
from tingpai.rules.model import Rules
from tingpai.web.guards import Guard, Refusal, refusal
from tingpai.web.keys import Keys
from tingpai.web.routes import API, Routes

STATIC = Path(__file__).with_name("static")
_STATUSES = {
    400: "Bad input",
    401: "It needs a key",
    403: "From another site, or not opened by the key",
    404: "No such thing",
    409: "The game has moved on, or the name is taken",
    413: "Too large",
    422: "A malformed request",
    429: "Too many wrong keys",
    507: "The disk refused to save it",
}


def create_app(
    folder: Path, given_rules: Sequence[Rules] = (), lan_address: str | None = None
) -> FastAPI:
    """`folder` keeps the games, sheets and rule files. With `lan_address`, all need a key."""
    app = FastAPI(
        title="tingpai",
        version="1",
        summary="Scores, advice, games, reviews and drills for Chinese-family mahjong.",
        openapi_url=f"{API}/openapi.json",
        # Both would load scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
    )
    store = Store(folder, given_rules)
    app.state.store, app.state.keys = store, Keys(folder / "secret")
    Routes(app.router, described=False).add_all(store, app.state.keys, lan_address)
    app.openapi = cache(partial(_schema, app))  # type: ignore[method-assign]
    page = front_page()
    app.add_route("/", lambda request: HTMLResponse(page), include_in_schema=False)
    # Windows may have been told that scripts are plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (TingpaiError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, hash_of_import_map(page), app.state.keys, lan_address is not None)
    return app


def _schema(app: FastAPI) -> dict[str, Any]:
    """Compiling the answers' types takes longer than all the rest of a start, so it waits."""
    refusals: dict[int | str, dict[str, Any]] = {
        status: {"model": Refusal, "description": words} for status, words in _STATUSES.items()
    }
    api = APIRouter(responses=refusals)
    Routes(api, described=True).add_all(app.state.store, app.state.keys, None)
    return get_openapi(title=app.title, version=app.version, summary=app.summary, routes=api.routes)


def _refuse(request: Request, error: Exception) -> JSONResponse:
    status, words, headers = 400, message_of(error), None
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:] or first["loc"]))
        status, words = (
            422,
            Message("{place}: {problem}", place=place, problem=English(first["msg"])),
        )
    elif isinstance(error, HTTPException):
        status, words, headers = error.status_code, English(error.detail), error.headers
    elif isinstance(error, TingpaiError):
        status = status_of(error)
    return refusal(request, words, status, headers)


def front_page() -> str:
    return (STATIC / "index.html").read_text(encoding="utf-8").replace("<!--tiles-->", sprite())


def hash_of_import_map(page: str) -> str:
    """It is the page's one inline script."""
    (script,) = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
