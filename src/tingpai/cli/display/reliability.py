"""What the judges said, beside what happened."""

from __future__ import annotations

from tingpai.cli.display.screen import Cell, Screen
from tingpai.learn.reliability import Band, Reliability
from tingpai.messages import Message


def show_reliability(found: Reliability) -> None:
    screen = Screen()
    for title, bands, style in (
        *((title, bands, ".1%") for title, bands in _win_chances(found)),
        (Message("Expected points"), found.points, "+.1f"),
        (Message("Expected points, from the hand alone"), found.points_alone, "+.1f"),
        (Message("Risk of the discards played"), found.risk, ".2%"),
        (Message("Risk of other discards"), found.other_risk, ".2%"),
        (Message("Chance that an opponent is ready"), found.ready, ".1%"),
        (Message("Chance of what an opponent is building"), found.reads, ".1%"),
    ):
        if bands:
            screen.heading(title)
            rows = [[f"{b.count:,}", f"{b.stated:{style}}", f"{b.observed:{style}}"] for b in bands]
            screen.table(">>>", rows, [Message("Cases"), Message("Stated"), Message("Observed")])
    screen.heading(Message("Against simple baselines; less is better"))
    contests = (
        (
            Message("Log loss of dealing in"),
            Message("the tile's kind and the turn"),
            found.deal_in_loss,
        ),
        (Message("Squared error in tiles held"), Message("the unseen copies"), found.held_error),
    )
    rows = [[name, f"{c.model:.5f}", f"{c.baseline:.5f}", known] for name, known, c in contests]
    screen.table(
        "<>>~", rows, [Message("Measure"), "master", Message("Baseline"), Message("Which knows")]
    )
    show_summary(found)


def show_summary(found: Reliability) -> None:
    screen = Screen()
    screen.heading(Message("{games:,} fresh games between four masters", games=found.games))
    rows: list[list[Cell]] = []
    for title, bands in _win_chances(found):
        if bands:
            worst = max(bands, key=lambda band: abs(band.stated - band.observed))
            rows.append([title, f"{worst.stated:.1%}", f"{worst.observed:.1%}"])
    for title, loss in (
        (Message("Mean loss of another choice"), found.loss),
        (Message("Mean loss of another choice, from the hand alone"), found.loss_alone),
    ):
        if loss:
            rows.append([title, f"{loss.stated:.2f}", f"{loss.observed:.2f}"])
    screen.table("~>>", rows, ["", Message("Stated"), Message("Observed")])
    screen.note(Message("Each win chance is that of the tenth where the two differ most."))


def _win_chances(found: Reliability) -> list[tuple[str, list[Band]]]:
    return [
        (Message("Win chance"), found.win_chance),
        (Message("Win chance of other choices"), found.other_win_chance),
        (Message("Win chance, from the hand alone"), found.win_chance_alone),
        (Message("Win chance of other choices, from the hand alone"), found.other_win_chance_alone),
    ]
