"""Who may call a route, by the keys that the guard found. Whatever is not said is the host's."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

import segno
from fastapi import HTTPException, Request
from typing_extensions import TypedDict

from tingpai.app.friends import Friends
from tingpai.app.store import Store
from tingpai.messages import Message
from tingpai.web.guards import OWN_HOST, scopes_of
from tingpai.web.keys import GUEST, HOST, Keys

Rule = Callable[[Request], bool]
Kind = Literal["host", "guest", "sheet", "tournament", "table"]


class Access(TypedDict):
    """What this browser's keys open. `seats` gives its player at each table."""

    is_host: bool
    is_on_lan: bool
    sheets: list[str]
    tournaments: list[str]
    tables: list[str]
    seats: dict[str, int]


class SeatKey(TypedDict):
    player: int
    key: str


class Invitation(TypedDict):
    """`qr` is the link's QR code, as rows of 0 and 1."""

    link: str
    qr: list[str]


def is_host(request: Request) -> bool:
    return HOST in scopes_of(request)


def is_anybody(request: Request) -> bool:
    """The guard has seen to it that there is a key, where one is needed."""
    return True


def holds(kind: str) -> Rule:
    """The host, or whoever was invited to the thing that the address names."""
    return lambda request: (
        is_host(request) or f"{kind}.{request.path_params[kind]}" in scopes_of(request)
    )


def is_seated(friends: Friends) -> Rule:
    """Only the seat's own key: not even the host's."""

    def rule(request: Request) -> bool:
        table, player = request.path_params["table"], request.path_params["player"]
        held = _tickets(request).get(table, {})
        return player in held and friends.ticket_of(table, int(player)) in held[player]

    return rule


def check(rule: Rule, request: Request) -> None:
    if not rule(request):
        raise HTTPException(403, Message("your link does not open this"))


def _tickets(request: Request) -> dict[str, dict[str, list[str]]]:
    found: dict[str, dict[str, list[str]]] = {}
    for scope in scopes_of(request):
        if scope.startswith("seat."):
            _, table, player, ticket = scope.split(".")
            found.setdefault(table, {}).setdefault(player, []).append(ticket)
    return found


class Door:
    """`lan_address` is the server's for other devices, if they can reach it."""

    def __init__(self, store: Store, keys: Keys, lan_address: str | None) -> None:
        self._store, self._keys, self._lan_address = store, keys, lan_address

    def show_access(self, request: Request) -> Access:
        def held(kind: str) -> list[str]:
            pairs = (scope.partition(".")[::2] for scope in scopes_of(request))
            return [name for each, name in pairs if each == kind]

        return {
            "is_host": is_host(request),
            "is_on_lan": self._lan_address is not None,
            "sheets": held("sheet"),
            "tournaments": held("tournament"),
            "tables": held("table"),
            "seats": {table: int(list(seats)[-1]) for table, seats in _tickets(request).items()},
        }

    def invite(self, request: Request, kind: Kind, name: str = "") -> Invitation:
        """The link to one sheet, tournament or table, for whoever holds it already.

        The link of a `guest` opens only the tools that store nothing; that of the `host`, all.
        """
        scope = kind if kind in (HOST, GUEST) else f"{kind}.{name}"
        check(lambda _: is_host(request) or kind == GUEST or scope in scopes_of(request), request)
        if kind == "sheet":
            self._store.sheet_file(name)
        elif kind not in (HOST, GUEST):
            (self._store.tables if kind == "table" else self._store.tournaments).file(name)
        host = request.headers.get("host", "")
        scheme = "https" if request.headers.get("x-forwarded-proto") == "https" else "http"
        address = (OWN_HOST.fullmatch(host) and self._lan_address) or f"{scheme}://{host}/"
        link = link_to(address, self._keys, scope)
        return {"link": link, "qr": ["".join(map(str, row)) for row in segno.make_qr(link).matrix]}


def link_to(address: str, keys: Keys, scope: str) -> str:
    kind, _, name = scope.partition(".")
    return f"{address}?key={keys.key_to(scope)}" + (f"#/{kind}/{name}" if name else "")
