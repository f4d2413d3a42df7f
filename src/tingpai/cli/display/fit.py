"""How well a fit's stated chances and points match what happened."""

from __future__ import annotations

from pathlib import Path

from tingpai.cli.display.screen import Screen
from tingpai.cli.output import print_line
from tingpai.learn.fitting.calibrating import Decile
from tingpai.messages import Message


def show_fit(deciles: list[Decile], out: Path | None) -> None:
    screen = Screen()
    if deciles:
        screen.heading(Message("Decisions in fresh games, by tenths of the stated win chance"))
        screen.table(
            ">>>>>",
            [
                [
                    f"{decile.decisions:,}",
                    f"{decile.stated_chance:.1%}",
                    f"{decile.win_rate:.1%}",
                    f"{decile.stated_points:+.1f}",
                    f"{decile.mean_points:+.1f}",
                ]
                for decile in deciles
            ],
            [
                Message("Decisions"),
                Message("Stated"),
                Message("Won"),
                Message("Expected points"),
                Message("Scored"),
            ],
        )
        worst = max(abs(decile.stated_chance - decile.win_rate) for decile in deciles)
        screen.note(Message("The largest gap is {count:.1f} percentage points.", count=100 * worst))
    if out:
        print_line("Saved in {out}; play it as the bot search@{out}", out=out)
