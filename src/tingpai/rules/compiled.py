"""Turns a rule set into the tables that compiled code reads."""

from __future__ import annotations

from typing import Any

import cython
from cython import address, pointer

from tingpai.rules.checks import PATTERN_KEYS as PATTERN_KEYS
from tingpai.rules.settings import Settings

# isort: off
from cython.cimports.tingpai.layout import FIRST_DRAGON, FIRST_HONOUR, HONOUR_SUIT, KINDS, bit
from cython.cimports.tingpai.layout import suit_mask
from cython.cimports.tingpai.rules.compiled_play import fill_play
from cython.cimports.tingpai.rules.layout import MAX_TABLE, Because, Payments, Scale, Scoring
from cython.cimports.tingpai.rules.layout import insert
from cython.cimports.tingpai.shapes.layout import Form, Shapes


_PATTERN_IDS = {key: index for index, key in enumerate(PATTERN_KEYS)}

_SCALES = {
    "linear": Scale.LINEAR,
    "full-spicy": Scale.FULL_SPICY,
    "half-spicy": Scale.HALF_SPICY,
    "banded": Scale.BANDED,
}
_FORMS = {
    "seven_pairs": Form.PAIRS,
    "thirteen_orphans": Form.ORPHANS,
    "lesser_honors_and_knitted_tiles": Form.HONOURS_AND_KNITTED,
    "knitted_straight": Form.KNITTED_STRAIGHT,
    "seven_pairs_and_a_pung": Form.PAIRS_AND_PUNG,
}
_SINGLE_FLOWERS = ("own_flower", "flower_tiles")
_COMBINING_WORDS = ("straight", "chow", "shifted", "double_pung", "triple_pung")


class CompiledRules:
    rules: Settings

    def __cinit__(self, rules: Any) -> None:
        _fill_shapes(address(self.book.shapes), rules)
        _fill_patterns(address(self.book.scoring), rules)
        _fill_options(address(self.book.scoring), rules)
        _fill_payments(address(self.book.payments), rules)
        fill_play(address(self.book), rules)
        self.book.flowers = rules.flowers
        self.family = rules.family
        self.rules = rules

    def __init__(self, rules: Settings) -> None:
        """All is done in __cinit__, which cannot be called twice."""


@cython.cfunc
def _fill_shapes(shapes: pointer[Shapes], rules: Settings) -> cython.void:
    shapes.sets = rules.sets
    shapes.four_as_two_pairs = rules.scoring.four_alike_as_two_pairs
    shapes.kinds = (bit(KINDS) - 1) & ~(0 if "s" in rules.suits else suit_mask(2))
    shapes.kinds &= ~(0 if rules.honours else suit_mask(HONOUR_SUIT))
    shapes.forms = bit(Form.SETS)
    for key, form in _FORMS.items():
        if key in rules.patterns:
            shapes.forms |= bit(form)


@cython.cfunc
def _fill_patterns(scoring: pointer[Scoring], rules: Settings) -> cython.void:
    scoring.minimum = rules.minimum
    scoring.cap = rules.cap
    for key, rule in rules.patterns.items():
        pattern: cython.int = _PATTERN_IDS[key]
        insert(address(scoring.enabled), pattern)
        scoring.points[pattern] = rules.cap if rule.limit else rule.points
        scoring.basic_points[pattern] = 0 if rule.bonus else scoring.points[pattern]
        excludes = rule.excludes
        if rule.limit:
            insert(address(scoring.limits), pattern)
            excludes = tuple([other for other in rules.patterns if other != key])
        for other in excludes:
            if key == "flower_set" and not rule.limit and other in _SINGLE_FLOWERS:
                insert(address(scoring.in_flower_set), _PATTERN_IDS[other])
            # Only another limit hand can displace a limit hand.
            elif other in rules.patterns and (rule.limit or not rules.patterns[other].limit):
                insert(address(scoring.excluders), pattern)
                insert(address(scoring.excludes[pattern]), _PATTERN_IDS[other])
        if key != "all_chows" and [word for word in _COMBINING_WORDS if word in key]:
            scoring.combines_sets = True


@cython.cfunc
def _fill_options(scoring: pointer[Scoring], rules: Settings) -> cython.void:
    options = rules.scoring
    scoring.all_chows_pairs = (
        bit(FIRST_HONOUR if options.all_chows_wind_pair == "none" else FIRST_DRAGON) - 1
    )
    if options.all_chows_dragon_pair:
        scoring.all_chows_pairs |= bit(KINDS) - bit(FIRST_DRAGON)
    scoring.all_chows_own_wind_pair = options.all_chows_wind_pair == "any"
    scoring.all_chows_denials = (
        (bit(Because.NOT_OPEN_WAIT) if options.all_chows_needs_open_wait else 0)
        | (0 if options.all_chows_self_drawn else bit(Because.NOT_ON_DISCARD))
        | (0 if options.all_chows_concealed else bit(Because.NOT_EXPOSED))
        | (0 if options.all_chows_with_flowers else bit(Because.HAS_FLOWERS))
    )
    scoring.concealed_kong_opens = options.concealed_kong_opens_hand
    scoring.loose_nine_gates[0] = options.nine_gates_nine_sided == "never"
    scoring.loose_nine_gates[1] = options.nine_gates_nine_sided != "always"
    scoring.flower_counts_as_kong = options.flower_replacement_as_kong
    scoring.earthly_on_discard = options.earthly_hand == "first-discard"
    scoring.instant_flower_wins = options.flower_wins == "instant"


@cython.cfunc
def _fill_payments(payments: pointer[Payments], rules: Settings) -> cython.void:
    source = rules.payments
    payments.units = _SCALES[source.units]
    payments.rate = source.rate
    payments.limit = rules.limit
    payments.discarder.ante = source.discarder.ante
    payments.discarder.times = source.discarder.times
    if source.discarder_pays_all:
        payments.discarder.ante += 2 * source.bystander.ante
        payments.discarder.times += 2 * source.bystander.times
    else:
        payments.bystander.ante = source.bystander.ante
        payments.bystander.times = source.bystander.times
    payments.discarder.ante *= source.discarder_multiplier
    payments.discarder.times *= source.discarder_multiplier
    payments.robbed_kong_as_self_draw = source.robbed_kong == "self-draw"
    payments.streak_cap = source.streak_cap
    payments.self_draw.ante = source.self_draw.ante
    payments.self_draw.times = source.self_draw.times
    payments.concealed_self_draw = payments.self_draw
    payments.concealed_self_draw.ante += source.concealed_self_draw_ante
    payments.dealer_times = source.dealer_times
    payments.dealer_units = source.dealer_units
    payments.streak_units = source.streak_units
    payments.claimed_kong = source.rate * source.claimed_kong
    payments.concealed_kong = source.rate * source.concealed_kong
    payments.added_kong = source.rate * source.added_kong
    payments.kongs_returned = source.kongs_returned
    payments.ready_check = source.ready_check
    payments.first_total = rules.minimum
    payments.table_size = min(len(source.discarder_table), MAX_TABLE)
    for row in range(payments.table_size):
        payments.discarder_table[row] = source.discarder_table[row]
        payments.bystander_table[row] = source.bystander_table[row] if source.bystander_table else 0
        payments.self_draw_table[row] = source.self_draw_table[row]
