"""Owns the memory of a search, and checks what goes into it."""

from __future__ import annotations

import threading
from typing import Any

import cython
from cython import address, pointer

from tingpai.errors import HandError
from tingpai.hand import Hand, as_tiles
from tingpai.rules.inputs import not_in_play
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules, Rules
from tingpai.search.fit import Calibration, Fit, Weights, fit_for, wall_draws
from tingpai.search.opening import usual_opening
from tingpai.table.game import Game
from tingpai.tiles import TILES, Tile

# isort: off
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import COPIES, KINDS, Mask, TileIndex, has, lowest_bit
from cython.cimports.tingpai.rules.layout import Choices, Do, Rulebook, Situation
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.rules.payments import settle
from cython.cimports.tingpai.rules.scoring.tally import verdict_for
from cython.cimports.tingpai.search.layout import DISTANCE_CLASSES, QUESTION_SHAPES, Curve, Position
from cython.cimports.tingpai.search.layout import Scene
from cython.cimports.tingpai.search.ranking import calibrate, rank_choices
from cython.cimports.tingpai.search.scene import set_position
from cython.cimports.tingpai.search.seat_position import read_view
from cython.cimports.tingpai.shapes.layout import Form


# One level beyond the nearest legal wins is listed if fewer targets than this led up to them.
EXTRA_LEVEL_SHAPES = 150

_DEALS_TO_BALANCE = 12
_TILES = cython.declare(tuple, TILES)
_per_thread = threading.local()


class Searcher:
    """One search at a time under one rule set. Threads need one each."""

    rules: Rules

    def __cinit__(self, rules: Any, fit: Any = None) -> None:
        self.rules = load_rules(rules)
        self.compiled = compiled_rules(self.rules)
        self.scene.rules = address(self.compiled.book)
        self.is_out_of_balance = fit is None and self.rules.minimum > fit_for(self.rules).minimum
        fit = fit or fit_for(self.rules)
        _fill_tuning(address(self.scene), fit.weights, self.rules)
        _fill_calibration(address(self.calibration), fit.calibration)

    def __init__(self, rules: AnyRules, fit: Fit | None = None) -> None:
        """All is done in __cinit__, which cannot be called twice."""

    def __dealloc__(self) -> None:
        free(self.search.shelf.parts)
        free(self.search.findings.kept)

    def rank(
        self, position: pointer[Position], choices: pointer[Choices], keep: cython.bint
    ) -> cython.int:
        """Fill `outlooks` and return the place of the best. `keep` keeps the targets too."""
        if keep and self.is_out_of_balance:
            self.balance_losses()
        self.search.findings.keep = keep
        best: cython.int = rank_choices(
            address(self.scene), address(self.search), position, choices, self.outlooks
        )
        self.check_memory()
        set_position(address(self.scene), position)
        calibrate(address(self.scene), address(self.calibration), self.outlooks, choices.size)
        return best

    def balance_losses(self) -> cython.int:
        """Under a higher minimum than the fit's, the opponents win less often too.

        Losses are scaled so that a dealt hand is worth nothing on average. No choice changes.
        The deals share one question's budget, because a player is waiting for the first advice.
        """
        position = cython.declare(Position)
        choices = cython.declare(Choices)
        gains: cython.double = 0
        points: cython.double = 0
        spent: cython.int = 0
        for seed in range(_DEALS_TO_BALANCE):
            if spent >= QUESTION_SHAPES:
                break
            game = Game(self.rules, seed)
            while game.is_opening:
                game.play(usual_opening(game.view(game.to_act)))
            if game.is_over:
                continue
            read_view(game.view(game.to_act), address(position), address(choices))
            best = address(self.outlooks[self.rank(address(position), address(choices), False)])
            spent += QUESTION_SHAPES - self.search.budget.allowance
            if best.action != Do.WIN:
                gains += best.win_chance * best.payoff
                points += best.points
        scale: cython.double = gains / (gains - points) if points < 0 else 1
        self.calibration.loss_base *= scale
        self.calibration.loss_elapsed *= scale
        self.is_out_of_balance = False
        return 0

    def check_memory(self) -> cython.int:
        if self.search.shelf.out_of_memory or self.search.findings.out_of_memory:
            self.search.shelf.out_of_memory = self.search.findings.out_of_memory = False
            raise MemoryError
        return 0


def searcher_for(rules: Any) -> Searcher:
    """This thread's searcher, which is kept for as long as the rules stay the same."""
    rules = load_rules(rules)
    searcher: Searcher | None = getattr(_per_thread, "searcher", None)
    if searcher is None or searcher.rules is not rules:
        searcher = _per_thread.searcher = Searcher(rules)
    return searcher


def least_takings(rules: Rules) -> float:
    """What the cheapest legal win on a discard collects, when neither player is the dealer."""
    book = address(compiled_rules(rules).book)
    changes = cython.declare("long long[4]")
    situation = cython.declare(Situation)
    memset(address(situation), 0, cython.sizeof(Situation))
    situation.seat, situation.discarder = 1, 2
    verdict = verdict_for(address(book.scoring), book.scoring.minimum, 1, False)
    settle(address(book.payments), address(verdict), address(situation), changes)
    return float(max(changes[1], 1))


def fill_position(
    position: pointer[Position], hand: Hand, rules: pointer[Rulebook], seen: Any
) -> cython.int:
    """Fill in all but the situation and the draws. Returns the number of playing tiles seen."""
    position.holding = hand.holding
    position.discarded = position.barred = position.passed_total = 0
    position.kong_income = position.fresh_income = 0
    memset(position.missed_by, 0, cython.sizeof(position.missed_by))
    memset(position.seen, 0, KINDS)
    playing = [tile for tile in as_tiles(seen) if tile < KINDS]
    for tile in playing:
        index: cython.int = tile
        if not has(rules.shapes.kinds, index):
            raise HandError(
                "{tile} cannot have been seen: {cause}", tile=tile, cause=not_in_play(tile)
            )
        position.seen[index] += 1
        if position.seen[index] + hand.holding.loose[index] + hand.holding.melded[index] > COPIES:
            raise HandError(
                "the hand and the seen tiles hold more than four copies of {tile}", tile=tile
            )
    return len(playing)


def tiles_left(position: pointer[Position], kinds: Mask) -> dict[Tile, int]:
    holding = address(position.holding)
    left = {}
    while kinds:
        tile: TileIndex = lowest_bit(kinds)
        kinds &= kinds - 1
        left[_TILES[tile]] = (
            COPIES - position.seen[tile] - holding.loose[tile] - holding.melded[tile]
        )
    return left


@cython.cfunc
def _fill_tuning(scene: pointer[Scene], weights: Weights, rules: Rules) -> cython.void:
    tuning = address(scene.tuning)
    tuning.chow = weights.chow
    tuning.pung = weights.pung
    tuning.self_draw = weights.self_draw
    tuning.step = weights.step
    tuning.hazard = weights.hazard
    tuning.hazard_growth = weights.hazard_growth
    tuning.extra_level = weights.extra_level
    tuning.unlisted_level = weights.unlisted_level
    tuning.redraw = weights.redraw
    tuning.stake = weights.stake
    tuning.keeping_deal = weights.keeping_deal
    tuning.discard_seen = weights.discard_seen
    tuning.discard_honour = weights.discard_honour
    tuning.discard_terminal = weights.discard_terminal
    tuning.discard_paired = weights.discard_paired
    tuning.discard_isolated = weights.discard_isolated
    tuning.chow_margin = weights.chow_margin
    tuning.pung_margin = weights.pung_margin
    tuning.opening_margin = weights.opening_margin
    tuning.closer_margin = weights.closer_margin
    tuning.kong_margin = weights.kong_margin
    tuning.declare_margin = weights.declare_margin
    tuning.lookahead = weights.lookahead
    tuning.lookahead_discard = weights.lookahead_discard
    tuning.lookahead_claim = weights.lookahead_claim
    by_form = {
        Form.SETS: 1,
        Form.PAIRS: weights.seven_pairs,
        Form.PAIRS_AND_PUNG: weights.seven_pairs,
        Form.ORPHANS: weights.thirteen_orphans,
        Form.HONOURS_AND_KNITTED: weights.honours_and_knitted,
        Form.KNITTED_STRAIGHT: weights.knitted_straight,
    }
    for form, weight in by_form.items():
        tuning.forms[form] = weight
    tuning.full_draws = max(wall_draws(rules) / 4.0, 1.0)
    tuning.dealer_stays = rules.play.dealer_stays != "never"
    tuning.sacred_discards = rules.play.sacred_discard != "none"
    tuning.extra_level_shapes = EXTRA_LEVEL_SHAPES
    by_rank = {
        1: weights.terminal,
        2: weights.near_terminal,
        8: weights.near_terminal,
        9: weights.terminal,
    }
    for index in range(KINDS):
        tile = TILES[index]
        scene.plenty[index] = 1
        scene.discard_odds[index] = weights.honour if tile.is_honour else by_rank.get(tile.rank, 1)


@cython.cfunc
def _fill_calibration(calibration: pointer[Curve], source: Calibration) -> cython.void:
    for group in range(DISTANCE_CLASSES):
        calibration.intercepts[group] = source.intercepts[group]
        calibration.slopes[group] = source.slopes[group]
    calibration.elapsed = source.elapsed
    calibration.elapsed_squared = source.elapsed_squared
    calibration.log_draws = source.log_draws
    calibration.gain_base = source.gain_base
    calibration.gain_slope = source.gain_slope
    calibration.loss_base = source.loss_base
    calibration.loss_elapsed = source.loss_elapsed
