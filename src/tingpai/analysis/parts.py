"""The pieces that targets are made of: the sets and pair that one suit could give."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.analysis.layout import *
    from tingpai.rules.finish import *

_TOO_MANY = declare("const int", 64)


def take(search: pointer[Search], tile: cython.int, copies: cython.int) -> cython.int:
    """Put copies of a tile in the draft. Returns how many must be drawn; huge if they are gone."""
    held: cython.int = search.position.holding.loose[tile]
    before: cython.int = search.used[tile]
    search.used[tile] += copies
    if before + copies > held + search.unseen[tile]:
        return _TOO_MANY
    return max(before + copies - held, 0) - max(before - held, 0)


def take_set(search: pointer[Search], kind: cython.int, tile: cython.int) -> cython.int:
    draft = address(search.draft)
    draft.sets[draft.set_count].kind = kind
    draft.sets[draft.set_count].tile = tile
    draft.set_count += 1
    if kind == PUNG:
        return take(search, tile, 3)
    return take(search, tile, 1) + take(search, tile + 1, 1) + take(search, tile + 2, 1)


def return_set(search: pointer[Search]) -> cython.void:
    search.draft.set_count -= 1
    group: Group = search.draft.sets[search.draft.set_count]
    for place in range(3):
        search.used[group.tile + (place if group.kind == CHOW else 0)] -= 1


def clear_draft(search: pointer[Search], form: cython.int) -> cython.void:
    memset(search.used, 0, KINDS)
    memset(address(search.draft), 0, cython.sizeof(Reading))
    search.draft.form = form
    search.draft.pair = NO_TILE


def list_parts(search: pointer[Search], suit: cython.int, others: Profile) -> cython.void:
    """File every part of a suit that the other suits could make a target of the level with."""
    holding = address(search.position.holding)
    sets: cython.int = holding.size // 3
    own = suit_profile(suit, holding.loose_key[suit], holding.melded_key[suit])
    search.reach[sets + 1] = -1
    for taken in range(sets, -1, -1):
        search.reach[taken] = search.reach[taken + 1]
        for paired in range(2):
            allowed: cython.int = search.lacking - lane(
                others.plain if paired else others.paired, sets - taken
            )
            search.allowed[taken][paired] = allowed
            if lane(own.paired if paired else own.plain, taken) <= allowed:
                search.reach[taken] = max(search.reach[taken], allowed)
    clear_draft(search, FORM_SETS)
    _grow(search, suit, 0, 0)


def _grow(
    search: pointer[Search], suit: cython.int, first: cython.int, cost: cython.int
) -> cython.void:
    """File the draft, then add each set from the `first` on: a rank's pung, then its chow."""
    taken: cython.int = search.draft.set_count
    base: cython.int = RANKS * suit
    ranks: cython.int = min(RANKS, KINDS - base)
    if cost <= search.allowed[taken][0]:
        _file(search, suit, cost)
    if cost <= search.allowed[taken][1]:
        for pair in range(base, base + ranks):
            with_pair: cython.int = cost + take(search, pair, 2)
            if with_pair <= search.allowed[taken][1]:
                search.draft.pair = pair
                _file(search, suit, with_pair)
                search.draft.pair = NO_TILE
            search.used[pair] -= 2
    if cost > search.reach[taken + 1]:
        return
    for option in range(first, 2 * ranks):
        rank: cython.int = option // 2
        if option % 2 and (suit == HONOUR_SUIT or rank >= RANKS - 2):
            continue
        with_set: cython.int = cost + take_set(search, CHOW if option % 2 else PUNG, base + rank)
        if with_set <= search.reach[taken + 1]:
            _grow(search, suit, option, with_set)
        return_set(search)


def _file(search: pointer[Search], suit: cython.int, cost: cython.int) -> cython.void:
    if search.part_count == search.part_room:
        room: cython.int = 2 * search.part_room + 64
        memory = realloc(search.parts, room * cython.sizeof(Part))
        if not memory:
            search.out_of_memory = search.stopped = True
            return
        search.parts = cython.cast(pointer[Part], memory)
        search.part_room = room
    part = address(search.parts[search.part_count])
    describe_draft(search, RANKS * suit, min(RANKS * suit + RANKS, KINDS), part)
    bucket: cython.p_int = search.buckets[suit][part.set_count][part.pair != NO_TILE]
    part.next = bucket[cost]
    bucket[cost] = search.part_count
    search.part_count += 1


def describe_draft(
    search: pointer[Search], first: cython.int, end: cython.int, part: pointer[Part]
) -> cython.void:
    """Describe the draft, whose tiles run from `first` up to `end`, as a part."""
    draft = address(search.draft)
    part.set_count = draft.set_count
    part.pair = draft.pair
    part.last_count = 0
    part.needed = part.irreplaceable = part.missing = 0
    part.ways = 1
    memset(part.keys, 0, cython.sizeof(part.keys))
    for tile in range(first, end):
        if search.used[tile]:
            _describe_kind(search, tile, part)
    part.pungs = part.whole_pungs = part.whole_sets = 0
    part.any_chows = part.any_pungs = part.all_claims = 1
    if not draft.set_count:
        return
    # Copies that are missing fall to the pair last, since a pair cannot be claimed.
    short = declare("unsigned char[34]")
    for tile in range(first, end):
        short[tile] = max(search.used[tile] - search.position.holding.loose[tile], 0)
    for index in range(draft.set_count):
        part.sets[index] = draft.sets[index]
        _describe_set(search, draft.sets[index], short, part)


def _describe_kind(search: pointer[Search], tile: cython.int, part: pointer[Part]) -> cython.void:
    missing: cython.int = search.used[tile] - search.position.holding.loose[tile]
    part.keys[tile // RANKS] += search.used[tile] * key_of(tile)
    if missing < 0:
        return
    part.needed |= bit(tile)
    if missing == search.unseen[tile]:
        part.irreplaceable |= bit(tile)
    if not missing:
        return
    part.missing |= bit(tile)
    for copy in range(missing):
        part.ways *= search.plenty[tile] * (search.unseen[tile] - copy) / (copy + 1.0)
    last = address(part.lasts[part.last_count])
    part.last_count += 1
    last.tile = tile
    last.missing = missing
    last.places = describe_finish(address(search.draft), tile, True).places
    last.copies = search.used[tile] + search.position.holding.melded[tile]
    last.in_pung = False
    last.claim_odds = 0


def _describe_set(
    search: pointer[Search], group: Group, short: cython.p_uchar, part: pointer[Part]
) -> cython.void:
    is_pung: cython.bint = group.kind == PUNG
    lacks: Mask = 0
    odds: cython.double = 0
    lacking: cython.int = 0
    for place in range(3):
        tile: cython.int = group.tile + (0 if is_pung else place)
        if short[tile]:
            short[tile] -= 1
            lacks |= bit(tile)
            odds += search.discard_odds[tile]
            lacking += 1
    part.pungs += is_pung
    if not lacks:
        part.whole_sets += 1
        part.whole_pungs += is_pung
        return
    if search.draft.form == FORM_PAIRS_AND_PUNG or not (is_pung or search.rules.claims.chows):
        odds = 0
    odds *= (search.tuning.pung if is_pung else search.tuning.chow) / lacking
    part.all_claims *= odds
    if is_pung:
        part.any_pungs *= 1 + odds
    else:
        part.any_chows *= 1 + odds
    for index in range(part.last_count):
        last = address(part.lasts[index])
        if has(lacks, last.tile) and not last.claim_odds:
            last.claim_odds = odds
            last.in_pung = is_pung
