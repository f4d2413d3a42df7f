"""What the value network is also told, where points move in play or a suit must go."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.math import logf
from cython.cimports.tingpai.holding import count_in_suit, used_up
from cython.cimports.tingpai.judge.layout import Row
from cython.cimports.tingpai.judge.value.layout import Workbench, put
from cython.cimports.tingpai.layout import HONOUR_SUIT, KINDS, RANKS, GroupKind, Holding, Mask
from cython.cimports.tingpai.layout import count_bits, lowest_bit
from cython.cimports.tingpai.rules.layout import NO_SUIT, Situation, WinFlag, missing_suit
from cython.cimports.tingpai.rules.layout import seats_gone
from cython.cimports.tingpai.rules.payments import mean_takings
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.shapes.distance import completing_kinds


def put_running(
    row: pointer[Row],
    bench: pointer[Workbench],
    position: pointer[Position],
    unseen: cython.p_uchar,
    a_copy: cython.float,
) -> cython.void:
    gone: cython.int = count_bits(seats_gone(position.situation.flags))
    put(row, gone > 0)
    put(row, gone > 1)
    put(row, logf(1 + position.kong_income / bench.unit))
    put(row, logf(1 + position.fresh_income / bench.unit))
    _put_suits(row, bench, position)
    _put_fours(row, address(position.holding), unseen, a_copy)
    _put_waits(row, bench, position, unseen, a_copy)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_suits(
    row: pointer[Row], bench: pointer[Workbench], position: pointer[Position]
) -> cython.void:
    """The tiles still to shed; the other two suits' lengths, and who must let them go."""
    holding, missing = address(position.holding), missing_suit(position.situation.flags)
    to_shed: cython.int = 0 if missing == NO_SUIT else count_in_suit(holding, missing)
    for count in range(3):
        put(row, to_shed > count)
    put(row, to_shed / 4.0)
    sizes = declare("int[4]", [0, 0, 0, 0])
    for tile in range(KINDS):
        sizes[tile // RANKS] += holding.loose[tile] + min(holding.melded[tile], 3)
    longer: cython.int = missing == 0
    for suit in range(HONOUR_SUIT):
        longer = suit if suit != missing and sizes[suit] > sizes[longer] else longer
    shorter: cython.int = longer if missing == NO_SUIT else HONOUR_SUIT - missing - longer
    put(row, sizes[longer] / 6.0)
    put(row, sizes[shorter] / 3.0)
    put(row, holding.melded_key[shorter] != 0)
    put(row, position.missed_by[longer] if bench.danger else 0)
    put(row, position.missed_by[shorter] if bench.danger else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_fours(
    row: pointer[Row], holding: pointer[Holding], unseen: cython.p_uchar, a_copy: cython.float
) -> cython.void:
    """Four alike, and the three alike whose fourth could still come."""
    beside_pung: cython.int = 0
    live_pungs: cython.float = 0
    live_threes: cython.float = 0
    for index in range(holding.meld_count):
        if holding.melds[index].kind == GroupKind.PUNG:
            beside_pung += holding.loose[holding.melds[index].tile]
            live_pungs += a_copy * unseen[holding.melds[index].tile]
    for tile in range(KINDS):
        live_threes += a_copy * unseen[tile] * (holding.loose[tile] == 3)
    put(row, beside_pung)
    put(row, live_pungs)
    put(row, live_threes)
    put(row, count_bits(holding.more_than[1]) / 3.0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_waits(
    row: pointer[Row],
    bench: pointer[Workbench],
    position: pointer[Position],
    unseen: cython.p_uchar,
    a_copy: cython.float,
) -> cython.void:
    """A wait counts at the end of the wall even if none of its tiles is left."""
    rules, holding = bench.rules, address(position.holding)
    situation: Situation = position.situation
    situation.flags &= WinFlag.OF_THE_TABLE
    dearest: cython.float = 0
    outs: cython.float = 0
    barred: cython.float = 0
    shed: cython.float = 0  # the outs, by the opponents who cannot keep them
    waits: Mask = completing_kinds(holding, address(rules.shapes)) & ~used_up(holding)
    while waits:
        situation.tile = lowest_bit(waits)
        waits &= waits - 1
        verdict = score_with_tile(rules, holding, address(situation))
        if verdict.legal:
            share: cython.float = a_copy * unseen[situation.tile]
            takings = mean_takings(address(rules.payments), address(verdict), situation)
            dearest = max(dearest, takings / bench.unit)
            outs += share
            barred += share * (verdict.total < position.passed_total)
            shed += share * position.missed_by[situation.tile // RANKS]
    is_ending: cython.float = 1.0 / (1 + position.draws)
    put(row, dearest > 0)
    put(row, logf(1 + dearest))
    put(row, is_ending * logf(1 + dearest))
    put(row, is_ending)
    put(row, barred / outs if outs else 0)
    put(row, logf(1 + shed) if bench.danger else 0)
    put(row, outs > 0 and position.passed_total > 0)
