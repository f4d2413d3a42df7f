"""What a target scores and pays for each way of finishing it.

The scorer's structure stage runs for every target. Its finish stage depends only on the structure's
sum and on the few patterns that a finish can exclude or be excluded by, so it is memoised.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

if not cython.compiled:
    from tingpai.analysis.layout import *
    from tingpai.rules.payments import *
    from tingpai.rules.tally import *


def start_finishes(search: pointer[Search]) -> cython.void:
    """Note what, in the rules and the position, a finish depends on."""
    scoring = address(search.rules.scoring)
    situation = address(search.position.situation)
    search.excludable.words[0] = search.excludable.words[1] = 0
    insert(address(search.excludable), Pattern.ALL_CHOWS)
    first_finish: cython.int = Pattern.HEAVENLY_HAND
    for pattern in range(first_finish, MAX_PATTERNS):
        for word in range(0 if contains(scoring.limits, pattern) else 2):
            search.excludable.words[word] |= scoring.excludes[pattern].words[word]
    key: Mask = mix(situation.flowers << 32 | situation.streak, situation.flower_count)
    openness: cython.int = (search.claimed > 0) + (search.claimed == search.rules.shapes.sets)
    key = mix(key, (search.concealed_kongs * SEAT_COUNT + situation.seat) * 3 + openness)
    if key != search.position_key:
        search.position_key = key
        memset(search.payoffs, 0, cython.sizeof(search.payoffs))


def score_structure(search: pointer[Search]) -> cython.void:
    scoring = address(search.rules.scoring)
    tally_structure(
        scoring, address(search.reading), address(search.position.situation), address(search.tally)
    )
    structure = add_up(scoring, address(search.tally))
    finish_patterns: Mask = ~(bit(Pattern.HEAVENLY_HAND - 64) - 1)
    key: Mask = mix(search.position_key, structure.counted.words[0] & search.excludable.words[0])
    key = mix(
        key,
        structure.counted.words[1] & search.excludable.words[1]
        | structure.excluded.words[1] & finish_patterns,
    )
    key = mix(key, cython.cast(Mask, structure.total) << 32 | structure.basic)
    search.may_be_gates = _may_be_gates(search)
    search.structure_key = (
        mix(key, search.keys[search.reading.pair // RANKS]) if search.may_be_gates else key
    )


def _may_be_gates(search: pointer[Search]) -> cython.bint:
    if search.reading.meld_count or search.reading.pair >= FIRST_HONOUR:
        return False
    finish = declare(Finish)
    finish.nine_gates = False
    suit: cython.int = search.reading.pair // RANKS
    if search.keys[suit] >= 3 * key_of(RANKS - 1) and search.rules.shapes.sets == 4:
        find_nine_gates(address(finish), search.keys, search.reading.pair)
    return finish.nine_gates


def price(search: pointer[Search], way: pointer[Way]) -> pointer[Price]:
    """The target's price if finished this way. It lasts until the next call."""
    detail: Mask = (way.claimed > 0) + (way.claimed == search.rules.shapes.sets)
    detail = ((detail * 8 + way.pungs) * 64 + way.places) * 8 + way.copies
    detail = (detail * 2 + way.last_copy) * 64 + (way.tile if search.may_be_gates else 0)
    key: Mask = mix(search.structure_key, detail)
    known = address(search.prices[(key >> 40) % PRICE_SLOTS])
    if known.key != key:
        known.key = key
        _work_out_price(search, way, known)
    return known


def _work_out_price(
    search: pointer[Search], way: pointer[Way], known: pointer[Price]
) -> cython.void:
    tally = declare(Tally)
    for sole_wait in range(2):
        for self_drawn in range(2):
            _tally_way(search, way, sole_wait == 1, self_drawn == 1, address(tally))
            verdict = judge_tally(address(search.rules.scoring), address(tally))
            verdict.concealed = not way.claimed
            known.payoffs[sole_wait][self_drawn] = (
                payoff(search, address(verdict), self_drawn) if verdict.legal else -1
            )
    known.needs_sole_wait = (known.payoffs[0][0] < 0) != (known.payoffs[1][0] < 0) or (
        known.payoffs[0][1] < 0
    ) != (known.payoffs[1][1] < 0)


def is_hopeless(
    search: pointer[Search], pungs: cython.int, last_copy: cython.bint, meld_all: cython.bint
) -> cython.bint:
    """Whether no finish at all could make the target legal, given its unclaimed pungs."""
    if search.may_be_gates:
        return False
    key: Mask = mix(
        search.structure_key, ~cython.cast(Mask, (pungs * 2 + last_copy) * 2 + meld_all)
    )
    known = address(search.hopes[(key >> 40) % PRICE_SLOTS])
    if known.key != key:
        known.key = key
        known.hopeless = not _has_hope(search, pungs, last_copy, meld_all)
    return known.hopeless


def _has_hope(
    search: pointer[Search], pungs: cython.int, last_copy: cython.bint, meld_all: cython.bint
) -> cython.bint:
    way = declare(Way)
    way.tile = 0
    way.copies = COPIES
    for claims in range(2 + meld_all):
        way.claimed = search.rules.shapes.sets if claims == 2 else max(search.claimed, claims)
        for variant in range(6 * (1 + last_copy)):
            way.last_copy = variant >= 6
            way.places = 1 << variant % 3 | AT_OPEN_END
            # A chicken hand needs the fewest concealed pungs, and any other the most.
            way.pungs = pungs if variant % 6 < 3 and claims < 2 else 0
            payoffs = price(search, address(way)).payoffs
            if max(payoffs[0][0], payoffs[0][1], payoffs[1][0], payoffs[1][1]) >= 0:
                return True
    return False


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


def describe_likeliest(search: pointer[Search], kept: pointer[Kept]) -> cython.void:
    """Note the total and the dearest pattern of the target, finished in its likeliest way."""
    scoring = address(search.rules.scoring)
    tally = declare(Tally)
    _tally_way(
        search,
        address(search.likeliest),
        search.likeliest_sole,
        search.likeliest_drawn,
        address(tally),
    )
    counted: PatternSet = add_up(scoring, address(tally)).counted
    kept.total = judge_tally(scoring, address(tally)).total
    kept.pattern = Pattern.CHICKEN_HAND if contains(scoring.enabled, Pattern.CHICKEN_HAND) else -1
    dearest: cython.int = 0
    for index in range(tally.size):
        pattern: cython.int = tally.items[index].pattern
        if contains(counted, pattern) and scoring.basic_points[pattern] > dearest:
            kept.pattern = pattern
            dearest = scoring.basic_points[pattern]


def _tally_way(
    search: pointer[Search],
    way: pointer[Way],
    sole_wait: cython.bint,
    self_drawn: cython.bint,
    tally: pointer[Tally],
) -> cython.void:
    finish = declare(Finish)
    memset(address(finish), 0, cython.sizeof(Finish))
    finish.claimed = way.claimed
    finish.places = way.places
    finish.copies = way.copies
    finish.sole_wait = sole_wait
    # Only the number of concealed sets matters here, not which they are.
    pungs: cython.int = way.pungs - (way.places == AT_PUNG and not self_drawn)
    finish.concealed_kongs = bit(search.concealed_kongs) - 1
    finish.concealed_pungs = (bit(pungs) - 1) << search.concealed_kongs
    if search.may_be_gates and not way.claimed:
        find_nine_gates(address(finish), search.keys, way.tile)
    situation: Situation = search.position.situation
    situation.tile = way.tile
    situation.flags = (BY_SELF_DRAW if self_drawn else 0) | (ON_LAST_COPY if way.last_copy else 0)
    tally[0] = search.tally
    tally_finish(search.rules, address(finish), address(situation), tally)
