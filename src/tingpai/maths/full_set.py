"""The census of hands dealt from all the playing tiles."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from tingpai.errors import TingpaiError
from tingpai.hand import Hand
from tingpai.maths.completion import Group, complete_hands, ready_hands
from tingpai.maths.counting import (
    Count,
    all_hands,
    check_size,
    is_waiting_size,
    kinds_in_play,
    suits_in_play,
)
from tingpai.maths.suit_tables import SuitTable, count_by_shanten
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.tiles import RANKS, Suit


class FullSetCensus:
    """Every hand of `tiles` tiles, by shape alone. With no rules, only sets and a pair win.

    Each table is worked out when it is first read.
    """

    def __init__(self, tiles: int, rules: AnyRules | None = None) -> None:
        rules = None if rules is None else load_rules(rules)
        check_size(tiles, rules)
        self.tiles = tiles
        self.rules = rules
        self.total = all_hands(kinds_in_play(rules), tiles)

    @cached_property
    def shanten(self) -> Mapping[int, Count]:
        """The hands at each shanten that occurs."""
        return count_by_shanten(*self._tables, self.tiles, self.rules)

    @cached_property
    def gates(self) -> tuple[Count, ...]:
        """For a waiting size, the hands that 0, 1, 2, ... kinds complete."""
        ready = {gates: group.count for gates, group in self._ready.items()}
        ready[0] = self.total - sum(ready.values(), Count())
        return tuple(ready.get(gates, Count()) for gates in range(max(RANKS, *ready) + 1))

    @cached_property
    def examples(self) -> Mapping[int, Hand]:
        """For a waiting size, one ready hand with each number of gates that occurs."""
        return {gates: Hand(self._ready[gates].example) for gates in sorted(self._ready)}

    @cached_property
    def shapes(self) -> Mapping[tuple[str, ...], Count]:
        """For a complete size, the complete hands. Each is counted once, under all its shapes."""
        if is_waiting_size(self.tiles):
            raise TingpaiError("a hand of {count} tiles is one short of complete", count=self.tiles)
        groups = complete_hands(*self._tables, self.tiles, suits_in_play(self.rules))
        return {shapes: group.count for shapes, group in groups.items()}

    @property
    def winning(self) -> Count:
        return sum(self.shapes.values(), Count())

    @cached_property
    def _ready(self) -> dict[int, Group]:
        if not is_waiting_size(self.tiles):
            raise TingpaiError(
                "a hand of {count} tiles has no gates until it discards", count=self.tiles
            )
        return ready_hands(*self._tables, self.tiles, suits_in_play(self.rules))

    @cached_property
    def _tables(self) -> tuple[SuitTable, SuitTable]:
        return (
            SuitTable(Suit.CHARACTERS, self.tiles, self.rules),
            SuitTable(Suit.HONOURS, self.tiles, self.rules),
        )

    def __repr__(self) -> str:
        return f"FullSetCensus({self.tiles}, {self.rules!r})"
