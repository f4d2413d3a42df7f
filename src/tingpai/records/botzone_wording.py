"""How Botzone words the answers of a program, and the requests of its judge."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from tingpai.records.contest import CODES, named_tile, verb_of
from tingpai.rules.actions import Action, ActionKind
from tingpai.table.record import Event, EventKind
from tingpai.tiles import Seat, Tile

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
CLAIMS_WITH_DISCARD = (ActionKind.CHOW, ActionKind.PUNG)

_WORDS = {
    "pass": "PASS",
    "discard": "PLAY",
    "chow": "CHI",
    "pung": "PENG",
    "kong": "GANG",
    "concealed kong": "GANG",
    "added kong": "BUGANG",
    "win": "HU",
}


def code_of(tile: Tile | None) -> str:
    assert tile is not None
    return CODES[tile]


@cache
def answer_for(action: Action, discard: Action | None = None) -> str:
    """The answer that makes a move. For a chow or pung, it goes on to name the discard."""
    verb = verb_of(action)
    tiles = [] if verb in ("pass", "pung", "kong", "win") else [named_tile(action)]
    tiles += [discard.tile] if discard else []
    return " ".join([_WORDS[verb], *map(code_of, tiles)])


def start_request(seat: Seat, round: Seat) -> str:
    return f"0 {int(seat)} {int(round)}"


def deal_request(tiles: Iterable[Tile | None]) -> str:
    return " ".join(["1 0 0 0 0", *map(code_of, tiles)])


def draw_request(seat: Seat, draw: Event) -> str:
    return f"2 {code_of(draw.tile)}" if draw.seat is seat else f"3 {int(draw.seat)} DRAW"


def move_request(mover: Seat, answer: str) -> str:
    """All are told the answer that counted, less the tile of a concealed kong."""
    return f"3 {int(mover)} {'GANG' if answer.startswith('GANG') else answer}"


def requests_for(
    seat: Seat, round: Seat, dealt: Iterable[Tile], events: Iterable[Event]
) -> list[str]:
    """All that a seat has been asked."""
    return [start_request(seat, round), deal_request(dealt), *requests_of_events(seat, events)]


def requests_of_events(seat: Seat, events: Iterable[Event]) -> list[str]:
    """A chow or pung is told only with the discard that follows."""
    requests = []
    claim = None
    for event in events:
        action = event.action if event.kind is EventKind.ACTION else None
        if event.kind is EventKind.DRAW:
            requests.append(draw_request(seat, event))
        elif event.kind is EventKind.UNSEEN_KONG:
            requests.append(move_request(event.seat, "GANG"))
        elif action and action.kind in CLAIMS_WITH_DISCARD:
            claim = action
        elif action and action.kind is not ActionKind.WIN:
            answer = answer_for(claim, action) if claim else answer_for(action)
            requests.append(move_request(event.seat, answer))
            claim = None
    return requests
