"""Seeded hands: complete ones biased toward rare patterns, and ones some way from complete."""

from collections import Counter
from dataclasses import dataclass
from itertools import permutations

from tingpai import Hand, Meld, MeldKind
from tingpai.notation import read_tiles
from tingpai.tiles import TILES

ALL = tuple(range(34))
WINDS, DRAGONS = ALL[27:31], ALL[31:]
HONOURS = WINDS + DRAGONS


def ranks(*numbers):
    return tuple(9 * suit + number - 1 for suit in range(3) for number in numbers)


ORPHANS = ranks(1, 9) + HONOURS
KNITTED = tuple(
    tuple(9 * suit + start + step for suit, start in enumerate(starts) for step in (0, 3, 6))
    for starts in permutations(range(3))
)
_PALETTES = (
    *[ALL] * 8,
    *[ALL[:27]] * 2,
    *(ALL[first : first + 9] for first in (0, 9, 18)),
    *(ALL[first : first + 9] + HONOURS for first in (0, 9, 18)),
    ALL[:18],
    ALL[9:],
    *(ranks(*range(low, high + 1)) for low, high in [(1, 3), (4, 6), (7, 9), (1, 4), (6, 9)]),
    ranks(3, 4, 5, 6, 7),
    ranks(2, 4, 6, 8),
    ranks(1, 9),
    ranks(1, 2, 3, 7, 8, 9) + HONOURS,
    ORPHANS,
    HONOURS,
    read_tiles("23468sF"),
    read_tiles("1234589p245689sP"),
)


@dataclass(frozen=True)
class Win:
    """A complete hand, with its winning tile last, and circumstances that a game can produce."""

    hand: Hand
    context: dict  # keyword arguments of `score`

    def __str__(self):
        return f"{self.hand} {self.context}"


def make_hand(loose, melds=()):
    return Hand([TILES[tile] for tile in loose], melds)


def melded_tiles(melds):
    return [tile for meld in melds for tile in meld.tiles]


def random_win(rng, sets=4, flowers=True):
    loose, melds = complete_tiles(rng, sets)
    self_drawn = rng.random() < 0.4
    last_tile = rng.random() < 0.1
    copies_loose = loose.count(loose[-1])
    if self_drawn:
        kong_possible = any(meld.kind >= MeldKind.KONG for meld in melds)
    else:
        kong_possible = copies_loose + melded_tiles(melds).count(loose[-1]) == 1 and not last_tile
    context = {
        "self_drawn": self_drawn,
        "last_tile": last_tile,
        "last_copy": copies_loose == 1 and rng.random() < 0.2,
        "kong_tile": kong_possible and rng.random() < 0.25,
        "seat": rng.randrange(4),
        "round": rng.randrange(4),
        "flowers": rng.randrange(9) if flowers and rng.random() < 0.2 else 0,
    }
    return Win(make_hand(loose, melds), context)


def complete_tiles(rng, sets=4):
    """The shuffled loose tiles and the melds of a hand that is complete under MCR or Taiwanese."""
    forms, weights = zip(*(_FOUR_SET_FORMS if sets == 4 else _FIVE_SET_FORMS), strict=True)
    while True:
        loose, melds = rng.choices(forms, weights)[0](rng, sets)
        if max(Counter(loose + melded_tiles(melds)).values()) <= 4:
            rng.shuffle(loose)
            return loose, melds


def near_hand(rng, changes, sets=4, waiting=True, kinds=ALL):
    """A complete hand with up to `changes` loose tiles swapped for random ones."""
    while True:
        loose, melds = complete_tiles(rng, sets)
        if set(loose + melded_tiles(melds)) <= set(kinds):
            break
    wall = _rest_of_wall(loose + melded_tiles(melds), kinds)
    changes = min(changes, len(loose))
    loose[:changes] = rng.sample(wall, changes)
    rng.shuffle(loose)
    return make_hand(loose[:-1] if waiting else loose, melds)


def dealt_hand(rng, size, meld_count=0, kinds=ALL):
    """`size` loose tiles and some melds, at random from these kinds. Few kinds make it dense."""
    while True:
        groups = [_random_set(rng, kinds, 0.4) for _ in range(meld_count)]
        _, melds = _lay_out(rng, groups, declared=1)
        wall = _rest_of_wall(melded_tiles(melds), kinds)
        if len(wall) >= size and max(Counter(melded_tiles(melds)).values(), default=0) <= 4:
            return make_hand(rng.sample(wall, size), melds)


def unheld_tiles(hand, kinds=ALL):
    """Every copy that is not in the hand."""
    return [TILES[tile] for tile in _rest_of_wall([*hand.tiles, *melded_tiles(hand.melds)], kinds)]


def _rest_of_wall(taken, kinds):
    return [tile for tile in kinds for _ in range(4 - taken.count(tile))]


def _random_set(rng, palette, chow_share):
    if rng.random() < chow_share:
        starts = [t for t in palette if t < 27 and t % 9 < 7 and {t + 1, t + 2} <= set(palette)]
        if starts:
            return MeldKind.CHOW, rng.choice(starts)
    return MeldKind.PUNG, rng.choice(palette)


def _related_sets(rng):
    """Two to four sets in even steps, in one suit or in several."""
    kind = rng.choice([MeldKind.CHOW, MeldKind.CHOW, MeldKind.PUNG])
    count = rng.choice([2, 3, 3, 4])
    starts, steps = (7, (0, 1, 2, 3, 6)) if kind is MeldKind.CHOW else (9, (0, 1))
    step = rng.choice([step for step in steps if step * (count - 1) < starts])
    first = rng.randrange(starts - step * (count - 1))
    suits = [*rng.sample(range(3), 3), rng.randrange(3)]
    if rng.random() < 0.5:
        suits = suits[:1] * 4
    return [(kind, 9 * suits[place] + first + step * place) for place in range(count)]


def _lay_out(rng, groups, declared=None):
    """Declare some of the sets, and make kongs of some pungs."""
    declared = rng.choice([0, 0, 0.3, 0.6, 1]) if declared is None else declared
    kong_share = rng.choice([0, 0, 0.3, 0.9])
    loose, melds = [], []
    for kind, tile in groups:
        if kind is MeldKind.PUNG and rng.random() < kong_share:
            melds.append(Meld(rng.choice([MeldKind.KONG, MeldKind.CONCEALED_KONG]), TILES[tile]))
        elif rng.random() < declared:
            melds.append(Meld(kind, TILES[tile]))
        else:
            loose += [tile, tile + 1, tile + 2] if kind is MeldKind.CHOW else [tile] * 3
    return loose, melds


def _finish(rng, groups, sets, palette=None, pair=None):
    palette = palette or rng.choice(_PALETTES)
    chow_share = rng.choice([0, 0.5, 0.8, 1])
    groups = groups + [_random_set(rng, palette, chow_share) for _ in range(sets - len(groups))]
    rng.shuffle(groups)
    loose, melds = _lay_out(rng, groups)
    return loose + [rng.choice(palette) if pair is None else pair] * 2, melds


def _free_sets(rng, sets):
    return _finish(rng, [], sets)


def _plain_open_sets(rng, sets):
    """Mostly worth little, and now and then a Chicken Hand."""
    loose, melds = _lay_out(rng, [_random_set(rng, ALL[:27], 0.75) for _ in range(sets)], 0.5)
    return loose + [rng.choice(HONOURS)] * 2, melds


def _patterned_sets(rng, sets):
    groups = _related_sets(rng)
    own_suit = ALL[groups[0][1] // 9 * 9 :][:9]
    return _finish(rng, groups, sets, own_suit if rng.random() < 0.3 else None)


def _honour_sets(rng, sets):
    family = rng.choice([WINDS, DRAGONS])
    pungs = [(MeldKind.PUNG, tile) for tile in rng.sample(family, rng.randint(2, len(family)))]
    return _finish(rng, pungs, sets, pair=rng.choice(family) if rng.random() < 0.5 else None)


def _terminal_chows(rng, sets):
    first, second, third = (9 * rng.randrange(3) for _ in range(3))
    chows = [(MeldKind.CHOW, suit + rank) for suit in (first, second) for rank in (0, 6)]
    return _finish(rng, chows, sets, pair=third + 4)


def _gates(rng, sets):
    first = 9 * rng.randrange(3)
    gates = [first + rank for rank in (0, 0, *range(9), 8, 8, rng.choice([0, 8, *range(9)]))]
    loose, melds = _lay_out(rng, [_random_set(rng, ALL, 0.5) for _ in range(sets - 4)])
    return gates + loose, melds


def _pairs(rng, sets):
    palette = rng.choice(_PALETTES)
    first = rng.randrange(28)
    kinds = list(ALL[first : first + 7]) if rng.random() < 0.2 else rng.sample(palette * 2, 7)
    others = [tile for tile in ALL if tile not in kinds]
    return kinds * 2 + [rng.choice(others)] * 3 * (sets - 4), []


def _orphans(rng, sets):
    return [*ORPHANS, rng.choice(ORPHANS)], []


def _honours_and_knitted(rng, sets):
    return rng.sample(rng.choice(KNITTED) + HONOURS, 14), []


def _knitted_straight(rng, sets):
    loose, melds = _finish(rng, [], sets - 3)
    return loose + list(rng.choice(KNITTED)), melds


_FIVE_SET_FORMS = (
    (_free_sets, 60),
    (_plain_open_sets, 14),
    (_patterned_sets, 40),
    (_honour_sets, 9),
    (_terminal_chows, 3),
    (_gates, 3),
    (_pairs, 8),
)
_FOUR_SET_FORMS = (
    *_FIVE_SET_FORMS,
    (_orphans, 1),
    (_honours_and_knitted, 2),
    (_knitted_straight, 6),
)
