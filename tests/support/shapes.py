"""Shanten, useful tiles and readings, straight from their definitions.

A hand's distance is the fewest tiles that it lacks for any complete hand. Complete hands are too
many to list whole, so each suit's possible contents are listed, and a form is every way to take
one from each suit.
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product

import numpy as np

from tests.support.hands import HONOURS, KNITTED, ORPHANS, melded_tiles

SUITS = (range(9), range(9, 18), range(18, 27), range(27, 34))
FAR = 99


def counts_of(tiles):
    counted = Counter(tiles)
    return tuple(counted[tile] for tile in range(34))


def kinds_in_play(rules):
    return [tile for tile in range(34) if tile // 9 != 2 or "s" in rules.suits]


def room_in(hand, rules):
    """The copies of each kind that the loose tiles of a complete hand may use."""
    melded, kinds = counts_of(melded_tiles(hand.melds)), kinds_in_play(rules)
    return tuple(4 - melded[tile] if tile in kinds else 0 for tile in range(34))


def shanten(hand, rules):
    return _distance(counts_of(hand.tiles), room_in(hand, rules), forms(hand, rules)) - 1


def useful_tiles(hand, rules):
    """The tiles that lower the shanten; before a discard, after any discard that keeps it."""
    if not hand.is_waiting:
        after = [hand.without_tile(tile) for tile in set(hand.tiles)]
        best = [rest for rest in after if shanten(rest, rules) == shanten(hand, rules)]
        return sorted({tile for rest in best for tile in useful_tiles(rest, rules)})
    held, room, shapes = counts_of(hand.tiles), room_in(hand, rules), forms(hand, rules)
    now = _distance(held, room, shapes)
    return [
        tile
        for tile in range(34)
        if held[tile] < room[tile] and _distance(counts_of([*hand.tiles, tile]), room, shapes) < now
    ]


def completing_tiles(loose, rules):
    """The kinds that complete these loose tiles, even where that would take a fifth copy."""
    return [tile for tile in kinds_in_play(rules) if readings([*loose, tile], rules)]


def complete_hands(held, room, shapes, lacking):
    """The loose tiles, as counts, of every complete hand that lacks exactly `lacking` tiles.

    A hand comes once for each form that it has.
    """
    for form in np.flatnonzero(_distances(held, room, shapes) <= lacking):
        parts = zip(shapes.recipes[form], _cut(held, room), strict=True)
        by_cost = [_by_cost(recipe, *suit) for recipe, suit in parts]
        for costs in product(*by_cost):
            if sum(costs) == lacking:
                choices = [options[cost] for options, cost in zip(by_cost, costs, strict=True)]
                yield from (sum(suits, ()) for suits in product(*choices))


class Forms:
    """Kinds of complete hand, each as four recipes, one for a suit."""

    def __init__(self, recipes):
        self.recipes = recipes
        by_suit = zip(*recipes, strict=True)
        self.suits = [_Suit(len(suit), each) for suit, each in zip(SUITS, by_suit, strict=True)]


class _Suit:
    """One suit's recipe in each form, with all their contents in one array."""

    def __init__(self, width, recipes):
        numbers = {recipe: number for number, recipe in enumerate(set(recipes))}
        contents = [suit_contents(width, *recipe) for recipe in numbers]
        self.contents = np.asfortranarray(np.concatenate(contents))
        self.recipe_of_row = np.repeat(range(len(numbers)), [len(rows) for rows in contents])
        self.recipe_of_form = np.array([numbers[recipe] for recipe in recipes])


def _cut(held, room):
    return [(held[suit.start : suit.stop], room[suit.start : suit.stop]) for suit in SUITS]


def _distance(held, room, shapes):
    return int(_distances(held, room, shapes).min())


def _distances(held, room, shapes):
    """The fewest tiles lacking for each form."""
    suits = zip(shapes.suits, _cut(held, room), strict=True)
    return sum(_least_costs(suit, *counts) for suit, counts in suits)


def _costs(contents, held, room):
    """The tiles lacking for each row, or FAR where it takes more copies than there are."""
    fits = (contents <= np.array(room, np.int8)).all(axis=1)
    lacking = (contents - np.minimum(contents, np.array(held, np.int8))).sum(axis=1, dtype=np.int8)
    return np.where(fits, lacking, FAR)


@lru_cache(1000)
def _least_costs(suit, held, room):
    least = np.full(len(suit.recipe_of_form), FAR, np.int8)
    np.minimum.at(least, suit.recipe_of_row, _costs(suit.contents, held, room))
    return least[suit.recipe_of_form].astype(int)


@lru_cache(500)
def _by_cost(recipe, held, room):
    contents = suit_contents(len(held), *recipe)
    costs = _costs(contents, held, room)
    return {
        cost: [tuple(row) for row in contents[costs == cost].tolist()]
        for cost in set(costs.tolist()) - {FAR}
    }


def suit_splits(width, sets, pairs):
    """Every choice of that many sets and pairs within a suit, as the ranks that it uses."""
    groups = [(rank,) * 3 for rank in range(width)]
    groups += [(rank, rank + 1, rank + 2) for rank in range(7 if width == 9 else 0)]
    for chosen in combinations_with_replacement(groups, sets):
        for paired in combinations_with_replacement(range(width), pairs):
            yield sum(chosen, paired * 2)


@cache
def suit_contents(width, recipe, *details):
    """Everything that one suit may hold under a recipe, as rows of counts."""
    if recipe == "sets":
        sets, pairs, singles = details
        options = [(*used, *singles) for used in suit_splits(width, sets, pairs)]
    elif recipe == "pairs":
        pairs, pungs, repeats = details
        options = [
            paired * 2 + pung * 3
            for paired in combinations_with_replacement(range(width), pairs)
            for pung in combinations_with_replacement(range(width), pungs)
            if repeats or len(set(paired)) == pairs
        ]
    else:
        options = [details]
    rows = {tuple(option.count(rank) for rank in range(width)) for option in options}
    return np.array([row for row in rows if max(row) <= 4], np.int8).reshape(-1, width)


def forms(hand, rules):
    """The complete hands that these loose tiles aim at."""
    sets = len(hand.tiles) // 3
    repeats = rules.scoring.four_alike_as_two_pairs
    return _forms(sets, sets == rules.sets, frozenset(rules.patterns), repeats)


@cache
def _forms(sets, concealed, patterns, repeats):
    found = _sets_and_pair(sets, ())
    if "knitted_straight" in patterns and sets >= 3:
        for knitted in KNITTED:
            found += _sets_and_pair(sets - 3, knitted)
    if concealed and {"seven_pairs", "seven_pairs_and_a_pung"} & patterns:
        for pairs, pungs in product(_shares(7), _shares(sets - 4)):
            found.append([("pairs", pairs[suit], pungs[suit], repeats) for suit in range(4)])
    exact = []
    if concealed and "thirteen_orphans" in patterns:
        exact += [(*ORPHANS, twice) for twice in ORPHANS]
    if concealed and "lesser_honors_and_knitted_tiles" in patterns:
        for knitted in KNITTED:
            singles = knitted + HONOURS
            exact += {frozenset(singles) - {a, b} for a in singles for b in singles if a != b}
    found += [[("exactly", *_within(tiles, suit)) for suit in SUITS] for tiles in exact]
    return Forms(found)


def _sets_and_pair(sets, singles):
    return [
        [("sets", counts[suit], pair[suit], _within(singles, SUITS[suit])) for suit in range(4)]
        for counts, pair in product(_shares(sets), _shares(1))
    ]


def _shares(total):
    return [shares for shares in product(range(total + 1), repeat=4) if sum(shares) == total]


def _within(tiles, suit):
    return tuple(sorted(tile - suit.start for tile in tiles if tile in suit))


def readings(loose, rules):
    """Every split of the loose tiles: a sorted tuple of groups, with lone tiles grouped by suit."""
    held = Counter(loose)
    found = set(_splits(tuple(sorted(loose))))
    if "knitted_straight" in rules.patterns:
        for knitted in KNITTED:
            if all(held[tile] for tile in knitted):
                others = _without(sorted(loose), knitted)
                found |= {rest + _by_suit(knitted) for rest in _splits(others)}
    if len(loose) == 3 * rules.sets + 2:
        found |= set(_concealed_readings(held, rules))
    return {tuple(sorted(reading)) for reading in found}


@lru_cache(100_000)
def _splits(tiles, paired=False):
    """Every way to make sets and one pair of sorted tiles."""
    if not tiles:
        return [()] * paired
    low = tiles[0]
    groups = [(low,) * 3] + [(low,) * 2] * (not paired)
    if low < 27 and low % 9 < 7:
        groups.append((low, low + 1, low + 2))
    return [
        (group, *rest)
        for group in groups
        if all(tiles.count(tile) >= group.count(tile) for tile in group)
        for rest in _splits(_without(tiles, group), paired or len(group) == 2)
    ]


def _without(tiles, taken):
    rest = list(tiles)
    for tile in taken:
        rest.remove(tile)
    return tuple(rest)


def _concealed_readings(held, rules):
    allowed = {2, 4} if rules.scoring.four_alike_as_two_pairs else {2}
    pungs = [()] * ("seven_pairs" in rules.patterns)
    if "seven_pairs_and_a_pung" in rules.patterns:
        pungs = [(tile,) * 3 for tile in held if held[tile] == 3]
    for pung in pungs:
        rest = held - Counter(pung)
        if set(rest.values()) <= allowed:
            pairs = tuple((tile, tile) for tile in rest for _ in range(rest[tile] // 2))
            yield (*pairs, pung) if pung else pairs
    if "thirteen_orphans" in rules.patterns and set(held) == set(ORPHANS):
        pair = max(held, key=held.get)
        yield ((pair, pair), *_by_suit(set(held) - {pair}))
    all_single = "lesser_honors_and_knitted_tiles" in rules.patterns and len(held) == 14
    if all_single and any(set(held) <= {*knitted, *HONOURS} for knitted in KNITTED):
        yield _by_suit(held)


def _by_suit(tiles):
    groups = [tuple(tile for tile in sorted(tiles) if tile in suit) for suit in SUITS]
    return tuple(group for group in groups if group)
