"""Plays as `master`, and notes what the networks should learn, and which other choice to try.

The hidden tiles serve only as the reader's answers. Every choice is made from a view.
"""

from __future__ import annotations

from random import Random
from typing import Any, NamedTuple

import cython
from cython import address, declare, pointer

from tingpai.rules.actions import ACTIONS, Action

# isort: off
from cython.cimports.libc.math import exp
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import used_up
from cython.cimports.tingpai.judge.layout import CHOICE_FEATURES, LOG_SPREAD, READER_INPUTS, RIVALS
from cython.cimports.tingpai.judge.layout import TABLE_FEATURES, Appraisal
from cython.cimports.tingpai.judge.pricing import Judge
from cython.cimports.tingpai.layout import KINDS, SEAT_COUNT, Mask, SeatIndex, TileIndex, lowest_bit
from cython.cimports.tingpai.rules.layout import NO_SEAT, Choices, Do, WinFlag
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.seat_position import read_view
from cython.cimports.tingpai.table.game import Game, View
from cython.cimports.tingpai.table.layout import Phase, Table
from cython.cimports.tingpai.table.options import is_last_tile, may_win, seat_to_act
from cython.cimports.tingpai.table.settlement import pay_win
from cython.cimports.tingpai.rules.layout import MAX_CHOICES  # noqa: F401
from cython.cimports.tingpai.layout import has


# A choice this far behind the best, as a share of the value's spread, is tried half as often.
_CLOSE = declare("const double", 0.15)


class Option(NamedTuple):
    """A choice, as the policy saw it."""

    action: Action
    features: bytes  # floats
    prior: float
    if_safe: float
    risk: float
    points: float
    win_chance: float


class Step(NamedTuple):
    table_features: bytes  # floats
    best: Option
    other: Option | None  # to try on a duplicate of the game


class Glimpse(NamedTuple):
    """What the reader saw of one rival, and the truth."""

    seat: int
    inputs: bytes
    ready: bool
    costs: bytes  # floats: what discarding each tile would cost, or 0
    held: bytes
    stated_ready: float
    stated_deal_in: list[float]
    stated_holds: list[float]


@cython.cclass
class Explorer:
    judge: Judge
    random: Random

    def __cinit__(self, judge: Any, random: Any) -> None:
        if not isinstance(judge, Judge):
            raise TypeError("expected a Judge")
        self.judge, self.random = judge, random

    def __init__(self, judge: Judge, random: Random) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    def step(self, view: View, curiosity: float = 0) -> Step:
        """For a seat that cannot win. `curiosity` is the chance of an `other` in a close call."""
        position = declare(Position)
        choices = declare(Choices)
        judge: Judge = self.judge
        read_view(view, address(position), address(choices))
        best = judge.appraise(address(view.table), address(position), address(choices), False)
        other: cython.int = self.draw_other(best, curiosity) if curiosity else -1
        return Step(
            cython.cast(cython.p_char, judge.table_features)[: 4 * TABLE_FEATURES],
            self.option(best),
            self.option(other) if other >= 0 else None,
        )

    @cython.cfunc
    def option(self, index: cython.int) -> Any:
        row = address(self.judge.appraisals[index])
        return Option(
            ACTIONS[self.judge.searcher.outlooks[index].action],
            cython.cast(cython.p_char, row.features)[: 4 * CHOICE_FEATURES],
            row.prior,
            row.if_safe,
            row.risk,
            row.points,
            row.win_chance,
        )

    @cython.cfunc
    def draw_other(self, best: cython.int, curiosity: cython.double) -> cython.int:
        """The close ones mostly, but any may come up, since a review has to price them all."""
        weights = declare("double[MAX_CHOICES]")
        rows = cython.cast(pointer[Appraisal], self.judge.appraisals)
        scale: cython.double = _CLOSE * exp(rows[best].outputs[LOG_SPREAD]) + 1e-9
        total: cython.double = 0
        for index in range(self.judge.count):
            gap: cython.double = (rows[best].points - rows[index].points) / scale
            weights[index] = (index != best) / (1 + gap * gap)
            total += weights[index]
        left: cython.double = self.random.random() * max(total, 0.5) / curiosity
        for index in range(self.judge.count):
            left -= weights[index]
            if left < 0:
                return index
        return -1

    def glimpses(self, game: Game, ready_share: float, other_share: float) -> list[Glimpse]:
        """Of some of the rivals at the last step, which `game` has yet to play."""
        costs = declare("float[34]")
        whole = address(game.table)
        seat: SeatIndex = seat_to_act(whole)
        found = []
        for side in range(RIVALS if seat != NO_SEAT else 0):
            other: cython.int = (seat + 1 + side) % SEAT_COUNT
            holding = address(whole.players[other].holding)
            lot: cython.double = self.random.random()
            if (
                has(whole.gone, other)
                or holding.size % 3 != 1
                or lot >= max(ready_share, other_share)
            ):
                continue
            ready: cython.bint = _find_truth(whole, seat, other, costs)
            if lot < (ready_share if ready else other_share):
                rival = address(self.judge.danger.rivals[side])
                found.append(
                    Glimpse(
                        other,
                        cython.cast(cython.p_char, rival.inputs)[:READER_INPUTS],
                        ready,
                        cython.cast(cython.p_char, costs)[: 4 * KINDS],
                        cython.cast(cython.p_char, holding.loose)[:KINDS],
                        rival.ready,
                        rival.deal_in,
                        rival.holds,
                    )
                )
        return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_truth(
    whole: pointer[Table], seat: SeatIndex, rival: cython.int, costs: cython.p_float
) -> cython.bint:
    """Try each of a rival's waits as the seat's discard. Returns whether it can win at all."""
    memset(costs, 0, KINDS * cython.sizeof(cython.float))
    waits: Mask = whole.players[rival].waits & ~used_up(address(whole.players[rival].holding))
    ready: cython.bint = False
    while waits:
        tile: TileIndex = lowest_bit(waits)
        waits &= waits - 1
        trial: Table = whole[0]
        trial.tile = tile
        trial.turn = seat
        trial.luck = WinFlag.ON_LAST_TILE if is_last_tile(address(trial)) else 0
        trial.from_claimed_kong = False
        trial.phase = Phase.TAKING_TURN
        ready |= may_win(address(trial), rival)
        trial.phase = Phase.CLAIMING
        trial.shown[tile] += 1
        if may_win(address(trial), rival):
            ready = True
            for player in range(SEAT_COUNT):
                trial.players[player].answer = Do.PASS
            pay_win(address(trial), rival)
            costs[tile] = max(whole.players[seat].score - trial.players[seat].score, 1)
    return ready
