"""Hidden tiles: removing them from a table, playing on without them, and dealing them afresh."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.table.flow import *
    from tingpai.table.layout import *


def hide_from(table: pointer[Table], viewer: cython.int) -> cython.void:
    """Erase all that the viewer cannot know, including who else can claim, and what they chose."""
    memset(table.tiles, NO_TILE, MAX_WALL)
    table.following = True
    for seat in range(SEAT_COUNT):
        if seat != viewer:
            _hide_player(address(table.players[seat]))
    kept: cython.int = 0
    for index in range(table.entry_count):
        entry: Entry = table.entries[index]
        if entry.seat != viewer:
            if entry.kind == WAS_OVERRULED:
                continue
            if entry.kind == DREW and (entry.value < KINDS or _was_kept(table, index)):
                entry.value = NO_TILE
            elif (
                entry.kind == ACTED
                and DO_CONCEALED_KONG <= entry.value < DO_ADDED_KONG
                and not _may_rob(table, viewer, index)
            ):
                entry.kind = MADE_UNSEEN_KONG
                entry.value = NO_TILE
        table.entries[kept] = entry
        kept += 1
    memset(address(table.entries[kept]), 0, (table.entry_count - kept) * cython.sizeof(Entry))
    table.entry_count = kept
    table.pending &= bit(viewer)
    table.asked_first = 0
    concealed_kong: cython.bint = action_family(table.offered_by) == DO_CONCEALED_KONG
    if table.turn != viewer and not table.pending and (table.phase != CLAIMING or concealed_kong):
        table.tile = NO_TILE
    if concealed_kong and table.tile == NO_TILE:
        table.offered_by = DO_CONCEALED_KONG


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _was_kept(table: pointer[Table], index: cython.int) -> cython.bint:
    """Whether the flower drawn at this entry stayed in the hand."""
    if index + 1 == table.entry_count:
        return False
    after: Entry = table.entries[index + 1]
    gone: cython.bint = after.kind in (SHOWED_FLOWER, DISCARDED_FLOWER)
    return after.kind != FOULED and not (gone and after.value == table.entries[index].value)


def _may_rob(table: pointer[Table], viewer: cython.int, index: cython.int) -> cython.bint:
    return table.phase == CLAIMING and has(table.pending, viewer) and index == table.entry_count - 1


def _hide_player(player: pointer[Player]) -> cython.void:
    held: Holding = player.holding
    clear_holding(address(player.holding))
    for index in range(held.meld_count):
        if held.melds[index].kind == HIDDEN_KONG:
            player.unseen_kongs += 1
        else:
            add_meld(address(player.holding), held.melds[index].kind, held.melds[index].tile)
    player.hidden = True
    player.unknown += held.size
    memset(player.dealt, NO_TILE, MAX_HAND)
    memset(address(player.choices), 0, cython.sizeof(Choices))
    player.waits = 0
    player.status &= WAS_DECLARED
    player.passed_win = False
    player.answer = DO_PASS


def known_copies(table: pointer[Table], tile: cython.int) -> cython.int:
    copies: cython.int = table.shown[tile]
    for seat in range(SEAT_COUNT):
        holding = address(table.players[seat].holding)
        copies += holding.loose[tile]
        for index in range(holding.meld_count):
            if holding.melds[index].kind == HIDDEN_KONG and holding.melds[index].tile == tile:
                copies += COPIES
    return copies


def spare_copies(table: pointer[Table], tile: cython.int) -> cython.int:
    """The copies of a playing tile that could be among the unknown ones."""
    return COPIES * has(table.rules.shapes.kinds, tile) - known_copies(table, tile)


def could_act(table: pointer[Table], seat: cython.int, code: cython.int) -> cython.bint:
    """Whether a hidden player might hold the tiles for an action. A win cannot be judged."""
    player = address(table.players[seat])
    family: cython.int = action_family(code)
    tile: cython.int = action_tile(code)
    if family in (DO_PASS, DO_WIN):
        return family == DO_PASS and table.phase == CLAIMING
    own_tiles: cython.int = copies_shown_by(code)
    if player.unknown <= own_tiles:
        return False
    if family == DO_CHOW:
        for other in range(chow_start(code), chow_start(code) + 3):
            if other != tile and spare_copies(table, other) < 1:
                return False
    elif spare_copies(table, tile) < own_tiles:
        return False
    if family in (DO_KONG, DO_PUNG, DO_CHOW):
        if table.phase != CLAIMING or tile != table.tile or not may_meld_offer(table):
            return False
        return family != DO_CHOW or (
            table.rules.claims.chows and seat == next_seat(table, table.turn)
        )
    if family == DO_ADDED_KONG and find_pung(address(player.holding), tile) < 0:
        return False
    return table.phase == TAKING_TURN


def carry_out_hidden(table: pointer[Table], seat: cython.int, code: cython.int) -> cython.void:
    if table.phase == TAKING_TURN:
        reveal_for(address(table.players[seat]), code)
    carry_out(table, seat, code)


def make_unseen_kong(table: pointer[Table]) -> cython.void:
    player = address(table.players[table.turn])
    log_entry(table, MADE_UNSEEN_KONG, table.turn, NO_TILE)
    player.unknown -= COPIES
    player.unseen_kongs += 1
    table.kong_follows_kong = table.luck & ON_KONG_TILE != 0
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
            add_meld(address(player.holding), HIDDEN_KONG, kind)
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
            _fill_hand(table, seat, pool, count)
    for number in range(table.rules.flowers):
        if not has(table.flowers_shown, number) and not (
            table.phase == SHOWING_FLOWER and table.tile == KINDS + number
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
    _resume(table)
    return True


def _name_flowers(
    table: pointer[Table], player: pointer[Player], generator: pointer[Generator]
) -> cython.void:
    unnamed: Mask = (bit(table.rules.flowers) - 1) & ~table.flowers_shown
    while unnamed and count_bits(player.flowers) < player.flower_count:
        flower: Mask = bit(_pick(unnamed, generator))
        player.flowers |= flower
        table.flowers_shown |= flower
        unnamed &= ~flower


def _pick(members: Mask, generator: pointer[Generator]) -> cython.int:
    for _ in range(random_below(generator, count_bits(members))):
        members &= members - 1
    return lowest_bit(members)


def _pick_whole_kind(table: pointer[Table], generator: pointer[Generator]) -> cython.int:
    kinds: Mask = 0
    for tile in range(KINDS):
        if spare_copies(table, tile) == COPIES:
            kinds |= bit(tile)
    return _pick(kinds, generator) if kinds else NO_TILE


def _fill_announced_kong(table: pointer[Table], generator: pointer[Generator]) -> cython.bint:
    player = address(table.players[table.turn])
    announced: cython.bint = action_family(table.offered_by) == DO_CONCEALED_KONG
    if not (player.hidden and announced and table.phase == CLAIMING):
        return True
    if table.tile == NO_TILE:
        table.tile = _pick_whole_kind(table, generator)
        if table.tile == NO_TILE:
            return False
        table.offered_by = DO_CONCEALED_KONG + table.tile
    if not player.holding.size:
        reveal_for(player, table.offered_by)
    return True


def _fill_hand(
    table: pointer[Table], seat: cython.int, pool: cython.p_uchar, first: cython.int
) -> cython.void:
    player = address(table.players[seat])
    holding = address(player.holding)
    has_drawn: cython.bint = (
        table.phase == TAKING_TURN and seat == table.turn and _last_entry_is_draw(table)
    )
    player.hidden = False
    for place in range(first + has_drawn, first + player.unknown):
        add_tile(holding, pool[place])
    player.unknown = 0
    if holding.size % 3 == 1:
        note_waits(table, seat)
    if has_drawn:
        table.tile = pool[first]
        add_tile(holding, table.tile)
    if table.phase == CLAIMING:
        table.pending = table.pending & ~bit(seat) | list_claim_choices(table, seat) << seat


def _last_entry_is_draw(table: pointer[Table]) -> cython.bint:
    index: cython.int = table.entry_count - 1
    while index > 0 and table.entries[index].kind == FOULED:
        index -= 1
    return table.entries[index].kind == DREW


def _resume(table: pointer[Table]) -> cython.void:
    table.following = False
    if table.phase == DRAWING:
        begin_draw(table, table.turn, table.luck)
    elif table.phase == SHOWING_FLOWER:
        show_flower(table)
    elif table.phase == TAKING_TURN:
        list_turn_choices(table)
    elif table.phase == CLAIMING and not table.pending:
        close_claims(table)


def count_seen(table: pointer[Table], seat: cython.int, seen: cython.p_uchar) -> cython.void:
    """The copies visible outside a seat's own hand and melds, the tile on offer aside."""
    holding = address(table.players[seat].holding)
    for tile in range(KINDS):
        seen[tile] = max(table.shown[tile] - holding.melded[tile], 0)
    if table.phase == CLAIMING and table.tile < KINDS and seen[table.tile]:
        seen[table.tile] -= 1
