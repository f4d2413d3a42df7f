"""A score sheet as it is stored: four names, and what was entered. All else follows from those.

Players are numbered 0 to 3 by their seats in the first hand, so an entry keeps its meaning when an
earlier one is corrected and the deal falls otherwise.
"""

from __future__ import annotations

import secrets
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tingpai.club.stored import Name, Stored, Title, Value, check_distinct
from tingpai.errors import TingpaiError
from tingpai.rules.checks import MAX_VALUE

MAX_ENTRIES = 1000

Player = Annotated[int, Field(ge=0, le=3)]
Points = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Stake = Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=4)]
EntryId = Annotated[str, Field(pattern="^[0-9A-Za-z-]{1,40}$")]
FoulKind = Literal["false_win", "false_win_not_ready", "illegal_move", "forfeit"]
Luck = Literal[
    "last-copy",
    "last-tile",
    "kong-tile",
    "first-turn",
    "flower-tile",
    "second-kong",
    "declared",
    "ready-from-deal",
    "ready-from-first-discard",
    "after-kong",
]


class EnteredWin(Value):
    """By one of `total`, `patterns` (keys with their counts) and `hand` (with its flowers)."""

    player: Player
    total: Annotated[int, Field(ge=0, le=MAX_VALUE)] | Literal["limit"] | None = None
    patterns: Annotated[dict[str, int], Field(max_length=128)] | None = None
    hand: Annotated[str, Field(max_length=300)] | None = None
    luck: Annotated[list[Luck], Field(max_length=10)] = []
    concealed: bool = False
    liable: Player | None = None


class Entry(Value):
    """A `win` has `wins`, and a `discarder` unless it is self-drawn. A `foul` has a `player` and
    costs what the rules say. An `adjustment` moves any `points`: a penalty, or a whole result.

    Where the rules pay for them, a `kong` has a `player`, and a `discarder` if it was claimed;
    and a `draw` has those who are ready as its `wins`, each with its dearest win."""

    kind: Literal["win", "draw", "foul", "adjustment", "kong"]
    id: EntryId = Field(default_factory=lambda: secrets.token_hex(6))
    wins: Annotated[list[EnteredWin], Field(max_length=4)] = []
    discarder: Player | None = None
    player: Player | None = None
    foul: FoulKind = "false_win"
    points: Annotated[list[Points], Field(min_length=4, max_length=4)] = [0, 0, 0, 0]
    note: Title = ""
    added: bool = False  # of a kong: to a pung, with the tile just drawn


class Sheet(Stored):
    format: str = "tingpai-sheet 1"
    players: Annotated[list[Name], Field(min_length=4, max_length=4)]
    stake: Stake = Decimal(0)  # the money for a point
    stopped: bool = False  # before the match's own end, as when time is up
    revision: int = 0
    entries: Annotated[list[Entry], Field(max_length=MAX_ENTRIES)] = []
    struck_out: list[Entry] = []  # what was corrected or removed

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_distinct(self.players)
        return self

    def check_place(self, place: int, inserts: bool) -> None:
        if not 0 <= place < len(self.entries) + inserts:
            raise TingpaiError(
                "there is no entry {number}: the sheet has {count}",
                number=max(place + 1, 1),
                count=len(self.entries),
            )

    def put(self, entry: Entry | None, place: int, inserts: bool = False) -> None:
        """Add an entry at a place from 0, or correct the one there; None removes it."""
        if inserts and len(self.entries) == MAX_ENTRIES:
            raise TingpaiError("a sheet holds at most {most:,} entries", most=MAX_ENTRIES)
        self.check_place(place, inserts)
        replaced = slice(place, place + (not inserts))
        self.struck_out = (self.struck_out + self.entries[replaced])[-MAX_ENTRIES:]
        self.entries[replaced] = [entry] if entry else []
        self.revision += 1
