"""Writes what one seat can see as planes of 4 x 9 zeros and ones. docs/learning.md lists them.

It reads whole tables too, for speed, so it must touch nothing that `hide_from` erases.
"""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, KINDS, RANKS, SEAT_COUNT
from cython.cimports.tingpai.layout import ActionCode, Group, GroupKind, Mask, SeatIndex, TileIndex
from cython.cimports.tingpai.layout import count_bits, has, lowest_bit, suit_mask
from cython.cimports.tingpai.nets.layout import CELLS, FULL_PLANE_COUNT, KIT_HAND_PLANES
from cython.cimports.tingpai.nets.layout import KIT_PLANE_COUNT, PLANES_A_PLAYER, RIVER_LENGTH
from cython.cimports.tingpai.nets.layout import HIDDEN_PLANE_COUNT, NEXT_TILES, Encoding, Plane
from cython.cimports.tingpai.nets.layout import PlayerPlane
from cython.cimports.tingpai.rules.layout import ACTION_COUNT, Do, WinFlag
from cython.cimports.tingpai.table.game import Game, View
from cython.cimports.tingpai.table.layout import FLOWER_KINDS, MAX_ENTRIES, Entry, EntryKind, Phase
from cython.cimports.tingpai.table.layout import Player, Table
from cython.cimports.tingpai.table.options import may_act
from cython.cimports.tingpai.table.wall import own_draws_left, wall_of
from cython.cimports.tingpai.nets.layout import WIDE_PLANE_COUNT, WidePlane
from cython.cimports.tingpai.rules.layout import EXCHANGED, missing_kinds
from cython.cimports.tingpai.table.ledger import kong_income


WHOLE_PLANES = FULL_PLANE_COUNT + HIDDEN_PLANE_COUNT
_DRAWS_STEPS = declare("int[8]", [1, 2, 3, 4, 6, 8, 12, 16])


def state_bytes(view: View, planes: int) -> bytearray:
    if view is None:
        raise TypeError("expected a View")
    encoding = declare(Encoding)
    _set_planes(address(encoding), planes)
    state: Any = bytearray(encoding.state_size)
    write_state(address(encoding), address(view.table), view.viewer, state)
    written: bytearray = state
    return written


def whole_bytes(game: Game, seat: cython.int) -> bytearray:
    if game is None or not 0 <= seat < SEAT_COUNT:
        raise TypeError("expected a Game and a seat")
    state: Any = bytearray(CELLS * WHOLE_PLANES)
    write_whole(address(game.table), seat, state)
    written: bytearray = state
    return written


def write_whole(table: pointer[Table], seat: SeatIndex, out: cython.p_uchar) -> cython.void:
    """The planes of `full-1`, and then what they hide. This alone is for critics, not players."""
    encoding = declare(Encoding)
    encoding.planes = FULL_PLANE_COUNT
    encoding.state_size = CELLS * (FULL_PLANE_COUNT + HIDDEN_PLANE_COUNT)
    write_state(address(encoding), table, seat, out)
    plane: cython.int = FULL_PLANE_COUNT
    for turns in range(1, SEAT_COUNT):
        holding = address(table.players[(seat + turns) % SEAT_COUNT].holding)
        for copies in range(COPIES):
            _mark_each(out, plane + copies, holding.more_than[copies])
        plane += COPIES
    for owner in range(SEAT_COUNT):
        for place in range(table.walls[owner].head, table.walls[owner].tail):
            if table.tiles[place] < KINDS:
                _count_up(out, plane, COPIES, table.tiles[place])
    for ahead in range(NEXT_TILES):
        wall = wall_of(table, (table.turn + 1 + ahead) % SEAT_COUNT)
        place = wall.head + (ahead // SEAT_COUNT if table.rules.play.wall_per_seat else ahead)
        if place < wall.tail and table.tiles[place] < KINDS:
            _mark(out, plane + COPIES + ahead, table.tiles[place])


def fill_encoding(encoding: pointer[Encoding], encoder: Any, rules: Any) -> cython.int:
    _set_planes(encoding, encoder.planes)
    encoding.action_count = encoder.action_count(rules)
    for index in range(min(len(encoder.actions), ACTION_COUNT)):
        code: ActionCode = encoder.actions[index].code
        if not (0 <= code < ACTION_COUNT and (code < Do.DECLARE) == (index < Do.DECLARE)):
            raise ValueError("declarations must come last among an encoder's actions")
        encoding.codes[index] = code
        encoding.indices[code] = index
    return 0


@cython.cfunc
def _set_planes(encoding: pointer[Encoding], planes: cython.int) -> cython.int:
    known: cython.bint = planes in (KIT_PLANE_COUNT, FULL_PLANE_COUNT, WIDE_PLANE_COUNT)
    encoding.planes = planes
    encoding.state_size = CELLS * planes if known else 0
    if not known:
        raise ValueError(f"no encoder has {planes} planes")
    return 0


def write_state(
    encoding: pointer[Encoding], table: pointer[Table], seat: SeatIndex, out: cython.p_uchar
) -> cython.void:
    memset(out, 0, encoding.state_size)
    if encoding.planes == KIT_PLANE_COUNT:
        _write_kit(table, seat, out)
        return
    _write_own(table, seat, out)
    _write_offer(table, seat, out)
    for turns in range(SEAT_COUNT):
        _write_player(
            address(table.players[(seat + turns) % SEAT_COUNT]),
            turns == 0 or table.rules.play.concealed_kong_shown,
            cython.cast(
                cython.p_uchar,
                address(out[CELLS * (Plane.PLAYER_PLANES + PLANES_A_PLAYER * turns)]),
            ),
        )
    _write_rivers(table, seat, out)
    if encoding.planes == WIDE_PLANE_COUNT:
        _write_wide(table, seat, out)


def write_mask(
    encoding: pointer[Encoding], table: pointer[Table], seat: SeatIndex, out: cython.p_uchar
) -> cython.void:
    memset(out, 0, encoding.action_count)
    choices = address(table.players[seat].choices)
    for index in range(choices.size if may_act(table, seat) else 0):
        out[encoding.indices[choices.codes[index]]] = 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_kit(table: pointer[Table], seat: SeatIndex, out: cython.p_uchar) -> cython.void:
    _mark(out, 0, FIRST_HONOUR + seat)
    _mark(out, 1, FIRST_HONOUR + table.round)
    for copies in range(COPIES):
        _mark_each(out, KIT_HAND_PLANES + copies, table.players[seat].holding.more_than[copies])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_own(table: pointer[Table], seat: SeatIndex, out: cython.p_uchar) -> cython.void:
    holding = address(table.players[seat].holding)
    held = declare("unsigned char[36]")
    unseen = declare("unsigned char[36]")
    memset(held, 0, CELLS)
    memset(unseen, 0, CELLS)
    for tile in range(KINDS):
        in_play: cython.int = has(table.rules.shapes.kinds, tile)
        held[_cell(tile)] = holding.loose[tile]
        unseen[_cell(tile)] = in_play * max(COPIES - table.shown[tile] - holding.loose[tile], 0)
        out[CELLS * Plane.IN_PLAY_PLANE + _cell(tile)] = in_play
    for index in range(holding.meld_count):
        if holding.melds[index].kind == GroupKind.HIDDEN_KONG:
            unseen[_cell(holding.melds[index].tile)] = 0
    for copies in range(COPIES):
        for cell in range(CELLS):
            out[CELLS * (Plane.HAND_PLANES + copies) + cell] = held[cell] > copies
            out[CELLS * (Plane.UNSEEN_PLANES + copies) + cell] = unseen[cell] > copies
    _mark(out, Plane.WIND_PLANES, FIRST_HONOUR + seat)
    _mark(out, Plane.WIND_PLANES + 1, FIRST_HONOUR + table.round)
    draws: cython.int = own_draws_left(table, seat)
    for step in range(Plane.OWN_TURN_PLANE - Plane.DRAWS_PLANES):
        if draws >= _DRAWS_STEPS[step]:
            memset(address(out[CELLS * (Plane.DRAWS_PLANES + step)]), 1, CELLS)
    if table.phase == Phase.TAKING_TURN and table.turn == seat:
        memset(address(out[CELLS * Plane.OWN_TURN_PLANE]), 1, CELLS)
        if table.tile < KINDS:
            _mark(out, Plane.DRAWN_PLANE, table.tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_wide(table: pointer[Table], seat: SeatIndex, out: cython.p_uchar) -> cython.void:
    opening = address(table.opening)
    for turns in range(SEAT_COUNT):
        other: SeatIndex = (seat + turns) % SEAT_COUNT
        _mark_each(out, WidePlane.MISSING_PLANES + turns, missing_kinds(table.missing[other]))
        _flag(out, WidePlane.GONE_PLANES + turns, has(table.gone, other))
    for place in range(opening.given_count[seat]):
        _count_up(out, WidePlane.GIVEN_PLANES, EXCHANGED, opening.given[seat][place])
    for index in range(table.entry_count if opening.has_exchanged else 0):
        entry: Entry = table.entries[index]
        is_gift: cython.bint = entry.kind == EntryKind.ACTED and Do.GIVE <= entry.value < Do.MISS
        if is_gift and (entry.seat + opening.turns) % SEAT_COUNT == seat:
            _count_up(out, WidePlane.RECEIVED_PLANES, EXCHANGED, entry.value - Do.GIVE)
    is_exchanging: cython.bint = table.rules.play.exchange != 0 and not opening.has_exchanged
    _flag(out, WidePlane.NAMING_PLANE - is_exchanging, table.phase == Phase.OPENING)
    for total in range(WidePlane.INCOME_PLANE - WidePlane.PASSED_PLANES):
        _flag(out, WidePlane.PASSED_PLANES + total, table.passed_total[seat] > total)
    _flag(out, WidePlane.INCOME_PLANE, kong_income(table, seat, 0) > 0)
    _flag(out, WidePlane.FRESH_INCOME_PLANE, kong_income(table, seat, table.ledger.fresh) > 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flag(out: cython.p_uchar, plane: cython.int, is_set: cython.bint) -> cython.void:
    memset(address(out[CELLS * plane]), is_set != 0, CELLS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_offer(table: pointer[Table], seat: SeatIndex, out: cython.p_uchar) -> cython.void:
    """Only for a seat that may answer: to any other it would show that somebody is being asked."""
    if table.phase != Phase.CLAIMING or not has(table.pending, seat) or table.tile >= KINDS:
        return
    _mark(out, Plane.OFFER_PLANES + (table.turn - seat + SEAT_COUNT - 1) % SEAT_COUNT, table.tile)
    if table.luck & WinFlag.ON_KONG_TILE:
        _mark(out, Plane.ROBBING_PLANE, table.tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_player(
    player: pointer[Player], shows_kongs: cython.bint, out: cython.p_uchar
) -> cython.void:
    unseen_kongs: cython.int = player.unseen_kongs
    for index in range(player.holding.meld_count):
        meld: Group = player.holding.melds[index]
        if meld.kind == GroupKind.CHOW:
            # The middle tile names a chow, because the mirror keeps it in the middle.
            _count_up(
                out,
                PlayerPlane.CHOW_PLANES,
                PlayerPlane.PUNG_PLANE - PlayerPlane.CHOW_PLANES,
                meld.tile + 1,
            )
            for tile in range(meld.tile, meld.tile + 3):
                _count_up(out, PlayerPlane.MELDED_PLANES, COPIES, tile)
        elif meld.kind == GroupKind.HIDDEN_KONG and not shows_kongs:
            unseen_kongs += 1
        else:
            _mark(out, PlayerPlane.PUNG_PLANE + meld.kind - GroupKind.PUNG, meld.tile)
            for _ in range(3 if meld.kind == GroupKind.PUNG else COPIES):
                _count_up(out, PlayerPlane.MELDED_PLANES, COPIES, meld.tile)
    # These go in the honours' row, which no symmetry moves.
    for kong in range(unseen_kongs):
        out[CELLS * PlayerPlane.CONCEALED_KONG_PLANE + FIRST_HONOUR + kong] = 1
    unnamed: cython.int = player.flower_count - count_bits(player.flowers)
    for flower in range(FLOWER_KINDS if player.flower_count else 0):
        named: cython.bint = has(player.flowers, flower)
        out[CELLS * PlayerPlane.FLOWER_PLANE + FIRST_HONOUR + flower] = named or unnamed > 0
        unnamed -= not named
    out[CELLS * PlayerPlane.FLOWER_PLANE + CELLS - 1] = player.status & WinFlag.WAS_DECLARED != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_rivers(table: pointer[Table], seat: SeatIndex, out: cython.p_uchar) -> cython.void:
    """The discards are picked out first, without branches, which the processor would misjudge."""
    discards = declare(Entry[MAX_ENTRIES])
    later = declare("unsigned char[4]")
    copies = declare("unsigned char[4][34]")
    size: cython.int = 0
    for index in range(table.entry_count):
        entry: Entry = table.entries[index]
        discards[size] = entry
        size += (entry.kind == EntryKind.ACTED) & (
            (entry.value < Do.WIN) | (entry.value >= Do.DECLARE) & (entry.value < Do.GIVE)
        )
    memset(later, 0, cython.sizeof(later))
    memset(copies, 0, cython.sizeof(copies))
    for index in range(size - 1, -1, -1):
        entry = discards[index]
        tile: TileIndex = entry.value - (Do.DISCARD if entry.value < Do.WIN else Do.DECLARE)
        turns: cython.int = (entry.seat - seat) & (SEAT_COUNT - 1)
        first: cython.int = Plane.PLAYER_PLANES + PLANES_A_PLAYER * turns
        _mark(
            out, first + PlayerPlane.DISCARDED_PLANES + min(copies[turns][tile], COPIES - 1), tile
        )
        if later[turns] < RIVER_LENGTH:
            _mark(out, first + PlayerPlane.RIVER_PLANES + later[turns], tile)
        copies[turns][tile] += 1
        later[turns] += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark(out: cython.p_uchar, plane: cython.int, tile: TileIndex) -> cython.void:
    out[CELLS * plane + _cell(tile)] = 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark_each(out: cython.p_uchar, plane: cython.int, kinds: Mask) -> cython.void:
    while kinds:
        _mark(out, plane, lowest_bit(kinds))
        kinds &= kinds - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count_up(
    out: cython.p_uchar, plane: cython.int, planes: cython.int, tile: TileIndex
) -> cython.void:
    """Add one to a count that is held as "at least 1", "at least 2", and so on."""
    cell: cython.int = CELLS * plane + _cell(tile)
    for count in range(planes - 1, 0, -1):
        out[cell + CELLS * count] = out[cell + CELLS * (count - 1)]
    out[cell] = 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _cell(tile: TileIndex) -> cython.int:
    """Bamboo comes before dots in the rows, and after them in the engine."""
    return tile + RANKS * (has(suit_mask(1), tile) - has(suit_mask(2), tile))
