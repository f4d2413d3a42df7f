"""The waiting hands that a player's choices lead to, and what the network's outputs say of each.

A discard, a pass and a kong lead to one. A chow or pung leads to one for each discard after it.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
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
            discards = rest.more_than[0] & ~barred_after(address(rules.claims), action)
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
    if family == Do.PASS:
        ahead = (situation.seat - situation.discarder - 1) & (SEAT_COUNT - 1)
        if situation.tile < KINDS:
            after.seen[situation.tile] += 1
    elif family == Do.DECLARE:
        situation.flags |= WinFlag.WAS_DECLARED
    elif family != Do.DISCARD:
        make_meld(address(after.holding), leaf.action)
    if leaf.discard != NO_TILE:
        ahead = SEAT_COUNT - 1
        remove_tile(address(after.holding), leaf.discard)
        after.seen[leaf.discard] += 1
        after.discarded |= bit(leaf.discard)
    describe(bench, address(after), ahead, leaf.discard, inputs)
    leaf.risk = leaf.cost = 0
    if leaf.discard != NO_TILE:
        leaf.risk = bench.danger.risk[leaf.discard] if bench.danger else -1
    if leaf.risk > 0:
        leaf.cost = bench.danger_unit * bench.danger.loss[leaf.discard] / leaf.risk


def value_of(outputs: cython.p_float, leaf: pointer[Leaf]) -> Value:
    value = declare(Value)
    value.wins = logistic(outputs[WIN_LOGIT])
    value.gain = exp(min(outputs[LOG_GAIN], _LARGEST_LOG))
    value.loss = exp(min(outputs[LOG_LOSS], _LARGEST_LOG))
    value.risk, value.cost = leaf.risk, leaf.cost
    if leaf.risk < 0:
        value.risk = logistic(outputs[RISK_LOGIT])
        value.cost = exp(min(outputs[LOG_COST], _LARGEST_LOG))
    return value


def points_if_safe(value: pointer[Value]) -> cython.double:
    return value.gain - (1 - value.wins) * value.loss


def net_points(value: pointer[Value]) -> cython.double:
    """With the discard's risk paid. For a hand alone, every discard runs the same."""
    return (1 - value.risk) * points_if_safe(value) - value.risk * value.cost


def at_stake(value: pointer[Value]) -> cython.double:
    """What the hand's chance of winning is worth: the takings, and the loss that a win avoids."""
    return value.gain + value.wins * value.loss


def tempered(points: cython.double, best: cython.double, share: cython.double) -> cython.double:
    """The best of noisy values is hopeful, so only a share of the gap to another comes true."""
    return best - share * (best - points)
