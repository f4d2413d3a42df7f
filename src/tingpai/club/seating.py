"""Seats players at tables of four, so that as few as possible meet twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from random import Random

Table = list[int]  # players by seat, East first; a substitute's number is negative
Round = list[Table]

_TRIALS = 1_500_000  # swaps weighed, for the whole plan
_MOST_STEPS = 3000
_SUBSTITUTES_APART = 50  # weighs as much as so many meetings


def plan_rounds(
    players: Sequence[int], count: int, earlier: Sequence[Round] = (), seed: int = 0
) -> list[Round]:
    """Substitutes fill the tables up. They sit apart, and are met as evenly as anybody."""
    random = Random(seed)
    everyone = [*players, *range(-(-len(players) % 4), 0)]
    plan = _Plan([random.sample(everyone, len(everyone)) for _ in range(count)], earlier)
    rounds = [
        [order[first : first + 4] for first in range(0, len(order), 4)]
        for order in plan.improved(random)
    ]
    sat = Counter((p, seat) for each in earlier for table in each for seat, p in enumerate(table))
    for table in (table for each in rounds for table in each):
        table[:] = min(
            permutations(table), key=lambda t: sum(sat[p, s] ** 2 for s, p in enumerate(t))
        )
        sat.update((player, seat) for seat, player in enumerate(table))
    return rounds


def repeat_meetings(rounds: Sequence[Round]) -> int:
    """Between players, substitutes aside."""
    met = Counter(
        pair for each in rounds for table in each for pair in combinations(sorted(table), 2)
    )
    return sum(times - 1 for (first, _), times in met.items() if first >= 0)


class _Plan:
    """A tabu search. A meeting costs as much as the times that its two players meet besides."""

    def __init__(self, orders: list[list[int]], earlier: Sequence[Round]) -> None:
        self._orders = orders
        self._met: dict[int, Counter[int]] = {player: Counter() for player in orders[0]}
        tables = [table for each in earlier for table in each]
        tables += [order[at : at + 4] for order in orders for at in range(0, len(order), 4)]
        for table in tables:
            for first, second in permutations(table, 2):
                if first in self._met:
                    self._met[first][second] += 1
        for first, second in permutations([player for player in self._met if player < 0], 2):
            self._met[first][second] += _SUBSTITUTES_APART

    def improved(self, random: Random) -> list[list[int]]:
        best, cost, least, trials = [order[:] for order in self._orders], 0, 0, 0
        barred: dict[tuple[int, int], int] = {}
        for step in range(_MOST_STEPS if len(best[0]) > 4 else 0):
            troubled = self._troubled()
            if not troubled or trials > _TRIALS:
                break
            swaps = [
                (self._change(number, place, other), random.random(), number, place, other)
                for number, place in random.sample(troubled, min(len(troubled), 12))
                for other in range(len(best[0]))
                if other // 4 != place // 4
            ]
            trials += len(swaps) + len(best) * len(best[0]) // 2
            for change, _, number, place, other in sorted(swaps):
                movers = [(number, self._orders[number][at]) for at in (place, other)]
                if cost + change < least or all(barred.get(each, 0) <= step for each in movers):
                    self._swap(number, place, other)
                    barred[movers[0]] = step + random.randint(2, 6)
                    cost += change
                    break
            if cost < least:
                best, least = [order[:] for order in self._orders], cost
        return best

    def _company(self, number: int, place: int) -> list[int]:
        order, first = self._orders[number], place - place % 4
        return order[first:place] + order[place + 1 : first + 4]

    def _troubled(self) -> list[tuple[int, int]]:
        return [
            (number, place)
            for number, order in enumerate(self._orders)
            for place, player in enumerate(order)
            if any(self._met[player][other] > 1 for other in self._company(number, place))
        ]

    def _change(self, number: int, place: int, other: int) -> int:
        first, second = (self._met[self._orders[number][at]] for at in (place, other))
        change = 6
        for player in self._company(number, place):
            change += second[player] - first[player]
        for player in self._company(number, other):
            change += first[player] - second[player]
        return change

    def _swap(self, number: int, place: int, other: int) -> None:
        order = self._orders[number]
        for at, newcomer in ((place, order[other]), (other, order[place])):
            for player in self._company(number, at):
                for mover, change in ((order[at], -1), (newcomer, 1)):
                    self._met[mover][player] += change
                    self._met[player][mover] += change
        order[place], order[other] = order[other], order[place]
