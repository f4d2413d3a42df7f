"""Games as the pages draw them. Whatever is made from a view can hold no hidden tile."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tingpai.answers.near_wins import near_win_text
from tingpai.answers.payments import ending_notes, note_documents
from tingpai.answers.question import Document, tile_names
from tingpai.answers.score import score_document
from tingpai.hand import Hand
from tingpai.locales.phrases import say
from tingpai.notation import WrittenHand, write_hand
from tingpai.records.saved import PERSON
from tingpai.rules.actions import Action
from tingpai.table.game import Game, View
from tingpai.table.narration import event_text, event_tiles, result_text
from tingpai.table.record import Event, EventKind, Record
from tingpai.table.replay import replay_steps
from tingpai.tiles import SEATS, Meld, MeldKind, Seat, Tile


def meld_document(meld: Meld | None) -> Document:
    if meld is None:
        return {"tiles": [], "concealed": True, "text": ""}
    concealed = meld.kind is MeldKind.CONCEALED_KONG
    return {
        "tiles": tile_names(meld.tiles),
        "concealed": concealed,
        "text": write_hand([meld], (), ()),
    }


def tiles_document(hand: Hand | WrittenHand) -> Document:
    return {
        "melds": list(map(meld_document, hand.melds)),
        "tiles": tile_names(hand.tiles),
        "flowers": tile_names(hand.flowers),
    }


def move_document(action: Action) -> Document:
    tiles = action.meld.tiles if action.meld else [action.tile] if action.tile else []
    tile = action.tile and str(action.tile)
    return {"move": str(action), "kind": str(action.kind), "tile": tile, "tiles": tile_names(tiles)}


def event_document(event: Event, viewer: Seat | None, lang: str) -> Document:
    return {
        "seat": str(event.seat),
        "kind": str(
            event.action.kind if event.kind is EventKind.ACTION and event.action else event.kind
        ),
        "tiles": tile_names(event_tiles(event)),
        "text": event_text(event, viewer, lang),
    }


def is_news(event: Event) -> bool:
    return event.kind is not EventKind.DRAW


def table_document(
    table: Game | View,
    hands: Mapping[Seat, Sequence[Tile]],
    last: Document | None,
    names: Sequence[str] = (),
    banked: Sequence[int] = (0, 0, 0, 0),
) -> Document:
    return {
        "round": str(table.round),
        "streak": table.streak,
        "wall": table.wall_left(),
        "last": last,
        "you": str(SEATS[names.index(PERSON)]) if PERSON in names else None,
        "players": [
            {
                "seat": str(seat),
                "name": names[seat] if names else "",
                "score": banked[seat] + table.scores[seat],
                "melds": list(map(meld_document, table.melds(seat))),
                "discards": tile_names(table.discards(seat)),
                "flowers": [flower and str(flower) for flower in table.flowers(seat)],
                "loose": table.loose_count(seat),
                "tiles": tile_names(hands[seat]) if seat in hands else None,
                "declared": table.has_declared(seat),
            }
            for seat in SEATS
        ],
    }


def view_table(
    view: View, lang: str, names: Sequence[str] = (), banked: Sequence[int] = (0, 0, 0, 0)
) -> Document:
    last = next(filter(is_news, reversed(view.events)), None)
    told = event_document(last, view.seat, lang) if last else None
    table = table_document(view, {view.seat: view.hand.tiles}, told, names, banked)
    return table | {"drawn": view.drawn and str(view.drawn), "you": str(view.seat)}


def frame_documents(
    record: Record, first: int, seat: Seat, lang: str, names: Sequence[str], banked: Sequence[int]
) -> list[Document]:
    """A seat's table after each move that shows, from the event `first` on.

    They come from a replay, where a discard looks the same whether or not anybody could claim it.
    """
    frames, last = [], None
    for index, (game, event) in enumerate(replay_steps(record)):
        if last and index > first and is_news(last) and last.kind is not EventKind.OVERRULED:
            frames.append(view_table(game.view(seat), lang, names, banked))
        last = event
    return frames


def position_document(
    view: View, lang: str, names: Sequence[str] = (), banked: Sequence[int] = (0, 0, 0, 0)
) -> Document:
    moves = view.legal_actions()
    turn = view.offered_by or view.seat
    choosing = {"turn": str(turn), "near_win": near_win_text(view, lang) or None} if moves else {}
    return {
        "seat": str(view.seat),
        "table": view_table(view, lang, names, banked) | choosing,
        "offer": str(view.offer) if view.offer and moves else None,
        "moves": list(map(move_document, moves)),
    }


def ending_document(game: Game, lang: str) -> Document | None:
    result = game.result
    if result is None:
        return None
    rules, wins = game.rules, game.wins
    of_wins, of_hand = ending_notes(game, wins)
    results = [replace(result, winner=win.seat, total=win.total) for win in wins] or [result]
    texts = [result_text(each, rules.family, lang) for each in results]
    return {
        "kind": result.kind,
        "text": say("paid.between-wins", lang).join(texts),
        "scores": result.scores,
        "wins": [
            score_document(win, rules, lang, notes)
            for win, notes in zip(wins, of_wins, strict=True)
        ],
        "hands": [tiles_document(win.hand) for win in wins],
        "notes": note_documents(of_hand, rules, 0, lang),
    }


def log_documents(events: Iterable[Event], viewer: Seat, lang: str) -> list[Document]:
    return [event_document(event, viewer, lang) for event in events if is_news(event)]
