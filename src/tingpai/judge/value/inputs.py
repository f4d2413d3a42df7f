"""What the value network is told of a waiting hand. It depends on the position alone."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.search.fit import wall_draws
from tingpai.search.searcher import least_takings

# isort: off
from cython.cimports.libc.math import logf
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import count_claimed
from cython.cimports.tingpai.judge.layout import Row
from cython.cimports.tingpai.judge.value.families import list_families, weigh_families
from cython.cimports.tingpai.judge.value.layout import FAMILIES, FIRST_LAYER, HAND_INPUTS, INPUTS
from cython.cimports.tingpai.judge.value.layout import LANES, LOG_LOSS, OUTPUTS, SECOND_LAYER
from cython.cimports.tingpai.judge.value.layout import STAGE_INPUTS, WIN_LOGIT, Odds, Outs, SuitSums
from cython.cimports.tingpai.judge.value.layout import Workbench, every_lane, neighbours, plus, put
from cython.cimports.tingpai.judge.value.layout import times
from cython.cimports.tingpai.judge.value.suit_sums import honour_points, sums_of
from cython.cimports.tingpai.judge.value.table_inputs import put_table
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, KINDS, MAX_SETS, RANKS, SEAT_COUNT
from cython.cimports.tingpai.layout import SUITS, GroupKind, Holding, Mask, TileIndex
from cython.cimports.tingpai.layout import count_bits, has, lowest_bit, orphan_mask
from cython.cimports.tingpai.rules.layout import Situation, WinFlag
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.payments import mean_takings
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.scene import last_copy_flag
from cython.cimports.tingpai.shapes.distance import completing_kinds, distance
from cython.cimports.tingpai.judge.value.layout import MOST_INPUTS, RUNNING_INPUTS
from cython.cimports.tingpai.judge.value.running_inputs import put_running
from cython.cimports.tingpai.rules.layout import missing_kinds
from cython.cimports.tingpai.shapes.missing import set_aside

_FAINTEST = declare("const float", -22)  # the logarithm of odds that count as none
_SHORT_A_POINT = declare("const float", 0.3)  # what is left of a family for each point it lacks

SIZES = {
    "first": (HAND_INPUTS, FIRST_LAYER),
    "second": (FIRST_LAYER, SECOND_LAYER),
    "verdict": (SECOND_LAYER, OUTPUTS - WIN_LOGIT),
    "direct": (HAND_INPUTS, OUTPUTS - WIN_LOGIT),
    "stage": (STAGE_INPUTS, WIN_LOGIT),
}
TABLE_SIZES = {
    "first": (INPUTS, FIRST_LAYER),
    "second": (FIRST_LAYER, SECOND_LAYER),
    "verdict": (SECOND_LAYER, OUTPUTS - LOG_LOSS),
    "direct": (INPUTS, OUTPUTS - LOG_LOSS),
}
# Where points move in play, what a hand will pay depends on the hand, even with no table in view.
RUNNING_SIZES = {
    "first": (HAND_INPUTS + RUNNING_INPUTS, FIRST_LAYER),
    "second": (FIRST_LAYER, SECOND_LAYER),
    "verdict": (SECOND_LAYER, OUTPUTS - LOG_LOSS),
    "direct": (HAND_INPUTS + RUNNING_INPUTS, OUTPUTS - LOG_LOSS),
    "stage": (STAGE_INPUTS, LOG_LOSS),
}
RUNNING_TABLE_SIZES = TABLE_SIZES | {
    "first": (MOST_INPUTS, FIRST_LAYER),
    "direct": (MOST_INPUTS, OUTPUTS - LOG_LOSS),
}
# The input for all the families that could be legal. An untrained network plays by it.
LEGAL_ODDS = HAND_INPUTS - LANES + 1


def is_running(tensors: Any) -> bool:
    """Whether a network counts points as they move in play."""
    return bool(tensors["first.weight"].shape[0] in (HAND_INPUTS + RUNNING_INPUTS, MOST_INPUTS))


def sizes_for(at_table: bool, running: bool) -> dict[str, tuple[int, int]]:
    if running:
        return RUNNING_TABLE_SIZES if at_table else RUNNING_SIZES
    return TABLE_SIZES if at_table else SIZES


def set_bench(bench: pointer[Workbench], rules: Any, running: cython.bint) -> cython.int:
    """For a hand alone. The caller must keep the rules alive."""
    bench.rules = address(compiled_rules(rules).book)
    bench.is_running = running
    bench.most_draws = (wall_draws(rules) + 3) // 4
    bench.unit = least_takings(rules)
    return list_families(bench)


def describe(
    bench: pointer[Workbench],
    position: pointer[Position],
    ahead: cython.int,
    discard: TileIndex,
    inputs: cython.p_float,
) -> cython.void:
    """`ahead` counts the others who play before this hand draws; it is -1 after a kong."""
    unseen = declare("unsigned char[34]")
    suits = declare(pointer[SuitSums][4])
    missing: Mask = missing_kinds(position.situation.flags)
    shed = declare(Position)
    whole = position
    if position.holding.more_than[0] & missing:
        shed = position[0]
        set_aside(address(shed.holding), missing)
        position = address(shed)
    holding = address(position.holding)
    outs = declare(Outs)
    row = declare(Row)
    row.values, row.size = inputs, 0
    memset(inputs, 0, HAND_INPUTS * cython.sizeof(cython.float))
    memset(address(outs), 0, cython.sizeof(Outs))
    total: cython.int = 0
    for tile in range(KINDS):
        gone: cython.int = position.seen[tile] + holding.melded[tile] + whole.holding.loose[tile]
        unseen[tile] = max(COPIES * has(bench.rules.shapes.kinds, tile) - gone, 0)
        total += unseen[tile]
        unseen[tile] *= not has(missing, tile)
    for suit in range(SUITS):
        suits[suit] = sums_of(bench, position, suit, unseen, total)
    a_copy: cython.float = 30.0 / max(total, 30)  # about 1 for a tile of which none is seen
    _put_stage(address(row), position, min(position.draws, bench.most_draws), ahead)
    banked: cython.int = _put_melds(address(row), bench, position)
    _put_tiles(address(row), bench, position, unseen, a_copy)
    _put_waits(address(row), bench, position, unseen, a_copy, address(outs))
    _put_families(address(row), bench, holding, suits, banked)
    if bench.is_running:
        put_running(address(row), bench, whole, unseen, a_copy)
    if bench.danger:
        put_table(address(row), bench, position, unseen, address(outs), discard)
    assert row.size == input_count(bench), row.size


def input_count(bench: pointer[Workbench]) -> cython.int:
    return (INPUTS if bench.danger else HAND_INPUTS) + RUNNING_INPUTS * bench.is_running


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_one_of(row: pointer[Row], place: cython.int, count: cython.int) -> cython.void:
    row.values[row.size + min(place, count - 1)] = 1
    row.size += count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_log(row: pointer[Row], odds: cython.float) -> cython.void:
    put(row, max(logf(odds) - _FAINTEST, 0) / 8 if odds > 2e-10 else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_stage(
    row: pointer[Row], position: pointer[Position], draws: cython.int, ahead: cython.int
) -> cython.void:
    _put_one_of(row, ahead + 1, SEAT_COUNT + 1)
    # Ramps, closer together where the last draws make a difference.
    start: cython.int = 0
    for ramp in range(10):
        width: cython.int = 1 if ramp < 3 else 2 if ramp < 6 else 4
        put(row, min(max(draws - start, 0), width) / (1.0 * width))
        start += width
    deals: cython.bint = position.situation.seat == 0
    streak: cython.float = logf(1 + position.situation.streak)
    put(row, deals)
    put(row, streak)
    put(row, deals * streak)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_melds(
    row: pointer[Row], bench: pointer[Workbench], position: pointer[Position]
) -> cython.int:
    """Returns what the flowers already count toward the minimum."""
    holding, situation = address(position.holding), address(position.situation)
    scoring = address(bench.rules.scoring)
    claimed: cython.int = count_claimed(holding)
    _put_one_of(row, claimed, MAX_SETS + 1)
    put(row, holding.meld_count - claimed)
    for index in range(holding.meld_count):
        meld = holding.melds[index]
        row.values[row.size] += meld.kind == GroupKind.KONG
        row.values[row.size + 1] += meld.kind != GroupKind.CHOW and has(orphan_mask(), meld.tile)
        if meld.tile >= FIRST_HONOUR:
            row.values[row.size + 2] += honour_points(bench, position, meld.tile)
    row.size += 3
    own: cython.int = count_bits(situation.flowers & 0x11 << situation.seat)
    put(row, own)
    put(row, situation.flower_count / 2.0)
    put(row, situation.flower_count == 0)
    put(row, situation.flags & WinFlag.WAS_DECLARED != 0)
    put(row, situation.seat == situation.round)
    return (
        own * scoring.basic_points[cython.cast(cython.int, Pattern.OWN_FLOWER)]
        + situation.flower_count
        * scoring.basic_points[cython.cast(cython.int, Pattern.FLOWER_TILES)]
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_tiles(
    row: pointer[Row],
    bench: pointer[Workbench],
    position: pointer[Position],
    unseen: cython.p_uchar,
    a_copy: cython.float,
) -> cython.void:
    """Counts by rank from the edge, and by what an honour scores, so that suits are alike."""
    holding = address(position.holding)
    sizes = declare("int[4]", [0, 0, 0, 0])
    kinds: Mask = holding.more_than[0]
    while kinds:
        tile: TileIndex = lowest_bit(kinds)
        kinds &= kinds - 1
        rank: cython.int = tile % RANKS
        copies: cython.int = holding.loose[tile]
        sizes[tile // RANKS] += copies
        if tile < FIRST_HONOUR:
            group: cython.int = min(rank, RANKS - 1 - rank, 3)
        else:
            group = 4 + honour_points(bench, position, tile)
        counts = cython.cast(cython.p_float, address(row.values[row.size + 6 * group]))
        counts[min(copies, 3) - 1] += 1
        if copies == 2:
            counts[3] += a_copy * unseen[tile]
        elif copies == 1 and not neighbours(holding, tile):
            counts[4] += 1
            counts[5] += a_copy * unseen[tile]
    row.size += 6 * 7
    most, fewest = max(sizes[0], sizes[1], sizes[2]), min(sizes[0], sizes[1], sizes[2])
    put(row, most / 4.0)
    put(row, fewest / 4.0)
    put(row, count_bits(holding.more_than[3]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_waits(
    row: pointer[Row],
    bench: pointer[Workbench],
    position: pointer[Position],
    unseen: cython.p_uchar,
    a_copy: cython.float,
    found: pointer[Outs],
) -> cython.void:
    """The distance by shape and, for a hand that waits, exactly what the scorer makes of it."""
    rules, holding = bench.rules, address(position.holding)
    lacking: cython.int = distance(holding, address(rules.shapes))
    _put_one_of(row, lacking - 1, 6)
    waits: Mask = completing_kinds(holding, address(rules.shapes)) if lacking == 1 else 0
    barred: Mask = position.discarded if rules.play.sacred_tile else 0
    if rules.play.sacred_waits and waits & position.discarded:
        barred = waits
    outs = declare("float[2]", [0.0, 0.0])  # on a discard, and self-drawn
    money = declare("float[2]", [0.0, 0.0])
    easy: cython.float = 0  # the outs that others let go most readily
    honours: cython.float = 0
    situation: Situation = position.situation
    drawn: cython.int
    while waits:
        situation.tile = lowest_bit(waits)
        waits &= waits - 1
        share: cython.float = a_copy * unseen[situation.tile]
        for drawn in range(has(barred, situation.tile), 2 if share else 0):
            situation.flags = position.situation.flags & (
                WinFlag.WAS_DECLARED | WinFlag.OF_THE_TABLE
            )
            situation.flags |= drawn | last_copy_flag(position, situation.tile)
            verdict = score_with_tile(rules, holding, address(situation))
            if verdict.legal:
                found.shares[drawn][situation.tile] = share
                outs[drawn] += share
                money[drawn] += share * mean_takings(
                    address(rules.payments), address(verdict), situation
                )
                easy += share * (not drawn and has(orphan_mask(), situation.tile))
                honours += share * (not drawn and situation.tile >= FIRST_HONOUR)
    for drawn in range(2):
        put(row, outs[drawn] > 0)
        put(row, logf(1 + 2 * outs[drawn]))
        put(row, logf(money[drawn] / outs[drawn] / bench.unit) if money[drawn] > 0 else 0)
    put(row, easy / outs[0] if easy else 0)
    put(row, honours / outs[0] if honours else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_families(
    row: pointer[Row],
    bench: pointer[Workbench],
    holding: pointer[Holding],
    suits: pointer[pointer[SuitSums]],
    banked: cython.int,
) -> cython.void:
    odds = declare(Odds[FAMILIES])
    weigh_families(bench, holding, suits, odds)
    legal = every_lane(0)
    for family in range(FAMILIES):
        for lane in range(LANES):
            _put_log(row, odds[family].lanes[lane])
        short: cython.int = bench.rules.scoring.minimum - banked - bench.families[family].points
        share: cython.float = 1
        for _ in range(min(short, 12)):
            share *= _SHORT_A_POINT
        legal = plus(legal, times(odds[family], every_lane(share)))
    for lane in range(LANES):
        _put_log(row, legal.lanes[lane])
