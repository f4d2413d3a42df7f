"""Who pays what for a win."""

from __future__ import annotations

import cython
from cython import pointer

# isort: off
from cython.cimports.tingpai.layout import SEAT_COUNT, SeatIndex, count_bits, has
from cython.cimports.tingpai.rules.layout import Payments, Sanction, Scale, Share, Situation
from cython.cimports.tingpai.rules.layout import Verdict, WinFlag, seats_gone


def units_for(payments: pointer[Payments], total: cython.int) -> cython.longlong:
    """What a total is worth before each payer's share is taken."""
    one: cython.longlong = 1
    if payments.units == Scale.LINEAR:
        return total
    if payments.units == Scale.FULL_SPICY or total <= 4:
        return one << total
    if payments.units == Scale.HALF_SPICY:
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
    for payer in range(SEAT_COUNT):
        changes[payer] = 0
    for payer in range(SEAT_COUNT):
        if payer != winner and not has(seats_gone(situation.flags), payer):
            owed: cython.longlong = _owed(payments, verdict, situation, payer)
            changes[situation.discarder if _maker_pays(payments, situation) else payer] -= owed
            changes[winner] += owed


def mean_takings(
    payments: pointer[Payments], verdict: pointer[Verdict], situation: Situation
) -> cython.double:
    """What the winner collects, averaged over who might discard."""
    changes = cython.declare("long long[4]")
    collected: cython.double = 0
    gone: cython.int = seats_gone(situation.flags)
    for turns in range(1, SEAT_COUNT):
        situation.discarder = (situation.seat + turns) % SEAT_COUNT
        if not has(gone, situation.discarder):
            settle(payments, verdict, cython.address(situation), changes)
            collected += changes[situation.seat]
    return collected / max(SEAT_COUNT - 1 - count_bits(gone), 1)


def settle_foul(
    payments: pointer[Payments],
    sanction: pointer[Sanction],
    seat: cython.int,
    streak: cython.int,
    changes: cython.p_longlong,
) -> cython.void:
    """The same for a foul by this seat."""
    as_win = cython.declare("long long[4]")
    verdict = cython.declare(Verdict)
    situation = cython.declare(Situation)
    verdict.total, verdict.limit, verdict.concealed = sanction.as_total, False, False
    situation.flags, situation.discarder, situation.streak = 0, seat, streak
    changes[seat] = -sanction.to_nobody
    for other in range(SEAT_COUNT):
        if other != seat:
            changes[other] = sanction.to_each
            if sanction.as_total:
                situation.seat = other
                settle(payments, cython.address(verdict), cython.address(situation), as_win)
                changes[other] -= as_win[seat]
            changes[seat] -= changes[other]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _maker_pays(payments: pointer[Payments], situation: pointer[Situation]) -> cython.bint:
    """Whether a kong was robbed, and its maker pays for all as if the tile were self-drawn."""
    robbed: cython.bint = (
        situation.flags & (WinFlag.ON_KONG_TILE | WinFlag.BY_SELF_DRAW) == WinFlag.ON_KONG_TILE
    )
    return robbed and payments.robbed_kong_as_self_draw


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _owed(
    payments: pointer[Payments],
    verdict: pointer[Verdict],
    situation: pointer[Situation],
    payer: SeatIndex,
) -> cython.longlong:
    self_drawn: cython.bint = (situation.flags & WinFlag.BY_SELF_DRAW != 0) or _maker_pays(
        payments, situation
    )
    with_dealer: cython.bint = payer == 0 or situation.seat == 0
    times: cython.longlong = payments.dealer_times if with_dealer else 1
    if payments.table_size:
        row: cython.int = min(max(verdict.total - payments.first_total, 0), payments.table_size - 1)
        if self_drawn:
            return times * payments.self_draw_table[row]
        if payer == situation.discarder:
            return times * payments.discarder_table[row]
        return times * payments.bystander_table[row]
    share: Share = payments.discarder if payer == situation.discarder else payments.bystander
    if self_drawn:
        share = payments.concealed_self_draw if verdict.concealed else payments.self_draw
    units: cython.longlong = units_for(payments, verdict.total)
    if verdict.limit and payments.limit:
        units = payments.limit
    if with_dealer:
        repeats: cython.int = situation.streak
        if payments.streak_cap:
            repeats = min(repeats, payments.streak_cap)
        units += payments.dealer_units + payments.streak_units * repeats
    return times * (share.ante + share.times * payments.rate * units)
