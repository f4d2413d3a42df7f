"""A replayed hand, as JSON."""

from __future__ import annotations

from typing import Literal

from typing_extensions import TypedDict

from tingpai.answers.question import SeatName, seat_name
from tingpai.answers.score import PatternValue, pattern_value
from tingpai.records.reading import Entry
from tingpai.rules.score import Score
from tingpai.table.record import Result


class ResultDocument(TypedDict):
    result: Literal["win", "draw", "foul", "unfinished"]
    winner: SeatName | None
    discarder: SeatName | None
    offender: SeatName | None
    total: int | None
    scores: list[int] | None


class WinDocument(TypedDict):
    seat: SeatName
    hand: str
    total: int
    patterns: list[PatternValue]


class FoulDocument(TypedDict):
    seat: SeatName
    kind: str
    cause: str


class ReplayDocument(ResultDocument):
    number: int
    file: str
    line: int
    format: str
    name: str
    date: str
    players: list[str]
    rules: str
    round: SeatName
    wins: list[WinDocument]
    fouls: list[FoulDocument]
    matches_record: bool
    recorded: ResultDocument | None


def replay_document(number: int, entry: Entry, lang: str) -> ReplayDocument:
    record, game = entry.record, entry.game
    return {
        "number": number,
        "file": entry.file,
        "line": entry.line,
        "format": entry.format,
        "name": record.name,
        "date": record.date,
        "players": list(record.players),
        "rules": record.rules.name,
        "round": seat_name(record.round),
        **_result(game.result),
        "scores": list(game.scores),
        "wins": [_win(win, lang) for win in game.wins],
        "fouls": [
            {"seat": seat_name(event.seat), "kind": str(event.foul), "cause": event.cause}
            for event in record.events
            if event.foul
        ],
        "matches_record": entry.matches_record,
        "recorded": None if entry.matches_record else _result(record.result),
    }


def _result(result: Result | None) -> ResultDocument:
    return {
        "result": result.kind if result else "unfinished",
        "winner": seat_name(result.winner) if result and result.winner else None,
        "discarder": seat_name(result.discarder) if result and result.discarder else None,
        "offender": seat_name(result.offender) if result and result.offender else None,
        "total": result.total if result else None,
        "scores": list(result.scores) if result else None,
    }


def _win(win: Score, lang: str) -> WinDocument:
    patterns = [pattern_value(pattern, lang) for pattern in win.patterns]
    return {
        "seat": seat_name(win.seat),
        "hand": str(win.hand),
        "total": win.total,
        "patterns": patterns,
    }
