"""The parts of a score, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tingpai.locales.names import pattern_name
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.tiles import Tile

TileGroups = tuple[tuple[Tile, ...], ...]

Why = Literal[
    "part-of-another",  # `other` always includes it, or replaces it
    "sets-already-combined",  # its sets are already linked by other patterns
    "other-waits",  # `tiles` would have completed the hand too
    "pung-from-discard",  # the winning tile came from another player, so its pung is exposed
    "wrong-pair",  # these rules bar the pair in `tiles`
    "not-open-wait",  # it needs a two-sided wait
    "not-on-discard",  # these rules deny it to a self-drawn win
    "not-exposed",  # these rules deny it to a concealed hand
    "has-flowers",  # these rules deny it to a hand with flowers
    "kong-opens-hand",  # under these rules a concealed kong ends concealment
    "not-nine-sided",  # the hand did not wait on all nine ranks
    "other-reading",  # it needs another way of splitting the tiles, which scores no more
    "has-patterns",  # a chicken hand has no other pattern
]


@dataclass(frozen=True, slots=True)
class ScoredPattern:
    key: str
    family: str
    points: int  # for each time that it counts
    count: int
    groups: TileGroups  # the sets or single tiles that earn it
    bonus: bool  # paid, but not counted toward the minimum

    @property
    def name(self) -> str:
        return pattern_name(self.key, self.family)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(tile for group in self.groups for tile in group)


@dataclass(frozen=True, slots=True)
class UncountedPattern:
    key: str
    family: str
    why: Why
    other: str | None
    groups: TileGroups

    @property
    def name(self) -> str:
        return pattern_name(self.key, self.family)

    @property
    def because(self) -> str:
        return why_not_counted(self)


@dataclass(frozen=True, slots=True)
class Breakdown:
    reading: TileGroups
    patterns: tuple[ScoredPattern, ...]
    not_counted: tuple[UncountedPattern, ...]
    other_readings: tuple[TileGroups, ...] = ()


def why_not_counted(
    pattern: UncountedPattern, lang: str = "en", write: TileWriter = write_tiles
) -> str:
    other = pattern.other and pattern_name(pattern.other, pattern.family, lang)
    tiles = " ".join(write(group) for group in pattern.groups)
    return say(f"why.{pattern.why}", lang, other=other, tiles=tiles)


def main_pattern(patterns: Iterable[ScoredPattern]) -> str | None:
    """The key of the dearest that counts toward the minimum."""
    counted = [pattern for pattern in patterns if not pattern.bonus]
    return max(counted, key=lambda pattern: pattern.points).key if counted else None
