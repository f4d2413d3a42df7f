"""The legal wins that a hand could become."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from tingpai.advice.facts import Target, sum_text, target_name
from tingpai.cli.display.screen import Screen
from tingpai.locales.phrases import percent


def show_targets(screen: Screen, targets: Iterable[Target]) -> None:
    for target in targets:
        heading = screen.phrase(
            "target.heading" if target.spare else "target.heading-keeping-all",
            name=Text(target_name(target, screen.lang), "bold"),
            share=percent(target.share),
            needs=screen.tiles(target.missing, " "),
            drops=screen.tiles(target.spare, " "),
        )
        screen.print(heading, indent=2)
        screen.print(screen.groups(target.groups), indent=4)
        screen.print(Text(sum_text(target, screen.lang), "dim"), indent=4)
