"""Puts a player's own mistakes to them again, as they fall due."""

from __future__ import annotations

from collections.abc import Sequence

from tingpai.cli.display.screen import Screen
from tingpai.cli.library import Shelved, review_showing
from tingpai.cli.play.quiz import Quiz
from tingpai.coach.progress.mistakes import drill_of, worst_first
from tingpai.coach.schedule import Schedule
from tingpai.records.saved import PERSON, data_folder
from tingpai.tiles import Seat


def practise_mistakes(
    screen: Screen,
    notation: str | None,
    files: Sequence[str] | None,
    player: str | None,
    seat: Seat | None,
    count: int,
    every: bool,
) -> None:
    """Of a named player, of a seat, of the person, or else of everybody."""
    shelved, schedule = Shelved(files, player is None), Schedule(data_folder() / "practice")
    played = [each for each in shelved.library.played if seat in (None, each.seat)]
    if player is not None or (seat is None and any(each.player == PERSON for each in played)):
        played = [each for each in played if each.player in (player, PERSON)]
    review_showing(shelved.library, played)
    mistakes = worst_first(played)
    keys = (list(mistakes) if every else schedule.queue(mistakes, count))[:count]
    if keys:
        screen.print(screen.say("drill.welcome-back"))
        drills = filter(None, (drill_of(mistakes[key], key) for key in keys))
        Quiz(screen, notation, schedule).run(drills, len(keys))
    elif when := schedule.next_due(mistakes):
        screen.print(screen.say("drill.none-due", date=when.astimezone().date().isoformat()))
    elif shelved.library.played:
        screen.print(screen.say("drill.no-mistakes"))
    shelved.exit_if_any_failed()
