"""Lists a hand's targets, nearest first, until some are legal.

A target is a complete hand, in one reading. Those of one level all lack the same number of tiles,
and every tile that they lack is unseen.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.analysis.layout import *
    from tingpai.analysis.special_targets import *

_MOST_HAZARD = declare("const double", 0.5)
# Keeps an order among choices when the draws left are too few for any win.
_FORLORN = declare("const double", 1e-4)


def set_position(search: pointer[Search], position: pointer[Position]) -> cython.void:
    search.position = position[0]
    holding = address(search.position.holding)
    search.claimed = count_claimed(holding)
    search.concealed_kongs = holding.meld_count - search.claimed
    search.unseen_total = 0
    search.last_copies = 0
    for tile in range(KINDS):
        visible: cython.int = position.seen[tile] + holding.melded[tile]
        copies: cython.int = COPIES if has(search.rules.shapes.kinds, tile) else 0
        search.unseen[tile] = max(copies - visible - holding.loose[tile], 0)
        search.unseen_total += search.unseen[tile]
        if last_copy_flag(position, tile):
            search.last_copies |= bit(tile)
    _set_time_factors(search)
    start_finishes(search)


def survival(search: pointer[Search], turn: cython.int) -> cython.double:
    """The chance that nobody else wins in the round before the player's draw number `turn`."""
    elapsed: cython.double = max(search.tuning.full_draws - search.position.draws, 0.0) + turn
    return 1 - min(search.tuning.hazard + search.tuning.hazard_growth * elapsed, _MOST_HAZARD)


def _set_time_factors(search: pointer[Search]) -> cython.void:
    """For each distance, the chance that so many given tiles all come while the hand goes on."""
    orders = declare("double[19]")  # of placing the tiles before the last among earlier turns
    per_tile: cython.double = search.tuning.step / max(search.unseen_total, 1)
    alive: cython.double = 1
    for lacking in range(MAX_LACKING + 2):
        orders[lacking] = lacking == 1
        search.time[lacking] = _FORLORN
    # After the last draw, the others' last discards are still to come.
    for turn in range(1, search.position.draws + 2):
        alive *= survival(search, turn) * (0.5 if turn > search.position.draws else 1)
        for lacking in range(min(turn, MAX_LACKING + 1), 0, -1):
            search.time[lacking] += alive * orders[lacking]
        for lacking in range(min(turn + 1, MAX_LACKING + 1), 1, -1):
            orders[lacking] += (lacking - 1) * orders[lacking - 1]
    scale: cython.double = 1
    for lacking in range(1, MAX_LACKING + 2):
        scale *= per_tile
        search.time[lacking] *= scale


def survey_position(search: pointer[Search], extra_level: cython.bint) -> cython.void:
    """Weigh every target up to the nearest legal ones, and one level more if they were few."""
    _begin(search, False)
    survey = address(search.survey)
    lacking: cython.int = distance(address(search.position.holding), address(search.rules.shapes))
    while lacking <= min(survey.distance[WHOLE], _farthest(search)) and not search.stopped:
        _list_level(search, lacking)
        _bank_level(search)
        lacking += 1
    survey.complete = not search.stopped and search.shapes < search.wide_shapes
    if (
        extra_level
        and search.shapes < search.tuning.extra_level_shapes
        and lacking <= _farthest(search)
    ):
        _list_level(search, lacking)
        _bank_level(search)
    else:
        for place in range(KINDS + 1):
            survey.worth[place].mass *= search.tuning.unlisted_level
            survey.worth[place].money *= search.tuning.unlisted_level


def legal_distance(search: pointer[Search], floor: cython.int) -> cython.int:
    """A waiting hand's distance from a legal win, given that no level under `floor` has one."""
    _begin(search, True)
    lacking: cython.int = max(
        floor, distance(address(search.position.holding), address(search.rules.shapes))
    )
    while (
        lacking < min(search.survey.distance[WHOLE], _farthest(search) + 1) and not search.stopped
    ):
        _list_level(search, lacking)
        lacking += 1
    return search.survey.distance[WHOLE]


def _farthest(search: pointer[Search]) -> cython.int:
    return min(search.position.holding.size // 3 * 3 + 2, search.level_limit)


def start_question(search: pointer[Search]) -> cython.void:
    search.allowance = QUESTION_SHAPES
    search.level_limit = MAX_LACKING


def _begin(search: pointer[Search], distance_only: cython.bint) -> cython.void:
    memset(address(search.survey), 0, cython.sizeof(Survey))
    for place in range(KINDS + 1):
        search.survey.distance[place] = NO_WAY
    search.distance_only = distance_only
    search.stopped = False
    search.shapes = 0
    search.wide_shapes = max(min(search.allowance // 2, SURVEY_SHAPES), LEAST_SHAPES)


def _bank_level(search: pointer[Search]) -> cython.void:
    """Add a level to the survey. A target that a discard breaks is still there, a tile farther."""
    holding = address(search.position.holding)
    weight: cython.double = level_weight(search, search.lacking)
    whole = address(search.level[WHOLE])
    for place in range(KINDS + 1):
        if place == WHOLE or (holding.loose[place] and holding.size % 3 == 2):
            kept = address(search.level[place])
            broken: cython.double = (
                0 if place == WHOLE else redraw_factor(search, search.lacking, place)
            )
            worth = address(search.survey.worth[place])
            worth.mass += weight * (kept.mass + broken * max(whole.mass - kept.mass, 0.0))
            worth.money += weight * (kept.money + broken * max(whole.money - kept.money, 0.0))


def redraw_factor(search: pointer[Search], lacking: cython.int, tile: cython.int) -> cython.double:
    """What is left of a target's weight when one of its tiles must be replaced."""
    slower: cython.double = search.time[lacking + 1] / search.time[lacking]
    return min(search.tuning.redraw * (search.unseen[tile] + 1) * slower, 0.5)


def _list_level(search: pointer[Search], lacking: cython.int) -> cython.void:
    holding = address(search.position.holding)
    sets: cython.int = holding.size // 3
    others = declare(Profile[4])
    search.lacking = lacking
    search.part_count = 0
    memset(search.level, 0, cython.sizeof(search.level))
    list_special_targets(search)
    profiles_of_others(holding.loose_key, holding.melded_key, sets, others)
    if (
        joint_cost(suit_profile(0, holding.loose_key[0], holding.melded_key[0]), others[0], sets)
        > lacking
    ):
        return
    memset(search.buckets, -1, cython.sizeof(search.buckets))
    for suit in range(SUITS):
        list_parts(search, suit, others[suit])
    _find_later_costs(search, sets)
    start_reading(address(search.reading), holding, FORM_SETS)
    search.chosen_count = SUITS
    _combine(search, 0, sets, 1, lacking)


def _find_later_costs(search: pointer[Search], sets: cython.int) -> cython.void:
    """For each suit, the exact costs at which it and those after it can supply some sets."""
    memset(search.later_costs, 0, cython.sizeof(search.later_costs))
    search.later_costs[SUITS][0][0] = 1
    for suit in range(SUITS - 1, 0, -1):
        for taken in range(sets + 1):
            for paired in range(2):
                for cost in range(search.lacking + 1):
                    if search.buckets[suit][taken][paired][cost] < 0:
                        continue
                    for rest in range(sets - taken + 1):
                        for rest_paired in range(2 - paired):
                            later: Mask = search.later_costs[suit + 1][rest][rest_paired]
                            search.later_costs[suit][taken + rest][paired + rest_paired] |= (
                                later << cost
                            )


def _combine(
    search: pointer[Search], suit: cython.int, sets: cython.int, pairs: cython.int, left: cython.int
) -> cython.void:
    """Choose a part from this suit and each later one, to supply exactly what is still wanted."""
    if suit == SUITS - 1:
        _try_bucket(search, suit, search.buckets[suit][sets][pairs][left], 0, 0, 0)
        return
    for taken in range(sets + 1):
        for paired in range(pairs + 1):
            later: Mask = search.later_costs[suit + 1][sets - taken][pairs - paired]
            for cost in range(left + 1 if later else 0):
                first: cython.int = search.buckets[suit][taken][paired][cost]
                if first >= 0 and has(later, left - cost):
                    _try_bucket(search, suit, first, sets - taken, pairs - paired, left - cost)


def _may_be_dear(reading: pointer[Reading], sets_to_come: cython.int) -> cython.bint:
    """Whether these sets could still be a flush, all pungs, or a hand with three honour sets."""
    suits: Mask = 0
    chows: cython.int = 0
    honours: cython.int = sets_to_come
    for index in range(reading.set_count):
        suits |= bit(reading.sets[index].tile // RANKS) & 0b111
        chows += reading.sets[index].kind == CHOW
        honours += reading.sets[index].tile >= FIRST_HONOUR
    return not suits & (suits - 1) or not chows or honours >= 3


def _try_bucket(
    search: pointer[Search],
    suit: cython.int,
    index: cython.int,
    sets: cython.int,
    pairs: cython.int,
    left: cython.int,
) -> cython.void:
    reading = address(search.reading)
    sets_before: cython.int = reading.set_count
    while index >= 0 and not search.stopped:
        part = address(search.parts[index])
        search.chosen[suit] = part
        for place in range(part.set_count):
            reading.sets[sets_before + place] = part.sets[place]
        reading.set_count = sets_before + part.set_count
        if part.pair != NO_TILE:
            reading.pair = part.pair
        if suit == SUITS - 1:
            weigh_target(search)
        elif search.shapes < search.wide_shapes or _may_be_dear(reading, sets):
            _combine(search, suit + 1, sets, pairs, left)
        index = part.next
    reading.set_count = sets_before


def last_copy_flag(position: pointer[Position], tile: cython.int) -> cython.int:
    visible: cython.int = position.seen[tile] + position.holding.melded[tile]
    return ON_LAST_COPY if visible == COPIES - 1 else 0
