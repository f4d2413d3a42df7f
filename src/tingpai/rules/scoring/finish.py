"""Patterns that depend on what was claimed, on how the last tile came, and on flowers."""

from __future__ import annotations

import cython
from cython import declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import FIRST_HONOUR, KINDS, NO_TILE, RANKS, Group, GroupKind
from cython.cimports.tingpai.layout import Mask, TileIndex, bit, count_bits, group_mask, has
from cython.cimports.tingpai.layout import in_every_suit, key_of, lowest_bit
from cython.cimports.tingpai.rules.layout import Because, Finish, Place, Portion, Rulebook, Scoring
from cython.cimports.tingpai.rules.layout import Situation, Tally, WinFlag, contains, earn
from cython.cimports.tingpai.rules.layout import note_item
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.shapes.layout import Reading


_ONE_DOT = declare("const int", 9)
_FIVE_DOTS = declare("const int", 13)
_NINE_DOTS = declare("const int", 17)
_GATES_KEY = declare("const unsigned int", 0o311111113)


def describe_finish(reading: pointer[Reading], tile: TileIndex, self_drawn: cython.bint) -> Finish:
    """How `tile` finishes a reading. The caller adds what needs the whole hand: waits and gates."""
    finish = declare(Finish)
    memset(cython.address(finish), 0, cython.sizeof(Finish))
    finishing_pung: cython.int = 0
    # Sums and masks stand in for branches, which could not be predicted.
    in_pair: cython.bint = (reading.pair == tile) | has(reading.pairs, tile)
    single: cython.bint = has(reading.singles, tile)
    finish.places = in_pair * Place.AT_PAIR | single * Place.AT_SINGLE
    finish.copies = 2 * in_pair + 2 * has(reading.double_pairs, tile) + single
    for index in range(reading.set_count):
        group: Group = reading.sets[index]
        holds_tile: cython.bint = has(group_mask(group), tile)
        loose: cython.bint = index >= reading.meld_count
        pung: cython.bint = loose & (group.kind == GroupKind.PUNG)
        finish.copies += holds_tile * (3 - 2 * (group.kind == GroupKind.CHOW))
        finish.concealed_kongs |= (group.kind == GroupKind.HIDDEN_KONG) << index
        finish.concealed_pungs |= pung << index
        finishing_pung |= (pung & holds_tile) << index
        in_chow: cython.bint = loose & holds_tile & (group.kind == GroupKind.CHOW)
        finish.places |= in_chow * _place_in_chow(group.tile, tile)
    finish.claimed = reading.meld_count - count_bits(finish.concealed_kongs)
    finish.places |= (finishing_pung != 0) * Place.AT_PUNG
    exposed: cython.bint = (finish.places == Place.AT_PUNG) & (not self_drawn)
    finish.concealed_pungs ^= exposed * finishing_pung
    return finish


def places_of(reading: pointer[Reading], tile: TileIndex) -> cython.int:
    """Only the `places` of a finish."""
    in_pair: cython.bint = (reading.pair == tile) | has(reading.pairs, tile)
    places: cython.int = in_pair * Place.AT_PAIR | has(reading.singles, tile) * Place.AT_SINGLE
    for index in range(reading.meld_count, reading.set_count):
        group: Group = reading.sets[index]
        is_chow: cython.bint = group.kind == GroupKind.CHOW
        place: cython.int = _place_in_chow(group.tile, tile) if is_chow else Place.AT_PUNG
        places |= has(group_mask(group), tile) * place
    return places


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _place_in_chow(lowest: cython.int, tile: TileIndex) -> cython.int:
    middle: cython.bint = tile == lowest + 1
    edge: cython.bint = (not middle) & has(
        in_every_suit(1 << (RANKS - 3) * (tile == lowest)), lowest
    )
    return middle * Place.AT_MIDDLE | edge * Place.AT_EDGE | (1 - middle - edge) * Place.AT_OPEN_END


def find_nine_gates(
    finish: pointer[Finish], loose_keys: cython.p_uint, tile: TileIndex
) -> cython.void:
    """Note whether these fourteen loose tiles, `tile` the last of them, are the nine gates."""
    if tile >= FIRST_HONOUR:
        return
    key: cython.uint = loose_keys[tile // RANKS]
    for rank in range(RANKS if key > _GATES_KEY else 0):
        finish.nine_gates |= key - key_of(rank) == _GATES_KEY
    finish.nine_sided = key - key_of(tile) == _GATES_KEY


def tally_finish(
    rules: pointer[Rulebook],
    finish: pointer[Finish],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    scoring = cython.address(rules.scoring)
    _tally_concealment(scoring, finish, situation, rules.shapes.sets, tally)
    _tally_concealed_pungs(scoring, finish, situation, tally)
    _tally_wait(scoring, finish, situation.tile, tally)
    if scoring.all_chows_denials:
        _deny_all_chows(scoring, finish, situation, tally)
    if finish.nine_gates:
        _tally_nine_gates(scoring, finish, situation, tally)
    if situation.flags & ~WinFlag.BY_SELF_DRAW:
        _tally_luck(scoring, situation, tally)
        _tally_first_turn_and_readiness(scoring, situation, tally)
    if contains(scoring.enabled, Pattern.WINNING_TILE_COPIES):
        for _ in range(finish.copies):
            _earn_by_tile(scoring, tally, Pattern.WINNING_TILE_COPIES, situation.tile)
    if rules.flowers:
        _tally_flowers(scoring, situation, tally)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _earn_by_tile(
    scoring: pointer[Scoring], tally: pointer[Tally], pattern: cython.int, tile: TileIndex
) -> cython.bint:
    return note_item(scoring, tally, pattern, 0, tile, Because.COUNTS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_concealment(
    scoring: pointer[Scoring],
    finish: pointer[Finish],
    situation: pointer[Situation],
    sets: cython.int,
    tally: pointer[Tally],
) -> cython.void:
    self_drawn: cython.bint = situation.flags & WinFlag.BY_SELF_DRAW != 0
    if self_drawn:
        _earn_by_tile(scoring, tally, Pattern.SELF_DRAWN, situation.tile)
    if contains(scoring.enabled, Pattern.GOLDEN_HOOK) and (
        finish.claimed + count_bits(finish.concealed_kongs) == sets
    ):
        earn(scoring, tally, Pattern.GOLDEN_HOOK, Portion.THE_PAIR)
    if finish.claimed == sets:
        melded = Pattern.HALF_MELDED_HAND if self_drawn else Pattern.MELDED_HAND
        earn(scoring, tally, melded, Portion.WHOLE_HAND)
    elif finish.claimed:
        return
    elif finish.concealed_kongs and scoring.concealed_kong_opens:
        note_item(
            scoring,
            tally,
            Pattern.CONCEALED_HAND,
            finish.concealed_kongs,
            NO_TILE,
            Because.KONG_OPENS_HAND,
        )
    else:
        earn(scoring, tally, Pattern.CONCEALED_HAND, Portion.WHOLE_HAND)
        if self_drawn:
            earn(scoring, tally, Pattern.FULLY_CONCEALED_HAND, Portion.WHOLE_HAND)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_concealed_pungs(
    scoring: pointer[Scoring],
    finish: pointer[Finish],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    parts: cython.int = finish.concealed_pungs
    if not scoring.concealed_kong_opens:
        parts |= finish.concealed_kongs
    if not parts:
        return
    count: cython.int = count_bits(parts)
    if finish.places == Place.AT_PUNG and not situation.flags & WinFlag.BY_SELF_DRAW:
        note_item(
            scoring,
            tally,
            _concealed_pungs(count + 1),
            0,
            situation.tile,
            Because.PUNG_FROM_DISCARD,
        )
    # Only the highest tier that the rules have is scored.
    while count >= 2 and not earn(scoring, tally, _concealed_pungs(count), parts):
        count -= 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _concealed_pungs(count: cython.int) -> cython.int:
    return Pattern.TWO_CONCEALED_PUNGS - (count - 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_wait(
    scoring: pointer[Scoring], finish: pointer[Finish], tile: TileIndex, tally: pointer[Tally]
) -> cython.void:
    if not finish.places & (Place.AT_EDGE | Place.AT_MIDDLE | Place.AT_PAIR):
        return
    reason: Because = Because.COUNTS if finish.sole_wait else Because.OTHER_WAITS
    note_item(scoring, tally, Pattern.SOLE_WAIT, 0, tile, reason)
    if finish.places & Place.AT_EDGE:
        note_item(scoring, tally, Pattern.EDGE_WAIT, 0, tile, reason)
    elif finish.places & Place.AT_MIDDLE:
        note_item(scoring, tally, Pattern.CLOSED_WAIT, 0, tile, reason)
    else:
        note_item(scoring, tally, Pattern.SINGLE_WAIT, 0, tile, reason)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _deny_all_chows(
    scoring: pointer[Scoring],
    finish: pointer[Finish],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    reasons: Mask = scoring.all_chows_denials & (
        (0 if finish.places & Place.AT_OPEN_END else bit(Because.NOT_OPEN_WAIT))
        | (bit(Because.NOT_ON_DISCARD) if situation.flags & WinFlag.BY_SELF_DRAW else 0)
        | (0 if finish.claimed else bit(Because.NOT_EXPOSED))
        | (bit(Because.HAS_FLOWERS) if situation.flower_count else 0)
    )
    if reasons:
        note_item(
            scoring,
            tally,
            Pattern.ALL_CHOWS,
            0,
            situation.tile,
            cython.cast(Because, lowest_bit(reasons)),
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_nine_gates(
    scoring: pointer[Scoring],
    finish: pointer[Finish],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    if (
        not finish.nine_sided
        and not scoring.loose_nine_gates[situation.flags & WinFlag.BY_SELF_DRAW]
    ):
        note_item(scoring, tally, Pattern.NINE_GATES, 0, situation.tile, Because.NOT_NINE_SIDED)
    elif earn(scoring, tally, Pattern.NINE_GATES, Portion.WHOLE_HAND):
        # The gates force one terminal pung, so only a second one is added.
        for index in range(tally.size):
            if tally.items[index].pattern == Pattern.PUNG_OF_TERMINALS_OR_HONORS:
                tally.items[index].reason = Because.PART_OF_ANOTHER
                tally.items[index].other = Pattern.NINE_GATES
                return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_luck(
    scoring: pointer[Scoring], situation: pointer[Situation], tally: pointer[Tally]
) -> cython.void:
    flags: cython.int = situation.flags
    tile: TileIndex = situation.tile
    if flags & WinFlag.ON_LAST_COPY:
        _earn_by_tile(scoring, tally, Pattern.LAST_TILE, tile)
    if not flags & WinFlag.BY_SELF_DRAW:
        if flags & WinFlag.ON_KONG_TILE:
            _earn_by_tile(scoring, tally, Pattern.ROBBING_THE_KONG, tile)
        if flags & WinFlag.AFTER_KONG:
            _earn_by_tile(scoring, tally, Pattern.DISCARD_AFTER_KONG, tile)
        if flags & WinFlag.ON_LAST_TILE:
            _earn_by_tile(scoring, tally, Pattern.LAST_TILE_CLAIM, tile)
            if tile == _NINE_DOTS:
                _earn_by_tile(scoring, tally, Pattern.NINE_DOTS_LAST_CLAIM, tile)
        return
    if flags & WinFlag.ON_KONG_TILE or (
        flags & WinFlag.ON_FLOWER_TILE and scoring.flower_counts_as_kong
    ):
        _earn_by_tile(scoring, tally, Pattern.OUT_WITH_REPLACEMENT_TILE, tile)
        if flags & WinFlag.ON_SECOND_KONG:
            _earn_by_tile(scoring, tally, Pattern.KONG_ON_KONG, tile)
        if tile == _FIVE_DOTS:
            _earn_by_tile(scoring, tally, Pattern.FIVE_DOTS_REPLACEMENT, tile)
    if flags & WinFlag.ON_LAST_TILE:
        _earn_by_tile(scoring, tally, Pattern.LAST_TILE_DRAW, tile)
        if tile == _ONE_DOT:
            _earn_by_tile(scoring, tally, Pattern.ONE_DOT_LAST_DRAW, tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_first_turn_and_readiness(
    scoring: pointer[Scoring], situation: pointer[Situation], tally: pointer[Tally]
) -> cython.void:
    flags: cython.int = situation.flags
    if flags & WinFlag.ON_FIRST_TURN:
        self_drawn: cython.bint = flags & WinFlag.BY_SELF_DRAW != 0
        on_first_discard: cython.bint = not self_drawn and situation.discarder == 0
        earthly: cython.bint = on_first_discard if scoring.earthly_on_discard else self_drawn
        if situation.seat == 0:
            earn(scoring, tally, Pattern.HEAVENLY_HAND, Portion.WHOLE_HAND)
        elif earthly and contains(scoring.enabled, Pattern.EARTHLY_HAND):
            earn(scoring, tally, Pattern.EARTHLY_HAND, Portion.WHOLE_HAND)
        elif not self_drawn:
            earn(scoring, tally, Pattern.HUMAN_HAND, Portion.WHOLE_HAND)
    if flags & WinFlag.READY_FROM_DEAL:
        earn(scoring, tally, Pattern.HEAVENLY_READY, Portion.WHOLE_HAND)
    elif flags & WinFlag.READY_FROM_FIRST_DISCARD:
        earn(scoring, tally, Pattern.EARTHLY_READY, Portion.WHOLE_HAND)
    if flags & WinFlag.WAS_DECLARED:
        earn(scoring, tally, Pattern.DECLARED_READY, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_flowers(
    scoring: pointer[Scoring], situation: pointer[Situation], tally: pointer[Tally]
) -> cython.void:
    if not situation.flower_count:
        earn(scoring, tally, Pattern.NO_FLOWERS, 0)
        return
    for number in range(8 if situation.flowers else 0):
        if has(situation.flowers, number):
            _earn_flower(scoring, situation, tally, Pattern.FLOWER_TILES, number)
            if number % 4 == situation.seat:
                _earn_flower(scoring, situation, tally, Pattern.OWN_FLOWER, number)
    for _ in range(situation.flower_count - count_bits(situation.flowers)):
        earn(scoring, tally, Pattern.FLOWER_TILES, 0)
    for first in range(0, 8, 4):
        if _in_full_set(situation.flowers, first):
            _earn_by_tile(scoring, tally, Pattern.FLOWER_SET, KINDS + first)
    if not scoring.instant_flower_wins:
        tally_many_flowers(scoring, situation, tally)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _in_full_set(flowers: Mask, number: cython.int) -> cython.bint:
    return (flowers >> (number - number % 4)) & 0b1111 == 0b1111


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _earn_flower(
    scoring: pointer[Scoring],
    situation: pointer[Situation],
    tally: pointer[Tally],
    pattern: cython.int,
    number: cython.int,
) -> cython.void:
    if not contains(scoring.in_flower_set, pattern) or not _in_full_set(situation.flowers, number):
        _earn_by_tile(scoring, tally, pattern, KINDS + number)
    elif note_item(scoring, tally, pattern, 0, KINDS + number, Because.PART_OF_ANOTHER):
        tally.items[tally.size - 1].other = Pattern.FLOWER_SET


def tally_many_flowers(
    scoring: pointer[Scoring], situation: pointer[Situation], tally: pointer[Tally]
) -> cython.bint:
    """Returns whether seven or eight flowers earned a pattern."""
    if situation.flower_count == 8 and earn(scoring, tally, Pattern.EIGHT_FLOWERS, 0):
        return True
    return situation.flower_count >= 7 and earn(scoring, tally, Pattern.SEVEN_FLOWERS, 0)
