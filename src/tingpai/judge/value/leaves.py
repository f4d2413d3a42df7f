"""The waiting hands that a player's choices lead to, and what the network's outputs say of each.

A discard, a pass and a kong lead to one. A chow or pung leads to one for each discard after it.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.libc.math import exp
from cython.cimports.tingpai.holding import remove_tile
from cython.cimports.tingpai.judge.value.inputs import describe
from cython.cimports.tingpai.judge.value.layout import LOG_COST, LOG_GAIN, LOG_LOSS, RISK_LOGIT
from cython.cimports.tingpai.judge.value.layout import WIN_LOGIT, Leaf, Value, Workbench
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, ActionCode, Holding, Mask
from cython.cimports.tingpai.layout import bit, lowest_bit
from cython.cimports.tingpai.nets.dense import logistic
from cython.cimports.tingpai.rules.layout import Choices, Do, Rulebook, WinFlag
from cython.cimports.tingpai.rules.moves import action_family, action_tile, barred_after, make_meld
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.judge.value.layout import neighbours
from cython.cimports.tingpai.layout import count_bits, has, suit_mask
from cython.cimports.tingpai.rules.layout import Situation, missing_kinds, seats_gone
from cython.cimports.tingpai.rules.moves import discardable, kong_payment, score_claim
from cython.cimports.tingpai.rules.payments import settle
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile
from cython.cimports.tingpai.shapes.distance import completing_kinds
from cython.cimports.tingpai.table.wall import seats_between

_LARGEST_LOG = declare("const double", 12)


def list_leaves(
    rules: pointer[Rulebook],
    position: pointer[Position],
    choices: pointer[Choices],
    leaves: pointer[Leaf],
) -> cython.int:
    count: cython.int = 0
    for choice in range(choices.size):
        action: ActionCode = choices.codes[choice]
        family: Do = action_family(action)
        discards: Mask = 0 if family == Do.WIN else bit(NO_TILE)
        if family in (Do.DISCARD, Do.DECLARE):
            discards = bit(action_tile(action))
        elif family in (Do.PUNG, Do.CHOW):
            rest: Holding = position.holding
            make_meld(address(rest), action)
            discards = discardable(address(rest), missing_kinds(position.situation.flags))
            discards &= ~barred_after(address(rules.claims), action)
        while discards:
            leaves[count].choice, leaves[count].action = choice, action
            leaves[count].discard = lowest_bit(discards)
            discards &= discards - 1
            count += 1
    return count


def describe_leaf(
    bench: pointer[Workbench],
    position: pointer[Position],
    leaf: pointer[Leaf],
    inputs: cython.p_float,
) -> cython.void:
    after: Position = position[0]
    situation = address(after.situation)
    family: Do = action_family(leaf.action)
    ahead: cython.int = -1
    gone: cython.int = seats_gone(situation.flags)
    others: cython.int = SEAT_COUNT - 1 - count_bits(gone)
    leaf.is_running, leaf.income = bench.is_running, 0
    leaf.is_sudden = not bench.is_running or count_bits(gone) + 1 >= bench.rules.play.wins_to_end
    if family == Do.MISS:
        ahead = name_suit(address(after), leaf.action - Do.MISS)
    elif family == Do.PASS:
        ahead = seats_between(situation.discarder, situation.seat, gone)
        _note_passed_win(bench, address(after))
        if situation.tile < KINDS:
            after.seen[situation.tile] += 1
    elif family == Do.DECLARE:
        situation.flags |= WinFlag.WAS_DECLARED
    elif family != Do.DISCARD:
        make_meld(address(after.holding), leaf.action)
        after.passed_total = 0
        each = kong_payment(address(bench.rules.payments), leaf.action, situation.tile)
        leaf.income = bench.is_running * each * (1 if family == Do.KONG else others) / bench.unit
        after.kong_income += leaf.income * bench.unit * bench.rules.payments.kongs_returned
        after.fresh_income += leaf.income * bench.unit * bench.rules.payments.kongs_returned
    if leaf.discard != NO_TILE:
        ahead, after.fresh_income = others, 0
        remove_tile(address(after.holding), leaf.discard)
        situation.tile = leaf.discard
        _note_passed_win(bench, address(after))
        after.seen[leaf.discard] += 1
        after.discarded |= bit(leaf.discard)
    describe(bench, address(after), ahead, leaf.discard, inputs)
    leaf.risk = leaf.cost = 0
    if leaf.discard != NO_TILE:
        leaf.risk = bench.danger.risk[leaf.discard] if bench.danger else -1
    if leaf.risk > 0:
        leaf.cost = bench.danger_unit * bench.danger.loss[leaf.discard] / leaf.risk
        leaf.cost += position.fresh_income / bench.unit


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_passed_win(bench: pointer[Workbench], position: pointer[Position]) -> cython.void:
    """If the situation's tile, which the waiting hand lets go, would have won."""
    holding, situation = address(position.holding), address(position.situation)
    if not (bench.is_running and bench.rules.play.passed_total and situation.tile < KINDS):
        return
    if has(completing_kinds(holding, address(bench.rules.shapes)), situation.tile):
        plain: Situation = situation[0]
        plain.flags &= WinFlag.OF_THE_TABLE
        total: cython.int = score_with_tile(bench.rules, holding, address(plain)).total
        position.passed_total = max(position.passed_total, total + 1)


def name_suit(position: pointer[Position], suit: cython.int) -> cython.int:
    """Returns how many play before the hand draws. The dealer first sheds a tile."""
    holding, situation = address(position.holding), address(position.situation)
    situation.flags = situation.flags & ~WinFlag.ANY_MISSING | WinFlag.MISSES_SUIT << suit
    if holding.size % 3 == 1:
        return situation.seat
    spare: Mask = holding.more_than[0] & suit_mask(suit)
    for tile in range(0 if spare else KINDS):
        spare |= bit(tile) * (holding.loose[tile] == 1 and not neighbours(holding, tile))
    remove_tile(holding, lowest_bit(spare or holding.more_than[0]))
    return SEAT_COUNT - 1


def win_value(bench: pointer[Workbench], position: pointer[Position]) -> Value:
    """Of taking the win that is on offer."""
    changes = declare("long long[4]")
    value = declare(Value)
    situation = address(position.situation)
    verdict = score_claim(bench.rules, address(position.holding), situation)
    settle(address(bench.rules.payments), address(verdict), situation, changes)
    memset(address(value), 0, cython.sizeof(Value))
    value.wins, value.gain = 1, changes[situation.seat] / bench.unit
    return value


def value_of(outputs: cython.p_float, leaf: pointer[Leaf]) -> Value:
    value = declare(Value)
    value.wins = logistic(outputs[WIN_LOGIT])
    value.gain = exp(min(outputs[LOG_GAIN], _LARGEST_LOG))
    value.loss = exp(min(outputs[LOG_LOSS], _LARGEST_LOG))
    value.risk, value.cost = leaf.risk, leaf.cost
    if leaf.risk < 0:
        value.risk = logistic(outputs[RISK_LOGIT])
        value.cost = exp(min(outputs[LOG_COST], _LARGEST_LOG))
    value.gain += leaf.income
    value.ends = value.risk if leaf.is_sudden else 0
    value.exposed = 1 if leaf.is_running else 1 - value.wins
    return value


def points_if_safe(value: pointer[Value]) -> cython.double:
    return value.gain - value.exposed * value.loss


def net_points(value: pointer[Value]) -> cython.double:
    """With the discard's risk paid. For a hand alone, every discard runs the same."""
    return (1 - value.ends) * points_if_safe(value) - value.risk * value.cost


def at_stake(value: pointer[Value]) -> cython.double:
    """What the hand's chance of winning is worth: the takings, and the loss that a win avoids."""
    return value.gain + value.wins * value.loss


def tempered(points: cython.double, best: cython.double, share: cython.double) -> cython.double:
    """The best of noisy values is hopeful, so only a share of the gap to another comes true."""
    return best - share * (best - points)
