"""What `waits` and `advise` answer, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tingpai.advice.facts import Bar, Risk, Target
from tingpai.advice.facts import TilesLeft as TilesLeft
from tingpai.advice.reasons import PlainChoice as PlainChoice  # older pickles look for it here
from tingpai.advice.reasons import Reason
from tingpai.hand import Hand
from tingpai.pickling import may_grow
from tingpai.rules.actions import Action, ActionKind
from tingpai.tiles import Meld, Seat, Tile


@may_grow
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


@may_grow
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
class Clue:
    kind: str
    count: int = 0  # of melds, or of discards of some sort
    among: int = 0  # discards
    tile: Tile | None = None


@dataclass(frozen=True, slots=True)
class Read:
    """What an opponent may be building."""

    kind: str
    suit: str  # of a flush or a run, and else empty
    chance: float  # that it wins with this, if it wins at all
    clues: tuple[Clue, ...]
    total: int  # of a usual win of this kind
    cost: int  # of dealing in to that


@may_grow
@dataclass(frozen=True, slots=True)
class Opponent:
    seat: Seat
    ready: float  # the chance that some tile would give it a legal win
    deal_in: Mapping[Tile, float]  # the chance that it would win on each discard
    cost: Mapping[Tile, float]
    reads: tuple[Read, ...] = ()  # the likeliest first
    safest: tuple[Tile, ...] = ()  # of the viewer's own tiles, against this one


@dataclass(frozen=True, slots=True)
class Threats:
    opponents: tuple[Opponent, ...]  # right, across and left
    risks: Mapping[Tile, Risk]
    in_wall: Mapping[Tile, float]  # the copies that are expected to be in nobody's hand


@may_grow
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
    level: bool = False  # with the best, for all that the judge can tell; they share their points

    @property
    def action(self) -> ActionKind:
        return self.move.kind

    @property
    def meld(self) -> Meld | None:
        return self.move.meld


class Standings(NamedTuple):
    scores: tuple[int, ...]  # by seat, before this hand
    hands_left: int  # after it


class Need(NamedTuple):
    """The least total that puts the player at this rank or higher, for each way to win."""

    rank: int
    totals: dict[Seat | None, int]  # by discarder; None is a self-draw


class RankAdvice(NamedTuple):
    rank: int
    hands_left: int
    needs: tuple[Need, ...]  # the nearest rank first
    drops: dict[Seat, int]  # the least total with which each opponent costs a rank, if dealt in to
    choice: Choice  # the best for table points; its plans are those that reach the `aim`
    aim: int | None  # the total to play for, where the usual plan would fall short
