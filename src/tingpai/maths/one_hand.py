"""The chance of being dealt one given hand."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from tingpai.errors import HandError
from tingpai.hand import Hand
from tingpai.maths.counting import all_hands, check_size, deals_of, kinds_in_play, suits_in_play
from tingpai.rules.model import Rules
from tingpai.tiles import COPIES, RANKS, Suit


@dataclass(frozen=True, slots=True)
class HandChance:
    pool: int  # the tiles dealt from
    deals: int  # those that give the hand
    all_deals: int

    @property
    def probability(self) -> Fraction:
        return Fraction(self.deals, self.all_deals)


def hand_chances(hand: Hand, rules: Rules | None = None) -> list[HandChance]:
    """Its chance from its own suit's tiles, if it is all of one numbered suit; then from all."""
    if hand.melds or hand.flower_count:
        raise HandError("the census counts loose tiles only: leave out the melds and flowers")
    check_size(len(hand.tiles), rules)
    suits = {tile.suit for tile in hand.tiles}
    if Suit.BAMBOO in suits and suits_in_play(rules) < 3:
        raise HandError("these rules have no bamboo")
    one_suit = len(suits) == 1 and Suit.HONOURS not in suits
    return [
        HandChance(COPIES * kinds, deals_of(hand.tiles), all_hands(kinds, len(hand.tiles)).deals)
        for kinds in ([RANKS] if one_suit else []) + [kinds_in_play(rules)]
    ]
