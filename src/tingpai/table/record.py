"""A hand as plain data: the deal, what happened, and how it ended."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from tingpai.pickling import may_grow
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.tiles import Seat, Tile

# A tile is None where it is not known: hidden from a view, or a flower given only as a count.
MaybeTiles = tuple[Tile | None, ...]


class EventKind(StrEnum):
    DRAW = "draw"
    FLOWER = "flower"  # a flower is shown, in a record perhaps turns later; a replacement follows
    FLOWER_DISCARD = "flower-discard"  # it is discarded instead, which only records do
    ACTION = "action"  # any but a pass, which is never an event
    OVERRULED = "overruled"  # a claim that lost to the next action
    UNSEEN_KONG = "unseen-kong"  # another player's concealed kong, in a view
    FOUL = "foul"
    EXCHANGE = "exchange"  # its seat receives East's tiles, and so on round; the gifts follow


class FoulKind(StrEnum):
    FALSE_WIN = "false-win"
    FALSE_WIN_NOT_READY = "false-win-not-ready"
    ILLEGAL_MOVE = "illegal-move"
    FORFEIT = "forfeit"  # a program crashed or ran out of time


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    seat: Seat
    tile: Tile | None = None  # of a draw or a flower
    action: Action | None = None
    foul: FoulKind | None = None
    cause: str = ""  # of a foul

    def __str__(self) -> str:
        if self.kind is EventKind.ACTION:
            return f"{self.seat} {self.action}"
        detail = self.tile or self.action or self.foul
        return f"{self.seat} {self.kind}" + (f" {detail}" if detail else "")


class PaymentKind(StrEnum):
    WIN = "win"
    CLAIMED_KONG = "claimed-kong"
    CONCEALED_KONG = "concealed-kong"
    ADDED_KONG = "added-kong"
    KONG_DEALT_IN = "kong-dealt-in"  # this and the next two return what a kong earned
    KONG_NOT_READY = "kong-not-ready"
    KONG_FOULED = "kong-fouled"
    NOT_READY = "not-ready"
    FOUL = "foul"


@dataclass(frozen=True, slots=True)
class Payment:
    kind: PaymentKind
    payer: Seat
    payee: Seat | None  # None for a penalty that nobody receives
    points: int


@dataclass(frozen=True, slots=True)
class Result:
    """How a hand ended. Of several winners, this names the first."""

    kind: Literal["win", "draw", "foul"]
    scores: tuple[int, ...]  # by seat, penalties included
    winner: Seat | None = None
    total: int | None = None
    discarder: Seat | None = None  # None for a self-draw
    offender: Seat | None = None


@may_grow
@dataclass(frozen=True, slots=True)
class Record:
    """Each seat is dealt a waiting hand, its flowers replaced; East's first draw is an event."""

    rules: Rules
    round: Seat
    deal: tuple[MaybeTiles, ...]
    flowers: tuple[MaybeTiles, ...] = ((), (), (), ())
    events: tuple[Event, ...] = ()
    result: Result | None = None  # as its source states it; None for a hand that is not over
    streak: int = 0
    players: tuple[str, ...] = ()  # by seat, where known
    name: str = ""
    date: str = ""  # when it was played, in ISO 8601, where known


def kept_flowers(events: Sequence[Event], seat: Seat) -> list[Tile]:
    """Those that a seat is known to have drawn, and has neither shown nor discarded."""
    own = [event for event in events if event.seat == seat]
    gone = {event.tile for event in own if event.kind is not EventKind.DRAW}
    return [e.tile for e in own if e.tile and e.tile.is_flower and e.tile not in gone]


def check_record(value: object) -> None:
    if not isinstance(value, Record):
        raise TypeError(f"expected a Record, such as `game.record`, not {type(value).__name__}")
