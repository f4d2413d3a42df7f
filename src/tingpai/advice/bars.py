"""What a player has done that keeps a ready hand from winning."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from tingpai.advice.reasons import Bar
from tingpai.advice.results import Waits
from tingpai.rules.model import Rules
from tingpai.tiles import Tile


@dataclass(frozen=True, slots=True)
class Past:
    rules: Rules
    discarded: Collection[Tile] = ()  # claimed or not
    passed_waits: Collection[Tile] = ()  # the hand's waits, while a declined win bars the next

    @property
    def may_bar(self) -> bool:
        return bool(self.passed_waits) or self.rules.play.sacred_discard != "none"

    def then_discarding(self, tile: Tile) -> Past:
        passed = self.passed_waits if tile in self.passed_waits else ()
        return Past(self.rules, (*self.discarded, tile), passed)

    def bar(self, waits: Collection[Tile], legal: Collection[Tile]) -> Bar | None:
        """What bars some of the `legal` waits. One that is too low can bar the others."""
        if self.passed_waits and legal:
            return Bar("passed-win", tuple(legal))
        rule = self.rules.play.sacred_discard
        sacred = tuple(tile for tile in waits if tile in self.discarded and rule != "none")
        barred = tuple(tile for tile in legal if rule == "any-wait" or tile in sacred)
        return Bar("own-discard", barred, sacred) if sacred and barred else None


def with_bars(standing: Waits, past: Past) -> Waits:
    """Where a hand stands once its past is taken into account."""
    if standing.discards:
        discards = {
            tile: with_bars(after, past.then_discarding(tile))
            for tile, after in standing.discards.items()
        }
        ready = standing.legal_shanten == -1 or any(after.ready for after in discards.values())
        return replace(standing, ready=ready, discards=discards)
    legal = [
        wait.tile
        for wait in standing.waits
        if wait.legal_on_discard or wait.legal_self_drawn or wait.barred
    ]
    bar = past.bar([wait.tile for wait in standing.waits], legal)
    if bar is None or bar.why == "passed-win":
        return replace(standing, bar=bar)
    waits = tuple(
        replace(wait, legal_on_discard=False, barred=True)
        if wait.legal_on_discard and wait.tile in bar.tiles
        else wait
        for wait in standing.waits
    )
    ready = any(wait.left and (wait.legal_on_discard or wait.legal_self_drawn) for wait in waits)
    return replace(standing, ready=ready, waits=waits, bar=bar)
