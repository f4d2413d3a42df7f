"""The last hands of a match that rank decides: what a win must be worth, and how to get it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from statistics import NormalDist

from tingpai.advice.for_view import advise_by_search
from tingpai.advice.master import money_unit
from tingpai.advice.results import Choice, Need, RankAdvice, Standings
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.model import Rules
from tingpai.rules.stated import Winner, win_by_total
from tingpai.table.game import View
from tingpai.table.progress import table_points
from tingpai.tiles import SEATS, Seat

LAST_HANDS = 3
_HIGHEST_TOTAL = 88  # past this, no total is named
_FURTHEST_AIM = 24  # above the minimum; past this, the search finds too little to steer by
_MOST_AIMS = 4
_SELF_DRAWN_SHARE = 0.3
_WORTH_A_CHANGE = 0.02  # table points


def advise_for_rank(
    view: View, choices: Sequence[Choice], standings: Standings
) -> RankAdvice | None:
    """None where the rules give no table points, or too many hands are left for rank to matter."""
    if not view.rules.play.table_points or standings.hands_left >= LAST_HANDS:
        return None
    outlook = _Outlook(view, standings)
    rank, ways = outlook.rank(outlook.scores), outlook.ways
    needs = [
        Need(goal, {way: least for way in ways if (least := outlook.least(way, goal)) is not None})
        for goal in range(rank - 1, 0, -1)
    ]
    drops = {seat: least for seat in ways if seat and (least := outlook.fatal(seat)) is not None}
    totals = sorted({total for need in needs for total in need.totals.values()})
    choice, aim = _weighed(view, choices, outlook, totals)
    return RankAdvice(rank, standings.hands_left, tuple(needs), drops, choice, aim)


class _Outlook:
    """What each ending of this hand would mean for the viewer's rank."""

    def __init__(self, view: View, standings: Standings) -> None:
        self._view, rules = view, view.rules
        self.scores = [a + b for a, b in zip(standings.scores, view.scores, strict=True)]
        self.ways = [None, *(view.seat.after(turns) for turns in range(1, len(SEATS)))]
        self._totals = range(rules.minimum, (rules.cap or _HIGHEST_TOTAL) + 1)
        # Of the gap between two players, over the hands to come.
        self._spread = money_unit(view) * math.sqrt(2 * standings.hands_left)

    def after(self, winner: Seat, discarder: Seat | None, total: int) -> list[int]:
        view = self._view
        win = win_by_total(view.rules, total, Winner(winner, discarder, view.round, view.streak))
        return [a + b for a, b in zip(self.scores, win.payments, strict=True)]

    def rank(self, scores: Sequence[int]) -> int:
        """A tie counts as behind."""
        return sum(score >= scores[self._view.seat] for score in scores)

    def least(self, way: Seat | None, goal: int) -> int | None:
        seat = self._view.seat
        return next((t for t in self._totals if self.rank(self.after(seat, way, t)) <= goal), None)

    def fatal(self, winner: Seat) -> int | None:
        seat, now = self._view.seat, self.rank(self.scores)
        return next((t for t in self._totals if self.rank(self.after(winner, seat, t)) > now), None)

    def worth(self, scores: Sequence[int]) -> float:
        """The table points to expect from these scores."""
        seat, play = self._view.seat, self._view.rules.play
        if not self._spread:
            return table_points(play, scores)[seat]
        leads = [NormalDist(0, self._spread).cdf(scores[seat] - scores[s]) for s in self.ways if s]
        return sum(
            play.table_points[sum(behind)]
            * math.prod(
                1 - lead if lost else lead for lead, lost in zip(leads, behind, strict=True)
            )
            for behind in product((0, 1), repeat=len(leads))
        )

    def worth_of_win(self, total: int) -> float:
        drawn, *claimed = (self.worth(self.after(self._view.seat, w, total)) for w in self.ways)
        return _SELF_DRAWN_SHARE * drawn + (1 - _SELF_DRAWN_SHARE) * sum(claimed) / len(claimed)

    def worth_of_loss(self, winner: Seat | None = None) -> float:
        """Of dealing in to that seat; or else of a win by any other, in any way."""
        seat, rules = self._view.seat, self._view.rules
        endings = [(winner, seat)] if winner else product(self.ways[1:], [None, *SEATS])
        totals = [rules.minimum + step * max(rules.minimum // 4, 1) for step in (0, 1, 3, 6)]
        found = [
            self.worth(self.after(by, giver, total))
            for by, giver in endings
            for total in totals
            if by and by is not giver
        ]
        return sum(found) / len(found)


def _weighed(
    view: View, choices: Sequence[Choice], outlook: _Outlook, totals: list[int]
) -> tuple[Choice, int | None]:
    """A higher total is searched for as a higher minimum.

    The search's chances are rough, so only their ratios are used, to scale master's.
    """
    rules, rule = view.rules, view.rules.patterns.get("flower_tiles")
    bonus = rule.points * len(view.hand.flowers) if rule and rule.bonus else 0
    least = rules.minimum + bonus
    aims = [total for total in totals if least < total <= least + _FURTHEST_AIM][:_MOST_AIMS]
    playing = [choice for choice in choices if choice.action is not ActionKind.WIN]
    searched = {aim: _search(view, aim - bonus) for aim in ([least, *aims] if aims else ())}
    usual = max((searched[least][each.move].win_chance for each in playing if aims), default=0)
    scale = max(each.win_chance for each in playing) / usual if usual else 0
    losing = outlook.worth_of_loss()
    dealing_in = {seat: outlook.worth_of_loss(seat) for seat in outlook.ways if seat}

    def value(choice: Choice) -> tuple[float, int | None]:
        """With the aim that adds most to it, if any adds more than a plain win does."""
        if choice.action is ActionKind.WIN:
            scores = outlook.after(view.seat, view.offered_by, choice.reason.total)
            return outlook.worth(scores), None
        risk, below = choice.risk, outlook.worth_of_win(least)
        gains: dict[int | None, float] = {None: choice.win_chance * (below - losing)}
        for aim in aims:
            chance = min(scale * searched[aim][choice.move].win_chance, choice.win_chance)
            gains[aim], below = (
                chance * (outlook.worth_of_win(aim) - below),
                outlook.worth_of_win(aim),
            )
        danger = risk.chance * (losing - dealing_in[risk.seat]) if risk else 0
        return losing + sum(gains.values()) - danger, max(gains, key=gains.__getitem__)

    values = [value(choice) for choice in choices]
    place = max(range(len(choices)), key=lambda place: values[place][0])
    place = place if values[place][0] > values[0][0] + _WORTH_A_CHANGE else 0
    choice, aim = choices[place], values[place][1]
    if aim is None:
        return choice, None
    return replace(choice, targets=searched[aim][choice.move].targets), aim


def _search(view: View, minimum: int) -> dict[Action, Choice]:
    return {each.move: each for each in advise_by_search(view, _raised(view.rules, minimum))}


@lru_cache(maxsize=32)
def _raised(rules: Rules, minimum: int) -> Rules:
    return replace(rules, minimum=minimum)
