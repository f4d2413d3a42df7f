"""Both judges together: the policy on top of the search, and the value network, which uses none.

They are built differently and so err differently, and their mean is better than either.
"""

from __future__ import annotations

import threading
from typing import Any, NamedTuple

import cython
from cython import address, declare, pointer

from tingpai.judge.pricing import Judge
from tingpai.judge.value.choosing import judge_for
from tingpai.judge.value.network import Valuer
from tingpai.judge.value.weights import Calibration, ValueWeights
from tingpai.judge.weights import MasterWeights, shipped_master
from tingpai.rules.actions import ACTIONS, Action
from tingpai.rules.model import Rules

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.judge.layout import EVIDENCE, RIVALS, WIN_ODDS, Danger, Opinion
from cython.cimports.tingpai.judge.layout import TIME_LEFT
from cython.cimports.tingpai.judge.layout import OWN_ODDS, POLICY_ODDS, RIVAL_READY, RIVAL_WINS
from cython.cimports.tingpai.judge.panel import Depth
from cython.cimports.tingpai.judge.rivals import bend_risks, likeliest_rival, read_rivals
from cython.cimports.tingpai.judge.value.leaves import at_stake, net_points, points_if_safe
from cython.cimports.tingpai.judge.value.leaves import tempered
from cython.cimports.tingpai.layout import NO_TILE, SEAT_COUNT, Mask, SeatIndex, bit
from cython.cimports.tingpai.layout import has
from cython.cimports.tingpai.nets.dense import logistic
from cython.cimports.tingpai.rules.layout import MAX_CHOICES, Choices, Do
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.seat_position import read_view, see_position
from cython.cimports.tingpai.table.flow import carry_out
from cython.cimports.tingpai.table.game import View
from cython.cimports.tingpai.table.layout import Phase, Table
from cython.cimports.tingpai.judge.value.leaves import win_value
from cython.cimports.tingpai.layout import count_bits

# A claim this far behind a pass, as a share of what a win is worth, is never played.
_HOPELESS = declare("const double", 0.3)
# The value network's say beside the policy's: for one that sees a hand alone, or the table.
_SHARE_ALONE = declare("const double", 0.25)
_SHARE_AT_TABLE = declare("const double", 0.6)
_A_HAIR = declare("const double", 1e-3)
_PANELS_KEPT = 6
_per_thread = threading.local()


class Figures(NamedTuple):
    """What is stated of one choice."""

    action: Action
    points: float
    win_chance: float
    risk: float
    evidence: list[float]


class Panel:
    """One decision at a time, under one rule set. Threads need one each.

    A judge that was trained under distant rules has no say. If neither has, the search decides.
    """

    def __cinit__(
        self, rules: Any, weights: Any = None, values: Any = None, searches: Any = True
    ) -> None:
        master, is_trusted = (weights, True) if weights else shipped_master(rules)
        self.judge = Judge(rules, master, is_trusted and searches)
        if values is None and judge_for(rules).is_fit:
            values = judge_for(rules).weights
        self.valuer = values and Valuer(rules, values, bool(values.table))
        self.value_share = _SHARE_ALONE if self.judge.trusts_policy else 1
        if values and values.table:
            bench = address(self.valuer.bench)
            bench.danger = address(self.judge.danger)
            bench.danger_unit = self.judge.unit / bench.unit
            self.value_share = max(self.value_share, _SHARE_AT_TABLE)
        # The calibration is of the shipped reader and policy.
        calibration = values.calibration if values and not weights else Calibration()
        self.blend, self.risk_curve = list(calibration.table), list(calibration.risk)
        self.calibration, self.true_loss = calibration, calibration.loss[0]
        self.line = list(calibration.points)

    def __init__(
        self,
        rules: Rules,
        weights: MasterWeights | None = None,
        values: ValueWeights | None = None,
        searches: bool = True,
    ) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    @property
    def rules(self) -> Rules:
        return self.judge.rules

    def choose(self, view: View) -> Action:
        return self.figures(view, False)[0].action

    def figures(self, view: View, of_all: bool = True) -> list[Figures]:
        """For a seat that cannot win, or that may do better by waiting.

        The best comes first; alone, only its risk is sure."""
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        depth: Depth = Depth.TO_PRICE if of_all else Depth.TO_PLAY
        best = self.appraise(address(view.table), address(position), address(choices), depth)
        others = [index for index in range(choices.size) if of_all and index != best]
        return [
            Figures(
                ACTIONS[choices.codes[index]],
                self.stated_points(index, best),
                self.opinions[index].win_chance,
                self.opinions[index].risk,
                self.opinions[index].evidence,
            )
            for index in (best, *others)
        ]

    def stated_points(self, choice: cython.int, best: cython.int) -> cython.double:
        most: cython.double = self.opinions[best].points
        points: cython.double = tempered(self.opinions[choice].points, most, self.true_loss)
        if self.valuer is None:
            return points
        return points - self.valuer.excess(most, self.opinions[best].evidence[TIME_LEFT], self.line)

    def appraise(
        self,
        table: pointer[Table],
        position: pointer[Position],
        choices: pointer[Choices],
        depth: Depth,
    ) -> cython.int:
        """Fill `opinions`, and return the place of the best.

        A chow or pung is worth the best discard after it, judged as it will be once it is made.
        """
        claims = declare(Opinion[MAX_CHOICES])
        if table.phase != Phase.CLAIMING or self.valuer is None:
            return self.hear_judges(table, position, choices, depth)
        if self.valuer.bench.danger:
            self.read_table(table, position)
        self.valuer.appraise(position, choices)
        passing = address(self.valuer.values[0])
        bar: cython.double = net_points(passing) - _HOPELESS * at_stake(passing)
        close: Mask = 0
        for index in range(1, choices.size):
            leaf: cython.int = self.valuer.best_leaf(index)
            is_close: cython.bint = leaf < 0 or net_points(address(self.valuer.values[leaf])) > bar
            close |= bit(index) * is_close
        if not close and depth == Depth.TO_PLAY:
            memset(self.opinions, 0, cython.sizeof(Opinion))
            return 0
        followed: Mask = 0
        for index in range(choices.size):
            is_wanted: cython.bint = has(close, index) or depth != Depth.TO_PLAY
            if is_wanted and Do.PUNG <= choices.codes[index] < Do.DECLARE:
                followed |= bit(index)
                claims[index] = self.after_claim(
                    table, position.situation.seat, choices.codes[index]
                )
        best: cython.int = self.hear_judges(table, position, choices, depth)
        self.match_levels(choices, claims, followed & close)
        leader: cython.int = 0
        for index in range(1, choices.size):
            if has(followed, index):
                self.opinions[index] = claims[index]
            if not has(close, index):
                behind: cython.double = self.opinions[0].points - _A_HAIR
                self.opinions[index].points = min(self.opinions[index].points, behind)
            if self.opinions[index].points > self.opinions[leader].points:
                leader = index
        return best if choices.codes[best] == Do.WIN else leader

    def match_levels(
        self, choices: pointer[Choices], claims: pointer[Opinion], contenders: Mask
    ) -> cython.void:
        """Move the opinions by as much as the best claim's moves once it is made.

        The policy knows the gaps within one decision far better than the levels of two.
        """
        best: cython.int = -1
        for index in range(choices.size):
            if has(contenders, index) and (best < 0 or claims[index].points > claims[best].points):
                best = index
        if best < 0:
            return
        by_policy: cython.double = claims[best].by_policy - self.opinions[best].by_policy
        by_value: cython.double = claims[best].by_value - self.opinions[best].by_value
        points: cython.double = claims[best].points - self.opinions[best].points
        for index in range(choices.size):
            if choices.codes[index] != Do.WIN:
                opinion = address(self.opinions[index])
                opinion.by_policy += by_policy
                opinion.by_value += by_value
                opinion.points += points
                opinion.if_safe += points

    def after_claim(self, table: pointer[Table], seat: cython.int, action: cython.int) -> Opinion:
        position = declare(Position)
        after: Table = table[0]
        carry_out(address(after), seat, action)
        see_position(address(after), seat, address(position))
        choices = address(after.players[seat].choices)
        self.hear_judges(address(after), address(position), choices, Depth.TO_PLAY)
        best: cython.int = -1
        for index in range(choices.size):
            if self.opinions[index].discard != NO_TILE and (
                best < 0 or self.opinions[index].points > self.opinions[best].points
            ):
                best = index
        return self.opinions[best]

    def read_table(self, table: pointer[Table], position: pointer[Position]) -> cython.void:
        """Fill the judge's `danger`, and no more."""
        read_rivals(address(self.judge.reader), table, position, address(self.judge.danger))
        bend_risks(address(self.judge.danger), self.risk_curve)

    def hear_judges(
        self,
        table: pointer[Table],
        position: pointer[Position],
        choices: pointer[Choices],
        depth: Depth,
    ) -> cython.int:
        judge: Judge = self.judge
        danger = address(judge.danger)
        first: cython.int = 0
        # Under distant rules the search is slow, and only an explanation needs it.
        searches: cython.bint = (
            judge.trusts_policy or self.valuer is None or depth == Depth.TO_EXPLAIN
        )
        if searches:
            first = judge.appraise(table, position, choices, depth == Depth.TO_EXPLAIN)
            bend_risks(danger, self.risk_curve)
        else:
            self.read_table(table, position)
        if self.valuer is not None:
            self.valuer.appraise(position, choices)
        memset(self.opinions, 0, cython.sizeof(Opinion) * choices.size)
        best: cython.int = 0
        for index in range(choices.size):
            opinion, appraisal = address(self.opinions[index]), address(judge.appraisals[index])
            if choices.codes[index] == Do.WIN:
                opinion.discard, opinion.points, opinion.win_chance = NO_TILE, 1e30, 1
                if self.valuer is not None and self.valuer.bench.is_running:
                    taken = win_value(address(self.valuer.bench), position)
                    opinion.points = self.valuer.bench.unit * taken.gain
                first = index
                continue
            opinion.discard = judge.searcher.outlooks[index].discard
            if self.valuer is not None:
                opinion.discard = self.valuer.leaves[self.valuer.best_leaf(index)].discard
            _note_risk(opinion, danger, judge.unit, position.situation.seat)
            opinion.loss += opinion.risk * position.fresh_income
            is_sudden: cython.bint = count_bits(table.gone) + 1 >= table.rules.play.wins_to_end
            opinion.ends = opinion.risk * is_sudden
            if searches:
                opinion.if_safe = judge.unit * (
                    appraisal.if_safe if judge.trusts_policy else appraisal.prior
                )
                opinion.by_policy = (1 - opinion.ends) * opinion.if_safe - opinion.loss
                opinion.by_value = opinion.points = opinion.by_policy
                opinion.win_chance = appraisal.win_chance
            if self.valuer is not None:
                self.add_value(index, position.draws)
        if self.valuer is None:
            return first
        for index in range(self.valuer.count):
            plain: cython.int = self.valuer.plain_twin(index)
            if plain >= 0:
                kong = address(self.opinions[self.valuer.leaves[index].choice])
                _outdo(kong, address(self.opinions[self.valuer.leaves[plain].choice]))
        for index in range(choices.size):
            if self.opinions[index].points > self.opinions[best].points:
                best = index
        return best

    def add_value(self, choice: cython.int, draws: cython.int) -> cython.void:
        opinion, danger = address(self.opinions[choice]), address(self.judge.danger)
        value = address(self.valuer.values[self.valuer.best_leaf(choice)])
        if_safe: cython.double = self.valuer.bench.unit * points_if_safe(value)
        opinion.by_value = (1 - opinion.ends) * if_safe - opinion.loss
        opinion.if_safe += self.value_share * (if_safe - opinion.if_safe)
        opinion.points += self.value_share * (opinion.by_value - opinion.points)
        self.valuer.win_chance(value, draws, opinion.evidence)
        opinion.evidence[POLICY_ODDS] = opinion.evidence[OWN_ODDS]
        if self.judge.trusts_policy:
            opinion.evidence[POLICY_ODDS] = max(self.judge.appraisals[choice].outputs[WIN_ODDS], -9)
        for side in range(RIVALS):
            opinion.evidence[RIVAL_WINS] += danger.rivals[side].wins
            opinion.evidence[RIVAL_READY] += danger.rivals[side].ready
        odds: cython.double = 0
        for place in range(EVIDENCE):
            odds += self.blend[place] * opinion.evidence[place]
        opinion.win_chance = (1 - opinion.ends) * logistic(odds)


def panel_for(rules: Rules, weights: MasterWeights | None = None) -> Panel:
    """This thread's. It is made anew once the rules have a judge of their own."""
    if not hasattr(_per_thread, "panels"):
        _per_thread.panels = {}
    panels: dict[object, Panel] = _per_thread.panels
    key = id(rules), weights, judge_for(rules).weights  # The panel keeps its rules alive.
    if key not in panels:
        if len(panels) == _PANELS_KEPT:
            del panels[next(iter(panels))]
        panels[key] = Panel(rules, weights)
    return panels[key]


@cython.cfunc
def _note_risk(
    opinion: pointer[Opinion], danger: pointer[Danger], unit: cython.double, seat: SeatIndex
) -> cython.void:
    if opinion.discard != NO_TILE:
        opinion.risk = danger.risk[opinion.discard]
        opinion.loss = unit * danger.loss[opinion.discard]
        opinion.threat = (seat + 1 + likeliest_rival(danger, opinion.discard)) % SEAT_COUNT


@cython.cfunc
def _outdo(kong: pointer[Opinion], discard: pointer[Opinion]) -> cython.void:
    """An added kong can be robbed just as the discard can be won on, and is otherwise no worse."""
    kong.risk, kong.loss, kong.threat = discard.risk, discard.loss, discard.threat
    kong.ends = discard.ends
    kong.if_safe = max(kong.if_safe, discard.if_safe + _A_HAIR)
    kong.points = (1 - kong.ends) * kong.if_safe - kong.loss
    kong.by_policy = max((1 - kong.ends) * kong.by_policy - kong.loss, discard.by_policy)
    kong.by_value = max((1 - kong.ends) * kong.by_value - kong.loss, discard.by_value)
    kong.win_chance = max((1 - kong.ends) * kong.win_chance, discard.win_chance)
