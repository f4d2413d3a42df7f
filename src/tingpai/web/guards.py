"""Keeps out other sites and, on a network, all who hold no key; and bounds what is sent."""

from __future__ import annotations

import re
from collections.abc import Mapping

from starlette import types
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from typing_extensions import TypedDict

from tingpai.app.calls import encodable, most_bytes, too_large
from tingpai.locales.languages import LANGUAGES
from tingpai.locales.translation import translate
from tingpai.messages import Message
from tingpai.web.keys import HOST, Doorkeeper, Keys, scope_of

# Any other name may be another site's, pointed at this machine.
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_OWN_SITES = (None, "same-origin", "none")
_COOKIE, _KEYS_KEPT, _A_YEAR = "tingpai-keys", 30, 365 * 86_400


class Refusal(TypedDict):
    error: str


def refusal(
    request: Request, words: str, status: int, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    lang = request.query_params.get("lang", "en")
    text = translate(words, lang if lang in LANGUAGES else "en")
    return JSONResponse(Refusal(error=encodable(text)), status, headers)


def scopes_of(request: Request) -> list[str]:
    """What the request's keys open, the latest last."""
    return [*request.scope["trusted"], *map(scope_of, request.scope["keys"])]


def keep_keys(request: Request, response: Response, *more: str) -> None:
    """The browser holds its keys in a cookie, so that a dropped phone finds its seat again."""
    keys = list(dict.fromkeys([*request.scope["keys"], *more]))
    kept = sorted(keys, key=lambda key: scope_of(key) == HOST)[-_KEYS_KEPT:]
    is_secure = request.headers.get("x-forwarded-proto") == "https"
    response.set_cookie(_COOKIE, "+".join(kept), _A_YEAR, secure=is_secure, httponly=True)


class Guard:
    """Without `needs_key`, it answers on loopback alone, where everybody is the host."""

    def __init__(self, app: ASGIApp, script_hash: str, keys: Keys, needs_key: bool) -> None:
        self._app, self._doorkeeper, self._needs_key = app, Doorkeeper(keys), needs_key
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

        async def send_guarded(message: types.Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        request = Request(scope)
        limit = most_bytes(scope["path"].removeprefix("/api/v1"))
        if objection := self._objection(request) or self._keys_answer(request):
            await objection(scope, receive, send_guarded)
        elif (body := await _body(request.headers, receive, limit)) is None:
            await refusal(request, too_large(limit), 413)(scope, receive, send_guarded)
        else:
            unread: list[types.Message] = [{"type": "http.request", "body": body}]

            async def receive_again() -> types.Message:
                return unread.pop() if unread else await receive()

            await self._app(scope, receive_again, send_guarded)

    def _objection(self, request: Request) -> Response | None:
        headers, host = request.headers, request.headers.get("host", "")
        if not (self._needs_key or OWN_HOST.fullmatch(host)):
            words = Message("this server answers only as 127.0.0.1 or localhost")
            return refusal(request, words, 403)
        # A link from another site may open the page, which changes nothing.
        is_call = request.scope["path"].startswith("/api/")
        is_foreign = is_call and headers.get("sec-fetch-site") not in _OWN_SITES
        own = [f"{scheme}://{host}".lower() for scheme in ("http", "https")[: 1 + self._needs_key]]
        if is_foreign or headers.get("origin", own[0]).lower() not in own:
            return refusal(request, Message("requests from other sites are refused"), 403)
        return None

    def _keys_answer(self, request: Request) -> Response | None:
        """Note the keys that fit. A link's key moves into the cookie, and out of the address."""
        address = request.client.host if request.client else ""
        in_link = request.query_params.get("key")
        given = [in_link, request.headers.get("authorization", "").removeprefix("Bearer ")]
        offered = [*request.cookies.get(_COOKIE, "").split("+")[-_KEYS_KEPT:], *given]
        keys = request.scope["keys"] = self._doorkeeper.admit(address, filter(None, offered))
        request.scope["trusted"] = [] if self._needs_key else [HOST]
        is_page = request.scope["path"] == "/"
        if self._needs_key and not keys:
            is_barred = self._doorkeeper.is_barred(address)
            words, status = Message("this needs a key: ask the host for a link"), 401
            if is_barred:
                words, status = Message("too many wrong keys; try again in a minute"), 429
            response: Response = refusal(request, words, status)
            if is_page:
                texts = (translate(words, lang) for lang in ("en", "zh-Hans", "zh-Hant"))
                response = PlainTextResponse("\n\n".join(texts), status)
            if _COOKIE in request.cookies and not is_barred:
                response.delete_cookie(_COOKIE)
            return response
        if is_page and in_link is not None:
            response = RedirectResponse("./", 303)
            keep_keys(request, response)
            return response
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
