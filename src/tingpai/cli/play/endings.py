"""How a hand ended, and how a match did."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from tingpai.answers.tables import Company
from tingpai.app.sitting import Sitting
from tingpai.cli.display.header import show_rule
from tingpai.cli.display.score import how_won, show_breakdown, show_ending_notes, signed
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.play.board import seat_label
from tingpai.rules.score import Score
from tingpai.table.game import View
from tingpai.table.narration import actor_name
from tingpai.table.record import Result
from tingpai.tiles import SEATS


def show_ending(
    screen: Screen, view: View, company: Company, result: Result, wins: Sequence[Score]
) -> None:
    """Winners turn their hands over; the other hands stay hidden."""
    for win in wins:
        show_rule(
            screen, screen.phrase("play.did.win", who=actor_name(win.seat, view.seat, screen.lang))
        )
        screen.print(screen.hand(win.hand))
        screen.print(Text.assemble(how_won(screen, win), style="dim"))
        show_breakdown(screen, win, view.rules)
    if result.kind == "draw":
        show_rule(screen, screen.phrase("play.drawn"))
    elif result.offender is not None:
        show_rule(screen, screen.phrase("play.foul-ends", seat=screen.seat(result.offender)))
    if all(win.seat is not view.seat for win in wins):
        screen.print()
        screen.print(screen.phrase("play.your-hand", hand=screen.hand(view.hand)))
    screen.heading(screen.say("score.payments"))
    rows: list[list[Cell]] = [
        [
            seat_label(screen, seat, view.seat, company),
            signed(view.scores[seat]),
            signed(company.banked[seat] + view.scores[seat]),
        ]
        for seat in SEATS
    ]
    headers = ["", screen.say("play.column.hand"), screen.say("play.column.match")]
    shown = 2 if company.hand_number == 1 else 3
    screen.table("<>>"[:shown], [row[:shown] for row in rows], headers if shown == 3 else ())
    show_ending_notes(screen, view, wins)


def show_standings(screen: Screen, sitting: Sitting) -> None:
    view, company, points = sitting.view, sitting.company, sitting.table_points
    show_rule(screen, screen.phrase("play.final"))
    totals = [company.banked[seat] + view.scores[seat] for seat in SEATS]
    rows: list[list[Cell]] = [
        [
            1 + sum(other > totals[seat] for other in totals),
            seat_label(screen, seat, view.seat, company),
            signed(totals[seat]),
        ]
        for seat in sorted(SEATS, key=lambda seat: -totals[seat])
    ]
    screen.table("><>", rows)
    if points:
        ranked = sorted(SEATS, key=lambda seat: -points[seat])
        earned = (
            f"{actor_name(s, view.seat, screen.lang)} {round(points[s], 2):g}" for s in ranked
        )
        screen.heading(screen.say("match.table-points"))
        screen.print(screen.say("separator").join(earned), indent=2)
