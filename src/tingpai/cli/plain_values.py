"""Keeps pydantic out of start-up.

Recent versions of typer check every option's value with pydantic, whose import alone takes a
third of the time of a quick command. Flags, text and whole numbers need no such check. Any other
option, and any version of typer without this hook, goes the usual way.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from typer import BadParameter
from typer.core import TyperCommand, TyperGroup


class PlainValuesCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return [_skip_pydantic(parameter) for parameter in super().get_params(ctx)]


class PlainValuesGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return [_skip_pydantic(parameter) for parameter in super().get_params(ctx)]


class _PlainValue:
    def __init__(self, convert: Callable[[Any], object], absent: object = None) -> None:
        self.convert = convert
        self.absent = absent

    def coerce(self, value: object, param: Any, ctx: Any) -> object:
        try:
            return self.absent if value is None else self.convert(value)
        except ValueError:
            raise BadParameter(f"{value!r} is not a whole number.", ctx, param) from None


_PLAIN: dict[object, _PlainValue] = {
    str: _PlainValue(str),
    bool: _PlainValue(bool),
    int: _PlainValue(int),
    list[str]: _PlainValue(list, ()),
}


def _skip_pydantic(parameter: Any) -> Any:
    described = getattr(parameter, "type_descriptor", None)
    if described is None or described.annotation not in _PLAIN:
        return parameter
    is_checked = described.is_ranged or described.is_path or described.parameter_info.parser
    if not is_checked and not (described.annotation is bool and parameter.envvar):
        parameter.get_runtime_param = lambda: _PLAIN[described.annotation]
    return parameter
