"""What the reader of opponents adds to the inputs, for the network that sees a whole table."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.math import logf
from cython.cimports.tingpai.judge.layout import RIVALS, Danger, Row
from cython.cimports.tingpai.judge.value.layout import Outs, Workbench, neighbours, put
from cython.cimports.tingpai.layout import FIRST_HONOUR, HONOUR_SUIT, KINDS, NO_TILE, RANKS, Holding
from cython.cimports.tingpai.layout import TileIndex, count_bits, has, suit_mask
from cython.cimports.tingpai.search.layout import Position

_DEAREST = declare("const double", 10)  # units of money that count for a hand being fed


def put_table(
    row: pointer[Row],
    bench: pointer[Workbench],
    position: pointer[Position],
    unseen: cython.p_uchar,
    outs: pointer[Outs],
    discard: TileIndex,
) -> cython.void:
    """The factors and logarithms only bring each input near 1."""
    later = declare("float[34]")
    _put_outs(row, bench.danger, outs)
    _put_threats(row, bench, later)
    _put_safety(row, bench, address(position.holding), unseen, later)
    _put_feeding(row, bench, discard)
    _put_disguise(row, position, outs)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_outs(row: pointer[Row], danger: pointer[Danger], outs: pointer[Outs]) -> cython.void:
    """Whether the outs are in the wall, will be let go, or are wanted by another hand too."""
    sums = declare("float[4]", [0.0, 0.0, 0.0, 0.0])
    for tile in range(KINDS):
        for drawn in range(2):
            sums[drawn] += outs.shares[drawn][tile] * danger.plenty[tile] / 2
        for side in range(RIVALS if outs.shares[0][tile] else 0):
            sums[2] += 2 * danger.rivals[side].discards[tile]
            sums[3] += 4 * outs.shares[0][tile] * danger.rivals[side].deal_in[tile]
    for place in range(4):
        put(row, sums[place])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_threats(
    row: pointer[Row], bench: pointer[Workbench], later: cython.p_float
) -> cython.void:
    """Fills `later` with what discarding each tile will cost, once the hands are ready."""
    wins: cython.float = 0
    ready: cython.float = 0
    stakes: cython.float = 0
    for tile in range(KINDS):
        later[tile] = 0
    for side in range(RIVALS):
        rival = address(bench.danger.rivals[side])
        chances: cython.float = 1e-6
        losses: cython.float = 0
        for tile in range(KINDS):
            loss: cython.float = bench.danger_unit * rival.deal_in[tile] * rival.cost[tile]
            chances += rival.deal_in[tile]
            losses += loss
            later[tile] += loss * rival.wins / (rival.ready + 1e-6)
        stake: cython.float = rival.wins * losses / chances
        put(row, rival.ready)
        put(row, 2 * rival.wins)
        put(row, logf(1 + 3 * stake))
        wins += rival.wins
        ready += rival.ready
        stakes += stake
    put(row, logf(wins + 0.05))
    put(row, logf(ready + 0.05) / 2)
    put(row, logf(stakes + 0.05))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_safety(
    row: pointer[Row],
    bench: pointer[Workbench],
    holding: pointer[Holding],
    unseen: cython.p_uchar,
    later: cython.p_float,
) -> cython.void:
    """What the next discards may cost, now and later, and which claims may be on offer."""
    danger = bench.danger
    costs = declare("float[2]")
    usual = declare("float[2]", [0.0, 0.0])
    least = declare("float[2]", [1.0, 1.0])
    next_least = declare("float[2]", [1.0, 1.0])
    held = declare("float[2]", [0.0, 0.0])
    lone = declare("float[2]", [0.0, 0.0])
    total: cython.float = 1e-6
    pungs: cython.float = 0
    chows: cython.float = 0
    for tile in range(KINDS):
        costs[0], costs[1] = bench.danger_unit * danger.loss[tile], later[tile]
        copies: cython.int = holding.loose[tile]
        is_joined: cython.bint = neighbours(holding, tile) != 0
        total += unseen[tile]
        for when in range(2):
            usual[when] += unseen[tile] * costs[when]
            held[when] += copies * costs[when]
            lone[when] += costs[when] * (copies == 1 and not is_joined)
            for _ in range(copies):
                next_least[when] = min(next_least[when], max(least[when], costs[when]))
                least[when] = min(least[when], costs[when])
        for side in range(RIVALS if copies == 2 else 0):
            pungs += danger.rivals[side].discards[tile]
        if is_joined and not copies:
            chows += danger.rivals[RIVALS - 1].discards[tile]
    for when in range(2):
        put(row, logf(1 + 50 * usual[when] / total))
        put(row, logf(1 + 100 * least[when]) / 2)
        put(row, logf(1 + 100 * next_least[when]) / 2)
        put(row, logf(1 + 4 * held[when]))
        put(row, logf(1 + 20 * lone[when]))
    put(row, 2 * pungs)
    put(row, chows)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_feeding(row: pointer[Row], bench: pointer[Workbench], tile: TileIndex) -> cython.void:
    """Whether the discard can be punged or chowed, and by how strong a hand."""
    danger = bench.danger
    fed = declare("float[6]", [0.0, 0.0, 0.0, 0.0, 0.0, 0.0])
    held = declare("float[5]", [0.0, 0.0, 0.0, 0.0, 0.0])
    for side in range(0 if tile == NO_TILE else RIVALS):
        rival = address(danger.rivals[side])
        left: cython.int = danger.unseen[tile]
        stake: cython.float = rival.wins * min(bench.danger_unit * rival.cost[tile], _DEAREST)
        punged: cython.float = left * (left - 1) / 2.0 * rival.holds[tile] * rival.holds[tile]
        fed[0] += 4 * punged
        fed[1] += 10 * punged * rival.wins
        fed[2] += 3 * punged * stake
        if side == 0 and tile < FIRST_HONOUR and bench.rules.claims.chows:
            for step in range(-2, 3):
                if 0 <= tile % RANKS + step < RANKS:
                    held[step + 2] = min(danger.unseen[tile + step] * rival.holds[tile + step], 1)
            fed[3] = (held[1] * (held[0] + held[3]) + held[3] * held[4]) * (1 - held[2])
            fed[4], fed[5] = 3 * fed[3] * rival.wins, fed[3] * stake
    for place in range(6):
        put(row, fed[place])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_disguise(
    row: pointer[Row], position: pointer[Position], outs: pointer[Outs]
) -> cython.void:
    """One's own discards make the outs, and the longest suit, look safer than they are."""
    sizes = declare("int[4]", [0, 0, 0, 0])
    longest: cython.int = 0
    hidden: cython.float = 0
    for tile in range(KINDS):
        sizes[tile // RANKS] += position.holding.loose[tile] + position.holding.melded[tile]
        hidden += outs.shares[0][tile] * has(position.discarded, tile)
    for suit in range(1, HONOUR_SUIT):
        longest = suit if sizes[suit] > sizes[longest] else longest
    put(row, hidden)
    put(row, count_bits(position.discarded & suit_mask(longest)) / 2.0)
