"""Counts the complete and the ready hands of the full set, one suit at a time.

All that matters of some suits is their size, the goals that they meet exactly, and the goals that
each further tile would let them meet. Few such states occur, so Python can join them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple, TypeVar

from tingpai.maths.counting import Count
from tingpai.maths.goals import SuitGoal
from tingpai.maths.suit_hands import count_keys, tiles_in, without_one_tile
from tingpai.maths.suit_tables import Fit, SuitTable
from tingpai.tiles import Suit, Tile

_Key = TypeVar("_Key")
_NO_FIT = (0, 0)
_NUMBERED = (Suit.CHARACTERS, Suit.DOTS, Suit.BAMBOO)


@dataclass(frozen=True, slots=True)
class Group:
    count: Count
    example: tuple[Tile, ...]


class _Target(NamedTuple):
    """A shape of the whole hand, with each knitted line given to a suit."""

    shape: str
    goal_by_suit: tuple[int, ...]


class _State(NamedTuple):
    """Its masks are of targets."""

    size: int
    fit: Fit
    after_a_tile: tuple[Fit, ...]  # for each kind that leaves some fit, in sorted order


def complete_hands(
    numbered: SuitTable, honours: SuitTable, tiles: int, suits: int
) -> dict[tuple[str, ...], Group]:
    """The complete hands, under all the shapes that they can be read as."""
    targets = _targets(numbered.goals)
    groups: dict[tuple[str, ...], Group] = {}
    for state, group in _whole_hands(numbered, honours, tiles, suits, waiting=False).items():
        met = [target.shape for index, target in enumerate(targets) if state.fit[1] >> index & 1]
        if met:
            _add(groups, tuple(dict.fromkeys(met)), group)
    order = list(dict.fromkeys(target.shape for target in targets))
    return {
        shapes: groups[shapes]
        for shapes in sorted(groups, key=lambda shapes: (len(shapes), order.index(shapes[0])))
    }


def ready_hands(
    numbered: SuitTable, honours: SuitTable, tiles: int, suits: int
) -> dict[int, Group]:
    """The ready hands, by the number of kinds that complete them."""
    groups: dict[int, Group] = {}
    for state, group in _whole_hands(numbered, honours, tiles, suits, waiting=True).items():
        if gates := sum(with_extra != 0 for _, with_extra in state.after_a_tile):
            _add(groups, gates, group)
    return groups


def _targets(goals: tuple[SuitGoal, ...]) -> list[_Target]:
    targets = []
    for index, goal in enumerate(goals):
        if goal.line is None:
            targets.append(_Target(goal.shape, (index,) * 4))
        elif goal.line == 0:
            for lines in permutations(range(index, index + 3)):
                targets.append(_Target(goal.shape, (*lines, index)))
    return targets


def _whole_hands(
    numbered: SuitTable, honours: SuitTable, tiles: int, suits: int, *, waiting: bool
) -> dict[_State, Group]:
    states = _suit_states(honours, Suit.HONOURS, tiles, waiting)
    for suit in _NUMBERED[:suits]:
        sizes = range(tiles if suit == suits - 1 else 0, tiles + 1)
        states = _join(states, _suit_states(numbered, suit, tiles, waiting), sizes)
    return states


def _suit_states(table: SuitTable, suit: Suit, tiles: int, waiting: bool) -> dict[_State, Group]:
    goals = [target.goal_by_suit[suit] for target in _targets(table.goals)]
    as_targets = {
        fit: (_select(fit[0], goals), _select(fit[1], goals))
        for fit in {_NO_FIT}.union(*(fits.values() for fits in table.fits))
    }
    members = defaultdict(list)
    for size, fits in enumerate(table.fits[: tiles + 1]):
        after = defaultdict(list)
        for key, fit in table.fits[size + 1].items() if waiting else ():
            for smaller in without_one_tile(key):
                after[smaller].append(as_targets[fit])
        for key in sorted(fits.keys() | after.keys()):
            fit = as_targets[fits.get(key, _NO_FIT)]
            members[_State(size, fit, tuple(sorted(after[key])))].append(key)
    return {
        state: Group(count_keys(keys), tiles_in(suit, keys[0])) for state, keys in members.items()
    }


def _select(mask: int, places: list[int]) -> int:
    return sum((mask >> place & 1) << index for index, place in enumerate(places))


def _join(
    first: dict[_State, Group], second: dict[_State, Group], sizes: range
) -> dict[_State, Group]:
    joined: dict[_State, Group] = {}
    for ours, our_group in first.items():
        for theirs, their_group in second.items():
            if ours.size + theirs.size not in sizes or ours.fit == theirs.fit == _NO_FIT:
                continue
            fit = _join_fits(ours.fit, theirs.fit)
            after = [
                *_beside(ours.fit, theirs.after_a_tile),
                *_beside(theirs.fit, ours.after_a_tile),
            ]
            if after or fit != _NO_FIT:
                group = Group(
                    our_group.count * their_group.count, our_group.example + their_group.example
                )
                _add(joined, _State(ours.size + theirs.size, fit, tuple(sorted(after))), group)
    return joined


def _beside(fit: Fit, others: Iterable[Fit]) -> Iterator[Fit]:
    return (joined for other in others if (joined := _join_fits(fit, other)) != _NO_FIT)


def _join_fits(first: Fit, second: Fit) -> Fit:
    return first[0] & second[0], first[0] & second[1] | first[1] & second[0]


def _add(groups: dict[_Key, Group], key: _Key, group: Group) -> None:
    known = groups.get(key)
    groups[key] = group if known is None else Group(known.count + group.count, known.example)
