"""The course of a hand. Each step takes its action to be legal, and runs to the next choice."""

from __future__ import annotations

import cython
from cython import address, pointer

# isort: off
from cython.cimports.tingpai.holding import add_tile, promote_pung, remove_tile, used_up
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, ActionCode, SeatIndex
from cython.cimports.tingpai.layout import TileIndex, bit, has
from cython.cimports.tingpai.rules.layout import NO_SEAT, Aftermath, Do, Offence, WinFlag
from cython.cimports.tingpai.rules.moves import action_family, action_tile, barred_after, chow_start
from cython.cimports.tingpai.rules.moves import make_meld
from cython.cimports.tingpai.table.layout import MAX_FOULS, SOME_FLOWER, EntryKind, Phase, Player
from cython.cimports.tingpai.table.layout import Table, log_entry
from cython.cimports.tingpai.table.options import is_last_tile, is_offered, list_claim_choices
from cython.cimports.tingpai.table.options import list_turn_choices, next_seat
from cython.cimports.tingpai.table.settlement import note_liability, pay_foul, pay_win
from cython.cimports.tingpai.table.wall import keep_flower, live_tiles, note_waits, return_to_wall
from cython.cimports.tingpai.table.wall import take_from_wall


def begin_draw(table: pointer[Table], seat: SeatIndex, luck: cython.int) -> cython.void:
    """`luck` is 0 for an ordinary draw, or the flags of a replacement."""
    table.turn = seat
    table.luck = luck
    table.tile = NO_TILE
    table.barred = 0
    table.pending = 0
    table.from_claimed_kong &= luck != 0
    table.phase = Phase.DRAWING if live_tiles(table, seat) else Phase.OVER
    if table.phase == Phase.DRAWING and not table.following:
        receive_tile(table, take_from_wall(table, seat, luck != 0))


def receive_tile(table: pointer[Table], tile: TileIndex) -> cython.void:
    """The seat that is drawing gets a tile, already taken from the wall."""
    player = address(table.players[table.turn])
    log_entry(table, EntryKind.DREW, table.turn, tile)
    table.tile = tile
    if KINDS <= tile < NO_TILE:
        table.phase = Phase.SHOWING_FLOWER
        if not table.following:
            show_flower(table)
        return
    if player.hidden:
        player.unknown += 1
    else:
        add_tile(address(player.holding), tile)
    if is_last_tile(table):
        table.luck |= WinFlag.ON_LAST_TILE
    table.phase = Phase.TAKING_TURN
    list_turn_choices(table)


def show_flower(table: pointer[Table]) -> cython.void:
    log_entry(table, EntryKind.SHOWED_FLOWER, table.turn, table.tile)
    keep_flower(table, table.turn, table.tile)
    # Somebody who has the other seven may rob it.
    table.luck = 0
    _open_claims(table, Do.PASS)


def discard_flower(table: pointer[Table]) -> cython.void:
    log_entry(table, EntryKind.DISCARDED_FLOWER, table.turn, table.tile)
    if table.tile != SOME_FLOWER:
        table.flowers_shown |= bit(table.tile - KINDS)
    table.players[table.turn].has_discarded = True
    begin_draw(table, next_seat(table, table.turn), 0)


def carry_out(table: pointer[Table], seat: SeatIndex, code: ActionCode) -> cython.void:
    player = address(table.players[seat])
    if table.rules.play.passed_win and code != Do.WIN:
        _note_passed_win(table, seat, code)
    if table.phase == Phase.CLAIMING:
        player.answer = code
        table.pending &= ~bit(seat)
        if not table.pending:
            close_claims(table)
        return
    log_entry(table, EntryKind.ACTED, seat, code)
    family: Do = action_family(code)
    if family == Do.WIN:
        pay_win(table, seat)
        table.phase = Phase.OVER
    elif family in (Do.DISCARD, Do.DECLARE):
        _discard(table, code)
    else:
        _announce_kong(table, code)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_passed_win(table: pointer[Table], seat: SeatIndex, code: ActionCode) -> cython.void:
    """Declining a win bars the next, until the player lets go of a tile that would not have won."""
    player = address(table.players[seat])
    if is_offered(table, seat, Do.WIN):
        player.passed_win = True
    elif table.phase == Phase.TAKING_TURN and not has(player.waits, action_tile(code)):
        player.passed_win = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _discard(table: pointer[Table], code: ActionCode) -> cython.void:
    player = address(table.players[table.turn])
    tile: TileIndex = action_tile(code)
    remove_tile(address(player.holding), tile)
    if tile != table.tile:
        note_waits(table, table.turn)
        player.status &= WinFlag.WAS_DECLARED
    if (
        not player.has_discarded
        and not table.any_meld
        and player.waits & ~used_up(address(player.holding))
    ):
        unchanged: cython.bint = table.turn == 0 or tile == table.tile
        player.status |= WinFlag.READY_FROM_DEAL if unchanged else WinFlag.READY_FROM_FIRST_DISCARD
    if code >= Do.DECLARE:
        player.status |= WinFlag.WAS_DECLARED
    table.fresh_kind = True
    for seat in range(SEAT_COUNT):
        table.fresh_kind &= not has(table.players[seat].discarded, tile)
    player.has_discarded = True
    player.discarded |= bit(tile)
    table.shown[tile] += 1
    table.tile = tile
    table.luck = WinFlag.ON_LAST_TILE if is_last_tile(table) else 0
    _open_claims(table, code)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _announce_kong(table: pointer[Table], code: ActionCode) -> cython.void:
    """A kong from one's own hand stands only once nobody has robbed it."""
    table.kong_follows_kong = table.luck & WinFlag.ON_KONG_TILE != 0
    table.tile = action_tile(code)
    table.luck = WinFlag.ON_KONG_TILE
    if code >= Do.ADDED_KONG:
        remove_tile(address(table.players[table.turn].holding), table.tile)
        table.shown[table.tile] += 1
    elif not table.rules.play.orphans_rob_concealed_kong:
        table.offered_by = code
        _carry_on(table)
        return
    _open_claims(table, code)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _open_claims(table: pointer[Table], offered_by: cython.int) -> cython.void:
    table.phase = Phase.CLAIMING
    table.offered_by = offered_by
    table.pending = 0
    table.asked_first = 0
    for seat in range(SEAT_COUNT):
        table.pending |= list_claim_choices(table, seat) << seat
    if not table.pending:
        _carry_on(table)


def close_claims(table: pointer[Table]) -> cython.void:
    """A win beats a pung or kong, which beats a chow. The nearer seat wins a tie."""
    first: cython.int = NO_SEAT
    winners: cython.int = 0
    for turns in range(1, SEAT_COUNT):
        seat: SeatIndex = (table.turn + turns) % SEAT_COUNT
        answer: cython.int = table.players[seat].answer
        winners += answer == Do.WIN
        # Claims have lower codes the more they outrank.
        if answer != Do.PASS and (first == NO_SEAT or answer < table.players[first].answer):
            first = seat
    if first == NO_SEAT:
        _carry_on(table)
        return
    shared: cython.bint = (
        table.rules.play.three_winners if winners == 3 else table.rules.play.two_winners
    )
    for turns in range(1, SEAT_COUNT):
        seat = (table.turn + turns) % SEAT_COUNT
        player = address(table.players[seat])
        if player.answer != Do.PASS and seat != first and not (shared and player.answer == Do.WIN):
            log_entry(table, EntryKind.WAS_OVERRULED, seat, player.answer)
            player.answer = Do.PASS
    if winners:
        _win_on_offer(table)
    else:
        _meld_offer(table, first)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _win_on_offer(table: pointer[Table]) -> cython.void:
    for turns in range(1, SEAT_COUNT):
        seat: SeatIndex = (table.turn + turns) % SEAT_COUNT
        if table.players[seat].answer == Do.WIN:
            log_entry(table, EntryKind.ACTED, seat, Do.WIN)
            pay_win(table, seat)
    table.phase = Phase.OVER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _meld_offer(table: pointer[Table], seat: SeatIndex) -> cython.void:
    player = address(table.players[seat])
    code: ActionCode = player.answer
    family: Do = action_family(code)
    log_entry(table, EntryKind.ACTED, seat, code)
    if player.hidden:
        reveal_for(player, code)
    make_meld(address(player.holding), code)
    if family == Do.CHOW:
        for tile in range(chow_start(code), chow_start(code) + 3):
            table.shown[tile] += tile != table.tile
    else:
        table.shown[table.tile] += 3 if family == Do.KONG else 2
    note_liability(table, seat, table.turn)
    table.any_meld = True
    player.status = 0
    if family == Do.KONG:
        table.from_claimed_kong = True
        note_waits(table, seat)
        begin_draw(table, seat, WinFlag.ON_KONG_TILE)
        return
    table.phase = Phase.TAKING_TURN
    table.turn = seat
    table.tile = NO_TILE
    table.luck = 0
    table.barred = barred_after(address(table.rules.claims), code)
    list_turn_choices(table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _carry_on(table: pointer[Table]) -> cython.void:
    """Nobody has claimed the tile on offer."""
    family: Do = action_family(table.offered_by)
    if family == Do.PASS:
        begin_draw(table, table.turn, WinFlag.ON_FLOWER_TILE)
    elif family in (Do.DISCARD, Do.DECLARE):
        begin_draw(table, next_seat(table, table.turn), 0)
    else:
        holding = address(table.players[table.turn].holding)
        if family == Do.ADDED_KONG:
            promote_pung(holding, table.tile)
        else:
            make_meld(holding, table.offered_by)
        replace_kong(table)


def replace_kong(table: pointer[Table]) -> cython.void:
    table.any_meld = True
    table.from_claimed_kong = False
    table.players[table.turn].status &= WinFlag.WAS_DECLARED
    note_waits(table, table.turn)
    begin_draw(
        table,
        table.turn,
        WinFlag.ON_KONG_TILE | (WinFlag.ON_SECOND_KONG if table.kong_follows_kong else 0),
    )


def reveal_for(player: pointer[Player], code: ActionCode) -> cython.void:
    """Give a hidden player the loose tiles that an action shows them to have held."""
    family: Do = action_family(code)
    tile: TileIndex = action_tile(code)
    copies: cython.int = copies_shown_by(code)
    player.unknown -= copies
    if family == Do.CHOW:
        for other in range(chow_start(code), chow_start(code) + 3):
            if other != tile:
                add_tile(address(player.holding), other)
    else:
        for _ in range(copies):
            add_tile(address(player.holding), tile)


def copies_shown_by(code: ActionCode) -> cython.int:
    """The player's own loose tiles that an action uses."""
    family: Do = action_family(code)
    if family == Do.CONCEALED_KONG:
        return 4
    return 3 if family == Do.KONG else 2 if Do.PUNG <= family <= Do.CHOW else 1


def take_back_draw(table: pointer[Table]) -> cython.bint:
    """Undo the draw just made, or the end of the hand for want of one. False if neither."""
    last = address(table.entries[max(table.entry_count - 1, 0)])
    if table.phase == Phase.OVER:
        won: cython.bint = last.kind == EntryKind.ACTED and last.value == Do.WIN
        if won or table.fouled_out != NO_SEAT or not table.entry_count:
            return False
    elif table.phase == Phase.TAKING_TURN and last.kind == EntryKind.DREW:
        player = address(table.players[table.turn])
        if player.hidden:
            player.unknown -= 1
        else:
            remove_tile(address(player.holding), table.tile)
        table.luck &= ~WinFlag.ON_LAST_TILE
        return_to_wall(table, table.turn, table.luck != 0)
        table.entry_count -= 1
    else:
        return False
    table.phase = Phase.DRAWING
    table.tile = NO_TILE
    return True


def commit_foul(table: pointer[Table], seat: SeatIndex, kind: Offence) -> cython.void:
    player = address(table.players[seat])
    sanction = address(table.rules.play.sanctions[cython.cast(cython.int, kind)])
    log_entry(table, EntryKind.FOULED, seat, kind)
    pay_foul(table, seat, sanction)
    player.fouls += 1
    player.dead = True
    player.out |= sanction.sequel == Aftermath.SITS_OUT
    playing: cython.int = 0
    for other in range(SEAT_COUNT):
        playing += not table.players[other].out
    if sanction.sequel == Aftermath.HAND_ENDS or player.fouls == MAX_FOULS or playing < 2:
        table.fouled_out = seat
        table.phase = Phase.OVER
    elif table.phase == Phase.CLAIMING:
        if seat != table.turn:
            carry_out(table, seat, Do.PASS)
    elif seat == table.turn and player.out:
        begin_draw(table, next_seat(table, seat), 0)
    elif table.phase == Phase.TAKING_TURN:
        list_turn_choices(table)
