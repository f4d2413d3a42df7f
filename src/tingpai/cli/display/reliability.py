"""What master said, beside what happened."""

from __future__ import annotations

from tingpai.cli.display.screen import Screen
from tingpai.learn.reinforcing.checking import Reliability


def show_reliability(found: Reliability) -> None:
    screen = Screen()
    screen.print(f"{found.games:,} fresh games between four masters")
    for title, bands, style in (
        ("Win chance", found.win_chance, ".1%"),
        ("Expected points", found.points, "+.1f"),
        ("Risk of the discards played", found.risk, ".2%"),
        ("Chance that an opponent is ready", found.ready, ".1%"),
    ):
        screen.heading(title)
        rows = [[f"{b.count:,}", f"{b.stated:{style}}", f"{b.observed:{style}}"] for b in bands]
        screen.table(">>>", rows, ["Cases", "Stated", "Observed"])
    screen.heading("Against simple baselines; less is better")
    contests = {
        ("Log loss of dealing in", "the tile's kind and the turn"): found.deal_in_loss,
        ("Squared error in tiles held", "the unseen copies"): found.held_error,
    }
    rows = [
        [name, f"{c.model:.5f}", f"{c.baseline:.5f}", known]
        for (name, known), c in contests.items()
    ]
    screen.table("<>>~", rows, ["Measure", "master", "Baseline", "Which knows"])
