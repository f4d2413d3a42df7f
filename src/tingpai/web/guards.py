"""Keeps other sites out of a server that asks for no password, and bounds what is sent to it."""

from __future__ import annotations

import re
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from typing_extensions import TypedDict

from tingpai import messages
from tingpai.app.calls import encodable
from tingpai.locales.languages import LANGUAGES
from tingpai.locales.translation import translate

MAX_UPLOAD_BYTES = 20_000_000
MAX_JSON_BYTES = 100_000
UPLOAD_PATH = "/api/v1/records"
# Any other name may be another site's, pointed at this machine.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_OWN_SITES = (None, "same-origin", "none")


class Refusal(TypedDict):
    error: str


def refusal(
    request: Request, words: str, status: int, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    lang = request.query_params.get("lang", "en")
    text = translate(words, lang if lang in LANGUAGES else "en")
    return JSONResponse(Refusal(error=encodable(text)), status, headers)


class Guard:
    def __init__(self, app: ASGIApp, script_hash: str) -> None:
        self._app = app
        self._headers = {
            "Content-Security-Policy": (
                f"default-src 'none'; script-src 'self' '{script_hash}'; style-src 'self'; "
                "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
                "frame-ancestors 'none'"
            ),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Cache-Control": "no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        limit = MAX_UPLOAD_BYTES if scope["path"] == UPLOAD_PATH else MAX_JSON_BYTES
        if objection := _objection(Headers(scope=scope), scope["path"]):
            await refusal(Request(scope), objection, 403)(scope, receive, send_guarded)
        elif (body := await _body(Headers(scope=scope), receive, limit)) is None:
            words = messages.Message(
                "this is larger than the limit of {size:g} MB", size=limit / 1e6
            )
            await refusal(Request(scope), words, 413)(scope, receive, send_guarded)
        else:
            unread: list[Message] = [{"type": "http.request", "body": body}]

            async def receive_again() -> Message:
                return unread.pop() if unread else await receive()

            await self._app(scope, receive_again, send_guarded)


def _objection(headers: Headers, path: str) -> str | None:
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return messages.Message("this server answers only as 127.0.0.1 or localhost")
    # A link from another site may open the page, which changes nothing.
    is_foreign = path.startswith("/api/") and headers.get("sec-fetch-site") not in _OWN_SITES
    if is_foreign or headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return messages.Message("requests from other sites are refused")
    return None


async def _body(headers: Headers, receive: Receive, limit: int) -> bytes | None:
    """None if it is too large, or if the sender gave up on the way."""
    stated = headers.get("content-length", "")
    if stated.isdecimal() and (len(stated) > 18 or int(stated) > limit):
        return None
    body = bytearray()
    while len(body) <= limit and (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body"):
            return bytes(body) if len(body) <= limit else None
    return None
