"""Reads the opponents, runs the search on what it read, and has the policy price each choice."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.judge.weights import MasterWeights
from tingpai.rules.actions import ACTIONS, Action
from tingpai.rules.model import Rules
from tingpai.search.searcher import Searcher

# isort: off
from cython.cimports.tingpai.judge.features import describe_choice, describe_table, tile_odds
from cython.cimports.tingpai.judge.layout import CHOICE_FEATURES, FEATURES, POLICY_FIRST
from cython.cimports.tingpai.judge.layout import POLICY_OUTPUTS, POLICY_SECOND, READER_FIRST
from cython.cimports.tingpai.judge.layout import READER_HINTS, READER_SECOND, TABLE_FEATURES
from cython.cimports.tingpai.judge.layout import TABLE_INPUTS, TILE_HIDDEN, TILE_INPUTS
from cython.cimports.tingpai.judge.layout import TILE_OUTPUTS, VALUE, WIN_ODDS, Row
from cython.cimports.tingpai.judge.potentials import write_potentials
from cython.cimports.tingpai.judge.rivals import read_rivals
from cython.cimports.tingpai.layout import KINDS
from cython.cimports.tingpai.nets.dense import bind_layer, feed_layer, logistic, rectify_all
from cython.cimports.tingpai.nets.dense import run_layer, start_layer
from cython.cimports.tingpai.rules.layout import Choices, Do
from cython.cimports.tingpai.search.layout import Outlook, Position
from cython.cimports.tingpai.search.seat_position import read_view
from cython.cimports.tingpai.table.game import View
from cython.cimports.tingpai.table.layout import Table
from cython.cimports.tingpai.judge.layout import POTENTIALS  # noqa: F401


class Judge:
    """One decision at a time, under one rule set. Threads need one each.

    Without `trusts_policy` it reads the opponents, but ranks the choices as the search does, until
    no win is left: then it `gives_up`, and takes the safest.
    """

    weights: MasterWeights

    def __cinit__(self, rules: Any, weights: Any, trusts_policy: Any = True) -> None:
        self.searcher = Searcher(rules, weights.fit if trusts_policy else None)
        self.weights = weights
        self.trusts_policy = trusts_policy
        self.unit = weights.unit_for(self.searcher.rules)
        tensors = weights.tensors
        reader, policy = address(self.reader), address(self.policy)
        reader.unit = self.unit
        bind_layer(address(reader.first), tensors, "reader.first", TABLE_INPUTS, READER_FIRST)
        bind_layer(address(reader.second), tensors, "reader.second", READER_FIRST, READER_SECOND)
        bind_layer(address(reader.hints), tensors, "reader.hints", READER_SECOND, READER_HINTS)
        bind_layer(address(reader.tile), tensors, "reader.tile", TILE_INPUTS, TILE_HIDDEN)
        bind_layer(address(reader.verdict), tensors, "reader.verdict", TILE_HIDDEN, TILE_OUTPUTS)
        bind_layer(address(policy.first), tensors, "policy.first", FEATURES, POLICY_FIRST)
        bind_layer(address(policy.second), tensors, "policy.second", POLICY_FIRST, POLICY_SECOND)
        bind_layer(
            address(policy.verdict), tensors, "policy.verdict", POLICY_SECOND, POLICY_OUTPUTS
        )

    def __init__(self, rules: Rules, weights: MasterWeights, trusts_policy: bool = True) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    @property
    def rules(self) -> Rules:
        return self.searcher.rules

    def choose(self, view: View) -> Action:
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        best = self.appraise(address(view.table), address(position), address(choices), False)
        return ACTIONS[choices.codes[best]]

    def win_chances(self, view: View) -> dict[int, float]:
        """By each action's code, if it does not deal in. For a seat that cannot win now."""
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        self.appraise(address(view.table), address(position), address(choices), False)
        found = {}
        for index in range(choices.size):
            appraisal = address(self.appraisals[index])
            found[choices.codes[index]] = (
                logistic(appraisal.outputs[WIN_ODDS])
                if self.trusts_policy
                else appraisal.win_chance
            )
        return found

    def appraise(
        self,
        table: pointer[Table],
        position: pointer[Position],
        choices: pointer[Choices],
        keep: cython.bint,
    ) -> cython.int:
        """Fill `danger` and `appraisals`, and return the place of the best choice."""
        scene = address(self.searcher.scene)
        outlooks = cython.cast(pointer[Outlook], self.searcher.outlooks)
        read_rivals(address(self.reader), table, position, address(self.danger))
        for tile in range(KINDS if self.trusts_policy else 0):
            scene.plenty[tile] = self.danger.plenty[tile]
        best: cython.int = self.searcher.rank(position, choices, keep)
        self.count = choices.size
        leader: cython.int = -1
        safest: cython.int = 0
        self.gives_up = not self.trusts_policy
        for index in range(self.count):
            outlook, appraisal = address(outlooks[index]), address(self.appraisals[index])
            appraisal.points = appraisal.prior = outlook.points / self.unit
            appraisal.win_chance = outlook.win_chance
            appraisal.risk = appraisal.loss = 0
            if Do.DISCARD <= outlook.action < Do.WIN or outlook.action >= Do.DECLARE:
                appraisal.risk = self.danger.risk[outlook.discard]
                appraisal.loss = self.danger.loss[outlook.discard]
            if outlook.action != Do.WIN and (leader < 0 or outlook.score > outlooks[leader].score):
                leader = index
            if appraisal.loss < self.appraisals[safest].loss:
                safest = index
            self.gives_up &= outlook.win_chance == 0 or outlook.distance > position.draws + 1
        if not self.trusts_policy or leader < 0:
            return safest if self.gives_up else best
        self.run_policy(table, address(outlooks[leader]))
        priced: cython.int = self.price_choices()
        return best if outlooks[best].action == Do.WIN else priced

    def run_policy(self, table: pointer[Table], best: pointer[Outlook]) -> cython.int:
        scene = address(self.searcher.scene)
        danger = address(self.danger)
        odds = declare("double[34]")
        before = declare("float[POTENTIALS]")
        shared = declare("float[POLICY_FIRST]")
        first = declare("float[POLICY_FIRST]")
        second = declare("float[POLICY_SECOND]")
        row = declare(Row)
        row.values, row.size = self.table_features, 0
        describe_table(scene, table, danger, best, self.unit, address(row))
        assert row.size == TABLE_FEATURES, row.size
        start_layer(address(self.policy.first), shared)
        feed_layer(address(self.policy.first), 0, TABLE_FEATURES, self.table_features, shared)
        tile_odds(scene, odds)
        write_potentials(scene, address(scene.position.holding), odds, before)
        for index in range(self.count):
            outlook, appraisal = (
                address(self.searcher.outlooks[index]),
                address(self.appraisals[index]),
            )
            if outlook.action == Do.WIN:
                continue
            row.values, row.size = appraisal.features, 0
            describe_choice(scene, danger, outlook, best, before, self.unit, address(row))
            assert row.size == CHOICE_FEATURES, row.size
            first[:] = shared
            feed_layer(
                address(self.policy.first), TABLE_FEATURES, CHOICE_FEATURES, row.values, first
            )
            rectify_all(first, POLICY_FIRST)
            run_layer(address(self.policy.second), first, second, True)
            run_layer(address(self.policy.verdict), second, appraisal.outputs, False)
        return 0

    def price_choices(self) -> cython.int:
        """Pay for each choice's risk, and return the place of the best."""
        best: cython.int = -1
        for index in range(self.count):
            if self.searcher.outlooks[index].action != Do.WIN:
                appraisal = address(self.appraisals[index])
                safe: cython.double = 1 - appraisal.risk
                appraisal.if_safe = appraisal.prior + appraisal.outputs[VALUE]
                appraisal.points = safe * appraisal.if_safe - appraisal.loss
                appraisal.win_chance = safe * logistic(appraisal.outputs[WIN_ODDS])
                if best < 0 or appraisal.points > self.appraisals[best].points:
                    best = index
        return best
