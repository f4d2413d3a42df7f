"""The weight of one target: how likely its missing tiles are, over every legal way to finish it.

A way is a choice of the last tile, of whether it is drawn or discarded, and of which other sets are
claimed. Legal distance takes only the ways with no further claim.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.analysis.finishes import *
    from tingpai.analysis.layout import *

_LOW_RANK_BITS = declare("const unsigned int", 0o111111111)


def weigh_target(search: pointer[Search]) -> cython.void:
    """Weigh `search.reading`, which is made of the parts in `search.chosen`."""
    search.shapes += 1
    search.allowance -= 1
    if search.shapes >= search.wide_shapes + search.wide_shapes // 2:
        search.stopped = True
    whole = declare(Part)
    _join_parts(search, address(whole))
    score_structure(search)
    last_copy: cython.bint = whole.missing & search.last_copies != 0
    if is_hopeless(search, whole.pungs, last_copy, _can_meld_all(search, address(whole))):
        return
    worth = declare(Worth)
    worth.mass = worth.money = search.best_way = 0
    legal_lasts: Mask = 0
    spare_lasts: Mask = 0
    for index in range(search.chosen_count):
        part = search.chosen[index]
        for place in range(part.last_count):
            last = address(part.lasts[place])
            if _weigh_last(search, address(whole), last, address(worth)):
                legal_lasts |= bit(last.tile)
                spare_lasts |= bit(last.tile) if last.missing > 1 else 0
    if legal_lasts:
        # A tile that must come last does not help before then.
        must_be_last: cython.bint = search.lacking > 1 and not legal_lasts & (legal_lasts - 1)
        _note_legal(
            search,
            address(whole),
            whole.missing & ~legal_lasts | spare_lasts if must_be_last else whole.missing,
        )
    elif search.survey.distance[WHOLE] > search.lacking:
        _try_giving_up(search, address(whole))
    if worth.mass > 0 and not search.distance_only:
        _share_out(search, address(whole), address(worth), legal_lasts != 0)


def _join_parts(search: pointer[Search], whole: pointer[Part]) -> cython.void:
    whole.pungs = whole.whole_pungs = whole.whole_sets = 0
    whole.needed = whole.irreplaceable = whole.missing = 0
    whole.ways = whole.any_chows = whole.any_pungs = whole.all_claims = 1
    for suit in range(SUITS):
        search.keys[suit] = search.chosen[suit if search.chosen_count > 1 else 0].keys[suit]
    for index in range(search.chosen_count):
        part = search.chosen[index]
        whole.pungs += part.pungs
        whole.whole_pungs += part.whole_pungs
        whole.whole_sets += part.whole_sets
        whole.needed |= part.needed
        whole.irreplaceable |= part.irreplaceable
        whole.missing |= part.missing
        whole.ways *= part.ways
        whole.any_chows *= part.any_chows
        whole.any_pungs *= part.any_pungs
        whole.all_claims *= part.all_claims


def _can_meld_all(search: pointer[Search], whole: pointer[Part]) -> cython.bint:
    return search.reading.form == FORM_SETS and not whole.whole_sets and not search.concealed_kongs


def _weigh_last(
    search: pointer[Search], whole: pointer[Part], last: pointer[Last], worth: pointer[Worth]
) -> cython.bint:
    """Add the ways that end on this tile. Returns whether one is legal with no further claim."""
    way = declare(Way)
    way.tile = last.tile
    way.places = last.places
    way.copies = last.copies
    way.claimed = search.claimed
    way.pungs = whole.pungs
    way.last_copy = has(search.last_copies, last.tile)
    any_chows: cython.double = whole.any_chows / (1 if last.in_pung else 1 + last.claim_odds)
    any_pungs: cython.double = whole.any_pungs / (1 + last.claim_odds if last.in_pung else 1)
    # Once a hand is open, claiming a chow no longer changes its score.
    legal: cython.bint = _add_way(
        search, address(way), last.missing * (any_chows if search.claimed else 1), worth
    )
    if search.distance_only:
        return legal
    way.claimed = max(search.claimed, 1)
    if not search.claimed and any_chows > 1.001:
        _add_way(search, address(way), last.missing * (any_chows - 1), worth)
    if any_pungs > 1.001:
        way.pungs = whole.whole_pungs + (last.places & AT_PUNG != 0 and last.in_pung)
        _add_way(search, address(way), last.missing * any_chows * (any_pungs - 1), worth)
    if (
        last.tile == search.reading.pair
        and whole.all_claims > 0
        and _can_meld_all(search, whole)
        and search.claimed < search.rules.shapes.sets
    ):
        way.claimed = search.rules.shapes.sets
        way.pungs = 0
        way.places = AT_PAIR
        _add_way(search, address(way), last.missing * whole.all_claims, worth)
    return legal


def _add_way(
    search: pointer[Search], way: pointer[Way], odds: cython.double, worth: pointer[Worth]
) -> cython.bint:
    """Add a way, by discard and by self-draw. Returns whether either is legal."""
    priced = price(search, way)
    # The waits are worked out only where they decide legality.
    sole: cython.bint = not way.places & (AT_OPEN_END | AT_PUNG)
    if priced.needs_sole_wait and way.claimed < search.rules.shapes.sets:
        sole = _is_sole_wait(search, way.tile)
    legal: cython.bint = False
    for self_drawn in range(2):
        money: cython.double = priced.payoffs[sole][self_drawn]
        if money < 0:
            continue
        legal = True
        mass: cython.double = odds * (
            search.tuning.self_draw if self_drawn else search.discard_odds[way.tile]
        )
        worth.mass += mass
        worth.money += mass * money
        if search.keep and mass > search.best_way:
            search.best_way = mass
            search.likeliest = way[0]
            search.likeliest_sole = sole
            search.likeliest_drawn = self_drawn == 1
    return legal


def _is_sole_wait(search: pointer[Search], tile: cython.int) -> cython.bint:
    keys: cython.p_uint = search.keys
    if search.reading.form == FORM_SETS:
        keys[tile // RANKS] -= key_of(tile)
        sole: cython.bint = sets_and_pair_waits(keys) == bit(tile)
        keys[tile // RANKS] += key_of(tile)
        if not sole or search.reading.meld_count or _count_odd_kinds(keys) > 2:
            return sole
    # The hand may wait in another form as well.
    holding = declare(Holding)
    clear_holding(address(holding))
    for kind in range(KINDS):
        for _ in range((keys[kind // RANKS] // key_of(kind)) % 8):
            add_tile(address(holding), kind)
    return is_sole_wait(address(search.rules.shapes), address(holding), tile)


def _count_odd_kinds(keys: cython.p_uint) -> cython.int:
    odd: Mask = 0
    for suit in range(SUITS):
        odd |= cython.cast(Mask, keys[suit] & _LOW_RANK_BITS) << (suit % 2 + 32 * (suit // 2))
    return count_bits(odd)


def _note_legal(search: pointer[Search], whole: pointer[Part], useful: Mask) -> cython.void:
    survey = address(search.survey)
    _note_distance(survey, WHOLE, search.lacking, useful)
    if search.distance_only:
        search.stopped = True
    elif search.position.holding.size % 3 == 2 and search.lacking == survey.distance[WHOLE]:
        kinds: Mask = search.position.holding.more_than[0] & ~whole.irreplaceable
        while kinds:
            discard: cython.int = lowest_bit(kinds)
            kinds &= kinds - 1
            _note_distance(survey, discard, search.lacking + has(whole.needed, discard), useful)


def _note_distance(
    survey: pointer[Survey], place: cython.int, lacking: cython.int, useful: Mask
) -> cython.void:
    if lacking < survey.distance[place]:
        survey.distance[place] = lacking
        survey.useful[place] = useful
    elif lacking == survey.distance[place]:
        survey.useful[place] |= useful


def _try_giving_up(search: pointer[Search], whole: pointer[Part]) -> cython.void:
    """A target may be legal only if a tile now held comes last, which takes one more draw."""
    way = declare(Way)
    ignored = declare(Worth)
    ignored.mass = ignored.money = 0
    way.claimed = search.claimed
    way.pungs = whole.pungs
    way.last_copy = False
    kinds: Mask = search.position.holding.more_than[0] & ~whole.missing
    while kinds:
        way.tile = lowest_bit(kinds)
        kinds &= kinds - 1
        finish = describe_finish(address(search.reading), way.tile, True)
        if not finish.places or not search.unseen[way.tile]:
            continue
        way.places = finish.places
        way.copies = finish.copies
        if _add_way(search, address(way), 0, address(ignored)):
            search.survey.by_giving_up = True
            if search.position.holding.size % 3 == 1:
                _note_distance(address(search.survey), WHOLE, search.lacking + 1, whole.missing)
            return


def _share_out(
    search: pointer[Search], whole: pointer[Part], worth: pointer[Worth], legal: cython.bint
) -> cython.void:
    """Credit the hand, and each discard that the target survives."""
    factor: cython.double = whole.ways * search.tuning.forms[search.reading.form]
    kinds: Mask = bit(WHOLE)
    if search.position.holding.size % 3 == 2:
        kinds |= search.position.holding.more_than[0] & ~whole.needed
    while kinds:
        credited = address(search.level[lowest_bit(kinds)])
        kinds &= kinds - 1
        credited.mass += factor * worth.mass
        credited.money += factor * worth.money
    if search.keep:
        _keep(search, whole, factor * worth.mass, legal)


def _keep(
    search: pointer[Search], whole: pointer[Part], mass: cython.double, legal: cython.bint
) -> cython.void:
    if search.kept_count == search.kept_room:
        room: cython.int = 2 * search.kept_room + 256
        memory = realloc(search.kept, room * cython.sizeof(Kept))
        if not memory:
            search.out_of_memory = search.stopped = True
            return
        search.kept = cython.cast(pointer[Kept], memory)
        search.kept_room = room
    kept = address(search.kept[search.kept_count])
    search.kept_count += 1
    kept.reading = search.reading
    kept.weight = mass * level_weight(search, search.lacking)
    kept.needed = whole.needed
    kept.irreplaceable = whole.irreplaceable
    kept.lacking = search.lacking
    kept.legal = legal
    describe_likeliest(search, kept)


def level_weight(search: pointer[Search], lacking: cython.int) -> cython.double:
    """Targets beyond the nearest legal ones mostly repeat them, so they count for less."""
    beyond: cython.bint = lacking > search.survey.distance[WHOLE]
    return search.time[lacking] * (search.tuning.extra_level if beyond else 1)
