"""What the records of sites where people play share: hands within JSON, and a deal with flowers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tingpai.errors import TingpaiError
from tingpai.files import well_formed
from tingpai.messages import Message, message_of
from tingpai.records.contest import Moves, event_of, read_number
from tingpai.records.drafts import MAX_HAND_LINES, Draft, Line, RecordError, quoted
from tingpai.records.json_objects import Broken, Found, ObjectScanner
from tingpai.rules.loading import load_rules
from tingpai.rules.model import Rules
from tingpai.rules.settings import Penalty
from tingpai.table.record import EventKind, Record, Result
from tingpai.tiles import SEATS, Seat, Tile

Json = dict[str, Any]
HandReader = Callable[[Rules | None], Draft]

_DEEPEST_WRAPPER = 5
_DEALT = 13


def continues(text: str) -> bool:
    """Any line of indented JSON."""
    return text[0] in '[]{}"-0123456789' or text.startswith(("true", "false", "null"))


def read_objects(
    lines: Iterable[Line],
    rules: Rules | None,
    hands_of: Callable[[Json], list[HandReader] | None],
) -> Iterator[Draft | RecordError]:
    """`hands_of` gives None for an object that is not its own, which is then looked into."""

    def readers(value: object, depth: int) -> Iterator[HandReader]:
        found = hands_of(value) if isinstance(value, dict) else None
        if found is not None:
            yield from found
        elif isinstance(value, dict | list) and depth < _DEEPEST_WRAPPER:
            for inner in value.values() if isinstance(value, dict) else value:
                yield from readers(inner, depth + 1)

    for item in ObjectScanner(lines):
        if isinstance(item, Broken):
            yield RecordError(item.problem, item.line)
        elif isinstance(item, Found):
            for number, read in enumerate(readers(item.value, 0), 1):
                place = Message("hand {number}", number=number)
                try:
                    draft = read(rules)
                except TingpaiError as error:
                    problem = Message("{place}: {problem}", place=place, problem=message_of(error))
                    yield RecordError(problem, item.line)
                else:
                    lines_of_events = [item.line] * len(draft.record.events)
                    yield Draft(draft.record, item.line, lines_of_events, place)


def part(values: object, key: str, kind: type, size: int | None = None) -> Any:
    value: Any = values.get(key) if isinstance(values, dict) else None
    is_of_kind = type(value) is kind
    if not is_of_kind or (size is not None and len(value) != size):
        # The value is not shown, since it may hold a player's address.
        raise TingpaiError("its {wrong!r} is missing or wrong", wrong=key)
    return value


def steps_of(values: Json, key: str) -> list[list[Any]]:
    steps: list[Any] = part(values, key, list)
    if len(steps) > MAX_HAND_LINES:
        raise TingpaiError("a hand cannot have more than {most:,} moves", most=MAX_HAND_LINES)
    for step in steps:
        if not (isinstance(step, list) and step):
            raise TingpaiError("{step} is not a move", step=quoted(step))
    return steps


def scores_of(values: object) -> tuple[int, ...]:
    if not isinstance(values, list) or len(values) != len(SEATS):
        raise TingpaiError("{value} is not four scores", value=quoted(values))
    return tuple(map(read_number, values))


def text_of(value: object) -> str:
    return well_formed(value) if isinstance(value, str) else ""


@lru_cache(maxsize=16)
def table_rules(name: str, minimum: int, ante: int, false_win: Penalty) -> Rules:
    mcr = load_rules("mcr")
    shares = {
        payer: replace(getattr(mcr.payments, payer), ante=ante)
        for payer in ("discarder", "bystander", "self_draw")
    }
    fouls = replace(mcr.fouls, false_win=false_win, false_win_not_ready=false_win)
    payments = replace(mcr.payments, **shares)
    return replace(mcr, name=name, minimum=minimum, payments=payments, fouls=fouls)


class Deal:
    """The hands as they were dealt, East's with 14 tiles, while their flowers are replaced."""

    def __init__(self, hands: list[list[Tile]]) -> None:
        self._hands = hands
        self._flowers: list[list[Tile]] = [[] for _ in SEATS]

    def show(self, seat: Seat, flower: Tile) -> None:
        if not flower.is_flower or flower not in self._hands[seat]:
            raise TingpaiError("{seat} was not dealt the flower {tile}", seat=seat, tile=flower)
        self._hands[seat].remove(flower)
        self._flowers[seat].append(flower)

    def give(self, seat: Seat, tile: Tile) -> None:
        self._hands[seat].append(tile)

    def begin(self) -> Moves:
        """East's last tile is its first draw."""
        sizes = [len(hand) for hand in self._hands]
        if sizes != [_DEALT + 1, _DEALT, _DEALT, _DEALT]:
            raise TingpaiError(
                "a deal gives one seat 14 tiles and three seats 13, not {sizes}", sizes=sizes
            )
        moves = Moves()
        moves.draw(Seat.E, self._hands[0].pop())
        return moves

    def draft(
        self, moves: Moves, result: Result | None, rules: Rules, round: Seat, **labels: Any
    ) -> Draft:
        for seat in SEATS:
            self._put_off_flowers(seat, moves)
        deal, flowers = (tuple(map(tuple, each)) for each in (self._hands, self._flowers))
        return moves.draft(Record(rules, round, deal, flowers, **labels), result, 0)

    def _put_off_flowers(self, seat: Seat, moves: Moves) -> None:
        """A record's deal has no flowers, so one that was kept changes places with a first draw."""
        hand = self._hands[seat]
        own = [(place, event) for place, event in enumerate(moves.events) if event.seat is seat]
        let_go = [event.tile for _, event in own if event.kind is not EventKind.DRAW]
        kept = sorted((t for t in hand if t.is_flower), key=[*let_go, *hand].index)
        draws = [(place, e.tile) for place, e in own if e.tile and not e.tile.is_flower]
        if len(kept) > len(draws):
            raise TingpaiError("{seat} keeps a flower from the deal, and never draws", seat=seat)
        for flower, (place, tile) in zip(kept, draws, strict=False):
            hand[hand.index(flower)] = tile
            moves.events[place] = event_of(EventKind.DRAW, seat, flower, None)


def discard(moves: Moves, seat: Seat, tile: Tile) -> None:
    if tile.is_flower:
        moves.flower(seat, tile, EventKind.FLOWER_DISCARD)
    else:
        moves.act(seat, "discard", tile)
