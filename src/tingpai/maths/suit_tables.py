"""The per-suit tables behind the full-set census, and the shanten count that they give."""

from __future__ import annotations

from collections import Counter
from functools import cache
from itertools import product

from tingpai.maths.counting import Count, suits_in_play
from tingpai.maths.goals import exact_fits, goals_for, suit_classes
from tingpai.maths.halves import Half, count_by_distance, join_suits
from tingpai.maths.suit_hands import count_keys
from tingpai.rules.model import Rules
from tingpai.tiles import Suit

Fit = tuple[int, int]  # masks of the goals met exactly: without their extra, and with it


class SuitTable:
    """One suit's hands, by size. The three numbered suits share a table."""

    def __init__(self, suit: Suit, tiles: int, rules: Rules | None) -> None:
        self.goals = goals_for(tiles, rules)
        self.classes: list[dict[bytes, Count]] = []
        self.fits: list[dict[int, Fit]] = []  # only the hands that meet some goal exactly
        for size in range(tiles // 3 * 3 + 3):
            members = suit_classes(suit, size, self.goals, rules)
            self.classes.append({row: count_keys(keys) for row, keys in members.items()})
            self.fits.append({})
            for row, keys in members.items():
                if any(fit := exact_fits(suit, size, self.goals, row)):
                    self.fits[size].update(dict.fromkeys(keys, fit))


def count_by_shanten(
    numbered: SuitTable, honours: SuitTable, tiles: int, rules: Rules | None
) -> dict[int, Count]:
    """Every hand, by shanten. One half is the two shorter suits; the other has the honours."""
    goals = numbered.goals

    @cache
    def shorter(second: int, third: int) -> Half:
        return join_suits(numbered.classes[second], numbered.classes[third], goals, True)

    @cache
    def longest(first: int, rest: int) -> Half:
        return join_suits(numbered.classes[first], honours.classes[rest], goals, False)

    totals: dict[int, Count] = {}
    for (first, second, third), orders in _suit_sizes(tiles, suits_in_play(rules)).items():
        halves = longest(first, tiles - first - second - third), shorter(second, third)
        for lacking, count in enumerate(count_by_distance(*halves, goals)):
            if count.hands:
                totals[lacking - 1] = totals.get(lacking - 1, Count()) + count * Count(
                    orders, orders
                )
    return dict(sorted(totals.items()))


def _suit_sizes(tiles: int, suits: int) -> Counter[tuple[int, ...]]:
    """The lengths of the three suits, longest first, with the orders in which they can come."""
    return Counter(
        (*sorted(sizes, reverse=True), 0)[:3]
        for sizes in product(range(tiles + 1), repeat=suits)
        if sum(sizes) <= tiles
    )
