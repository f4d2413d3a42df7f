"""Moves the money: for a win with any liability, a kong, the end of the wall, and a foul."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.holding import count_claimed
from cython.cimports.tingpai.layout import FIRST_DRAGON, FIRST_HONOUR, KINDS, RANKS, SEAT_COUNT
from cython.cimports.tingpai.layout import GroupKind, Holding, Mask, SeatIndex, TileIndex, bit
from cython.cimports.tingpai.layout import ActionCode, has, suit_mask
from cython.cimports.tingpai.rules.layout import NO_SEAT, Do, Liable, Sanction, Verdict, WinFlag
from cython.cimports.tingpai.rules.moves import best_wait
from cython.cimports.tingpai.rules.payments import settle, settle_foul
from cython.cimports.tingpai.table.layout import Cause, Phase, Table
from cython.cimports.tingpai.table.ledger import collect, return_kongs
from cython.cimports.tingpai.table.options import judge_claim, situation_of
from cython.cimports.tingpai.table.wall import live_tiles


_END_OF_WALL_TILES = declare("const int", 5)


def pay_win(table: pointer[Table], seat: SeatIndex) -> cython.void:
    changes = declare("long long[4]")
    winner = address(table.players[seat])
    winner.won = situation_of(table, seat)
    winner.verdict = judge_claim(table, seat)
    settle(address(table.rules.payments), address(winner.verdict), address(winner.won), changes)
    liable: cython.int = _liable_seat(table, seat)
    for payer in range(SEAT_COUNT):
        # A fellow winner of the same discard pays no bystander's share.
        if payer == seat or (
            table.phase == Phase.CLAIMING
            and liable == NO_SEAT
            and table.players[payer].answer == Do.WIN
        ):
            continue
        debtor: SeatIndex = payer if liable == NO_SEAT else liable
        collect(table, Cause.FOR_WIN, seat, bit(debtor), -changes[payer])


def pay_kong(
    table: pointer[Table], seat: SeatIndex, code: ActionCode, points: cython.int
) -> cython.void:
    if not points or table.players[seat].dead:
        return
    if code < Do.CONCEALED_KONG:
        collect(table, Cause.FOR_CLAIMED_KONG, seat, bit(table.turn), points)
    else:
        cause: Cause = Cause.FOR_CONCEALED_KONG if code < Do.ADDED_KONG else Cause.FOR_ADDED_KONG
        collect(table, cause, seat, 0b1111 & ~table.gone & ~bit(seat), points)


def check_readiness(table: pointer[Table]) -> cython.void:
    """The wall has ended. A dead hand collects nothing, but if it is ready it pays nothing."""
    changes = declare("long long[4]")
    dearest = declare(Verdict[4])
    for seat in range(SEAT_COUNT):
        situation = situation_of(table, seat)
        dearest[seat].legal = True
        if not has(table.gone, seat):
            holding = address(table.players[seat].holding)
            dearest[seat] = best_wait(table.rules, holding, address(situation))
        if not dearest[seat].legal:
            return_kongs(table, Cause.KONG_NOT_READY, seat, 0)
    for seat in range(SEAT_COUNT if table.rules.payments.ready_check else 0):
        situation = situation_of(table, seat)
        situation.flags &= WinFlag.OF_THE_TABLE
        collects: cython.bint = not (has(table.gone, seat) or table.players[seat].dead)
        for payer in range(SEAT_COUNT if collects and dearest[seat].legal else 0):
            if not dearest[payer].legal:
                situation.discarder = payer
                payments = address(table.rules.payments)
                settle(payments, address(dearest[seat]), address(situation), changes)
                collect(table, Cause.NOT_READY, seat, bit(payer), -changes[payer])


def note_liability(table: pointer[Table], seat: SeatIndex, feeder: SeatIndex) -> cython.void:
    """Called when a seat has just melded the feeder's discard."""
    holding = address(table.players[seat].holding)
    liability: cython.int = table.rules.play.liability
    dragons: cython.int = 0
    for index in range(holding.meld_count):
        dragons += (
            holding.melds[index].tile >= FIRST_DRAGON
            and holding.melds[index].kind != GroupKind.HIDDEN_KONG
        )
    third_dragon: cython.bint = dragons == 3 and table.tile >= FIRST_DRAGON
    last_set: cython.bint = count_claimed(holding) == table.rules.shapes.sets
    if (liability & Liable.THIRD_DRAGON and third_dragon) or (
        liability & Liable.TWELVE_TILES and last_set and table.players[seat].liable == NO_SEAT
    ):
        table.players[seat].liable = feeder


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _liable_seat(table: pointer[Table], seat: SeatIndex) -> cython.int:
    if table.phase != Phase.CLAIMING:
        feeder: cython.int = table.players[seat].liable
        return NO_SEAT if feeder == NO_SEAT or has(table.gone, feeder) else feeder
    liability: cython.int = table.rules.play.liability
    if not liability or table.tile >= KINDS or table.luck & WinFlag.ON_KONG_TILE:
        return NO_SEAT
    if liability & Liable.NINE_TILES and _shows_full_flush(
        address(table.players[seat].holding), table.tile
    ):
        return table.turn
    if (
        liability & Liable.END_OF_WALL
        and table.fresh_kind
        and live_tiles(table, seat) < _END_OF_WALL_TILES
    ):
        return table.turn
    return NO_SEAT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _shows_full_flush(holding: pointer[Holding], tile: TileIndex) -> cython.bint:
    kinds: Mask = holding.more_than[0]
    for index in range(holding.meld_count):
        kinds |= bit(holding.melds[index].tile)
    return (
        tile < FIRST_HONOUR
        and count_claimed(holding) >= 3
        and not kinds & ~suit_mask(tile // RANKS)
    )


def pay_foul(table: pointer[Table], seat: SeatIndex, sanction: pointer[Sanction]) -> cython.void:
    changes = declare("long long[4]")
    settle_foul(address(table.rules.payments), sanction, seat, table.streak, changes)
    for other in range(SEAT_COUNT):
        if other != seat and not has(table.gone, other):
            collect(table, Cause.FOR_FOUL, seat, bit(other), -changes[other])
    collect(table, Cause.FOR_FOUL, seat, 0, -sanction.to_nobody)
    return_kongs(table, Cause.KONG_FOULED, seat, 0)
