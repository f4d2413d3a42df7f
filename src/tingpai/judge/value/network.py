"""Runs the value network on every waiting hand that a player's choices lead to."""

from __future__ import annotations

from typing import Any, NamedTuple

import cython
from cython import address, declare, pointer

from tingpai.judge.value.inputs import is_running, sizes_for
from tingpai.judge.value.weights import ValueWeights
from tingpai.rules.actions import ACTIONS, Action
from tingpai.rules.model import Rules
from tingpai.table.game import View

# isort: off
from cython.cimports.libc.math import log
from cython.cimports.tingpai.judge.layout import EVIDENCE_ALONE, OWN_ODDS, TIME_LEFT
from cython.cimports.tingpai.judge.value.inputs import set_bench
from cython.cimports.tingpai.judge.value.layout import FAMILIES, OUTPUTS, Leaf, Value
from cython.cimports.tingpai.judge.value.layout import FIRST_LAYER, SECOND_LAYER  # noqa: F401
from cython.cimports.tingpai.judge.value.layout import MOST_INPUTS  # noqa: F401
from cython.cimports.tingpai.judge.value.leaves import at_stake, describe_leaf, list_leaves
from cython.cimports.tingpai.judge.value.leaves import net_points, points_if_safe, tempered
from cython.cimports.tingpai.judge.value.leaves import value_of
from cython.cimports.tingpai.nets.dense import bind_layer, feed_layer, log_odds, logistic, run_layer
from cython.cimports.tingpai.nets.layout import Layer
from cython.cimports.tingpai.rules.layout import Choices, Do, contains
from cython.cimports.tingpai.rules.moves import action_family, action_tile
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.seat_position import read_view

_KNEE = declare("const double", -1)  # the log odds at which the calibration may bend
_LEAST_STAKE = declare("const double", 0.01)
_A_REAL_LOSS = declare("const double", 0.2)  # of what a win is worth
_NOISE = declare("const double", 0.04)  # in any value, however poor the hand


class Estimate(NamedTuple):
    points: float
    win_chance: float
    evidence: list[float]


class Valuer:
    """One decision at a time, under one rule set. Threads need one each."""

    rules: Rules
    weights: ValueWeights

    def __cinit__(self, rules: Any, weights: Any, at_table: Any = False) -> None:
        self.rules, self.weights = rules, weights
        self.curve, self.true_loss = weights.calibration.alone, weights.calibration.loss[1]
        self.line = weights.calibration.points_alone
        tensors = weights.table if at_table else weights.tensors
        sizes = sizes_for(bool(at_table), is_running(tensors))
        set_bench(address(self.bench), rules, is_running(tensors))
        _bind(address(self.first), tensors, sizes, "first")
        _bind(address(self.second), tensors, sizes, "second")
        _bind(address(self.verdict), tensors, sizes, "verdict")
        _bind(address(self.direct), tensors, sizes, "direct")
        if not at_table:
            _bind(address(self.stage), tensors, sizes, "stage")

    def __init__(self, rules: Rules, weights: ValueWeights, at_table: bool = False) -> None:
        """All is done in __cinit__, which cannot be called twice.

        One `at_table` is for a `Panel`, which points its bench at what the reader finds.
        """

    @property
    def family_points(self) -> list[int]:
        return [self.bench.families[place].points for place in range(FAMILIES)]

    def choose(self, view: View) -> Action:
        """The best choice, short of a win."""
        self.appraise_view(view)
        return ACTIONS[self.leaves[self.best_leaf(-1)].action]

    def figures(self, view: View) -> dict[Action, Estimate]:
        """Of each choice but a win."""
        evidence = declare("double[EVIDENCE_ALONE]")
        draws: cython.int = self.appraise_view(view)
        found = {}
        for index in range(self.count):
            if index == self.best_leaf(self.leaves[index].choice):
                value = address(self.values[index])
                chance = self.win_chance(value, draws, evidence)
                found[ACTIONS[self.leaves[index].action]] = Estimate(
                    self.stated_points(value), chance, evidence
                )
        return found

    def write_losses(self, view: View, out: Any) -> float:
        """What each action loses, by its code, as a share of the stake; which is returned."""
        losses = declare("float[::1]", out)
        self.appraise_view(view)
        best = address(self.values[self.best_leaf(-1)])
        stake: cython.double = at_stake(best) + _LEAST_STAKE
        for index in range(self.count):
            value = address(self.values[self.best_leaf(self.leaves[index].choice)])
            losses[self.leaves[index].action] = min(
                (net_points(best) - net_points(value)) / stake, 1
            )
        return stake

    def appraise_view(self, view: View) -> cython.int:
        """Returns the draws left."""
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        self.appraise(address(position), address(choices))
        return position.draws

    def appraise(self, position: pointer[Position], choices: pointer[Choices]) -> cython.int:
        """Fill `leaves` and `values`."""
        self.count = list_leaves(self.bench.rules, position, choices, self.leaves)
        self.time = self.time_left(position.draws)
        self.may_win = False
        for index in range(choices.size):
            self.may_win |= choices.codes[index] == Do.WIN
        for index in range(self.count):
            self.values[index] = self.value_leaf(position, address(self.leaves[index]))
        for index in range(self.count):
            plain: cython.int = self.plain_twin(index)
            kong, discard = address(self.values[index]), address(self.values[max(plain, 0)])
            if plain >= 0:
                kong.wins, kong.gain = max(kong.wins, discard.wins), max(kong.gain, discard.gain)
                kong.loss, kong.exposed = (
                    min(kong.loss, discard.loss),
                    min(kong.exposed, discard.exposed),
                )
                # Late in a poor hand, the usual risk of a discard may cost less than playing on.
                kong.gain += max(net_points(discard) - net_points(kong) + 1e-6, 0)
        return self.count

    def value_leaf(self, position: pointer[Position], leaf: pointer[Leaf]) -> Value:
        inputs = declare("float[MOST_INPUTS]")
        first = declare("float[FIRST_LAYER]")
        second = declare("float[SECOND_LAYER]")
        outputs = declare("float[OUTPUTS]")
        of_hand = cython.cast(cython.p_float, address(outputs[OUTPUTS - self.direct.outputs]))
        describe_leaf(address(self.bench), position, leaf, inputs)
        run_layer(address(self.first), inputs, first, True)
        run_layer(address(self.second), first, second, True)
        run_layer(address(self.verdict), second, of_hand, False)
        feed_layer(address(self.direct), 0, self.direct.inputs, inputs, of_hand)
        for place in range(self.direct.outputs):
            of_hand[place] += self.direct.bias[place]
        run_layer(address(self.stage), inputs, outputs, False)
        return value_of(outputs, leaf)

    def plain_twin(self, leaf: cython.int) -> cython.int:
        """For an added kong, the discard of that tile; else -1.

        The kong leaves the same hand and draws again, so it is never worth less: unless its fan
        spoils a Chicken Hand, which shows as a large loss.
        """
        action: cython.int = self.leaves[leaf].action
        for index in range(self.count if action_family(action) == Do.ADDED_KONG else 0):
            if self.leaves[index].action == Do.DISCARD + action_tile(action):
                discard = address(self.values[index])
                loss: cython.double = points_if_safe(discard) - points_if_safe(
                    address(self.values[leaf])
                )
                may_spoil = contains(self.bench.rules.scoring.enabled, Pattern.CHICKEN_HAND)
                is_real: cython.bint = loss > _A_REAL_LOSS * at_stake(discard) + _NOISE
                return -1 if may_spoil and is_real else index
        return -1

    def stated_points(self, value: pointer[Value]) -> cython.double:
        """Calibrated, for the hand alone."""
        best: cython.double = net_points(address(self.values[self.best_leaf(-1)]))
        points: cython.double = self.bench.unit * tempered(net_points(value), best, self.true_loss)
        return points - self.excess(self.bench.unit * best, self.time, self.line)

    def excess(
        self, best: cython.double, time: cython.double, line: cython.p_double
    ) -> cython.double:
        """By how much the best choice's points are too hopeful, in the decision last appraised.

        A win is stated at its exact takings, so the choices beside one must stay where they are.
        """
        if self.may_win:
            return 0
        return (1 - line[1]) * best - self.bench.unit * (line[0] + line[2] * time)

    def time_left(self, draws: cython.int) -> cython.double:
        return min(draws, self.bench.most_draws) / 20.0

    def win_chance(
        self, value: pointer[Value], draws: cython.int, evidence: cython.p_double
    ) -> cython.double:
        """Calibrated, for the hand alone. Fills in its part of the `evidence`."""
        own: cython.double = log_odds(min(max((1 - value.ends) * value.wins, 1e-4), 0.9999))
        time: cython.double = self.time_left(draws)
        evidence[0], evidence[OWN_ODDS], evidence[TIME_LEFT] = 1, own, time
        evidence[3], evidence[4], evidence[5] = max(own - _KNEE, 0), own * time, time * time
        evidence[6] = log((value.gain + _LEAST_STAKE) / (value.wins + _LEAST_STAKE))
        odds: cython.double = 0
        for place in range(EVIDENCE_ALONE):
            odds += self.curve[place] * evidence[place]
        return logistic(odds)

    def best_leaf(self, choice: cython.int) -> cython.int:
        """Of one choice, or of any if that is -1."""
        best: cython.int = -1
        for index in range(self.count):
            if choice in (-1, self.leaves[index].choice) and (
                best < 0
                or net_points(address(self.values[index])) > net_points(address(self.values[best]))
            ):
                best = index
        return best


@cython.cfunc
def _bind(layer: pointer[Layer], tensors: Any, sizes: Any, name: Any) -> cython.int:
    return bind_layer(layer, tensors, name, sizes[name][0], sizes[name][1])
