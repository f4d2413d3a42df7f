"""Reviews as one web page that needs no other file, and runs no script."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tingpai.art.faces import corner_label, sprite
from tingpai.coach.reviewing import Review, Verdict
from tingpai.errors import TingpaiError
from tingpai.files import atomic_file
from tingpai.locales.phrases import percent, say, small_percent
from tingpai.rules.actions import action_text
from tingpai.table.decisions import move_numbers
from tingpai.tiles import SEATS

MAX_HANDS = 100
# The graph's plotting area, in its own units.
_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 12, 690, 190


@dataclass(frozen=True, slots=True)
class _Graph:
    moves: int

    def x(self, move: int) -> float:
        return round(_LEFT + _WIDTH * move / max(self.moves, 1), 1)

    def y(self, chance: float) -> float:
        return round(_TOP + _HEIGHT * (1 - chance), 1)

    def line(self, verdicts: list[Verdict]) -> str:
        return " ".join(
            f"{self.x(each.move)},{self.y(each.played.win_chance)}" for each in verdicts
        )


class ReviewPage:
    def __init__(self, lang: str = "en") -> None:
        self._lang = lang
        self._hands: list[tuple[str, Review, _Graph]] = []

    def add(self, review: Review, title: str) -> None:
        if len(self._hands) == MAX_HANDS:
            raise TingpaiError(
                "a page holds at most {max_hands} hands; choose one with --hand",
                max_hands=MAX_HANDS,
            )
        graph = _Graph(max(move_numbers(review.record), default=1))
        self._hands.append((title, review, graph))

    def text(self) -> str:
        environment = Environment(
            loader=FileSystemLoader(Path(__file__).parent),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        lang = self._lang
        return environment.get_template("review.html").render(
            hands=self._hands,
            lang="en" if lang == "ko" else lang,
            seats=SEATS,
            sprite=Markup(sprite()),
            say=lambda key, **values: say(key, lang, **values),
            action_text=partial(action_text, lang=lang),
            reason_text=lambda reason: reason.text(lang),
            corner_label=corner_label,
            percent=percent,
            small_percent=small_percent,
        )

    def write(self, path: Path) -> None:
        with atomic_file(path) as file:
            file.write(self.text().encode(errors="replace"))
