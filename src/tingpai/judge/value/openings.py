"""The value of each opening choice: the suit to do without, and the tiles to pass on."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from random import Random
from threading import get_ident
from typing import Any, NamedTuple

import cython
from cython import address, declare, pointer

from tingpai.judge.value.choosing import judge_for
from tingpai.judge.value.weights import ValueWeights
from tingpai.rules.actions import Action
from tingpai.search.opening import usual_opening
from tingpai.tiles import TILES, Tile

# isort: off
from cython.cimports.tingpai.judge.layout import EVIDENCE_ALONE  # noqa: F401
from cython.cimports.tingpai.holding import add_tile, remove_tile
from cython.cimports.tingpai.judge.value.layout import Leaf
from cython.cimports.tingpai.judge.value.leaves import at_stake, net_points
from cython.cimports.tingpai.judge.value.network import Valuer
from cython.cimports.tingpai.layout import COPIES, HONOUR_SUIT, NO_TILE, RANKS
from cython.cimports.tingpai.rules.layout import EXCHANGED, Do
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.seat_position import see_position
from cython.cimports.tingpai.shapes.missing import easiest_to_miss
from cython.cimports.tingpai.table.game import View

_RETURNS_TRIED = 12  # for each suit that the tiles received may be of


class Opening(NamedTuple):
    """A gift is worth the best three tiles that it can be one of."""

    action: Action
    tiles: tuple[Tile, ...]  # that go: all of the missing suit, or the three to pass on
    points: float
    win_chance: float
    stake: float  # what winning is worth to this hand


def best_opening(view: View, weights: ValueWeights | None = None) -> Action:
    if weights is None and not judge_for(view.rules).is_fit:
        return usual_opening(view)
    return value_openings(view, weights)[0].action


def value_openings(view: View, weights: ValueWeights | None = None) -> list[Opening]:
    """The best first."""
    valuer: Valuer = _valuer(view.rules, weights or judge_for(view.rules).weights, get_ident())
    position = declare(Position)
    see_position(address(view.table), view.viewer, address(position))
    actions, held = view.legal_actions(), sorted(view.hand.tiles)
    found = []
    if actions[0].suit:
        for suit, action in enumerate(actions):
            own = tuple([tile for tile in held if tile // RANKS == suit])
            found.append(Opening(action, own, *_with_suit(valuer, address(position), suit)))
    else:
        gifts = _value_gifts(valuer, address(position), held, view.given)
        for action in actions:
            wanted = sorted(filter(None, [*view.given, action.tile]))
            gift = [each for each in gifts if _holds(each, wanted)][0]  # noqa: RUF015
            found.append(Opening(action, gift, *gifts[gift]))
    return sorted(found, key=_best_first)


@lru_cache(maxsize=8)
def _valuer(rules: Any, weights: Any, thread: int) -> Any:
    return Valuer(rules, weights)


def _best_first(opening: Opening) -> float:
    return -opening.points


def _holds(tiles: Any, wanted: Any) -> bool:
    return tuple(wanted) in set(combinations(tiles, len(wanted)))


@cython.cfunc
def _with_suit(valuer: Valuer, position: pointer[Position], suit: cython.int) -> Any:
    evidence = declare("double[EVIDENCE_ALONE]")
    leaf = declare(Leaf)
    leaf.action, leaf.discard = Do.MISS + suit, NO_TILE
    value = valuer.value_leaf(position, address(leaf))
    return (
        valuer.bench.unit * net_points(address(value)),
        valuer.win_chance(address(value), position.draws, evidence),
        valuer.bench.unit * at_stake(address(value)),
    )


@cython.cfunc
def _value_gifts(valuer: Valuer, position: pointer[Position], held: Any, given: Any) -> Any:
    """The best first. Each meets the same tiles in return, so most of the luck cancels."""
    random, returns, threes = Random(0), [], set()
    for suit in range(HONOUR_SUIT):
        kinds = TILES[RANKS * suit : RANKS * (suit + 1)]
        unseen = [tile for tile in kinds for _ in range(COPIES - held.count(tile))]
        returns += [random.sample(unseen, EXCHANGED) for _ in range(_RETURNS_TRIED)]
        threes |= set(combinations([tile for tile in held if tile in kinds], EXCHANGED))
    means = []
    for gift in sorted(threes):
        figures = []
        for received in returns if _holds(gift, sorted(given)) else ():
            after: Position = position[0]
            for tile in gift:
                remove_tile(address(after.holding), tile)
            for tile in received:
                add_tile(address(after.holding), tile)
            missing = easiest_to_miss(address(after.holding), address(valuer.bench.rules.shapes))
            figures.append(_with_suit(valuer, address(after), missing))
        if figures:
            means.append(([sum(each) / len(each) for each in zip(*figures, strict=True)], gift))
    return {gift: mean for mean, gift in sorted(means, reverse=True)}
