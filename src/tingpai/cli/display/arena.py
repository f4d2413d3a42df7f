"""An arena's standings, who leads whom, and the fouls."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from rich.text import Text

from tingpai.arena.saved_walls import RECORDS
from tingpai.arena.standings import ArenaResult, FoulCause, Interval, Lead, Standing
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.output import printable

_CAUSES_SHOWN = 3
_NAME_WIDTH = 20
_REQUEST = re.compile(r"^on ('[^']*'|the deal), ")


def show_arena(result: ArenaResult, folder: Path | None, records: bool) -> None:
    screen = Screen()
    screen.print(
        f"{result.games:,} games: {result.walls:,} wall{'s' * (result.walls > 1)} in "
        f"{result.games // result.walls} seatings, {result.rules} rules, seed {result.seed}; "
        f"{result.draw_rate:.1%} drawn"
    )
    if fouls := sum(player.fouls for player in result.players):
        screen.print(
            Text(f"{fouls:,} foul{'s' * (fouls > 1)}, listed below, went into these figures", "red")
        )
    labels = _labels(result)
    numbered = [
        (f"{n} {labels[player.name]}", player) for n, player in enumerate(result.players, 1)
    ]
    screen.heading("Points a game")
    ranking = ["Ranking points", "Total"] if result.contest else ["Total"]
    screen.table(
        "<>>" + ">" * len(ranking),
        [[label, *_points(player, result.contest)] for label, player in numbered],
        ["Bot", "Mean", "95% interval", *ranking],
    )
    screen.heading("Play")
    screen.table(
        "<>>>>>>",
        [[label, *_play(player)] for label, player in numbered],
        ["Bot", "Win", "Self-draw", "Deal-in", "Mean win", "A move", "Fouls"],
    )
    if result.leads:
        screen.heading("Leads, paired by wall")
        screen.table("~>><", [_lead(lead, labels) for lead in result.leads])
    for bot in result.bots:
        _show_fouls(screen, bot)
    if folder:
        saved = f"; see the games with: tingpai replay {folder / RECORDS}" if records else ""
        screen.print()
        print(printable(f"Saved in {folder}{saved}"))


def _labels(result: ArenaResult) -> dict[str, str]:
    """Long names keep their ends, where commands and classes differ."""
    labels = {}
    for bot in result.bots:
        name = printable(bot.name)
        labels[bot.name] = name if len(name) <= _NAME_WIDTH else f"...{name[3 - _NAME_WIDTH :]}"
    uses = Counter(labels.values())
    return {name: label if uses[label] == 1 else printable(name) for name, label in labels.items()}


def _points(player: Standing, contest: bool) -> list[Cell]:
    ranking = [f"{player.ranking_points:.1f}"] if contest else []
    return [_mean(player.mean, player.ci95), _range(player.ci95), *ranking, f"{player.points:+,}"]


def _play(player: Standing) -> list[Cell]:
    rates = (player.win_rate, player.self_draw_rate, player.deal_in_rate)
    return [
        *(f"{rate:.1%}" for rate in rates),
        "-" if player.mean_win_total is None else f"{player.mean_win_total:.1f}",
        _duration(player.seconds_per_move),
        Text(str(player.fouls), "red" if player.fouls else ""),
    ]


def _lead(lead: Lead, labels: dict[str, str]) -> list[Cell]:
    return [
        f"{labels[lead.name]} over {labels[lead.over]}",
        _mean(lead.mean, lead.ci95),
        _range(lead.ci95),
        "clear" if _is_clear(lead.ci95) else Text("not clear", "dim"),
    ]


def _show_fouls(screen: Screen, bot: Standing) -> None:
    if not bot.fouls:
        return
    screen.heading(f"Fouls by {printable(bot.name)}")
    # One bug shows at many requests.
    alike: dict[tuple[str, str], list[FoulCause]] = {}
    for foul in bot.foul_causes:
        alike.setdefault((foul.kind, _REQUEST.sub("", foul.cause)), []).append(foul)
    groups = sorted(alike.values(), key=lambda group: -sum(foul.count for foul in group))
    for first, *others in groups[:_CAUSES_SHOWN]:
        times = first.count + sum(foul.count for foul in others)
        screen.print(f"  {times} x {first.kind}, as in wall {first.wall} game {first.game}:")
        print(f"    {printable(first.cause)}")
    if rest := sum(foul.count for group in groups[_CAUSES_SHOWN:] for foul in group):
        screen.print(f"  {rest} more; --json lists them all")


def _is_clear(interval: Interval | None) -> bool:
    return interval is not None and not interval[0] <= 0 <= interval[1]


def _mean(mean: float, interval: Interval | None) -> Text:
    return Text(f"{mean:+.2f}", ("green" if mean > 0 else "red") if _is_clear(interval) else "")


def _range(interval: Interval | None) -> str:
    return "needs 2 walls" if interval is None else f"{interval[0]:+.2f} to {interval[1]:+.2f}"


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.2f} ms"
