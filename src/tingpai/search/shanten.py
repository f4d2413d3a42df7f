"""Plain shanten and useful tiles: by shape alone, whatever the hand would score."""

from __future__ import annotations

from cython import address

from tingpai.rules.model import AnyRules
from tingpai.tiles import Tile

# isort: off
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.holding import tiles_of
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.inputs import as_hand, check_fits
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.shapes.distance import distance, useful_kinds


def shanten(hand: Hand | str, rules: AnyRules = "mcr") -> int:
    """0 for a ready hand, -1 for a complete one. Before a discard, the value after the best one."""
    given: Hand = as_hand(hand)
    compiled: CompiledRules = compiled_rules(rules)
    check_fits(given, address(compiled.book))
    return distance(address(given.holding), address(compiled.book.shapes)) - 1


def useful_tiles(hand: Hand | str, rules: AnyRules = "mcr") -> tuple[Tile, ...]:
    """The tiles that lower the shanten. Before a discard, those that do after any best discard."""
    given: Hand = as_hand(hand)
    compiled: CompiledRules = compiled_rules(rules)
    check_fits(given, address(compiled.book))
    return tiles_of(useful_kinds(address(given.holding), address(compiled.book.shapes)))
