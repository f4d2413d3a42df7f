"""A replayed hand, as JSON."""

from __future__ import annotations

from tingpai.answers.question import Document
from tingpai.locales.names import pattern_name
from tingpai.records.reading import Entry
from tingpai.rules.score import Score
from tingpai.table.record import Result
from tingpai.tiles import Seat


def replay_document(number: int, entry: Entry, lang: str) -> Document:
    record, game = entry.record, entry.game
    return {
        "number": number,
        "file": entry.file,
        "line": entry.line,
        "format": entry.format,
        "name": record.name,
        "players": list(record.players),
        "rules": record.rules.name,
        "round": str(record.round),
        **_result(game.result),
        "scores": list(game.scores),
        "wins": [_win(win, lang) for win in game.wins],
        "fouls": [
            {"seat": str(event.seat), "kind": event.foul, "cause": event.cause}
            for event in record.events
            if event.foul
        ],
        "matches_record": entry.matches_record,
        "recorded": None if entry.matches_record else _result(record.result),
    }


def _name(seat: Seat | None) -> str | None:
    return None if seat is None else str(seat)


def _result(result: Result | None) -> Document:
    return {
        "result": result.kind if result else "unfinished",
        "winner": result and _name(result.winner),
        "discarder": result and _name(result.discarder),
        "offender": result and _name(result.offender),
        "total": result and result.total,
        "scores": result and list(result.scores),
    }


def _win(win: Score, lang: str) -> Document:
    return {
        "seat": str(win.seat),
        "hand": str(win.hand),
        "total": win.total,
        "patterns": [
            {
                "key": pattern.key,
                "name": pattern_name(pattern.key, pattern.family, lang),
                "points": pattern.points,
                "count": pattern.count,
            }
            for pattern in win.patterns
        ],
    }
