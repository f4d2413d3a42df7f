"""Sums the odds of every shape that one suit's tiles could grow into.

A shape is some sets, with or without the pair. Its odds are the ways to pick its missing tiles
from the unseen ones, times a rate for each, times a bonus for each set that a claim could finish.
The four lanes take a low rate, a high one, no claims, and no notice of what has been seen.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.judge.value.layout import ANY_SETS, BOTH_AND_SCORING, BOTH_TYPES, CHOWS
from cython.cimports.tingpai.judge.value.layout import LOWER, NO_HONOURS, NO_PUNGS, ONLY_CHOWS
from cython.cimports.tingpai.judge.value.layout import ONLY_PUNGS, OUTSIDE, REMEMBERED
from cython.cimports.tingpai.judge.value.layout import SCORING_TWICE, SHIFTED, SIMPLE, SIMPLE_CHOWS
from cython.cimports.tingpai.judge.value.layout import STRAIGHT, TRAITS, UPPER, Odds, Shape
from cython.cimports.tingpai.judge.value.layout import SuitSums, Sums, Supply, Workbench, every_lane
from cython.cimports.tingpai.judge.value.layout import plus, times
from cython.cimports.tingpai.layout import COPIES, FIRST_DRAGON, FIRST_HONOUR, HONOUR_SUIT, KINDS
from cython.cimports.tingpai.layout import RANKS, GroupKind, Holding, Mask, TileIndex, bit
from cython.cimports.tingpai.layout import has, lowest_bit
from cython.cimports.tingpai.rules.layout import Rulebook, contains
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.search.layout import Position, mix
from cython.cimports.tingpai.shapes.layout import Form

_MOST_LACKING = declare("const int", 4)  # from one suit's sets
_NO_CLAIMS = declare("const int", 2)
_BLIND = declare("const int", 3)
_EVERY_RANK = declare("const unsigned long long", 0x111111111)  # four bits for each


def sums_of(
    bench: pointer[Workbench],
    position: pointer[Position],
    suit: cython.int,
    unseen: cython.p_uchar,
    total: cython.int,
) -> pointer[SuitSums]:
    """The choices of one turn share most suits, so the last few sums are remembered."""
    holding = address(position.holding)
    key: Mask = mix(mix(0, holding.loose_key[suit]), total | position.situation.seat << 8)
    key = mix(key, position.situation.round | (holding.meld_count > 1) << 2)
    for tile in range(RANKS * suit, min(RANKS * suit + RANKS, KINDS)):
        key = 5 * key + unseen[tile]
        if bench.danger:
            key = mix(key, cython.cast(cython.int, 4096 * bench.danger.plenty[tile]))
    key = mix(key, 0)
    for index in range(holding.meld_count):
        if holding.melds[index].tile // RANKS == suit:
            key = mix(key, holding.melds[index].tile << 2 | holding.melds[index].kind)
    sums = address(bench.sums[suit][key % REMEMBERED])
    if sums.key != key:
        supply = declare(Supply)
        memset(sums, 0, cython.sizeof(SuitSums))
        sums.key = key
        _stock(address(supply), bench, position, suit, unseen, total)
        _sum_shapes(address(supply), bench.rules, holding, sums)
    return sums


def honour_points(
    bench: pointer[Workbench], position: pointer[Position], tile: cython.int
) -> cython.int:
    """How many patterns a pung of this honour earns."""
    enabled = bench.rules.scoring.enabled
    if tile >= FIRST_DRAGON:
        return contains(enabled, Pattern.DRAGON_PUNG)
    wind: cython.int = tile - FIRST_HONOUR
    count: cython.int = contains(enabled, Pattern.WIND_PUNG)
    count += wind == position.situation.seat and contains(enabled, Pattern.SEAT_WIND)
    count += wind == position.situation.round and contains(enabled, Pattern.PREVALENT_WIND)
    return min(count, 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _stock(
    supply: pointer[Supply],
    bench: pointer[Workbench],
    position: pointer[Position],
    suit: cython.int,
    unseen: cython.p_uchar,
    total: cython.int,
) -> cython.void:
    memset(supply, 0, cython.sizeof(Supply))
    supply.suit, supply.most_sets = suit, bench.rules.shapes.sets
    # A rate is for one copy, which is likelier to come the fewer tiles are unseen.
    rates = every_lane(2.0 / max(total, 30))
    rates.lanes[0] *= 0.4
    rates.lanes[1] *= 2
    rates.lanes[_BLIND] = 0.02
    supply.chow_claim = every_lane(1.7 if bench.rules.claims.chows else 1)
    supply.pung_claim = every_lane(6 if suit == HONOUR_SUIT else 3)
    supply.chow_claim.lanes[_NO_CLAIMS] = supply.pung_claim.lanes[_NO_CLAIMS] = 1
    for rank in range(min(RANKS, KINDS - RANKS * suit)):
        tile: TileIndex = RANKS * suit + rank
        if not has(bench.rules.shapes.kinds, tile):
            continue
        held: cython.int = position.holding.loose[tile]
        supply.held += held * bit(4 * rank)
        if suit == HONOUR_SUIT:
            supply.honour_points[rank] = honour_points(bench, position, tile)
        plenty: cython.double = bench.danger.plenty[tile] if bench.danger else 1
        for needed in range(COPIES - position.holding.melded[tile]):
            missing: cython.int = needed - held
            ways = every_lane(plenty * max(unseen[tile] - missing, 0) / (max(missing, 0) + 1.0))
            elsewhere: cython.int = COPIES - position.holding.melded[tile] - needed
            ways.lanes[_BLIND] = elsewhere / (max(missing, 0) + 1.0)
            supply.another[rank][needed] = every_lane(1) if missing < 0 else times(ways, rates)
        for needed in range(COPIES - 1):
            supply.pair[rank][needed] = times(
                supply.another[rank][needed], supply.another[rank][needed + 1]
            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sum_shapes(
    supply: pointer[Supply],
    rules: pointer[Rulebook],
    holding: pointer[Holding],
    sums: pointer[SuitSums],
) -> cython.void:
    for rank in range(RANKS):
        sums.copies[rank][0] = every_lane(1)
        for count in range(COPIES):
            sums.copies[rank][count + 1] = times(
                sums.copies[rank][count], supply.another[rank][count]
            )
    melded = declare(Shape)
    memset(address(melded), 0, cython.sizeof(Shape))
    melded.odds, melded.traits = every_lane(1), bit(STRAIGHT) - 1
    for index in range(holding.meld_count):
        meld = holding.melds[index]
        if meld.tile // RANKS == supply.suit:
            _count_set(address(melded), meld.kind == GroupKind.CHOW, meld.tile % RANKS)
    _grow(supply, address(melded), CHOWS if supply.suit == HONOUR_SUIT else 0, sums)
    knits: cython.bint = has(rules.shapes.forms, Form.KNITTED_STRAIGHT) and holding.meld_count < 2
    for line in range(3 if knits and supply.suit != HONOUR_SUIT else 0):
        shape: Shape = melded
        for rank in range(line, RANKS, 3):
            _need(supply, address(shape), rank)
        _note_plain(supply, address(shape), address(sums.beside_knitted[line]))
        for kind in range(0 if shape.sets else CHOWS + RANKS):
            grown: Shape = shape
            if _add_set(supply, address(grown), kind):
                _note_plain(supply, address(grown), address(sums.beside_knitted[line]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _grow(
    supply: pointer[Supply], shape: pointer[Shape], first: cython.int, sums: pointer[SuitSums]
) -> cython.void:
    """Note a shape, and all that add sets of the kinds from `first` on: chows, then pungs."""
    if supply.suit == HONOUR_SUIT:
        _note_honours(supply, shape, sums)
    else:
        _note_suited(supply, shape, sums)
    if shape.sets == supply.most_sets or first == CHOWS + RANKS:
        return
    # Most sets would lack too much, and the tiles that are still spare tell which.
    wanted: cython.int = 3 - _MOST_LACKING + shape.lacking
    chows: Mask = _EVERY_RANK
    if wanted > 0:
        spare: Mask = _with_spare(supply, shape, 1)
        chows = (spare + (spare >> 4) + (spare >> 8) + (4 - wanted) * _EVERY_RANK) >> 2
    pungs: Mask = _with_spare(supply, shape, wanted) if wanted > 0 else _EVERY_RANK
    pungs &= _EVERY_RANK >> 8 * (supply.suit == HONOUR_SUIT)
    kinds: Mask = (chows & _EVERY_RANK >> 8 | pungs << 4 * CHOWS) >> 4 * first << 4 * first
    while kinds:
        kind: cython.int = lowest_bit(kinds) >> 2
        kinds &= kinds - 1
        grown: Shape = shape[0]
        if _add_set(supply, address(grown), kind):
            _grow(supply, address(grown), kind + (kind >= CHOWS), sums)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _with_spare(supply: pointer[Supply], shape: pointer[Shape], copies: cython.int) -> Mask:
    return (supply.held + (8 - copies) * _EVERY_RANK - shape.needs) >> 3 & _EVERY_RANK


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _needed(shape: pointer[Shape], rank: cython.int) -> cython.int:
    return shape.needs >> 4 * rank & 15


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _need(supply: pointer[Supply], shape: pointer[Shape], rank: cython.int) -> cython.void:
    needed: cython.int = _needed(shape, rank)
    shape.odds = times(shape.odds, supply.another[rank][needed])
    shape.lacking += needed >= cython.cast(cython.int, supply.held >> 4 * rank & 15)
    shape.needs += bit(4 * rank)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_set(supply: pointer[Supply], shape: pointer[Shape], kind: cython.int) -> cython.bint:
    """False if the set would take a fifth copy."""
    is_chow: cython.bint = kind < CHOWS
    rank: cython.int = kind if is_chow else kind - CHOWS
    lacked: cython.int = shape.lacking
    for place in range(3):
        _need(supply, shape, rank + place * is_chow)
    if shape.lacking > lacked:
        shape.odds = times(shape.odds, supply.chow_claim if is_chow else supply.pung_claim)
    _count_set(shape, is_chow, rank)
    return shape.odds.lanes[_BLIND] > 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _count_set(shape: pointer[Shape], is_chow: cython.bint, rank: cython.int) -> cython.void:
    top: cython.int = rank + 2 * is_chow
    is_outer: cython.bint = rank == 0 or top == RANKS - 1
    lost: Mask = bit(ONLY_PUNGS) if is_chow else bit(ONLY_CHOWS) | bit(SIMPLE_CHOWS)
    lost |= bit(SIMPLE) | bit(SIMPLE_CHOWS) if is_outer else bit(OUTSIDE)
    shape.traits &= ~(lost | (rank < 5) << UPPER | (top > 3) << LOWER)
    shape.sets += 1
    shape.chows |= is_chow << rank
    shape.pungs |= (not is_chow) << rank


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pairs(
    supply: pointer[Supply], shape: pointer[Shape], first: cython.int, end: cython.int
) -> Odds:
    """The odds of the shape with a pair of any of these ranks."""
    odds = supply.pair[first][_needed(shape, first)]
    for rank in range(first + 1, end):
        odds = plus(odds, supply.pair[rank][_needed(shape, rank)])
    return times(odds, shape.odds)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _note(sums: pointer[Sums], sets: cython.int, plain: Odds, paired: Odds) -> cython.void:
    sums.by[sets][0] = plus(sums.by[sets][0], plain)
    sums.by[sets][1] = plus(sums.by[sets][1], paired)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_plain(supply: pointer[Supply], shape: pointer[Shape], sums: pointer[Sums]) -> cython.void:
    _note(sums, shape.sets, shape.odds, _pairs(supply, shape, 0, RANKS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_suited(
    supply: pointer[Supply], shape: pointer[Shape], sums: pointer[SuitSums]
) -> cython.void:
    paired = declare(Odds[TRAITS])
    one, nine = _pairs(supply, shape, 0, 1), _pairs(supply, shape, 8, 9)
    low, high = _pairs(supply, shape, 1, 4), _pairs(supply, shape, 5, 8)
    simple = plus(plus(low, high), _pairs(supply, shape, 4, 5))
    any_pair = plus(simple, plus(one, nine))
    paired[ANY_SETS] = paired[ONLY_PUNGS] = paired[ONLY_CHOWS] = any_pair
    paired[STRAIGHT] = paired[SHIFTED] = any_pair
    paired[SIMPLE] = paired[SIMPLE_CHOWS] = simple
    paired[UPPER], paired[LOWER], paired[OUTSIDE] = (
        plus(high, nine),
        plus(low, one),
        plus(one, nine),
    )
    chows: Mask = shape.chows
    traits: Mask = shape.traits | (chows & 0x49 == 0x49) << STRAIGHT
    traits |= (chows & (chows >> 1 & chows >> 2 | chows >> 2 & chows >> 4) != 0) << SHIFTED
    while traits:
        trait: cython.int = lowest_bit(traits)
        traits &= traits - 1
        _note(address(sums.traits[trait]), shape.sets, shape.odds, paired[trait])
    # A pattern across the suits takes a chow from each of the other two.
    while chows and shape.sets + 2 <= supply.most_sets:
        chow: cython.int = lowest_bit(chows)
        chows &= chows - 1
        _note(address(sums.beside_chow[chow]), shape.sets - 1, shape.odds, any_pair)
        if not shape.pungs:
            _note(address(sums.chows_beside_chow[chow]), shape.sets - 1, shape.odds, any_pair)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_honours(
    supply: pointer[Supply], shape: pointer[Shape], sums: pointer[SuitSums]
) -> cython.void:
    nothing = every_lane(0)
    winds, dragons = _pairs(supply, shape, 0, 4), _pairs(supply, shape, 4, 7)
    any_pair = plus(winds, dragons)
    points: cython.int = 0
    for rank in range(7):
        points += has(shape.pungs, rank) * supply.honour_points[rank]
    trait: cython.int
    for trait in range(ANY_SETS, min(points, SCORING_TWICE) + 1):
        _note(address(sums.traits[trait]), shape.sets, shape.odds, any_pair)
    if not shape.pungs:
        _note(address(sums.traits[NO_PUNGS]), 0, shape.odds, any_pair)
        _note(address(sums.traits[NO_HONOURS]), 0, shape.odds, nothing)
        return
    has_both: cython.bint = shape.pungs & 15 != 0 and shape.pungs >> 4 != 0
    other_type = any_pair if has_both else dragons if shape.pungs & 15 else winds
    for trait in range(BOTH_TYPES, BOTH_AND_SCORING + (points > 0)):
        _note(
            address(sums.traits[trait]), shape.sets, shape.odds if has_both else nothing, other_type
        )
