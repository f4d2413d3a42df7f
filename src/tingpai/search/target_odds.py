"""The weight of one target: how likely its missing tiles are, over every legal way to finish it.

A way is a choice of the last tile, of whether it is drawn or discarded, and of which other sets are
claimed. Legal distance takes only the ways with no further claim.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.stdlib import realloc
from cython.cimports.tingpai.holding import add_tile, clear_holding
from cython.cimports.tingpai.layout import KINDS, RANKS, SUITS, Holding, Mask, TileIndex, bit
from cython.cimports.tingpai.layout import count_bits, has, key_of, lowest_bit
from cython.cimports.tingpai.rules.layout import Place
from cython.cimports.tingpai.rules.scoring.finish import describe_finish
from cython.cimports.tingpai.rules.scoring.tally import is_sole_wait
from cython.cimports.tingpai.search.finishes import describe_likeliest, is_hopeless, price
from cython.cimports.tingpai.search.finishes import score_structure
from cython.cimports.tingpai.search.layout import WHOLE, Candidate, Findings, Kept, Last, Memos
from cython.cimports.tingpai.search.layout import PRICE_SLOTS, Part, Scene, Search, Survey, Way
from cython.cimports.tingpai.search.layout import Worth, price_key
from cython.cimports.tingpai.shapes.layout import Form
from cython.cimports.tingpai.shapes.suits import sets_and_pair_waits


_LOW_RANK_BITS = declare("const unsigned int", 0o111111111)


def weigh_target(scene: pointer[Scene], search: pointer[Search]) -> cython.void:
    """Weigh the candidate, and add it to the findings."""
    search.budget.shapes += 1
    search.budget.allowance -= 1
    if search.budget.shapes >= search.budget.wide_shapes + search.budget.wide_shapes // 2:
        search.budget.stopped = True
    whole = declare(Part)
    _join_parts(address(search.candidate), address(whole))
    score_structure(scene, address(search.candidate), address(search.memos))
    last_copy: cython.bint = whole.missing & scene.last_copies != 0
    if is_hopeless(
        scene,
        address(search.candidate),
        address(search.memos),
        whole.pungs,
        last_copy,
        _can_meld_all(scene, address(search.candidate), address(whole)),
    ):
        return
    worth = declare(Worth)
    worth.mass = worth.money = search.candidate.best_way = 0
    search.candidate.is_explained = search.findings.keep
    is_weighed: cython.bint = not (search.findings.distance_only or search.findings.useful_only)
    legal_lasts: Mask = 0
    spare_lasts: Mask = 0
    for index in range(search.candidate.chosen_count):
        part = search.candidate.chosen[index]
        for place in range(part.last_count):
            last = address(part.lasts[place])
            if _weigh_last(
                scene,
                address(search.candidate),
                address(search.memos),
                address(whole),
                last,
                is_weighed,
                address(worth),
            ):
                legal_lasts |= bit(last.tile)
                spare_lasts |= bit(last.tile) if last.missing > 1 else 0
    if legal_lasts:
        # A tile that must come last does not help before then.
        must_be_last: cython.bint = search.findings.lacking > 1 and not legal_lasts & (
            legal_lasts - 1
        )
        _note_legal(
            scene,
            address(search.findings),
            address(whole),
            whole.missing & ~legal_lasts | spare_lasts if must_be_last else whole.missing,
        )
        search.budget.stopped |= search.findings.distance_only
    elif search.findings.survey.distance[WHOLE] > search.findings.lacking:
        _try_giving_up(
            scene,
            address(search.candidate),
            address(search.memos),
            address(search.findings),
            address(whole),
        )
    if worth.mass > 0 and is_weighed:
        _share_out(
            scene,
            address(search.candidate),
            address(search.findings),
            address(whole),
            address(worth),
            legal_lasts != 0,
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _join_parts(candidate: pointer[Candidate], whole: pointer[Part]) -> cython.void:
    whole.pungs = whole.whole_pungs = whole.whole_sets = 0
    whole.needed = whole.irreplaceable = whole.missing = 0
    whole.ways = whole.any_chows = whole.any_pungs = whole.all_claims = 1
    for suit in range(SUITS):
        candidate.keys[suit] = candidate.chosen[suit if candidate.chosen_count > 1 else 0].keys[
            suit
        ]
    for index in range(candidate.chosen_count):
        part = candidate.chosen[index]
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _can_meld_all(
    scene: pointer[Scene], candidate: pointer[Candidate], whole: pointer[Part]
) -> cython.bint:
    return (
        candidate.reading.form == Form.SETS and not whole.whole_sets and not scene.concealed_kongs
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weigh_last(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    memos: pointer[Memos],
    whole: pointer[Part],
    last: pointer[Last],
    with_claims: cython.bint,
    worth: pointer[Worth],
) -> cython.bint:
    """Add the ways that end on this tile. Returns whether one is legal with no further claim."""
    way = declare(Way)
    way.tile = last.tile
    way.places = last.places
    way.copies = last.copies
    way.claimed = scene.claimed
    way.pungs = whole.pungs
    way.last_copy = has(scene.last_copies, last.tile)
    any_chows: cython.double = whole.any_chows / (1 if last.in_pung else 1 + last.claim_odds)
    any_pungs: cython.double = whole.any_pungs / (1 + last.claim_odds if last.in_pung else 1)
    # Once a hand is open, claiming a chow no longer changes its score.
    legal: cython.bint = _add_way(
        scene,
        candidate,
        memos,
        address(way),
        last.missing * (any_chows if scene.claimed else 1),
        worth,
    )
    if not with_claims:
        return legal
    way.claimed = max(scene.claimed, 1)
    if not scene.claimed and any_chows > 1.001:
        _add_way(scene, candidate, memos, address(way), last.missing * (any_chows - 1), worth)
    if any_pungs > 1.001:
        way.pungs = whole.whole_pungs + (last.places & Place.AT_PUNG != 0 and last.in_pung)
        _add_way(
            scene, candidate, memos, address(way), last.missing * any_chows * (any_pungs - 1), worth
        )
    if (
        last.tile == candidate.reading.pair
        and whole.all_claims > 0
        and _can_meld_all(scene, candidate, whole)
        and scene.claimed < scene.rules.shapes.sets
    ):
        way.claimed = scene.rules.shapes.sets
        way.pungs = 0
        way.places = Place.AT_PAIR
        _add_way(scene, candidate, memos, address(way), last.missing * whole.all_claims, worth)
    return legal


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_way(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    memos: pointer[Memos],
    way: pointer[Way],
    odds: cython.double,
    worth: pointer[Worth],
) -> cython.bint:
    """Add a way, by discard and by self-draw. Returns whether either is legal."""
    key: Mask = price_key(scene, candidate, way)
    priced = address(memos.prices[(key >> 40) % PRICE_SLOTS])
    if priced.key != key:
        priced = price(scene, candidate, memos, way)
    # The waits are worked out only where they decide legality.
    sole: cython.bint = not way.places & (Place.AT_OPEN_END | Place.AT_PUNG)
    if priced.needs_sole_wait and way.claimed < scene.rules.shapes.sets:
        sole = _is_sole_wait(scene, candidate, way.tile)
    legal: cython.bint = False
    for self_drawn in range(2):
        money: cython.double = priced.payoffs[sole][self_drawn]
        if money < 0:
            continue
        legal = True
        mass: cython.double = odds * (
            scene.tuning.self_draw if self_drawn else scene.discard_odds[way.tile]
        )
        worth.mass += mass
        worth.money += mass * money
        if candidate.is_explained and mass > candidate.best_way:
            candidate.best_way = mass
            candidate.likeliest = way[0]
            candidate.likeliest_sole = sole
            candidate.likeliest_drawn = self_drawn == 1
    return legal


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_sole_wait(
    scene: pointer[Scene], candidate: pointer[Candidate], tile: TileIndex
) -> cython.bint:
    keys: cython.p_uint = candidate.keys
    if candidate.reading.form == Form.SETS:
        keys[tile // RANKS] -= key_of(tile)
        sole: cython.bint = sets_and_pair_waits(keys) == bit(tile)
        keys[tile // RANKS] += key_of(tile)
        if not sole or candidate.reading.meld_count or _count_odd_kinds(keys) > 2:
            return sole
    # The hand may wait in another form as well.
    holding = declare(Holding)
    clear_holding(address(holding))
    for kind in range(KINDS):
        for _ in range((keys[kind // RANKS] // key_of(kind)) % 8):
            add_tile(address(holding), kind)
    return is_sole_wait(address(scene.rules.shapes), address(holding), tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count_odd_kinds(keys: cython.p_uint) -> cython.int:
    odd: Mask = 0
    for suit in range(SUITS):
        odd |= cython.cast(Mask, keys[suit] & _LOW_RANK_BITS) << (suit % 2 + 32 * (suit // 2))
    return count_bits(odd)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_legal(
    scene: pointer[Scene], findings: pointer[Findings], whole: pointer[Part], useful: Mask
) -> cython.void:
    survey = address(findings.survey)
    _note_distance(survey, WHOLE, findings.lacking, useful)
    if scene.position.holding.size % 3 == 2 and findings.lacking == survey.distance[WHOLE]:
        kinds: Mask = scene.position.holding.more_than[0] & ~whole.irreplaceable
        while kinds:
            discard: TileIndex = lowest_bit(kinds)
            kinds &= kinds - 1
            _note_distance(survey, discard, findings.lacking + has(whole.needed, discard), useful)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_distance(
    survey: pointer[Survey], place: cython.int, lacking: cython.int, useful: Mask
) -> cython.void:
    if lacking < survey.distance[place]:
        survey.distance[place] = lacking
        survey.useful[place] = useful
    elif lacking == survey.distance[place]:
        survey.useful[place] |= useful


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_giving_up(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    memos: pointer[Memos],
    findings: pointer[Findings],
    whole: pointer[Part],
) -> cython.void:
    """A target may be legal only if a tile now held comes last, which takes one more draw."""
    way = declare(Way)
    ignored = declare(Worth)
    ignored.mass = ignored.money = 0
    way.claimed = scene.claimed
    way.pungs = whole.pungs
    way.last_copy = False
    kinds: Mask = scene.position.holding.more_than[0] & ~whole.missing
    while kinds:
        way.tile = lowest_bit(kinds)
        kinds &= kinds - 1
        finish = describe_finish(address(candidate.reading), way.tile, True)
        if not finish.places or not scene.unseen[way.tile]:
            continue
        way.places = finish.places
        way.copies = finish.copies
        if _add_way(scene, candidate, memos, address(way), 0, address(ignored)):
            findings.survey.by_giving_up = True
            if scene.position.holding.size % 3 == 1:
                _note_distance(address(findings.survey), WHOLE, findings.lacking + 1, whole.missing)
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _share_out(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    findings: pointer[Findings],
    whole: pointer[Part],
    worth: pointer[Worth],
    legal: cython.bint,
) -> cython.void:
    """Credit the hand, and each discard that the target survives."""
    factor: cython.double = (
        whole.ways * scene.tuning.forms[cython.cast(cython.int, candidate.reading.form)]
    )
    kinds: Mask = bit(WHOLE)
    if scene.position.holding.size % 3 == 2:
        kinds |= scene.position.holding.more_than[0] & ~whole.needed
    while kinds:
        credited = address(findings.level[lowest_bit(kinds)])
        kinds &= kinds - 1
        credited.mass += factor * worth.mass
        credited.money += factor * worth.money
    if findings.keep:
        _keep(scene, candidate, findings, whole, factor * worth.mass, legal)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _keep(
    scene: pointer[Scene],
    candidate: pointer[Candidate],
    findings: pointer[Findings],
    whole: pointer[Part],
    mass: cython.double,
    legal: cython.bint,
) -> cython.void:
    if findings.kept_count == findings.kept_room:
        room: cython.int = 2 * findings.kept_room + 256
        memory = realloc(findings.kept, room * cython.sizeof(Kept))
        if not memory:
            findings.out_of_memory = True
            return
        findings.kept = cython.cast(pointer[Kept], memory)
        findings.kept_room = room
    kept = address(findings.kept[findings.kept_count])
    findings.kept_count += 1
    kept.reading = candidate.reading
    kept.weight = mass * level_weight(scene, findings, findings.lacking)
    kept.needed = whole.needed
    kept.irreplaceable = whole.irreplaceable
    kept.lacking = findings.lacking
    kept.legal = legal
    describe_likeliest(scene, candidate, kept)


def level_weight(
    scene: pointer[Scene], findings: pointer[Findings], lacking: cython.int
) -> cython.double:
    """Targets beyond the nearest legal ones mostly repeat them, so they count for less."""
    beyond: cython.bint = lacking > findings.survey.distance[WHOLE]
    return scene.time[lacking] * (scene.tuning.extra_level if beyond else 1)
