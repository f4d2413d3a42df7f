"""Lists the targets of a level in the forms other than sets and a pair."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.layout import FIRST_HONOUR, HONOUR_SUIT, KINDS, RANKS, GroupKind, Mask
from cython.cimports.tingpai.layout import bit, count_bits, has, lowest_bit, orphan_mask, suit_mask
from cython.cimports.tingpai.search.layout import Part, Scene, Search, Sketch
from cython.cimports.tingpai.search.parts import clear_sketch, describe_sketch, return_set, take
from cython.cimports.tingpai.search.parts import take_set
from cython.cimports.tingpai.search.target_odds import weigh_target
from cython.cimports.tingpai.shapes.distance import lacking_for_pairs, orphans_distance
from cython.cimports.tingpai.shapes.layout import KNITTED_PATTERNS, Form, knitted_mask
from cython.cimports.tingpai.shapes.readings import push_set, start_reading


# Against the budget, since no part of such a target is shared with another.
_EXTRA_COST = declare("const int", 2)


def list_special_targets(scene: pointer[Scene], search: pointer[Search]) -> cython.void:
    holding = address(scene.position.holding)
    shapes = address(scene.rules.shapes)
    if has(shapes.forms, Form.KNITTED_STRAIGHT) and holding.meld_count <= 1:
        for pattern in range(KNITTED_PATTERNS):
            _list_knitted_straights(scene, search, knitted_mask(pattern))
    if holding.meld_count:
        return
    if has(shapes.forms, Form.ORPHANS) and orphans_distance(holding) <= search.findings.lacking:
        _list_orphans(scene, search)
    if has(shapes.forms, Form.HONOURS_AND_KNITTED):
        for pattern in range(KNITTED_PATTERNS):
            _list_singles(scene, search, knitted_mask(pattern) | suit_mask(HONOUR_SUIT))
    if has(shapes.forms, Form.PAIRS):
        clear_sketch(address(search.sketch), Form.PAIRS)
        _list_pairs(scene, search, 0, 7, search.findings.lacking)
    if has(shapes.forms, Form.PAIRS_AND_PUNG):
        clear_sketch(address(search.sketch), Form.PAIRS_AND_PUNG)
        for tile in range(KINDS):
            _list_pairs(
                scene,
                search,
                0,
                7,
                search.findings.lacking
                - take_set(scene, address(search.sketch), GroupKind.PUNG, tile),
            )
            return_set(address(search.sketch))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weigh_sketch(scene: pointer[Scene], search: pointer[Search]) -> cython.void:
    if search.budget.stopped:
        return
    part = declare(Part)
    draft = address(search.sketch.reading)
    reading = address(search.candidate.reading)
    describe_sketch(scene, address(search.sketch), 0, KINDS, address(part))
    start_reading(reading, address(scene.position.holding), draft.form)
    for index in range(draft.set_count):
        push_set(reading, cython.cast(GroupKind, draft.sets[index].kind), draft.sets[index].tile)
    reading.pair = draft.pair
    reading.singles = draft.singles
    reading.pairs = draft.pairs
    reading.double_pairs = draft.double_pairs
    search.candidate.chosen[0] = address(part)
    search.candidate.chosen_count = 1
    search.budget.shapes += _EXTRA_COST
    search.budget.allowance -= _EXTRA_COST
    weigh_target(scene, search)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_singles(
    scene: pointer[Scene], sketch: pointer[Sketch], form: Form, singles: Mask
) -> cython.int:
    clear_sketch(sketch, form)
    sketch.reading.singles = singles
    cost: cython.int = 0
    while singles:
        cost += take(scene, sketch, lowest_bit(singles), 1)
        singles &= singles - 1
    return cost


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_knitted_straights(
    scene: pointer[Scene], search: pointer[Search], knitted: Mask
) -> cython.void:
    if count_bits(knitted & ~scene.position.holding.more_than[0]) > search.findings.lacking:
        return
    left: cython.int = search.findings.lacking - _take_singles(
        scene, address(search.sketch), Form.KNITTED_STRAIGHT, knitted
    )
    if scene.position.holding.meld_count:
        _list_last_pairs(scene, search, left)
        return
    for tile in range(KINDS):
        for kind in range(
            GroupKind.CHOW if tile < FIRST_HONOUR and tile % RANKS < RANKS - 2 else GroupKind.PUNG,
            GroupKind.PUNG + 1,
        ):
            _list_last_pairs(
                scene,
                search,
                left - take_set(scene, address(search.sketch), cython.cast(GroupKind, kind), tile),
            )
            return_set(address(search.sketch))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_last_pairs(
    scene: pointer[Scene], search: pointer[Search], left: cython.int
) -> cython.void:
    for pair in range(KINDS if 0 <= left <= 2 else 0):
        if take(scene, address(search.sketch), pair, 2) == left:
            search.sketch.reading.pair = pair
            _weigh_sketch(scene, search)
        search.sketch.used[pair] -= 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_orphans(scene: pointer[Scene], search: pointer[Search]) -> cython.void:
    for pair in range(KINDS):
        if has(orphan_mask(), pair):
            cost: cython.int = _take_singles(
                scene, address(search.sketch), Form.ORPHANS, orphan_mask() & ~bit(pair)
            )
            search.sketch.reading.pair = pair
            if cost + take(scene, address(search.sketch), pair, 2) == search.findings.lacking:
                _weigh_sketch(scene, search)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_singles(scene: pointer[Scene], search: pointer[Search], allowed: Mask) -> cython.void:
    """Honours and knitted tiles: any fourteen of the sixteen `allowed`."""
    held: Mask = scene.position.holding.more_than[0]
    absent: cython.int = count_bits(allowed & ~held)
    if not absent - 2 <= search.findings.lacking <= absent:
        return
    for first in range(KINDS):
        for second in range(first if has(allowed, first) else 0):
            singles: Mask = allowed & ~bit(first) & ~bit(second)
            if not has(allowed, second) or count_bits(singles & ~held) != search.findings.lacking:
                continue
            if (
                _take_singles(scene, address(search.sketch), Form.HONOURS_AND_KNITTED, singles)
                == search.findings.lacking
            ):
                _weigh_sketch(scene, search)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_pairs(
    scene: pointer[Scene],
    search: pointer[Search],
    first: cython.int,
    wanted: cython.int,
    left: cython.int,
) -> cython.void:
    """Add `wanted` pairs, from the tile `first` on, that lack exactly `left` tiles."""
    if (
        not 0 <= left <= 2 * wanted
        or search.budget.stopped
        or search.budget.shapes >= search.budget.wide_shapes
    ):
        return
    if not wanted:
        _weigh_sketch(scene, search)
        return
    draft = address(search.sketch.reading)
    for tile in range(first, KINDS):
        if _least_for_pairs(scene, tile, wanted) > left:
            return
        if search.sketch.used[tile]:
            continue
        draft.pairs |= bit(tile)
        cost: cython.int = take(scene, address(search.sketch), tile, 2)
        _list_pairs(scene, search, tile + 1, wanted - 1, left - cost)
        if scene.rules.shapes.four_as_two_pairs and wanted > 1:
            draft.double_pairs |= bit(tile)
            _list_pairs(
                scene,
                search,
                tile + 1,
                wanted - 2,
                left - cost - take(scene, address(search.sketch), tile, 2),
            )
            draft.double_pairs &= ~bit(tile)
        draft.pairs &= ~bit(tile)
        search.sketch.used[tile] = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _least_for_pairs(scene: pointer[Scene], first: cython.int, wanted: cython.int) -> cython.int:
    return lacking_for_pairs(
        address(scene.position.holding), address(scene.rules.shapes), bit(first) - 1, wanted
    )
