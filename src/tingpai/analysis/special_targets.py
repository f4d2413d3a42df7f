"""Lists the targets of a level in the forms other than sets and a pair."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.analysis.layout import *
    from tingpai.analysis.parts import *
    from tingpai.analysis.weigh import *

# Against the budget, since no part of such a target is shared with another.
_EXTRA_COST = declare("const int", 2)


def list_special_targets(search: pointer[Search]) -> cython.void:
    holding = address(search.position.holding)
    shapes = address(search.rules.shapes)
    if has(shapes.forms, FORM_KNITTED_STRAIGHT) and holding.meld_count <= 1:
        for pattern in range(KNITTED_PATTERNS):
            _list_knitted_straights(search, knitted_mask(pattern))
    if holding.meld_count:
        return
    if has(shapes.forms, FORM_ORPHANS) and orphans_distance(holding) <= search.lacking:
        _list_orphans(search)
    if has(shapes.forms, FORM_HONOURS_AND_KNITTED):
        for pattern in range(KNITTED_PATTERNS):
            _list_singles(search, knitted_mask(pattern) | suit_mask(HONOUR_SUIT))
    if has(shapes.forms, FORM_PAIRS):
        clear_draft(search, FORM_PAIRS)
        _list_pairs(search, 0, 7, search.lacking)
    if has(shapes.forms, FORM_PAIRS_AND_PUNG):
        clear_draft(search, FORM_PAIRS_AND_PUNG)
        for tile in range(KINDS):
            _list_pairs(search, 0, 7, search.lacking - take_set(search, PUNG, tile))
            return_set(search)


def _weigh_draft(search: pointer[Search]) -> cython.void:
    if search.stopped:
        return
    part = declare(Part)
    draft = address(search.draft)
    reading = address(search.reading)
    describe_draft(search, 0, KINDS, address(part))
    start_reading(reading, address(search.position.holding), draft.form)
    for index in range(draft.set_count):
        push_set(reading, draft.sets[index].kind, draft.sets[index].tile)
    reading.pair = draft.pair
    reading.singles = draft.singles
    reading.pairs = draft.pairs
    reading.double_pairs = draft.double_pairs
    search.chosen[0] = address(part)
    search.chosen_count = 1
    search.shapes += _EXTRA_COST
    search.allowance -= _EXTRA_COST
    weigh_target(search)


def _take_singles(search: pointer[Search], form: cython.int, singles: Mask) -> cython.int:
    clear_draft(search, form)
    search.draft.singles = singles
    cost: cython.int = 0
    while singles:
        cost += take(search, lowest_bit(singles), 1)
        singles &= singles - 1
    return cost


def _list_knitted_straights(search: pointer[Search], knitted: Mask) -> cython.void:
    if count_bits(knitted & ~search.position.holding.more_than[0]) > search.lacking:
        return
    left: cython.int = search.lacking - _take_singles(search, FORM_KNITTED_STRAIGHT, knitted)
    if search.position.holding.meld_count:
        _list_last_pairs(search, left)
        return
    for tile in range(KINDS):
        for kind in range(
            CHOW if tile < FIRST_HONOUR and tile % RANKS < RANKS - 2 else PUNG, PUNG + 1
        ):
            _list_last_pairs(search, left - take_set(search, kind, tile))
            return_set(search)


def _list_last_pairs(search: pointer[Search], left: cython.int) -> cython.void:
    for pair in range(KINDS if 0 <= left <= 2 else 0):
        if take(search, pair, 2) == left:
            search.draft.pair = pair
            _weigh_draft(search)
        search.used[pair] -= 2


def _list_orphans(search: pointer[Search]) -> cython.void:
    for pair in range(KINDS):
        if has(orphan_mask(), pair):
            cost: cython.int = _take_singles(search, FORM_ORPHANS, orphan_mask() & ~bit(pair))
            search.draft.pair = pair
            if cost + take(search, pair, 2) == search.lacking:
                _weigh_draft(search)


def _list_singles(search: pointer[Search], allowed: Mask) -> cython.void:
    """Honours and knitted tiles: any fourteen of the sixteen `allowed`."""
    held: Mask = search.position.holding.more_than[0]
    absent: cython.int = count_bits(allowed & ~held)
    if not absent - 2 <= search.lacking <= absent:
        return
    for first in range(KINDS):
        for second in range(first if has(allowed, first) else 0):
            singles: Mask = allowed & ~bit(first) & ~bit(second)
            if not has(allowed, second) or count_bits(singles & ~held) != search.lacking:
                continue
            if _take_singles(search, FORM_HONOURS_AND_KNITTED, singles) == search.lacking:
                _weigh_draft(search)


def _list_pairs(
    search: pointer[Search], first: cython.int, wanted: cython.int, left: cython.int
) -> cython.void:
    """Add `wanted` pairs, from the tile `first` on, that lack exactly `left` tiles."""
    if not 0 <= left <= 2 * wanted or search.stopped or search.shapes >= search.wide_shapes:
        return
    if not wanted:
        _weigh_draft(search)
        return
    draft = address(search.draft)
    for tile in range(first, KINDS):
        if _least_for_pairs(search, tile, wanted) > left:
            return
        if search.used[tile]:
            continue
        draft.pairs |= bit(tile)
        cost: cython.int = take(search, tile, 2)
        _list_pairs(search, tile + 1, wanted - 1, left - cost)
        if search.rules.shapes.four_as_two_pairs and wanted > 1:
            draft.double_pairs |= bit(tile)
            _list_pairs(search, tile + 1, wanted - 2, left - cost - take(search, tile, 2))
            draft.double_pairs &= ~bit(tile)
        draft.pairs &= ~bit(tile)
        search.used[tile] = 0


def _least_for_pairs(search: pointer[Search], first: cython.int, wanted: cython.int) -> cython.int:
    return lacking_for_pairs(
        address(search.position.holding), address(search.rules.shapes), bit(first) - 1, wanted
    )
