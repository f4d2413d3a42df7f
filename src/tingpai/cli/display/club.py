"""A score sheet, and a tournament."""

from __future__ import annotations

from rich.text import Text

from tingpai.answers.sheet import SheetDocument
from tingpai.answers.tournament import TournamentDocument, standings_table
from tingpai.cli.display.score import signed
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.output import printable
from tingpai.club.reckoning import Need
from tingpai.tiles import SEATS


def show_sheet(sheet: SheetDocument) -> None:
    screen, names = Screen(), sheet["players"]
    _show_title(screen, sheet["title"], sheet["rules"])
    rows: list[list[Cell]] = []
    for number, row in enumerate(sheet["rows"], 1):
        text = Text(printable(row["text"]))
        if row["problem"]:
            text.append(f"\n{printable(row['problem'])}", "red")
        label = row["deal"]["label"] if row["deal"] else ""
        rows.append([number, label, text, *map(signed, row["changes"])])
    rows.append(["", "", Text(screen.say("column.total"), "bold"), *map(signed, sheet["totals"])])
    if sheet["is_over"] and sheet["table_points"]:
        points = (f"{round(each, 2):g}" for each in sheet["table_points"])
        rows.append(["", "", screen.say("match.table-points"), *points])
    screen.print()
    screen.table("><~>>>>", rows, ["", "", "", *names])
    if deal := sheet["next"]:
        screen.heading(screen.say("sheet.next", label=deal["label"], name=names[deal["dealer"]]))
        if deal["new_seats"]:
            seats = sorted(zip(deal["seats"], names, strict=True), key=lambda p: "ESWN".index(p[0]))
            order = screen.say("list-separator").join(name for _, name in seats)
            screen.print(screen.say("sheet.new-seats", names=order))
        _show_chases(screen, sheet)
    else:
        _show_transfers(screen, sheet)


def _show_title(screen: Screen, title: str, rules: str) -> None:
    facts = filter(None, [title, screen.say("header.rules", name=rules)])
    screen.print(screen.say("separator").join(facts))


def _show_chases(screen: Screen, sheet: SheetDocument) -> None:
    def need(total: Need) -> Cell:
        return "-" if total is None else screen.say("limit") if total == "limit" else total

    names = sheet["players"]
    rows: list[list[Cell]] = [
        [
            screen.say("sheet.chase", name=names[each["player"]], rival=names[each["rival"]]),
            each["behind"],
            *map(need, (each["self_drawn"], each["from_rival"], each["from_another"])),
        ]
        for each in sheet["chases"]
    ]
    if rows:
        titles = (screen.say(f"sheet.{key}") for key in ("behind", "drawn", "rival", "another"))
        screen.heading(screen.say("sheet.chases"))
        screen.table("~>>>>", rows, ["", *titles])


def _show_transfers(screen: Screen, sheet: SheetDocument) -> None:
    def named(player: int | None) -> str:
        return screen.say("sheet.club") if player is None else sheet["players"][player]

    screen.heading(screen.say("sheet.transfers" if sheet["transfers"] else "sheet.even"))
    for each in sheet["transfers"]:
        money = each["money"] if float(sheet["stake"]) else each["points"]
        payer, payee = named(each["payer"]), named(each["payee"])
        screen.print(screen.say("sheet.pays", payer=payer, payee=payee, money=money), indent=2)


def show_tournament(tournament: TournamentDocument) -> None:
    screen = Screen()
    _show_title(screen, tournament["title"], tournament["rules"])
    for round, tables in enumerate(tournament["rounds"], 1):
        rows: list[list[Cell]] = []
        for number, table in enumerate(tables, 1):
            state = "club.finished" if table["is_over"] else "web.hands"
            note = table["problem"] or screen.say(state, count=table["hands"])
            rows.append([number, *table["players"], note])
        screen.heading(screen.say("club.round", round=round))
        screen.table(">~~~~~", rows, [screen.say("club.table"), *map(screen.seat, SEATS), ""])
    screen.note(screen.say("club.repeats", count=tournament["repeat_meetings"]))
    titles, *standings = standings_table(tournament, screen.lang)
    screen.heading(screen.say("club.standings"))
    cells = [
        [f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in row] for row in standings
    ]
    screen.table(">~" + ">" * (len(titles) - 2), cells, map(str, titles))
