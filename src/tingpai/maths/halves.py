"""Joins the tables of two suits into half a hand, and counts whole hands from two halves."""

from __future__ import annotations

from array import array
from typing import NamedTuple

import cython
from cython import address, cast, declare, pointer

from tingpai.maths.counting import Count
from tingpai.maths.goals import SuitGoal

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.maths.goals import fill_goals, pack, trimmed
from cython.cimports.tingpai.maths.layout import LINES, MAX_DISTANCE, MAX_GOALS, NO_LINE, Goal
from cython.cimports.tingpai.shapes.layout import Profile
from cython.cimports.tingpai.shapes.profiles import join_profiles
from cython.cimports.tingpai.shapes.suits import either_profile, joint_cost


class Half(NamedTuple):
    """The classes of two suits together. Few profiles occur, so a row holds only their places."""

    rows: int
    profiles: bytes  # each distinct profile of each goal
    goal_of: bytes  # for each of those
    places: bytes  # for each row, an unsigned int for each goal
    counts: bytes  # for each row, its hands and its deals in 64 bits each


def join_suits(
    first: dict[bytes, Count],
    second: dict[bytes, Count],
    goals: tuple[SuitGoal, ...],
    other_lines: cython.bint,
) -> Half:
    """Join two tables.

    With `other_lines`, the two suits share the lines that a knitted goal's own suit leaves.
    """
    aims = declare(Goal[MAX_GOALS])
    row = declare(Profile[MAX_GOALS])
    width: cython.int = fill_goals(aims, goals)
    joined: dict[bytes, list[int]] = {}
    for first_row, first_count in first.items():
        ours = cast(pointer[Profile], cast(cython.p_char, first_row))
        for second_row, second_count in second.items():
            theirs = cast(pointer[Profile], cast(cython.p_char, second_row))
            for index in range(width):
                row[index] = _join(ours, theirs, index, address(aims[index]), other_lines)
            count = joined.setdefault(pack(row, width), [0, 0])
            count[0] += first_count.hands * second_count.hands
            count[1] += first_count.deals * second_count.deals
    return _shrink(joined, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _join(
    first: pointer[Profile],
    second: pointer[Profile],
    index: cython.int,
    goal: pointer[Goal],
    other_lines: cython.bint,
) -> Profile:
    if goal.line == NO_LINE or not other_lines:
        return trimmed(join_profiles(first[index], second[index], goal.parts), goal.parts)
    one: cython.int = index - goal.line + (goal.line + 1) % LINES
    other: cython.int = index - goal.line + (goal.line + 2) % LINES
    best = either_profile(
        join_profiles(first[one], second[other], goal.parts),
        join_profiles(first[other], second[one], goal.parts),
    )
    return trimmed(best, goal.parts)


def _shrink(joined: dict[bytes, list[int]], width: cython.int) -> Half:
    step: cython.int = cython.sizeof(Profile)
    known: list[dict[bytes, int]] = [{} for _ in range(width)]
    profiles: list[bytes] = []
    goal_of, places, counts = array("B"), array("I"), array("Q")
    for row, count in joined.items():
        counts.extend(count)
        for index in range(width):
            profile = row[step * index : step * (index + 1)]
            if profile not in known[index]:
                known[index][profile] = len(profiles)
                profiles.append(profile)
                goal_of.append(index)
            places.append(known[index][profile])
    return Half(
        len(joined), b"".join(profiles), goal_of.tobytes(), places.tobytes(), counts.tobytes()
    )


def count_by_distance(few: Half, many: Half, goals: tuple[SuitGoal, ...]) -> list[Count]:
    """The hands made of two halves, by the tiles that they lack for the nearest goal."""
    if few.rows > many.rows:
        few, many = many, few
    aims = declare(Goal[MAX_GOALS])
    sums = declare("unsigned long long[2 * MAX_DISTANCE]")
    width: cython.int = fill_goals(aims, goals)
    our_profiles = cast(pointer[Profile], _start(few.profiles))
    our_places = cast(cython.p_uint, _start(few.places))
    our_counts = memoryview(few.counts).cast("Q")
    their_profiles = cast(pointer[Profile], _start(many.profiles))
    their_goals = cast(cython.p_uchar, _start(many.goal_of))
    their_places = cast(cython.p_uint, _start(many.places))
    their_counts = cast(cython.p_ulonglong, _start(many.counts))
    scratch = bytearray(len(many.goal_of))
    costs = cast(cython.p_uchar, cast(cython.p_char, scratch))
    # A whole hand's deals can pass 64 bits, and a half's cannot.
    hands, deals = [0] * MAX_DISTANCE, [0] * MAX_DISTANCE
    row: cython.int
    for row in range(few.rows):
        for place in range(len(scratch)):
            goal: cython.int = their_goals[place]
            ours: Profile = our_profiles[our_places[row * width + goal]]
            costs[place] = joint_cost(ours, their_profiles[place], aims[goal].parts)
        _sum_by_distance(costs, their_places, their_counts, many.rows, width, sums)
        for lacking in range(MAX_DISTANCE):
            if sums[2 * lacking]:
                hands[lacking] += our_counts[2 * row] * sums[2 * lacking]
                deals[lacking] += our_counts[2 * row + 1] * sums[2 * lacking + 1]
    return list(map(Count, hands, deals))


@cython.cfunc
def _start(data: bytes) -> cython.p_char:
    return data


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sum_by_distance(
    costs: cython.p_uchar,
    places: cython.p_uint,
    counts: cython.p_ulonglong,
    rows: cython.int,
    width: cython.int,
    sums: cython.p_ulonglong,
) -> cython.void:
    memset(sums, 0, 2 * MAX_DISTANCE * cython.sizeof(cython.ulonglong))
    for row in range(rows):
        lacking: cython.int = MAX_DISTANCE - 1
        for index in range(row * width, (row + 1) * width):
            lacking = min(lacking, costs[places[index]])
        sums[2 * lacking] += counts[2 * row]
        sums[2 * lacking + 1] += counts[2 * row + 1]
