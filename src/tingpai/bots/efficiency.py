"""Plain tile efficiency, which knows nothing of the minimum."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

from tingpai.rules.actions import ACTIONS, Action
from tingpai.search.opening import usual_opening

# isort: off
from cython.cimports.tingpai.holding import add_tile, remove_tile
from cython.cimports.tingpai.layout import COPIES, ActionCode, Holding, Mask, TileIndex, bit
from cython.cimports.tingpai.layout import lowest_bit
from cython.cimports.tingpai.rules.layout import Choices, Do, Rulebook
from cython.cimports.tingpai.rules.moves import action_family, action_tile, barred_after, make_meld
from cython.cimports.tingpai.search.layout import NO_WAY, Position
from cython.cimports.tingpai.search.seat_position import read_view
from cython.cimports.tingpai.shapes.layout import Shapes
from cython.cimports.tingpai.table.game import View
from cython.cimports.tingpai.rules.layout import missing_kinds
from cython.cimports.tingpai.rules.moves import discardable
from cython.cimports.tingpai.shapes.missing import distance_without, useful_without


_PER_TILE_LACKING = declare("const int", 1000)  # more than any count of useful tiles


class EfficiencyBot:
    """Lowest shanten, then most useful tiles. It claims to lower its shanten, and takes any win."""

    def act(self, view: View) -> Action:
        if view.is_opening:
            return usual_opening(view)
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        return ACTIONS[efficient_choice(view.table.rules, address(position), address(choices))]


def efficient_choice(
    rules: pointer[Rulebook], position: pointer[Position], choices: pointer[Choices]
) -> cython.int:
    shapes = address(rules.shapes)
    missing: Mask = missing_kinds(position.situation.flags)
    best: cython.int = choices.codes[0]
    least: cython.int = NO_WAY * _PER_TILE_LACKING
    if best == Do.PASS:
        # Only a claim that lowers the shanten gets under this.
        least = (
            distance_without(address(position.holding), shapes, missing) - 1
        ) * _PER_TILE_LACKING + 1
    for index in range(choices.size):
        code: ActionCode = choices.codes[index]
        family: Do = action_family(code)
        if family == Do.WIN:
            return code
        after: Holding = position.holding
        discards: Mask = 0
        if family in (Do.DISCARD, Do.DECLARE):
            discards = bit(action_tile(code))
        elif family in (Do.PUNG, Do.CHOW):
            make_meld(address(after), code)
            discards = discardable(address(after), missing) & ~barred_after(
                address(rules.claims), code
            )
        cost: cython.int = _least_cost(shapes, position, address(after), discards)
        # On a tie the later choice wins: an honour, or a declaration.
        if cost < least or (cost == least and choices.codes[0] != Do.PASS):
            best = code
            least = cost
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _least_cost(
    shapes: pointer[Shapes], position: pointer[Position], holding: pointer[Holding], discards: Mask
) -> cython.int:
    least: cython.int = NO_WAY * _PER_TILE_LACKING + 1
    missing: Mask = missing_kinds(position.situation.flags)
    while discards:
        discard: TileIndex = lowest_bit(discards)
        discards &= discards - 1
        remove_tile(holding, discard)
        cost: cython.int = distance_without(holding, shapes, missing) * _PER_TILE_LACKING
        useful: Mask = useful_without(holding, shapes, missing)
        add_tile(holding, discard)
        while useful:
            tile: TileIndex = lowest_bit(useful)
            useful &= useful - 1
            cost -= COPIES - position.seen[tile] - holding.loose[tile] - holding.melded[tile]
        least = min(least, cost)
    return least
