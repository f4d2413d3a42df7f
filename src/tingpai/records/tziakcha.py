"""Reads the hands of tziakcha (雀渣): bare, as the site serves them, or in a saved session.

Of a player, only the name is read. The files also hold a part of each one's network address.
"""

from __future__ import annotations

import base64
import re
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial

from tingpai.errors import TingpaiError
from tingpai.records.contest import Moves, read_number
from tingpai.records.drafts import Draft, Line, RecordError, parse_json, quoted
from tingpai.records.online import (
    Deal,
    HandReader,
    Json,
    continues,
    discard,
    part,
    read_objects,
    scores_of,
    steps_of,
    table_rules,
    text_of,
)
from tingpai.rules.model import Rules
from tingpai.rules.settings import Penalty
from tingpai.table.record import FoulKind, Result
from tingpai.tiles import SEATS, Seat, Tile

__all__ = ["continues", "read_hands", "recognises"]

_OWN_KEY = re.compile(r'"step"\s*:\s*\{|"script"\s*:\s*"e|"w"\s*:\s*"[0-9a-fA-F]{288}"')
_KINDS = [Tile.parse(f"{rank}{suit}") for suit in "msp" for rank in range(1, 10)]
_KINDS += map(Tile.parse, "ESWNCFP")
# Which flower is which is not known, and changes no score. This is how Salasasa takes them.
_TILES = [*(kind for kind in _KINDS for _ in range(4)), *(Tile.parse(f"{n}f") for n in "56781243")]
_FIRST_FLOWER = 136
_START, _FLOWER, _DISCARD, _CHOW, _PUNG, _KONG, _WIN, _DRAW, _PASS, _DECLINE = range(10)
_ADDED = 0x300
_LONGEST_SCRIPT = 1 << 20  # bytes, unpacked
_LAST_TIME = 1 << 43  # milliseconds
_USUAL = {"l": 8, "b": 8, "z": 1}  # the minimum, the ante, and what a false win costs
_FALSE_WINS = {0: Penalty("dead-hand", to_nobody=40), 1: Penalty("dead-hand", to_each=10)}


def recognises(text: str) -> bool:
    return _OWN_KEY.search(text) is not None


def read_hands(lines: Iterable[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
    return read_objects(lines, rules, _hands_of)


def _hands_of(found: Json) -> list[HandReader] | None:
    is_hand = "step" in found or "script" in found or {"w", "a"} <= found.keys()
    return [partial(_read_hand, found)] if is_hand else None


def _step_in(found: Json) -> Json:
    if found.get("step") or "script" not in found:
        return part(found, "step", dict) if "step" in found else found
    try:
        packed = base64.b64decode(part(found, "script", str))
        text = zlib.decompressobj().decompress(packed, _LONGEST_SCRIPT).decode(errors="replace")
    except (ValueError, zlib.error):
        raise TingpaiError("its 'script' is damaged") from None
    return dict(part({"script": parse_json(text.replace("\0", ""))}, "script", dict))


def _read_hand(found: Json, rules: Rules | None) -> Draft:
    step = _step_in(found)
    settings, masks = part(step, "g", dict), read_number(step.get("b", 0))
    deal = Deal(_dealt(part(step, "w", str, 2 * len(_TILES)), part(step, "d", int)))
    actions = [_action(each) for each in steps_of(step, "a")]
    start = next((place for place, each in enumerate(actions) if each[1] == _START), 0)
    for seat, kind, data in actions[:start]:
        if kind == _FLOWER:
            deal.show(seat, _tile(_FIRST_FLOWER + (data >> 8 & 15)))
            deal.give(seat, _tile(data & 255))
    moves, result = deal.begin(), None
    scores = scores_of(step["s"]) if "b" in step and "s" in step else None
    for seat, kind, data in actions[start:]:
        if kind != _WIN:
            _follow(moves, seat, kind, data)
        elif masks >> 8 + seat & 1:
            moves.foul(seat, FoulKind.FALSE_WIN, "")
        elif not masks >> seat & 1:
            moves.overrule(seat, "win", None)
        else:
            moves.act(seat, "win", None)
            result = scores and moves.win(data >> 1, scores)
            break
    if scores and not masks & 15:
        result = Result("draw", scores)
    elif scores and not result:
        raise TingpaiError("the record scores a win, but nobody has declared one")
    minimum, ante, penalty = (read_number(settings.get(key, _USUAL[key])) for key in _USUAL)
    time = step.get("t")
    is_dated = type(time) is int and 0 < time < _LAST_TIME
    number = part(step, "i", int)
    return deal.draft(
        moves,
        result or None,
        rules or table_rules("tziakcha", minimum, ante, _FALSE_WINS[bool(penalty)]),
        SEATS[number // 4 % 4],
        players=tuple(text_of(part(each, "n", str)) for each in part(step, "p", list, 4)),
        name=f"{text_of(settings.get('t'))} {number + 1}".strip(),
        date=datetime.fromtimestamp(step["t"] // 1000, UTC).isoformat() if is_dated else "",
    )


def _tile(number: int) -> Tile:
    if number >= len(_TILES):
        raise TingpaiError("{code} is not a tile", code=number)
    return _TILES[number]


def _dealt(digits: str, dice: int) -> list[list[Tile]]:
    try:
        wall = [_tile(number) for number in bytes.fromhex(digits)]
    except ValueError:
        raise TingpaiError("its {wrong!r} is missing or wrong", wrong="w") from None
    rolls = [dice >> 4 * die & 15 for die in range(4)]
    start = ((1 - rolls[0] - rolls[1]) % 4 * 36 + 2 * sum(rolls)) % len(_TILES)
    takers = [*(seat for _ in range(3) for seat in SEATS for _ in range(4)), *SEATS, Seat.E]
    taken = list(zip(takers, wall[start:] + wall[:start], strict=False))
    return [[tile for taker, tile in taken if taker is seat] for seat in SEATS]


def _action(step: list[object]) -> tuple[Seat, int, int]:
    match step:
        case [int(code), int(data), *_] if code & 15 <= _DECLINE and min(code, data) >= 0:
            return SEATS[code >> 4 & 3], code & 15, data
    raise TingpaiError("{step} is not a move", step=quoted(step))


def _follow(moves: Moves, seat: Seat, kind: int, data: int) -> None:
    if kind == _FLOWER:
        moves.flower(seat, _tile(_FIRST_FLOWER + (data >> 8 & 15)))
    if kind in (_FLOWER, _DRAW):
        moves.draw(seat, _tile(data & 255))
    elif kind == _DISCARD:
        discard(moves, seat, _tile(data & 255))
    # No data is a claim that did not take effect; in a seat's own turn, a kong of 1m.
    elif kind in (_CHOW, _PUNG, _KONG) and (data or (kind == _KONG and moves.giver is seat)):
        verb = {_CHOW: "chow", _PUNG: "pung"}.get(
            kind, "kong" if data >> 6 & 3 else "concealed kong"
        )
        is_added = kind == _KONG and data & _ADDED == _ADDED
        moves.act(seat, "added kong" if is_added else verb, _tile(4 * (data & 63)))
