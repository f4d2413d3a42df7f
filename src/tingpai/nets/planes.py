"""Writes what one seat can see as planes of 4 x 9 zeros and ones. docs/learning.md lists them.

It reads whole tables too, for speed, so it must touch nothing that `hide_from` erases.
"""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.nets.layout import *
    from tingpai.table.game import View
    from tingpai.table.options import *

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


def fill_encoding(encoding: pointer[Encoding], encoder: Any, rules: Any) -> cython.int:
    _set_planes(encoding, encoder.planes)
    encoding.action_count = ACTION_COUNT if rules.play.ready_declaration else DO_DECLARE
    for index in range(ACTION_COUNT):
        code: cython.int = encoder.actions[index].code
        if not (0 <= code < ACTION_COUNT and (code < DO_DECLARE) == (index < DO_DECLARE)):
            raise ValueError("declarations must come last among an encoder's actions")
        encoding.codes[index] = code
        encoding.indices[code] = index
    return 0


def _set_planes(encoding: pointer[Encoding], planes: cython.int) -> cython.int:
    known: cython.bint = planes in (KIT_PLANE_COUNT, FULL_PLANE_COUNT)
    encoding.planes = planes
    encoding.state_size = CELLS * planes if known else 0
    if not known:
        raise ValueError(f"no encoder has {planes} planes")
    return 0


def write_state(
    encoding: pointer[Encoding], table: pointer[Table], seat: cython.int, out: cython.p_uchar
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
            turns == 0,
            cython.cast(
                cython.p_uchar, address(out[CELLS * (PLAYER_PLANES + PLANES_A_PLAYER * turns)])
            ),
        )
    _write_rivers(table, seat, out)


def write_mask(
    encoding: pointer[Encoding], table: pointer[Table], seat: cython.int, out: cython.p_uchar
) -> cython.void:
    memset(out, 0, encoding.action_count)
    choices = address(table.players[seat].choices)
    for index in range(choices.size if may_act(table, seat) else 0):
        out[encoding.indices[choices.codes[index]]] = 1


def _write_kit(table: pointer[Table], seat: cython.int, out: cython.p_uchar) -> cython.void:
    _mark(out, 0, FIRST_HONOUR + seat)
    _mark(out, 1, FIRST_HONOUR + table.round)
    for copies in range(COPIES):
        _mark_each(out, KIT_HAND_PLANES + copies, table.players[seat].holding.more_than[copies])


def _write_own(table: pointer[Table], seat: cython.int, out: cython.p_uchar) -> cython.void:
    holding = address(table.players[seat].holding)
    held = declare("unsigned char[36]")
    unseen = declare("unsigned char[36]")
    memset(held, 0, CELLS)
    memset(unseen, 0, CELLS)
    for tile in range(KINDS):
        in_play: cython.int = has(table.rules.shapes.kinds, tile)
        held[_cell(tile)] = holding.loose[tile]
        unseen[_cell(tile)] = in_play * max(COPIES - table.shown[tile] - holding.loose[tile], 0)
        out[CELLS * IN_PLAY_PLANE + _cell(tile)] = in_play
    for index in range(holding.meld_count):
        if holding.melds[index].kind == HIDDEN_KONG:
            unseen[_cell(holding.melds[index].tile)] = 0
    for copies in range(COPIES):
        for cell in range(CELLS):
            out[CELLS * (HAND_PLANES + copies) + cell] = held[cell] > copies
            out[CELLS * (UNSEEN_PLANES + copies) + cell] = unseen[cell] > copies
    _mark(out, WIND_PLANES, FIRST_HONOUR + seat)
    _mark(out, WIND_PLANES + 1, FIRST_HONOUR + table.round)
    draws: cython.int = own_draws_left(table, seat)
    for step in range(OWN_TURN_PLANE - DRAWS_PLANES):
        if draws >= _DRAWS_STEPS[step]:
            memset(address(out[CELLS * (DRAWS_PLANES + step)]), 1, CELLS)
    if table.phase == TAKING_TURN and table.turn == seat:
        memset(address(out[CELLS * OWN_TURN_PLANE]), 1, CELLS)
        if table.tile < KINDS:
            _mark(out, DRAWN_PLANE, table.tile)


def _write_offer(table: pointer[Table], seat: cython.int, out: cython.p_uchar) -> cython.void:
    """Only for a seat that may answer: to any other it would show that somebody is being asked."""
    if table.phase != CLAIMING or not has(table.pending, seat) or table.tile >= KINDS:
        return
    _mark(out, OFFER_PLANES + (table.turn - seat + SEAT_COUNT - 1) % SEAT_COUNT, table.tile)
    if table.luck & ON_KONG_TILE:
        _mark(out, ROBBING_PLANE, table.tile)


def _write_player(player: pointer[Player], own: cython.bint, out: cython.p_uchar) -> cython.void:
    unseen_kongs: cython.int = player.unseen_kongs
    for index in range(player.holding.meld_count):
        meld: Group = player.holding.melds[index]
        if meld.kind == CHOW:
            # The middle tile names a chow, because the mirror keeps it in the middle.
            _count_up(out, CHOW_PLANES, PUNG_PLANE - CHOW_PLANES, meld.tile + 1)
            for tile in range(meld.tile, meld.tile + 3):
                _count_up(out, MELDED_PLANES, COPIES, tile)
        elif meld.kind == HIDDEN_KONG and not own:
            unseen_kongs += 1
        else:
            _mark(out, PUNG_PLANE + meld.kind - PUNG, meld.tile)
            for _ in range(3 if meld.kind == PUNG else COPIES):
                _count_up(out, MELDED_PLANES, COPIES, meld.tile)
    # These go in the honours' row, which no symmetry moves.
    for kong in range(unseen_kongs):
        out[CELLS * CONCEALED_KONG_PLANE + FIRST_HONOUR + kong] = 1
    unnamed: cython.int = player.flower_count - count_bits(player.flowers)
    for flower in range(FLOWER_KINDS if player.flower_count else 0):
        named: cython.bint = has(player.flowers, flower)
        out[CELLS * FLOWER_PLANE + FIRST_HONOUR + flower] = named or unnamed > 0
        unnamed -= not named
    out[CELLS * FLOWER_PLANE + CELLS - 1] = player.status & WAS_DECLARED != 0


def _write_rivers(table: pointer[Table], seat: cython.int, out: cython.p_uchar) -> cython.void:
    """The discards are picked out first, without branches, which the processor would misjudge."""
    discards = declare(Entry[MAX_ENTRIES])
    later = declare("unsigned char[4]")
    copies = declare("unsigned char[4][34]")
    size: cython.int = 0
    for index in range(table.entry_count):
        entry: Entry = table.entries[index]
        discards[size] = entry
        size += (entry.kind == ACTED) & ((entry.value < DO_WIN) | (entry.value >= DO_DECLARE))
    memset(later, 0, cython.sizeof(later))
    memset(copies, 0, cython.sizeof(copies))
    for index in range(size - 1, -1, -1):
        entry = discards[index]
        tile: cython.int = entry.value - (DO_DISCARD if entry.value < DO_WIN else DO_DECLARE)
        turns: cython.int = (entry.seat - seat) & (SEAT_COUNT - 1)
        first: cython.int = PLAYER_PLANES + PLANES_A_PLAYER * turns
        _mark(out, first + DISCARDED_PLANES + min(copies[turns][tile], COPIES - 1), tile)
        if later[turns] < RIVER_LENGTH:
            _mark(out, first + RIVER_PLANES + later[turns], tile)
        copies[turns][tile] += 1
        later[turns] += 1


def _mark(out: cython.p_uchar, plane: cython.int, tile: cython.int) -> cython.void:
    out[CELLS * plane + _cell(tile)] = 1


def _mark_each(out: cython.p_uchar, plane: cython.int, kinds: Mask) -> cython.void:
    while kinds:
        _mark(out, plane, lowest_bit(kinds))
        kinds &= kinds - 1


def _count_up(
    out: cython.p_uchar, plane: cython.int, planes: cython.int, tile: cython.int
) -> cython.void:
    """Add one to a count that is held as "at least 1", "at least 2", and so on."""
    cell: cython.int = CELLS * plane + _cell(tile)
    for count in range(planes - 1, 0, -1):
        out[cell + CELLS * count] = out[cell + CELLS * (count - 1)]
    out[cell] = 1


def _cell(tile: cython.int) -> cython.int:
    """Bamboo comes before dots in the rows, and after them in the engine."""
    return tile + RANKS * (has(suit_mask(1), tile) - has(suit_mask(2), tile))
