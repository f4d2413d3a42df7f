"""What master said, beside what happened."""

from __future__ import annotations

from tingpai.cli.display.screen import Screen
from tingpai.learn.reinforcing.checking import Reliability
from tingpai.messages import Message


def show_reliability(found: Reliability) -> None:
    screen = Screen()
    screen.print(Message("{games:,} fresh games between four masters", games=found.games))
    for title, bands, style in (
        (Message("Win chance"), found.win_chance, ".1%"),
        (Message("Expected points"), found.points, "+.1f"),
        (Message("Risk of the discards played"), found.risk, ".2%"),
        (Message("Chance that an opponent is ready"), found.ready, ".1%"),
    ):
        screen.heading(title)
        rows = [[f"{b.count:,}", f"{b.stated:{style}}", f"{b.observed:{style}}"] for b in bands]
        screen.table(">>>", rows, [Message("Cases"), Message("Stated"), Message("Observed")])
    screen.heading(Message("Against simple baselines; less is better"))
    contests = {
        (
            Message("Log loss of dealing in"),
            Message("the tile's kind and the turn"),
        ): found.deal_in_loss,
        (Message("Squared error in tiles held"), Message("the unseen copies")): found.held_error,
    }
    rows = [
        [name, f"{c.model:.5f}", f"{c.baseline:.5f}", known]
        for (name, known), c in contests.items()
    ]
    screen.table(
        "<>>~", rows, [Message("Measure"), "master", Message("Baseline"), Message("Which knows")]
    )
