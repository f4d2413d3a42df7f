"""`master`'s advice on a whole position, and what can be read of the opponents."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, declare

from tingpai.advice.drafts import past_of
from tingpai.advice.facts import Draft, Risk
from tingpai.advice.openings import opening_choices
from tingpai.advice.reads import named_reads, safest_against
from tingpai.advice.results import Choice, Opponent, Threats
from tingpai.judge.panel import panel_for
from tingpai.rules.actions import WIN, Action
from tingpai.tiles import SEATS, TILES

# isort: off
from cython.cimports.tingpai.advice.drafts import draft_choices, explain_drafts, plan_discard
from cython.cimports.tingpai.judge.layout import RIVALS
from cython.cimports.tingpai.judge.panel import Depth, Panel
from cython.cimports.tingpai.judge.pricing import Judge
from cython.cimports.tingpai.judge.rivals import likeliest_rival
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, SeatIndex, TileIndex, has
from cython.cimports.tingpai.rules.layout import Choices, Do
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.seat_position import read_view, see_position
from cython.cimports.tingpai.table.game import View


# Near the best choice, the search's score moves about this much for a unit of money.
_SCORE_A_UNIT = 4.0


@cython.cfunc
def _panel_for(view: View) -> Panel:
    if view is None:
        raise TypeError("expected a View")
    return panel_for(view.rules)


def money_unit(view: View) -> float:
    """About the spread of one hand's scores: the scale on which to call a loss large."""
    return _panel_for(view).judge.unit


def master_choices(view: View) -> list[Choice]:
    return judged_choices(view)[0]


def judged_choices(view: View) -> tuple[list[Choice], dict[Action, tuple[float, float]]]:
    """Also gives each judge's own price for each move."""
    position = declare(Position)
    choices = declare(Choices)
    panel: Panel = _panel_for(view)
    if view.is_opening:
        found = opening_choices(view)
        return found, {each.move: (each.expected_points,) * 2 for each in found}
    is_running: cython.bint = panel.valuer is not None and panel.valuer.bench.is_running
    judge: Judge = panel.judge
    read_view(view, address(position), address(choices))
    best = panel.appraise(
        address(view.table), address(position), address(choices), Depth.TO_EXPLAIN
    )
    for index in range(choices.size):
        plan_discard(address(judge.searcher.outlooks[index]), panel.opinions[index].discard)
    drafts: list[Draft] = draft_choices(judge.searcher, address(position), address(choices))
    prices = {}
    for index in range(choices.size):
        draft, opinion = drafts[index], address(panel.opinions[index])
        if choices.codes[index] == Do.WIN:
            if is_running:
                draft.score = _SCORE_A_UNIT * opinion.points / judge.unit
            prices[draft.move] = draft.expected_points, draft.expected_points
            continue
        if opinion.discard != NO_TILE:
            cost = opinion.loss / opinion.risk if opinion.risk > 0 else 0.0
            draft.risk = Risk(TILES[opinion.discard], opinion.risk, cost, SEATS[opinion.threat])
        if judge.trusts_policy or panel.valuer is not None:
            draft.expected_points = panel.stated_points(index, best)
            if is_running and WIN in view.legal_actions():
                opinion.by_policy = opinion.by_value  # The search knows nothing of playing on.
            elif choices.codes[best] == Do.WIN:
                # Neither judge has ever seen a win given up, so the more wary is believed.
                opinion.points = min(opinion.by_policy, opinion.by_value)
                opinion.by_policy = opinion.by_value = draft.expected_points = opinion.points
            draft.own_score = draft.score
            draft.score = _SCORE_A_UNIT * opinion.points / judge.unit
            draft.score_if_safe = _SCORE_A_UNIT * opinion.if_safe / judge.unit
            draft.win_chance = opinion.win_chance if draft.win_chance else 0.0
            prices[draft.move] = opinion.by_policy, opinion.by_value
            continue
        if judge.gives_up:
            draft.own_score = draft.score_if_safe = 0.0
            draft.score = -_SCORE_A_UNIT * opinion.loss / judge.unit
            draft.expected_points -= opinion.loss
        prices[draft.move] = draft.expected_points, draft.expected_points
    return explain_drafts(judge.searcher, address(position), drafts, past_of(view)), prices


@cython.cfunc
def _risk_of(judge: Judge, viewer: SeatIndex, tile: TileIndex) -> Any:
    danger = address(judge.danger)
    chance = danger.risk[tile]
    cost = judge.unit * danger.loss[tile] / chance if chance > 0 else 0.0
    seat = SEATS[(viewer + 1 + likeliest_rival(danger, tile)) % SEAT_COUNT]
    return Risk(TILES[tile], chance, cost, seat)


def read_threats(view: View) -> Threats:
    """What the table tells a seat about its opponents and the wall. It need not be its turn."""
    position = declare(Position)
    panel: Panel = _panel_for(view)
    judge: Judge = panel.judge
    table = address(view.table)
    see_position(table, view.viewer, address(position))
    panel.read_table(table, address(position))
    kinds = [tile for tile in range(KINDS) if has(table.rules.shapes.kinds, tile)]
    opponents = []
    for side in range(RIVALS):
        rival = address(judge.danger.rivals[side])
        deal_in = {TILES[tile]: rival.deal_in[tile] for tile in kinds}
        cost = {TILES[tile]: judge.unit * rival.cost[tile] for tile in kinds}
        seat = SEATS[(view.viewer + 1 + side) % SEAT_COUNT]
        reads = named_reads(view, seat) if view.won_on(seat) is None else ()
        safest = safest_against(view, deal_in)
        ready = max(panel.calibration.stated_ready(rival.ready), *deal_in.values())
        opponents.append(Opponent(seat, ready, deal_in, cost, reads, safest))
    return Threats(
        tuple(opponents),
        {TILES[tile]: _risk_of(judge, view.viewer, tile) for tile in kinds},
        {TILES[tile]: judge.danger.in_wall[tile] * judge.danger.unseen[tile] for tile in kinds},
    )
