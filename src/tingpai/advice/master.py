"""`master`'s advice on a whole position, and what can be read of the opponents."""

from __future__ import annotations

import threading
from typing import Any

import cython
from cython import address, declare

from tingpai.advice.drafts import past_of
from tingpai.advice.explaining import Draft
from tingpai.advice.reasons import Risk
from tingpai.advice.results import Choice, Opponent, Threats
from tingpai.judge.weights import shipped_master
from tingpai.tiles import SEATS, TILES

# isort: off
from cython.cimports.tingpai.advice.drafts import draft_choices, explain_drafts
from cython.cimports.tingpai.judge.layout import RIVALS
from cython.cimports.tingpai.judge.pricing import Judge
from cython.cimports.tingpai.judge.rivals import read_rivals
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, SeatIndex, TileIndex, has
from cython.cimports.tingpai.rules.layout import Choices, Do
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.seat_position import read_view, see_position
from cython.cimports.tingpai.table.game import View


# Near the best choice, the search's score moves about this much for a unit of money.
_SCORE_A_UNIT = 4.0
_per_thread = threading.local()


@cython.cfunc
def _judge_for(view: View) -> Judge:
    if view is None:
        raise TypeError("expected a View")
    judge: Judge | None = getattr(_per_thread, "judge", None)
    if judge is None or judge.searcher.rules is not view.rules:
        judge = _per_thread.judge = Judge(view.rules, *shipped_master(view.rules))
    return judge


def money_unit(view: View) -> float:
    """About the spread of one hand's scores: the scale on which to call a loss large."""
    return _judge_for(view).unit


def master_choices(view: View) -> list[Choice]:
    position = declare(Position)
    choices = declare(Choices)
    judge: Judge = _judge_for(view)
    read_view(view, address(position), address(choices))
    judge.appraise(address(view.table), address(position), address(choices), True)
    drafts: list[Draft] = draft_choices(judge.searcher, address(position), address(choices))
    for index in range(choices.size):
        draft, appraisal = drafts[index], address(judge.appraisals[index])
        discard: TileIndex = judge.searcher.outlooks[index].discard
        if discard != NO_TILE:
            draft.risk = _risk_of(judge, view.viewer, discard)
        if judge.trusts_policy and choices.codes[index] != Do.WIN:
            draft.own_score = draft.score
            draft.score = _SCORE_A_UNIT * appraisal.points
            draft.score_if_safe = _SCORE_A_UNIT * appraisal.if_safe
            draft.expected_points = judge.unit * appraisal.points
            draft.win_chance = appraisal.win_chance if draft.win_chance else 0.0
        elif judge.gives_up:
            draft.own_score = draft.score_if_safe = 0.0
            draft.score = -_SCORE_A_UNIT * appraisal.loss
            draft.expected_points = judge.unit * (appraisal.points - appraisal.loss)
    return explain_drafts(judge.searcher, address(position), drafts, past_of(view))


@cython.cfunc
def _risk_of(judge: Judge, viewer: SeatIndex, tile: TileIndex) -> Any:
    danger = address(judge.danger)
    worst: cython.int = 0
    for side in range(1, RIVALS):
        if danger.rivals[side].deal_in[tile] > danger.rivals[worst].deal_in[tile]:
            worst = side
    chance = danger.risk[tile]
    cost = judge.unit * danger.loss[tile] / chance if chance > 0 else 0.0
    return Risk(TILES[tile], chance, cost, SEATS[(viewer + 1 + worst) % SEAT_COUNT])


def read_threats(view: View) -> Threats:
    """What the table tells a seat about its opponents and the wall. It need not be its turn."""
    position = declare(Position)
    judge: Judge = _judge_for(view)
    table = address(view.table)
    see_position(table, view.viewer, address(position))
    read_rivals(address(judge.reader), table, address(position), address(judge.danger))
    kinds = [tile for tile in range(KINDS) if has(table.rules.shapes.kinds, tile)]
    opponents = []
    for side in range(RIVALS):
        rival = address(judge.danger.rivals[side])
        deal_in = {TILES[tile]: rival.deal_in[tile] for tile in kinds}
        cost = {TILES[tile]: judge.unit * rival.cost[tile] for tile in kinds}
        seat = SEATS[(view.viewer + 1 + side) % SEAT_COUNT]
        opponents.append(Opponent(seat, rival.ready, deal_in, cost))
    return Threats(
        tuple(opponents),
        {TILES[tile]: _risk_of(judge, view.viewer, tile) for tile in kinds},
        {TILES[tile]: judge.danger.in_wall[tile] * judge.danger.unseen[tile] for tile in kinds},
    )
