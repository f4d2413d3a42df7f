"""Which wrong answer the site's judge penalises, when four come in at once.

It looks at crashes and timeouts first, and then goes through the answers in a fixed order. It stops
at the first that is wrong, and also at a good win or claim, so what comes after that is forgiven.
"""

from __future__ import annotations

from tingpai.rules.actions import ActionKind
from tingpai.tiles import SEATS, Seat

Place = tuple[int, int]  # a pass over the answers, and a position within it
FORFEITS, _WINS, _PUNGS, _CHOWS = range(4)
_VERBS = {
    ActionKind.WIN: "HU",
    ActionKind.PUNG: "PENG",
    ActionKind.KONG: "GANG",
    ActionKind.CHOW: "CHI",
}


def place_of(request: str, seat: Seat, response: str) -> Place:
    """When the judge comes to a seat's response."""
    words = request.split()
    if words[0] != "3" or words[2] == "DRAW":
        return _WINS, seat
    turns = (seat - int(words[1])) % len(SEATS)
    if response == "HU" or not turns or words[2] in ("GANG", "BUGANG"):
        return _WINS, turns
    is_chow = response.count(" ") == 2
    return _CHOWS if is_chow else _PUNGS, seat


def excuses(request: str, seat: Seat, response: str) -> frozenset[tuple[Seat, ActionKind]]:
    """The choices of other seats that would stop the judge before it came to this response."""
    is_offer = request.startswith("3") and not request.endswith("DRAW")
    return frozenset(
        (other, kind)
        for other in SEATS
        for kind, verb in _VERBS.items()
        if other is not seat
        and (is_offer or kind is ActionKind.WIN)
        and place_of(request, other, f"{verb} . ." if kind is ActionKind.CHOW else verb)
        < place_of(request, seat, response)
    )
