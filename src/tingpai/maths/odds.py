"""The chance of drawing a winning tile, where every unseen tile is equally likely to come next."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from fractions import Fraction
from math import comb
from numbers import Integral

from tingpai.errors import TingpaiError
from tingpai.messages import Message
from tingpai.tiles import COPIES, FLOWER_COUNT, KINDS, SEATS

MOST_TILES = COPIES * KINDS + FLOWER_COUNT
_OPPONENTS = len(SEATS) - 1


@dataclass(frozen=True, slots=True)
class DrawOdds:
    """`draws` of a player's own draws, from `unseen` tiles of which `outs` win when drawn.

    `self_draw_only` of the outs do not win as a discard. `discard_only` further tiles win only as
    a discard. Both matter to `upper_bound` alone.
    """

    outs: int
    unseen: int
    draws: int
    self_draw_only: int = 0
    discard_only: int = 0

    def __post_init__(self) -> None:
        for entry in fields(self):
            # NumPy's integers would overflow in the exact sums.
            value = getattr(self, entry.name)
            if not isinstance(value, int) and isinstance(value, Integral):
                object.__setattr__(self, entry.name, int(value))
        _check(Message("the unseen tiles"), self.unseen, 1, MOST_TILES, Message("a whole set"))
        _check(Message("the outs"), self.outs, 0, self.unseen, Message("the unseen tiles"))
        _check(Message("the draws"), self.draws, 0, self.unseen, Message("the unseen tiles"))
        _check(
            Message("the self-draw-only outs"),
            self.self_draw_only,
            0,
            self.outs,
            Message("the outs"),
        )
        others = self.unseen - self.outs
        _check(
            Message("the discard-only outs"),
            self.discard_only,
            0,
            others,
            Message("the other unseen tiles"),
        )

    @property
    def discard_outs(self) -> int:
        return self.outs - self.self_draw_only + self.discard_only

    @property
    def probability(self) -> Fraction:
        """The chance that at least one draw wins."""
        return 1 - _all_miss(self.outs, self.unseen, self.draws)

    @property
    def with_replacement(self) -> Fraction:
        """The quick estimate, in which each tile goes back after it is drawn."""
        return 1 - (1 - Fraction(self.outs, self.unseen)) ** self.draws

    @property
    def expected_draw(self) -> Fraction | None:
        """The mean place of the first out, if drawing went on until it came. None with no outs."""
        return Fraction(self.unseen + 1, self.outs + 1) if self.outs else None

    @property
    def upper_bound(self) -> Fraction:
        """The chance of a win if each opponent also discards a random unseen tile every turn."""
        rest = self.unseen - self.draws
        discards = min(_OPPONENTS * self.draws, rest)
        blanks = self.unseen - self.outs - self.discard_only
        # A discard-only out that the player draws is one fewer for the opponents to discard.
        miss = Fraction()
        for drawn in range(min(self.discard_only, self.draws) + 1):
            if ways := comb(self.discard_only, drawn) * comb(blanks, self.draws - drawn):
                no_discard = _all_miss(self.discard_outs - drawn, rest, discards)
                miss += Fraction(ways, comb(self.unseen, self.draws)) * no_discard
        return 1 - miss

    def curve(self) -> list[DrawOdds]:
        """The same odds after each draw, from the first."""
        return [replace(self, draws=draws) for draws in range(1, self.draws + 1)]


def _all_miss(outs: int, unseen: int, draws: int) -> Fraction:
    return Fraction(comb(unseen - outs, draws), comb(unseen, draws))


def _check(name: str, value: int, least: int, most: int, limit: str) -> None:
    if type(value) is not int or not least <= value <= most:
        raise TingpaiError(
            "{name} must number from {least} to {most} ({limit}), not {value!r}",
            name=name,
            least=least,
            most=most,
            limit=limit,
            value=value,
        )
