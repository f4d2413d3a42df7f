"""What each seat may do now."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.rules.moves import *
    from tingpai.table.layout import *
    from tingpai.table.wall import *


def next_seat(table: pointer[Table], seat: cython.int) -> cython.int:
    """Who plays after a seat, passing over those that sit out."""
    for turns in range(1, SEAT_COUNT):
        if not table.players[(seat + turns) % SEAT_COUNT].out:
            return (seat + turns) % SEAT_COUNT
    return seat


def is_last_tile(table: pointer[Table]) -> cython.bint:
    """Whether no draw can follow the turn in progress."""
    return not live_tiles(table, next_seat(table, table.turn))


def situation_of(table: pointer[Table], seat: cython.int) -> Situation:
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
    situation.flags = table.luck | player.status
    self_drawn: cython.bint = table.phase != CLAIMING
    if self_drawn:
        situation.flags |= BY_SELF_DRAW
    if table.tile < KINDS and table.shown[table.tile] == COPIES - self_drawn:
        situation.flags |= ON_LAST_COPY
    if not player.has_discarded and not table.any_meld and not table.luck & ON_KONG_TILE:
        situation.flags |= ON_FIRST_TURN
    return situation


def judge_claim(table: pointer[Table], seat: cython.int) -> Verdict:
    situation = situation_of(table, seat)
    return score_claim(table.rules, address(table.players[seat].holding), address(situation))


def may_win(table: pointer[Table], seat: cython.int) -> cython.bint:
    player = address(table.players[seat])
    if player.dead or table.tile == NO_TILE:
        return False
    if player.flower_count < 7 and not has(player.waits, table.tile):
        return False
    if table.phase != CLAIMING:
        barred: cython.bint = (
            table.from_claimed_kong and not table.rules.play.win_after_claimed_kong
        )
    elif table.rules.play.sacred_waits:
        barred = player.waits & player.discarded != 0
    else:
        barred = table.rules.play.sacred_tile and has(player.discarded, table.tile)
    if (barred or player.passed_win) and table.tile < KINDS:
        return False
    return judge_claim(table, seat).legal


def list_turn_choices(table: pointer[Table]) -> cython.void:
    player = address(table.players[table.turn])
    holding = address(player.holding)
    choices = address(player.choices)
    choices.size = 0
    if player.hidden:
        return
    declared: cython.bint = player.status & WAS_DECLARED != 0
    if may_win(table, table.turn):
        offer_one(choices, DO_WIN)
    offer_each(
        choices, DO_DISCARD, bit(table.tile) if declared else holding.more_than[0] & ~table.barred
    )
    if table.tile == NO_TILE:
        return
    in_time: cython.bint = live_tiles(table, table.turn) >= table.rules.play.declaration_needs_wall
    if table.rules.claims.ready_declaration and in_time and not declared and not player.dead:
        situation = situation_of(table, table.turn)
        offer_each(
            choices, DO_DECLARE, declarable_discards(table.rules, holding, address(situation))
        )
    if may_replace(table, table.turn):
        if not declared:
            offer_own_kongs(choices, holding)
        elif _kong_keeps_waits(table, player):
            offer_one(choices, DO_CONCEALED_KONG + table.tile)


def may_replace(table: pointer[Table], seat: cython.int) -> cython.bint:
    """Whether the wall still allows this seat a kong."""
    return live_tiles(table, seat) > 0 and not is_last_tile(table)


def _kong_keeps_waits(table: pointer[Table], player: pointer[Player]) -> cython.bint:
    if player.holding.loose[table.tile] < COPIES:
        return False
    after: Holding = player.holding
    make_meld(address(after), DO_CONCEALED_KONG + table.tile)
    return completing_kinds(address(after), address(table.rules.shapes)) == player.waits


def list_claim_choices(table: pointer[Table], seat: cython.int) -> cython.bint:
    """Returns whether the seat has, or for all that is known may have, more to do than pass."""
    player = address(table.players[seat])
    choices = address(player.choices)
    offered_by: cython.int = action_family(table.offered_by)
    choices.size = 0
    player.answer = DO_PASS
    if seat == table.turn or player.out:
        return False
    if player.hidden:
        return offered_by != DO_CONCEALED_KONG
    offer_one(choices, DO_PASS)
    if (offered_by != DO_CONCEALED_KONG or _waits_on_orphans(player)) and may_win(table, seat):
        offer_one(choices, DO_WIN)
    if may_meld_offer(table) and not player.status & WAS_DECLARED:
        from_left: cython.bint = seat == next_seat(table, table.turn)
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
    """Whether the tile on offer is a discard, and not the last."""
    discarded: cython.bint = (
        DO_DISCARD <= table.offered_by < DO_WIN or table.offered_by >= DO_DECLARE
    )
    return discarded and not table.luck & ON_LAST_TILE


def _waits_on_orphans(player: pointer[Player]) -> cython.bint:
    return orphans_distance(address(player.holding)) == 1


def is_offered(table: pointer[Table], seat: cython.int, code: cython.int) -> cython.bint:
    choices = address(table.players[seat].choices)
    for index in range(choices.size):  # noqa: SIM110
        if choices.codes[index] == code:
            return True
    return False


def seat_to_act(table: pointer[Table]) -> cython.int:
    """Claims are asked for in turn order. NO_SEAT if the game is over, or waits for a record."""
    if table.phase == TAKING_TURN:
        return table.turn
    asked: cython.int = table.pending & table.asked_first or table.pending
    for turns in range(1, SEAT_COUNT if table.phase == CLAIMING else 0):
        if has(asked, (table.turn + turns) % SEAT_COUNT):
            return (table.turn + turns) % SEAT_COUNT
    return NO_SEAT


def may_act(table: pointer[Table], seat: cython.int) -> cython.bint:
    return (
        has(table.pending, seat)
        if table.phase == CLAIMING
        else table.phase == TAKING_TURN and seat == table.turn
    )
