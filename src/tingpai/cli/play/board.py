"""The table as one seat sees it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from rich.text import Text

from tingpai.answers.near_wins import near_win_text
from tingpai.answers.tables import Company
from tingpai.cli.display.header import show_rule
from tingpai.cli.display.screen import Screen
from tingpai.cli.output import printable
from tingpai.cli.play.moves import Refusal, menu
from tingpai.rules.actions import Action, ActionKind, action_text
from tingpai.table.game import View
from tingpai.table.narration import event_text
from tingpai.table.record import Event, EventKind
from tingpai.tiles import SEATS, MeldKind, Seat, Tile

_SIDES = ("you", "right", "across", "left")
_INDENT = 2
_NAME_WIDTH = 14


def show_board(
    screen: Screen, view: View, company: Company, news: Sequence[Event], title: str = ""
) -> None:
    title = title or screen.say("play.hand", number=company.hand_number)
    show_rule(screen, _title(screen, view, title))
    seats = [view.seat.after(turns) for turns in (1, 2, 3, 0)]
    labels = [seat_label(screen, seat, view.seat, company) for seat in seats]
    width = max(label.cell_len for label in labels)
    for seat, label in zip(seats, labels, strict=True):
        label.pad_right(width - label.cell_len)
        points = company.banked[seat] + view.scores[seat]
        score = Text(f"{points:+}" if points else "0")
        score.pad_left(5 - score.cell_len)
        _flow(screen, [label + score, *_open_tiles(screen, view, seat)], "  ", hang=_INDENT)
        river = [screen.tiles([tile]) for tile in view.discards(seat)]
        if river and seat is view.offered_by and view.discards(seat)[-1] is view.offer:
            river[-1].stylize("reverse")
        lead = Text(" " * _INDENT + screen.say("play.discards"), "dim")
        _flow(screen, [lead, *(river or [Text("-", "dim")])], " ", hang=lead.cell_len + 1)
    show_news(screen, view.seat, news)
    screen.print()
    _show_hand(screen, view)
    if words := screen.sentence(partial(near_win_text, view, screen.lang)):
        screen.print(Text.assemble(words, style="yellow"), _INDENT)


def seat_label(screen: Screen, seat: Seat, viewer: Seat, company: Company) -> Text:
    side = screen.say(f"play.{_SIDES[(seat - viewer) % len(SEATS)]}")
    name = printable(company.names[seat].rpartition(":")[2])[-_NAME_WIDTH:]
    about = side if seat is viewer or not name else side + screen.say("separator") + name
    return Text.assemble((screen.seat(seat), "bold"), " ", (f"({about})", "dim"))


def show_news(screen: Screen, viewer: Seat, events: Iterable[Event]) -> None:
    stop = screen.say("play.stop")
    told = [_event_text(screen, viewer, event) for event in events]
    if sentences := [sentence.append(stop) for sentence in told if sentence]:
        screen.print()
        _flow(screen, sentences, " ")


def move_text(screen: Screen, action: Action) -> Text:
    text = screen.sentence(partial(action_text, action, screen.lang))
    concealed = action.meld and action.meld.kind is MeldKind.CONCEALED_KONG
    return screen.phrase("play.concealed", action=text) if concealed else text


def refusal_text(screen: Screen, refusal: Refusal, view: View) -> Text:
    choices = [
        move_text(screen, action)
        for action in refusal.choices
        if action.kind is not ActionKind.DISCARD
    ]
    if len(choices) < len(refusal.choices):
        choices.insert(0, Text(screen.say("play.any-discard")))
    words = screen.phrase(
        f"play.no.{refusal.why}",
        tiles=screen.tiles(refusal.tiles),
        choices=Text(screen.say("list-separator")).join(choices),
        problem=refusal.problem,
        last=len(menu(view)),
    )
    return Text.assemble(words, style="yellow")


def _title(screen: Screen, view: View, lead: str) -> Text:
    facts = [
        lead,
        screen.say("play.round", round=screen.seat(view.round)),
        *([screen.say("play.streak", count=view.streak)] if view.streak else []),
        screen.say("play.wall", count=view.wall_left()),
        screen.say("header.rules", name=printable(view.rules.name)),
    ]
    if view.dice:
        facts.append(screen.say("play.dice", first=view.dice[0], second=view.dice[1]))
    return Text(screen.say("separator").join(facts))


def _open_tiles(screen: Screen, view: View, seat: Seat) -> list[Text]:
    parts = []
    if view.rules.play.wall == "per-seat":
        parts.append(Text(screen.say("play.wall", count=view.wall_left(seat)), "dim"))
    for meld in view.melds(seat):
        if meld is None:
            parts.append(Text("[????]", "dim"))
        else:
            # Doubled brackets mark a concealed kong, which the notation does by omission.
            depth = 2 if meld.kind is MeldKind.CONCEALED_KONG else 1
            parts.append(Text.assemble("[" * depth, screen.tiles(meld.tiles), "]" * depth))
    if flowers := [flower for flower in view.flowers(seat) if flower]:
        parts.append(screen.phrase("header.flowers", flowers=screen.tiles(flowers)))
    if suit := view.missing_suit(seat):
        parts.append(Text(screen.say("play.missing", suit=screen.say(f"suit.{suit}")), "dim"))
    if tile := view.won_on(seat):
        parts.append(screen.phrase("play.won-on", tile=screen.tiles([tile])))
    if seat is view.seat and view.is_opening and view.given:
        parts.append(screen.phrase("play.given", tiles=screen.tiles(view.given)))
    if view.has_declared(seat):
        parts.append(Text(screen.say("play.declared"), "bold yellow"))
    if any(event.kind is EventKind.FOUL and event.seat is seat for event in view.events):
        parts.append(Text(screen.say("play.fouled"), "red"))
    return parts


def _show_hand(screen: Screen, view: View) -> None:
    """The tiles, each over the number that discards it; then the other moves."""
    moves = menu(view)
    discards = {move.tile for move in moves if move.kind is ActionKind.DISCARD}
    tiles = view.hand.tiles
    rows = [(Text(), Text(style="dim"))]
    number = 0
    for place, tile in enumerate(tiles):
        number += tile in discards
        face, label = screen.tiles([tile]), Text(str(number) if tile in discards else "")
        width = max(face.cell_len, 2)
        gap = _gap_before(tiles, place, view.drawn is not None)
        if rows[-1][0].cell_len + gap + width > screen.console.width:
            rows.append((Text(), Text(style="dim")))
            gap = _INDENT
        for row, cell in zip(rows[-1], (face, label), strict=True):
            row.append(" " * gap).append(cell).append(" " * (width - cell.cell_len))
    for faces, labels in rows:
        screen.print(faces)
        if labels.plain.strip():
            screen.print(labels)
    others = [
        Text.assemble((f"{number})", "dim"), " ", move_text(screen, move), style="bold")
        for number, move in enumerate(moves, 1)
        if move.kind is not ActionKind.DISCARD
    ]
    if others:
        _flow(screen, [Text(" " * _INDENT) + others[0], *others[1:]], "   ", hang=_INDENT)


def _gap_before(tiles: Sequence[Tile], place: int, last_is_drawn: bool) -> int:
    if place == 0:
        return _INDENT
    if last_is_drawn and place == len(tiles) - 1:
        return 4
    return 1 if tiles[place].suit is tiles[place - 1].suit else 2


def _event_text(screen: Screen, viewer: Seat, event: Event) -> Text | None:
    if event.kind is EventKind.DRAW and (event.seat is not viewer or _is_flower(event.tile)):
        return None
    return screen.sentence(partial(event_text, event, viewer, screen.lang))


def _is_flower(tile: Tile | None) -> bool:
    return tile is not None and tile.is_flower


def _flow(screen: Screen, parts: Sequence[Text], gap: str, hang: int = 0) -> None:
    """Fill lines with the parts, breaking only between them."""
    lines = [Text.assemble(parts[0])]
    for part in parts[1:]:
        if lines[-1].cell_len + len(gap) + part.cell_len > screen.console.width:
            lines.append(Text.assemble(" " * hang, part))
        else:
            lines[-1].append(gap).append(part)
    screen.print(Text("\n").join(lines))
