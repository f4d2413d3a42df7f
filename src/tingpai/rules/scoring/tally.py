"""The scorer: find a reading's patterns, apply the exclusions, and keep the best reading.

One scorer serves every rule set. It finds whatever a hand shows, and the rule set's table says
what that is worth. It works in two stages, structure and then finish, so that a search can try many
finishes on one structure.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import add_tile, remove_tile
from cython.cimports.tingpai.layout import HONOUR_SUIT, Holding, Mask, TileIndex, bit, lowest_bit
from cython.cimports.tingpai.rules.layout import Because, Place, Rulebook, Scoring, Situation
from cython.cimports.tingpai.rules.layout import Subtotal, Tally, Verdict, WinFlag, contains, earn
from cython.cimports.tingpai.rules.layout import NO_SUIT, insert, missing_suit, overlap
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.scoring.combinations import tally_combinations
from cython.cimports.tingpai.rules.scoring.finish import describe_finish, find_nine_gates
from cython.cimports.tingpai.rules.scoring.finish import tally_finish, tally_many_flowers
from cython.cimports.tingpai.rules.scoring.set_patterns import tally_set_patterns
from cython.cimports.tingpai.rules.scoring.tile_patterns import tally_tile_patterns
from cython.cimports.tingpai.shapes.distance import completing_kinds
from cython.cimports.tingpai.shapes.layout import MAX_READINGS, Reading, Shapes
from cython.cimports.tingpai.shapes.readings import find_readings


def clear_tally(tally: pointer[Tally]) -> cython.void:
    tally.size = 0
    tally.found.words[0] = tally.found.words[1] = 0


def tally_structure(
    scoring: pointer[Scoring],
    reading: pointer[Reading],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> cython.void:
    clear_tally(tally)
    tally_tile_patterns(scoring, reading, situation, tally)
    tally_set_patterns(scoring, reading, situation, tally)
    if scoring.combines_sets:
        tally_combinations(scoring, reading, tally)


def add_up(scoring: pointer[Scoring], tally: pointer[Tally]) -> Subtotal:
    subtotal = declare(Subtotal)
    excluded = address(subtotal.excluded)
    excluded.words[0] = excluded.words[1] = 0
    for word in range(2):
        pending: Mask = (
            tally.found.words[word] & scoring.excluders.words[word] & ~excluded.words[word]
        )
        while pending:
            excludes = address(scoring.excludes[64 * word + lowest_bit(pending)])
            excluded.words[0] |= excludes.words[0]
            excluded.words[1] |= excludes.words[1]
            pending &= (pending - 1) & ~excludes.words[word]
    if scoring.all_chows_denials and contains(tally.found, Pattern.ALL_CHOWS):
        for index in range(tally.size):
            if tally.items[index].reason >= Because.NOT_OPEN_WAIT:
                insert(excluded, Pattern.ALL_CHOWS)
    for word in range(2):
        subtotal.counted.words[word] = tally.found.words[word] & ~excluded.words[word]
    subtotal.total = subtotal.basic = 0
    for index in range(tally.size):
        pattern: cython.int = tally.items[index].pattern
        # Multiplying is quicker than a branch that cannot be predicted.
        times: cython.int = tally.items[index].reason == Because.COUNTS
        times &= contains(subtotal.counted, pattern)
        subtotal.total += times * scoring.points[pattern]
        subtotal.basic += times * scoring.basic_points[pattern]
    return subtotal


def verdict_for(
    scoring: pointer[Scoring], total: cython.int, basic: cython.int, limit: cython.bint
) -> Verdict:
    """Apply the chicken hand, the cap and the minimum to a sum of patterns."""
    verdict = declare(Verdict)
    if not basic:
        chicken: cython.int = Pattern.CHICKEN_HAND
        total += scoring.points[chicken]
        basic = scoring.basic_points[chicken]
    verdict.total = min(total, scoring.cap) if scoring.cap else total
    verdict.basic = basic
    verdict.limit = limit
    verdict.legal = limit or basic >= scoring.minimum
    verdict.concealed = False
    return verdict


def judge_tally(scoring: pointer[Scoring], tally: pointer[Tally]) -> Verdict:
    subtotal = add_up(scoring, tally)
    return verdict_for(
        scoring, subtotal.total, subtotal.basic, overlap(subtotal.counted, scoring.limits)
    )


def tally_reading(
    rules: pointer[Rulebook],
    holding: pointer[Holding],
    reading: pointer[Reading],
    situation: pointer[Situation],
    tally: pointer[Tally],
) -> Verdict:
    """Score one reading of a complete holding."""
    finish = describe_finish(reading, situation.tile, situation.flags & WinFlag.BY_SELF_DRAW != 0)
    if finish.places & (Place.AT_EDGE | Place.AT_MIDDLE | Place.AT_PAIR):
        finish.sole_wait = is_sole_wait(address(rules.shapes), holding, situation.tile)
    if holding.size == 14 and not holding.meld_count:
        find_nine_gates(address(finish), holding.loose_key, situation.tile)
    tally_structure(address(rules.scoring), reading, situation, tally)
    tally_finish(rules, address(finish), situation, tally)
    verdict = judge_tally(address(rules.scoring), tally)
    verdict.concealed = not finish.claimed
    return verdict


def is_sole_wait(
    shapes: pointer[Shapes], holding: pointer[Holding], tile: TileIndex
) -> cython.bint:
    """Whether nothing but `tile` could have completed a holding, by shape."""
    remove_tile(holding, tile)
    waits: Mask = completing_kinds(holding, shapes)
    add_tile(holding, tile)
    return waits == bit(tile)


def is_better(first: pointer[Verdict], second: pointer[Verdict]) -> cython.bint:
    if first.legal != second.legal:
        return first.legal
    if first.limit != second.limit:
        return first.limit
    return first.total > second.total or (
        first.total == second.total and first.basic > second.basic
    )


def score_win(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> Verdict:
    """Score a holding that has its winning tile. The total is -1 if it is not complete.

    The holding is changed and put back, so it must not be shared between threads.
    """
    readings = declare(Reading[MAX_READINGS])
    tally = declare(Tally)
    best = declare(Verdict)
    memset(address(best), 0, cython.sizeof(Verdict))
    best.total = -1
    if rules.play.missing_suit and not _lacks_a_suit(holding, situation.flags):
        return best
    for index in range(find_readings(holding, address(rules.shapes), readings)):
        verdict = tally_reading(rules, holding, address(readings[index]), situation, address(tally))
        if is_better(address(verdict), address(best)):
            best = verdict
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _lacks_a_suit(holding: pointer[Holding], flags: cython.int) -> cython.bint:
    """The one that was named; or any, if none was."""
    for suit in range(HONOUR_SUIT):
        is_absent: cython.bint = not holding.loose_key[suit] and not holding.melded_key[suit]
        if is_absent and missing_suit(flags) in (NO_SUIT, suit):
            return True
    return False


def score_with_tile(
    rules: pointer[Rulebook], holding: pointer[Holding], situation: pointer[Situation]
) -> Verdict:
    """Score a waiting holding as if it took the situation's tile."""
    complete: Holding = holding[0]
    add_tile(address(complete), situation.tile)
    return score_win(rules, address(complete), situation)


def tally_flower_win(
    scoring: pointer[Scoring], situation: pointer[Situation], tally: pointer[Tally]
) -> Verdict:
    """Score a win by flowers alone, which needs no minimum. The total is -1 if there is none."""
    clear_tally(tally)
    if not situation.flags & WinFlag.BY_SELF_DRAW:
        if situation.flower_count == 7:
            earn(scoring, tally, Pattern.SEVEN_ROB_ONE, 0)
    else:
        tally_many_flowers(scoring, situation, tally)
    if tally.size and situation.flags & WinFlag.ON_FIRST_TURN:
        earn(scoring, tally, Pattern.DEALT_FLOWER_WIN, 0)
    verdict = judge_tally(scoring, tally)
    verdict.legal = scoring.instant_flower_wins and tally.size > 0
    if not verdict.legal:
        verdict.total = -1
    return verdict
