"""A tournament's seating and standings."""

from __future__ import annotations

from pathlib import Path

from typing_extensions import TypedDict

from tingpai.club.seating import repeat_meetings
from tingpai.club.spreadsheets import csv_text
from tingpai.club.tournament import Tournament, results, standings
from tingpai.locales.phrases import say
from tingpai.locales.translation import translate

_COLUMNS = ("rank", "name", "played", "table_points", "score", "firsts")


class SeatedTable(TypedDict):
    """Lists run from East to North, as of the first hand."""

    players: list[str]
    totals: list[int]
    table_points: list[float]
    hands: int
    is_over: bool
    problem: str | None


class StandingRow(TypedDict):
    rank: int
    name: str
    played: int
    table_points: float
    score: int
    firsts: int


class TournamentDocument(TypedDict):
    """Only finished tables count in the `standings`."""

    title: str
    rules: str
    players: list[str]
    has_table_points: bool
    repeat_meetings: int
    rounds: list[list[SeatedTable]]
    standings: list[StandingRow]


def tournament_document(tournament: Tournament, folder: Path, lang: str) -> TournamentDocument:
    rounds = results(tournament, folder)
    return {
        "title": tournament.title,
        "rules": tournament.rules.name,
        "players": tournament.players,
        "has_table_points": bool(tournament.rules.play.table_points),
        "repeat_meetings": repeat_meetings(tournament.rounds),
        "rounds": [
            [
                {
                    "players": list(table.names),
                    "totals": list(table.totals),
                    "table_points": list(table.table_points),
                    "hands": table.hands,
                    "is_over": table.is_over,
                    "problem": table.problem and translate(table.problem, lang),
                }
                for table in tables
            ]
            for tables in rounds
        ],
        "standings": [
            {
                "rank": each.rank,
                "name": each.name,
                "played": each.played,
                "table_points": round(each.table_points, 2),
                "score": each.score,
                "firsts": each.firsts,
            }
            for each in standings(tournament, rounds)
        ],
    }


def standings_table(document: TournamentDocument, lang: str) -> list[list[object]]:
    """The titles, then a row for each player."""
    keys = [key for key in _COLUMNS if key != "table_points" or document["has_table_points"]]
    rows = [[dict(row)[key] for key in keys] for row in document["standings"]]
    return [[say(f"club.{key}", lang) for key in keys], *rows]


def standings_csv(document: TournamentDocument, lang: str) -> str:
    return csv_text(standings_table(document, lang))
