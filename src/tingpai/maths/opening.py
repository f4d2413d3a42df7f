"""What a dealt hand holds: pairs and flowers."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from tingpai.maths.counting import Count, all_hands, check_size, kinds_in_play
from tingpai.rules.model import Rules
from tingpai.tiles import COPIES, SEATS


@dataclass(frozen=True, slots=True)
class OpeningOdds:
    tiles: int
    total: Count  # of the playing tiles, which is what a hand has once its flowers are replaced
    no_pair: Fraction
    flowers: tuple[Fraction, ...]  # the chance of 0, 1, ... among the tiles first dealt
    flowers_with_replacements: Fraction  # the mean, once every flower has been replaced
    wall: int  # the tiles left after the deal, with the flowers and any dead wall

    @property
    def pair(self) -> Fraction:
        """The chance of at least two tiles alike."""
        return 1 - self.no_pair

    @property
    def expected_flowers(self) -> Fraction:
        return sum((count * chance for count, chance in enumerate(self.flowers)), Fraction())


def opening_odds(rules: Rules, tiles: int | None = None) -> OpeningOdds:
    """The odds for a deal of `tiles` tiles; by default, those of a player who is not the dealer."""
    tiles = rules.hand_size if tiles is None else tiles
    check_size(tiles, rules)
    kinds = kinds_in_play(rules)
    playing, total = COPIES * kinds, all_hands(kinds, tiles)
    flowers = tuple(
        Fraction(
            comb(rules.flowers, count) * comb(playing, tiles - count),
            comb(playing + rules.flowers, tiles),
        )
        for count in range(min(rules.flowers, tiles) + 1)
    )
    no_pair = Fraction(comb(kinds, tiles) * COPIES**tiles, total.deals)
    # A flower falls in any of the gaps between playing tiles alike, and `tiles` gaps are drawn.
    replaced = Fraction(rules.flowers * tiles, playing + 1)
    wall = playing + rules.flowers - len(SEATS) * rules.hand_size - 1
    return OpeningOdds(tiles, total, no_pair, flowers, replaced, wall)
