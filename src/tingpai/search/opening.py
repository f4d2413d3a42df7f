"""The opening choices by rule of thumb: do without the weakest suit, and pass its loosest tiles."""

from __future__ import annotations

import cython
from cython import address, pointer

from tingpai.errors import HandError
from tingpai.rules.actions import ACTIONS, Action

# isort: off
from cython.cimports.tingpai.holding import count_in_suit, remove_tile
from cython.cimports.tingpai.layout import RANKS, Holding, SeatIndex, TileIndex, suit_mask
from cython.cimports.tingpai.rules.layout import Do
from cython.cimports.tingpai.shapes.missing import distance_without, easiest_to_miss
from cython.cimports.tingpai.table.layout import Phase, Table
from cython.cimports.tingpai.table.options import may_act
from cython.cimports.tingpai.table.game import View


def usual_opening(view: View) -> Action:
    table = address(view.table)
    if table.phase != Phase.OPENING or not may_act(table, view.viewer):
        raise HandError("this seat has nothing to decide now")
    return ACTIONS[usual_opening_code(table, view.viewer)]


def usual_opening_code(table: pointer[Table], seat: SeatIndex) -> cython.int:
    choices, shapes = address(table.players[seat].choices), address(table.rules.shapes)
    rest: Holding = table.players[seat].holding
    if choices.codes[0] >= Do.MISS:
        return Do.MISS + easiest_to_miss(address(rest), shapes)
    for place in range(table.opening.given_count[seat]):
        remove_tile(address(rest), table.opening.given[seat][place])
        rest.size += 1
    best: cython.int = 0
    least: cython.int = 1 << 30
    for index in range(choices.size):
        tile: TileIndex = choices.codes[index] - Do.GIVE
        cost: cython.int = distance_without(address(rest), shapes, suit_mask(tile // RANKS))
        cost = 100 * (100 * cost + count_in_suit(address(rest), tile // RANKS))
        for near in range(max(tile - 2, tile - tile % RANKS), tile + min(3, RANKS - tile % RANKS)):
            cost += rest.loose[near] * (3 - max(near - tile, tile - near))
        if cost < least:
            best, least = choices.codes[index], cost
    return best
