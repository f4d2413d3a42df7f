"""A hand that is complete at the table, and worth too little to win."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from tingpai.errors import HandError
from tingpai.locales.names import amount
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.rules.actions import WIN, ActionKind
from tingpai.rules.score import Score
from tingpai.rules.score_hand import score
from tingpai.table.game import View
from tingpai.table.record import Event, EventKind
from tingpai.tiles import COPIES, Seat, Tile

_GIVING = (ActionKind.DISCARD, ActionKind.DECLARE)


def near_win(view: View) -> Score | None:
    """The latest tile since the seat's own move that completes its hand under the minimum."""
    if WIN in view.legal_actions() or not (view.drawn or view.offer):
        return None
    hand = view.hand.without_tile(view.drawn) if view.drawn else view.hand
    shown = [*view.seen, *(tile for meld in hand.melds for tile in meld.tiles)]
    shown += [view.offer] if view.offer else []
    for tile, giver, after in _chances(view):
        if giver is not None and tile in shown:
            shown.remove(tile)
        luck = ["declared"] * view.has_declared(view.seat)
        luck += ["flower-tile"] * (giver is None and after.kind is EventKind.FLOWER)
        with suppress(HandError):  # The tile does not complete the hand.
            found = score(
                hand,
                view.rules,
                tile,
                self_drawn=giver is None,
                discarder=giver,
                seat=view.seat,
                round=view.round,
                last_copy=shown.count(tile) == COPIES - 1,
                last_tile=tile is (view.drawn or view.offer) and not view.wall_left(),
                kong_tile=after.action is not None and after.action.kind is ActionKind.KONG,
                luck=luck,
            )
            if not found.legal:
                return found
    return None


def _chances(view: View) -> Iterator[tuple[Tile, Seat | None, Event]]:
    """Each tile, the latest first, with who gave it and the event that put it in play."""
    events = view.events
    if view.drawn:
        yield view.drawn, None, events[-2:][0]
    for event in reversed(events):
        if event.kind is not EventKind.ACTION or event.action is None:
            continue
        if event.seat is view.seat:
            return
        if event.action.kind in _GIVING and event.action.tile:
            yield event.action.tile, event.seat, event


def near_win_text(view: View, lang: str = "en", write: TileWriter = write_tiles) -> str:
    """Empty if there is nothing to say."""
    found, rules = near_win(view), view.rules
    if view.least_total and view.offer and WIN not in view.legal_actions():
        return say("near.passed", lang, total=amount(view.least_total - 1, rules.family, lang))
    if found is None:
        return ""
    sentence = say(
        "near.drawn" if found.discarder is None else "near.discarded",
        lang,
        tile=write([found.win]),
        seat=say(f"seat.{found.discarder or found.seat}", lang),
        basic=amount(found.basic, rules.family, lang),
        minimum=rules.minimum,
    )
    return say("near.bonus", lang, sentence=sentence) if found.basic < found.total else sentence
