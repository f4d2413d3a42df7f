"""The course of a hand. Each step takes its action to be legal, and runs to the next choice."""

from __future__ import annotations

import cython
from cython import address, pointer

# isort: off
from cython.cimports.tingpai.holding import add_tile, promote_pung, remove_tile, used_up
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, ActionCode, SeatIndex
from cython.cimports.tingpai.layout import COPIES, TileIndex, bit, count_bits, has
from cython.cimports.tingpai.rules.layout import NO_SEAT, Aftermath, Do, Offence, WinFlag
from cython.cimports.tingpai.rules.layout import missing_kinds
from cython.cimports.tingpai.rules.moves import action_family, action_tile, barred_after, chow_start
from cython.cimports.tingpai.rules.moves import kong_payment, make_meld, score_claim
from cython.cimports.tingpai.shapes.missing import distance_without
from cython.cimports.tingpai.table.layout import MAX_FOULS, SOME_FLOWER, EntryKind, Phase, Player
from cython.cimports.tingpai.table.layout import Cause, Table, log_entry
from cython.cimports.tingpai.table.ledger import return_kongs
from cython.cimports.tingpai.table.opening import choose_opening, open_choices
from cython.cimports.tingpai.table.options import is_last_tile, is_offered, list_claim_choices
from cython.cimports.tingpai.table.options import judge_claim, list_turn_choices, next_seat
from cython.cimports.tingpai.table.options import situation_of
from cython.cimports.tingpai.table.settlement import check_readiness, pay_kong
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
    if table.phase == Phase.OVER:
        if _settles_draws(table):
            check_readiness(table)
    elif not table.following:
        receive_tile(table, take_from_wall(table, seat, luck != 0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settles_draws(table: pointer[Table]) -> cython.bint:
    return table.rules.payments.ready_check or table.rules.payments.kongs_returned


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
    table.passed_total[table.turn] = 0
    table.phase = Phase.TAKING_TURN
    if player.has_discarded or not open_choices(table):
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
    if table.phase == Phase.OPENING:
        if choose_opening(table, seat, code):
            _begin_play(table)
        return
    if table.rules.play.passed_win and code != Do.WIN:
        _note_passed_win(table, seat, code)
    if table.phase == Phase.CLAIMING:
        if table.rules.play.passed_total and code != Do.WIN and is_offered(table, seat, Do.WIN):
            table.passed_total[seat] = judge_claim(table, seat).total + 1
        player.answer = code
        table.pending &= ~bit(seat)
        if not table.pending:
            close_claims(table)
        return
    log_entry(table, EntryKind.ACTED, seat, code)
    family: Do = action_family(code)
    if family == Do.WIN:
        pay_win(table, seat)
        _after_wins(table, bit(seat), seat)
    elif family in (Do.DISCARD, Do.DECLARE):
        _discard(table, code)
    else:
        _announce_kong(table, code)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin_play(table: pointer[Table]) -> cython.void:
    table.phase = Phase.TAKING_TURN
    if table.players[table.turn].out:
        begin_draw(table, next_seat(table, table.turn), 0)
    else:
        list_turn_choices(table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_wins(table: pointer[Table], winners: cython.int, last: SeatIndex) -> cython.void:
    """The hand ends; or the winners leave, each showing its tile, and the rest play on."""
    if table.phase == Phase.TAKING_TURN and table.rules.play.wins_to_end > 1:
        remove_tile(address(table.players[last].holding), table.tile)
        table.shown[table.tile] += 1
    table.phase = Phase.OVER
    if table.rules.play.wins_to_end == 1:
        return
    table.gone |= winners
    for seat in range(SEAT_COUNT):
        if has(winners, seat):
            table.players[seat].out = True
    table.ledger.fresh = table.ledger.size
    if count_bits(table.gone) < table.rules.play.wins_to_end and _count_playing(table) > 1:
        begin_draw(table, next_seat(table, last), 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count_playing(table: pointer[Table]) -> cython.int:
    playing: cython.int = 0
    for seat in range(SEAT_COUNT):
        playing += not table.players[seat].out
    return playing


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
    if table.rules.play.passed_total and has(player.waits, tile):
        # One's own discard is a win let go, too.
        situation = situation_of(table, table.turn)
        situation.flags &= WinFlag.OF_THE_TABLE
        total = score_claim(table.rules, address(player.holding), address(situation)).total
        table.passed_total[table.turn] = max(table.passed_total[table.turn], total + 1)
    table.luck = WinFlag.AFTER_KONG if table.luck & WinFlag.ON_KONG_TILE else 0
    table.luck |= WinFlag.ON_LAST_TILE if is_last_tile(table) else 0
    _open_claims(table, code)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _announce_kong(table: pointer[Table], code: ActionCode) -> cython.void:
    """A kong from one's own hand stands only once nobody has robbed it."""
    table.kong_follows_kong = table.luck & WinFlag.ON_KONG_TILE != 0
    table.kong_worth = kong_payment(address(table.rules.payments), code, table.tile)
    table.tile = action_tile(code)
    table.luck = WinFlag.ON_KONG_TILE | (WinFlag.AFTER_KONG if table.kong_follows_kong else 0)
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
    winners: cython.int = 0
    last: SeatIndex = table.turn
    for turns in range(1, SEAT_COUNT):
        seat: SeatIndex = (table.turn + turns) % SEAT_COUNT
        if table.players[seat].answer == Do.WIN:
            log_entry(table, EntryKind.ACTED, seat, Do.WIN)
            pay_win(table, seat)
            winners, last = winners | bit(seat), seat
    return_kongs(table, Cause.KONG_DEALT_IN, table.turn, table.ledger.fresh)
    _after_wins(table, winners, last)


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
    table.ledger.fresh = table.ledger.size
    if table.passed_total[seat] and _is_incomplete(table, seat):
        table.passed_total[seat] = 0
    if family == Do.KONG:
        pay_kong(table, seat, code, table.rules.payments.claimed_kong)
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
def _is_incomplete(table: pointer[Table], seat: SeatIndex) -> cython.bint:
    holding, shapes = address(table.players[seat].holding), address(table.rules.shapes)
    return distance_without(holding, shapes, missing_kinds(table.missing[seat])) > 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _carry_on(table: pointer[Table]) -> cython.void:
    """Nobody has claimed the tile on offer."""
    family: Do = action_family(table.offered_by)
    if family == Do.PASS:
        begin_draw(table, table.turn, WinFlag.ON_FLOWER_TILE)
    elif family in (Do.DISCARD, Do.DECLARE):
        table.ledger.fresh = table.ledger.size
        begin_draw(table, next_seat(table, table.turn), 0)
    else:
        holding = address(table.players[table.turn].holding)
        if family == Do.ADDED_KONG:
            promote_pung(holding, table.tile)
        else:
            make_meld(holding, table.offered_by)
        if family == Do.CONCEALED_KONG and table.rules.play.concealed_kong_shown:
            table.shown[table.tile] += COPIES
        pay_kong(table, table.turn, table.offered_by, table.kong_worth)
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
        if won or table.fouled_out != NO_SEAT or not table.entry_count or _settles_draws(table):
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
    is_last: cython.bint = player.fouls == MAX_FOULS or _count_playing(table) < 2
    if sanction.sequel == Aftermath.HAND_ENDS or is_last:
        table.fouled_out = seat
        table.phase = Phase.OVER
    elif table.phase == Phase.CLAIMING:
        if seat != table.turn:
            carry_out(table, seat, Do.PASS)
    elif seat == table.turn and player.out and table.phase != Phase.OPENING:
        begin_draw(table, next_seat(table, seat), 0)
    elif table.phase == Phase.TAKING_TURN:
        list_turn_choices(table)
