"""Reads Botzone's match logs, in which the judge's entries alternate with the four answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.messages import message_of
from tingpai.records.contest import Moves, read_number, read_seat, read_tile, with_labels
from tingpai.records.drafts import MAX_HAND_LINES, Draft, Line, RecordError, quoted
from tingpai.records.json_objects import Broken, Found, ListEnd, ObjectScanner
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.table.record import FoulKind, MaybeTiles, Record, Result
from tingpai.tiles import SEATS, Seat

SEAT_KEYS = tuple(str(int(seat)) for seat in SEATS)
FOUL_CODES = {"WH": FoulKind.FALSE_WIN, "WA": FoulKind.ILLEGAL_MOVE}  # any other is a forfeit
ANSWERED = ": answered "  # joins a foul's code to the answer, in its cause

_JUDGE_KEY = re.compile(r'"output"\s*:')
_CONTINUES = re.compile(r'[][{}]|"[^"]*"\s*:')
_LOG_KEY = re.compile(r'"logs?"\s*:\s*\[')
_ANY_KEY = re.compile(f"{_JUDGE_KEY.pattern}|{_LOG_KEY.pattern}")
_OPENING = re.compile(f'"0 0 |{_LOG_KEY.pattern}')
_CLAIMS = {"HU": "win", "PENG": "pung", "GANG": "kong", "CHI": "chow"}
_DEALT = 13
_LONGEST_CAUSE = 200
_DEEPEST_WRAPPER = 4


def recognises(text: str) -> bool:
    return '"output"' in text and _JUDGE_KEY.search(text) is not None


def continues(text: str) -> bool:
    return _CONTINUES.match(text) is not None


def read_hands(lines: Iterable[Line], rules: Rules | None) -> Iterator[Draft | RecordError]:
    log: _Log | None = None
    spoilt = False  # an error is reported, and the entries up to the next match belong to it
    labels: dict[str, Any] = {}
    for item in _entries(lines):
        try:
            if isinstance(item, dict):
                labels = item
            elif isinstance(item, ListEnd):
                if log:
                    yield log.draft(None)
                log, labels = None, {}
            elif isinstance(item, Broken):
                is_ours = (_OPENING if spoilt else _ANY_KEY).search(item.text)
                if log or is_ours:
                    raise RecordError(item.problem, item.line)
            elif _opens_match(item.value):
                if log:
                    yield log.cut_short()
                log, spoilt = _Log(item, labels, rules), False
            elif log and (result := log.add(item)):
                yield log.draft(result)
                log = None
            elif not log and not spoilt and "output" in item.value:
                raise TingpaiError("this entry belongs to no mahjong match: none has begun")
            elif not log and _table(item.value, "output").get("command") == "finish":
                spoilt = False
        except TingpaiError as error:
            yield error if isinstance(error, RecordError) else _at(item, error)
            log, spoilt = None, True
    if log:
        yield log.cut_short()


def _at(item: Any, error: TingpaiError) -> RecordError:
    return RecordError(message_of(error), item.line)


def _entries(lines: Iterable[Line]) -> Iterator[Found | Broken | ListEnd | dict[str, Any]]:
    """The entries of every log. Those of a wrapped one follow a dict of its labels."""
    for item in ObjectScanner(lines):
        matches = list(_matches_in(item.value, 0)) if isinstance(item, Found) else []
        if not matches or not isinstance(item, Found):
            yield item
            continue
        starts = _LOG_KEY.finditer(item.text)
        line, counted = item.line, 0
        for match, entries in matches:
            yield _labels(match)
            start = next(starts, None) if "\n" in item.text else None
            places: Iterator[Found | Broken | ListEnd] = iter(())
            if start:
                line += item.text.count("\n", counted, start.end())
                counted = start.end()
                places = iter(ObjectScanner(_lines_from(item.text, counted, line)))
            for entry in entries:
                if isinstance(entry, dict):
                    yield Found(next(places, item).line, entry, "")
            yield ListEnd(item.line)


def _lines_from(text: str, start: int, number: int) -> Iterator[Line]:
    for offset, line in enumerate(re.compile(r"[^\n]*\n?").finditer(text, start)):
        yield number + offset, line[0].removesuffix("\n")


def _matches_in(value: object, depth: int) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    if isinstance(value, dict):
        if "output" in value or "0" in value:
            return
        entries = value.get("log") or value.get("logs")
        if isinstance(entries, list):
            yield value, entries
            return
        value = list(value.values())
    if isinstance(value, list) and depth < _DEEPEST_WRAPPER:
        for inner in value:
            yield from _matches_in(inner, depth + 1)


def _labels(match: dict[str, Any]) -> dict[str, Any]:
    players = match.get("players")
    return {
        "name": _name_in(match, "_id", "id", "name"),
        "players": isinstance(players, list)
        and [_name_in(player, "name", "bot", "user", "type") for player in players],
    }


def _name_in(value: object, *keys: str) -> str | None:
    names = [value.get(key) for key in keys] if isinstance(value, dict) else [value]
    return next((name for name in names if isinstance(name, str)), None)


def _table(entry: dict[str, Any], key: str) -> dict[str, Any]:
    value = entry.get(key)
    return value if isinstance(value, dict) else {}


def _opens_match(entry: dict[str, Any]) -> bool:
    request = _table(_table(entry, "output"), "content").get("0")
    return isinstance(request, str) and request.startswith("0 0 ")


@cache
def _rules_with_flowers() -> Rules:
    """The site's game before duplicate play: one wall of 144 tiles."""
    return replace(load_rules("mcr"), name="botzone-flowers", fouls=load_rules("botzone").fouls)


class _Log:
    """One match, entry by entry. The requests give the moves, and the answers must agree."""

    def __init__(self, first: Found, labels: dict[str, Any], rules: Rules | None) -> None:
        output = first.value["output"]
        self.first_line = first.line
        self.labels = {**labels, **_table(first.value, "labels")}
        self.rules = rules
        self.round = read_seat(output["content"]["0"].removeprefix("0 0 ").strip())
        self.has_flowers = type(_table(output, "display").get("tileCnt")) is int
        # A program that fails at once ends the match before any tile is shown.
        self.deal: tuple[MaybeTiles, ...] = ((None,) * _DEALT,) * len(SEATS)
        self.flowers: tuple[MaybeTiles, ...] = ((),) * len(SEATS)
        self.moves = Moves()
        self.moves.line = first.line
        self.answers: dict[str, Any] = {}

    def draft(self, result: Result | None) -> Draft:
        implied = _rules_with_flowers() if self.has_flowers else load_rules("botzone")
        opening = Record(self.rules or implied, self.round, self.deal, self.flowers)
        return self.moves.draft(with_labels(opening, self.labels), result, self.first_line)

    def cut_short(self) -> RecordError:
        return RecordError("the log is cut short", self.moves.line)

    def add(self, entry: Found) -> Result | None:
        self.moves.line = entry.line
        if "output" not in entry.value:
            if entry.value.keys().isdisjoint(SEAT_KEYS):
                raise TingpaiError("this entry has neither the judge's output nor the answers")
            self.answers = entry.value
            return None
        if len(self.moves.events) > MAX_HAND_LINES:
            raise TingpaiError("a hand cannot have more than {most:,} moves", most=MAX_HAND_LINES)
        output = _table(entry.value, "output")
        content, display = _table(output, "content"), _table(output, "display")
        values = [content.get(key) for key in SEAT_KEYS]
        if None in values:
            raise TingpaiError("the judge's output lacks the content for a seat")
        if output.get("command") == "finish":
            return self._finish(tuple(map(read_number, values)), display)
        self._follow(
            [value if isinstance(value, str) else quoted(value) for value in values], display
        )
        self.answers = {}
        return None

    def _follow(self, requests: list[str], display: dict[str, Any]) -> None:
        if requests[0].startswith("1 ") and not self.moves.events:
            self._read_deal([request.split() for request in requests])
            return
        drawer = next((seat for seat in SEATS if requests[seat].startswith("2 ")), None)
        public = {request for seat, request in enumerate(requests) if seat != drawer}
        if len(public) > 1:
            raise TingpaiError(
                "the seats are told different things: {requests}", requests=quoted(sorted(public))
            )
        request = public.pop()
        match request.split():
            case ["3", number, "DRAW"] if read_seat(number) is drawer and drawer:
                self.moves.draw(drawer, read_tile(requests[drawer][2:].strip()))
            case ["3", number, verb, *codes] if drawer is None:
                if not self._move(read_seat(number), verb, codes, display):
                    raise TingpaiError(
                        "{request} is not a request of this game", request=quoted(request)
                    )
            case _:
                raise TingpaiError(
                    "{request} is not a request of this game", request=quoted(request)
                )

    def _read_deal(self, requests: list[list[str]]) -> None:
        start = 1 + len(SEATS)
        self.deal = tuple(tuple(map(read_tile, words[start:][:_DEALT])) for words in requests)
        shown = [read_tile(code) for code in requests[0][start + _DEALT :]]
        counts = [read_number(count) for count in requests[0][1:start]]
        if len(counts) != len(SEATS) or min(counts) < 0 or sum(counts) != len(shown):
            raise TingpaiError("a deal is four flower counts, 13 tiles and that many flowers")
        self.flowers = tuple(tuple(shown[sum(counts[:seat]) :][: counts[seat]]) for seat in SEATS)
        self.has_flowers |= bool(shown)

    def _move(self, seat: Seat, verb: str, codes: list[str], display: dict[str, Any]) -> bool:
        moves = self.moves
        tiles = [read_tile(code) for code in codes]
        match verb, tiles:
            case "PLAY" | "BUGANG", [tile]:
                self._check_answer(seat, [verb, *codes])
                moves.act(seat, "discard" if verb == "PLAY" else "added kong", tile)
            case ("PENG", [discard]) | ("CHI", [_, discard]):
                self._check_answer(seat, [verb, *codes])
                self._note_losing_claims(seat)
                moves.act(seat, _CLAIMS[verb], tiles[0] if verb == "CHI" else moves.tile)
                moves.act(seat, "discard", discard)
            case "GANG", [] if moves.just_drawn:
                code = "".join(self._answer(seat).split()[1:]) or str(display.get("tile", ""))
                self._check_answer(seat, [verb, code])
                moves.act(seat, "concealed kong", read_tile(code))
            case "GANG", []:
                self._check_answer(seat, [verb])
                self._note_losing_claims(seat)
                moves.act(seat, "kong", moves.tile)
            case "BUHUA", [flower]:
                self.has_flowers = True
                moves.draw(seat, flower)
                moves.flower(seat, flower)
            case _:
                return False
        return True

    def _answer(self, seat: Seat) -> str:
        entry = self.answers.get(SEAT_KEYS[seat])
        return _name_in(entry, "response", "raw", "content") or ""

    def _check_answer(self, seat: Seat, expected: list[str]) -> None:
        answer = self._answer(seat)
        if answer and answer.split()[: len(expected)] != expected:
            raise TingpaiError(
                "the judge has seat {number} play {expected}, but it answered {answer}",
                number=int(seat),
                expected=quoted(" ".join(expected)),
                answer=quoted(answer),
            )

    def _note_losing_claims(self, winner: Seat) -> None:
        for seat in SEATS if not self.moves.just_drawn else ():
            word, *codes = self._answer(seat).split() or ["PASS"]
            if seat is not winner and word in _CLAIMS:
                try:
                    middle = read_tile("".join(codes[:1])) if word == "CHI" else None
                except TingpaiError:
                    continue  # The judge never looked at it.
                self.moves.overrule(seat, _CLAIMS[word], middle)

    def _finish(self, scores: tuple[int, ...], display: dict[str, Any]) -> Result:
        code = display.get("action")
        if not isinstance(code, str):
            raise TingpaiError("the last entry's display does not say how the match ended")
        if code == "HUANG":
            return Result("draw", scores)
        seat = read_seat(display.get("player"))
        if code == "HU":
            self._check_answer(seat, [code])
            self._note_losing_claims(seat)
            self.moves.act(seat, "win", None)
            return self.moves.win(read_number(display.get("fanCnt")), scores)
        answer = self._answer(seat) if code in FOUL_CODES else ""
        kind = FOUL_CODES.get(code, FoulKind.FORFEIT)
        cause = (code + ANSWERED + answer if answer else code)[:_LONGEST_CAUSE]
        match display:
            case {"foul": str(own_kind), "cause": str(own_cause)} if own_kind in tuple(FoulKind):
                kind, cause = FoulKind(own_kind), own_cause
        self.moves.foul(seat, kind, cause)
        return Result("foul", scores, offender=seat)
