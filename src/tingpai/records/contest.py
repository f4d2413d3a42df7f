"""What the formats of Botzone and its contests share: tile codes, moves, fan names and limits."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.files import well_formed
from tingpai.locales.names import pattern_name
from tingpai.messages import English, Message
from tingpai.notation import write_tiles
from tingpai.records.drafts import Draft, quoted
from tingpai.rules.actions import ACTIONS, WIN, Action, ActionKind
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.table.game import Game
from tingpai.table.record import Event, EventKind, FoulKind, Record, Result
from tingpai.table.replay import replay
from tingpai.tiles import SEATS, TILES, Seat, Tile

CODES = tuple(write_tiles([tile], "botzone") for tile in TILES)

_TILES = dict(zip(CODES, TILES, strict=True))
_SEATS = {str(int(seat)): seat for seat in SEATS}
_WORD = re.compile(r"""[^\s,;|'"‘’“”\[\]\x1a]+""")
_SITE_NAMES = {"closed_wait": "嵌张"}
_LONGEST_LINE = 2000


def words_of(text: str) -> list[str]:
    """The words of a line, whatever a spreadsheet or an editor has put between them."""
    return _WORD.findall(text) if len(text) <= _LONGEST_LINE else [text]


def read_tile(code: str) -> Tile:
    tile = _TILES.get(code) or _TILES.get(code.upper())
    if tile is None:
        raise TingpaiError("{code} is not a tile", code=quoted(code))
    return tile


def read_seat(number: object) -> Seat:
    seat = (
        _SEATS.get(str(number).removesuffix(".0"))
        if isinstance(number, str | int | float)
        else None
    )
    if seat is None:
        raise TingpaiError("{number} is not a seat or wind from 0 to 3", number=quoted(number))
    return seat


def read_number(value: object) -> int:
    if type(value) not in (str, int, float) or not re.fullmatch(r"[-+]?\d{1,9}(\.0*)?", str(value)):
        raise TingpaiError("{value} is not a whole number", value=quoted(value))
    return int(float(str(value)))


def verb_of(action: Action) -> str:
    """`discard`, `chow`, `added kong` and so on."""
    return action.text.rpartition(" ")[0] if action.kind is ActionKind.KONG else action.kind


def named_tile(action: Action) -> Tile | None:
    """The tile that these formats name an action by: for a chow, the middle one."""
    return action.meld.tiles[1] if action.meld else action.tile


_ACTIONS = {(verb_of(action), named_tile(action), action.tile): action for action in ACTIONS}


@cache
def event_of(kind: EventKind, seat: Seat, tile: Tile | None, action: Action | None) -> Event:
    return Event(kind, seat, tile, action)


class Moves:
    """The events of one hand as a reader finds them, each with its line."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.lines: list[int] = []
        self.line = 0  # where the reader is
        self.tile: Tile | None = None  # the last one drawn, discarded or added to a pung
        self.giver = Seat.E  # who did that
        self.just_drawn = False
        self._winner: Seat | None = None

    def _add(self, event: Event) -> None:
        self.events.append(event)
        self.lines.append(self.line)

    def draw(self, seat: Seat, tile: Tile) -> None:
        self._add(event_of(EventKind.DRAW, seat, tile, None))
        self.tile, self.giver, self.just_drawn = tile, seat, True

    def flower(self, seat: Seat, tile: Tile, kind: EventKind = EventKind.FLOWER) -> None:
        self._add(event_of(kind, seat, tile, None))

    def foul(self, seat: Seat, kind: FoulKind, cause: str) -> None:
        self._add(Event(EventKind.FOUL, seat, foul=kind, cause=well_formed(cause)))

    def act(self, seat: Seat, verb: str, tile: Tile | None) -> None:
        action = self._action(verb, tile)
        if action is None:
            given = CODES[tile] if tile else Message("no tile")
            if self.tile and verb in ("chow", "win"):
                raise TingpaiError(
                    "{given} makes no {verb} on {tile}",
                    given=given,
                    verb=English(verb),
                    tile=CODES[self.tile],
                )
            raise TingpaiError("{given} makes no {verb}", given=given, verb=English(verb))
        self._add(event_of(EventKind.ACTION, seat, None, action))
        if action is WIN:
            self._winner = self._winner or seat
        else:
            self.tile, self.giver, self.just_drawn = action.tile, seat, False

    def overrule(self, seat: Seat, verb: str, tile: Tile | None) -> None:
        """A claim that lost to the next action. Botzone does not check these."""
        if action := self._action(verb, tile or self.tile):
            self._add(event_of(EventKind.OVERRULED, seat, None, action))

    def _action(self, verb: str, tile: Tile | None) -> Action | None:
        if verb == "win":
            return WIN if tile in (None, self.tile) else None
        return _ACTIONS.get((verb, tile, self.tile if verb == "chow" else tile))

    def win(self, total: int, scores: tuple[int, ...]) -> Result:
        if self._winner is None:
            raise TingpaiError("the record scores a win, but nobody has declared one")
        discarder = None if self.giver is self._winner else self.giver
        return Result("win", scores, self._winner, total, discarder)

    def draft(self, opening: Record, result: Result | None, line: int) -> Draft:
        return Draft(replace(opening, events=tuple(self.events), result=result), line, self.lines)


def labels_of(record: Record) -> dict[str, object]:
    """What these formats have no field for. It goes where other programs do not look."""
    labels = {"name": record.name, "players": record.players, "streak": record.streak}
    return {key: value for key, value in labels.items() if value}


def with_labels(record: Record, labels: Mapping[str, Any]) -> Record:
    name, players, streak = (labels.get(key) for key in ("name", "players", "streak"))
    names_all = isinstance(players, list) and [type(p) for p in players] == [str] * len(SEATS)
    return replace(
        record,
        name=well_formed(name) if isinstance(name, str) else record.name,
        players=tuple(map(well_formed, players)) if players and names_all else record.players,
        streak=streak if type(streak) is int else record.streak,
    )


@lru_cache(maxsize=32)
def _is_botzone(rules: Rules) -> bool:
    implied = load_rules("botzone")
    return replace(rules, name=implied.name) == implied


def judge_for(format: str, record: Record) -> Game:
    """The game at the end of a record that a contest format can hold."""
    if not _is_botzone(record.rules):
        raise TingpaiError(
            "{format} holds only hands under the botzone rules, not {name}",
            format=format,
            name=quoted(record.rules.name),
        )
    only_a_foul = [event.kind for event in record.events] == [EventKind.FOUL]
    hidden = [None in tiles for tiles in record.deal]
    if any(hidden) and not (only_a_foul and all(hidden)):
        raise TingpaiError(
            "{format} cannot hold a hand whose tiles are not all known", format=format
        )
    game = replay(record)
    if game.result != record.result:
        raise TingpaiError(
            "{format} lists the fans behind a result, and the engine finds another result than "
            "the record states",
            format=format,
        )
    return game


def fans_of(win: Score) -> list[tuple[str, int, int]]:
    """Each fan's name on the site, its count and its value, in the order of the rule book."""
    order = list(load_rules("botzone").patterns)
    return [
        (_SITE_NAMES.get(fan.key) or pattern_name(fan.key, fan.family, "zh"), fan.count, fan.points)
        for fan in sorted(win.patterns, key=lambda fan: order.index(fan.key))
    ]
