"""The native format: JSON lines, with a header, a line for each event, and the result."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.files import well_formed
from tingpai.messages import Message, message_of
from tingpai.records.drafts import (
    Draft,
    Line,
    LineFormat,
    RecordError,
    json_text,
    parse_json,
    quoted,
)
from tingpai.records.packed_rules import pack_rules, unpack_rules
from tingpai.rules.actions import ACTIONS, PASS
from tingpai.rules.model import Rules
from tingpai.table.record import Event, EventKind, FoulKind, MaybeTiles, Record, Result
from tingpai.tiles import FLOWERS, SEATS, TILES, Seat

VERSION = 1

_UNKNOWN = "?"
_TILES = {_UNKNOWN: None, **{str(tile): tile for tile in TILES}}
_SEATS = {str(seat): seat for seat in SEATS}
_HEADER_START = '{"tingpai":'
_VERSION_KEY = re.compile(r'[{,]\s*"tingpai"\s*:')
_CONTINUES = re.compile(r'\[\s*"[ESWN]"|.*"result"')
_INDENTED_VERSION = re.compile(r'"tingpai"\s*:\s*\d+,?$')
_TYPE_WORDS = {
    int: Message("a whole number"),
    str: Message("text"),
    list: Message("a list"),
    dict: Message("an object"),
}


def hand_text(record: Record) -> str:
    """One hand's lines, each with its line feed. Append it to a file as UTF-8."""
    if len(record.players) not in (0, len(SEATS)):
        raise TingpaiError(
            "a record names four players or none, not {count}", count=len(record.players)
        )
    header: dict[str, object] = {
        "tingpai": VERSION,
        "name": record.name or None,
        "date": record.date or None,
        "players": record.players or None,
        "round": str(record.round),
        "streak": record.streak or None,
        "deal": [_write_tiles(tiles) for tiles in record.deal],
        "flowers": [_write_tiles(tiles) for tiles in record.flowers if any(record.flowers)] or None,
        "rules": record.rules.name,
        "settings": pack_rules(record.rules),
    }
    known = _lines_by_event()
    events = [known.get(event) or _line_with_cause(event) for event in record.events]
    return "\n".join([json_text(_given(header)), *events, json_text(_ending(record.result)), ""])


def _given(values: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}


def _write_tiles(tiles: MaybeTiles) -> str:
    return " ".join([str(tile or _UNKNOWN) for tile in tiles])


def _ending(result: Result | None) -> dict[str, object]:
    if result is None:
        return {"result": None}
    return _given(
        {
            "result": result.kind,
            "winner": result.winner and str(result.winner),
            "discarder": result.discarder and str(result.discarder),
            "offender": result.offender and str(result.offender),
            "total": result.total,
            "scores": result.scores,
        }
    )


def _line_with_cause(event: Event) -> str:
    line = _lines_by_event().get(replace(event, cause=""))
    if line is None or event.kind is not EventKind.FOUL:
        raise TingpaiError("no hand can hold the event {event!r}", event=event)
    return f"{line[:-1]},{json_text(event.cause)}]"


def _events_of(seat: Seat) -> Iterator[tuple[str, Event]]:
    for kind in (EventKind.DRAW, EventKind.FLOWER, EventKind.FLOWER_DISCARD):
        for tile in (None, *(TILES if kind is EventKind.DRAW else FLOWERS)):
            yield f"{kind} {tile or _UNKNOWN}", Event(kind, seat, tile)
    for action in ACTIONS:
        if action is not PASS:
            yield action.text, Event(EventKind.ACTION, seat, action=action)
            yield f"overruled {action}", Event(EventKind.OVERRULED, seat, action=action)
    for kind in (EventKind.UNSEEN_KONG, EventKind.EXCHANGE):
        yield str(kind), Event(kind, seat)
    for foul in FoulKind:
        yield f"foul {foul}", Event(EventKind.FOUL, seat, foul=foul)


@cache
def _events_by_line() -> dict[str, Event]:
    """There are only a few thousand lines, so looking one up beats parsing it."""
    return {f'["{seat}","{words}"]': event for seat in SEATS for words, event in _events_of(seat)}


@cache
def _lines_by_event() -> dict[Event, str]:
    return {event: line for line, event in _events_by_line().items()}


def recognises(text: str) -> bool:
    return _HEADER_START in text or _starts_hand(text)


def continues(text: str) -> bool:
    return _CONTINUES.match(text) is not None


def _starts_hand(text: str) -> bool:
    if '"tingpai"' not in text:
        return False
    return bool(_VERSION_KEY.search(text) if text[0] == "{" else _INDENTED_VERSION.match(text))


def read_hands(lines: Iterable[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
    """`rules` is not used: a native hand always has its own."""
    return LineFormat(_starts_hand, _read_hand, _is_stray).read(_untangled(lines), rules)


def _is_stray(text: str) -> bool:
    return text.startswith(("{", "[", '"')) and text not in ("{", "[")


def _untangled(lines: Iterable[Line]) -> Iterator[Line]:
    """A hand appended after a crash starts in the middle of the line that was cut short."""
    for line in lines:
        number, text = line
        start = text.rfind(_HEADER_START) if _HEADER_START in text else 0
        if start:
            yield number, text[:start]
            yield number, text[start:]
        else:
            yield line


def _read_hand(lines: Iterator[Line], _: Rules | None) -> Draft:
    first, text = next(lines)
    number = first
    known = _events_by_line()
    events: list[Event] = []
    places: list[int] = []
    try:
        if not text.startswith("{"):
            raise TingpaiError(
                "this hand is indented JSON; a native record has its header, each event and its "
                "result on one line each"
            )
        opening = _read_header(parse_json(text))
        for number, text in lines:
            event = known.get(text)
            if event is None:
                value = parse_json(text)
                if isinstance(value, dict) and "result" in value:
                    record = replace(opening, events=tuple(events), result=_read_result(value))
                    return Draft(record, first, places)
                event = _read_event(value)
            events.append(event)
            places.append(number)
    except TingpaiError as error:
        raise RecordError(message_of(error), number) from None
    raise RecordError("the hand is cut short: its result line is missing", number)


def _field(values: dict[str, Any], key: str, kind: type, default: object = ...) -> Any:
    value = values.get(key)
    if value is None and default is not ...:
        return default
    if value is None:
        raise TingpaiError("{key!r} is missing", key=key)
    if type(value) is not kind:
        raise TingpaiError(
            "{key!r} must be {kind}, not {value}",
            key=key,
            kind=_TYPE_WORDS[kind],
            value=quoted(value),
        )
    return value


def _by_seat(values: dict[str, Any], key: str, kind: type, default: object = ...) -> Any:
    items = _field(values, key, list, default)
    if items is not default and [type(item) for item in items] != [kind] * len(SEATS):
        raise TingpaiError(
            "{key!r} must list {kind} for each of the four seats", key=key, kind=_TYPE_WORDS[kind]
        )
    return tuple(items)


def _seat(values: dict[str, Any], key: str, default: object = ...) -> Any:
    name = _field(values, key, str, default)
    if name is not None and name not in _SEATS:
        raise TingpaiError("{key!r} must be E, S, W or N, not {name}", key=key, name=quoted(name))
    return _SEATS.get(name)


def _read_tiles(text: str) -> MaybeTiles:
    try:
        return tuple([_TILES[name] for name in text.split()])
    except KeyError as error:
        raise TingpaiError("{text} is not a tile", text=quoted(error.args[0])) from None


def _read_header(header: dict[str, Any]) -> Record:
    version = _field(header, "tingpai", int)
    if version != VERSION:
        hint = Message("; upgrade tingpai") if version > VERSION else ""
        raise TingpaiError(
            "this hand is in version {version} of the record format, and this program reads "
            "version {known}{hint}",
            version=version,
            known=VERSION,
            hint=hint,
        )
    rules = unpack_rules(header.get("settings"))
    if (named := _field(header, "rules", str, rules.name)) != rules.name:
        raise TingpaiError(
            "'rules' does not name the rules in 'settings': it is {named}, and they are {name}",
            named=quoted(named),
            name=quoted(rules.name),
        )
    deal = tuple(map(_read_tiles, _by_seat(header, "deal", str)))
    if any(None in tiles and any(tiles) for tiles in deal):
        raise TingpaiError("the tiles dealt to a seat are all known or all unknown")
    return Record(
        rules,
        _seat(header, "round"),
        deal,
        tuple(map(_read_tiles, _by_seat(header, "flowers", str, ("",) * len(SEATS)))),
        streak=_field(header, "streak", int, 0),
        players=tuple(map(well_formed, _by_seat(header, "players", str, ()))),
        name=well_formed(_field(header, "name", str, "")),
        date=well_formed(_field(header, "date", str, "")),
    )


def _read_event(value: object) -> Event:
    match value:
        case [str(seat), str(words), *rest] if event := _events_by_line().get(
            json_text([seat, words])
        ):
            if not rest:
                return event
            if event.kind is EventKind.FOUL and len(rest) == 1 and isinstance(rest[0], str):
                return replace(event, cause=well_formed(rest[0]))
    raise TingpaiError('{value} is not an event, such as ["E","discard 5m"]', value=quoted(value))


def _read_result(values: dict[str, Any]) -> Result | None:
    kind = values["result"]
    if kind is None:
        return None
    if kind not in ("win", "draw", "foul"):
        raise TingpaiError(
            "'result' must be win, draw, foul or null, not {kind}", kind=quoted(kind)
        )
    return Result(
        kind,
        _by_seat(values, "scores", int),
        _seat(values, "winner", None),
        _field(values, "total", int, None),
        _seat(values, "discarder", None),
        _seat(values, "offender", None),
    )
