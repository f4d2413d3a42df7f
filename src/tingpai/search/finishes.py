"""What a target scores and pays for each way of finishing it.

The scorer's structure stage runs for every target. Its finish stage depends only on the structure's
sum and on the few patterns that a finish can exclude or be excluded by, so it is memoised.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, RANKS, SEAT_COUNT, Mask, bit
from cython.cimports.tingpai.layout import key_of
from cython.cimports.tingpai.rules.layout import MAX_PATTERNS, Finish, PatternSet, Place, Situation
from cython.cimports.tingpai.rules.layout import MAX_ITEMS, Because, Tally, Verdict, WinFlag
from cython.cimports.tingpai.rules.layout import contains, insert
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.scoring.finish import find_nine_gates, tally_finish
from cython.cimports.tingpai.rules.scoring.tally import add_up, judge_tally, tally_structure
from cython.cimports.tingpai.rules.scoring.tally import verdict_for
from cython.cimports.tingpai.search.layout import PRICE_SLOTS, PRICED_TOTALS, Candidate, Kept, Memos
from cython.cimports.tingpai.search.layout import Price, Scene, Way, mix, price_key
from cython.cimports.tingpai.search.scene import takings


def start_finishes(scene: pointer[Scene], memos: pointer[Memos]) -> cython.void:
    """Note what, in the rules and the position, a finish depends on."""
    scoring = address(scene.rules.scoring)
    situation = address(scene.position.situation)
    memos.excludable.words[0] = memos.excludable.words[1] = 0
    insert(address(memos.excludable), Pattern.ALL_CHOWS)
    first_finish: cython.int = Pattern.HEAVENLY_HAND
    for pattern in range(first_finish, MAX_PATTERNS):
        for word in range(0 if contains(scoring.limits, pattern) else 2):
            memos.excludable.words[word] |= scoring.excludes[pattern].words[word]
    key: Mask = mix(situation.flowers << 32 | situation.streak, situation.flower_count)
    openness: cython.int = (scene.claimed > 0) + (scene.claimed == scene.rules.shapes.sets)
    key = mix(key, (scene.concealed_kongs * SEAT_COUNT + situation.seat) * 3 + openness)
    key = mix(key, situation.flags & WinFlag.OF_THE_TABLE)
    if key != memos.position_key:
        memos.position_key = key
        memset(memos.payoffs, 0, cython.sizeof(memos.payoffs))


def score_structure(
    scene: pointer[Scene], candidate: pointer[Candidate], memos: pointer[Memos]
) -> cython.void:
    scoring = address(scene.rules.scoring)
    tally_structure(
        scoring,
        address(candidate.reading),
        address(scene.position.situation),
        address(candidate.tally),
    )
    structure = add_up(scoring, address(candidate.tally))
    finish_patterns: Mask = ~(bit(Pattern.HEAVENLY_HAND - 64) - 1)
    key: Mask = mix(memos.position_key, structure.counted.words[0] & memos.excludable.words[0])
    key = mix(
        key,
        structure.counted.words[1] & memos.excludable.words[1]
        | structure.excluded.words[1] & finish_patterns,
    )
    key = mix(key, cython.cast(Mask, structure.total) << 32 | structure.basic)
    candidate.may_be_gates = _may_be_gates(scene, candidate)
    candidate.structure_key = (
        mix(key, candidate.keys[candidate.reading.pair // RANKS]) if candidate.may_be_gates else key
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_be_gates(scene: pointer[Scene], candidate: pointer[Candidate]) -> cython.bint:
    if candidate.reading.meld_count or candidate.reading.pair >= FIRST_HONOUR:
        return False
    finish = declare(Finish)
    finish.nine_gates = False
    suit: cython.int = candidate.reading.pair // RANKS
    if candidate.keys[suit] >= 3 * key_of(RANKS - 1) and scene.rules.shapes.sets == 4:
        find_nine_gates(address(finish), candidate.keys, candidate.reading.pair)
    return finish.nine_gates


def price(
    scene: pointer[Scene], candidate: pointer[Candidate], memos: pointer[Memos], way: pointer[Way]
) -> pointer[Price]:
    """The target's price if finished this way. It lasts until the next call."""
    key: Mask = price_key(scene, candidate, way)
    known = address(memos.prices[(key >> 40) % PRICE_SLOTS])
    if known.key != key:
        known.key = key
        _work_out_price(scene, candidate, memos, way, known)
    return known


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _work_out_price(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    memos: pointer[Memos],
    way: pointer[Way],
    known: pointer[Price],
) -> cython.void:
    tally = declare(Tally)
    for sole_wait in range(2):
        for self_drawn in range(2):
            _tally_way(scene, candidate, way, sole_wait == 1, self_drawn == 1, address(tally))
            verdict = judge_tally(address(scene.rules.scoring), address(tally))
            verdict.concealed = not way.claimed
            known.payoffs[sole_wait][self_drawn] = (
                payoff(scene, memos, address(verdict), self_drawn) if verdict.legal else -1
            )
    known.needs_sole_wait = (known.payoffs[0][0] < 0) != (known.payoffs[1][0] < 0) or (
        known.payoffs[0][1] < 0
    ) != (known.payoffs[1][1] < 0)


def is_hopeless(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    memos: pointer[Memos],
    pungs: cython.int,
    last_copy: cython.bint,
    meld_all: cython.bint,
) -> cython.bint:
    """Whether no finish at all could make the target legal, given its unclaimed pungs."""
    if candidate.may_be_gates:
        return False
    key: Mask = mix(
        candidate.structure_key, ~cython.cast(Mask, (pungs * 2 + last_copy) * 2 + meld_all)
    )
    known = address(memos.hopes[(key >> 40) % PRICE_SLOTS])
    if known.key != key:
        known.key = key
        known.hopeless = not _has_hope(scene, candidate, memos, pungs, last_copy, meld_all)
    return known.hopeless


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_hope(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    memos: pointer[Memos],
    pungs: cython.int,
    last_copy: cython.bint,
    meld_all: cython.bint,
) -> cython.bint:
    way = declare(Way)
    way.tile = 0
    way.copies = COPIES
    for claims in range(2 + meld_all):
        way.claimed = scene.rules.shapes.sets if claims == 2 else max(scene.claimed, claims)
        for variant in range(6 * (1 + last_copy)):
            way.last_copy = variant >= 6
            way.places = 1 << variant % 3 | Place.AT_OPEN_END
            # A chicken hand needs the fewest concealed pungs, and any other the most.
            way.pungs = pungs if variant % 6 < 3 and claims < 2 else 0
            payoffs = price(scene, candidate, memos, address(way)).payoffs
            if max(payoffs[0][0], payoffs[0][1], payoffs[1][0], payoffs[1][1]) >= 0:
                return True
    return False


def payoff(
    scene: pointer[Scene], memos: pointer[Memos], verdict: pointer[Verdict], flags: cython.int
) -> cython.double:
    """The takings of a win, remembered by its total."""
    if verdict.limit or verdict.total >= PRICED_TOTALS:
        return takings(scene, verdict, flags)
    known: cython.p_double = memos.payoffs[flags & WinFlag.BY_SELF_DRAW][verdict.concealed]
    if not known[verdict.total]:
        known[verdict.total] = takings(scene, verdict, flags)
    return known[verdict.total]


def describe_likeliest(
    scene: pointer[Scene], candidate: pointer[Candidate], kept: pointer[Kept]
) -> cython.void:
    """Note the total and the patterns of the target, finished in its likeliest way."""
    scoring = address(scene.rules.scoring)
    tally = declare(Tally)
    _tally_way(
        scene,
        candidate,
        address(candidate.likeliest),
        candidate.likeliest_sole,
        candidate.likeliest_drawn,
        address(tally),
    )
    subtotal = add_up(scoring, address(tally))
    counted: PatternSet = subtotal.counted
    kept.total = verdict_for(scoring, subtotal.total, subtotal.basic, False).total
    kept.pattern = Pattern.CHICKEN_HAND if contains(scoring.enabled, Pattern.CHICKEN_HAND) else -1
    dearest: cython.int = 0
    kept.earned_count = 0
    for index in range(tally.size):
        pattern: cython.int = tally.items[index].pattern
        if contains(counted, pattern) and tally.items[index].reason == Because.COUNTS:
            kept.earned[kept.earned_count] = pattern
            kept.earned_count += 1
            if scoring.basic_points[pattern] > dearest:
                kept.pattern = pattern
                dearest = scoring.basic_points[pattern]
    if kept.pattern == Pattern.CHICKEN_HAND and kept.earned_count < MAX_ITEMS:
        kept.earned[kept.earned_count] = kept.pattern
        kept.earned_count += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tally_way(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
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
    pungs: cython.int = way.pungs - (way.places == Place.AT_PUNG and not self_drawn)
    finish.concealed_kongs = bit(scene.concealed_kongs) - 1
    finish.concealed_pungs = (bit(pungs) - 1) << scene.concealed_kongs
    if candidate.may_be_gates and not way.claimed:
        find_nine_gates(address(finish), candidate.keys, way.tile)
    situation: Situation = scene.position.situation
    situation.tile = way.tile
    situation.flags = (WinFlag.BY_SELF_DRAW if self_drawn else 0) | (
        WinFlag.ON_LAST_COPY if way.last_copy else 0
    )
    tally[0] = candidate.tally
    tally_finish(scene.rules, address(finish), address(situation), tally)
