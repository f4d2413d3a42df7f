"""Moves the money: for a win, with any liability, and for a foul."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.holding import count_claimed
from cython.cimports.tingpai.layout import FIRST_DRAGON, FIRST_HONOUR, KINDS, RANKS, SEAT_COUNT
from cython.cimports.tingpai.layout import GroupKind, Holding, Mask, SeatIndex, TileIndex, bit
from cython.cimports.tingpai.layout import suit_mask
from cython.cimports.tingpai.rules.layout import NO_SEAT, Do, Liable, Sanction, WinFlag
from cython.cimports.tingpai.rules.payments import settle, settle_foul
from cython.cimports.tingpai.table.layout import Phase, Table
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
        table.players[payer if liable == NO_SEAT else liable].score += changes[payer]
        winner.score -= changes[payer]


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
        return table.players[seat].liable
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
        table.players[other].score += changes[other]
