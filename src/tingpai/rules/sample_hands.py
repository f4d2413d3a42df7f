"""Complete hands drawn by lot, which show how hard a rule set's minimum is to reach."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from tingpai.hand import Hand
from tingpai.rules.model import Rules
from tingpai.tiles import COPIES, FLOWERS, PLAYING_TILES, RANKS, TILES, Meld, MeldKind, Tile

_HONOURS = [tile for tile in PLAYING_TILES if tile.is_honour]


def plain_hands(rules: Rules, random: Random, melded: float = 0) -> Iterator[Hand]:
    """Hands that aim at nothing. `melded` is a share of the sets."""
    while True:
        kinds = playing_kinds(rules)
        if rules.play.missing_suit:
            missing = random.randrange(len(rules.suits))
            kinds = [tile for tile in kinds if tile // RANKS != missing]
        yield _draw_hand(rules, random, kinds, chows=0.8, melded=melded)


def rich_hands(rules: Rules, random: Random, melded: float = 0) -> Iterator[Hand]:
    """Hands that lean to one suit, to honours and to pungs."""
    orphans = [tile for tile in playing_kinds(rules) if tile.is_honour or tile.rank in (1, RANKS)]
    while True:
        first = RANKS * random.randrange(len(rules.suits))
        suit = TILES[first : first + RANKS]
        kinds = random.choice([suit, [*suit, *_HONOURS], [*suit, *_HONOURS * 4], orphans])
        kinds = kinds if rules.honours else suit
        yield _draw_hand(rules, random, kinds, random.choice([0, 0.5, 0.9]), melded)


def playing_kinds(rules: Rules) -> list[Tile]:
    return [*TILES[: RANKS * len(rules.suits)], *_HONOURS * rules.honours]


def tiles_in_play(rules: Rules) -> list[Tile]:
    return [*playing_kinds(rules) * COPIES, *FLOWERS[: rules.flowers]]


def _draw_hand(
    rules: Rules, random: Random, kinds: Sequence[Tile], chows: float, melded: float
) -> Hand:
    while True:
        loose, melds = [random.choice(kinds)] * 2, []
        for tile in random.choices(kinds, k=rules.sets):
            is_chow = not tile.is_honour and random.random() < chows
            lowest = TILES[tile - max(tile.rank - 7, 0)] if is_chow else tile
            group = Meld(MeldKind.CHOW if is_chow else MeldKind.PUNG, lowest)
            if random.random() < melded and (rules.play.chow_claims or not is_chow):
                melds.append(group)
            else:
                loose += group.tiles
        if max(Counter(chain(loose, *(meld.tiles for meld in melds))).values()) <= COPIES:
            return Hand(random.sample(loose, len(loose)), melds)
