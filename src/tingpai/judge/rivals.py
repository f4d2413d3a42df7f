"""Reads each opponent from what lies open: is it ready, on what, for how much, and what it holds.

The table is a view, so nothing here can reach a hidden tile.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.math import exp
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.judge.flushes import price_flush
from cython.cimports.tingpai.judge.layout import COST_OF_IT, DISCARDS_IT, DISCARD_COUNT
from cython.cimports.tingpai.judge.layout import DISCARD_STEPS, FLOWER_COUNT, FULL, HAS_DECLARED
from cython.cimports.tingpai.judge.layout import HINTS_A_TILE, HOLDS_IT, MELD_COUNT, OWN_FLOWERS
from cython.cimports.tingpai.judge.layout import READER_INPUTS, RIVALS, RIVAL_FACTS, RIVAL_SEAT
from cython.cimports.tingpai.judge.layout import RIVAL_SIDE, ROUND_WIND, SHARED_HINTS, STREAK
from cython.cimports.tingpai.judge.layout import TABLE_INPUTS, THREE_OF_A_PATTERN, TILE_HIDDEN
from cython.cimports.tingpai.judge.layout import TILE_INPUTS, TILE_PLANES, TURNS_SINCE_MELD
from cython.cimports.tingpai.judge.layout import TWO_OF_A_PATTERN, TYPES_MELDED, UNSEEN_KONGS
from cython.cimports.tingpai.judge.layout import WALL_IS_SHORT, WINS_ON_IT, Danger, Reader, Rival
from cython.cimports.tingpai.judge.layout import TilePlane
from cython.cimports.tingpai.layout import COPIES, FIRST_DRAGON, FIRST_HONOUR, KINDS, MAX_SETS
from cython.cimports.tingpai.layout import NO_TILE, RANKS, SEAT_COUNT, Group, GroupKind, Holding
from cython.cimports.tingpai.layout import Mask, SeatIndex, TileIndex, bit, count_bits, has
from cython.cimports.tingpai.nets.dense import feed_layer, log_odds, logistic, rectify_all
from cython.cimports.tingpai.nets.dense import run_layer, start_layer
from cython.cimports.tingpai.rules.layout import Do, Scoring, WinFlag, contains
from cython.cimports.tingpai.rules.moves import action_family, action_tile
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.scoring.combinations import pattern_of_three
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.table.layout import Entry, EntryKind, Phase, Table
from cython.cimports.tingpai.judge.layout import READER_FIRST, READER_HINTS, READER_SECOND  # noqa: F401
from cython.cimports.tingpai.judge.layout import TILE_OUTPUTS  # noqa: F401
from cython.cimports.tingpai.rules.layout import missing_kinds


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
        gone += table.phase == Phase.CLAIMING and tile == table.tile
        unseen[tile] = max(COPIES * has(table.rules.shapes.kinds, tile) - gone, 0)
    for side in range(RIVALS):
        rival = address(danger.rivals[side])
        seat: SeatIndex = (position.situation.seat + 1 + side) % SEAT_COUNT
        player = address(table.players[seat])
        rival.melds = player.holding.meld_count + player.unseen_kongs
        _describe_rival(table, position, unseen, side, rival.inputs)
        _run_reader(reader, rival)
        if player.holding.meld_count >= 3:
            price_flush(table, position.situation.seat, side, reader.unit, rival)
        # The rules settle these.
        is_safe: Mask = missing_kinds(table.missing[seat])
        if has(table.gone, seat):
            is_safe, rival.ready, rival.wins = table.rules.shapes.kinds, 0, 0
            memset(rival.discards, 0, cython.sizeof(rival.discards))
        for tile in range(KINDS):
            sacred: cython.bint = table.rules.play.sacred_tile or table.rules.play.sacred_waits
            no_wait: cython.bint = tile >= FIRST_HONOUR and not unseen[tile] and rival.melds > 0
            no_wait |= has(is_safe, tile)
            if player.dead or no_wait or (sacred and has(player.discarded, tile)):
                rival.deal_in[tile] = 0
    _combine_rivals(danger, unseen)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_rival(
    table: pointer[Table],
    position: pointer[Position],
    unseen: cython.p_uchar,
    side: cython.int,
    inputs: cython.p_uchar,
) -> cython.void:
    seat: SeatIndex = (position.situation.seat + 1 + side) % SEAT_COUNT
    player = address(table.players[seat])
    memset(inputs, 0, READER_INPUTS)
    inputs[MELD_COUNT + min(player.holding.meld_count + player.unseen_kongs, MAX_SETS)] = FULL
    inputs[UNSEEN_KONGS] = FULL * player.unseen_kongs
    inputs[RIVAL_SEAT + seat] = inputs[ROUND_WIND + table.round] = FULL
    inputs[RIVAL_SIDE + side] = FULL
    inputs[HAS_DECLARED] = FULL * (player.status & WinFlag.WAS_DECLARED != 0)
    inputs[FLOWER_COUNT] = player.flower_count
    inputs[OWN_FLOWERS] = FULL * count_bits(player.flowers >> seat & 0b10001)
    inputs[WALL_IS_SHORT] = FULL * (position.draws == 0)
    inputs[STREAK] = min(table.streak, 8)
    if table.missing[seat]:  # Nor have they flowers.
        inputs[FLOWER_COUNT] = FULL * count_bits(table.gone)
        inputs[OWN_FLOWERS] = FULL * (player.discarded & ~missing_kinds(table.missing[seat]) != 0)
    for index in range(player.holding.meld_count):
        meld: Group = player.holding.melds[index]
        _note(
            inputs,
            TilePlane.CHOW_MIDDLE if meld.kind == GroupKind.CHOW else TilePlane.PUNGED,
            meld.tile + (meld.kind == GroupKind.CHOW),
            FULL,
        )
    _describe_aims(address(table.rules.scoring), address(player.holding), inputs)
    _describe_history(table, seat, position.draws, inputs)
    _describe_tiles(table, seat, unseen, inputs)
    for tile in range(KINDS):
        _note(inputs, TilePlane.OWN_COPIES, tile, position.holding.loose[tile])
        _note(inputs, TilePlane.IS_OWN, tile, FULL * (position.holding.loose[tile] > 0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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
            span: cython.int = 3 if later.kind == GroupKind.CHOW else 1
            for tile in range(FIRST_HONOUR):
                wanted.kind, wanted.tile = later.kind, tile
                if tile % RANKS + span <= RANKS and _make_pattern(scoring, earlier, later, wanted):
                    inputs[TWO_OF_A_PATTERN] = FULL
                    for part in range(tile, tile + span):
                        _note(inputs, TilePlane.THIRD_SET, part, FULL)
    if inputs[THREE_OF_A_PATTERN]:
        memset(address(inputs[RIVAL_FACTS + KINDS * TilePlane.THIRD_SET]), 0, KINDS)
    if contains(scoring.enabled, Pattern.ALL_TYPES) and count_bits(types) == holding.meld_count:
        inputs[TYPES_MELDED] = holding.meld_count
        for tile in range(KINDS):
            _note(
                inputs,
                TilePlane.NEW_TYPE,
                tile,
                holding.meld_count * (not has(types, type_of(tile))),
            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _make_pattern(
    scoring: pointer[Scoring], first: Group, second: Group, third: Group
) -> cython.bint:
    pattern: cython.int = pattern_of_three(first, second, third)
    return pattern >= 0 and contains(scoring.enabled, pattern)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_history(
    table: pointer[Table], seat: SeatIndex, draws: cython.int, inputs: cython.p_uchar
) -> cython.void:
    """Go back through the hand, from the latest event."""
    total: cython.int = 0
    for index in range(table.entry_count):
        entry: Entry = table.entries[index]
        family: Do = action_family(entry.value) if entry.kind == EntryKind.ACTED else Do.PASS
        total += entry.seat == seat and family in (Do.DISCARD, Do.DECLARE)
    likely: cython.int = _likely_discards(table, seat, total, draws)
    for step in range(min(likely, DISCARD_STEPS)):
        inputs[DISCARD_COUNT + step] = FULL // 2
    # Discards that are left out are mostly the first ones, and those are mostly honours.
    for honour in range(FIRST_HONOUR, KINDS):
        if not has(table.players[seat].discarded, honour):
            share: cython.int = min(likely - total, 4) // 2
            _note(inputs, TilePlane.OPENING_DISCARD, honour, share // 2)
            _note(inputs, TilePlane.EVER_DISCARDED, honour, share)
    age: cython.int = 0
    since_meld: cython.bint = table.players[seat].holding.meld_count > 0
    for index in range(table.entry_count - 1, -1, -1):
        entry = table.entries[index]
        family = action_family(entry.value) if entry.kind == EntryKind.ACTED else Do.PASS
        tile: TileIndex = action_tile(entry.value) if family != Do.PASS else 0
        if family in (Do.KONG, Do.PUNG, Do.CHOW):
            if entry.seat == seat and since_meld:
                _note(inputs, TilePlane.LAST_CLAIMED, tile, FULL)
                inputs[TURNS_SINCE_MELD] = min(age, 8)
                since_meld = False
        elif family not in (Do.DISCARD, Do.DECLARE):
            continue
        elif entry.seat == seat:
            plane: cython.int = (
                TilePlane.LAST_DISCARD + age if age < 2 else TilePlane.RECENT_DISCARD + (age >= 4)
            )
            _note(
                inputs,
                TilePlane.OPENING_DISCARD if total - age <= 3 and age >= 2 else plane,
                tile,
                FULL,
            )
            _note(inputs, TilePlane.DISCARD_SINCE_MELD, tile, FULL * since_meld)
            _note(inputs, TilePlane.EVER_DISCARDED, tile, FULL)
            age += 1
        elif table.phase != Phase.CLAIMING or index < table.entry_count - 1:
            if age < 3:
                _note(
                    inputs,
                    TilePlane.PASSED_BEFORE if age else TilePlane.JUST_PASSED,
                    tile,
                    FULL // max(age, 1),
                )
            if age < 5 and (entry.seat + 1) % SEAT_COUNT == seat:
                _note(inputs, TilePlane.NOT_CHOWED, tile, FULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _likely_discards(
    table: pointer[Table], seat: SeatIndex, known: cython.int, draws: cython.int
) -> cython.int:
    """A described table, which has no deal, may leave out discards that must have been made."""
    for other in range(SEAT_COUNT):
        if table.players[other].dealt[0] != NO_TILE:
            return known
    tiles: cython.int = COPIES * count_bits(table.rules.shapes.kinds) - table.rules.play.dead_wall
    turns: cython.int = tiles // SEAT_COUNT - 3 * table.rules.shapes.sets - 2 - draws
    melds: cython.int = table.players[seat].holding.meld_count
    return max(turns, 3 * melds + 1) if known < max(melds, turns - 3) else known


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_tiles(
    table: pointer[Table], seat: SeatIndex, unseen: cython.p_uchar, inputs: cython.p_uchar
) -> cython.void:
    for tile in range(KINDS):
        _note(inputs, TilePlane.UNSEEN_COPIES, tile, unseen[tile])
        _note(inputs, TilePlane.NONE_UNSEEN, tile, FULL * (unseen[tile] == 0))
        _note(inputs, TilePlane.THREE_SHOWN, tile, FULL * (table.shown[tile] >= COPIES - 1))
    for tile in range(FIRST_HONOUR, KINDS):
        _note(inputs, TilePlane.IS_HONOUR, tile, FULL)
        _note(
            inputs,
            TilePlane.SCORES_FOR_RIVAL,
            tile,
            FULL * is_value_honour(tile, seat, table.round),
        )
    # Rules with a missing suit have no honours, so it takes their plane.
    for tile in range(FIRST_HONOUR if table.missing[seat] else 0):
        _note(
            inputs, TilePlane.IS_HONOUR, tile, FULL * has(missing_kinds(table.missing[seat]), tile)
        )
    for tile in range(FIRST_HONOUR):
        below: cython.int = _beside(inputs, TilePlane.UNSEEN_COPIES, tile, -1)
        above: cython.int = _beside(inputs, TilePlane.UNSEEN_COPIES, tile, 1)
        _note(
            inputs,
            TilePlane.ROOM_BELOW,
            tile,
            min(below, _beside(inputs, TilePlane.UNSEEN_COPIES, tile, -2)),
        )
        _note(
            inputs,
            TilePlane.ROOM_ABOVE,
            tile,
            min(above, _beside(inputs, TilePlane.UNSEEN_COPIES, tile, 2)),
        )
        _note(inputs, TilePlane.ROOM_AROUND, tile, min(below, above))
        for step in range(1, 4):
            discarded: cython.int = _beside(inputs, TilePlane.EVER_DISCARDED, tile, -step)
            discarded += _beside(inputs, TilePlane.EVER_DISCARDED, tile, step)
            _note(inputs, TilePlane.DISCARD_ONE_AWAY + step - 1, tile, discarded // 2)
        _note(inputs, TilePlane.IS_OUTER, tile, max(tile % RANKS - 4, 4 - tile % RANKS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note(
    inputs: cython.p_uchar, plane: cython.int, tile: TileIndex, value: cython.int
) -> cython.void:
    inputs[RIVAL_FACTS + KINDS * plane + tile] = max(value, _noted(inputs, plane, tile))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _noted(inputs: cython.p_uchar, plane: cython.int, tile: TileIndex) -> cython.int:
    return inputs[RIVAL_FACTS + KINDS * plane + tile]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _beside(
    inputs: cython.p_uchar, plane: cython.int, tile: TileIndex, step: cython.int
) -> cython.int:
    return _noted(inputs, plane, tile + step) if 0 <= tile % RANKS + step < RANKS else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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


def bend_risks(danger: pointer[Danger], curve: cython.p_double) -> cython.void:
    """Calibrate: `curve` is a line through the odds' logarithm. What the rules settle stays 0."""
    for tile in range(KINDS):
        risk: cython.double = danger.risk[tile]
        if 0 < risk < 1:
            factor: cython.double = logistic(curve[0] + curve[1] * log_odds(risk)) / risk
            for side in range(RIVALS):
                rival = address(danger.rivals[side])
                rival.deal_in[tile] = min(factor * rival.deal_in[tile], rival.ready)
    _combine_rivals(danger, danger.unseen)


def likeliest_rival(danger: pointer[Danger], tile: TileIndex) -> cython.int:
    worst: cython.int = 0
    for side in range(1, RIVALS):
        if danger.rivals[side].deal_in[tile] > danger.rivals[worst].deal_in[tile]:
            worst = side
    return worst


def type_of(tile: TileIndex) -> cython.int:
    """The three suits, the winds and the dragons."""
    return tile // RANKS + (tile >= FIRST_DRAGON)


def is_value_honour(tile: TileIndex, seat: SeatIndex, round: cython.int) -> cython.bint:
    return tile >= FIRST_DRAGON or tile - FIRST_HONOUR in (seat, round)
