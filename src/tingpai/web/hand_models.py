"""What the API takes and gives about hands and tables. Tiles and seats are in the written form."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Language = Literal["en", "zh-Hans", "zh-Hant"]
SeatName = Literal["E", "S", "W", "N"]
BotName = Literal["random", "efficiency", "dfs", "resnet", "search", "master"]
Text = Annotated[str, Field(max_length=2000)]
RulesName = Annotated[str, Field(max_length=100, description="A preset, or saved house rules.")]
Sides = Annotated[str, Field(max_length=100, description="The opponents that have declared ready.")]
Seed = Annotated[int, Field(ge=0, lt=1 << 53)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Open(BaseModel):
    """It has the further keys that the manual lists for the command's JSON."""

    model_config = ConfigDict(extra="allow")


class Refusal(BaseModel):
    error: str


class HandQuestion(Request):
    hand: Text
    rules: RulesName = "mcr"
    seat: SeatName | None = None
    round: SeatName | None = None
    flowers: Text | Annotated[int, Field(ge=0, le=8)] | None = None
    notation: Text | None = None


class WaitsRequest(HandQuestion):
    seen: Text = ""


class PositionRequest(WaitsRequest):
    draws: Annotated[int, Field(ge=0, le=100)] | None = None
    offer: Text | None = None
    from_: Literal["left", "across", "right"] = Field("left", alias="from")
    streak: Annotated[int, Field(ge=0, le=100)] = 0
    right: Text = ""
    across: Text = ""
    left: Text = ""
    discards: Text = ""


class AdviceRequest(PositionRequest):
    declared: Sides = ""
    bot: Literal["master", "search"] | None = None


class ScoreRequest(HandQuestion):
    win: Text | None = None
    self_drawn: bool = False
    last_copy: bool = False
    last_tile: bool = False
    kong_tile: bool = False
    flower_tile: bool = False
    second_kong: bool = False
    first_turn: bool = False
    declared: bool = False
    ready_from_deal: bool = False
    ready_from_first_discard: bool = False
    discarder: SeatName | None = None
    streak: Annotated[int, Field(ge=0, le=100)] = 0


class AnalysisRequest(PositionRequest, ScoreRequest):
    declared_by: Sides = ""


class Meld(BaseModel):
    tiles: list[str] = Field(description="Empty for another player's concealed kong.")
    concealed: bool
    text: str


class Tiles(BaseModel):
    melds: list[Meld]
    tiles: list[str]
    flowers: list[str]


class Note(BaseModel):
    """One fact about who pays what."""

    kind: str
    seats: list[SeatName]
    points: int
    text: str


class Score(Open):
    hand: str
    total: int
    legal: bool
    patterns: list[dict[str, Any]]
    not_counted: list[dict[str, Any]]
    payments: list[int]
    notes: list[Note]


class Waits(Open):
    hand: str
    shanten: int
    legal_shanten: int | None
    useful: list[str]
    ready: bool
    wait_type: str | None
    waits: list[dict[str, Any]]


class Choice(Open):
    action: str
    tile: str | None
    move: str
    win_chance: float
    expected_points: float
    risk: float | None
    targets: list[dict[str, Any]]
    reason: str


class Advice(Open):
    hand: str
    choices: list[Choice]


class Odds(Open):
    outs: int
    unseen: int
    curve: list[dict[str, float]]


class Analysis(BaseModel):
    """All that can be said of a position. What does not apply is null."""

    read: dict[str, Tiles | None] = Field(description="Each field of tiles, as it was understood.")
    may_declare: bool = Field(description="Whether the rules have a ready declaration.")
    hand_size: int = Field(description="The tiles of a waiting hand under the rules.")
    may_chow: bool = Field(description="Whether the rules let a chow be melded.")
    tiles: list[str] = Field(description="The kinds of tile that the rules have, with flowers.")
    written: dict[str, SeatName | bool | int] = Field(
        {}, description="The options that the hand's own text sets."
    )
    last_copy_seen: bool = Field(
        False, description="Whether three of the winning tile are on show."
    )
    error: str | None = None
    standing: str | None = None
    score: Score | None = None
    waits: Waits | None = None
    advice: Advice | None = None
    odds: Odds | None = Field(None, description="Of the hand, or of what its best discard leaves.")
    odds_after: str | None = None


class Player(BaseModel):
    seat: SeatName
    name: str
    score: int
    melds: list[Meld]
    discards: list[str]
    flowers: list[str | None]
    loose: int
    tiles: list[str] | None = Field(description="Null where they are hidden.")
    declared: bool


class Event(BaseModel):
    seat: SeatName
    kind: str
    tiles: list[str]
    text: str


class Table(BaseModel):
    round: SeatName
    streak: int
    wall: int
    players: list[Player] = Field(description="From East to North.")
    last: Event | None
    turn: SeatName | None = None
    drawn: str | None = None
    you: SeatName | None = None
    near_win: str | None = Field(None, description="Why a complete hand is no win.")


class Move(BaseModel):
    move: str
    kind: str
    tile: str | None
    tiles: list[str]


class Position(BaseModel):
    """A seat's view, and what it may do."""

    seat: SeatName
    table: Table
    offer: str | None
    moves: list[Move]


class Ending(BaseModel):
    kind: Literal["win", "draw", "foul"]
    text: str
    scores: list[int]
    wins: list[Score]
    hands: list[Tiles] = Field(description="Of the winners.")
    notes: list[Note] = Field(description="Of the hand as a whole. Each win has its own.")
