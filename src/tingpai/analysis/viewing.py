"""The position that the search reads from a seat's view."""

from __future__ import annotations

import cython
from cython import address, pointer

from tingpai.errors import HandError

if not cython.compiled:
    from tingpai.analysis.layout import *
    from tingpai.table.game import View
    from tingpai.table.hiding import *
    from tingpai.table.layout import *


def read_view(view: View, position: pointer[Position], choices: pointer[Choices]) -> cython.int:
    if view is None:
        raise TypeError("expected a View")
    table = address(view.table)
    seat: cython.int = view.viewer
    if not may_act(table, seat):
        raise HandError("this seat has nothing to decide now")
    see_position(table, seat, position)
    choices[0] = table.players[seat].choices
    return 0


def see_position(
    table: pointer[Table], seat: cython.int, position: pointer[Position]
) -> cython.void:
    position.holding = table.players[seat].holding
    count_seen(table, seat, position.seen)
    position.situation = situation_of(table, seat)
    position.draws = own_draws_left(table, seat)
    position.discarded = table.players[seat].discarded
    position.barred = 0
