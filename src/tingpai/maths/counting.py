"""Counts of hands, kept both ways: as distinct hands, and as the deals that give them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

from tingpai.errors import TingpaiError
from tingpai.messages import listed
from tingpai.rules.model import Rules
from tingpai.tiles import COPIES, FIRST_HONOUR, KINDS, RANKS, Tile

LARGEST_HAND = 17


@dataclass(frozen=True, slots=True)
class Count:
    """`hands` tells tiles apart by kind only. `deals` tells the four copies apart too."""

    hands: int = 0
    deals: int = 0

    def __add__(self, other: Count) -> Count:
        return Count(self.hands + other.hands, self.deals + other.deals)

    def __sub__(self, other: Count) -> Count:
        return Count(self.hands - other.hands, self.deals - other.deals)

    def __mul__(self, other: Count) -> Count:
        return Count(self.hands * other.hands, self.deals * other.deals)

    def share(self, total: Count) -> Fraction:
        """The part of all distinct hands. It is not a probability: they are not equally likely."""
        return Fraction(self.hands, total.hands)

    def probability(self, total: Count) -> Fraction:
        """The chance in a random deal."""
        return Fraction(self.deals, total.deals)


def all_hands(kinds: int, size: int) -> Count:
    """Every hand of `size` tiles from four copies each of `kinds` kinds."""
    # Inclusion and exclusion, over the kinds that would have five copies or more.
    hands = sum(
        (-1) ** over * comb(kinds, over) * comb(size - (COPIES + 1) * over + kinds - 1, kinds - 1)
        for over in range(size // (COPIES + 1) + 1)
    )
    return Count(hands, comb(COPIES * kinds, size))


def suits_in_play(rules: Rules | None) -> int:
    """The numbered suits."""
    return 3 if rules is None else len(rules.suits)


def kinds_in_play(rules: Rules | None) -> int:
    return RANKS * suits_in_play(rules) + KINDS - FIRST_HONOUR


def deals_of(tiles: Iterable[Tile]) -> int:
    """The deals that give exactly these tiles."""
    return prod(comb(COPIES, copies) for copies in Counter(tiles).values())


def is_waiting_size(size: int) -> bool:
    return size % 3 == 1


def check_size(size: int, rules: Rules | None) -> None:
    """Refuse a number of tiles that no hand has."""
    largest = LARGEST_HAND if rules is None else rules.hand_size + 1
    if not 1 <= size <= largest or size % 3 == 0:
        waiting = listed(range(1, largest, 3))
        if rules is None:
            raise TingpaiError(
                "no hand has {size} tiles: one that waits has {waiting}, and a complete one has "
                "one more",
                size=size,
                waiting=waiting,
            )
        raise TingpaiError(
            "no hand has {size} tiles under {name}: one that waits has {waiting}, and a complete "
            "one has one more",
            size=size,
            name=rules.name,
            waiting=waiting,
        )
