"""A hand move by move, or many hands with a line each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from rich.text import Text

from tingpai.cli.display.score import how_won, show_ending_notes, show_patterns, signed
from tingpai.cli.display.screen import Cell, Screen
from tingpai.cli.output import printable
from tingpai.messages import English
from tingpai.records.contest import verb_of
from tingpai.records.reading import Entry
from tingpai.rules.actions import Action, action_text
from tingpai.table.game import Game
from tingpai.table.narration import event_text, result_text
from tingpai.table.record import Event, EventKind, Record, Result
from tingpai.table.replay import replay_steps
from tingpai.tiles import SEATS, Seat

_RESULT_WIDTH = 29


def show_hand(screen: Screen, entry: Entry) -> None:
    record, game = entry.record, entry.game
    screen.print(Text(printable(record.name) or _place(screen, entry), "bold"))
    facts = [
        *([_place(screen, entry)] if record.name else []),
        *([printable(record.date[:10])] if record.date else []),
        screen.say("header.rules", name=record.rules.name),
        screen.say("replay.round", round=screen.seat(record.round)),
        *([screen.say("replay.streak", count=record.streak)] if record.streak else []),
    ]
    screen.print(Text(printable(screen.say("separator").join(facts)), "dim"))
    screen.heading(screen.say("replay.deal"))
    screen.table("<~~", [_deal_row(screen, record, seat) for seat in SEATS])
    if record.events:
        screen.heading(screen.say("replay.moves"))
        screen.table("><~~", [[count, *row] for count, row in enumerate(_turns(screen, record), 1)])
    for win in game.wins:
        screen.heading(screen.say("replay.wins", seat=screen.seat(win.seat)))
        screen.print(screen.hand(win.hand), indent=2)
        screen.print(how_won(screen, win), indent=2)
        show_patterns(screen, win, record.rules)
    if not game.wins:
        screen.heading(_outcome(screen, game.result, record))
    screen.heading(screen.say("replay.scores"))
    screen.table(">>>>", [map(signed, game.scores)], map(screen.seat, SEATS))
    show_ending_notes(screen, game, game.wins)
    screen.print()
    if entry.matches_record:
        screen.print(Text(screen.say("replay.matches"), "green"))
    else:
        screen.print(Text(_difference(screen, record), "red"))


def _place(screen: Screen, entry: Entry) -> str:
    return printable(screen.say("replay.place", file=entry.file, line=entry.line))


def _deal_row(screen: Screen, record: Record, seat: Seat) -> list[Cell]:
    known = sorted(tile for tile in record.deal[seat] if tile)
    tiles = screen.tiles(known, " ") if known else Text(screen.say("replay.unknown"))
    flowers = record.flowers[seat]
    if None in flowers:
        tiles.append("  " + screen.say("replay.flowers", count=len(flowers)))
    elif flowers:
        tiles.append("  ").append(screen.tiles(flower for flower in flowers if flower))
    return [screen.seat(seat), tiles, printable(record.players[seat]) if record.players else ""]


def _turns(screen: Screen, record: Record) -> Iterator[list[Cell]]:
    """A row for each run of one seat's events, with its tiles after them."""
    run: list[Event] = []
    for game, event in replay_steps(record):
        if run and (event is None or event.seat is not run[0].seat):
            seat = run[0].seat
            moves = Text(screen.say("separator")).join(_event(screen, each) for each in run)
            is_shown = None not in record.deal[seat] and run[-1].kind is not EventKind.OVERRULED
            yield [screen.seat(seat), moves, _tiles_held(screen, game, seat) if is_shown else ""]
            run = []
        if event:
            run.append(event)


def _tiles_held(screen: Screen, game: Game, seat: Seat) -> Text:
    melds = [screen.meld(meld) for meld in game.melds(seat) if meld]
    return Text(" ").join([*melds, screen.tiles(sorted(game.loose_tiles(seat)), " ")])


def _event(screen: Screen, event: Event) -> Text:
    if event.foul:
        kind = screen.say(f"setting.fouls.{event.foul.name.lower()}")
        words = (
            screen.say("replay.foul", kind=kind, cause=English(event.cause))
            if event.cause
            else kind
        )
        return Text(printable(words), "red")
    if event.kind is EventKind.EXCHANGE:
        return Text(event_text(event, None, screen.lang))
    if event.action is None:
        tiles = screen.tiles([event.tile]) if event.tile else "?"
        return screen.phrase(f"replay.{event.kind}", tiles=tiles)
    claim = _action(screen, event.action)
    is_overruled = event.kind is EventKind.OVERRULED
    return screen.phrase("replay.overruled", claim=claim) if is_overruled else claim


def _action(screen: Screen, action: Action) -> Text:
    if action.suit:
        return Text(action_text(action, screen.lang))
    tiles = screen.tiles(action.meld.tiles if action.meld else [action.tile] if action.tile else [])
    verb = verb_of(action).replace(" ", "-")
    return screen.phrase(f"action.{verb}" if verb == action.kind else f"replay.{verb}", tiles=tiles)


def _outcome(screen: Screen, result: Result | None, record: Record) -> str:
    return result_text(result, record.rules.family, screen.lang)


def _difference(screen: Screen, record: Record) -> str:
    stated = _outcome(screen, record.result, record)
    if record.result:
        stated += f" ({' '.join(signed(score).plain for score in record.result.scores)})"
    return screen.say("replay.differs", result=stated)


def show_summary(screen: Screen, hands: Iterable[tuple[int, Entry]], hint: bool) -> None:
    """Lines are printed plain, as they come: a rich table would hold them all."""
    kinds = Counter[str]()
    matching = 0
    for number, entry in hands:
        if not kinds:
            seats = (screen.seat(seat) for seat in SEATS)
            print(_summary_line("", "", seats, "").rstrip())
        result = entry.game.result
        kinds[result.kind if result else "unfinished"] += 1
        scores = (f"{score:+}" if score else "0" for score in entry.game.scores)
        name = printable(entry.record.name) or _place(screen, entry)
        outcome, wins = _outcome(screen, result, entry.record), entry.game.wins
        if len(wins) > 1:
            winners = "/".join(screen.seat(win.seat) for win in wins)
            outcome = screen.say("replay.several-won", seats=winners)
        print(_summary_line(str(number), outcome, scores, name))
        if entry.matches_record:
            matching += 1
        else:
            where = f" [{_place(screen, entry)}]"
            print(_summary_line("", _difference(screen, entry.record) + where, (), "").rstrip())
    if kinds:
        counts = {kind: kinds[kind] for kind in ("win", "draw", "foul", "unfinished")}
        screen.heading(screen.say("replay.totals", count=kinds.total(), **counts))
        words = screen.say("replay.agreement", matching=matching, count=kinds.total())
        screen.print(Text(words, "green" if matching == kinds.total() else "red"))
        if hint:
            screen.note(screen.say("replay.hint"))


def _summary_line(number: str, outcome: str, scores: Iterable[str], name: str) -> str:
    columns = "".join(" " * max(1, 6 - cell_len(score)) + score for score in scores)
    return f"{number:>6}  {outcome}{' ' * (_RESULT_WIDTH - cell_len(outcome))}{columns}  {name}"
