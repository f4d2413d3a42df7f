"""The odds of each family of wins, as judge/value/suit_sums.py and families.py work them out.

Sums have a row for each number of sets, a column for each number of pairs, and four lanes.
"""

from functools import lru_cache, reduce
from itertools import combinations_with_replacement, permutations
from typing import Any, Dict, List, NamedTuple, Tuple

import numpy as np

RANKS, CHOWS, SETS, LANES, MOST_LACKING = 9, 7, 4, 4, 4
# A set is a chow by its lowest rank, then a pung by its rank, or else none at all.
NO_SET = CHOWS + RANKS
_ONE = np.eye(RANKS, dtype=int)
_TILES = np.vstack([_ONE[:-2] + _ONE[1:-1] + _ONE[2:], 3 * _ONE, 0 * _ONE[0]])
_SHAPES = np.array(list(combinations_with_replacement(range(NO_SET + 1), SETS)))
_SHAPES = _SHAPES[_TILES[_SHAPES].sum(axis=1).max(axis=1) <= 4]
_LOW, _HIGH = np.r_[0:CHOWS, 0:RANKS], np.r_[2:RANKS, 0:RANKS]
_IS_CHOW, _IS_OUTER = np.arange(NO_SET) < CHOWS, (_LOW == 0) | (_HIGH == RANKS - 1)
_ORPHANS = [0, 8, 9, 17, 18, 26, *range(27, 34)]
# The sets that each trait allows, and the ranks of its pair.
_TRAITS = {
    "any": (_LOW >= 0, range(9)),
    "pungs": (~_IS_CHOW, range(9)),
    "chows": (_IS_CHOW, range(9)),
    "simple": (~_IS_OUTER, range(1, 8)),
    "simple chows": (_IS_CHOW & ~_IS_OUTER, range(1, 8)),
    "upper": (_LOW >= 5, range(5, 9)),
    "lower": (_HIGH <= 3, range(4)),
    "outside": (_IS_OUTER, (0, 8)),
}


class Suit(NamedTuple):
    held: Tuple[int, ...]
    unseen: Tuple[int, ...]
    melds: Tuple[int, ...]  # as sets
    room: Tuple[int, ...]  # the copies that are not in those melds
    total: int  # of all unseen tiles
    honour_points: Tuple[int, ...]  # empty for a suit


@lru_cache(maxsize=256)
def sums_of(suit: Suit) -> Dict[Any, Any]:
    held, needed = np.array(suit.held)[:, None], np.arange(9)
    missing, room = needed - held, np.array(suit.room)[:, None] - needed
    rate = 2 / max(suit.total, 30)
    left = np.maximum(np.array(suit.unseen)[:, None] - missing, 0)
    ways = np.stack([0.4 * rate * left, 2 * rate * left, rate * left, 0.02 * room], axis=2)
    another = np.where((missing < 0)[..., None], 1, ways / (np.maximum(missing, 0) + 1)[..., None])
    another *= (room > 0)[..., None]
    copies = np.concatenate([np.ones((RANKS, 1, LANES)), np.cumprod(another, axis=1)], axis=1)
    claims = np.ones((NO_SET + 1, LANES))
    claims[:CHOWS], claims[CHOWS:NO_SET], claims[:, 2] = 1.7, 6 if suit.honour_points else 3, 1

    def weigh(shapes: Any, line: Any, most_lacking: int) -> Tuple[Any, Any, Any]:
        """Each shape's count of each set, its odds, and its odds with a pair of each rank."""
        steps = line + np.cumsum(_TILES[np.insert(shapes, 0, NO_SET, axis=1)], axis=1)
        lacking = np.maximum(steps - held.T, 0).sum(axis=2)
        kept = lacking[:, -1] <= most_lacking
        shapes, needs, grows = shapes[kept], steps[kept, -1], np.diff(lacking[kept]) > 0
        odds = copies[np.arange(RANKS), needs].prod(axis=1)
        odds *= np.where(grows[..., None], claims[shapes], 1).prod(axis=1)
        pairs = another[np.arange(RANKS), needs] * another[np.arange(RANKS), needs + 1]
        sets = np.eye(NO_SET + 1, dtype=int)[shapes].sum(axis=1)[:, :NO_SET]
        return sets + np.bincount(suit.melds, minlength=NO_SET), odds, odds[:, None] * pairs

    shapes = _SHAPES[(_SHAPES < NO_SET).sum(axis=1) + len(suit.melds) <= SETS]
    if suit.honour_points:
        found = _honour_sums(suit, *weigh(shapes[shapes[:, 0] >= CHOWS], 0, MOST_LACKING))
    else:
        found = _suited_sums(*weigh(shapes, 0, MOST_LACKING))
        for line in range(3):
            one_set = shapes[(shapes < NO_SET).sum(axis=1) + len(suit.melds) <= 1]
            sets, odds, paired = weigh(one_set, _ONE[line::3].sum(axis=0), 2 * RANKS)
            found["knitted", line] = _summed(sets.sum(axis=1), odds, paired.sum(axis=1), True)
    return {**found, "copies": copies}


def _summed(counts: Any, plain: Any, paired: Any, chosen: Any) -> Any:
    rows = (counts == np.arange(SETS + 1)[:, None]) & chosen
    return np.stack([rows @ plain, rows @ paired], axis=1)


def _suited_sums(sets: Any, odds: Any, paired: Any) -> Dict[Any, Any]:
    counts, has, any_pair = sets.sum(axis=1), sets[:, :CHOWS] > 0, paired.sum(axis=1)
    found: Dict[Any, Any] = {
        name: _summed(
            counts, odds, paired[:, list(ranks)].sum(axis=1), ~sets[:, ~allowed].any(axis=1)
        )
        for name, (allowed, ranks) in _TRAITS.items()
    }
    runs = {
        step: has[:, : -2 * step] & has[:, step:-step] & has[:, 2 * step :] for step in (1, 2, 3)
    }
    found["straight"] = _summed(counts - 3, odds, any_pair, runs[3].any(axis=1))
    found["shifted"] = _summed(counts - 3, odds, any_pair, np.c_[runs[1], runs[2]].any(axis=1))
    for chow in range(CHOWS):
        found["any", chow] = _summed(counts - 1, odds, any_pair, has[:, chow])
        only_chows = has[:, chow] & ~sets[:, CHOWS:].any(axis=1)
        found["chows", chow] = _summed(counts - 1, odds, any_pair, only_chows)
    return found


def _honour_sums(suit: Suit, sets: Any, odds: Any, paired: Any) -> Dict[Any, Any]:
    counts, pungs, any_pair = sets.sum(axis=1), sets[:, CHOWS:], paired.sum(axis=1)
    points = pungs @ suit.honour_points
    winds, dragons = pungs[:, :4].any(axis=1)[:, None], pungs[:, 4:].any(axis=1)[:, None]
    both = (
        odds * (winds & dragons),
        paired[:, :4].sum(axis=1) * dragons + paired[:, 4:].sum(axis=1) * winds,
    )
    return {
        **{least: _summed(counts, odds, any_pair, points >= least) for least in range(3)},
        "no pungs": _summed(counts, odds, any_pair, counts == 0),
        "none": _summed(counts, odds, 0 * any_pair, counts == 0),
        "both": _summed(counts, both[0], both[1], True),
        "both scoring": _summed(counts, both[0], both[1], points > 0),
    }


_POWERS = [(sets, pairs) for sets in range(SETS + 1) for pairs in range(2)]
_PRODUCT = np.array(
    [[[(a[0] + b[0], a[1] + b[1]) == c for c in _POWERS] for b in _POWERS] for a in _POWERS], float
).reshape(len(_POWERS) ** 2, -1)


def _times(first: Any, second: Any) -> Any:
    """As polynomials in sets and pairs."""
    terms = first.reshape(-1, 1, LANES) * second.reshape(1, -1, LANES)
    return (_PRODUCT.T @ terms.reshape(-1, LANES)).reshape(first.shape)


def family_odds(suits: List[Suit]) -> Any:
    """A row for each family, in the engine's order."""
    *rows, honours = map(sums_of, suits)
    melds, held = sum(len(suit.melds) for suit in suits), sum((suit.held for suit in suits), ())
    nothing = np.zeros_like(honours[0])
    nothing[0, 0] = 1

    def joined(*choices: Any) -> Any:
        return sum(reduce(_times, [row[key] for row, key in zip(rows, keys)]) for keys in choices)

    def stepping(trait: str, step: int) -> Any:
        starts = range(CHOWS - 2 * step)
        orders = {
            each
            for start in starts
            for each in permutations(range(start, start + 3 * step, step) if step else [start] * 3)
        }
        return joined(*([(trait, chow) for chow in order] for order in sorted(orders)))

    def whole(suited: Any, *traits: Any, sets: int = SETS) -> List[Any]:
        return [_times(suited, honours[trait])[sets, 1] for trait in traits]

    def every(trait: str, *traits: Any) -> List[Any]:
        return whole(joined([trait] * 3), *traits)

    def some_suit(trait: str) -> Any:
        return joined(*([trait if n == suit else "any" for n in range(3)] for suit in range(3)))

    def empty(suit: int) -> Any:
        return rows[suit % 3]["any"][0, 0]

    one_suit = sum(rows[suit]["any"] * empty(suit + 1) * empty(suit + 2) for suit in range(3))
    every_suit = reduce(_times, [row["any"] * (1 - nothing) for row in rows])
    knitted = joined(*([("knitted", line) for line in order] for order in permutations(range(3))))
    copies = np.concatenate([each["copies"] for each in (*rows, honours)])
    return np.array(
        [
            *every("any", 0, 1, 2),
            *every("pungs", 0, 1),
            *every("chows", "no pungs", "none"),
            *(every(name, "none")[0] for name in ("simple", "simple chows", "upper", "lower")),
            *every("outside", 0),
            *whole(one_suit, 0, 1, "none"),
            *(whole(some_suit(name), 0, sets=1)[0] for name in ("straight", "shifted")),
            *whole(every_suit, "both", "both scoring"),
            *(whole(stepping("any", step), 0, sets=1)[0] for step in (3, 0)),
            *whole(stepping("any", 1), 0, 1, sets=1),
            *whole(stepping("chows", 1), "none", sets=1),
            *whole(knitted * (melds < 2), 0, sets=1),
            *(np.zeros((3, LANES)) if melds else _special_forms(copies, held)),
        ]
    )


def _special_forms(copies: Any, held: Tuple[int, ...]) -> List[Any]:
    def choose(kinds: Any, size: int, groups: int, most: int, may_skip: bool = True) -> Any:
        ways = np.zeros((groups + 1, LANES))
        ways[0] = size == 2 or sum(held[tile] > 0 for tile in kinds) >= 7
        for tile in kinds if ways.any() else ():
            ways, before = ways * may_skip, ways
            for taken in range(1, most + 1):
                ways[taken:] += before[:-taken] * copies[tile, size * taken]
        return ways[groups]

    knitted = (
        [tile for tile in range(34) if tile >= 27 or tile % 3 == lines[tile // RANKS]]
        for lines in permutations(range(3))
    )
    return [
        choose(range(34), 2, 7, 2) * (sum(count > 1 for count in held) >= 2),
        sum(choose(kinds, 1, 14, 1) for kinds in knitted),
        choose(_ORPHANS, 1, 14, 2, False),
    ]
