"""Checks the keys and types of a rule table that came from outside. It imports pydantic."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, create_model

from tingpai.errors import did_you_mean
from tingpai.messages import Message, either, listed
from tingpai.rules.checks import PATTERN_KEYS, SettingError
from tingpai.rules.model import Rules

_TYPE_WORDS = {
    int: Message("a whole number"),
    bool: Message("true or false"),
    str: Message("text in quotes"),
}
_SHOWN_LENGTH = 40
# What people call a setting, where no likeness of spelling would find it.
_OTHER_WORDS = {
    "minimum": ("min", "min_faan", "min_fan", "min_points", "min_tai", "floor"),
    "cap": ("max", "maximum", "max_faan", "max_fan", "max_points", "max_tai", "faan_cap"),
    "extends": ("preset", "based_on", "inherits", "parent", "rules"),
    "discarder_table": ("table", "payouts", "amounts"),
    "patterns": ("faan", "fan", "fans", "tai", "points", "values", "hands"),
}
_SHORTHANDS = {(): ("extends", "format"), ("payments",): ("scheme", "base"), ("fouls",): ("book",)}


class _Inexact(NamedTuple):
    """Equal to no choice."""

    value: object


def check_table(table: Mapping[str, Any]) -> None:
    try:
        _model(Rules).model_validate(table)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and is the better clue.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        given = fault["input"].value if isinstance(fault["input"], _Inexact) else fault["input"]
        raise _describe(fault["loc"], fault["type"], given) from None


def _is_section(hint: Any) -> bool:
    return is_dataclass(hint)


@cache
def _hints(cls: Any) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {entry.name: hints[entry.name] for entry in fields(cls) if entry.init}


@cache
def _model(cls: Any) -> type[BaseModel]:
    """The dataclasses of the model are the one list of keys, so the schema is made from them."""
    columns: dict[str, Any] = {
        entry.name: (_strict(_hints(cls)[entry.name]), ... if entry.default is MISSING else None)
        for entry in fields(cls)
        if entry.init
    }
    return create_model(cls.__name__, __config__=ConfigDict(strict=True, extra="forbid"), **columns)


def _strict(hint: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if _is_section(hint):
        return _model(hint)
    if origin is tuple:
        return list.__class_getitem__(arguments[0])
    if origin is Mapping:
        return dict.__class_getitem__((str, _strict(arguments[1])))
    if origin is Literal:
        # To Python, 4.0 is 4 and false is 0.
        return Annotated[
            hint, BeforeValidator(lambda v: _Inexact(v) if type(v) in (bool, float) else v)
        ]
    return hint


def _describe(place: Sequence[int | str], kind: str, value: object) -> SettingError:
    hint: Any = Rules
    path: list[str] = []
    for step in place:
        if _is_section(hint):
            if step not in _hints(hint):
                return unknown_key(path, str(step), list(_hints(hint)))
            hint = _hints(hint)[str(step)]
        elif get_origin(hint) is Mapping:
            hint = get_args(hint)[1]
        else:
            break
        path.append(key_text(str(step)))
    if kind == "missing":
        return SettingError(".".join(path), "{key} is missing")
    words = [choice for choice in _choices(hint) if isinstance(choice, str)]
    guess = did_you_mean(value, words) if isinstance(value, str) else ""
    if isinstance(value, float) and path[0] == "payments":
        guess = Message("; for small stakes, count in cents")
    elif isinstance(value, list) and path == ["payments", "units"]:
        guess = Message("; a table of your own goes in discarder_table and self_draw_table")
    return wrong_value(".".join(path), _expected(hint), value, guess)


def wrong_value(key: str, expected: str, value: object, guess: str = "") -> SettingError:
    if isinstance(value, Mapping | list):
        shown: str = Message("a table") if isinstance(value, Mapping) else Message("a list")
    elif isinstance(value, str):
        shown = repr(value[:_SHOWN_LENGTH])
    else:
        shown = json.dumps(value, default=str)[:_SHOWN_LENGTH]
    return SettingError(
        key,
        "{key} must be {expected}, not {value}{hint}",
        expected=expected,
        value=shown,
        hint=guess,
    )


def key_text(key: str) -> str:
    """A user's key, made safe to show."""
    return key if key.isidentifier() and len(key) <= _SHOWN_LENGTH else repr(key[:_SHOWN_LENGTH])


def unknown_key(section: Sequence[str], key: str, known: Sequence[str]) -> SettingError:
    known = [*known, *_SHORTHANDS.get(tuple(section), ())]
    meant = [word for word, others in _OTHER_WORDS.items() if key in others and word in known]
    guess = where_it_belongs(key) or did_you_mean(meant[0] if meant else key, known)
    hint = guess or Message("; the keys here are {keys}", keys=listed(known))
    return SettingError(
        ".".join([*section, key_text(key)]), "{key} is not a setting{hint}", hint=hint
    )


def where_it_belongs(key: str) -> str:
    """A hint for a right key in the wrong section, or nothing."""
    if key in _hints(Rules) or key in _SHORTHANDS[()]:
        return Message(" here; move it to the top of the file, above every [section]")
    for section, hint in _hints(Rules).items():
        keys = PATTERN_KEYS if section == "patterns" else _hints(hint) if _is_section(hint) else ()
        if key in keys or key in _SHORTHANDS.get((section,), ()):
            return Message(" here; move it under [{section}]", section=section)
    return ""


def _choices(hint: Any) -> Iterator[object]:
    if get_origin(hint) is Literal:
        yield from get_args(hint)
    else:
        for argument in get_args(hint):
            yield from _choices(argument)


def _expected(hint: Any) -> str:
    origin = get_origin(hint)
    if origin is Literal:
        return either(*map(json.dumps, get_args(hint)))
    if origin in (Union, UnionType):
        return either(*map(_expected, get_args(hint)))
    if origin is tuple:
        return Message("a list, each item {expected}", expected=_expected(get_args(hint)[0]))
    if _is_section(hint):
        return Message("a table of {choices}", choices=listed(_hints(hint)))
    return _TYPE_WORDS.get(hint, Message("a table"))
