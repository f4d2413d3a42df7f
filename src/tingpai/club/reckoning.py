"""What follows from the totals: the win that overtakes a rival, and who pays whom at the end."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from tingpai.rules.model import Rules
from tingpai.rules.stated import Winner, has_limit_hands, win_by_total
from tingpai.table.progress import Progress
from tingpai.tiles import SEATS

# Where there is no cap, no hand is worth more than this.
_HIGHEST = 400

Need = int | Literal["limit"] | None  # None where no one win is enough


class Chase(NamedTuple):
    """The least total with which `player` passes `rival` in the next hand."""

    player: int
    rival: int
    behind: int
    self_drawn: Need
    from_rival: Need
    from_another: Need  # whichever of the other two deals in


class Transfer(NamedTuple):
    """None stands for the club, which takes the penalties that go to nobody."""

    payer: int | None
    payee: int | None
    points: int


def chases(rules: Rules, now: Progress, totals: Sequence[int]) -> list[Chase]:
    found = []
    ranked = sorted(range(len(SEATS)), key=lambda player: -totals[player])
    for player, rival in ((p, r) for p in ranked for r in ranked if totals[p] < totals[r]):
        behind, theirs = totals[rival] - totals[player], now.seat_of(rival)
        drawn = Winner(now.seat_of(player), streak=now.streak)
        others = [seat for seat in SEATS if seat not in (drawn.seat, theirs)]
        ways = (
            [drawn],
            *([replace(drawn, discarder=s) for s in each] for each in ([theirs], others)),
        )
        needs = (_least_total(rules, wins, theirs, behind) for wins in ways)
        found.append(Chase(player, rival, behind, *needs))
    return found


def _least_total(rules: Rules, ways: list[Winner], rival: int, behind: int) -> Need:
    def passes(total: int | None) -> bool:
        paid = (win_by_total(rules, total, winner).payments for winner in ways)
        return all(each[ways[0].seat] - each[rival] > behind for each in paid)

    totals = range(rules.minimum, (rules.cap or max(_HIGHEST, rules.minimum)) + 1)
    place = bisect_left(totals, True, key=passes)
    if place < len(totals):
        return totals[place]
    return "limit" if has_limit_hands(rules) and passes(None) else None


def transfers(totals: Sequence[int]) -> list[Transfer]:
    """Few payments that settle everything: equal debts are paired, then the largest go first."""
    owed: dict[int | None, int] = {**dict(enumerate(totals)), None: -sum(totals)}
    found = []
    while any(owed.values()):
        pairs = [(a, b) for a in owed for b in owed if owed[a] < 0 < owed[b]]
        payer, payee = max(
            pairs, key=lambda p: (owed[p[0]] == -owed[p[1]], owed[p[1]] - owed[p[0]])
        )
        points = min(-owed[payer], owed[payee])
        owed[payer] += points
        owed[payee] -= points
        found.append(Transfer(payer, payee, points))
    return found
