"""`tingpai sheet`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from tingpai.cli import options
from tingpai.cli.output import print_json, spoken
from tingpai.cli.usage import Command, Group
from tingpai.errors import TingpaiError, did_you_mean
from tingpai.messages import listed

if TYPE_CHECKING:
    from tingpai.club.sheet import Sheet

EXAMPLES = (
    "tingpai sheet new friday.json Ann Bo Cy Di --rules hk --stake 0.5",
    "tingpai sheet win friday.json Bo --from Di --total 4",
    'tingpai sheet win friday.json Ann --self-drawn --patterns "Half Flush, Dragon Pung"',
    "tingpai sheet draw friday.json --replace 1",
    "tingpai sheet show friday.json",
)

File = Annotated[Path, Argument(metavar="FILE", help="The sheet.", show_default=False)]
Who = Annotated[
    str, Argument(metavar="PLAYER", help="A name, or the wind of this hand.", show_default=False)
]
Replace = Annotated[
    int | None, Option("--replace", metavar="N", min=1, help="Correct entry N; the rest follows.")
]
Before = Annotated[
    int | None, Option("--before", metavar="N", min=1, help="Put it in ahead of entry N.")
]
Finder = Callable[[str], int]

command = typer.Typer(cls=Group, rich_markup_mode=None, help="Keep the score of a real table.")


@command.command("new", cls=Command)
def new(
    file: File,
    players: Annotated[list[str], Argument(metavar="NAME...", help="Four, from East to North.")],
    stake: Annotated[str, Option("--stake", metavar="MONEY", help="For a point.")] = "0",
    title: options.TitleOption = "",
    rules: options.PlayerRulesOption = "mcr",
    as_json: options.JsonOption = False,
) -> None:
    """Begin a sheet."""
    from tingpai.club.sheet import Sheet
    from tingpai.records.packed_rules import pack_rules
    from tingpai.rules.loading import load_rules

    if len(players) != 4:
        raise TingpaiError("a sheet has four players, not {count}", count=len(players))
    if file.exists():
        raise TingpaiError("{path} exists already; give a new name", path=file)
    settings = pack_rules(load_rules(rules))
    sheet = Sheet.checked(settings=settings, players=players, stake=stake, title=title)
    sheet.write(file)
    _tell(sheet, as_json)


@command.command("win", cls=Command)
def win(
    file: File,
    player: Who,
    giver: Annotated[str | None, Option("--from", metavar="PLAYER", help="Who dealt in.")] = None,
    self_drawn: Annotated[bool, Option("--self-drawn", help="Nobody dealt in.")] = False,
    same_tile: Annotated[
        bool, Option("--same-tile", help="Another winner on the tile of the last entry.")
    ] = False,
    total: Annotated[str | None, Option("--total", metavar="N", help="Or `limit`.")] = None,
    patterns: Annotated[
        str | None, Option("--patterns", metavar="NAMES", help="As for `tingpai score`.")
    ] = None,
    hand: Annotated[
        str | None,
        Option("--hand", metavar="HAND", help="With its flowers; the winning tile last."),
    ] = None,
    luck: Annotated[
        list[str] | None,
        Option("--luck", metavar="FLAG", help="A flag of `tingpai score`, as in last-tile."),
    ] = None,
    concealed: options.ConcealedOption = False,
    liable: Annotated[
        str | None, Option("--liable", metavar="PLAYER", help="Who pays for all.")
    ] = None,
    replace: Replace = None,
    before: Before = None,
    as_json: options.JsonOption = False,
) -> None:
    """Enter a win, by its total, its patterns or its tiles."""
    from tingpai.answers.score import stated_total
    from tingpai.rules.pattern_lists import read_patterns

    if (giver is not None) + self_drawn + same_tile != 1:
        raise TingpaiError("give one of --from PLAYER, --self-drawn and --same-tile")

    def entry(sheet: Sheet, find: Finder, replaced: int | None) -> dict[str, object]:
        won = {
            "player": find(player),
            "total": total and stated_total(total),
            "patterns": None if patterns is None else read_patterns(patterns, sheet.rules),
            "hand": hand,
            "luck": [flag.removeprefix("--") for flag in luck or ()],
            "concealed": concealed,
            "liable": None if liable is None else find(liable),
        }
        if not same_tile:
            return {"kind": "win", "wins": [won], "discarder": giver and find(giver)}
        if replaced is None or sheet.entries[replaced].kind != "win":
            raise TingpaiError("--same-tile needs a win to join")
        first = sheet.entries[replaced]
        return {"kind": "win", "wins": [*first.wins, won], "discarder": first.discarder}

    _enter(file, entry, replace or -same_tile or None, before, as_json)


@command.command("draw", cls=Command)
def draw(
    file: File,
    ready: Annotated[
        list[str] | None,
        Option("--ready", metavar="PLAYER=N", help="Who is ready, and its dearest win's total."),
    ] = None,
    replace: Replace = None,
    before: Before = None,
    as_json: options.JsonOption = False,
) -> None:
    """Enter the end of the wall."""
    from tingpai.answers.score import stated_total

    def entry(sheet: Sheet, find: Finder, replaced: int | None) -> dict[str, object]:
        if ready and not sheet.rules.payments.ready_check:
            raise TingpaiError("these rules pay nothing for a ready hand")
        if any("=" not in each for each in ready or ()):
            raise TingpaiError("--ready is a player and a total, as in Ann=2")
        pairs = [each.rpartition("=")[::2] for each in ready or ()]
        wins = [{"player": find(name), "total": stated_total(total)} for name, total in pairs]
        return {"kind": "draw", "wins": wins}

    _enter(file, entry, replace, before, as_json)


@command.command("kong", cls=Command)
def kong(
    file: File,
    player: Who,
    giver: Annotated[str | None, Option("--from", metavar="PLAYER", help="Who discarded.")] = None,
    added: Annotated[bool, Option("--added", help="To a pung, with the tile just drawn.")] = False,
    replace: Replace = None,
    before: Before = None,
    as_json: options.JsonOption = False,
) -> None:
    """Enter a kong, under rules that pay for one. With no option it is concealed."""
    if added and giver:
        raise TingpaiError("give --from or --added, not both")

    def entry(sheet: Sheet, find: Finder, replaced: int | None) -> dict[str, object]:
        discarder = find(giver) if giver else None
        return {"kind": "kong", "player": find(player), "discarder": discarder, "added": added}

    _enter(file, entry, replace, before, as_json)


@command.command("foul", cls=Command)
def foul(
    file: File,
    player: Who,
    kind: Annotated[
        str,
        Option("--kind", metavar="KIND", help="false-win, false-win-not-ready or illegal-move."),
    ] = "false-win",
    replace: Replace = None,
    before: Before = None,
    as_json: options.JsonOption = False,
) -> None:
    """Enter a false win. The rules say what it costs, and whether the hand goes on."""

    def entry(sheet: Sheet, find: Finder, replaced: int | None) -> dict[str, object]:
        return {"kind": "foul", "player": find(player), "foul": kind.lower().replace("-", "_")}

    _enter(file, entry, replace, before, as_json)


@command.command("penalty", cls=Command)
def penalty(
    file: File,
    player: Who,
    points: Annotated[int, Argument(metavar="POINTS", min=1, show_default=False)],
    to_each: Annotated[
        bool, Option("--to-each", help="Pay them to each other player, and not to nobody.")
    ] = False,
    note: Annotated[str, Option("--note", metavar="TEXT", help="What it is for.")] = "",
    replace: Replace = None,
    before: Before = None,
    as_json: options.JsonOption = False,
) -> None:
    """Take points from a player. The hand goes on."""

    def entry(sheet: Sheet, find: Finder, replaced: int | None) -> dict[str, object]:
        changes = [points * to_each] * 4
        changes[find(player)] = -points * (3 if to_each else 1)
        return {"kind": "adjustment", "points": changes, "note": note}

    _enter(file, entry, replace, before, as_json)


@command.command("remove", cls=Command)
def remove(
    file: File,
    number: Annotated[int, Argument(metavar="N", min=1, show_default=False)],
    as_json: options.JsonOption = False,
) -> None:
    """Strike entry N out. The file still holds it."""
    from tingpai.club.sheet import Sheet

    with Sheet.changing(file) as sheet:
        sheet.put(None, number - 1)
    _tell(sheet, as_json)


@command.command("end", cls=Command)
def end(
    file: File,
    undo: Annotated[bool, Option("--undo", help="Let it go on after all.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Stop the match early, as when time is up."""
    from tingpai.club.sheet import Sheet

    with Sheet.changing(file) as sheet:
        sheet.stopped = not undo
    _tell(sheet, as_json)


@command.command("show", cls=Command)
def show(file: File, csv: options.CsvOption = None, as_json: options.JsonOption = False) -> None:
    """Show the hands, the totals, and what each player needs or owes."""
    from tingpai.answers.sheet import sheet_csv, sheet_document
    from tingpai.cli.exports import save_csv
    from tingpai.club.sheet import Sheet

    sheet = Sheet.read(file)
    if not save_csv(csv, sheet_csv(sheet_document(sheet, spoken()), spoken()), [file], as_json):
        _tell(sheet, as_json)


def _enter(
    file: Path,
    make: Callable[[Sheet, Finder, int | None], dict[str, object]],
    replace: int | None,
    before: int | None,
    as_json: bool,
) -> None:
    """`replace` is -1 for the last entry."""
    from tingpai.club.ledger import Ledger, enter
    from tingpai.club.sheet import Entry, Sheet

    if replace and before:
        raise TingpaiError("give --replace or --before, not both")
    with Sheet.changing(file) as sheet:
        count = len(sheet.entries)
        place = (replace or before or count + 1) - 1 if replace != -1 else count - 1
        sheet.check_place(place, not replace)
        now = Ledger.of(sheet, place).progress
        order = now.players if now else range(4)
        values = make(
            sheet, lambda name: _player(name, sheet.players, order), place if replace else None
        )
        enter(sheet, Entry.checked(**values), place, not replace)
    _tell(sheet, as_json)


def _player(name: str, players: list[str], by_seat: Sequence[int]) -> int:
    from tingpai.tiles import Seat

    known = [each.casefold() for each in players]
    if (plain := " ".join(name.split()).casefold()) in known:
        return known.index(plain)
    try:
        return by_seat[Seat.parse(name)]
    except TingpaiError:
        raise TingpaiError(
            "nobody here is named {name!r}: the players are {players}{hint}",
            name=name,
            players=listed(players),
            hint=did_you_mean(name, known),
        ) from None


def _tell(sheet: Sheet, as_json: bool) -> None:
    from tingpai.answers.sheet import sheet_document

    if as_json:
        from pydantic_core import to_jsonable_python

        print_json(to_jsonable_python(sheet_document(sheet, spoken())))
    else:
        from tingpai.cli.display.club import show_sheet

        show_sheet(sheet_document(sheet, spoken()))
