"""Reads each opponent from what lies open: is it ready, on what, for how much, and what it holds.

The table is a view, so nothing here can reach a hidden tile.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.analysis.master.layout import *
    from tingpai.nets.dense import *
    from tingpai.rules.combinations import pattern_of_three
    from tingpai.table.options import *


def read_rivals(
    reader: pointer[Reader],
    table: pointer[Table],
    position: pointer[Position],
    danger: pointer[Danger],
) -> cython.void:
    unseen: cython.p_uchar = danger.unseen
    holding = address(position.holding)
    for tile in range(KINDS):
        gone: cython.int = position.seen[tile] + holding.loose[tile] + holding.melded[tile]
        gone += table.phase == CLAIMING and tile == table.tile
        unseen[tile] = max(COPIES * has(table.rules.shapes.kinds, tile) - gone, 0)
    for side in range(RIVALS):
        rival = address(danger.rivals[side])
        player = address(table.players[(position.situation.seat + 1 + side) % SEAT_COUNT])
        rival.melds = player.holding.meld_count + player.unseen_kongs
        _describe_rival(table, position, unseen, side, rival.inputs)
        _run_reader(reader, rival)
        # The rules settle these.
        for tile in range(KINDS):
            sacred: cython.bint = table.rules.play.sacred_tile or table.rules.play.sacred_waits
            no_wait: cython.bint = tile >= FIRST_HONOUR and not unseen[tile] and rival.melds > 0
            if player.dead or no_wait or (sacred and has(player.discarded, tile)):
                rival.deal_in[tile] = 0
    _combine_rivals(danger, unseen)


def _describe_rival(
    table: pointer[Table],
    position: pointer[Position],
    unseen: cython.p_uchar,
    side: cython.int,
    inputs: cython.p_uchar,
) -> cython.void:
    seat: cython.int = (position.situation.seat + 1 + side) % SEAT_COUNT
    player = address(table.players[seat])
    memset(inputs, 0, READER_INPUTS)
    inputs[MELD_COUNT + min(player.holding.meld_count + player.unseen_kongs, MAX_SETS)] = FULL
    inputs[UNSEEN_KONGS] = FULL * player.unseen_kongs
    inputs[RIVAL_SEAT + seat] = inputs[ROUND_WIND + table.round] = FULL
    inputs[RIVAL_SIDE + side] = FULL
    inputs[HAS_DECLARED] = FULL * (player.status & WAS_DECLARED != 0)
    inputs[FLOWER_COUNT] = player.flower_count
    inputs[OWN_FLOWERS] = FULL * count_bits(player.flowers >> seat & 0b10001)
    inputs[WALL_IS_SHORT] = FULL * (position.draws == 0)
    inputs[STREAK] = min(table.streak, 8)
    for index in range(player.holding.meld_count):
        meld: Group = player.holding.melds[index]
        _note(
            inputs,
            CHOW_MIDDLE if meld.kind == CHOW else PUNGED,
            meld.tile + (meld.kind == CHOW),
            FULL,
        )
    _describe_aims(address(table.rules.scoring), address(player.holding), inputs)
    _describe_history(table, seat, inputs)
    _describe_tiles(table, seat, unseen, inputs)
    for tile in range(KINDS):
        _note(inputs, OWN_COPIES, tile, position.holding.loose[tile])
        _note(inputs, IS_OWN, tile, FULL * (position.holding.loose[tile] > 0))


def _describe_aims(
    scoring: pointer[Scoring], holding: pointer[Holding], inputs: cython.p_uchar
) -> cython.void:
    """The patterns that the melds point to. A network would need many games to find these."""
    wanted = declare(Group)
    types: Mask = 0
    for second in range(holding.meld_count):
        later: Group = holding.melds[second]
        types |= bit(type_of(later.tile))
        for first in range(second):
            earlier: Group = holding.melds[first]
            for third in range(second + 1, holding.meld_count):
                if _make_pattern(scoring, earlier, later, holding.melds[third]):
                    inputs[THREE_OF_A_PATTERN] = FULL
            span: cython.int = 3 if later.kind == CHOW else 1
            for tile in range(FIRST_HONOUR):
                wanted.kind, wanted.tile = later.kind, tile
                if tile % RANKS + span <= RANKS and _make_pattern(scoring, earlier, later, wanted):
                    inputs[TWO_OF_A_PATTERN] = FULL
                    for part in range(tile, tile + span):
                        _note(inputs, THIRD_SET, part, FULL)
    if inputs[THREE_OF_A_PATTERN]:
        memset(address(inputs[RIVAL_FACTS + KINDS * THIRD_SET]), 0, KINDS)
    if contains(scoring.enabled, Pattern.ALL_TYPES) and count_bits(types) == holding.meld_count:
        inputs[TYPES_MELDED] = holding.meld_count
        for tile in range(KINDS):
            _note(inputs, NEW_TYPE, tile, holding.meld_count * (not has(types, type_of(tile))))


def _make_pattern(
    scoring: pointer[Scoring], first: Group, second: Group, third: Group
) -> cython.bint:
    pattern: cython.int = pattern_of_three(first, second, third)
    return pattern >= 0 and contains(scoring.enabled, pattern)


def _describe_history(
    table: pointer[Table], seat: cython.int, inputs: cython.p_uchar
) -> cython.void:
    """Go back through the hand, from the latest event."""
    total: cython.int = 0
    for index in range(table.entry_count):
        entry: Entry = table.entries[index]
        family: cython.int = action_family(entry.value) if entry.kind == ACTED else DO_PASS
        total += entry.seat == seat and family in (DO_DISCARD, DO_DECLARE)
    for step in range(min(total, DISCARD_STEPS)):
        inputs[DISCARD_COUNT + step] = FULL // 2
    age: cython.int = 0
    since_meld: cython.bint = table.players[seat].holding.meld_count > 0
    for index in range(table.entry_count - 1, -1, -1):
        entry = table.entries[index]
        family = action_family(entry.value) if entry.kind == ACTED else DO_PASS
        tile: cython.int = action_tile(entry.value) if family != DO_PASS else 0
        if family in (DO_KONG, DO_PUNG, DO_CHOW):
            if entry.seat == seat and since_meld:
                _note(inputs, LAST_CLAIMED, tile, FULL)
                inputs[TURNS_SINCE_MELD] = min(age, 8)
                since_meld = False
        elif family not in (DO_DISCARD, DO_DECLARE):
            continue
        elif entry.seat == seat:
            plane: cython.int = LAST_DISCARD + age if age < 2 else RECENT_DISCARD + (age >= 4)
            _note(inputs, OPENING_DISCARD if total - age <= 3 and age >= 2 else plane, tile, FULL)
            _note(inputs, DISCARD_SINCE_MELD, tile, FULL * since_meld)
            _note(inputs, EVER_DISCARDED, tile, FULL)
            age += 1
        elif table.phase != CLAIMING or index < table.entry_count - 1:
            if age < 3:
                _note(inputs, PASSED_BEFORE if age else JUST_PASSED, tile, FULL // max(age, 1))
            if age < 5 and (entry.seat + 1) % SEAT_COUNT == seat:
                _note(inputs, NOT_CHOWED, tile, FULL)


def _describe_tiles(
    table: pointer[Table], seat: cython.int, unseen: cython.p_uchar, inputs: cython.p_uchar
) -> cython.void:
    for tile in range(KINDS):
        _note(inputs, UNSEEN_COPIES, tile, unseen[tile])
        _note(inputs, NONE_UNSEEN, tile, FULL * (unseen[tile] == 0))
        _note(inputs, THREE_SHOWN, tile, FULL * (table.shown[tile] >= COPIES - 1))
    for tile in range(FIRST_HONOUR, KINDS):
        _note(inputs, IS_HONOUR, tile, FULL)
        _note(inputs, SCORES_FOR_RIVAL, tile, FULL * is_value_honour(tile, seat, table.round))
    for tile in range(FIRST_HONOUR):
        below: cython.int = _beside(inputs, UNSEEN_COPIES, tile, -1)
        above: cython.int = _beside(inputs, UNSEEN_COPIES, tile, 1)
        _note(inputs, ROOM_BELOW, tile, min(below, _beside(inputs, UNSEEN_COPIES, tile, -2)))
        _note(inputs, ROOM_ABOVE, tile, min(above, _beside(inputs, UNSEEN_COPIES, tile, 2)))
        _note(inputs, ROOM_AROUND, tile, min(below, above))
        for step in range(1, 4):
            discarded: cython.int = _beside(inputs, EVER_DISCARDED, tile, -step)
            discarded += _beside(inputs, EVER_DISCARDED, tile, step)
            _note(inputs, DISCARD_ONE_AWAY + step - 1, tile, discarded // 2)
        _note(inputs, IS_OUTER, tile, max(tile % RANKS - 4, 4 - tile % RANKS))


def _note(
    inputs: cython.p_uchar, plane: cython.int, tile: cython.int, value: cython.int
) -> cython.void:
    inputs[RIVAL_FACTS + KINDS * plane + tile] = max(value, _noted(inputs, plane, tile))


def _noted(inputs: cython.p_uchar, plane: cython.int, tile: cython.int) -> cython.int:
    return inputs[RIVAL_FACTS + KINDS * plane + tile]


def _beside(
    inputs: cython.p_uchar, plane: cython.int, tile: cython.int, step: cython.int
) -> cython.int:
    return _noted(inputs, plane, tile + step) if 0 <= tile % RANKS + step < RANKS else 0


def _run_reader(reader: pointer[Reader], rival: pointer[Rival]) -> cython.void:
    """Layers that see the whole table give hints to a small network that every tile shares."""
    values = declare("float[TABLE_INPUTS]")
    first = declare("float[READER_FIRST]")
    second = declare("float[READER_SECOND]")
    hints = declare("float[READER_HINTS]")
    shared = declare("float[TILE_HIDDEN]")
    hidden = declare("float[TILE_HIDDEN]")
    outputs = declare("float[TILE_OUTPUTS]")
    for index in range(TABLE_INPUTS):
        values[index] = rival.inputs[index] * 0.25
    run_layer(address(reader.first), values, first, True)
    run_layer(address(reader.second), first, second, True)
    run_layer(address(reader.hints), second, hints, False)
    rival.ready = 1 if rival.inputs[HAS_DECLARED] else logistic(hints[0])
    rival.wins = logistic(hints[1])
    start_layer(address(reader.tile), shared)
    feed_layer(address(reader.tile), 0, SHARED_HINTS, hints, shared)
    for tile in range(KINDS):
        for hint in range(HINTS_A_TILE):
            values[hint] = hints[SHARED_HINTS + HINTS_A_TILE * tile + hint]
        for plane in range(TILE_PLANES):
            values[HINTS_A_TILE + plane] = _noted(rival.inputs, plane, tile) * 0.25
        hidden[:] = shared
        feed_layer(address(reader.tile), SHARED_HINTS, TILE_INPUTS - SHARED_HINTS, values, hidden)
        rectify_all(hidden, TILE_HIDDEN)
        run_layer(address(reader.verdict), hidden, outputs, False)
        rival.deal_in[tile] = rival.ready * logistic(outputs[WINS_ON_IT] + values[WINS_ON_IT])
        rival.cost[tile] = exp(min(outputs[COST_OF_IT], 4.0))
        rival.holds[tile] = logistic(outputs[HOLDS_IT] + values[HOLDS_IT])
        rival.discards[tile] = logistic(outputs[DISCARDS_IT] + values[DISCARDS_IT])


def _combine_rivals(danger: pointer[Danger], unseen: cython.p_uchar) -> cython.void:
    copies: cython.double = 1e-9
    in_wall: cython.double = 1e-9
    for tile in range(KINDS):
        safe: cython.double = 1
        held: cython.double = 0
        danger.loss[tile] = 0
        for side in range(RIVALS):
            rival = address(danger.rivals[side])
            danger.loss[tile] += safe * rival.deal_in[tile] * rival.cost[tile]
            safe *= 1 - rival.deal_in[tile]
            held += rival.holds[tile]
        danger.risk[tile] = 1 - safe
        danger.in_wall[tile] = max(1 - held, 0.05)
        copies += unseen[tile]
        in_wall += unseen[tile] * danger.in_wall[tile]
    for tile in range(KINDS):
        # A tile in a hand may yet be discarded, so it is not quite lost.
        danger.plenty[tile] = 0.25 + 0.75 * min(danger.in_wall[tile] * copies / in_wall, 3.0)


def type_of(tile: cython.int) -> cython.int:
    """The three suits, the winds and the dragons."""
    return tile // RANKS + (tile >= FIRST_DRAGON)


def is_value_honour(tile: cython.int, seat: cython.int, round: cython.int) -> cython.bint:
    return tile >= FIRST_DRAGON or tile - FIRST_HONOUR in (seat, round)
