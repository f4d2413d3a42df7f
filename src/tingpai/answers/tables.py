"""Games as the pages draw them. Whatever is made from a view can hold no hidden tile."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from tingpai.advice.results import Standings
from tingpai.answers.near_wins import near_win_text
from tingpai.answers.payments import NoteDocument, ending_notes
from tingpai.answers.question import SeatName, seat_name, tile_names
from tingpai.answers.score import ScoreDocument, score_document
from tingpai.hand import Hand
from tingpai.locales.phrases import say
from tingpai.notation import WrittenHand, write_hand
from tingpai.records.saved import PERSON
from tingpai.rules.actions import Action, ActionKind
from tingpai.table.game import Game, View
from tingpai.table.narration import event_text, event_tiles, result_text
from tingpai.table.record import Event, EventKind, Record
from tingpai.table.replay import replay_steps
from tingpai.tiles import SEATS, Meld, MeldKind, Seat, Tile


class Company(NamedTuple):
    """What the match adds to a view. Lists run by seat."""

    hand_number: int = 0
    names: tuple[str, ...] = ("",) * len(SEATS)
    banked: tuple[int, ...] = (0,) * len(SEATS)  # the points of earlier hands
    hands_left: int | None = None  # of a whole match

    @property
    def standings(self) -> Standings | None:
        return None if self.hands_left is None else Standings(self.banked, self.hands_left)

    @staticmethod
    def of(record: Record, hand_number: int = 0) -> Company:
        return Company(hand_number, record.players or STRANGERS.names)


STRANGERS = Company()


class MeldDocument(TypedDict):
    """Another player's concealed kong has no tiles."""

    tiles: list[str]
    concealed: bool
    text: str


class TilesDocument(TypedDict):
    melds: list[MeldDocument]
    tiles: list[str]
    flowers: list[str]


class MoveDocument(TypedDict):
    move: str
    kind: str
    tile: str | None
    tiles: list[str]
    suit: str | None


class EventDocument(TypedDict):
    seat: SeatName
    kind: str
    tiles: list[str]
    text: str


class PlayerDocument(TypedDict):
    """`tiles` is null where they are hidden."""

    seat: SeatName
    name: str
    score: int
    melds: list[MeldDocument]
    discards: list[str]
    flowers: list[str | None]
    loose: int
    tiles: list[str] | None
    declared: bool
    missing: str | None
    won_on: str | None


class TableDocument(TypedDict):
    """`players` run from East to North. `near_win` says why a complete hand is no win."""

    round: SeatName
    streak: int
    wall: int
    players: list[PlayerDocument]
    last: EventDocument | None
    turn: SeatName | None
    drawn: str | None
    you: SeatName | None
    near_win: str | None
    given: list[str]  # picked for the exchange, which has yet to be made


class PositionDocument(TypedDict):
    """A seat's view, and what it may do."""

    seat: SeatName
    table: TableDocument
    offer: str | None
    moves: list[MoveDocument]


class EndingDocument(TypedDict):
    """`hands` are the winners'. `notes` are of the hand as a whole; each win has its own."""

    kind: Literal["win", "draw", "foul"]
    text: str
    scores: list[int]
    wins: list[ScoreDocument]
    hands: list[TilesDocument]
    notes: list[NoteDocument]


def _meld_document(meld: Meld | None) -> MeldDocument:
    if meld is None:
        return {"tiles": [], "concealed": True, "text": ""}
    concealed = meld.kind is MeldKind.CONCEALED_KONG
    return {
        "tiles": tile_names(meld.tiles),
        "concealed": concealed,
        "text": write_hand([meld], (), ()),
    }


def tiles_document(hand: Hand | WrittenHand) -> TilesDocument:
    return {
        "melds": list(map(_meld_document, hand.melds)),
        "tiles": tile_names(hand.tiles),
        "flowers": tile_names(hand.flowers),
    }


def move_document(action: Action) -> MoveDocument:
    tiles = action.meld.tiles if action.meld else [action.tile] if action.tile else []
    tile = str(action.tile) if action.tile else None
    return {
        "move": str(action),
        "kind": str(action.kind),
        "tile": tile,
        "tiles": tile_names(tiles),
        "suit": action.suit,
    }


def _event_document(event: Event, viewer: Seat | None, lang: str) -> EventDocument:
    return {
        "seat": seat_name(event.seat),
        "kind": str(
            event.action.kind if event.kind is EventKind.ACTION and event.action else event.kind
        ),
        "tiles": tile_names(event_tiles(event)),
        "text": event_text(event, viewer, lang),
    }


def _is_news(event: Event) -> bool:
    return event.kind is not EventKind.DRAW


def _table(
    table: Game | View, hands: Mapping[Seat, Sequence[Tile]], company: Company, drawn: Tile | None
) -> TableDocument:
    names = company.names
    return {
        "round": seat_name(table.round),
        "streak": table.streak,
        "wall": table.wall_left(),
        "players": [
            {
                "seat": seat_name(seat),
                "name": names[seat],
                "score": company.banked[seat] + table.scores[seat],
                "melds": list(map(_meld_document, table.melds(seat))),
                "discards": tile_names(table.discards(seat)),
                "flowers": [str(flower) if flower else None for flower in table.flowers(seat)],
                "loose": table.loose_count(seat),
                "tiles": tile_names(hands[seat]) if seat in hands else None,
                "declared": table.has_declared(seat),
                "missing": table.missing_suit(seat),
                "won_on": str(won) if (won := table.won_on(seat)) else None,
            }
            for seat in SEATS
        ],
        "last": None,
        "turn": None,
        "drawn": str(drawn) if drawn else None,
        "you": seat_name(SEATS[names.index(PERSON)]) if PERSON in names else None,
        "near_win": None,
        "given": [],
    }


def _view_table(view: View, lang: str, company: Company) -> TableDocument:
    table = _table(view, {view.seat: view.hand.tiles}, company, view.drawn)
    table["you"] = seat_name(view.seat)
    if any(move.kind is ActionKind.GIVE for move in view.legal_actions()):
        table["given"] = tile_names(view.given)
    if last := next(filter(_is_news, reversed(view.events)), None):
        table["last"] = _event_document(last, view.seat, lang)
    return table


def seat_frames(
    record: Record, first: int, seat: Seat, lang: str, company: Company
) -> list[TableDocument]:
    """A seat's table after each move that shows, from the event `first` on.

    They come from a replay, where a discard looks the same whether or not anybody could claim it.
    """
    frames: list[TableDocument] = []
    last: Event | None = None
    for index, (game, event) in enumerate(replay_steps(record)):
        shows = last and _is_news(last) and last.kind is not EventKind.OVERRULED
        if shows and index > first and not game.is_opening:
            frames.append(_view_table(game.view(seat), lang, company))
        last = event
    return frames


def open_frames(record: Record, lang: str) -> list[TableDocument]:
    """The table after 0, 1, 2, ... events, with every known hand open."""
    known = [seat for seat in SEATS if None not in record.deal[seat]]
    frames = []
    last: Event | None = None
    for game, event in replay_steps(record):
        hands = {seat: game.loose_tiles(seat) for seat in known}
        drawn = last.tile if last and last.kind is EventKind.DRAW else None
        frames.append(table := _table(game, hands, Company.of(record), drawn))
        if last:
            table["last"], table["turn"] = _event_document(last, None, lang), seat_name(last.seat)
        last = event
    return frames


def position_document(view: View, lang: str, company: Company = STRANGERS) -> PositionDocument:
    moves, table = view.legal_actions(), _view_table(view, lang, company)
    if moves:
        table["turn"] = seat_name(view.offered_by or view.seat)
        table["near_win"] = near_win_text(view, lang) or None
    return {
        "seat": seat_name(view.seat),
        "table": table,
        "offer": str(view.offer) if view.offer and moves else None,
        "moves": list(map(move_document, moves)),
    }


def shared_position(
    view: View, offer: Event | None, moves: Sequence[Action], lang: str, company: Company
) -> PositionDocument:
    """At a table of several people, where the `offer` and the `moves` are not the view's own."""
    table, tile = _view_table(view, lang, company), None
    if offer:
        action = offer.action
        is_unseen = action and action.meld and action.meld.kind is MeldKind.CONCEALED_KONG
        if is_unseen and offer.seat is not view.seat and len(moves) < 2:
            offer = Event(EventKind.UNSEEN_KONG, offer.seat)
        tile = offer.action.tile if offer.action else offer.tile
        table["last"], table["turn"] = (
            _event_document(offer, view.seat, lang),
            seat_name(offer.seat),
        )
    elif moves:
        table["near_win"] = near_win_text(view, lang) or None
    return {
        "seat": seat_name(view.seat),
        "table": table,
        "offer": str(tile) if tile and moves else None,
        "moves": list(map(move_document, moves)),
    }


def own_frames(record: Record, seat: Seat, lang: str) -> list[TableDocument]:
    """As `open_frames`, but as one seat saw it."""
    frames = []
    for game, _ in replay_steps(record):
        frames.append(table := _view_table(view := game.view(seat), lang, Company.of(record)))
        table["turn"] = seat_name(view.events[-1].seat) if view.events else None
    return frames


def ending_document(game: Game, lang: str, viewer: Seat | None = None) -> EndingDocument | None:
    """A `viewer` is not told of another's claim that was overruled."""
    result = game.result
    if result is None:
        return None
    rules, wins = game.rules, game.wins
    of_wins, of_hand = ending_notes(game if viewer is None else game.view(viewer), wins, lang)
    results = [
        replace(result, winner=win.seat, total=win.total, discarder=win.discarder) for win in wins
    ] or [result]
    texts = [result_text(each, rules.family, lang) for each in results]
    return {
        "kind": result.kind,
        "text": say("paid.between-wins", lang).join(texts),
        "scores": list(result.scores),
        "wins": [
            score_document(win, rules, lang, notes)
            for win, notes in zip(wins, of_wins, strict=True)
        ],
        "hands": [tiles_document(win.hand) for win in wins],
        "notes": of_hand,
    }


def log_documents(events: Iterable[Event], viewer: Seat, lang: str) -> list[EventDocument]:
    return [_event_document(event, viewer, lang) for event in events if _is_news(event)]
