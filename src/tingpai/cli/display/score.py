"""A score: its patterns with their tiles, those left out, and the payments."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from tingpai.answers.payments import NoteDocument, ending_notes, uncapped
from tingpai.answers.score import WinQuestion
from tingpai.cli.display.header import show_header
from tingpai.cli.display.screen import Cell, Screen
from tingpai.locales.names import amount, pattern_name
from tingpai.rules.breakdown import ScoredPattern, UncountedPattern, why_not_counted
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.rules.stated import StatedWin, Win
from tingpai.table.game import Game, View
from tingpai.tiles import SEATS


def show_score(question: WinQuestion) -> None:
    notes, rules = question.document()["notes"], question.rule_set()
    result = question.stated() if question.is_stated else question.answer()
    screen = Screen(question.lang, question.style)
    show_header(screen, question, getattr(result, "hand", None), how_won(screen, result))
    show_breakdown(screen, result, rules)
    if result.legal:
        screen.heading(screen.say("score.payments"))
        screen.table(">>>>", [map(signed, result.payments)], map(screen.seat, SEATS))
        _show_notes(screen, notes)


def show_ending_notes(screen: Screen, table: Game | View, wins: Sequence[Score]) -> None:
    """Why each seat pays what it does."""
    of_wins, of_hand = ending_notes(table, wins, screen.lang)
    _show_notes(screen, of_hand)
    for win, notes in zip(wins, of_wins, strict=True):
        if len(wins) > 1:
            screen.heading(screen.say("replay.wins", seat=screen.seat(win.seat)))
        _show_notes(screen, notes)


def _show_notes(screen: Screen, notes: Sequence[NoteDocument]) -> None:
    if notes:
        screen.print()
    for note in notes:
        screen.print(note["text"], indent=2)


def show_breakdown(screen: Screen, result: Win, rules: Rules) -> None:
    show_patterns(screen, result, rules)
    if isinstance(result, Score) and result.reading:
        screen.print()
        screen.print(screen.phrase("score.reading", groups=screen.groups(result.reading)))
    if result.not_counted:
        screen.heading(screen.say("score.not-counted"))
        rows = [_uncounted_row(screen, entry, result) for entry in result.not_counted]
        screen.table("<~", rows)


def show_patterns(screen: Screen, result: Win, rules: Rules) -> None:
    screen.heading(_verdict(screen, result, rules))
    if result.patterns:
        screen.table("><~", [_pattern_row(screen, entry, rules) for entry in result.patterns])


def how_won(screen: Screen, result: Win) -> Text:
    if isinstance(result, StatedWin):
        if result.discarder is None:
            return screen.phrase("column.self-drawn")
        return screen.phrase("score.from", seat=screen.seat(result.discarder))
    tile = screen.tiles([result.win])
    if result.discarder is None:
        return screen.phrase("score.self-drawn", tile=tile)
    return screen.phrase("score.on-discard", tile=tile, seat=screen.seat(result.discarder))


def _verdict(screen: Screen, result: Win, rules: Rules) -> Text:
    if not result.legal:
        key = "score.under" if result.basic >= result.total else "score.under-with-bonus"
    elif result.limit:
        key = "score.limit"
    else:
        key = "score.capped" if uncapped(result) > result.total else "score.legal"
    words = screen.say(
        key,
        total=amount(result.total, rules.family, screen.lang),
        basic=result.basic,
        minimum=rules.minimum,
        uncapped=uncapped(result),
    )
    return Text(words, "green" if result.legal else "red")


def _pattern_row(screen: Screen, pattern: ScoredPattern, rules: Rules) -> list[Cell]:
    name = Text(pattern_name(pattern.key, pattern.family, screen.lang))
    if pattern.count > 1:
        name.append(f" x{pattern.count}")
    if pattern.bonus:
        name.append(screen.say("score.bonus"), "dim")
    is_limit = rules.patterns[pattern.key].limit
    value = screen.say("limit") if is_limit else pattern.points * pattern.count
    return [value, name, screen.groups(pattern.groups)]


def _uncounted_row(screen: Screen, pattern: UncountedPattern, result: Win) -> list[Cell]:
    name = Text(pattern_name(pattern.key, pattern.family, screen.lang))
    # Where another instance of it did count, only the tiles tell the two apart.
    if pattern.other and any(counted.key == pattern.key for counted in result.patterns):
        name.append(" ").append(screen.groups(pattern.groups))
    return [name, screen.sentence(partial(why_not_counted, pattern, screen.lang))]


def signed(change: int) -> Text:
    return Text(f"{change:+}", "green" if change > 0 else "red") if change else Text("0")
