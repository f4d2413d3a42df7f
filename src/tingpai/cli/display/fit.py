"""How well a fit's stated chances and points match what happened."""

from __future__ import annotations

from pathlib import Path

from tingpai.cli.display.screen import Screen
from tingpai.cli.output import printable
from tingpai.learn.fitting.calibrating import Decile


def show_fit(deciles: list[Decile], out: Path | None) -> None:
    screen = Screen()
    if deciles:
        screen.heading("Decisions in fresh games, by tenths of the stated win chance")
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
            ["Decisions", "Stated", "Won", "Expected points", "Scored"],
        )
        worst = max(abs(decile.stated_chance - decile.win_rate) for decile in deciles)
        screen.note(f"The largest gap is {100 * worst:.1f} percentage points.")
    if out:
        print(printable(f"Saved in {out}; play it as the bot search@{out}"))
