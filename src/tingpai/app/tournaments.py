"""Tournaments and seasons. The sheet of a table goes by the id `TOURNAMENT_ROUND_TABLE`."""

import io
from typing import Annotated

from annotated_types import Interval, MaxLen
from typing_extensions import TypedDict

from tingpai.answers.tournament import TournamentDocument, standings_csv, tournament_document
from tingpai.app.calls import Calls, Download, Fault, Language, Limit, Skip, Word, listing
from tingpai.club.folder import FILE_NAME
from tingpai.club.spreadsheets import read_players
from tingpai.club.stored import Name, Title
from tingpai.club.tournament import (
    MAX_PLAYERS,
    MOST_AT_ONCE,
    Tournament,
    start_tournament,
)
from tingpai.files import decode_lines
from tingpai.records.packed_rules import pack_rules

Names = Annotated[list[Name], MaxLen(MAX_PLAYERS)]
Rounds = Annotated[int, Interval(ge=0, le=MOST_AT_ONCE)]


class ShownTournament(TournamentDocument):
    id: str


class TournamentSummary(TypedDict):
    id: str
    title: str
    rules: str
    players: int
    rounds: int


class Roster(TypedDict):
    players: list[str]


def read_roster(data: bytes) -> Roster:
    """The body is a list of names, or a CSV file. Nothing is kept."""
    return {"players": read_players(decode_lines(io.BytesIO(data)))}


class Tournaments(Calls):
    def start_tournament(
        self,
        lang: Language = "en",
        *,
        players: Names,
        rules: Word = "mcr",
        title: Title = "",
        rounds: Rounds = 4,
    ) -> ShownTournament:
        """With no `rounds` it is a season, to which they are added night by night."""
        settings = pack_rules(self._store.rules(rules))
        found = Tournament.checked(settings=settings, players=players, title=title)
        tournament, folder = self._store.tournaments.new()
        start_tournament(found, folder, rounds, lang)
        return self.show_tournament(tournament, lang)

    def list_tournaments(
        self, skip: Skip = 0, limit: Limit = 20, lang: Language = "en"
    ) -> list[TournamentSummary | Fault]:
        """The latest first."""
        return listing(self._store.tournaments.names()[skip : skip + limit], self._summary, lang)

    def _summary(self, name: str) -> TournamentSummary:
        found = Tournament.read(self._store.tournaments.file(name) / FILE_NAME)
        return {
            "id": name,
            "title": found.title,
            "rules": found.rules.name,
            "players": len(found.players),
            "rounds": len(found.rounds),
        }

    def show_tournament(self, tournament: str, lang: Language = "en") -> ShownTournament:
        folder = self._store.tournaments.file(tournament)
        found = Tournament.read(folder / FILE_NAME)
        return {"id": tournament, **tournament_document(found, folder, lang)}

    def add_rounds(
        self,
        tournament: str,
        lang: Language = "en",
        *,
        present: Names | None = None,
        rounds: Rounds = 1,
    ) -> ShownTournament:
        """Seat those `present`, who may be newcomers, or else everybody."""
        folder = self._store.tournaments.file(tournament)
        with Tournament.changing(folder / FILE_NAME) as found:
            found.add_rounds(folder, rounds, present, lang)
        return self.show_tournament(tournament, lang)

    def drop_round(self, tournament: str, lang: Language = "en") -> ShownTournament:
        """Take the last round back, if nothing has been entered in it."""
        folder = self._store.tournaments.file(tournament)
        with Tournament.changing(folder / FILE_NAME) as found:
            found.drop_round(folder)
        return self.show_tournament(tournament, lang)

    def download_standings(self, tournament: str, lang: Language = "en") -> Download:
        text = standings_csv(self.show_tournament(tournament, lang), lang)
        return Download(text, f"{tournament}.csv", "text/csv")

    def delete_tournament(self, tournament: str) -> None:
        """With all its sheets."""
        self._store.tournaments.remove(tournament)
