"""Turns the rules of play and of fouls into the tables that the engine reads."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

import cython
from cython import address, pointer

# isort: off
from cython.cimports.tingpai.rules.layout import Aftermath, Liable, Payments, Rulebook, Sanction
from cython.cimports.tingpai.rules.payments import units_for


_SEQUELS = {
    "end": Aftermath.HAND_ENDS,
    "dead-hand": Aftermath.HAND_IS_DEAD,
    "sit-out": Aftermath.SITS_OUT,
}
_EXCHANGES = ("none", "right", "across", "left", "by-lot")
_LIABILITIES = {
    "twelve-tiles": Liable.TWELVE_TILES,
    "third-dragon": Liable.THIRD_DRAGON,
    "nine-tiles": Liable.NINE_TILES,
    "end-of-wall": Liable.END_OF_WALL,
}


def fill_play(book: pointer[Rulebook], rules: Any) -> cython.int:
    """The payments must be filled in first."""
    source = rules.play
    book.claims.chows = source.chow_claims
    book.claims.kong_from_left = source.kong_from_left
    book.claims.may_discard_claimed_kind = source.discard_after_claim == "any"
    book.claims.may_discard_other_end = source.discard_after_claim != "not-either-end"
    book.claims.ready_declaration = source.ready_declaration
    play = address(book.play)
    play.wall_per_seat = source.wall == "per-seat"
    play.dice = source.dice
    play.dead_wall = source.dead_wall
    play.win_after_claimed_kong = source.win_after_claimed_kong
    play.orphans_rob_concealed_kong = source.orphans_rob_concealed_kong
    play.declaration_needs_wall = source.declaration_needs_wall
    play.passed_win = source.passed_win and source.passed_win_bars == "any-win"
    play.passed_total = source.passed_win and source.passed_win_bars == "no-higher"
    play.missing_suit = source.missing_suit
    play.exchange = _EXCHANGES.index(source.exchange)
    play.wins_to_end = source.wins_to_end
    play.replaces_from_back = source.replacement == "back" and source.wall == "shared"
    play.pung_last_discard = source.pung_last_discard
    play.concealed_kong_shown = source.concealed_kong_shown
    play.sacred_tile = source.sacred_discard == "same-tile"
    play.sacred_waits = source.sacred_discard == "any-wait"
    play.two_winners = source.winners == "all"
    play.three_winners = source.winners != "first"
    play.liability = sum({_LIABILITIES[name] for name in rules.payments.liability})
    for kind, entry in enumerate(fields(rules.fouls)):
        index: cython.int = kind
        _fill_sanction(address(play.sanctions[index]), address(book.payments), entry.name, rules)
    return 0


@cython.cfunc
def _fill_sanction(
    sanction: pointer[Sanction], payments: pointer[Payments], name: str, rules: Any
) -> cython.void:
    penalty = getattr(rules.fouls, name)
    sanction.sequel = _SEQUELS[penalty.sequel]
    sanction.as_total = min(penalty.as_total, rules.cap or penalty.as_total)
    sanction.to_nobody = penalty.to_nobody
    if penalty.to_each == "limit" and payments.table_size:
        sanction.to_each = payments.self_draw_table[payments.table_size - 1]
    elif penalty.to_each == "limit":
        sanction.to_each = rules.payments.rate * (rules.limit or units_for(payments, rules.cap))
    else:
        sanction.to_each = penalty.to_each
