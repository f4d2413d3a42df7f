"""A league's table, who leads whom, and what each bot wins with and gets wrong."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from typing import Any

from tingpai.answers.league import BotProfile, LeagueDocument
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.output import printable
from tingpai.messages import Message


def show_league(league: LeagueDocument) -> None:
    screen = Screen()
    if test := league["test"]:
        screen.heading(_verdict(test))
    screen.heading(Message("Points a game, above the league's mean"))
    titles = [Message("Bot"), Message("Rating"), Message("95% interval"), Message("Win")]
    titles += [Message("Deal-in"), Message("Turn of win"), Message("Fouls")]
    screen.table("~>>>>>>", map(_row, league["bots"]), titles)
    screen.heading(Message("Two against two"))
    leads = [[e["name"], e["over"], f"{e['mean']:+.2f}", _span(e["ci95"])] for e in league["leads"]]
    screen.table("~~>>", leads, [Message("Bot"), Message("Against"), Message("Lead"), titles[2]])
    for bot in league["bots"]:
        screen.heading(bot["name"])
        shares = (f"{each['name']} {each['share']:.0%}" for each in bot["patterns"])
        if bot["patterns"]:
            screen.print(Message("Wins with: {patterns}", patterns=", ".join(shares)), indent=2)
        if bot["worst"]:
            count = bot["reviewed_hands"]
            screen.print(Message("Its largest losses in {count} hands:", count=count), indent=2)
        for each in bot["worst"]:
            words = ["--record", each["file"], "--hand", each["hand"], "--move", each["move"]]
            command = shlex.join(map(str, ["tingpai", "advise", *words, "--seat", each["seat"]]))
            print(printable(f"    {each['loss']:5.1f}  {command}"))


def _verdict(test: dict[str, Any]) -> str:
    name, against, walls = test["name"], test["against"], test["walls"]
    if test["verdict"] == "better":
        return Message(
            "{name} is better than {against}: shown after {walls:,} walls",
            name=name,
            against=against,
            walls=walls,
        )
    if test["verdict"] == "no-better":
        return Message(
            "{name} is no better than {against}: shown after {walls:,} walls",
            name=name,
            against=against,
            walls=walls,
        )
    return Message("Undecided after {walls:,} walls; give more --walls to go on", walls=walls)


def _span(bounds: Sequence[float] | None) -> str:
    return Message("{low:+.2f} to {high:+.2f}", low=bounds[0], high=bounds[1]) if bounds else ""


def _row(bot: BotProfile) -> list[Cell]:
    rates = f"{bot['win_rate']:.1%}", f"{bot['deal_in_rate']:.1%}"
    turn = "" if bot["win_turn"] is None else f"{bot['win_turn']:.1f}"
    return [bot["name"], f"{bot['rating']:+.2f}", _span(bot["ci95"]), *rates, turn, bot["fouls"]]
