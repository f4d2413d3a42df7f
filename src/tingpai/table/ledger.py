"""Every point that moves in a hand goes through here, and is noted."""

from __future__ import annotations

import cython
from cython import address, pointer

# isort: off
from cython.cimports.tingpai.layout import SEAT_COUNT, SeatIndex, bit, count_bits, has
from cython.cimports.tingpai.table.layout import Cause, Table


def collect(
    table: pointer[Table],
    cause: Cause,
    seat: SeatIndex,
    others: cython.int,
    points: cython.longlong,
) -> cython.void:
    """The seat gets so much from each of the others; or pays it, if it is negative."""
    ledger = address(table.ledger)
    if not points:
        return
    table.players[seat].score += points * max(count_bits(others), 1)
    for other in range(SEAT_COUNT):
        table.players[other].score -= points * has(others, other)
    # A seat may foul again and again, so its penalties share their rows.
    for index in range(ledger.size if cause == Cause.FOR_FOUL else 0):
        row = address(ledger.rows[index])
        if row.cause == cause and row.seat == seat and row.others == others:
            row.points += points
            return
    row = address(ledger.rows[ledger.size])
    row.cause, row.seat, row.others, row.points = cause, seat, others, points
    ledger.size += 1


def return_kongs(
    table: pointer[Table], cause: Cause, seat: SeatIndex, first_row: cython.int
) -> cython.void:
    """The payments are void, so a payer who has since left gets its points back too."""
    for index in range(first_row, table.ledger.size if table.rules.payments.kongs_returned else 0):
        if _is_kong_income(table, seat, index):
            row = address(table.ledger.rows[index])
            row.was_returned = True
            collect(table, cause, seat, row.others, -row.points)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_kong_income(table: pointer[Table], seat: SeatIndex, index: cython.int) -> cython.bint:
    row = address(table.ledger.rows[index])
    is_kong: cython.bint = Cause.FOR_CLAIMED_KONG <= row.cause <= Cause.FOR_ADDED_KONG
    return is_kong and row.seat == seat and not row.was_returned


def kong_income(table: pointer[Table], seat: SeatIndex, first_row: cython.int) -> cython.longlong:
    """What the seat could still have to return."""
    income: cython.longlong = 0
    for index in range(first_row, table.ledger.size if table.rules.payments.kongs_returned else 0):
        row = address(table.ledger.rows[index])
        income += _is_kong_income(table, seat, index) * count_bits(row.others) * row.points
    return income


def rebuild_ledger(table: pointer[Table]) -> cython.void:
    """For a table pickled before it kept one. Only the scores are known, so each debt is net."""
    owed = cython.declare("long long[4]")
    cause: Cause = Cause.FOR_FOUL
    for seat in range(SEAT_COUNT):
        owed[seat], table.players[seat].score = table.players[seat].score, 0
        cause = Cause.FOR_WIN if table.players[seat].verdict.legal else cause
    for payer in range(SEAT_COUNT):
        for seat in range(SEAT_COUNT):
            points: cython.longlong = max(min(owed[seat], -owed[payer]), 0)
            collect(table, cause, seat, bit(payer), points)
            owed[seat] -= points
            owed[payer] += points
        collect(table, Cause.FOR_FOUL, payer, 0, min(owed[payer], 0))
