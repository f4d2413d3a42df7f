"""The choices that all make at once, before East plays: the exchange, and the missing suit.

Each stays secret, and out of the events, until the last has been made.
"""

from __future__ import annotations

import cython
from cython import address, pointer

# isort: off
from cython.cimports.tingpai.holding import add_tile, remove_tile
from cython.cimports.tingpai.layout import HONOUR_SUIT, NO_TILE, SEAT_COUNT, ActionCode, SeatIndex
from cython.cimports.tingpai.layout import bit
from cython.cimports.tingpai.rules.layout import EXCHANGED, Do, WinFlag
from cython.cimports.tingpai.rules.moves import givable, offer_each
from cython.cimports.tingpai.table.layout import EntryKind, Phase, Table, log_entry
from cython.cimports.tingpai.table.wall import note_waits


def open_choices(table: pointer[Table]) -> cython.bint:
    """Ask for the next of them. False if none is left."""
    opening = address(table.opening)
    is_due: cython.bint = _is_exchanging(table) or table.rules.play.missing_suit
    if opening.is_done or not is_due:
        return False
    table.phase, table.pending = Phase.OPENING, 0b1111
    for seat in range(SEAT_COUNT):
        list_opening_choices(table, seat)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_exchanging(table: pointer[Table]) -> cython.bint:
    return table.rules.play.exchange != 0 and not table.opening.has_exchanged


def list_opening_choices(table: pointer[Table], seat: SeatIndex) -> cython.void:
    player, opening = address(table.players[seat]), address(table.opening)
    player.choices.size = 0
    if _is_exchanging(table):
        kinds = givable(address(player.holding), opening.given[seat], opening.given_count[seat])
        offer_each(address(player.choices), Do.GIVE, kinds)
    else:
        offer_each(address(player.choices), Do.MISS, bit(HONOUR_SUIT) - 1)


def choose_opening(table: pointer[Table], seat: SeatIndex, code: ActionCode) -> cython.bint:
    """Returns whether play can begin."""
    opening = address(table.opening)
    if code < Do.MISS:
        opening.given[seat][opening.given_count[seat]] = code - Do.GIVE
        opening.given_count[seat] += 1
        if opening.given_count[seat] < EXCHANGED:
            list_opening_choices(table, seat)
            return False
    else:
        opening.named[seat] = code - Do.MISS
    table.pending &= ~bit(seat)
    if table.pending:
        return False
    table.asked_first = 0
    if _is_exchanging(table):
        _exchange(table)
        if open_choices(table):
            return False
    for each in range(SEAT_COUNT if table.rules.play.missing_suit else 0):
        log_entry(table, EntryKind.ACTED, each, Do.MISS + opening.named[each])
        table.missing[each] = WinFlag.MISSES_SUIT << opening.named[each]
    east = address(table.players[0].holding)
    remove_tile(east, table.tile)
    for each in range(SEAT_COUNT):
        note_waits(table, each)
    add_tile(east, table.tile)
    opening.is_done = True
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _exchange(table: pointer[Table]) -> cython.void:
    opening = address(table.opening)
    log_entry(table, EntryKind.SET_EXCHANGE, opening.turns, NO_TILE)
    for seat in range(SEAT_COUNT):
        for place in range(EXCHANGED):
            tile = opening.given[seat][place]
            log_entry(table, EntryKind.ACTED, seat, Do.GIVE + tile)
            remove_tile(address(table.players[seat].holding), tile)
            add_tile(address(table.players[(seat + opening.turns) % SEAT_COUNT].holding), tile)
    # If East gave away its last tile, one that it received takes that place.
    if not table.players[0].holding.loose[table.tile]:
        table.tile = opening.given[SEAT_COUNT - opening.turns][0]
    opening.has_exchanged = True
