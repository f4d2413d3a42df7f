"""The census of hands drawn from the 36 tiles of one suit.

A hand's gates are the ranks that complete it. A rank of which it holds all four is not a gate.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Literal, overload

from tingpai.errors import TingpaiError
from tingpai.maths.counting import Count, all_hands, check_size, deals_of, is_waiting_size
from tingpai.maths.suit_hands import complete_keys, count_keys, keys_by_wait, tiles_in
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.tiles import RANKS, Suit, Tile

Ranks = tuple[int, ...]
_ALL_RANKS = range(1, RANKS + 1)


@dataclass(frozen=True, slots=True)
class SuitHand:
    """One hand of the census, written in dots."""

    tiles: tuple[Tile, ...]
    waits: Ranks  # none for a complete hand
    deals: int
    probability: Fraction

    def __str__(self) -> str:
        return "".join(str(tile.rank) for tile in self.tiles) + "p"


@dataclass(frozen=True, slots=True)
class WaitingCensus:
    """Every one-suit hand of 3n+1 tiles. `gates[k]` counts those that k ranks complete."""

    tiles: int
    total: Count
    gates: tuple[Count, ...]
    _keys_by_wait: Sequence[list[int]] = field(repr=False, compare=False)

    def hands(
        self, *, gates: int | None = None, waits: Iterable[int] | None = None
    ) -> list[SuitHand]:
        """The hands with this many gates, or that wait on exactly these ranks; by default all."""
        wanted = None if waits is None else _checked_ranks(waits)
        hands = [
            _suit_hand(key, ranks, self.total)
            for ranks in _wait_sets(gates)
            if wanted is None or ranks == wanted
            for key in self._keys_by_wait[_mask(ranks)]
        ]
        return sorted(hands, key=lambda hand: hand.tiles)

    def impossible_waits(self, gates: int | None = None) -> list[Ranks]:
        """The sets of ranks that are not the whole wait of any hand."""
        return [
            ranks for ranks in _wait_sets(gates) if ranks and not self._keys_by_wait[_mask(ranks)]
        ]


@dataclass(frozen=True, slots=True)
class CompleteCensus:
    """Every one-suit hand of 3n+2 tiles. `winning` counts the complete ones."""

    tiles: int
    total: Count
    winning: Count
    _keys: Sequence[int] = field(repr=False, compare=False)

    def hands(self) -> list[SuitHand]:
        """The complete hands."""
        return [_suit_hand(key, (), self.total) for key in self._keys]


@overload
def one_suit_census(
    tiles: Literal[1, 4, 7, 10, 13, 16], rules: AnyRules | None = None
) -> WaitingCensus: ...
@overload
def one_suit_census(
    tiles: Literal[2, 5, 8, 11, 14, 17], rules: AnyRules | None = None
) -> CompleteCensus: ...
@overload
def one_suit_census(
    tiles: int, rules: AnyRules | None = None
) -> WaitingCensus | CompleteCensus: ...
def one_suit_census(tiles: int, rules: AnyRules | None = None) -> WaitingCensus | CompleteCensus:
    """Every hand of `tiles` tiles of one suit. With no rules, only sets and a pair win."""
    rules = None if rules is None else load_rules(rules)
    check_size(tiles, rules)
    total = all_hands(RANKS, tiles)
    if not is_waiting_size(tiles):
        keys = complete_keys(tiles, rules)
        return CompleteCensus(tiles, total, count_keys(keys), keys)
    groups = keys_by_wait(tiles, rules)
    gates = [Count()] * (RANKS + 1)
    for mask, keys in enumerate(groups):
        gates[mask.bit_count()] += count_keys(keys)
    return WaitingCensus(tiles, total, tuple(gates), groups)


def _suit_hand(key: int, waits: Ranks, total: Count) -> SuitHand:
    tiles = tiles_in(Suit.DOTS, key)
    deals = deals_of(tiles)
    return SuitHand(tiles, waits, deals, Fraction(deals, total.deals))


def _wait_sets(gates: int | None) -> Iterator[Ranks]:
    if gates is not None and not 0 <= gates <= RANKS:
        raise TingpaiError(
            "a hand of one suit has 0 to {most} gates, not {gates}", most=RANKS, gates=gates
        )
    for size in range(RANKS + 1) if gates is None else [gates]:
        yield from combinations(_ALL_RANKS, size)


def _checked_ranks(ranks: Iterable[int]) -> Ranks:
    given = set(ranks)
    for rank in given:
        if rank not in _ALL_RANKS:
            raise TingpaiError(
                "a wait is a rank from 1 to {most}, not {rank!r}", most=RANKS, rank=rank
            )
    return tuple(sorted(given))


def _mask(ranks: Ranks) -> int:
    return sum(1 << (rank - 1) for rank in ranks)
