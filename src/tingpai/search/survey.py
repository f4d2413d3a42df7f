"""Lists a hand's targets, nearest first, until some are legal.

A target is a complete hand, in one reading. Those of one level all lack the same number of tiles,
and every tile that they lack is unseen.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import FIRST_HONOUR, KINDS, NO_TILE, RANKS, SUITS, GroupKind
from cython.cimports.tingpai.layout import Mask, bit, has
from cython.cimports.tingpai.search.finishes import start_finishes
from cython.cimports.tingpai.search.layout import LEAST_SHAPES, MAX_LACKING, NO_WAY, QUESTION_SHAPES
from cython.cimports.tingpai.search.layout import SURVEY_SHAPES, WHOLE, Budget, Findings, Scene
from cython.cimports.tingpai.search.layout import Search, Shelf, Survey
from cython.cimports.tingpai.search.parts import list_parts
from cython.cimports.tingpai.search.scene import redraw_factor
from cython.cimports.tingpai.search.special_targets import list_special_targets
from cython.cimports.tingpai.search.target_odds import level_weight, weigh_target
from cython.cimports.tingpai.shapes.distance import distance, profiles_of_others
from cython.cimports.tingpai.shapes.layout import Form, Profile, Reading
from cython.cimports.tingpai.shapes.readings import start_reading
from cython.cimports.tingpai.shapes.suits import joint_cost, suit_profile


def survey_position(
    scene: pointer[Scene], search: pointer[Search], extra_level: cython.bint
) -> cython.void:
    """Weigh every target up to the nearest legal ones, and one level more if they were few."""
    start_finishes(scene, address(search.memos))
    _begin(address(search.budget), address(search.findings), False)
    survey = address(search.findings.survey)
    lacking: cython.int = distance(address(scene.position.holding), address(scene.rules.shapes))
    while (
        lacking <= min(survey.distance[WHOLE], _farthest(scene, address(search.budget)))
        and not search.budget.stopped
    ):
        _list_level(scene, search, lacking)
        _bank_level(scene, address(search.findings))
        lacking += 1
    survey.complete = not search.budget.stopped and search.budget.shapes < search.budget.wide_shapes
    if (
        extra_level
        and search.budget.shapes < scene.tuning.extra_level_shapes
        and lacking <= _farthest(scene, address(search.budget))
    ):
        _list_level(scene, search, lacking)
        _bank_level(scene, address(search.findings))
    else:
        for place in range(KINDS + 1):
            survey.worth[place].mass *= scene.tuning.unlisted_level
            survey.worth[place].money *= scene.tuning.unlisted_level


def legal_distance(scene: pointer[Scene], search: pointer[Search], floor: cython.int) -> cython.int:
    """A waiting hand's distance from a legal win, given that no level under `floor` has one."""
    start_finishes(scene, address(search.memos))
    _begin(address(search.budget), address(search.findings), True)
    lacking: cython.int = max(
        floor, distance(address(scene.position.holding), address(scene.rules.shapes))
    )
    while (
        lacking
        < min(search.findings.survey.distance[WHOLE], _farthest(scene, address(search.budget)) + 1)
        and not search.budget.stopped
    ):
        _list_level(scene, search, lacking)
        lacking += 1
    return search.findings.survey.distance[WHOLE]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _farthest(scene: pointer[Scene], budget: pointer[Budget]) -> cython.int:
    return min(scene.position.holding.size // 3 * 3 + 2, budget.level_limit)


def start_question(budget: pointer[Budget]) -> cython.void:
    budget.allowance = QUESTION_SHAPES
    budget.level_limit = MAX_LACKING


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin(
    budget: pointer[Budget], findings: pointer[Findings], distance_only: cython.bint
) -> cython.void:
    memset(address(findings.survey), 0, cython.sizeof(Survey))
    for place in range(KINDS + 1):
        findings.survey.distance[place] = NO_WAY
    findings.distance_only = distance_only
    budget.stopped = False
    budget.shapes = 0
    budget.wide_shapes = max(min(budget.allowance // 2, SURVEY_SHAPES), LEAST_SHAPES)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bank_level(scene: pointer[Scene], findings: pointer[Findings]) -> cython.void:
    """Add a level to the survey. A target that a discard breaks is still there, a tile farther."""
    holding = address(scene.position.holding)
    weight: cython.double = level_weight(scene, findings, findings.lacking)
    whole = address(findings.level[WHOLE])
    for place in range(KINDS + 1):
        if place == WHOLE or (holding.loose[place] and holding.size % 3 == 2):
            kept = address(findings.level[place])
            broken: cython.double = (
                0 if place == WHOLE else redraw_factor(scene, findings.lacking, place)
            )
            worth = address(findings.survey.worth[place])
            worth.mass += weight * (kept.mass + broken * max(whole.mass - kept.mass, 0.0))
            worth.money += weight * (kept.money + broken * max(whole.money - kept.money, 0.0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_level(scene: pointer[Scene], search: pointer[Search], lacking: cython.int) -> cython.void:
    holding = address(scene.position.holding)
    sets: cython.int = holding.size // 3
    others = declare(Profile[4])
    search.findings.lacking = lacking
    search.shelf.part_count = 0
    memset(search.findings.level, 0, cython.sizeof(search.findings.level))
    list_special_targets(scene, search)
    profiles_of_others(holding.loose_key, holding.melded_key, sets, others)
    if (
        joint_cost(suit_profile(0, holding.loose_key[0], holding.melded_key[0]), others[0], sets)
        > lacking
    ):
        return
    memset(search.shelf.buckets, -1, cython.sizeof(search.shelf.buckets))
    for suit in range(SUITS):
        list_parts(
            scene, address(search.sketch), address(search.shelf), suit, lacking, others[suit]
        )
    _find_later_costs(address(search.shelf), sets, lacking)
    start_reading(address(search.candidate.reading), holding, Form.SETS)
    search.candidate.chosen_count = SUITS
    _combine(scene, search, 0, sets, 1, lacking)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_later_costs(shelf: pointer[Shelf], sets: cython.int, lacking: cython.int) -> cython.void:
    """For each suit, the exact costs at which it and those after it can supply some sets."""
    memset(shelf.later_costs, 0, cython.sizeof(shelf.later_costs))
    shelf.later_costs[SUITS][0][0] = 1
    for suit in range(SUITS - 1, 0, -1):
        for taken in range(sets + 1):
            for paired in range(2):
                for cost in range(lacking + 1):
                    if shelf.buckets[suit][taken][paired][cost] < 0:
                        continue
                    for rest in range(sets - taken + 1):
                        for rest_paired in range(2 - paired):
                            later: Mask = shelf.later_costs[suit + 1][rest][rest_paired]
                            shelf.later_costs[suit][taken + rest][paired + rest_paired] |= (
                                later << cost
                            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _combine(
    scene: pointer[Scene],
    search: pointer[Search],
    suit: cython.int,
    sets: cython.int,
    pairs: cython.int,
    left: cython.int,
) -> cython.void:
    """Choose a part from this suit and each later one, to supply exactly what is still wanted."""
    if suit == SUITS - 1:
        _try_bucket(scene, search, suit, search.shelf.buckets[suit][sets][pairs][left], 0, 0, 0)
        return
    for taken in range(sets + 1):
        for paired in range(pairs + 1):
            later: Mask = search.shelf.later_costs[suit + 1][sets - taken][pairs - paired]
            for cost in range(left + 1 if later else 0):
                first: cython.int = search.shelf.buckets[suit][taken][paired][cost]
                if first >= 0 and has(later, left - cost):
                    _try_bucket(
                        scene, search, suit, first, sets - taken, pairs - paired, left - cost
                    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_be_dear(reading: pointer[Reading], sets_to_come: cython.int) -> cython.bint:
    """Whether these sets could still be a flush, all pungs, or a hand with three honour sets."""
    suits: Mask = 0
    chows: cython.int = 0
    honours: cython.int = sets_to_come
    for index in range(reading.set_count):
        suits |= bit(reading.sets[index].tile // RANKS) & 0b111
        chows += reading.sets[index].kind == GroupKind.CHOW
        honours += reading.sets[index].tile >= FIRST_HONOUR
    return not suits & (suits - 1) or not chows or honours >= 3


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_bucket(
    scene: pointer[Scene],
    search: pointer[Search],
    suit: cython.int,
    index: cython.int,
    sets: cython.int,
    pairs: cython.int,
    left: cython.int,
) -> cython.void:
    reading = address(search.candidate.reading)
    sets_before: cython.int = reading.set_count
    while index >= 0 and not search.budget.stopped:
        part = address(search.shelf.parts[index])
        search.candidate.chosen[suit] = part
        for place in range(part.set_count):
            reading.sets[sets_before + place] = part.sets[place]
        reading.set_count = sets_before + part.set_count
        if part.pair != NO_TILE:
            reading.pair = part.pair
        if suit == SUITS - 1:
            weigh_target(scene, search)
        elif search.budget.shapes < search.budget.wide_shapes or _may_be_dear(reading, sets):
            _combine(scene, search, suit + 1, sets, pairs, left)
        index = part.next
    reading.set_count = sets_before
