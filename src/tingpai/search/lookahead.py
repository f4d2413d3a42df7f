"""Expectimax for a hand within two tiles of a win.

Each turn somebody else may win, the hand may win, or a draw or a claim may bring a ready hand. That
is taken only if it beats holding on, and is then kept. Ready hands are scored in full and memoised.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import add_tile, remove_tile
from cython.cimports.tingpai.layout import KINDS, NO_TILE, ActionCode, Holding, Mask, TileIndex, bit
from cython.cimports.tingpai.layout import has, lowest_bit
from cython.cimports.tingpai.rules.layout import Choices, Do, Situation, WinFlag
from cython.cimports.tingpai.rules.moves import barred_after, make_meld, offer_claims
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile
from cython.cimports.tingpai.search.finishes import payoff
from cython.cimports.tingpai.search.layout import MAX_STEPS, READY_SLOTS, Memos, Outs, Scene, Worth
from cython.cimports.tingpai.search.layout import mix_holding
from cython.cimports.tingpai.search.scene import survival
from cython.cimports.tingpai.shapes.distance import completing_kinds, distance, useful_kinds


# Ready hands are compared as if this share of a turn's chance were lost to the other players.
_PATIENCE = declare("const double", 0.15)


def forget_ready_hands(memos: pointer[Memos]) -> cython.void:
    memset(memos.ready, 0, cython.sizeof(memos.ready))


def look_ahead(
    scene: pointer[Scene], memos: pointer[Memos], discard: TileIndex, stake: cython.double
) -> Worth:
    """The position's chance of winning, and its expected takings, after a discard (or NO_TILE)."""
    steps = declare(Outs[MAX_STEPS])
    rates = declare("double[128]")
    holding: Holding = scene.position.holding
    sacred: Mask = scene.position.discarded
    if discard != NO_TILE:
        remove_tile(address(holding), discard)
        sacred |= bit(discard)
    now = declare(Outs)
    now.chance = now.money = 0
    count: cython.int = 0
    if distance(address(holding), address(scene.rules.shapes)) <= 2:
        now = _outs(scene, memos, address(holding), sacred)
        count = _list_steps(scene, memos, address(holding), sacred, stake, steps, rates)
    return _play_out(scene, now, steps, rates, count, stake)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_steps(
    scene: pointer[Scene],
    memos: pointer[Memos],
    holding: pointer[Holding],
    sacred: Mask,
    stake: cython.double,
    steps: pointer[Outs],
    rates: cython.p_double,
) -> cython.int:
    """For each tile that may come, the best ready hand by drawing it, and by claiming it."""
    shapes = address(scene.rules.shapes)
    choices = declare(Choices)
    drawn: Scene = scene[0]  # with the tile that came no longer unseen
    kinds: Mask = shapes.kinds if distance(holding, shapes) == 1 else useful_kinds(holding, shapes)
    count: cython.int = 0
    for tile in range(KINDS):
        if not has(kinds, tile) or not scene.unseen[tile]:
            continue
        share: cython.double = scene.unseen[tile] / cython.cast(cython.double, scene.unseen_total)
        share *= scene.plenty[tile]
        drawn.unseen[tile] -= 1
        add_tile(holding, tile)
        steps[count] = _best_discard(address(drawn), memos, holding, bit(tile), sacred, stake)
        remove_tile(holding, tile)
        rates[count] = share
        count += steps[count].chance > 0
        choices.size = 0
        offer_claims(address(choices), address(scene.rules.claims), holding, tile, True, False)
        steps[count].chance = steps[count].money = 0
        for index in range(choices.size):
            code: ActionCode = choices.codes[index]
            claimed: Holding = holding[0]
            make_meld(address(claimed), code)
            outs = _best_discard(
                address(drawn),
                memos,
                address(claimed),
                barred_after(address(scene.rules.claims), code),
                sacred,
                stake,
            )
            if _merit(outs, stake) > _merit(steps[count], stake):
                steps[count] = outs
                odds: cython.double = scene.tuning.chow if code >= Do.CHOW else scene.tuning.pung
                rates[count] = (
                    share * odds * scene.discard_odds[tile] * scene.tuning.lookahead_claim
                )
        count += steps[count].chance > 0
        drawn.unseen[tile] += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _merit(outs: Outs, stake: cython.double) -> cython.double:
    return (outs.money + stake * outs.chance) / (outs.chance + _PATIENCE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _best_discard(
    scene: pointer[Scene],
    memos: pointer[Memos],
    holding: pointer[Holding],
    barred: Mask,
    sacred: Mask,
    stake: cython.double,
) -> Outs:
    best = declare(Outs)
    best.key = 0
    best.chance = best.money = 0
    if distance(holding, address(scene.rules.shapes)) > 1:
        return best
    kinds: Mask = holding.more_than[0] & ~barred
    while kinds:
        discard: TileIndex = lowest_bit(kinds)
        kinds &= kinds - 1
        remove_tile(holding, discard)
        outs = _outs(scene, memos, holding, sacred | bit(discard))
        add_tile(holding, discard)
        if _merit(outs, stake) > _merit(best, stake):
            best = outs
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _outs(
    scene: pointer[Scene], memos: pointer[Memos], holding: pointer[Holding], sacred: Mask
) -> Outs:
    outs = declare(Outs)
    outs.key = 0
    outs.chance = outs.money = 0
    waits: Mask = completing_kinds(holding, address(scene.rules.shapes))
    if not waits:
        return outs
    if not scene.tuning.sacred_discards:
        sacred = 0
    outs.key = mix_holding(1 + (waits & sacred != 0), holding)
    known = address(memos.ready[(outs.key >> 40) % READY_SLOTS])
    if known.key != outs.key:
        _score_waits(scene, memos, holding, waits, waits & sacred != 0, address(outs))
        known[0] = outs
    return known[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _score_waits(
    scene: pointer[Scene],
    memos: pointer[Memos],
    holding: pointer[Holding],
    waits: Mask,
    self_draw_only: cython.bint,
    outs: pointer[Outs],
) -> cython.void:
    situation: Situation = scene.position.situation
    while waits:
        tile: TileIndex = lowest_bit(waits)
        waits &= waits - 1
        unseen: cython.int = scene.unseen[tile]
        if not unseen:
            continue
        situation.tile = tile
        last_copy: cython.int = (
            WinFlag.ON_LAST_COPY if unseen == 1 and not holding.loose[tile] else 0
        )
        for self_drawn in range(1 if self_draw_only else 0, 2):
            situation.flags &= WinFlag.OF_THE_TABLE
            situation.flags |= last_copy | self_drawn * WinFlag.BY_SELF_DRAW
            verdict = score_with_tile(scene.rules, holding, address(situation))
            if verdict.legal:
                odds: cython.double = (
                    1 if self_drawn else scene.tuning.lookahead_discard * scene.discard_odds[tile]
                )
                chance: cython.double = scene.plenty[tile] * odds * unseen / scene.unseen_total
                outs.chance += chance
                outs.money += chance * payoff(scene, memos, address(verdict), situation.flags)
    # The chances of one turn overlap.
    outs.money /= 1 + outs.chance
    outs.chance /= 1 + outs.chance


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _play_out(
    scene: pointer[Scene],
    now: Outs,
    steps: pointer[Outs],
    rates: cython.p_double,
    count: cython.int,
    stake: cython.double,
) -> Worth:
    """Work back from the last turn, knowing for each step what keeping it would be worth."""
    kept = declare("double[128]")  # the expected number of turns that each step would wait for
    worth = declare(Worth)
    crowding: cython.double = 1
    for index in range(count):
        kept[index] = 0.5
        crowding += 0.5 * rates[index]
    worth.mass = 0.5 * now.chance
    worth.money = 0.5 * now.money
    for turn in range(scene.position.draws, 0, -1):
        alive: cython.double = survival(scene, turn)
        mass: cython.double = worth.mass
        money: cython.double = worth.money
        for index in range(count):
            more_mass: cython.double = steps[index].chance * kept[index] - worth.mass
            more_money: cython.double = steps[index].money * kept[index] - worth.money
            if more_money + stake * more_mass > 0:
                mass += rates[index] / crowding * more_mass
                money += rates[index] / crowding * more_money
            kept[index] = alive * (1 + (1 - steps[index].chance) * kept[index])
        worth.mass = alive * (now.chance + (1 - now.chance) * mass)
        worth.money = alive * (now.money + (1 - now.chance) * money)
    return worth
