"""What a target scores and pays for each way of finishing it.

The scorer's finish stage is run once a position for each way, and then added by arithmetic. Only
where a finish and a structure exclude each other's patterns is it run for the target itself.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.analysis.layout import *
    from tingpai.rules.payments import *
    from tingpai.rules.tally import *

_WAIT_PLACES = declare("const int", 7)  # AT_EDGE | AT_MIDDLE | AT_PAIR


def forget_finishes(search: pointer[Search]) -> cython.void:
    search.stamp += 1
    memset(search.ceilings, -1, cython.sizeof(search.ceilings))
    memset(search.payoffs, 0, cython.sizeof(search.payoffs))


def score_structure(search: pointer[Search]) -> cython.void:
    scoring = address(search.rules.scoring)
    tally_structure(
        scoring, address(search.reading), address(search.position.situation), address(search.tally)
    )
    search.structure = add_up(scoring, address(search.tally))
    finish_patterns: Mask = ~(bit(Pattern.HEAVENLY_HAND - 64) - 1)
    search.unusual = search.structure.excluded.words[1] & finish_patterns != 0


def finish_verdict(search: pointer[Search], way: pointer[Way]) -> Verdict:
    increment = _increment(search, way)
    structure = address(search.structure)
    if search.unusual or overlap(increment.subtotal.excluded, structure.counted):
        return _full_verdict(search, way)
    return judge(
        address(search.rules.scoring),
        structure.total + increment.subtotal.total,
        structure.basic + increment.subtotal.basic,
        increment.limit,
    )


def finish_ceiling(
    search: pointer[Search], pungs: cython.int, last_copy: cython.bint, meld_all: cython.bint
) -> cython.int:
    """The most that any finish adds toward the minimum, given the target's unclaimed pungs."""
    best: cython.int = search.ceilings[pungs][last_copy][meld_all]
    if best >= 0:
        return best
    way = declare(Way)
    way.tile = 0
    way.copies = COPIES
    way.sole_wait = True
    for variant in range(18):
        claims: cython.int = variant // 6
        way.flags = variant % 2 * BY_SELF_DRAW | (ON_LAST_COPY if last_copy else 0)
        way.places = 1 << (variant // 2 % 3) | AT_OPEN_END
        way.claimed = search.rules.shapes.sets if claims == 2 else max(search.claimed, claims)
        for way.pungs in range(pungs + 1 if claims < 2 else meld_all):
            best = max(best, _increment(search, address(way)).subtotal.basic)
    search.ceilings[pungs][last_copy][meld_all] = best
    return best


def payoff(search: pointer[Search], verdict: pointer[Verdict], flags: cython.int) -> cython.double:
    """What the winner collects, averaged over who might discard."""
    if verdict.limit or verdict.total >= PRICED_TOTALS:
        return _collect(search, verdict, flags)
    known: cython.p_double = search.payoffs[flags & BY_SELF_DRAW][verdict.concealed]
    if not known[verdict.total]:
        known[verdict.total] = _collect(search, verdict, flags)
    return known[verdict.total]


def least_payoff(search: pointer[Search]) -> cython.double:
    """What the cheapest legal win on a discard collects: the unit of the fitted sums of money."""
    verdict = judge(address(search.rules.scoring), search.rules.scoring.minimum, 1, False)
    return max(payoff(search, address(verdict), 0), 1.0)


def main_pattern(search: pointer[Search], way: pointer[Way]) -> cython.int:
    """The dearest pattern of a target finished this way, or -1 if it has none."""
    scoring = address(search.rules.scoring)
    tally: Tally = search.tally
    _tally_way(search, way, address(tally))
    counted: PatternSet = add_up(scoring, address(tally)).counted
    main: cython.int = -1
    for index in range(tally.size):
        pattern: cython.int = tally.items[index].pattern
        dearest: cython.int = 0 if main < 0 else scoring.basic_points[main]
        if contains(counted, pattern) and scoring.basic_points[pattern] > dearest:
            main = pattern
    return (
        Pattern.CHICKEN_HAND
        if main < 0 and contains(scoring.enabled, Pattern.CHICKEN_HAND)
        else main
    )


def _collect(
    search: pointer[Search], verdict: pointer[Verdict], flags: cython.int
) -> cython.double:
    changes = declare("long long[4]")
    situation: Situation = search.position.situation
    situation.flags = flags
    collected: cython.double = 0
    for turns in range(1, SEAT_COUNT):
        situation.discarder = (situation.seat + turns) % SEAT_COUNT
        settle(address(search.rules.payments), verdict, address(situation), changes)
        collected += changes[situation.seat]
    return collected / 3


def _pungs_still_concealed(way: pointer[Way]) -> cython.int:
    return way.pungs - (way.places == AT_PUNG and not way.flags & BY_SELF_DRAW)


def _increment(search: pointer[Search], way: pointer[Way]) -> pointer[Increment]:
    wait: cython.int = way.places & _WAIT_PLACES
    slot: cython.int = (way.claimed > 0) + (way.claimed == search.rules.shapes.sets)
    slot = slot * (MAX_SETS + 1) + _pungs_still_concealed(way)
    slot = slot * 4 + (3 if wait == AT_PAIR else wait & -wait)
    slot = slot * 2 + (way.places & AT_OPEN_END != 0)
    slot = slot * 2 + way.sole_wait
    slot = slot * 4 + (way.flags & (BY_SELF_DRAW | ON_LAST_COPY))
    increment = address(search.increments[slot * COPIES + way.copies - 1])
    if increment.stamp != search.stamp:
        _work_out_increment(search, way, increment)
    return increment


def _work_out_increment(
    search: pointer[Search], way: pointer[Way], increment: pointer[Increment]
) -> cython.void:
    tally = declare(Tally)
    scoring = address(search.rules.scoring)
    finish = _as_finish(search, way)
    situation = _situation_of(search, way)
    clear_tally(address(tally))
    tally_finish(search.rules, address(finish), address(situation), address(tally))
    increment.subtotal = add_up(scoring, address(tally))
    increment.limit = overlap(increment.subtotal.counted, scoring.limits)
    increment.stamp = search.stamp


def _as_finish(search: pointer[Search], way: pointer[Way]) -> Finish:
    finish = declare(Finish)
    memset(address(finish), 0, cython.sizeof(Finish))
    finish.claimed = way.claimed
    # Only the number of sets matters here, not which they are.
    finish.concealed_kongs = bit(search.concealed_kongs) - 1
    finish.concealed_pungs = (bit(_pungs_still_concealed(way)) - 1) << search.concealed_kongs
    finish.places = way.places
    finish.copies = way.copies
    finish.sole_wait = way.sole_wait
    return finish


def _situation_of(search: pointer[Search], way: pointer[Way]) -> Situation:
    situation: Situation = search.position.situation
    situation.tile = way.tile
    situation.flags = way.flags
    return situation


def _tally_way(search: pointer[Search], way: pointer[Way], tally: pointer[Tally]) -> cython.void:
    finish = _as_finish(search, way)
    situation = _situation_of(search, way)
    if not way.claimed and not search.reading.meld_count and search.rules.shapes.sets == 4:
        find_nine_gates(address(finish), search.keys, way.tile)
    tally_finish(search.rules, address(finish), address(situation), tally)


def _full_verdict(search: pointer[Search], way: pointer[Way]) -> Verdict:
    tally = declare(Tally)
    tally.found = search.tally.found
    tally.size = search.tally.size
    for index in range(tally.size):
        tally.items[index] = search.tally.items[index]
    _tally_way(search, way, address(tally))
    return judge_tally(address(search.rules.scoring), address(tally))
