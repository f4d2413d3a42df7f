"""What `waits` and `advise` answer, as plain data. `tingpai.locales` puts reasons into words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tingpai.hand import Hand
from tingpai.locales.names import pattern_name
from tingpai.locales.reasons import reason_text
from tingpai.rules.actions import Action, ActionKind
from tingpai.rules.breakdown import TileGroups
from tingpai.tiles import Meld, Seat, Tile

TilesLeft = Mapping[Tile, int]  # each kind, in order, with its unseen copies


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

    @property
    def name(self) -> str | None:
        return pattern_name(self.key, self.family) if self.key else None


@dataclass(frozen=True, slots=True)
class Wait:
    """A tile that completes the hand by shape. The totals are None for a short hand."""

    tile: Tile
    left: int
    discard_total: int | None
    self_draw_total: int | None
    legal_on_discard: bool
    legal_self_drawn: bool
    # The parts of the totals that count toward the minimum.
    discard_basic: int | None = None
    self_draw_basic: int | None = None
    barred: bool = False  # enough on a discard, but the player's own discard forbids that win


@dataclass(frozen=True, slots=True)
class Bar:
    """Why a ready hand may not win on `tiles`: on a discard, or after a passed win at all."""

    why: Literal["own-discard", "passed-win"]
    tiles: tuple[Tile, ...]
    discarded: tuple[Tile, ...] = ()  # the waits among the player's own discards


@dataclass(frozen=True, slots=True)
class Waits:
    """Where a hand stands. Before a discard, `discards` has the same for each one, best first."""

    hand: Hand
    shanten: int
    legal_shanten: int | None  # None if no legal win is left, or if `needs_melds`
    needs_melds: bool  # a short hand, which cannot be scored
    useful: TilesLeft  # the tiles that lower the shanten
    legal_useful: TilesLeft  # those that lower the legal shanten
    ready: bool  # some unseen tile makes a legal win
    wait_type: str | None
    wait_shape: tuple[Tile, ...]  # the tiles that form the wait
    waits: tuple[Wait, ...]
    mends: tuple[Target, ...]  # the nearest legal wins, where the hand waits but is not ready
    discards: Mapping[Tile, Waits]
    bar: Bar | None = None


@dataclass(frozen=True, slots=True)
class Risk:
    """Of discarding a tile now."""

    tile: Tile
    chance: float  # that somebody wins on it
    cost: float  # in points, if so
    seat: Seat  # who is likeliest to


@dataclass(frozen=True, slots=True)
class Opponent:
    seat: Seat
    ready: float  # the chance that some tile would give it a legal win
    deal_in: Mapping[Tile, float]  # the chance that it would win on each discard
    cost: Mapping[Tile, float]


@dataclass(frozen=True, slots=True)
class Threats:
    opponents: tuple[Opponent, ...]  # right, across and left
    risks: Mapping[Tile, Risk]
    in_wall: Mapping[Tile, float]  # the copies that are expected to be in nobody's hand


ReasonKind = Literal[
    # For the best choice.
    "win",  # `total`
    "ready",  # waits legally on `tiles`, `outs` of them unseen
    "ready-self-draw",  # the same, but only a self-draw reaches the minimum
    "ready-barred",  # the same, but for a `bar`
    "most-ways",  # keeps the most legal wins, led by `target`; `outs` tiles bring one closer
    "worth-more",  # another choice wins more often, but `target` pays more
    "claim-advances",  # the claim makes a win likelier; its meld is part of `target`, if any
    "pass-keeps",  # claiming would cost more ways to win than it gains; `target` leads
    "kong-is-free",  # the kong costs little, and draws a tile
    "declare",  # a ready hand on `tiles` earns the declaration's bonus
    "safer",  # a discard that suits the hand better runs `risk`
    "more-room",  # others keep more of the nearest wins, but this has more ways to improve
    # For the others. `ratio` is their win chance over the best choice's.
    "as-good",  # within a few percent of the best
    "slower",  # the legal shanten is higher
    "fewer-ways",  # as near, with fewer legal wins; `target`, if any, is a main one given up
    "pays-less",  # wins as often or more, for less
    "dangerous",  # most of what it loses is its `risk`
    "less-room",  # keeps the nearest wins as well as the best does, but has fewer ways to improve
    "gives-up-win",  # declines a legal win of `total`
    # For any.
    "no-legal-win",  # none can be reached
    "no-time",  # too few draws are left
]


@dataclass(frozen=True, slots=True)
class PlainChoice:
    """What lowest shanten and most useful tiles would do instead, and what that leads to."""

    action: Action
    shanten: int
    outs: int
    legal_shanten: int | None
    win_chance: float


@dataclass(frozen=True, slots=True)
class Reason:
    kind: ReasonKind
    family: str
    target: Target | None = None
    tiles: tuple[Tile, ...] = ()
    outs: int | None = None  # None where they could not be counted
    total: int = 0
    ratio: float = 1.0
    plain: PlainChoice | None = None  # on the best choice, where plain efficiency differs
    risk: Risk | None = None
    bar: Bar | None = None  # on the ready hand that the choice leaves

    def text(self, lang: str = "en") -> str:
        """The reason as one line, in en, zh-Hans or zh-Hant."""
        return reason_text(self, lang)

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True, slots=True)
class Choice:
    """One thing that the player can do. The figures are for the hand that it leaves."""

    move: Action  # as `Game.play` takes it
    tile: Tile | None  # discarded, claimed, made a kong or won on; None for a pass
    then_discard: Tile | None  # after a chow or pung
    shanten: int
    legal_shanten: int | None
    useful: TilesLeft
    legal_useful: TilesLeft | None  # None for a lesser choice that steps back to 3 shanten or more
    win_chance: float
    expected_points: float
    targets: tuple[Target, ...]  # the main ones, largest share first
    reason: Reason
    risk: Risk | None = None  # of its discard, where the opponents have been read

    @property
    def action(self) -> ActionKind:
        return self.move.kind

    @property
    def meld(self) -> Meld | None:
        return self.move.meld
