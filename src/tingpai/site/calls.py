"""Answers the pages' requests as the server would, with none of its libraries."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

from tingpai.app.calls import Download, encodable, most_bytes, status_of, too_large
from tingpai.app.folders import files_in
from tingpai.app.store import Store
from tingpai.errors import TingpaiError
from tingpai.locales.translation import translate
from tingpai.messages import English, Message

# These need neither weights nor pydantic, so they are answered while those are on their way.
_EARLY = ("/access", "/words", "/rule-sets", "/pad", "/score", "/waits")
_NEEDS_A_SERVER = Message("this needs a computer that runs tingpai serve")
_ACCESS = {"is_host": True, "is_on_lan": False, "sheets": [], "tournaments": [], "tables": []}


class Route(NamedTuple):
    """`call` names a function of `module`, or a method of one of its `Calls`."""

    method: str
    path: str
    module: str
    call: str
    status: int


class Reply(NamedTuple):
    status: int
    body: bytes
    media_type: str = "application/json"
    file_name: str | None = None


class Desk:
    """`routes` are the server's, less those that need it, as the site's build lists them."""

    def __init__(self, folder: str, routes: Sequence[Sequence[Any]]) -> None:
        self._store = Store(Path(folder))
        self._routes = [Route(*each) for each in routes]
        self._calls: dict[Route, Callable[..., object]] = {}
        self._checked: dict[Route, Callable[..., object]] = {}

    def is_early(self, address: str) -> bool:
        has_house_rules = bool(files_in(self._store.folder / "rules"))
        return address.partition("?")[0] in _EARLY and not has_house_rules

    def reply(self, method: str, address: str, body: bytes) -> Reply:
        """`address` is what follows `/api/v1`."""
        path, _, query = address.partition("?")
        values: dict[str, Any] = dict(parse_qsl(query))
        lang = values.get("lang", "en")
        if path == "/access":
            return _json(200, {**_ACCESS, "seats": {}})
        if len(body) > most_bytes(path):
            return _refusal(413, too_large(most_bytes(path)), lang)
        for route in self._routes:
            pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route.path)
            if route.method == method and (found := re.fullmatch(pattern, path)):
                values |= {name: unquote(text) for name, text in found.groupdict().items()}
                try:
                    return self._answer(route, values, body)
                except TingpaiError as error:
                    return _refusal(*_explained(error), lang)
        return _refusal(501, _NEEDS_A_SERVER, lang)

    def _answer(self, route: Route, values: dict[str, Any], body: bytes) -> Reply:
        call = self._call(route)
        wanted = signature(call).parameters
        if "question" in wanted:
            kind = signature(call, eval_str=True).parameters["question"].annotation
            answer = call(kind(lang=values.get("lang", "en")).with_values(json.loads(body)))
        else:
            values = {name: value for name, value in values.items() if name in wanted}
            values |= {"data": body} if "data" in wanted else json.loads(body or b"{}")
            answer = (call if route.path in _EARLY else self._checking(route))(**values)
        if isinstance(answer, Download):
            return Reply(200, answer.data, answer.media_type, answer.name)
        return Reply(route.status, b"") if answer is None else _json(route.status, answer)

    def _call(self, route: Route) -> Callable[..., object]:
        if route not in self._calls:
            owner, _, name = route.call.rpartition(".")
            module = import_module(route.module)
            holder = getattr(module, owner)(self._store) if owner else module
            self._calls[route] = getattr(holder, name)
        return self._calls[route]

    def _checking(self, route: Route) -> Callable[..., object]:
        """The call, with its arguments converted and checked by their types."""
        from pydantic import ValidationError, validate_call

        if route not in self._checked:
            self._checked[route] = validate_call(self._call(route))

        def call(**values: object) -> object:
            try:
                return self._checked[route](**values)
            except ValidationError as error:
                first = error.errors()[0]
                place = ".".join(map(str, first["loc"]))
                raise _Unfit(
                    Message("{place}: {problem}", place=place, problem=English(first["msg"]))
                ) from None

        return call


class _Unfit(TingpaiError):
    """An argument of the wrong type or size."""


def _explained(error: TingpaiError) -> tuple[int, str | TingpaiError]:
    if isinstance(error.__cause__, ModuleNotFoundError):  # as for a bot that needs NumPy
        return 501, _NEEDS_A_SERVER
    return 422 if isinstance(error, _Unfit) else status_of(error), error


def _json(status: int, answer: object) -> Reply:
    return Reply(status, json.dumps(answer, separators=(",", ":"), default=_plain).encode())


def _plain(value: object) -> object:
    """A sheet's entries are pydantic's models."""
    from pydantic_core import to_jsonable_python

    return to_jsonable_python(value)


def _refusal(status: int, words: str | TingpaiError, lang: str) -> Reply:
    return _json(status, {"error": encodable(translate(words, lang))})
