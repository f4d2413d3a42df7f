"""Both judges together: the policy on top of the search, and the value network, which uses none.

They are built differently and so err differently, and their mean is better than either.
"""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.judge.pricing import Judge
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.weights import value_weights_for
from tingpai.judge.weights import MasterWeights, shipped_master
from tingpai.rules.actions import ACTIONS, Action
from tingpai.rules.model import Rules

# isort: off
from cython.cimports.tingpai.table.game import View

# A claim this far behind a pass, as a share of what a win is worth, is never played.
_HOPELESS = declare("const double", 0.4)
VALUE_SHARE = 0.5


class Panel:
    """One decision at a time, under one rule set. Threads need one each.

    A judge that was trained under distant rules has no say. If neither has, the search decides.
    """

    def __cinit__(self, rules: Any, weights: Any = None) -> None:
        self.judge = Judge(rules, *((weights, True) if weights else shipped_master(rules)))
        values, fit = value_weights_for(rules)
        self.valuer = None if fit == "far" else Valuer(rules, values)  # type: ignore[assignment]

    def __init__(self, rules: Rules, weights: MasterWeights | None = None) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    @property
    def rules(self) -> Rules:
        return self.judge.rules

    def choose(self, view: View) -> Action:
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        best = self.appraise(address(view.table), address(position), address(choices), False)
        return ACTIONS[choices.codes[best]]

    def appraise(
        self,
        table: pointer[Table],
        position: pointer[Position],
        choices: pointer[Choices],
        keep: cython.bint,
    ) -> cython.int:
        """Fill `opinions`, and return the place of the best. `keep` is for advice on every choice.

        A chow or pung is worth the best discard after it, judged just as it will be once it is made.
        """
        claims = declare(Opinion[MAX_CHOICES])
        followed: Mask = 0
        if table.phase == Phase.CLAIMING and self.valuer is not None:
            self.valuer.appraise(position, choices)
            passing = address(self.valuer.values[0])
            bar: cython.double = usual_points(passing) - _HOPELESS * at_stake(passing)
            for index in range(choices.size):
                if Do.PUNG <= choices.codes[index] < Do.DECLARE:
                    value = address(self.valuer.values[self.valuer.best_leaf(index)])
                    followed |= bit(index) * (keep or usual_points(value) > bar)
            for index in range(choices.size):
                if has(followed, index):
                    claims[index] = self.after_claim(table, position.situation.seat, choices.codes[index])
        best: cython.int = self.hear_judges(table, position, choices, keep)
        if self.valuer is None or choices.codes[best] == Do.WIN or table.phase != Phase.CLAIMING:
            return best
        best = 0
        for index in range(choices.size):
            if has(followed, index):
                self.opinions[index] = claims[index]
            elif Do.PUNG <= choices.codes[index] < Do.DECLARE:
                continue
            if self.opinions[index].points > self.opinions[best].points:
                best = index
        return best

    def after_claim(self, table: pointer[Table], seat: cython.int, action: cython.int) -> Opinion:
        position = declare(Position)
        after: Table = table[0]
        carry_out(address(after), seat, action)
        see_position(address(after), seat, address(position))
        choices = address(after.players[seat].choices)
        return self.opinions[self.hear_judges(address(after), address(position), choices, False)]

    def hear_judges(
        self,
        table: pointer[Table],
        position: pointer[Position],
        choices: pointer[Choices],
        keep: cython.bint,
    ) -> cython.int:
        judge: Judge = self.judge
        first: cython.int = judge.appraise(table, position, choices, keep)
        share: cython.double = 0 if self.valuer is None else VALUE_SHARE if judge.trusts_policy else 1
        if share:
            self.valuer.appraise(position, choices)
        best: cython.int = -1
        for index in range(choices.size):
            opinion, appraisal = address(self.opinions[index]), address(judge.appraisals[index])
            opinion.discard = judge.searcher.outlooks[index].discard
            _note_risk(opinion, address(judge.danger), judge.unit, position.situation.seat)
            opinion.by_policy = opinion.by_value = judge.unit * appraisal.points
            opinion.if_safe = judge.unit * (appraisal.if_safe if judge.trusts_policy else 0)
            opinion.win_chance = appraisal.win_chance
            if share and choices.codes[index] != Do.WIN:
                value = address(self.valuer.values[self.valuer.best_leaf(index)])
                if_safe: cython.double = self.valuer.bench.unit * points_if_safe(value)
                opinion.by_value = (1 - opinion.risk) * if_safe - opinion.loss
                opinion.by_policy = opinion.by_policy if judge.trusts_policy else opinion.by_value
                opinion.if_safe += share * (if_safe - opinion.if_safe)
                opinion.win_chance += share * ((1 - opinion.risk) * value.wins - opinion.win_chance)
            opinion.points = opinion.by_policy + share * (opinion.by_value - opinion.by_policy)
            if best < 0 or opinion.points > self.opinions[best].points:
                best = index
        return best if share and choices.codes[first] != Do.WIN else first


@cython.cfunc
def _note_risk(
    opinion: pointer[Opinion], danger: pointer[Danger], unit: cython.double, seat: SeatIndex
) -> cython.void:
    opinion.risk = opinion.loss = 0
    if opinion.discard != NO_TILE:
        opinion.risk = danger.risk[opinion.discard]
        opinion.loss = unit * danger.loss[opinion.discard]
        opinion.threat = (seat + 1 + likeliest_rival(danger, opinion.discard)) % SEAT_COUNT
