"""What a flush that lies open must cost. Dear hands are rare, and the reader may say less."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.holding import add_tile
from cython.cimports.tingpai.judge.layout import Rival
from cython.cimports.tingpai.layout import FIRST_HONOUR, HONOUR_SUIT, KINDS, RANKS, SEAT_COUNT
from cython.cimports.tingpai.layout import Holding, SeatIndex
from cython.cimports.tingpai.rules.payments import settle
from cython.cimports.tingpai.rules.scoring.tally import score_win
from cython.cimports.tingpai.table.layout import Table
from cython.cimports.tingpai.table.options import situation_of


def price_flush(
    table: pointer[Table],
    seat: SeatIndex,
    side: cython.int,
    unit: cython.double,
    rival: pointer[Rival],
) -> cython.void:
    """For a hidden rival whose melds are of one suit, twice or more, and honours.

    The least is its hand finished with a plain chow of that suit, and a pair of winds. A few such
    hands are no flush, and as many are worth more.
    """
    changes = declare("long long[4]")
    melds = declare("int[4]", [0, 0, 0, 0])
    owner: SeatIndex = (seat + 1 + side) % SEAT_COUNT
    hand: Holding = table.players[owner].holding
    suit: cython.int = 0
    for index in range(hand.meld_count):
        melds[hand.melds[index].tile // RANKS] += 1
    for each in range(HONOUR_SUIT):
        suit = each if melds[each] > melds[suit] else suit
    if hand.size or melds[suit] < 2 or melds[suit] + melds[HONOUR_SUIT] < hand.meld_count:
        return
    for _ in range(table.rules.shapes.sets - hand.meld_count):
        for rank in range(1, 4):
            add_tile(address(hand), RANKS * suit + rank)
    situation = situation_of(table, owner)
    situation.tile, situation.flags, situation.discarder = FIRST_HONOUR, 0, seat
    for _ in range(2):
        add_tile(address(hand), FIRST_HONOUR)
    verdict = score_win(table.rules, address(hand), address(situation))
    if verdict.legal:
        settle(address(table.rules.payments), address(verdict), address(situation), changes)
        for tile in range(KINDS):
            if tile // RANKS in (suit, HONOUR_SUIT):
                rival.cost[tile] = max(rival.cost[tile], -changes[seat] / unit)
