"""What the API takes and gives about games, records, drills and rules."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from tingpai.web.hand_models import (
    BotName,
    Choice,
    Ending,
    Event,
    Move,
    Open,
    Position,
    Request,
    RulesName,
    Score,
    SeatName,
    Seed,
    Table,
    Text,
    Tiles,
    Waits,
)


class Verdict(Open):
    seat: SeatName
    kind: str
    played: str
    best: str
    loss: float
    grade: str
    reason: str
    choices: list[Choice]


class NewGame(Request):
    rules: RulesName = "mcr"
    bots: Annotated[list[BotName], Field(min_length=3, max_length=3)] = ["master"] * 3
    match: bool = False
    seat: SeatName = "E"
    seed: Seed | None = None


class Turn(Request):
    revision: int = Field(description="Of the state that this answers. Any other is refused.")


class MoveRequest(Turn):
    move: Annotated[str, Field(max_length=100)]
    coach: bool = False


class GameSummary(BaseModel):
    id: str
    rules: str
    started: str
    match: bool
    hand_number: int
    finished_hands: int
    is_over: bool
    points: int


class GameState(GameSummary, Position):
    revision: int
    can_undo: bool
    changed_seats: bool = Field(description="Whether the players took new seats for this hand.")
    table_points: list[float] = Field(description="By seat, at the end of a match that gives any.")
    ending: Ending | None
    frames: list[Table] = Field(description="The steps from the last state to this one.")
    log: list[Event]
    verdict: Verdict | None = None


class Fault(BaseModel):
    """A file that cannot be used."""

    id: str
    error: str


class RecordSummary(BaseModel):
    id: str
    name: str
    hands: list[dict[str, Any]]
    errors: list[str] = []


class HandReview(Open):
    frames: list[Table] = Field(description="After 0, 1, 2, ... events, with every hand open.")
    ending: Ending | None
    seats: list[dict[str, Any]]
    decisions: list[Verdict]


class Exercise(BaseModel):
    kind: Literal["discard", "waits", "score"]
    rules: str
    seat: SeatName
    round: SeatName
    position: Position | None = None
    hand: Tiles | None = None
    self_drawn: bool = False
    unit: str = ""
    also: list[str] = []
    kinds: list[str] = Field([], description="The tiles to choose from.")
    mistake: str | None = Field(None, description="Its key, which holds when other hands end.")
    next_mistake: str | None = None


class Attempt(Request):
    answer: Text | None = Field(description="A move, tiles or a total; null to give up.")


class Marking(BaseModel):
    right: bool
    verdict: Verdict | None = None
    first_played: Move | None = None
    waits: Waits | None = None
    standing: str | None = None
    score: Score | None = None


class RuleSet(Open):
    name: str
    description: str
    family: str
    minimum: int


_Word = Annotated[str, Field(max_length=100)]
Setting = bool | int | _Word | Annotated[list[int | _Word], Field(max_length=100)]


class HouseRules(Request):
    name: Annotated[str, Field(min_length=1, max_length=60)]
    extends: RulesName
    changes: Annotated[dict[str, Setting], Field(max_length=300)] = Field(
        description="By dotted key of a rule file, such as `minimum` or `patterns.all_pungs`."
    )
    replace: bool = Field(
        default=True, description="If false, a name that is taken is refused with 409."
    )
    renames: RulesName | None = Field(
        default=None, description="House rules that these take the place of."
    )


class Census(Open):
    tiles: int
    hands: int
    gates: dict[str, dict[str, float]]
