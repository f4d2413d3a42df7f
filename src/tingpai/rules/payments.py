"""Who pays what for a win."""

from __future__ import annotations

import cython
from cython import pointer

if not cython.compiled:
    from tingpai.rules.layout import *


def units_for(payments: pointer[Payments], total: cython.int) -> cython.longlong:
    """What a total is worth before each payer's share is taken."""
    one: cython.longlong = 1
    if payments.units == LINEAR:
        return total
    if payments.units == FULL_SPICY or total <= 4:
        return one << total
    if payments.units == HALF_SPICY:
        return (3 * one if total % 2 else 2 * one) << (total // 2 + 1)
    return one << (4 + (min(total, 10) - 4) // 3)


def settle(
    payments: pointer[Payments],
    verdict: pointer[Verdict],
    situation: pointer[Situation],
    changes: cython.p_longlong,
) -> cython.void:
    """Fill `changes` with each seat's gain or loss."""
    winner: cython.int = situation.seat
    changes[winner] = 0
    for payer in range(SEAT_COUNT):
        if payer != winner:
            changes[payer] = -_owed(payments, verdict, situation, payer)
            changes[winner] -= changes[payer]


def _owed(
    payments: pointer[Payments],
    verdict: pointer[Verdict],
    situation: pointer[Situation],
    payer: cython.int,
) -> cython.longlong:
    share: Share = payments.discarder if payer == situation.discarder else payments.bystander
    if situation.flags & BY_SELF_DRAW:
        share = payments.concealed_self_draw if verdict.concealed else payments.self_draw
    with_dealer: cython.bint = payer == 0 or situation.seat == 0
    units: cython.longlong = units_for(payments, verdict.total)
    if verdict.limit and payments.limit:
        units = payments.limit
    if with_dealer:
        units += payments.dealer_units + payments.streak_units * situation.streak
    owed: cython.longlong = share.ante + share.times * payments.rate * units
    return owed * payments.dealer_times if with_dealer else owed
