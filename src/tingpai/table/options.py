"""What each seat may do now."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.layout import COPIES, KINDS, NO_TILE, SEAT_COUNT, ActionCode, Holding
from cython.cimports.tingpai.layout import Mask, SeatIndex, bit, has, lowest_bit
from cython.cimports.tingpai.rules.layout import NO_SEAT, Do, Situation, Verdict, WinFlag
from cython.cimports.tingpai.rules.layout import missing_kinds
from cython.cimports.tingpai.rules.moves import action_family, declarable_discards, make_meld
from cython.cimports.tingpai.rules.moves import offer_claims, offer_each, offer_one, offer_own_kongs
from cython.cimports.tingpai.rules.moves import discardable, score_claim
from cython.cimports.tingpai.shapes.distance import completing_kinds, orphans_distance
from cython.cimports.tingpai.table.layout import Phase, Player, Table
from cython.cimports.tingpai.table.wall import live_tiles


def next_seat(table: pointer[Table], seat: SeatIndex) -> cython.int:
    """Who plays after a seat, passing over those that sit out."""
    for turns in range(1, SEAT_COUNT):
        if not table.players[(seat + turns) % SEAT_COUNT].out:
            return (seat + turns) % SEAT_COUNT
    return seat


def is_last_tile(table: pointer[Table]) -> cython.bint:
    """Whether no draw can follow the turn in progress."""
    return not live_tiles(table, next_seat(table, table.turn))


def situation_of(table: pointer[Table], seat: SeatIndex) -> Situation:
    """The circumstances in which a seat would win on the table's tile."""
    player = address(table.players[seat])
    situation = declare(Situation)
    situation.seat = seat
    situation.round = table.round
    situation.streak = table.streak
    situation.tile = table.tile
    situation.discarder = table.turn
    situation.flowers = player.flowers
    situation.flower_count = player.flower_count
    situation.flags = table.luck | player.status | table.missing[seat]
    situation.flags |= table.gone * WinFlag.HAS_LEFT
    self_drawn: cython.bint = table.phase != Phase.CLAIMING
    if self_drawn:
        situation.flags |= WinFlag.BY_SELF_DRAW
    if table.tile < KINDS and table.shown[table.tile] == COPIES - self_drawn:
        situation.flags |= WinFlag.ON_LAST_COPY
    if not player.has_discarded and not table.any_meld and not table.luck & WinFlag.ON_KONG_TILE:
        situation.flags |= WinFlag.ON_FIRST_TURN
    return situation


def judge_claim(table: pointer[Table], seat: SeatIndex) -> Verdict:
    situation = situation_of(table, seat)
    return score_claim(table.rules, address(table.players[seat].holding), address(situation))


def may_win(table: pointer[Table], seat: SeatIndex) -> cython.bint:
    player = address(table.players[seat])
    if player.dead or table.tile == NO_TILE:
        return False
    if player.flower_count < 7 and not has(player.waits, table.tile):
        return False
    if table.phase != Phase.CLAIMING:
        barred: cython.bint = (
            table.from_claimed_kong and not table.rules.play.win_after_claimed_kong
        )
    elif table.rules.play.sacred_waits:
        barred = player.waits & player.discarded != 0
    else:
        barred = table.rules.play.sacred_tile and has(player.discarded, table.tile)
    if (barred or player.passed_win) and table.tile < KINDS:
        return False
    verdict = judge_claim(table, seat)
    return verdict.legal and verdict.total >= table.passed_total[seat]


def list_turn_choices(table: pointer[Table]) -> cython.void:
    player = address(table.players[table.turn])
    holding = address(player.holding)
    choices = address(player.choices)
    choices.size = 0
    if player.hidden:
        return
    declared: cython.bint = player.status & WinFlag.WAS_DECLARED != 0
    if may_win(table, table.turn):
        offer_one(choices, Do.WIN)
    missing: Mask = missing_kinds(table.missing[table.turn])
    discards: Mask = bit(table.tile) if declared else discardable(holding, missing) & ~table.barred
    offer_each(choices, Do.DISCARD, discards)
    if table.tile == NO_TILE:
        return
    in_time: cython.bint = live_tiles(table, table.turn) >= table.rules.play.declaration_needs_wall
    if table.rules.claims.ready_declaration and in_time and not declared and not player.dead:
        situation = situation_of(table, table.turn)
        offer_each(
            choices, Do.DECLARE, declarable_discards(table.rules, holding, address(situation))
        )
    if may_replace(table, table.turn):
        if not declared:
            offer_own_kongs(choices, holding, missing)
        elif _kong_keeps_waits(table, player):
            offer_one(choices, Do.CONCEALED_KONG + table.tile)


def may_replace(table: pointer[Table], seat: SeatIndex) -> cython.bint:
    """Whether the wall still allows this seat a kong."""
    return live_tiles(table, seat) > 0 and not is_last_tile(table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kong_keeps_waits(table: pointer[Table], player: pointer[Player]) -> cython.bint:
    if player.holding.loose[table.tile] < COPIES:
        return False
    after: Holding = player.holding
    make_meld(address(after), Do.CONCEALED_KONG + table.tile)
    return completing_kinds(address(after), address(table.rules.shapes)) == player.waits


def list_claim_choices(table: pointer[Table], seat: SeatIndex) -> cython.bint:
    """Returns whether the seat has, or for all that is known may have, more to do than pass."""
    player = address(table.players[seat])
    choices = address(player.choices)
    offered_by: cython.int = action_family(table.offered_by)
    choices.size = 0
    player.answer = Do.PASS
    if seat == table.turn or player.out:
        return False
    if player.hidden:
        return offered_by != Do.CONCEALED_KONG
    offer_one(choices, Do.PASS)
    if (offered_by != Do.CONCEALED_KONG or _waits_on_orphans(player)) and may_win(table, seat):
        offer_one(choices, Do.WIN)
    is_free: cython.bint = not player.status & WinFlag.WAS_DECLARED
    if (
        may_meld_offer(table)
        and is_free
        and not has(missing_kinds(table.missing[seat]), table.tile)
    ):
        from_left: cython.bint = seat == next_seat(table, table.turn)
        from_left &= not table.luck & WinFlag.ON_LAST_TILE
        claims = address(table.rules.claims)
        offer_claims(
            choices,
            claims,
            address(player.holding),
            table.tile,
            from_left,
            live_tiles(table, seat) > 0,
        )
    if choices.size == 1:
        choices.size = 0
    return choices.size > 0


def may_meld_offer(table: pointer[Table]) -> cython.bint:
    """Whether the tile on offer is a discard; and not the last, unless that may be punged."""
    discarded: cython.bint = (
        Do.DISCARD <= table.offered_by < Do.WIN or table.offered_by >= Do.DECLARE
    )
    return discarded and (
        table.rules.play.pung_last_discard or not table.luck & WinFlag.ON_LAST_TILE
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _waits_on_orphans(player: pointer[Player]) -> cython.bint:
    return orphans_distance(address(player.holding)) == 1


def is_offered(table: pointer[Table], seat: SeatIndex, code: ActionCode) -> cython.bint:
    choices = address(table.players[seat].choices)
    for index in range(choices.size):  # noqa: SIM110
        if choices.codes[index] == code:
            return True
    return False


def seat_to_act(table: pointer[Table]) -> cython.int:
    """Claims are asked for in turn order. NO_SEAT if the game is over, or waits for a record."""
    if table.phase == Phase.TAKING_TURN:
        return table.turn
    asked: cython.int = table.pending & table.asked_first or table.pending
    if table.phase == Phase.OPENING and asked:
        return lowest_bit(asked)
    for turns in range(1, SEAT_COUNT if table.phase == Phase.CLAIMING else 0):
        if has(asked, (table.turn + turns) % SEAT_COUNT):
            return (table.turn + turns) % SEAT_COUNT
    return NO_SEAT


def may_act(table: pointer[Table], seat: SeatIndex) -> cython.bint:
    return (
        has(table.pending, seat)
        if table.phase in (Phase.CLAIMING, Phase.OPENING)
        else table.phase == Phase.TAKING_TURN and seat == table.turn
    )
