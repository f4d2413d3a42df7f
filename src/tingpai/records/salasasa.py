"""Reads the matches of Salasasa that were played under its standard MCR rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import takewhile
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.records.contest import Moves, read_number, read_seat
from tingpai.records.drafts import Draft, Line, RecordError, quoted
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

_OWN_KEY = re.compile(r'"(game_title|game_round)"\s*:\s*\{|"action_ticks"\s*:')
_HAND_KEY = re.compile(r"round_index_(\d{1,6})")
_ROWS = ["123456789m", "123456789p", "123456789s", "ESWNCPF", "56781243f"]
_TILES = {
    10 * row + rank: Tile.parse(name + names[-1] * name.isdigit())
    for row, names in enumerate(_ROWS, 1)
    for rank, name in enumerate(names.rstrip("mpsf"), 1)
}
_TO_THE_MIDDLE = {"cl": 1, "cm": 0, "cr": -1}
_CLAIMS = {"p": "pung", "g": "kong"}
_OWN_KONGS = {"ag": "concealed kong", "jg": "added kong"}
_WINS = ("hu_self", "hu_first", "hu_second", "hu_third")
_FALSE_WIN = "错和"
_ANTE = 8


def recognises(text: str) -> bool:
    return _OWN_KEY.search(text) is not None


def read_hands(lines: Iterable[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
    return read_objects(lines, rules, _hands_of)


def _hands_of(match: Json) -> list[HandReader] | None:
    if "game_round" not in match:
        return None
    hands = match["game_round"] if isinstance(match["game_round"], dict) else {}
    numbered = sorted((int(key[1]), key[0]) for key in map(_HAND_KEY.fullmatch, hands) if key)
    title = match.get("game_title")
    # Under other rules every hand would be refused alike, so only the first is.
    wanted = numbered if _rule_of(title) == "guobiao/standard" else numbered[:1]
    return [partial(_read_hand, title, hands[key], number) for number, key in wanted]


def _rule_of(title: object) -> object:
    if not isinstance(title, dict):
        return None
    rule = title.get("sub_rule") or title.get("rule")
    return "guobiao/standard" if rule == "guobiao" else rule


def _read_hand(title: Any, hand: Any, number: int, rules: Rules | None) -> Draft:
    if (rule := _rule_of(title)) != "guobiao/standard":
        raise TingpaiError(
            "this match was played under {rule}, and only guobiao/standard can be read",
            rule=quoted(rule),
        )
    deal = Deal([list(map(_tile, part(hand, f"p{int(seat)}_tiles", list))) for seat in SEATS])
    ticks = steps_of(hand, "action_ticks")
    opening = list(takewhile(lambda tick: tick[0] in ("bh", "bd"), ticks))
    for tick in opening:
        match tick:
            case [word, tile, seat, *_]:
                (deal.show if word == "bh" else deal.give)(read_seat(seat), _tile(tile))
            case _:
                raise TingpaiError("{step} is not a move", step=quoted(tick))
    play = _Play(deal.begin())
    for tick in ticks[len(opening) :]:
        if play.result is None:
            play.follow(tick)
    seats = list(map(read_seat, part(hand, "seats", list, len(SEATS))))
    names = {seat: text_of(title.get(f"p{player}_name")) for player, seat in enumerate(seats)}
    minimum = read_number(title.get("hepai_limit", 8))
    return deal.draft(
        play.moves,
        play.result,
        rules or table_rules("salasasa", minimum, _ANTE, play.penalty),
        SEATS[(part(hand, "current_round", int) - 1) // 4 % 4],
        players=tuple(names.get(seat, "") for seat in SEATS) * any(names.values()),
        name=f"{text_of(title.get('tziakcha_title'))} {number}".strip(),
        date=_date(title.get("start_time")),
    )


def _date(start: object) -> str:
    with suppress(ValueError):
        return datetime.fromisoformat(text_of(start)).isoformat(timespec="seconds")
    return ""


def _tile(code: object) -> Tile:
    if type(code) is not int or code not in _TILES:
        raise TingpaiError("{code} is not a tile", code=quoted(code))
    return _TILES[code]


class _Play:
    """Draws and discards name no seat, so the turn is followed."""

    def __init__(self, moves: Moves) -> None:
        self.moves, self._turn = moves, Seat.E
        self.result: Result | None = None
        self.penalty = Penalty("dead-hand", to_each=10)
        self._scores: tuple[int, ...] = (0,) * len(SEATS)

    def follow(self, tick: list[Any]) -> None:
        moves = self.moves
        match tick:
            case ["d" | "gd" | "bd" as word, tile, *_]:
                self._turn = self._turn.after(word == "d")
                moves.draw(self._turn, _tile(tile))
            case ["bh", flower, *_]:
                moves.flower(self._turn, _tile(flower))
            case ["c", tile, *_]:
                discard(moves, self._turn, _tile(tile))
            case ["cl" | "cm" | "cr" as word, int(tile), seat, *_]:
                self._turn = read_seat(seat)
                moves.act(self._turn, "chow", _tile(tile + _TO_THE_MIDDLE[word]))
            case ["p" | "g" as word, tile, seat, *_]:
                self._turn = read_seat(seat)
                moves.act(self._turn, _CLAIMS[word], _tile(tile))
            case ["ag" | "jg" as word, tile, *_]:
                moves.act(self._turn, _OWN_KONGS[word], _tile(tile))
            case [word, seat, total, list(fans), changes, *_] if word in _WINS:
                self._declare(read_seat(seat), read_number(total), fans, scores_of(changes))
            case ["liuju", *_]:
                self.result = Result("draw", self._scores)
            case ["ca" | "end", *_]:
                pass
            case _:
                raise TingpaiError("{step} is not a move", step=quoted(tick))

    def _declare(self, seat: Seat, total: int, fans: list[Any], changes: tuple[int, ...]) -> None:
        self._scores = tuple(map(sum, zip(self._scores, changes, strict=True)))
        if _FALSE_WIN in fans:
            # The match's settings do not say what one costs.
            self.penalty = Penalty("dead-hand", changes[seat.after(1)], to_nobody=-sum(changes))
            self.moves.foul(seat, FoulKind.FALSE_WIN, "")
        else:
            self.moves.act(seat, "win", None)
            self.result = self.moves.win(total, self._scores)
