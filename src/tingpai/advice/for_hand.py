"""Advice on a hand alone: every choice, ranked, with its figures and its reason."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.advice.bars import Past
from tingpai.advice.explaining import LEVEL, level_with_best
from tingpai.advice.facts import Draft
from tingpai.advice.openings import dealt_view, is_to_name_suit, opening_choices
from tingpai.advice.results import Choice
from tingpai.errors import HandError
from tingpai.hand import as_tile, as_tiles
from tingpai.judge.value.choosing import judge_for
from tingpai.rules.inputs import TURNS_AFTER
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.search.fit import wall_draws
from tingpai.tiles import Seat, Tile

# isort: off
from cython.cimports.tingpai.judge.layout import EVIDENCE_ALONE  # noqa: F401
from cython.cimports.tingpai.advice.drafts import draft_choices, explain_drafts, plan_discard
from cython.cimports.tingpai.advice.drafts import ranked_choices
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.judge.value.leaves import at_stake, net_points
from cython.cimports.tingpai.judge.value.network import Valuer
from cython.cimports.tingpai.layout import SEAT_COUNT, bit, has
from cython.cimports.tingpai.rules.inputs import as_hand, check_whole, fill_situation
from cython.cimports.tingpai.rules.layout import Choices, Do, Rulebook, WinFlag
from cython.cimports.tingpai.rules.moves import declarable_discards, offer_claims, offer_each
from cython.cimports.tingpai.rules.moves import offer_one, offer_own_kongs
from cython.cimports.tingpai.rules.scoring.tally import score_win, score_with_tile
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.scene import last_copy_flag
from cython.cimports.tingpai.search.searcher import Searcher, fill_position, searcher_for
from cython.cimports.tingpai.search.searcher import tiles_left
from cython.cimports.tingpai.rules.layout import MAX_CHOICES  # noqa: F401
from cython.cimports.tingpai.layout import Mask
from cython.cimports.tingpai.rules.inputs import fill_table_flags
from cython.cimports.tingpai.rules.layout import missing_kinds, seats_gone
from cython.cimports.tingpai.rules.moves import discardable


MAX_DRAWS = 100
_LEAST_STAKE = declare("const double", 0.01)
_per_thread = threading.local()


def estimate_draws(rules: AnyRules, seen_count: int) -> int:
    """A player's own draws left, taking each seen tile for one that was drawn."""
    return max((wall_draws(load_rules(rules)) - 1 - seen_count) // 4, 0)


def check_has_choice(hand: Hand, is_offered: bool) -> None:
    if hand.is_waiting and not is_offered:
        raise HandError(
            "the hand has nothing to decide: add the tile that it drew, or name a discard on offer"
        )
    if is_offered and not hand.is_waiting:
        raise HandError(
            "the hand has a tile too many to claim a discard: leave the offered tile out"
        )


def advise(
    hand: Hand | str,
    rules: AnyRules = "mcr",
    *,
    seen: Iterable[Tile | str] = (),
    seat: Seat | str | None = None,
    round: Seat | str | None = None,
    flowers: Iterable[Tile | str] | str | int | None = None,
    draws: int | None = None,
    offer: Tile | str | None = None,
    offered_by: str = "left",
    streak: int = 0,
    discarded: Iterable[Tile | str] = (),
    missing: str | None = None,
    won: Iterable[str] = (),
    exchange: bool = False,
) -> list[Choice]:
    """Rank what a hand can do after a draw, or with the discard `offer`; the best comes first.

    `seen` lists the tiles visible outside the hand and its melds, the offered one aside. `draws` is
    the player's own draws left, and is estimated from `seen` if it is not given. `discarded` names
    the player's own discards, for rules under which they bar a win; it adds nothing to `seen`.

    Under rules with a missing suit, `missing` names it. Without that, a hand as dealt that has all
    three suits is advised which to name, and any other misses the suit that it can best spare.
    `won` names the sides that have won and left. `exchange` asks which tiles to pass on.
    """
    given: Hand = as_hand(hand)
    searcher: Searcher = searcher_for(rules)
    book = searcher.scene.rules
    position = declare(Position)
    choices = declare(Choices)
    check_whole(given, book)
    fill_situation(address(position.situation), given, book, seat, round, flowers, streak)
    seen_count = fill_position(address(position), given, book, seen)
    fill_table_flags(address(position.situation), given, book, missing, won)
    is_fresh = offer is None and missing is None and not (seen_count or won or draws is not None)
    if exchange or (is_fresh and is_to_name_suit(given, searcher.rules)):
        return opening_choices(dealt_view(given, searcher.rules, seat, exchange))
    if draws is not None and not 0 <= draws <= MAX_DRAWS:
        raise HandError("draws must be from 0 to {most}, not {draws}", most=MAX_DRAWS, draws=draws)
    position.draws = estimate_draws(searcher.rules, seen_count) if draws is None else draws
    check_has_choice(given, offer is not None)
    past = Past(searcher.rules, as_tiles(discarded))
    for tile in past.discarded:
        position.discarded |= bit(tile)
    choices.size = 0
    if offer is None:
        _offer_turn(book, given, address(position), address(choices))
    else:
        _offer_discard(book, given, as_tile(offer), offered_by, address(position), address(choices))
    weights, _, is_fit = judge_for(searcher.rules)
    if not is_fit:
        return ranked_choices(searcher, address(position), address(choices), past)
    valuer: Valuer | None = getattr(_per_thread, "valuer", None)
    if valuer is None or valuer.rules is not searcher.rules or valuer.weights is not weights:
        valuer = _per_thread.valuer = Valuer(searcher.rules, weights)
    drafts = _valued_drafts(searcher, valuer, address(position), address(choices))
    return explain_drafts(searcher, address(position), drafts, past)


@cython.cfunc
def _valued_drafts(
    searcher: Searcher, valuer: Valuer, position: pointer[Position], choices: pointer[Choices]
) -> list[Draft]:
    """The value network gives the figures, and the search the rest."""
    leaves = declare("int[MAX_CHOICES]")
    evidence = declare("double[EVIDENCE_ALONE]")
    searcher.rank(position, choices, True)
    valuer.appraise(position, choices)
    stake: cython.double = _LEAST_STAKE
    for index in range(valuer.count):
        stake = max(stake, at_stake(address(valuer.values[index])))
    for index in range(choices.size):
        outlook = address(searcher.outlooks[index])
        leaves[index] = valuer.best_leaf(index)
        if leaves[index] >= 0:
            bar: cython.double = net_points(address(valuer.values[leaves[index]])) - LEVEL * stake
            for other in range(valuer.count):
                leaf = address(valuer.leaves[other])
                is_planned: cython.bint = leaf.choice == index and leaf.discard == outlook.discard
                if is_planned and net_points(address(valuer.values[other])) > bar:
                    leaves[index] = other
            plan_discard(outlook, valuer.leaves[leaves[index]].discard)
    drafts: list[Draft] = draft_choices(searcher, position, choices)
    for index in range(choices.size):
        if leaves[index] >= 0:
            draft, value = drafts[index], address(valuer.values[leaves[index]])
            draft.own_score, draft.score = draft.score, net_points(value) / stake
            draft.expected_points = valuer.stated_points(value)
            if draft.win_chance:  # It is 0 where too few draws are left.
                draft.win_chance = valuer.win_chance(value, position.draws, evidence)
        elif valuer.bench.is_running:
            drafts[index].score = drafts[index].expected_points / valuer.bench.unit / stake
    level_with_best(drafts)
    return drafts


@cython.cfunc
def _offer_turn(
    rules: pointer[Rulebook], hand: Hand, position: pointer[Position], choices: pointer[Choices]
) -> cython.void:
    holding = address(position.holding)
    position.situation.tile = hand.last
    position.situation.flags |= WinFlag.BY_SELF_DRAW | last_copy_flag(position, hand.last)
    if score_win(rules, holding, address(position.situation)).legal:
        offer_one(choices, Do.WIN)
    missing: Mask = missing_kinds(position.situation.flags)
    offer_own_kongs(choices, holding, missing)
    offer_each(choices, Do.DISCARD, discardable(holding, missing))
    if position.draws:
        offer_each(
            choices, Do.DECLARE, declarable_discards(rules, holding, address(position.situation))
        )


@cython.cfunc
def _offer_discard(
    rules: pointer[Rulebook],
    hand: Hand,
    tile: Any,
    offered_by: Any,
    position: pointer[Position],
    choices: pointer[Choices],
) -> cython.void:
    if offered_by not in TURNS_AFTER:
        raise HandError(
            "a discard comes from left, across or right, not {offered_by!r}", offered_by=offered_by
        )
    index: cython.int = tile
    if not has(rules.shapes.kinds, index):
        raise HandError("{tile} cannot be discarded under these rules", tile=tile)
    if not tiles_left(position, bit(index))[tile]:
        raise HandError(
            "the offered {tile} would be a fifth copy; leave it out of the seen tiles", tile=tile
        )
    situation = address(position.situation)
    situation.tile = index
    situation.flags |= last_copy_flag(position, index)
    situation.discarder = (situation.seat + TURNS_AFTER[offered_by]) % SEAT_COUNT
    if has(seats_gone(situation.flags), situation.discarder):
        raise HandError("a player who has won and left discards nothing")
    offer_one(choices, Do.PASS)
    if has(missing_kinds(situation.flags), index):
        return
    if score_with_tile(rules, address(position.holding), situation).legal:
        offer_one(choices, Do.WIN)
    offer_claims(
        choices, address(rules.claims), address(position.holding), index, offered_by == "left", True
    )
