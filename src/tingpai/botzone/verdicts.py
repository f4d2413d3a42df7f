"""Which wrong answer the site's judge penalises, when four come in at once.

It goes through them up to three times: for wins and crashes, for pungs and kongs, and for chows.
It stops at the first that is wrong, and also at a good win or claim, which forgives the rest.
"""

from __future__ import annotations

from tingpai.rules.actions import ActionKind
from tingpai.tiles import SEATS, Seat

Place = tuple[int, int]  # a pass over the answers, and a position within it
_WINS, _PUNGS, _CHOWS = range(3)
_PASSES = {
    ActionKind.WIN: _WINS,
    ActionKind.PUNG: _PUNGS,
    ActionKind.KONG: _PUNGS,
    ActionKind.CHOW: _CHOWS,
}


def place_of(request: str, seat: Seat, response: str | None) -> Place:
    """When the judge comes to a seat's response, which is None after a crash or a timeout."""
    if response is None or response == "HU":
        return _place(request, seat, _WINS)
    return _place(request, seat, _CHOWS if response.count(" ") == 2 else _PUNGS)


def excuses(request: str, place: Place) -> frozenset[tuple[Seat, ActionKind]]:
    """The choices that would stop the judge before it came to a place."""
    return frozenset(
        (seat, kind)
        for seat in SEATS
        for kind, round in _PASSES.items()
        if (kind is ActionKind.WIN or _is_discard(request)) and _place(request, seat, round) < place
    )


def _is_discard(request: str) -> bool:
    return request.split()[2] in ("PLAY", "PENG", "CHI") if request.startswith("3") else False


def _place(request: str, seat: Seat, round: int) -> Place:
    if not request.startswith("3") or request.endswith("DRAW"):
        return _WINS, seat
    # Wins are looked for in turn order, from the seat that has just acted.
    turns = (seat - int(request.split()[1])) % len(SEATS)
    return (round, seat) if round != _WINS and turns and _is_discard(request) else (_WINS, turns)
