"""Ranks a player's choices, and turns their scores into win chances and expected points."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.math import exp, log
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import count_claimed
from cython.cimports.tingpai.layout import FIRST_HONOUR, KINDS, NO_TILE, RANKS, ActionCode, Mask
from cython.cimports.tingpai.layout import TileIndex, has, orphan_mask, suit_mask
from cython.cimports.tingpai.rules.layout import MAX_CHOICES, Choices, Do
from cython.cimports.tingpai.rules.moves import action_family, action_tile, barred_after, make_meld
from cython.cimports.tingpai.search.finishes import start_finishes
from cython.cimports.tingpai.search.layout import DISTANCE_CLASSES, NO_WAY, WHOLE, Curve, Memos
from cython.cimports.tingpai.search.layout import Outlook, Position, Scene, Search, Survey, Worth
from cython.cimports.tingpai.search.lookahead import forget_ready_hands, look_ahead
from cython.cimports.tingpai.search.scene import set_position
from cython.cimports.tingpai.search.survey import start_question, survey_position
from cython.cimports.tingpai.shapes.distance import distance
from cython.cimports.tingpai.rules.moves import discardable


_NOTHING = declare("const double", 1e-30)
# Each estimate stands in, at this share, where the other one sees no win at all.
_STAND_IN = declare("const double", 0.05)
_LOOKAHEAD_DISTANCE = declare("const int", 2)
_WINNING_SCORE = declare("const double", 1000.0)


def position_after(
    scene: pointer[Scene], position: pointer[Position], code: ActionCode, after: pointer[Position]
) -> cython.void:
    """The position that an action leaves, before any discard that goes with it."""
    family: Do = action_family(code)
    after[0] = position[0]
    if family == Do.PASS and position.situation.tile < KINDS:
        after.seen[position.situation.tile] += 1
    elif Do.KONG <= family <= Do.CHOW:
        make_meld(address(after.holding), code)
        after.barred = barred_after(address(scene.rules.claims), code) if family >= Do.PUNG else 0


def rank_choices(
    scene: pointer[Scene],
    search: pointer[Search],
    position: pointer[Position],
    choices: pointer[Choices],
    outlooks: pointer[Outlook],
) -> cython.int:
    """Fill in an outlook for each choice, and return the place of the best."""
    # 1. Survey each hand that a choice can leave. All the discards share one survey.
    surveys = declare(Survey[MAX_CHOICES])
    after = declare(Position)
    discards: cython.int = -1
    nearest: cython.int = NO_WAY
    search.findings.kept_count = 0
    start_question(address(search.budget))
    for index in range(choices.size):
        outlook = address(outlooks[index])
        memset(outlook, 0, cython.sizeof(Outlook))
        outlook.action = choices.codes[index]
        if outlook.action == Do.WIN:
            continue
        if _is_discard(outlook.action) and discards >= 0:
            outlook[0] = outlooks[discards]
            outlook.action = choices.codes[index]
            continue
        discards = index if _is_discard(outlook.action) else discards
        position_after(scene, position, outlook.action, address(after))
        set_position(scene, address(after))
        outlook.first_kept = search.findings.kept_count
        survey_position(scene, search, True)
        outlook.end_kept = search.findings.kept_count
        outlook.nearest = search.findings.survey.distance[WHOLE]
        outlook.settled = (
            search.findings.survey.complete and not search.findings.survey.by_giving_up
        )
        outlook.cut_short = not search.findings.survey.complete
        surveys[index] = search.findings.survey
        if _is_discard(outlook.action) or outlook.action == Do.PASS:
            nearest = outlook.nearest
            if not search.findings.keep:
                # A meld that sets the hand back is never played, so only advice needs its figures.
                search.budget.level_limit = nearest + 2

    # 2. Score each choice, looking ahead exactly if the hand is near a win.
    best: cython.int = 0
    for index in range(choices.size):
        outlook = address(outlooks[index])
        shares_survey: cython.bint = _is_discard(outlook.action)
        if not index or not shares_survey or not _is_discard(outlooks[index - 1].action):
            position_after(scene, position, outlook.action, address(after))
            set_position(scene, address(after))
            start_finishes(scene, address(search.memos))
            forget_ready_hands(address(search.memos))
        if outlook.action == Do.WIN:
            outlook.discard = NO_TILE
            outlook.score = _WINNING_SCORE
            outlook.win_chance = 1
        else:
            _score_choice(
                scene,
                address(search.memos),
                address(surveys[discards if shares_survey else index]),
                nearest,
                outlook,
            )
            outlook.score += _margin(scene, position, nearest, outlook)
        if outlook.score > outlooks[best].score:
            best = index
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_discard(code: ActionCode) -> cython.bint:
    return Do.DISCARD <= code < Do.WIN or code >= Do.DECLARE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _stake(scene: pointer[Scene]) -> cython.double:
    """What a win is worth beyond its takings: the loss avoided, and the deal if it is kept."""
    keeps_deal: cython.bint = scene.tuning.dealer_stays and scene.position.situation.seat == 0
    return scene.least_payoff * (scene.tuning.stake + keeps_deal * scene.tuning.keeping_deal)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _score_choice(
    scene: pointer[Scene],
    memos: pointer[Memos],
    survey: pointer[Survey],
    nearest: cython.int,
    outlook: pointer[Outlook],
) -> cython.void:
    if scene.position.holding.size % 3 == 1:
        _score_hand(scene, memos, survey, nearest, NO_TILE, outlook)
    elif _is_discard(outlook.action):
        _score_hand(scene, memos, survey, nearest, action_tile(outlook.action), outlook)
    else:
        trial: Outlook = outlook[0]
        outlook.score = -_WINNING_SCORE
        allowed: Mask = discardable(address(scene.position.holding), scene.missing)
        for discard in range(KINDS):
            if has(allowed & ~scene.position.barred, discard):
                _score_hand(scene, memos, survey, nearest, discard, address(trial))
                if trial.score > outlook.score:
                    outlook[0] = trial


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _score_hand(
    scene: pointer[Scene],
    memos: pointer[Memos],
    survey: pointer[Survey],
    nearest: cython.int,
    discard: TileIndex,
    outlook: pointer[Outlook],
) -> cython.void:
    place: cython.int = WHOLE if discard == NO_TILE else discard
    stake: cython.double = _stake(scene)
    unit: cython.double = scene.least_payoff
    worth: Worth = survey.worth[place]
    listed: cython.double = (worth.money + stake * worth.mass) / (unit + stake)
    outlook.discard = discard
    outlook.distance = survey.distance[place]
    outlook.useful = survey.useful[place]
    outlook.score = log(listed + _NOTHING)
    outlook.listed = listed
    outlook.ahead = 0
    if nearest <= _LOOKAHEAD_DISTANCE or (
        survey.by_giving_up
        and not distance(address(scene.position.holding), address(scene.rules.shapes))
    ):
        exact = look_ahead(scene, memos, discard, stake)
        ahead: cython.double = (exact.money + stake * exact.mass) / (unit + stake)
        share: cython.double = scene.tuning.lookahead
        outlook.score = (1 - share) * log(listed + _STAND_IN * ahead + _NOTHING) + share * log(
            ahead + _STAND_IN * min(listed, 0.1) + _NOTHING
        )
        outlook.ahead = exact.mass
        worth = exact if exact.mass > 0 else worth
    outlook.payoff = worth.money / worth.mass if worth.mass > 0 else 0
    outlook.appeal = (outlook.payoff + stake) / (unit + stake) if worth.mass > 0 else 1
    if discard != NO_TILE:
        outlook.score += _discard_bias(scene, discard)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _discard_bias(scene: pointer[Scene], tile: TileIndex) -> cython.double:
    """What listed targets miss: a tile's use to farther ones, and its danger."""
    tuning = address(scene.tuning)
    holding = address(scene.position.holding)
    bias: cython.double = tuning.discard_seen * scene.position.seen[tile]
    if holding.loose[tile] > 1:
        bias += tuning.discard_paired
    if tile >= FIRST_HONOUR:
        return bias + tuning.discard_honour
    if has(orphan_mask(), tile):
        bias += tuning.discard_terminal
    near: Mask = (cython.cast(Mask, 0b11011) << tile >> 2) & suit_mask(tile // RANKS)
    return bias if holding.more_than[0] & near else bias + tuning.discard_isolated


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _margin(
    scene: pointer[Scene],
    position: pointer[Position],
    nearest: cython.int,
    outlook: pointer[Outlook],
) -> cython.double:
    """How much better or worse an action is in play than the hand that it leaves suggests."""
    tuning = address(scene.tuning)
    family: Do = action_family(outlook.action)
    if family == Do.DECLARE:
        return tuning.declare_margin
    if not Do.KONG <= family <= Do.CHOW:
        return 0
    opens: cython.bint = family != Do.CONCEALED_KONG and not count_claimed(
        address(position.holding)
    )
    margin: cython.double = opens * tuning.opening_margin
    if family < Do.PUNG:
        return margin + tuning.kong_margin
    margin += tuning.chow_margin if family == Do.CHOW else tuning.pung_margin
    return margin + (tuning.closer_margin if outlook.distance < nearest else 0)


def elapsed_share(scene: pointer[Scene]) -> cython.double:
    return max(1 - scene.position.draws / scene.tuning.full_draws, 0.0)


def exposure(scene: pointer[Scene]) -> cython.double:
    """Scales the loss of not winning, which fades when too few turns are left for others to win."""
    return (scene.position.draws + 0.5) / (scene.position.draws + 3.0)


def calibrate(
    scene: pointer[Scene], fit: pointer[Curve], outlooks: pointer[Outlook], count: cython.int
) -> cython.void:
    """Give ranked outlooks their win chances and expected points.

    The fit is to the choice that is played. The others follow its curve, and their points are
    priced at its payoff, so that points fall in the order of the ranking.
    """
    best = cython.cast(pointer[Outlook], cython.NULL)
    for index in range(count):
        if outlooks[index].action != Do.WIN and (not best or outlooks[index].score > best.score):
            best = address(outlooks[index])
    if not best:
        return
    unit: cython.double = scene.least_payoff
    gain: cython.double = fit.gain_base * unit + fit.gain_slope * best.payoff
    loss: cython.double = (
        unit * exposure(scene) * (fit.loss_base + fit.loss_elapsed * elapsed_share(scene))
    )
    for index in range(count):
        outlook = address(outlooks[index])
        if outlook.action != Do.WIN:
            priced: cython.double = _chance(
                scene, fit, best.distance, outlook.score - log(best.appeal)
            )
            outlook.points = priced * gain - (1 - priced) * loss
            if outlook.payoff > 0:
                outlook.win_chance = _chance(
                    scene, fit, best.distance, outlook.score - log(outlook.appeal)
                )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _chance(
    scene: pointer[Scene], fit: pointer[Curve], lacking: cython.int, strength: cython.double
) -> cython.double:
    group: cython.int = min(max(lacking, 1), DISTANCE_CLASSES) - 1
    elapsed: cython.double = elapsed_share(scene)
    odds: cython.double = fit.intercepts[group] + fit.slopes[group] * strength
    odds += elapsed * (fit.elapsed + fit.elapsed_squared * elapsed)
    odds += fit.log_draws * log(scene.position.draws + 1.0)
    return 1 / (1 + exp(-odds))
