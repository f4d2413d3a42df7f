"""What happens in a hand, put into words."""

from __future__ import annotations

from collections.abc import Sequence

from tingpai.locales.names import amount
from tingpai.locales.phrases import say
from tingpai.notation import TileWriter, write_tiles
from tingpai.table.record import Event, Result
from tingpai.tiles import Seat, Tile


def event_tiles(event: Event) -> Sequence[Tile]:
    action = event.action
    tile = action.tile if action else event.tile
    return action.meld.tiles if action and action.meld else [tile] if tile else []


def actor_name(seat: Seat, viewer: Seat | None, lang: str = "en") -> str:
    key = "play.by.you" if seat is viewer else "play.by.other"
    return say(key, lang, seat=say(f"seat.{seat}", lang))


def event_text(
    event: Event, viewer: Seat | None, lang: str = "en", write: TileWriter = write_tiles
) -> str:
    action, who = event.action, actor_name(event.seat, viewer, lang)
    tiles = write(event_tiles(event))
    if event.kind == "overruled" and action:
        claim = say(f"action.{action.kind}", lang, tiles=tiles)
        return say("play.did.overruled", lang, who=who, action=claim)
    if action and action.suit:
        return say("play.did.missing", lang, who=who, suit=say(f"suit.{action.suit}", lang))
    kind = "discard" if event.kind == "flower-discard" else event.kind
    return say(
        f"play.did.{action.kind if action else event.foul or kind}", lang, who=who, tiles=tiles
    )


def result_text(result: Result | None, family: str, lang: str = "en") -> str:
    def name(seat: Seat | None) -> str | None:
        return None if seat is None else say(f"seat.{seat}", lang)

    if result and result.winner:
        key = "replay.won-on-discard" if result.discarder else "replay.won-self-drawn"
        total = amount(result.total or 0, family, lang)
        return say(
            key, lang, seat=name(result.winner), total=total, discarder=name(result.discarder)
        )
    if result and result.offender:
        return say("replay.fouled", lang, seat=name(result.offender))
    return say("replay.drawn" if result else "replay.unfinished", lang)
