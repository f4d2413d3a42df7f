"""Patterns of a hand's form, and of its sets taken one by one: pungs, kongs, winds, dragons."""

from __future__ import annotations

import cython
from cython import pointer

# isort: off
from cython.cimports.tingpai.layout import FIRST_DRAGON, FIRST_HONOUR, HONOUR_SUIT, KINDS, NO_TILE
from cython.cimports.tingpai.layout import RANKS, Group, GroupKind, Mask, TileIndex, bit, count_bits
from cython.cimports.tingpai.layout import group_mask, has, in_every_suit, lowest_bit, orphan_mask
from cython.cimports.tingpai.layout import suit_mask
from cython.cimports.tingpai.rules.layout import Because, Portion, Scoring, Situation, Tally
from cython.cimports.tingpai.rules.layout import contains, earn, earn_if, note_item
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.shapes.layout import Form, Reading


def tally_set_patterns(
    scoring: pointer[Scoring],
    reading: pointer[Reading],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    chows: cython.int = 0
    for index in range(reading.set_count):
        chows += reading.sets[index].kind == GroupKind.CHOW
    if chows < reading.set_count:
        _tally_pungs(scoring, reading, situation, tally)
        _tally_kongs(scoring, reading, tally)
    elif reading.form == Form.SETS or reading.form == Form.KNITTED_STRAIGHT:
        _tally_all_chows(scoring, reading.pair, situation, tally)
    if reading.form != Form.SETS:
        _tally_special_form(scoring, reading, tally)
        return
    if _every_part_has(reading, orphan_mask()):
        earn(scoring, tally, Pattern.OUTSIDE_HAND, Portion.WHOLE_HAND)
    if _every_part_has(reading, in_every_suit(0b000010000)):
        earn(scoring, tally, Pattern.ALL_FIVES, Portion.WHOLE_HAND)
    if not chows:
        earn(scoring, tally, Pattern.ALL_PUNGS, bit(reading.set_count) - 1)
        if _every_part_has(reading, in_every_suit(0b010101010)):
            earn(scoring, tally, Pattern.ALL_EVEN_PUNGS, Portion.WHOLE_HAND)
        if _every_part_has(reading, in_every_suit(0b010010010)):
            earn(scoring, tally, Pattern.TWO_FIVE_EIGHT_PUNGS, Portion.WHOLE_HAND)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _every_part_has(reading: pointer[Reading], kinds: Mask) -> cython.bint:
    found: cython.bint = has(kinds, reading.pair)
    for index in range(reading.set_count):
        found &= group_mask(reading.sets[index]) & kinds != 0
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_all_chows(
    scoring: pointer[Scoring],
    pair: TileIndex,
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    own_wind: cython.bint = pair == FIRST_HONOUR + situation.seat
    if has(scoring.all_chows_pairs, pair) and (scoring.all_chows_own_wind_pair or not own_wind):
        earn(scoring, tally, Pattern.ALL_CHOWS, Portion.WHOLE_HAND)
    else:
        note_item(scoring, tally, Pattern.ALL_CHOWS, Portion.THE_PAIR, NO_TILE, Because.WRONG_PAIR)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_special_form(
    scoring: pointer[Scoring], reading: pointer[Reading], tally: pointer[Tally]
) -> cython.void:
    if reading.form == Form.PAIRS:
        earn(scoring, tally, Pattern.SEVEN_PAIRS, Portion.WHOLE_HAND)
        lowest: cython.int = lowest_bit(reading.pairs)
        if reading.pairs >> lowest == 0b1111111 and lowest < FIRST_HONOUR and lowest % RANKS < 3:
            earn(scoring, tally, Pattern.SEVEN_SHIFTED_PAIRS, Portion.WHOLE_HAND)
    elif reading.form == Form.PAIRS_AND_PUNG:
        earn(scoring, tally, Pattern.SEVEN_PAIRS_AND_A_PUNG, Portion.WHOLE_HAND)
    elif reading.form == Form.ORPHANS:
        earn(scoring, tally, Pattern.THIRTEEN_ORPHANS, Portion.WHOLE_HAND)
    elif reading.form == Form.HONOURS_AND_KNITTED:
        earn(scoring, tally, Pattern.LESSER_HONORS_AND_KNITTED_TILES, Portion.WHOLE_HAND)
        if not suit_mask(HONOUR_SUIT) & ~reading.singles:
            earn(scoring, tally, Pattern.GREATER_HONORS_AND_KNITTED_TILES, Portion.WHOLE_HAND)
    if count_bits(reading.singles & ~suit_mask(HONOUR_SUIT)) == 9:
        earn(scoring, tally, Pattern.KNITTED_STRAIGHT, Portion.THE_SINGLES)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_pungs(
    scoring: pointer[Scoring],
    reading: pointer[Reading],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    winds: cython.int = 0
    dragons: cython.int = 0
    orphans: cython.int = 0
    for index in range(reading.set_count):
        group: Group = reading.sets[index]
        dragons |= (group.tile >= FIRST_DRAGON) << index
        winds |= ((group.tile >= FIRST_HONOUR) & (group.tile < FIRST_DRAGON)) << index
        orphans |= ((group.kind != GroupKind.CHOW) & has(orphan_mask(), group.tile)) << index
    three_winds: cython.bint = False
    if winds & (winds - 1):
        three_winds = _tally_winds(scoring, winds, reading.pair, tally)
    if dragons & (dragons - 1):
        _tally_dragons(scoring, dragons, reading.pair, tally)
    while orphans:
        index = lowest_bit(orphans)
        orphans &= orphans - 1
        tile: TileIndex = reading.sets[index].tile
        better: cython.int = _tally_honour_pung(scoring, tile, bit(index), situation, tally)
        if three_winds and has(winds, index):
            better = Pattern.BIG_THREE_WINDS
        if better < 0:
            earn(scoring, tally, Pattern.PUNG_OF_TERMINALS_OR_HONORS, bit(index))
        elif note_item(
            scoring,
            tally,
            Pattern.PUNG_OF_TERMINALS_OR_HONORS,
            bit(index),
            NO_TILE,
            Because.PART_OF_ANOTHER,
        ):
            tally.items[tally.size - 1].other = better


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_honour_pung(
    scoring: pointer[Scoring],
    tile: TileIndex,
    part: cython.int,
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.int:
    """Returns a pattern that the pung has earned by its tile, or -1."""
    earned: cython.int = -1
    seat_wind: cython.bint = tile == FIRST_HONOUR + situation.seat
    round_wind: cython.bint = tile == FIRST_HONOUR + situation.round
    if tile >= FIRST_DRAGON and earn(scoring, tally, Pattern.DRAGON_PUNG, part):
        earned = Pattern.DRAGON_PUNG
    if FIRST_HONOUR <= tile < FIRST_DRAGON and earn(scoring, tally, Pattern.WIND_PUNG, part):
        earned = Pattern.WIND_PUNG
    if round_wind and earn(scoring, tally, Pattern.PREVALENT_WIND, part):
        earned = Pattern.PREVALENT_WIND
    if seat_wind and earn(scoring, tally, Pattern.SEAT_WIND, part):
        earned = Pattern.SEAT_WIND
    if seat_wind and round_wind and earn(scoring, tally, Pattern.DOUBLE_WIND, part):
        earned = Pattern.DOUBLE_WIND
    return earned


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_winds(
    scoring: pointer[Scoring], winds: cython.int, pair: TileIndex, tally: pointer[Tally]
) -> cython.bint:
    """Returns whether Big Three Winds was earned."""
    pungs: cython.int = count_bits(winds)
    if pungs == 4:
        earn(scoring, tally, Pattern.BIG_FOUR_WINDS, winds)
    elif pungs == 3 and FIRST_HONOUR <= pair < FIRST_DRAGON:
        earn(scoring, tally, Pattern.LITTLE_FOUR_WINDS, winds | Portion.THE_PAIR)
    return pungs >= 3 and earn(scoring, tally, Pattern.BIG_THREE_WINDS, winds)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_dragons(
    scoring: pointer[Scoring], dragons: cython.int, pair: TileIndex, tally: pointer[Tally]
) -> cython.void:
    if count_bits(dragons) == 3:
        earn(scoring, tally, Pattern.BIG_THREE_DRAGONS, dragons)
    elif FIRST_DRAGON <= pair < KINDS:
        earn(scoring, tally, Pattern.LITTLE_THREE_DRAGONS, dragons | Portion.THE_PAIR)
    earn(scoring, tally, Pattern.TWO_DRAGON_PUNGS, dragons)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_kongs(
    scoring: pointer[Scoring], reading: pointer[Reading], tally: pointer[Tally]
) -> cython.void:
    exposed: cython.int = 0
    hidden: cython.int = 0
    for index in range(reading.set_count):
        exposed |= (reading.sets[index].kind == GroupKind.KONG) << index
        hidden |= (reading.sets[index].kind == GroupKind.HIDDEN_KONG) << index
    kongs: cython.int = exposed | hidden
    # Even where Three Kongs adds one or two concealed kongs, three count only as concealed pungs.
    three_kongs: cython.int = Pattern.THREE_KONGS
    absorbed: cython.bint = (
        count_bits(hidden) >= 3
        and contains(scoring.enabled, Pattern.THREE_KONGS)
        and contains(scoring.enabled, Pattern.TWO_CONCEALED_KONGS)
        and not contains(scoring.excludes[three_kongs], Pattern.TWO_CONCEALED_KONGS)
    )
    for index in range(reading.set_count if kongs else 0):
        pattern = Pattern.MELDED_KONG if has(exposed, index) else Pattern.CONCEALED_KONG
        earn_if(scoring, tally, has(exposed if absorbed else kongs, index), pattern, bit(index))
    if not kongs & (kongs - 1):
        return
    count: cython.int = count_bits(kongs)
    if count == 5:
        earn(scoring, tally, Pattern.FIVE_KONGS, kongs)
    if count >= 4:
        earn(scoring, tally, Pattern.FOUR_KONGS, kongs)
    if count >= 3:
        earn(scoring, tally, Pattern.THREE_KONGS, kongs)
    if count_bits(hidden) >= 2:
        earn_if(scoring, tally, not absorbed, Pattern.TWO_CONCEALED_KONGS, hidden)
    elif count_bits(exposed) >= 2:
        earn(scoring, tally, Pattern.TWO_MELDED_KONGS, exposed)
    else:
        earn(scoring, tally, Pattern.CONCEALED_KONG_AND_MELDED_KONG, kongs)
