"""Where a hand stands: its shanten, its legal shanten, and what each wait would score."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.advice.bars import Past, with_bars
from tingpai.advice.results import Wait, Waits
from tingpai.hand import as_tiles
from tingpai.rules.model import AnyRules
from tingpai.shapes.wait_classes import classify_wait
from tingpai.tiles import TILES, Seat, Tile

# isort: off
from cython.cimports.tingpai.advice.plans import main_targets
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.holding import remove_tile, tiles_of
from cython.cimports.tingpai.layout import NO_TILE, Mask, TileIndex, bit
from cython.cimports.tingpai.rules.inputs import as_hand, check_fits, fill_situation
from cython.cimports.tingpai.rules.layout import Rulebook, Situation, WinFlag
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile
from cython.cimports.tingpai.search.layout import NO_WAY, WHOLE, Position
from cython.cimports.tingpai.search.scene import last_copy_flag, set_position
from cython.cimports.tingpai.search.searcher import Searcher, fill_position, searcher_for
from cython.cimports.tingpai.search.searcher import tiles_left
from cython.cimports.tingpai.search.survey import start_question, survey_position
from cython.cimports.tingpai.rules.inputs import fill_table_flags
from cython.cimports.tingpai.rules.layout import missing_kinds
from cython.cimports.tingpai.rules.moves import discardable
from cython.cimports.tingpai.shapes.missing import distance_without, useful_without


def waits(
    hand: Hand | str,
    rules: AnyRules = "mcr",
    *,
    seen: Iterable[Tile | str] = (),
    seat: Seat | str | None = None,
    round: Seat | str | None = None,
    flowers: Iterable[Tile | str] | str | int | None = None,
    discarded: Iterable[Tile | str] = (),
    missing: str | None = None,
) -> Waits:
    """How far a hand is from a win, by shape and legally, and what it waits on.

    `seen` lists the tiles visible outside the hand and its melds. `discarded` names the player's
    own discards, for rules under which they bar a win; it adds nothing to `seen`. `missing` is the
    suit that the player named, under rules with one; by default, the one that it can best spare.
    """
    given: Hand = as_hand(hand)
    searcher: Searcher = searcher_for(rules)
    book = searcher.scene.rules
    position = declare(Position)
    check_fits(given, book)
    fill_situation(address(position.situation), given, book, seat, round, flowers, 0)
    fill_table_flags(address(position.situation), given, book, missing, ())
    fill_position(address(position), given, book, seen)
    position.draws = int(searcher.scene.tuning.full_draws / 2)
    start_question(address(searcher.search.budget))
    past = Past(searcher.rules, as_tiles(discarded))
    if given.is_waiting:
        return with_bars(_waiting(searcher, given, address(position)), past)
    return with_bars(_before_discard(searcher, given, address(position)), past)


@cython.cfunc
def _before_discard(searcher: Searcher, hand: Hand, position: pointer[Position]) -> Waits:
    book = searcher.scene.rules
    after = declare(Position)
    options = []
    missing: Mask = missing_kinds(position.situation.flags)
    for tile in tiles_of(discardable(address(position.holding), missing)):
        index: cython.int = tile
        after = position[0]
        remove_tile(address(after.holding), index)
        after.seen[index] += 1
        options.append((tile, _waiting(searcher, hand.without_tile(tile), address(after))))
    options.sort(key=_promise)
    best: Waits = options[0][1]
    legal_shanten = best.legal_shanten
    lacking: cython.int = distance_without(address(position.holding), address(book.shapes), missing)
    if not lacking and not best.needs_melds:
        after = position[0]
        remove_tile(address(after.holding), hand.last)
        wait = _wait(book, address(after), hand.last, True)
        legal_shanten = -1 if wait.legal_on_discard or wait.legal_self_drawn else legal_shanten
    nearest = [option for _, option in options if option.legal_shanten == legal_shanten]
    return Waits(
        hand=hand,
        shanten=lacking - 1,
        legal_shanten=legal_shanten,
        needs_melds=best.needs_melds,
        useful=tiles_left(
            position, useful_without(address(position.holding), address(book.shapes), missing)
        ),
        legal_useful=dict(
            sorted([pair for option in nearest for pair in option.legal_useful.items()])
        ),
        ready=legal_shanten is not None and legal_shanten <= 0,
        wait_type=None,
        wait_shape=(),
        waits=(),
        mends=(),
        discards=dict(options),
    )


def _promise(option: tuple[Tile, Waits]) -> tuple[int, ...]:
    after = option[1]
    legal = NO_WAY if after.legal_shanten is None else after.legal_shanten
    return legal, -sum(after.legal_useful.values()), after.shanten, -sum(after.useful.values())


@cython.cfunc
def _waiting(searcher: Searcher, hand: Hand, position: pointer[Position]) -> Waits:
    scene, findings = address(searcher.scene), address(searcher.search.findings)
    holding = address(position.holding)
    shapes = address(scene.rules.shapes)
    missing: Mask = missing_kinds(position.situation.flags)
    whole: cython.bint = holding.size // 3 + holding.meld_count == shapes.sets
    lacking: cython.int = distance_without(holding, shapes, missing)
    useful: Mask = useful_without(holding, shapes, missing)
    winning = tiles_of(useful if lacking == 1 else 0)
    legal_lacking: cython.int = NO_WAY
    legal_useful: Mask = 0
    mends: Any = ()
    if whole:
        findings.keep = lacking == 1
        findings.kept_count = 0
        set_position(scene, position)
        survey_position(scene, address(searcher.search), False)
        searcher.check_memory()
        legal_lacking = findings.survey.distance[WHOLE]
        legal_useful = findings.survey.useful[WHOLE]
        if winning and 1 < legal_lacking < NO_WAY:
            chosen = cython.declare("int[3]")
            mends = main_targets(
                searcher, 0, findings.kept_count, NO_TILE, legal_lacking, {}, chosen
            )
    wait_type, wait_shape = classify_wait(hand.tiles, winning) if winning else (None, ())
    return Waits(
        hand=hand,
        shanten=lacking - 1,
        legal_shanten=None if legal_lacking == NO_WAY else legal_lacking - 1,
        needs_melds=not whole,
        useful=tiles_left(position, useful),
        legal_useful=tiles_left(position, legal_useful),
        ready=legal_lacking == 1,
        wait_type=wait_type,
        wait_shape=wait_shape,
        waits=tuple([_wait(scene.rules, position, tile, whole) for tile in winning]),
        mends=mends,
        discards={},
    )


@cython.cfunc
def _wait(
    rules: pointer[Rulebook], position: pointer[Position], tile: TileIndex, whole: cython.bint
) -> Wait:
    left: cython.int = tiles_left(position, bit(tile))[TILES[tile]]
    if not whole:
        return Wait(TILES[tile], left, None, None, False, False)
    situation: Situation = position.situation
    situation.tile = tile
    situation.flags |= last_copy_flag(position, tile)
    on_discard = score_with_tile(rules, address(position.holding), address(situation))
    situation.flags |= WinFlag.BY_SELF_DRAW
    self_drawn = score_with_tile(rules, address(position.holding), address(situation))
    return Wait(
        TILES[tile],
        left,
        on_discard.total,
        self_drawn.total,
        on_discard.legal,
        self_drawn.legal,
        on_discard.basic,
        self_drawn.basic,
    )
