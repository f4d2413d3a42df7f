"""The legal wins that a hand could become."""

from __future__ import annotations

from collections.abc import Iterable

from tingpai.advice.facts import Target, target_name
from tingpai.cli.display.screen import Cell, Screen
from tingpai.locales.names import amount
from tingpai.locales.phrases import percent


def show_targets(screen: Screen, targets: Iterable[Target]) -> None:
    rows: list[list[Cell]] = [
        [
            percent(target.share),
            target_name(target, screen.lang),
            amount(target.total, target.family, screen.lang),
            screen.tiles(target.missing, " "),
            screen.tiles(target.spare, " "),
        ]
        for target in targets
    ]
    screen.table("><>~~", rows, screen.columns("share", "pattern", "total", "needs", "drops"))
