"""Plain shanten and useful tiles: by shape alone, whatever the hand would score."""

from __future__ import annotations

from cython import address, declare

from tingpai.rules.model import AnyRules
from tingpai.tiles import Tile

# isort: off
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.holding import tiles_of
from cython.cimports.tingpai.layout import suit_mask
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.inputs import as_hand, check_fits
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.shapes.distance import distance, useful_kinds
from cython.cimports.tingpai.shapes.missing import distance_without, easiest_to_miss
from cython.cimports.tingpai.shapes.missing import useful_in_two_suits
from cython.cimports.tingpai.rules.inputs import fill_table_flags
from cython.cimports.tingpai.rules.layout import Situation, missing_suit


def shanten(hand: Hand | str, rules: AnyRules = "mcr") -> int:
    """0 for a ready hand, -1 for a complete one. Before a discard, the value after the best one."""
    given: Hand = as_hand(hand)
    compiled: CompiledRules = compiled_rules(rules)
    check_fits(given, address(compiled.book))
    holding, shapes = address(given.holding), address(compiled.book.shapes)
    if compiled.book.play.missing_suit:
        return distance_without(holding, shapes, suit_mask(easiest_to_miss(holding, shapes))) - 1
    return distance(holding, shapes) - 1


def useful_tiles(hand: Hand | str, rules: AnyRules = "mcr") -> tuple[Tile, ...]:
    """The tiles that lower the shanten. Before a discard, those that do after any best discard."""
    given: Hand = as_hand(hand)
    compiled: CompiledRules = compiled_rules(rules)
    check_fits(given, address(compiled.book))
    holding, shapes = address(given.holding), address(compiled.book.shapes)
    if compiled.book.play.missing_suit:
        return tiles_of(useful_in_two_suits(holding, shapes))
    return tiles_of(useful_kinds(holding, shapes))


def missing_suit_of(hand: Hand, rules: AnyRules, named: str | None = None) -> str | None:
    """`m`, `p` or `s`: the one named, or else assumed. None if the rules have none."""
    compiled: CompiledRules = compiled_rules(rules)
    situation = declare(Situation)
    situation.flags = 0
    fill_table_flags(address(situation), as_hand(hand), address(compiled.book), named, ())
    return "mps"[missing_suit(situation.flags)] if situation.flags else None
