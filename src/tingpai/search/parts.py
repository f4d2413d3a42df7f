"""The pieces that targets are made of: the sets and pair that one suit could give."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.stdlib import realloc
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import HONOUR_SUIT, KINDS, NO_TILE, RANKS, Group, GroupKind
from cython.cimports.tingpai.layout import Mask, TileIndex, bit, has, key_of
from cython.cimports.tingpai.rules.scoring.finish import places_of
from cython.cimports.tingpai.search.layout import Part, Scene, Shelf, Sketch
from cython.cimports.tingpai.shapes.layout import Form, Profile, Reading, lane
from cython.cimports.tingpai.shapes.suits import suit_profile


_TOO_MANY = declare("const int", 64)


def take(
    scene: pointer[Scene], sketch: pointer[Sketch], tile: TileIndex, copies: cython.int
) -> cython.int:
    """Put copies of a tile in the sketch. Returns how many must be drawn; huge if they are gone."""
    held: cython.int = scene.position.holding.loose[tile]
    before: cython.int = sketch.used[tile]
    sketch.used[tile] += copies
    if before + copies > held + scene.unseen[tile] or has(scene.missing, tile):
        return _TOO_MANY
    return max(before + copies - held, 0) - max(before - held, 0)


def take_set(
    scene: pointer[Scene], sketch: pointer[Sketch], kind: GroupKind, tile: TileIndex
) -> cython.int:
    draft = address(sketch.reading)
    draft.sets[draft.set_count].kind = kind
    draft.sets[draft.set_count].tile = tile
    draft.set_count += 1
    if kind == GroupKind.PUNG:
        return take(scene, sketch, tile, 3)
    return (
        take(scene, sketch, tile, 1)
        + take(scene, sketch, tile + 1, 1)
        + take(scene, sketch, tile + 2, 1)
    )


def return_set(sketch: pointer[Sketch]) -> cython.void:
    sketch.reading.set_count -= 1
    group: Group = sketch.reading.sets[sketch.reading.set_count]
    for place in range(3):
        sketch.used[group.tile + (place if group.kind == GroupKind.CHOW else 0)] -= 1


def clear_sketch(sketch: pointer[Sketch], form: Form) -> cython.void:
    memset(sketch.used, 0, KINDS)
    memset(address(sketch.reading), 0, cython.sizeof(Reading))
    sketch.reading.form = form
    sketch.reading.pair = NO_TILE


def list_parts(
    scene: pointer[Scene],
    sketch: pointer[Sketch],
    shelf: pointer[Shelf],
    suit: cython.int,
    lacking: cython.int,
    others: Profile,
) -> cython.void:
    """File every part of a suit that the other suits could make a target of the level with."""
    holding = address(scene.position.holding)
    sets: cython.int = holding.size // 3
    own = suit_profile(suit, holding.loose_key[suit], holding.melded_key[suit])
    shelf.reach[sets + 1] = -1
    for taken in range(sets, -1, -1):
        shelf.reach[taken] = shelf.reach[taken + 1]
        for paired in range(2):
            allowed: cython.int = lacking - lane(
                others.plain if paired else others.paired, sets - taken
            )
            shelf.allowed[taken][paired] = allowed
            if lane(own.paired if paired else own.plain, taken) <= allowed:
                shelf.reach[taken] = max(shelf.reach[taken], allowed)
    clear_sketch(sketch, Form.SETS)
    _grow(scene, sketch, shelf, suit, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _grow(
    scene: pointer[Scene],
    sketch: pointer[Sketch],
    shelf: pointer[Shelf],
    suit: cython.int,
    first: cython.int,
    cost: cython.int,
) -> cython.void:
    """File the sketch, then add each set from the `first` on: a rank's pung, then its chow."""
    taken: cython.int = sketch.reading.set_count
    base: cython.int = RANKS * suit
    ranks: cython.int = min(RANKS, KINDS - base)
    if cost <= shelf.allowed[taken][0]:
        _file(scene, sketch, shelf, suit, cost)
    if cost <= shelf.allowed[taken][1]:
        for pair in range(base, base + ranks):
            with_pair: cython.int = cost + take(scene, sketch, pair, 2)
            if with_pair <= shelf.allowed[taken][1]:
                sketch.reading.pair = pair
                _file(scene, sketch, shelf, suit, with_pair)
                sketch.reading.pair = NO_TILE
            sketch.used[pair] -= 2
    if cost > shelf.reach[taken + 1]:
        return
    for option in range(first, 2 * ranks):
        rank: cython.int = option // 2
        if option % 2 and (suit == HONOUR_SUIT or rank >= RANKS - 2):
            continue
        with_set: cython.int = cost + take_set(
            scene, sketch, GroupKind.CHOW if option % 2 else GroupKind.PUNG, base + rank
        )
        if with_set <= shelf.reach[taken + 1]:
            _grow(scene, sketch, shelf, suit, option, with_set)
        return_set(sketch)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _file(
    scene: pointer[Scene],
    sketch: pointer[Sketch],
    shelf: pointer[Shelf],
    suit: cython.int,
    cost: cython.int,
) -> cython.void:
    if shelf.part_count == shelf.part_room:
        room: cython.int = 2 * shelf.part_room + 64
        memory = realloc(shelf.parts, room * cython.sizeof(Part))
        if not memory:
            shelf.out_of_memory = True
            return
        shelf.parts = cython.cast(pointer[Part], memory)
        shelf.part_room = room
    part = address(shelf.parts[shelf.part_count])
    describe_sketch(scene, sketch, RANKS * suit, min(RANKS * suit + RANKS, KINDS), part)
    bucket: cython.p_int = shelf.buckets[suit][part.set_count][part.pair != NO_TILE]
    part.next = bucket[cost]
    bucket[cost] = shelf.part_count
    shelf.part_count += 1


def describe_sketch(
    scene: pointer[Scene],
    sketch: pointer[Sketch],
    first: cython.int,
    end: cython.int,
    part: pointer[Part],
) -> cython.void:
    """Describe the sketch, whose tiles run from `first` up to `end`, as a part."""
    draft = address(sketch.reading)
    part.set_count = draft.set_count
    part.pair = draft.pair
    part.last_count = 0
    part.needed = part.irreplaceable = part.missing = 0
    part.ways = 1
    memset(part.keys, 0, cython.sizeof(part.keys))
    for tile in range(first, end):
        if sketch.used[tile]:
            _describe_kind(scene, sketch, tile, part)
    part.pungs = part.whole_pungs = part.whole_sets = 0
    part.any_chows = part.any_pungs = part.all_claims = 1
    if not draft.set_count:
        return
    # Copies that are missing fall to the pair last, since a pair cannot be claimed.
    short = declare("unsigned char[34]")
    for tile in range(first, end):
        short[tile] = max(sketch.used[tile] - scene.position.holding.loose[tile], 0)
    for index in range(draft.set_count):
        part.sets[index] = draft.sets[index]
        _describe_set(scene, sketch, draft.sets[index], short, part)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_kind(
    scene: pointer[Scene], sketch: pointer[Sketch], tile: TileIndex, part: pointer[Part]
) -> cython.void:
    missing: cython.int = sketch.used[tile] - scene.position.holding.loose[tile]
    part.keys[tile // RANKS] += sketch.used[tile] * key_of(tile)
    if missing < 0:
        return
    part.needed |= bit(tile)
    if missing == scene.unseen[tile]:
        part.irreplaceable |= bit(tile)
    if not missing:
        return
    part.missing |= bit(tile)
    for copy in range(missing):
        part.ways *= scene.plenty[tile] * (scene.unseen[tile] - copy) / (copy + 1.0)
    last = address(part.lasts[part.last_count])
    part.last_count += 1
    last.tile = tile
    last.missing = missing
    last.places = places_of(address(sketch.reading), tile)
    last.copies = sketch.used[tile] + scene.position.holding.melded[tile]
    last.in_pung = False
    last.claim_odds = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_set(
    scene: pointer[Scene],
    sketch: pointer[Sketch],
    group: Group,
    short: cython.p_uchar,
    part: pointer[Part],
) -> cython.void:
    is_pung: cython.bint = group.kind == GroupKind.PUNG
    lacks: Mask = 0
    odds: cython.double = 0
    lacking: cython.int = 0
    for place in range(3):
        tile: TileIndex = group.tile + (0 if is_pung else place)
        if short[tile]:
            short[tile] -= 1
            lacks |= bit(tile)
            odds += scene.discard_odds[tile]
            lacking += 1
    part.pungs += is_pung
    if not lacks:
        part.whole_sets += 1
        part.whole_pungs += is_pung
        return
    if sketch.reading.form == Form.PAIRS_AND_PUNG or not (is_pung or scene.rules.claims.chows):
        odds = 0
    odds *= (scene.tuning.pung if is_pung else scene.tuning.chow) / lacking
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
