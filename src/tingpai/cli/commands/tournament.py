"""`tingpai tournament`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tingpai.cli import options
from tingpai.cli.output import print_json, spoken
from tingpai.cli.usage import Command, Group
from tingpai.club.folder import FILE_NAME
from tingpai.errors import TingpaiError
from tingpai.files import text_lines

EXAMPLES = (
    "tingpai tournament new open players.csv --rounds 4",
    "tingpai sheet win open/round-1-table-1.json E --self-drawn --total 12",
    "tingpai tournament add season --players tonight.txt",
    "tingpai tournament show open --csv standings.csv",
)

Folder = Annotated[
    Path, Argument(metavar="FOLDER", help="It holds a sheet for each table.", show_default=False)
]
Rounds = Annotated[int, Option("--rounds", metavar="N", min=0, help="How many to seat.")]

command = typer.Typer(cls=Group, rich_markup_mode=None, help="Run a tournament or a club's season.")


@command.command("new", cls=Command)
def new(
    folder: Folder,
    players: Annotated[
        str, Argument(metavar="PLAYERS", help="A file with a name on each line, or a CSV file.")
    ],
    rounds: Rounds = 4,
    title: options.TitleOption = "",
    rules: options.PlayerRulesOption = "mcr",
    as_json: options.JsonOption = False,
) -> None:
    """Seat the players, so that as few as possible meet twice."""
    from tingpai.club.spreadsheets import read_players
    from tingpai.club.tournament import Tournament, start_tournament
    from tingpai.records.packed_rules import pack_rules
    from tingpai.rules.loading import load_rules

    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise TingpaiError("{path} exists already; give a new name", path=folder)
    names, settings = read_players(text_lines(players)), pack_rules(load_rules(rules))
    found = Tournament.checked(settings=settings, players=names, title=title)
    start_tournament(found, folder, rounds, spoken())
    show(folder, None, as_json)


@command.command("add", cls=Command)
def add(
    folder: Folder,
    players: Annotated[
        str | None,
        Option("--players", metavar="FILE", help="Those who have come. Default: everybody."),
    ] = None,
    rounds: Rounds = 1,
    as_json: options.JsonOption = False,
) -> None:
    """Seat another round."""
    from tingpai.club.spreadsheets import read_players
    from tingpai.club.tournament import Tournament

    present = None if players is None else read_players(text_lines(players))
    with Tournament.changing(folder / FILE_NAME) as found:
        found.add_rounds(folder, rounds, present, spoken())
    show(folder, None, as_json)


@command.command("show", cls=Command)
def show(
    folder: Folder, csv: options.CsvOption = None, as_json: options.JsonOption = False
) -> None:
    """Show the seating and the standings."""
    from tingpai.answers.tournament import standings_csv, tournament_document
    from tingpai.cli.display.club import show_tournament
    from tingpai.cli.exports import save_csv
    from tingpai.club.tournament import Tournament

    document = tournament_document(Tournament.read(folder / FILE_NAME), folder, spoken())
    if save_csv(csv, standings_csv(document, spoken()), list(folder.glob("*.json")), as_json):
        return
    if as_json:
        print_json(document)
    else:
        show_tournament(document)
