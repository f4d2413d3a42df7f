"""What is known of one choice: its figures, its plans, its risk."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tingpai.locales.names import amount, pattern_name
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter
from tingpai.pickling import may_grow
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.breakdown import TileGroups
from tingpai.tiles import Seat, Tile

TilesLeft = Mapping[Tile, int]  # each kind, in order, with its unseen copies


class Earned(NamedTuple):
    key: str
    count: int  # type: ignore[assignment]
    points: int  # each


@may_grow
@dataclass(frozen=True, slots=True)
class Target:
    """The legal wins in reach that share a main pattern, shown by the likeliest of them."""

    key: str | None  # None for a win with no pattern, where the minimum is 0
    family: str
    share: float  # of all the weight in reach
    total: int  # of the example, finished in its likeliest legal way
    missing: tuple[Tile, ...]
    spare: tuple[Tile, ...]  # held now, and not in the example
    groups: TileGroups
    patterns: tuple[Earned, ...] = ()  # behind the total, the dearest first

    @property
    def name(self) -> str | None:
        return pattern_name(self.key, self.family) if self.key else None


@dataclass(frozen=True, slots=True)
class Bar:
    """Why a ready hand may not win on `tiles`: on a discard, or after a passed win at all."""

    why: Literal["own-discard", "passed-win"]
    tiles: tuple[Tile, ...]
    discarded: tuple[Tile, ...] = ()  # the waits among the player's own discards


@dataclass(frozen=True, slots=True)
class Risk:
    """Of discarding a tile now."""

    tile: Tile
    chance: float  # that somebody wins on it
    cost: float  # in points, if so
    seat: Seat  # who is likeliest to


@dataclass(slots=True)
class Draft:
    """A choice before it has a reason."""

    score: float
    move: Action
    tile: Tile | None
    then_discard: Tile | None
    shanten: int
    legal_shanten: int | None
    useful: TilesLeft
    legal_useful: TilesLeft | None
    win_chance: float
    expected_points: float
    targets: tuple[Target, ...]
    aims: tuple[Target, ...] = ()  # the targets whose pattern depends on the choice
    total: int = 0  # of a win
    self_draw_only: bool = False
    risk: Risk | None = None
    # Where `score` is master's: the same without the risk, and the search's own.
    score_if_safe: float | None = None
    own_score: float | None = None
    level: bool = False

    @property
    def discard(self) -> Tile | None:
        """With the choice, or after it."""
        is_discard = self.move.kind in (ActionKind.DISCARD, ActionKind.DECLARE)
        return self.tile if is_discard else self.then_discard


def target_name(target: Target, lang: str = "en") -> str:
    if target.key is None:
        return say("target.no-pattern", lang)
    return pattern_name(target.key, target.family, lang)


def sum_text(target: Target, lang: str) -> str:
    return patterns_text(target.patterns, target.total, target.family, lang)


def patterns_text(patterns: Sequence[Earned], total: int, family: str, lang: str) -> str:
    """As in `Mixed Straight 8 + All Chows 2 = 10 fan`."""
    worth = amount(total, family, lang)
    parts = [
        f"{pattern_name(key, family, lang)} {points}" + f"×{count}" * (count > 1)
        for key, count, points in patterns
    ]
    is_capped = sum(count * points for _, count, points in patterns) > total
    key = "target.capped-sum" if is_capped else "target.sum"
    return say(key, lang, parts=" + ".join(parts), total=worth) if parts else worth


def useful_toward(targets: Sequence[Target], legal_shanten: int | None) -> Target | None:
    """The plan that the useful tiles serve, where a farther one leads."""
    nearest = [each for each in targets if len(each.missing) - 1 == legal_shanten]
    is_led_from_afar = nearest and len(targets[0].missing) > len(nearest[0].missing)
    return nearest[0] if is_led_from_afar else None


def spaced(tiles: Iterable[Tile], write: TileWriter) -> str:
    return " ".join(write([tile]) for tile in tiles)
