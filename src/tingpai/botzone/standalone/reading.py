"""The reader of opponents, as judge/rivals.py runs it under the site's rules.

Inputs are in quarters. The floor that judge/flushes.py puts under a flush's cost is left out.
"""

from itertools import combinations
from typing import Any, Dict, List, Sequence, Tuple

import numpy as np

from tingpai.botzone.standalone.shapes import RANKS
from tingpai.botzone.standalone.table import FIRST_HONOUR, KINDS, SEATS, Move, Table

_FULL = 4
_TABLE_PLANES, _SHARED_HINTS = 13, 8
_FIRST_DRAGON = 31
_TILES = np.arange(KINDS)
_TYPES = _TILES // RANKS + (_TILES >= _FIRST_DRAGON)
_SWAPPED = np.r_[0:9, 18:27, 9:18, 27:34]  # The engine has dots before bamboo.
_PLANE_OF_AGE = (1, 2, 3, 3, 4)


class Reader:
    """`unit` is its unit of money in the value network's, and `curve` calibrates its risks."""

    def __init__(self, weights: Dict[str, Any], unit: float, curve: Sequence[float]) -> None:
        self._weights, self._unit, self._curve = weights, unit, curve

    def dangers(self, table: Table) -> Tuple[Any, Any]:
        """For a seat that must discard: each tile's chance of dealing in, and what that costs."""
        rivals = [self._read(table, side) for side in range(SEATS - 1)]
        ready, deal_in, cost = map(np.array, zip(*rivals))
        risk = np.clip(1 - (1 - deal_in).prod(axis=0), 1e-12, 1 - 1e-12)
        bent = _logistic(self._curve[0] + self._curve[1] * np.log(risk / (1 - risk)))
        deal_in = np.minimum(deal_in * bent / risk, ready[:, None])
        safe = np.cumprod(np.r_[np.ones((1, KINDS)), 1 - deal_in], axis=0)
        loss = (safe[:-1] * deal_in * cost).sum(axis=0)
        return 1 - safe[-1], self._unit * loss / np.maximum(1 - safe[-1], 1e-12)

    def _read(self, table: Table, side: int) -> Tuple[float, Any, Any]:
        def layer(name: str, values: Any) -> Any:
            name = f"reader.{name}"
            return values @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

        seat = (table.seat + 1 + side) % SEATS
        facts, planes = _describe(table, seat, side)
        facts, planes = facts / _FULL, planes[:, _SWAPPED] / _FULL
        first = np.maximum(layer("first", np.r_[facts, planes[:_TABLE_PLANES].ravel()]), 0)
        hints = layer("hints", np.maximum(layer("second", first), 0))
        shared, own = hints[:_SHARED_HINTS], hints[_SHARED_HINTS:].reshape(KINDS, -1)
        hidden = np.maximum(layer("tile", np.c_[np.tile(shared, (KINDS, 1)), own, planes.T]), 0)
        outputs, ready = layer("verdict", hidden)[_SWAPPED], _logistic(hints[0])
        is_spent = (_TILES >= FIRST_HONOUR) & (np.array(table.unseen()) == 0)
        may_wait = ~is_spent | (not table.melds[seat])
        deal_in = may_wait * ready * _logistic(outputs[:, 0] + own[_SWAPPED, 0])
        return ready, deal_in, np.exp(np.minimum(outputs[:, 1], 4))


def _logistic(odds: Any) -> Any:
    return (1 + np.tanh(odds / 2)) / 2


def _marked(tiles: Any) -> Any:
    return _FULL * np.isin(_TILES, list(tiles))


def _describe(table: Table, seat: int, side: int) -> Tuple[Any, Any]:
    melds = [meld for meld in table.melds[seat] if meld.verb != "concealed kong"]
    river, unseen, hand = table.rivers[seat], np.array(table.unseen()), np.array(table.hand)
    history, since_meld = _history(table, seat, bool(melds))
    is_pattern = any(_make_pattern(*three) for three in combinations(melds, 3))
    thirds = _third_sets(melds)
    types = {_TYPES[meld.tile] for meld in melds}
    types_melded = len(melds) * (len(types) == len(melds))
    facts = np.r_[
        _FULL // 2 * (np.arange(20) < len(river)),
        _FULL * np.eye(6)[len(table.melds[seat])],
        _FULL * (len(table.melds[seat]) - len(melds)),
        _FULL * np.r_[np.eye(SEATS)[seat], np.eye(SEATS)[table.wind], np.eye(SEATS - 1)[side]],
        [0, 0, 0, _FULL * (table.draws_left() == 0), 0, since_meld],
        [_FULL * bool(thirds), _FULL * is_pattern, types_melded],
    ]
    below, above = _beside(unseen, -1), _beside(unseen, 1)
    discarded = _marked(river)
    planes = [
        _marked(meld.middle for meld in melds if meld.verb == "chow"),
        _marked(meld.tile for meld in melds if meld.verb != "chow"),
        *history,
        unseen,
        _FULL * (unseen == 0),
        _FULL * (np.array(table.shown) >= 3),
        np.minimum(below, _beside(unseen, -2)),
        np.minimum(above, _beside(unseen, 2)),
        np.minimum(below, above),
        *((_beside(discarded, -step) + _beside(discarded, step)) // 2 for step in (1, 2, 3)),
        discarded,
        _marked(range(FIRST_HONOUR, KINDS)),
        np.abs(_TILES % RANKS - 4) * (_TILES < FIRST_HONOUR),
        _marked([FIRST_HONOUR + seat, FIRST_HONOUR + table.wind, *range(_FIRST_DRAGON, KINDS)]),
        _marked(thirds) * (not is_pattern),
        types_melded * ~np.isin(_TYPES, list(types)),
        hand,
        _FULL * (hand > 0),
    ]
    return facts, np.array(planes)


def _history(table: Table, seat: int, is_since_meld: bool) -> Tuple[Any, int]:
    """The planes from the last claim to what was not chowed, and the turns since that claim."""
    planes, age, since_meld = np.zeros((10, KINDS)), 0, 0
    for actor, move in reversed(table.history):
        column = planes[:, move.tile]
        if move.verb != "discard":
            if actor == seat and is_since_meld:
                column[0], since_meld, is_since_meld = _FULL, min(age, 8), False
        elif actor == seat:
            is_opening = age >= max(len(table.rivers[seat]) - 3, 2)
            column[5 if is_opening else _PLANE_OF_AGE[min(age, 4)]] = _FULL
            column[6] = max(column[6], _FULL * is_since_meld)
            age += 1
        else:
            if age < 3:
                column[7 + (age > 0)] = max(column[7 + (age > 0)], _FULL // max(age, 1))
            if age < 5 and (actor + 1) % SEATS == seat:
                column[9] = _FULL
    return planes, since_meld


def _beside(plane: Any, step: int) -> Any:
    ranks = _TILES % RANKS + step
    return np.roll(plane, -step) * ((ranks >= 0) & (ranks < RANKS) & (_TILES < FIRST_HONOUR))


def _third_sets(melds: List[Move]) -> List[int]:
    """The tiles of each set that would make a pattern with two of the melds."""
    sets = [Move("pung", tile) for tile in range(FIRST_HONOUR)]
    sets += [Move("chow", tile, tile) for tile in range(FIRST_HONOUR) if 1 <= tile % RANKS <= 7]
    wanted = (each for two in combinations(melds, 2) for each in sets if _make_pattern(*two, each))
    return [tile for each in wanted for tile in each.tiles()]


def _make_pattern(*sets: Move) -> bool:
    lowest = [each.tiles()[0] for each in sets]
    chows = sum(each.verb == "chow" for each in sets)
    low, middle, high = sorted(tile % RANKS for tile in lowest)
    if chows % 3 or max(lowest) >= FIRST_HONOUR or high - middle != middle - low:
        return False
    suits = len({tile // RANKS for tile in lowest})
    steps = {3: (0, 1, 3), 1: (0, 1, 2, 3)} if chows else {3: (0, 1), 1: (1,)}
    return middle - low in steps.get(suits, ())
