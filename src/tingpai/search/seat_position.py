"""The position that the search reads from a seat's view."""

from __future__ import annotations

import cython
from cython import address, pointer

from tingpai.errors import HandError
from tingpai.table.game import View

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import SEAT_COUNT, SeatIndex, has
from cython.cimports.tingpai.rules.layout import Choices, missing_suit
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.table.hiding import count_seen
from cython.cimports.tingpai.table.layout import Phase, Table
from cython.cimports.tingpai.table.ledger import kong_income
from cython.cimports.tingpai.table.options import may_act, situation_of
from cython.cimports.tingpai.table.wall import own_draws_left


def read_view(view: View, position: pointer[Position], choices: pointer[Choices]) -> cython.int:
    if view is None:
        raise TypeError("expected a View")
    table = address(view.table)
    seat: SeatIndex = view.viewer
    if not may_act(table, seat):
        raise HandError("this seat has nothing to decide now")
    if table.phase == Phase.OPENING:
        raise HandError("the seat must first make its opening choice")
    see_position(table, seat, position)
    choices[0] = table.players[seat].choices
    return 0


def see_position(
    table: pointer[Table], seat: SeatIndex, position: pointer[Position]
) -> cython.void:
    position.holding = table.players[seat].holding
    count_seen(table, seat, position.seen)
    position.situation = situation_of(table, seat)
    position.draws = own_draws_left(table, seat)
    position.discarded = table.players[seat].discarded
    position.barred = 0
    position.passed_total = table.passed_total[seat]
    position.kong_income = kong_income(table, seat, 0)
    position.fresh_income = kong_income(table, seat, table.ledger.fresh)
    memset(position.missed_by, 0, cython.sizeof(position.missed_by))
    for other in range(SEAT_COUNT if table.missing[seat] else 0):
        is_in: cython.bint = other != seat and not has(table.gone, other)
        position.missed_by[missing_suit(table.missing[other])] += is_in
