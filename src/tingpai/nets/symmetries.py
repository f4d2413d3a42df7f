"""The 12 ways of swapping suits and mirroring ranks, and the hands whose worth they change."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from tingpai.errors import TingpaiError, did_you_mean
from tingpai.hand import Hand, as_tiles
from tingpai.messages import listed
from tingpai.nets.encoders import CELLS, GRID, Encoder
from tingpai.rules.actions import ACTIONS, Action
from tingpai.rules.model import Rules
from tingpai.table.record import Event, Record
from tingpai.tiles import FIRST_HONOUR, KINDS, PLAYING_TILES, RANKS, TILES, Tile

# Patterns that name tiles: the hand must lie within these. Twins are each other's mirror image.
_CONFINED_TO = {
    "all_green": "23468sF",
    "reversible_tiles": "1234589p245689sP",
    "upper_tiles": "789m789p789s",
    "lower_tiles": "123m123p123s",
    "upper_four": "6789m6789p6789s",
    "lower_four": "1234m1234p1234s",
}
_TWINS = (("upper_tiles", "lower_tiles"), ("upper_four", "lower_four"))
# A hand with no more than this many tiles outside such a pattern may be heading for it.
_NEAR = 2


@dataclass(frozen=True, slots=True)
class Symmetry:
    """Characters, dots and bamboo become the suits in `suits`, from 0; `mirror` swaps 1 and 9."""

    suits: tuple[int, ...] = (0, 1, 2)
    mirror: bool = False

    def tile(self, tile: Tile) -> Tile:
        if tile >= FIRST_HONOUR:
            return tile
        suit, rank = divmod(tile, RANKS)
        return TILES[RANKS * self.suits[suit] + (RANKS - 1 - rank if self.mirror else rank)]

    def action(self, action: Action) -> Action:
        return _images(self)[action]

    def record(self, record: Record) -> Record:
        """The same hand in other tiles. It keeps the stated result, which may no longer be true."""
        return replace(
            record,
            deal=tuple(
                tuple(None if tile is None else self.tile(tile) for tile in dealt)
                for dealt in record.deal
            ),
            events=tuple(map(self._event, record.events)),
        )

    def cell_sources(self) -> NDArray[np.intp]:
        """For each of a plane's 36 cells, the cell that it takes its value from."""
        sources = np.arange(CELLS)
        sources[[GRID.index(self.tile(tile)) for tile in GRID]] = np.arange(KINDS)
        return sources

    def action_images(self, encoder: Encoder) -> NDArray[np.intp]:
        """For each action's index, the index of its image."""
        return np.array([encoder.index(self.action(action)) for action in encoder.actions])

    def _event(self, event: Event) -> Event:
        return replace(
            event,
            tile=None if event.tile is None else self.tile(event.tile),
            action=event.action and self.action(event.action),
        )


# The first changes nothing. Data sets store sets of these as bits, so the order is fixed.
SYMMETRIES = tuple(
    Symmetry(suits, mirror) for mirror in (False, True) for suits in permutations(range(3))
)
AUGMENTATIONS = {"none": 0b1, "suits": 0b111111, "mirror": 0b1000001, "both": 0b111111111111}


def augmentation_bits(name: str) -> int:
    if name not in AUGMENTATIONS:
        raise TingpaiError(
            "there is no augmentation {name!r} (choose from {choices}){hint}",
            name=name,
            choices=listed(AUGMENTATIONS),
            hint=did_you_mean(name, AUGMENTATIONS),
        )
    return AUGMENTATIONS[name]


@cache
def _images(symmetry: Symmetry) -> dict[Action, Action]:
    def key(action: Action, change: Symmetry) -> tuple[object, ...]:
        words = [word for word in action.text.split() if word.islower() and word.isalpha()]
        melded = sorted(map(change.tile, action.meld.tiles)) if action.meld else []
        if action.suit:
            return (str(change.tile(Tile.parse(f"5{action.suit}"))),)
        return *words, action.tile is not None and str(change.tile(action.tile)), *melded

    by_key = {key(action, SYMMETRIES[0]): action for action in ACTIONS}
    return {action: by_key[key(action, symmetry)] for action in ACTIONS}


def safe_symmetries(hands: list[Hand], rules: Rules) -> int:
    """A bit for each symmetry under which a player who held these hands would play the same.

    One is left out if it brings in a suit that the rules lack, or if any of the hands, or its
    image, is near a pattern such as All Green.
    """
    allowed, outside, barred = _restrictions(rules)
    counts = np.zeros((len(hands), KINDS), np.float32)
    for row, hand in zip(counts, hands, strict=True):
        tiles = [*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles[:3])]
        row += np.bincount(tiles, minlength=KINDS)
    near = (counts @ outside <= _NEAR).any(axis=0)
    return allowed & ~int(np.bitwise_or.reduce(barred[near]))


@cache
def _restrictions(rules: Rules) -> tuple[int, NDArray[np.float32], NDArray[np.int64]]:
    """The symmetries of the tiles; a column of the tiles outside each pattern; and what it bars."""
    names = {name for name in _CONFINED_TO if name in rules.patterns}
    for first, second in _TWINS:
        worth = [rules.patterns.get(name) for name in (first, second)]
        if len({rule and replace(rule, excludes=()) for rule in worth}) == 1:
            names -= {first, second}
    allowed = 0
    bars: dict[frozenset[Tile], int] = {}
    for number, symmetry in enumerate(SYMMETRIES):
        allowed |= (max(symmetry.suits[: len(rules.suits)]) < len(rules.suits)) << number
        for name in sorted(names):
            tiles = frozenset(as_tiles(_CONFINED_TO[name]))
            sources = frozenset(tile for tile in PLAYING_TILES if symmetry.tile(tile) in tiles)
            for kinds in (tiles, sources) if sources != tiles else ():
                bars[kinds] = bars.get(kinds, 0) | 1 << number
    outside = np.array([[tile not in kinds for kinds in bars] for tile in PLAYING_TILES])
    return allowed, outside.astype(np.float32), np.array(list(bars.values()), np.int64)
