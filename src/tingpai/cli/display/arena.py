"""An arena's standings, who leads whom, and the fouls."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from rich.text import Text

from tingpai.arena.saved_walls import RECORDS
from tingpai.arena.standings import ArenaResult, FoulCause, Interval, Lead, Standing
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.output import print_line, printable, told
from tingpai.messages import English, Message, plural

_CAUSES_SHOWN = 3
_NAME_WIDTH = 20
_REQUEST = re.compile(r"^on ('[^']*'|the deal), ")


def show_arena(result: ArenaResult, folder: Path | None, records: bool) -> None:
    screen = Screen()
    walls, seatings = (
        plural("{count:,} wall", "{count:,} walls", result.walls),
        result.games // result.walls,
    )
    screen.print(
        Message(
            "{games:,} games: {walls} in {seatings} seatings, {rules} rules, seed "
            "{seed}; {draw_rate:.1%} drawn",
            games=result.games,
            walls=walls,
            seatings=seatings,
            rules=result.rules,
            seed=result.seed,
            draw_rate=result.draw_rate,
        )
    )
    if fouls := sum(player.fouls for player in result.players):
        warning = plural(
            "{count:,} foul, listed below, went into these figures",
            "{count:,} fouls, listed below, went into these figures",
            fouls,
        )
        screen.print(Text(told(warning), "red"))
    labels = _labels(result)
    numbered = [
        (f"{n} {labels[player.name]}", player) for n, player in enumerate(result.players, 1)
    ]
    screen.heading(Message("Points a game"))
    ranking = [Message("Ranking points")] * result.contest + [Message("Total")]
    screen.table(
        "<>>" + ">" * len(ranking),
        [[label, *_points(player, result.contest)] for label, player in numbered],
        [Message("Bot"), Message("Mean"), Message("95% interval"), *ranking],
    )
    screen.heading(Message("Play"))
    screen.table(
        "<>>>>>>",
        [[label, *_play(player)] for label, player in numbered],
        [
            Message("Bot"),
            Message("Win"),
            Message("Self-draw"),
            Message("Deal-in"),
            Message("Mean win"),
            Message("A move"),
            Message("Fouls"),
        ],
    )
    if result.leads:
        screen.heading(Message("Leads, paired by wall"))
        screen.table("~>><", [_lead(lead, labels) for lead in result.leads])
    for bot in result.bots:
        _show_fouls(screen, bot)
    if folder:
        games = folder / RECORDS
        hint = (
            Message("; see the games with: tingpai replay {games}", games=games) if records else ""
        )
        screen.print()
        print_line("Saved in {folder}{hint}", folder=folder, hint=hint)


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
        Message("{leader} over {other}", leader=labels[lead.name], other=labels[lead.over]),
        _mean(lead.mean, lead.ci95),
        _range(lead.ci95),
        Message("clear") if _is_clear(lead.ci95) else Text(told(Message("not clear")), "dim"),
    ]


def _show_fouls(screen: Screen, bot: Standing) -> None:
    if not bot.fouls:
        return
    screen.heading(Message("Fouls by {name}", name=bot.name))
    # One bug shows at many requests.
    alike: dict[tuple[str, str], list[FoulCause]] = {}
    for foul in bot.foul_causes:
        alike.setdefault((foul.kind, _REQUEST.sub("", foul.cause)), []).append(foul)
    groups = sorted(alike.values(), key=lambda group: -sum(foul.count for foul in group))
    for first, *others in groups[:_CAUSES_SHOWN]:
        times = first.count + sum(foul.count for foul in others)
        kind = English(first.kind)
        screen.print(
            Message(
                "{times} x {kind}, as in wall {wall} game {game}:",
                times=times,
                kind=kind,
                wall=first.wall,
                game=first.game,
            ),
            indent=2,
        )
        print(f"    {printable(told(English(first.cause)))}")
    if rest := sum(foul.count for group in groups[_CAUSES_SHOWN:] for foul in group):
        screen.print(Message("{rest} more; --json lists them all", rest=rest), indent=2)


def _is_clear(interval: Interval | None) -> bool:
    return interval is not None and not interval[0] <= 0 <= interval[1]


def _mean(mean: float, interval: Interval | None) -> Text:
    return Text(f"{mean:+.2f}", ("green" if mean > 0 else "red") if _is_clear(interval) else "")


def _range(interval: Interval | None) -> str:
    if interval is None:
        return Message("needs 2 walls")
    return Message("{low} to {high}", low=f"{interval[0]:+.2f}", high=f"{interval[1]:+.2f}")


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.2f} ms"
