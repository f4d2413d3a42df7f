"""A tournament or a club's season: players, rounds of tables, and a sheet for each table.

Its folder holds `tournament.json` and the sheets. A season is one whose rounds are added night by
night, with whoever has come.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from tingpai.club.folder import FILE_NAME, sheet_file
from tingpai.club.ledger import Ledger, is_over
from tingpai.club.seating import Round, plan_rounds
from tingpai.club.sheet import Sheet
from tingpai.club.stored import Name, Stored, check_distinct
from tingpai.errors import TingpaiError
from tingpai.files import blaming
from tingpai.locales.phrases import say
from tingpai.messages import message_of

MAX_PLAYERS, MAX_ROUNDS, MOST_AT_ONCE = 400, 200, 20
_FEWEST = 3


class Tournament(Stored):
    format: str = "tingpai-tournament 1"
    players: Annotated[list[Name], Field(max_length=MAX_PLAYERS)]
    rounds: Annotated[list[Round], Field(max_length=MAX_ROUNDS)] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_distinct(self.players)
        for table in (table for each in self.rounds for table in each):
            if len(set(table)) != 4 or len(table) != 4 or max(table) >= len(self.players):
                raise TingpaiError("each of its tables needs four of its players")
        return self

    def add_rounds(
        self, folder: Path, count: int, present: Sequence[str] | None, lang: str = "en"
    ) -> None:
        """Seat those `present`, who may be newcomers, or else everybody. Writes their sheets."""
        if not 0 < count <= MOST_AT_ONCE or len(self.rounds) + count > MAX_ROUNDS:
            raise TingpaiError(
                "seat from 1 to {at_once} rounds at a time, and {most} in all",
                at_once=MOST_AT_ONCE,
                most=MAX_ROUNDS,
            )
        names = self.players if present is None else self._with_players(present)
        known = {name.casefold() for name in self.players}
        self.players = self._with_players(
            [*self.players, *(name for name in names if name.casefold() not in known)]
        )
        if len(names) < _FEWEST:
            raise TingpaiError("a round needs at least three players")
        numbers = {name.casefold(): number for number, name in enumerate(self.players)}
        seated = [numbers[name.casefold()] for name in names]
        for tables in plan_rounds(seated, count, self.rounds, len(self.rounds)):
            self.rounds.append(tables)
            for number, table in enumerate(tables, 1):
                place = say("club.place", lang, round=len(self.rounds), table=number)
                players = [self._name_of(player, lang) for player in table]
                sheet = Sheet.checked(title=place, settings=self.settings, players=players)
                sheet.write(sheet_file(folder, len(self.rounds), number))

    def drop_round(self, folder: Path) -> None:
        """Its empty sheets stay, until another round takes their place."""
        paths = (
            [sheet_file(folder, len(self.rounds), n + 1) for n in range(len(self.rounds[-1]))]
            if self.rounds
            else []
        )
        if not paths or any(Sheet.read(path).entries for path in paths):
            raise TingpaiError("only a last round in which nothing is entered can be taken back")
        self.rounds.pop()

    def _with_players(self, names: Sequence[str]) -> list[str]:
        return Tournament.checked(settings="", players=names).players

    def _name_of(self, player: int, lang: str) -> str:
        if player >= 0:
            return self.players[player]
        name = say("club.substitute", lang, number=-player)
        return f"({name})" if name.casefold() in map(str.casefold, self.players) else name


def start_tournament(tournament: Tournament, folder: Path, rounds: int, lang: str) -> None:
    """Its own file is written last, so a folder that has one has every sheet."""
    if len(tournament.players) < _FEWEST and rounds:
        raise TingpaiError("a round needs at least three players")
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if rounds:
        tournament.add_rounds(folder, rounds, None, lang)
    tournament.write(folder / FILE_NAME)


@dataclass(frozen=True, slots=True)
class TableResult:
    players: Sequence[int]
    names: Sequence[str]
    totals: Sequence[int] = (0, 0, 0, 0)
    table_points: Sequence[float] = ()
    hands: int = 0
    is_over: bool = False
    problem: str | None = None


@dataclass(slots=True)
class Standing:
    name: str
    rank: int = 1
    played: int = 0
    table_points: float = 0
    score: int = 0
    firsts: int = 0


def results(tournament: Tournament, folder: Path) -> list[list[TableResult]]:
    return [
        [
            _result(tournament, table, sheet_file(folder, round, number))
            for number, table in enumerate(tables, 1)
        ]
        for round, tables in enumerate(tournament.rounds, 1)
    ]


def _result(tournament: Tournament, players: Sequence[int], path: Path) -> TableResult:
    """A sheet that cannot be read must not hide the rest."""
    try:
        sheet = Sheet.read(path)
    except TingpaiError as error:
        names = [tournament.players[player] if player >= 0 else "-" for player in players]
        return TableResult(players, names, problem=message_of(error))
    ledger = Ledger.of(sheet)
    problem = next((row.problem for row in ledger.rows if row.problem), None)
    return TableResult(
        players,
        sheet.players,
        ledger.totals,
        ledger.table_points,
        ledger.hand_number - 1,
        is_over(sheet, ledger),
        problem,
    )


def standings(tournament: Tournament, rounds: Sequence[Sequence[TableResult]]) -> list[Standing]:
    """Of the finished tables: by table points, then by score. Substitutes are not ranked."""
    found = [Standing(name) for name in tournament.players]
    for table in (table for tables in rounds for table in tables if table.is_over):
        for seat, player in enumerate(table.players):
            if player >= 0:
                found[player].played += 1
                found[player].score += table.totals[seat]
                found[player].table_points += table.table_points[seat] if table.table_points else 0
                found[player].firsts += table.totals[seat] == max(table.totals)

    def merit(each: Standing) -> tuple[bool, float, int]:
        return each.played > 0, round(each.table_points, 6), each.score

    found.sort(key=merit, reverse=True)
    for place, each in enumerate(found[1:], 1):
        above = found[place - 1]
        each.rank = above.rank if merit(above) == merit(each) else place + 1
    return found
