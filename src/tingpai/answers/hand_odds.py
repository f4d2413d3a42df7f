"""The odds of a hand: its outs are the unseen tiles that make a legal win."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from typing_extensions import TypedDict

from tingpai.advice.for_hand import estimate_draws
from tingpai.advice.results import Wait, Waits
from tingpai.answers.odds import OddsDocument, odds_document
from tingpai.answers.question import Question, Words, tile_names
from tingpai.answers.waits import WaitsQuestion
from tingpai.errors import HandError
from tingpai.maths.counting import kinds_in_play
from tingpai.maths.odds import DrawOdds
from tingpai.tiles import COPIES


class Out(TypedDict):
    tile: str
    left: int
    self_drawn: bool
    on_discard: bool


class Closer(TypedDict):
    """For a hand with no outs, the chance of drawing a tile that brings a win closer."""

    tiles: list[str]
    left: int
    probability: float


class HandOddsDocument(OddsDocument):
    hand: str
    by_shape_only: bool
    draws_estimated: bool
    waits: list[Out]
    closer: Closer | None


@dataclass(frozen=True, kw_only=True)
class HandOddsQuestion(Question):
    seen: Words = ""
    discarded: Words = ""
    draws: int | None = None

    @cached_property
    def standing(self) -> Waits:
        if not self.parsed_hand().is_waiting:
            raise HandError(
                "this hand is about to discard: leave that tile out, and add it to --seen"
            )
        return WaitsQuestion.among(vars(self)).answer()

    def wins(self, wait: Wait) -> tuple[bool, bool]:
        """Whether it wins when drawn, and as a discard. A short hand goes by shape."""
        by_shape = self.standing.needs_melds
        return by_shape or wait.legal_self_drawn, by_shape or wait.legal_on_discard

    def document(self) -> HandOddsDocument:
        standing, unseen = self.standing, self._unseen()
        draws = self.draws
        if draws is None:
            draws = estimate_draws(self.rule_set(), self._seen_count())
        left = dict.fromkeys([(True, True), (True, False), (False, True), (False, False)], 0)
        for wait in standing.waits:
            left[self.wins(wait)] += wait.left
        drawn_only, discard_only = left[True, False], left[False, True]
        odds = DrawOdds(left[True, True] + drawn_only, unseen, draws, drawn_only, discard_only)
        return {
            "hand": str(standing.hand),
            "by_shape_only": standing.needs_melds,
            "draws_estimated": self.draws is None,
            "waits": [
                {
                    "tile": str(wait.tile),
                    "left": wait.left,
                    "self_drawn": self.wins(wait)[0],
                    "on_discard": self.wins(wait)[1],
                }
                for wait in standing.waits
            ],
            "closer": None if odds.outs or odds.discard_outs else self._closer(unseen, draws),
            **odds_document(odds),
        }

    def _closer(self, unseen: int, draws: int) -> Closer:
        useful = self.standing.useful if self.standing.needs_melds else self.standing.legal_useful
        odds = DrawOdds(sum(useful.values()), unseen, draws)
        return {
            "tiles": tile_names(tile for tile, left in useful.items() if left),
            "left": odds.outs,
            "probability": float(odds.probability),
        }

    def _seen_count(self) -> int:
        return sum(not tile.is_flower for tile in self.tiles("seen"))

    def _unseen(self) -> int:
        hand, rules = self.standing.hand, self.rule_set()
        # The unnamed melds of a short hand are visible too.
        held = rules.hand_size + sum(len(meld.tiles) - 3 for meld in hand.melds)
        outside = COPIES * kinds_in_play(rules) - held
        if self._seen_count() >= outside:
            raise HandError(
                "--seen has {count} tiles, which leaves none to draw: only {outside} lie "
                "outside the hand and its melds",
                count=self._seen_count(),
                outside=outside,
            )
        return outside - self._seen_count()
