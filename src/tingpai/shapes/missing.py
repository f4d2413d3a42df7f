"""The shape of a hand that must win without one suit."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.holding import count_in_suit, remove_tile
from cython.cimports.tingpai.layout import HONOUR_SUIT, Holding, Mask, lowest_bit, suit_mask
from cython.cimports.tingpai.shapes.distance import distance, useful_kinds
from cython.cimports.tingpai.shapes.layout import Shapes

_FAR = declare("const int", 99)


def set_aside(holding: pointer[Holding], kinds: Mask) -> cython.void:
    """These tiles then help no set, but still count in the size, which says how many it needs."""
    while holding.more_than[0] & kinds:
        remove_tile(holding, lowest_bit(holding.more_than[0] & kinds))
        holding.size += 1


def distance_without(holding: pointer[Holding], shapes: pointer[Shapes], kinds: Mask) -> cython.int:
    if not holding.more_than[0] & kinds:
        return distance(holding, shapes)
    rest: Holding = holding[0]
    set_aside(address(rest), kinds)
    return distance(address(rest), shapes)


def useful_without(holding: pointer[Holding], shapes: pointer[Shapes], kinds: Mask) -> Mask:
    if not kinds:
        return useful_kinds(holding, shapes)
    rest: Holding = holding[0]
    set_aside(address(rest), kinds)
    return useful_kinds(address(rest), shapes) & ~kinds


def easiest_to_miss(holding: pointer[Holding], shapes: pointer[Shapes]) -> cython.int:
    """The suit without which the hand is nearest to complete; of equals, the shorter."""
    best: cython.int = 0
    least: cython.int = _FAR * _FAR
    for suit in range(HONOUR_SUIT):
        cost: cython.int = _FAR * distance_without(holding, shapes, suit_mask(suit))
        cost += count_in_suit(holding, suit)
        if cost < least and not holding.melded_key[suit]:
            best, least = suit, cost
    return best


def useful_in_two_suits(holding: pointer[Holding], shapes: pointer[Shapes]) -> Mask:
    """Where no suit has been named, any may be the one to go."""
    least = distance_without(holding, shapes, suit_mask(easiest_to_miss(holding, shapes)))
    useful: Mask = 0
    for suit in range(HONOUR_SUIT):
        is_free: cython.bint = not holding.melded_key[suit]
        if is_free and distance_without(holding, shapes, suit_mask(suit)) == least:
            useful |= useful_without(holding, shapes, suit_mask(suit))
    return useful
