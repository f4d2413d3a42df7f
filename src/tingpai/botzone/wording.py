"""The requests that a seat gets, from the events of a game."""

from __future__ import annotations

from collections.abc import Sequence

from tingpai.notation import write_tiles
from tingpai.rules.actions import ActionKind
from tingpai.table.record import Event, EventKind
from tingpai.tiles import PLAYING_TILES, Seat, Tile

KEEP_RUNNING = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
CODES = {tile: write_tiles([tile], "botzone") for tile in PLAYING_TILES}
TILES_BY_CODE = {code: tile for tile, code in CODES.items()}


def requests_for(
    seat: Seat, round: Seat, dealt: Sequence[Tile], events: Sequence[Event]
) -> list[str]:
    """A chow or pung is told only with the discard that follows it."""
    requests = [f"0 {int(seat)} {int(round)}", " ".join(["1 0 0 0 0", *(CODES[t] for t in dealt)])]
    verb = "PLAY"
    for event in events:
        action = event.action
        start = f"3 {int(event.seat)}"
        if event.kind is EventKind.DRAW:
            own = event.seat is seat and event.tile
            requests.append(f"2 {CODES[own]}" if own else f"{start} DRAW")
        elif event.kind is EventKind.UNSEEN_KONG:
            requests.append(f"{start} GANG")
        elif event.kind is not EventKind.ACTION or not action or not action.tile:
            continue
        elif not action.meld:
            requests.append(f"{start} {verb} {CODES[action.tile]}")
            verb = "PLAY"
        elif action.kind is ActionKind.KONG:
            added = action.meld.source > 4
            requests.append(f"{start} BUGANG {CODES[action.tile]}" if added else f"{start} GANG")
        else:
            chow = action.kind is ActionKind.CHOW
            verb = f"CHI {CODES[action.meld.tiles[1]]}" if chow else "PENG"
    return requests
