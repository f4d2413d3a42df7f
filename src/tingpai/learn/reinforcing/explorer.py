"""Plays as `master`, with some chance in its choices, and notes what the networks should learn.

The hidden tiles serve only as the reader's answers. Every choice is made from a view.
"""

from __future__ import annotations

from random import Random
from typing import Any, NamedTuple

import cython
from cython import address, declare, pointer

from tingpai.rules.actions import ACTIONS, Action

if not cython.compiled:
    from tingpai.analysis.master.judge import *
    from tingpai.analysis.master.layout import *
    from tingpai.analysis.viewing import *
    from tingpai.table.game import Game, View
    from tingpai.table.settlement import *


class Step(NamedTuple):
    """A choice made. The rows are of the best few choices, the one played first."""

    action: Action
    table_features: bytes  # floats
    choice_features: bytes
    priors: list[float]
    chances: list[float]  # of being played; 0 for a row that only fills the space
    value: float  # of the best choice
    if_safe: float  # of the one played, as are the rest
    risk: float
    points: float
    win_chance: float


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


class Explorer:
    """`temperature` is a share of the value's spread; `wildness` the chance of a blind choice."""

    judge: Judge
    random: Random
    temperature: float
    wildness: float

    def __cinit__(self, judge: Any, random: Any, temperature: Any, wildness: Any) -> None:
        if not isinstance(judge, Judge):
            raise TypeError("expected a Judge")
        self.judge, self.random = judge, random
        self.temperature, self.wildness = temperature, wildness

    def __init__(self, judge: Judge, random: Random, temperature: float, wildness: float) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    def step(self, view: View) -> Step:
        """For a seat that has a choice, and cannot win."""
        position = declare(Position)
        choices = declare(Choices)
        places = declare("int[SHORTLIST]")
        chances = declare("double[SHORTLIST]")
        judge: Judge = self.judge
        read_view(view, address(position), address(choices))
        best = judge.appraise(address(view.table), address(position), address(choices), False)
        self.shortlist(places, chances)
        rows = []
        priors = []
        for rank in range(SHORTLIST):
            row = address(judge.appraisals[places[rank]])
            rows.append(cython.cast(cython.p_char, row.features)[: 4 * CHOICE_FEATURES])
            priors.append(row.prior)
        played = address(judge.appraisals[places[0]])
        return Step(
            ACTIONS[choices.codes[places[0]]],
            cython.cast(cython.p_char, judge.table_features)[: 4 * TABLE_FEATURES],
            b"".join(rows),
            priors,
            chances,
            judge.appraisals[best].points,
            played.if_safe,
            played.risk,
            played.points,
            played.win_chance,
        )

    def shortlist(self, places: cython.p_int, chances: cython.p_double) -> cython.int:
        """List the best few choices with their chances, draw one, and move it to the front."""
        rows = cython.cast(pointer[Appraisal], self.judge.appraisals)
        count: cython.int = self.judge.count
        listed: Mask = 0
        total: cython.double = 0
        for rank in range(SHORTLIST):
            best: cython.int = -1
            for index in range(count):
                if not has(listed, index) and (best < 0 or rows[index].points > rows[best].points):
                    best = index
            places[rank] = max(best, 0)
            listed |= bit(places[rank])
            leader = address(rows[places[0]])
            scale: cython.double = self.temperature * exp(leader.outputs[LOG_SPREAD]) + 1e-12
            chances[rank] = exp((rows[best].points - leader.points) / scale) if best >= 0 else 0
            total += chances[rank]
        drawn: cython.int = 0
        left: cython.double = self.random.random()
        for rank in range(SHORTLIST):
            chances[rank] /= total
            drawn = rank if left >= 0 and chances[rank] > 0 else drawn
            left -= chances[rank]
        if self.random.random() < self.wildness:
            wild: cython.int = self.random.randrange(count)
            drawn = 0
            while drawn < SHORTLIST - 1 and places[drawn] != wild:
                drawn += 1
            if places[drawn] != wild:
                places[drawn], chances[drawn] = wild, 0
        places[0], places[drawn] = places[drawn], places[0]
        chances[0], chances[drawn] = chances[drawn], chances[0]
        return 0

    def glimpses(self, game: Game, ready_share: float, other_share: float) -> list[Glimpse]:
        """Of some of the rivals at the last step, which `game` has yet to play."""
        costs = declare("float[34]")
        whole = address(game.table)
        seat: cython.int = seat_to_act(whole)
        found = []
        for side in range(RIVALS if seat != NO_SEAT else 0):
            other: cython.int = (seat + 1 + side) % SEAT_COUNT
            holding = address(whole.players[other].holding)
            lot: cython.double = self.random.random()
            if holding.size % 3 != 1 or lot >= max(ready_share, other_share):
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


def _find_truth(
    whole: pointer[Table], seat: cython.int, rival: cython.int, costs: cython.p_float
) -> cython.bint:
    """Try each of a rival's waits as the seat's discard. Returns whether it can win at all."""
    memset(costs, 0, KINDS * cython.sizeof(cython.float))
    waits: Mask = whole.players[rival].waits & ~used_up(address(whole.players[rival].holding))
    ready: cython.bint = False
    while waits:
        tile: cython.int = lowest_bit(waits)
        waits &= waits - 1
        trial: Table = whole[0]
        trial.tile = tile
        trial.turn = seat
        trial.luck = ON_LAST_TILE if is_last_tile(address(trial)) else 0
        trial.from_claimed_kong = False
        trial.phase = TAKING_TURN
        ready |= may_win(address(trial), rival)
        trial.phase = CLAIMING
        trial.shown[tile] += 1
        if may_win(address(trial), rival):
            ready = True
            for player in range(SEAT_COUNT):
                trial.players[player].answer = DO_PASS
            pay_win(address(trial), rival)
            costs[tile] = max(whole.players[seat].score - trial.players[seat].score, 1)
    return ready
