"""What the policy network is told of the table, and of the hand that each choice leaves.

Every feature is scaled to about 1. `unit` is the networks' unit of money.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.math import log
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import count_claimed, remove_tile
from cython.cimports.tingpai.judge.layout import POTENTIALS, RIVALS, Danger, Rival, Row
from cython.cimports.tingpai.judge.potentials import write_potentials
from cython.cimports.tingpai.judge.rivals import is_value_honour
from cython.cimports.tingpai.layout import FIRST_HONOUR, KINDS, NO_TILE, RANKS, SEAT_COUNT, Holding
from cython.cimports.tingpai.layout import Mask, SeatIndex, TileIndex, bit, count_bits, has
from cython.cimports.tingpai.layout import in_every_suit, lowest_bit, suit_mask
from cython.cimports.tingpai.rules.layout import Do, Situation, WinFlag
from cython.cimports.tingpai.rules.moves import action_family
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile
from cython.cimports.tingpai.search.layout import Outlook, Position, Scene
from cython.cimports.tingpai.search.ranking import position_after
from cython.cimports.tingpai.search.scene import last_copy_flag, takings
from cython.cimports.tingpai.shapes.distance import completing_kinds, distance, useful_kinds
from cython.cimports.tingpai.shapes.suits import sets_distance
from cython.cimports.tingpai.table.layout import Phase, Table


_NO_WEIGHT = declare("const double", 1e-7)


def describe_table(
    scene: pointer[Scene],
    table: pointer[Table],
    danger: pointer[Danger],
    best: pointer[Outlook],
    unit: cython.double,
    row: pointer[Row],
) -> cython.void:
    position = address(scene.position)
    seat: SeatIndex = position.situation.seat
    _put(row, position.draws / 10.0)
    for step in range(5):
        _put(row, position.draws <= step * (step + 1) // 2)
    _put(row, scene.unseen_total / 100.0)
    _put(row, table.phase == Phase.CLAIMING)
    # How many others play before this seat draws, after a pass.
    _put(row, (seat - table.turn + SEAT_COUNT - 1) % SEAT_COUNT / 3.0)
    _put(row, seat == 0)
    _put(row, min(table.streak, 8) / 2.0)
    _put(row, position.situation.flower_count / 2.0)
    _put(row, count_bits(position.situation.flowers >> seat & 0b10001))
    _put(row, best.points / unit)
    _put(row, 3 * best.win_chance)
    _put(row, min(best.nearest, 7) / 3.0)
    threat: cython.double = 0
    for side in range(RIVALS):
        rival = address(danger.rivals[side])
        outs: cython.double = 1e-9
        money: cython.double = 0
        for tile in range(KINDS):
            outs += rival.deal_in[tile] * scene.unseen[tile]
            money += rival.deal_in[tile] * scene.unseen[tile] * rival.cost[tile]
        _put(row, 2 * rival.ready)
        _put(row, 3 * rival.wins)
        _put(row, rival.melds / 2.0)
        _put(row, outs / 2)
        _put(row, _squashed(money / 2))
        _put(row, _squashed(money / outs))
        _put(row, (seat + 1 + side) % SEAT_COUNT == 0)
        threat += outs
    _put(row, 30 * threat / (scene.unseen_total + 1))
    _put(row, 2 * (danger.rivals[0].wins + danger.rivals[1].wins + danger.rivals[2].wins) - 1.5)
    _put(row, table.players[seat].status & WinFlag.WAS_DECLARED != 0)


def tile_odds(scene: pointer[Scene], odds: cython.p_double) -> cython.void:
    for tile in range(KINDS):
        odds[tile] = min(0.06 * scene.unseen[tile] * scene.plenty[tile], 0.6)


def describe_choice(
    scene: pointer[Scene],
    danger: pointer[Danger],
    outlook: pointer[Outlook],
    best: pointer[Outlook],
    potentials_before: cython.p_float,
    unit: cython.double,
    row: pointer[Row],
) -> cython.void:
    """The search's position is the one before the choice."""
    after = declare(Position)
    odds = declare("double[34]")
    potentials = declare("float[POTENTIALS]")
    family: Do = action_family(outlook.action)
    position_after(scene, address(scene.position), outlook.action, address(after))
    holding = address(after.holding)
    if outlook.discard != NO_TILE:
        remove_tile(holding, outlook.discard)
        after.seen[outlook.discard] += 1
        after.discarded |= bit(outlook.discard)
    _put(row, family == Do.PASS)
    _put(row, family == Do.CHOW)
    _put(row, family == Do.PUNG)
    _put(row, family == Do.KONG)
    _put(row, family in (Do.CONCEALED_KONG, Do.ADDED_KONG))
    _put(row, family == Do.DECLARE)
    _put(row, not scene.claimed and count_claimed(holding) > 0)
    _describe_search(outlook, best, unit, row)
    _describe_outs(scene, danger, holding, outlook.useful, row)
    _describe_outs(scene, danger, holding, useful_kinds(holding, address(scene.rules.shapes)), row)
    _describe_waits(scene, danger, address(after), unit, row)
    _describe_shape(scene, holding, row)
    tile_odds(scene, odds)
    write_potentials(scene, holding, odds, potentials)
    for index in range(POTENTIALS):
        _put(row, potentials[index])
        _put(row, 4 * (potentials[index] - potentials_before[index]))
    _describe_discard(scene, danger, outlook.discard, row)
    _describe_safety(danger, holding, holding.more_than[0] & ~holding.more_than[1], row)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_search(
    outlook: pointer[Outlook], best: pointer[Outlook], unit: cython.double, row: pointer[Row]
) -> cython.void:
    behind: cython.double = min(best.score - outlook.score, 6.0)
    lacking: cython.int = min(outlook.distance, outlook.nearest + 2)
    _put(row, max(outlook.score, -12.0) / 3 + 1)
    _put(row, behind / 2)
    _put(row, min(behind, 1.0))
    _put(row, min(4 * behind, 1.0))
    _put(row, outlook.points / unit)
    _put(row, _squashed(4 * (outlook.points - best.points) / unit))
    _put(row, 3 * outlook.win_chance)
    _put(row, log(outlook.listed + _NO_WEIGHT) / 3 + 1)
    _put(row, _squashed(log((outlook.listed + _NO_WEIGHT) / (best.listed + _NO_WEIGHT))))
    _put(row, 3 * outlook.ahead)
    _put(row, _squashed(10 * (outlook.ahead - best.ahead)))
    _put(row, _squashed(outlook.payoff / unit))
    _put(row, _squashed(4 * (outlook.payoff - best.payoff) / unit))
    _put_one_of(row, min(lacking, 7) - 1, 7)
    _put(row, max(min(lacking - best.distance, 2), -2))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_outs(
    scene: pointer[Scene],
    danger: pointer[Danger],
    holding: pointer[Holding],
    kinds: Mask,
    row: pointer[Row],
) -> cython.void:
    """The tiles that help: how many may be drawn, and how many claimed."""
    copies: cython.double = 0
    drawn: cython.double = 0
    chowed: cython.double = 0
    punged: cython.double = 0
    _put(row, log(1.0 + count_bits(kinds)) / 2)
    while kinds:
        tile: TileIndex = lowest_bit(kinds)
        kinds &= kinds - 1
        copies += scene.unseen[tile]
        drawn += scene.unseen[tile] * scene.plenty[tile]
        if holding.loose[tile] >= 2:
            for side in range(RIVALS):
                punged += danger.rivals[side].discards[tile]
        if tile < FIRST_HONOUR and scene.rules.claims.chows:
            near: Mask = (holding.more_than[0] & suit_mask(tile // RANKS)) << 2 >> tile
            if near & 0b11 == 0b11 or near & 0b1010 == 0b1010 or near & 0b11000 == 0b11000:
                chowed += danger.rivals[RIVALS - 1].discards[tile]
    _put(row, log(1 + copies) / 2)
    _put(row, log(1 + drawn) / 2)
    _put(row, drawn / 20)
    _put(row, 3 * chowed)
    _put(row, 3 * punged)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_waits(
    scene: pointer[Scene],
    danger: pointer[Danger],
    after: pointer[Position],
    unit: cython.double,
    row: pointer[Row],
) -> cython.void:
    """For a hand that waits: its legal outs and their takings, on a discard and then self-drawn."""
    holding = address(after.holding)
    all_waits: Mask = completing_kinds(holding, address(scene.rules.shapes))
    sacred: cython.bint = scene.tuning.sacred_discards and all_waits & after.discarded != 0
    situation: Situation = after.situation
    for self_drawn in range(2):
        outs: cython.double = 0
        rate: cython.double = 0
        money: cython.double = 0
        waits: Mask = all_waits if self_drawn or not sacred else 0
        while waits:
            tile: TileIndex = lowest_bit(waits)
            waits &= waits - 1
            if not scene.unseen[tile]:
                continue
            situation.tile = tile
            situation.flags = last_copy_flag(after, tile) | self_drawn * WinFlag.BY_SELF_DRAW
            verdict = score_with_tile(scene.rules, holding, address(situation))
            if verdict.legal:
                # Both are about the chance that it comes within three turns.
                comes: cython.double = 3 * scene.unseen[tile] * scene.plenty[tile]
                comes /= scene.unseen_total
                if not self_drawn:
                    comes = 0
                    for side in range(RIVALS):
                        comes += danger.rivals[side].discards[tile]
                outs += scene.unseen[tile]
                rate += comes
                money += comes * takings(scene, address(verdict), situation.flags) / unit
        _put(row, outs / 4)
        _put(row, _squashed(4 * rate))
        _put(row, _squashed(3 * money))
        _put(row, outs > 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_shape(
    scene: pointer[Scene], holding: pointer[Holding], row: pointer[Row]
) -> cython.void:
    sets: cython.int = holding.size // 3
    situation = address(scene.position.situation)
    _put_one_of(row, min(distance(holding, address(scene.rules.shapes)), 5) - 1, 5)
    _put(row, sets_distance(holding.loose_key, holding.melded_key, sets) / 2.0)
    _put_one_of(row, min(count_claimed(holding), 4), 5)
    _put(row, count_bits(holding.more_than[1]) / 2.0)
    _put(row, holding.more_than[1] == 0)
    _put(row, count_bits(holding.more_than[2]))
    honours = declare("double[4]")  # lone and paired: plain ones, then those that score
    memset(honours, 0, cython.sizeof(honours))
    for tile in range(FIRST_HONOUR, KINDS):
        if 0 < holding.loose[tile] < 3:
            scores: cython.bint = is_value_honour(tile, situation.seat, situation.round)
            honours[2 * scores + holding.loose[tile] - 1] += scene.unseen[tile] / 3.0
    for kind in range(4):
        _put(row, honours[kind])
    lone: cython.int = 0
    middle: cython.int = 0
    for tile in range(FIRST_HONOUR):
        near: Mask = (cython.cast(Mask, 0b11011) << tile >> 2) & suit_mask(tile // RANKS)
        lone += holding.loose[tile] == 1 and not holding.more_than[0] & near
        middle += holding.loose[tile] * (2 <= tile % RANKS <= 6)
    _put(row, lone)
    _put(row, middle / 5.0)
    _put(row, count_bits(holding.more_than[0] & in_every_suit(0x101)) / 2.0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_discard(
    scene: pointer[Scene], danger: pointer[Danger], tile: TileIndex, row: pointer[Row]
) -> cython.void:
    """What the tile is, and how it may help the others."""
    end: cython.int = row.size + 21
    if tile != NO_TILE:
        position = address(scene.position)
        kind: cython.int = min(tile % RANKS, RANKS - 1 - tile % RANKS)
        if tile >= FIRST_HONOUR:
            kind = 5 + is_value_honour(tile, position.situation.seat, position.situation.round)
        _put_one_of(row, kind, 7)
        _put(row, position.seen[tile] / 2.0)
        _put(row, scene.unseen[tile] * scene.plenty[tile] / 2)
        _put(row, position.holding.loose[tile] > 1)
        _put(row, position.holding.loose[tile] > 2)
        _put(row, has(position.discarded, tile))
        _put(row, _squashed(20 * danger.risk[tile]))
        _put(row, _squashed(20 * danger.loss[tile]))
        punged: cython.double = 0
        to_leader: cython.double = 0
        for side in range(RIVALS):
            rival = address(danger.rivals[side])
            pairs: cython.int = scene.unseen[tile] * (scene.unseen[tile] - 1) // 2
            punged += pairs * rival.holds[tile] * rival.holds[tile]
            to_leader += pairs * rival.holds[tile] * rival.holds[tile] * rival.wins
        _put(row, _squashed(8 * punged))
        _put(row, _squashed(25 * to_leader))
        right = address(danger.rivals[0])
        below: cython.double = _held_by(scene, right, tile, -1)
        above: cython.double = _held_by(scene, right, tile, 1)
        chowed: cython.double = below * (_held_by(scene, right, tile, -2) + above)
        chowed += above * _held_by(scene, right, tile, 2)
        _put(row, 2 * chowed * (1 - _held_by(scene, right, tile, 0)))
        _put(row, 6 * chowed * right.wins)
        waited_on: cython.double = 0
        for side in range(RIVALS):
            rival = address(danger.rivals[side])
            waited_on += rival.deal_in[tile] / (rival.ready + 1e-6) * rival.wins
        _put(row, _squashed(20 * waited_on))
        _put(row, 10 * right.discards[tile])
        _put(row, 1)
    while row.size < end:
        _put(row, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_safety(
    danger: pointer[Danger], holding: pointer[Holding], spare: Mask, row: pointer[Row]
) -> cython.void:
    """How dangerous the tiles that are kept will be, once the others are ready."""
    safest: cython.double = 1
    next_safest: cython.double = 1
    total: cython.double = 0
    now: cython.double = 0
    for tile in range(KINDS):
        if holding.loose[tile]:
            later: cython.double = 0
            for side in range(RIVALS):
                rival = address(danger.rivals[side])
                later += rival.deal_in[tile] / (rival.ready + 1e-6) * rival.wins
            for _ in range(1 if has(spare, tile) else 2):
                next_safest = min(next_safest, max(safest, later))
                safest = min(safest, later)
            total += later * holding.loose[tile]
            now += danger.loss[tile] * holding.loose[tile]
    _put(row, _squashed(40 * safest))
    _put(row, _squashed(40 * min(next_safest, 0.2)))
    _put(row, 2 * total)
    _put(row, _squashed(3 * now))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _held_by(
    scene: pointer[Scene], rival: pointer[Rival], tile: TileIndex, step: cython.int
) -> cython.double:
    """About the chance that a rival holds the suit tile so many ranks away."""
    if tile >= FIRST_HONOUR or not 0 <= tile % RANKS + step < RANKS:
        return 0
    copies: cython.double = scene.unseen[tile + step] * rival.holds[tile + step]
    return copies / (1 + 0.4 * copies)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put(row: pointer[Row], value: cython.double) -> cython.void:
    row.values[row.size] = value
    row.size += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_one_of(row: pointer[Row], value: cython.int, count: cython.int) -> cython.void:
    for each in range(count):
        _put(row, each == value)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _squashed(value: cython.double) -> cython.double:
    """Much the same up to 1, and its logarithm beyond."""
    return 2 * log(1 + value / 2) if value >= 0 else -2 * log(1 - value / 2)
