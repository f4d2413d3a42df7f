"""Hidden tiles: removing them from a table, playing on without them, and dealing them afresh."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import add_meld, add_tile, clear_holding, find_pung
from cython.cimports.tingpai.layout import COPIES, KINDS, NO_TILE, SEAT_COUNT, ActionCode, GroupKind
from cython.cimports.tingpai.layout import Holding, Mask, SeatIndex, TileIndex, bit, count_bits, has
from cython.cimports.tingpai.layout import lowest_bit
from cython.cimports.tingpai.rules.layout import BY_LOT, EXCHANGED, Choices, Do, WinFlag
from cython.cimports.tingpai.rules.layout import missing_kinds
from cython.cimports.tingpai.rules.moves import action_family, action_tile, chow_start
from cython.cimports.tingpai.table.flow import begin_draw, carry_out, close_claims, copies_shown_by
from cython.cimports.tingpai.table.flow import replace_kong, reveal_for, show_flower
from cython.cimports.tingpai.table.layout import MAX_HAND, MAX_WALL, Entry, EntryKind, Generator
from cython.cimports.tingpai.table.layout import Phase, Player, Table, log_entry
from cython.cimports.tingpai.table.opening import list_opening_choices
from cython.cimports.tingpai.table.options import list_claim_choices, list_turn_choices
from cython.cimports.tingpai.table.options import may_meld_offer, next_seat
from cython.cimports.tingpai.table.wall import cast_exchange, note_waits, random_below, shuffle


def hide_from(table: pointer[Table], viewer: SeatIndex) -> cython.void:
    """Erase all that the viewer cannot know, including who else can claim, and what they chose."""
    memset(table.tiles, NO_TILE, MAX_WALL)
    table.following = True
    opening = address(table.opening)
    for seat in range(SEAT_COUNT):
        if seat != viewer:
            _hide_player(address(table.players[seat]), table.rules.play.concealed_kong_shown)
            table.passed_total[seat] = 0
            opening.given_count[seat] = opening.named[seat] = 0
            memset(opening.given[seat], 0, EXCHANGED)
    if not opening.has_exchanged:
        opening.turns = table.rules.play.exchange % BY_LOT
    kept: cython.int = 0
    for index in range(table.entry_count):
        entry: Entry = table.entries[index]
        if entry.seat != viewer:
            is_gift: cython.bint = (
                entry.kind == EntryKind.ACTED and Do.GIVE <= entry.value < Do.MISS
            )
            is_private: cython.bint = (
                is_gift and (entry.seat + opening.turns) % SEAT_COUNT != viewer
            )
            if entry.kind == EntryKind.WAS_OVERRULED or is_private:
                continue
            if entry.kind == EntryKind.DREW and (entry.value < KINDS or _was_kept(table, index)):
                entry.value = NO_TILE
            elif (
                entry.kind == EntryKind.ACTED
                and Do.CONCEALED_KONG <= entry.value < Do.ADDED_KONG
                and not table.rules.play.concealed_kong_shown
                and not _may_rob(table, viewer, index)
            ):
                entry.kind = EntryKind.MADE_UNSEEN_KONG
                entry.value = NO_TILE
        table.entries[kept] = entry
        kept += 1
    memset(address(table.entries[kept]), 0, (table.entry_count - kept) * cython.sizeof(Entry))
    table.entry_count = kept
    table.pending &= bit(viewer)
    table.asked_first = 0
    concealed_kong: cython.bint = action_family(table.offered_by) == Do.CONCEALED_KONG
    concealed_kong &= not table.rules.play.concealed_kong_shown
    if table.turn != viewer and (
        table.phase != Phase.CLAIMING or (concealed_kong and not table.pending)
    ):
        table.tile = NO_TILE
    if concealed_kong and table.tile == NO_TILE:
        table.offered_by = Do.CONCEALED_KONG


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _was_kept(table: pointer[Table], index: cython.int) -> cython.bint:
    """Whether the flower drawn at this entry stayed in the hand."""
    if index + 1 == table.entry_count:
        return False
    after: Entry = table.entries[index + 1]
    gone: cython.bint = after.kind in (EntryKind.SHOWED_FLOWER, EntryKind.DISCARDED_FLOWER)
    return after.kind != EntryKind.FOULED and not (
        gone and after.value == table.entries[index].value
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_rob(table: pointer[Table], viewer: SeatIndex, index: cython.int) -> cython.bint:
    return (
        table.phase == Phase.CLAIMING
        and has(table.pending, viewer)
        and index == table.entry_count - 1
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hide_player(player: pointer[Player], shows_kongs: cython.bint) -> cython.void:
    held: Holding = player.holding
    clear_holding(address(player.holding))
    for index in range(held.meld_count):
        if held.melds[index].kind == GroupKind.HIDDEN_KONG and not shows_kongs:
            player.unseen_kongs += 1
        else:
            add_meld(
                address(player.holding),
                cython.cast(GroupKind, held.melds[index].kind),
                held.melds[index].tile,
            )
    player.hidden = True
    player.unknown += held.size
    memset(player.dealt, NO_TILE, MAX_HAND)
    memset(address(player.choices), 0, cython.sizeof(Choices))
    player.waits = 0
    player.status &= WinFlag.WAS_DECLARED
    player.passed_win = False
    player.answer = Do.PASS
    player.won.flags &= ~(WinFlag.READY_FROM_DEAL | WinFlag.READY_FROM_FIRST_DISCARD)
    player.verdict.basic = player.verdict.total


def known_copies(table: pointer[Table], tile: TileIndex) -> cython.int:
    copies: cython.int = table.shown[tile]
    for seat in range(SEAT_COUNT):
        holding = address(table.players[seat].holding)
        copies += holding.loose[tile]
        for index in range(0 if table.rules.play.concealed_kong_shown else holding.meld_count):
            if (
                holding.melds[index].kind == GroupKind.HIDDEN_KONG
                and holding.melds[index].tile == tile
            ):
                copies += COPIES
    return copies


def spare_copies(table: pointer[Table], tile: TileIndex) -> cython.int:
    """The copies of a playing tile that could be among the unknown ones."""
    return COPIES * has(table.rules.shapes.kinds, tile) - known_copies(table, tile)


def could_act(table: pointer[Table], seat: SeatIndex, code: ActionCode) -> cython.bint:
    """Whether a hidden player might hold the tiles for an action. A win cannot be judged."""
    player = address(table.players[seat])
    family: Do = action_family(code)
    tile: TileIndex = action_tile(code)
    if family in (Do.PASS, Do.WIN, Do.GIVE, Do.MISS):
        return family == Do.PASS and table.phase == Phase.CLAIMING
    own_tiles: cython.int = copies_shown_by(code)
    if player.unknown <= own_tiles:
        return False
    if family == Do.CHOW:
        for other in range(chow_start(code), chow_start(code) + 3):
            if other != tile and spare_copies(table, other) < 1:
                return False
    elif spare_copies(table, tile) < own_tiles:
        return False
    if family in (Do.KONG, Do.PUNG, Do.CHOW):
        if table.phase != Phase.CLAIMING or tile != table.tile or not may_meld_offer(table):
            return False
        return family != Do.CHOW or (
            table.rules.claims.chows and seat == next_seat(table, table.turn)
        )
    if family == Do.ADDED_KONG and find_pung(address(player.holding), tile) < 0:
        return False
    return table.phase == Phase.TAKING_TURN


def carry_out_hidden(table: pointer[Table], seat: SeatIndex, code: ActionCode) -> cython.void:
    if table.phase == Phase.TAKING_TURN:
        reveal_for(address(table.players[seat]), code)
    carry_out(table, seat, code)


def make_unseen_kong(table: pointer[Table]) -> cython.void:
    player = address(table.players[table.turn])
    log_entry(table, EntryKind.MADE_UNSEEN_KONG, table.turn, NO_TILE)
    player.unknown -= COPIES
    player.unseen_kongs += 1
    table.kong_follows_kong = table.luck & WinFlag.ON_KONG_TILE != 0
    replace_kong(table)


def deal_unknown(table: pointer[Table], generator: pointer[Generator]) -> cython.bint:
    """Fill the hidden hands and the wall at random. False if no tiles fit the concealed kongs."""
    pool = declare("unsigned char[144]")
    for seat in range(SEAT_COUNT):
        player = address(table.players[seat])
        _name_flowers(table, player, generator)
        while player.unseen_kongs:
            player.unseen_kongs -= 1
            kind: cython.int = _pick_whole_kind(table, generator)
            if kind == NO_TILE:
                return False
            add_meld(address(player.holding), GroupKind.HIDDEN_KONG, kind)
    if not _fill_announced_kong(table, generator):
        return False
    count: cython.int = 0
    for tile in range(KINDS):
        for _ in range(spare_copies(table, tile)):
            pool[count] = tile
            count += 1
    shuffle(generator, pool, count)
    for seat in range(SEAT_COUNT):
        if table.players[seat].hidden:
            if count < table.players[seat].unknown:
                return False
            count -= table.players[seat].unknown
            _keep_suit_out(table, seat, pool, count, generator)
            _fill_hand(table, seat, pool, count)
    for number in range(table.rules.flowers):
        if not has(table.flowers_shown, number) and not (
            table.phase == Phase.SHOWING_FLOWER and table.tile == KINDS + number
        ):
            pool[count] = KINDS + number
            count += 1
    shuffle(generator, pool, count)
    for seat in range(SEAT_COUNT):
        for place in range(table.walls[seat].head, table.walls[seat].tail):
            if not count:
                return False
            count -= 1
            table.tiles[place] = pool[count]
    cast_exchange(table, generator)
    _resume(table)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _keep_suit_out(
    table: pointer[Table],
    seat: SeatIndex,
    pool: cython.p_uchar,
    first: cython.int,
    generator: pointer[Generator],
) -> cython.void:
    """One who has discarded another suit, or has won, holds none of the missing one."""
    player, missing = address(table.players[seat]), missing_kinds(table.missing[seat])
    if not missing or not (player.discarded & ~missing or has(table.gone, seat)):
        return
    spare: cython.int = 0
    for place in range(first + _has_drawn(table, seat), first + player.unknown):
        while has(missing, pool[place]) and spare < first:
            pool[place], pool[spare] = pool[spare], pool[place]
            spare += 1
    shuffle(generator, pool, first)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _name_flowers(
    table: pointer[Table], player: pointer[Player], generator: pointer[Generator]
) -> cython.void:
    unnamed: Mask = (bit(table.rules.flowers) - 1) & ~table.flowers_shown
    while unnamed and count_bits(player.flowers) < player.flower_count:
        flower: Mask = bit(_pick(unnamed, generator))
        player.flowers |= flower
        table.flowers_shown |= flower
        unnamed &= ~flower


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pick(members: Mask, generator: pointer[Generator]) -> cython.int:
    for _ in range(random_below(generator, count_bits(members))):
        members &= members - 1
    return lowest_bit(members)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pick_whole_kind(table: pointer[Table], generator: pointer[Generator]) -> cython.int:
    kinds: Mask = 0
    for tile in range(KINDS):
        if spare_copies(table, tile) == COPIES:
            kinds |= bit(tile)
    return _pick(kinds, generator) if kinds else NO_TILE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill_announced_kong(table: pointer[Table], generator: pointer[Generator]) -> cython.bint:
    player = address(table.players[table.turn])
    announced: cython.bint = action_family(table.offered_by) == Do.CONCEALED_KONG
    if not (player.hidden and announced and table.phase == Phase.CLAIMING):
        return True
    if table.tile == NO_TILE:
        table.tile = _pick_whole_kind(table, generator)
        if table.tile == NO_TILE:
            return False
        table.offered_by = Do.CONCEALED_KONG + table.tile
    if not player.holding.size:
        reveal_for(player, table.offered_by)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill_hand(
    table: pointer[Table], seat: SeatIndex, pool: cython.p_uchar, first: cython.int
) -> cython.void:
    player = address(table.players[seat])
    holding = address(player.holding)
    has_drawn: cython.bint = _has_drawn(table, seat)
    table.dealt_again |= table.gone & bit(seat)
    player.hidden = False
    for place in range(first + has_drawn, first + player.unknown):
        add_tile(holding, pool[place])
    player.unknown = 0
    if holding.size % 3 == 1:
        note_waits(table, seat)
    if has_drawn:
        table.tile = pool[first]
        add_tile(holding, table.tile)
    if table.phase == Phase.CLAIMING:
        table.pending = table.pending & ~bit(seat) | list_claim_choices(table, seat) << seat
    elif table.phase == Phase.OPENING:
        table.pending |= bit(seat)
        list_opening_choices(table, seat)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_drawn(table: pointer[Table], seat: SeatIndex) -> cython.bint:
    """Whether it is the seat's turn, and that began with a draw."""
    if seat != table.turn or table.phase not in (Phase.TAKING_TURN, Phase.OPENING):
        return False
    for index in range(table.entry_count - 1, -1, -1):
        entry: Entry = table.entries[index]
        is_aside: cython.bint = entry.kind in (EntryKind.FOULED, EntryKind.SET_EXCHANGE)
        if not is_aside and not (entry.kind == EntryKind.ACTED and entry.value >= Do.GIVE):
            return entry.kind == EntryKind.DREW
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _resume(table: pointer[Table]) -> cython.void:
    table.following = False
    if table.phase == Phase.DRAWING:
        begin_draw(table, table.turn, table.luck)
    elif table.phase == Phase.SHOWING_FLOWER:
        show_flower(table)
    elif table.phase == Phase.TAKING_TURN:
        list_turn_choices(table)
    elif table.phase == Phase.CLAIMING and not table.pending:
        close_claims(table)


def count_seen(table: pointer[Table], seat: SeatIndex, seen: cython.p_uchar) -> cython.void:
    """The copies visible outside a seat's own hand and melds, the tile on offer aside."""
    holding = address(table.players[seat].holding)
    for tile in range(KINDS):
        seen[tile] = max(table.shown[tile] - holding.melded[tile], 0)
    if table.phase == Phase.CLAIMING and table.tile < KINDS and seen[table.tile]:
        seen[table.tile] -= 1
