"""Puts drills to the person at the keyboard."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from rich.text import Text

from tingpai.answers.drills import mend_text, stance_line
from tingpai.answers.tables import STRANGERS
from tingpai.cli.display.advice import show_choice_table
from tingpai.cli.display.header import show_rule
from tingpai.cli.display.review import grade_text, show_reasons
from tingpai.cli.display.score import how_won, show_breakdown
from tingpai.cli.display.screen import Screen
from tingpai.cli.display.waits import show_standing
from tingpai.cli.output import printable, told
from tingpai.cli.play.board import move_text, refusal_text, show_board
from tingpai.cli.play.keyboard import Leaving, ask_line, prepare_input
from tingpai.cli.play.moves import read_move, read_request
from tingpai.coach.drills import (
    WAIT_CLASSES,
    ChoiceDrill,
    ClassDrill,
    Drill,
    FanDrill,
    ScoreDrill,
    WaitsDrill,
    mistake_key,
    wait_class,
)
from tingpai.coach.schedule import Schedule
from tingpai.errors import TingpaiError
from tingpai.locales.names import pattern_name, unit_name
from tingpai.notation import read_tiles
from tingpai.notation.numbers import read_total
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.tiles import Seat

Answer = TypeVar("Answer")

_CHOICES_SHOWN = 5


class Quiz:
    def __init__(
        self, screen: Screen, notation: str | None, schedule: Schedule | None = None
    ) -> None:
        self._schedule = schedule
        self._screen = screen
        self._notation = notation
        prepare_input()

    def run(self, drills: Iterable[Drill], count: int) -> None:
        screen, marks = self._screen, []
        with suppress(Leaving):
            for number, drill in enumerate(drills, 1):
                title = screen.say("drill.number", number=number, count=count)
                if isinstance(drill, ChoiceDrill):
                    marks.append(self._choose(drill, title))
                    continue
                show_rule(screen, Text(title))
                marks.append(
                    self._score(drill) if isinstance(drill, ScoreDrill) else self._read(drill)
                )
        screen.heading(screen.say("drill.total", right=sum(marks), count=len(marks)))

    def _choose(self, drill: ChoiceDrill, title: str) -> bool:
        screen, view = self._screen, drill.view
        show_board(screen, view, STRANGERS, (), title)

        def read(text: str) -> Action | Text:
            move = read_move(text, view, self._notation)
            return move if isinstance(move, Action) else refusal_text(screen, move, view)

        answer = self._ask(screen.say("drill.ask.discard"), read)
        verdict = drill.check(answer)
        if answer:
            self._mark(
                not verdict.is_fault, "drill.near" if verdict.grade == "fine" else "drill.right"
            )
        if verdict.is_fault:
            screen.print(grade_text(screen, verdict), indent=2)
        show_reasons(screen, verdict, 2)
        if stance := screen.sentence(
            lambda w: stance_line(view, verdict.choices, screen.lang, w) or ""
        ):
            screen.print(stance, indent=2)
        if drill.first_played:
            action = move_text(screen, drill.first_played)
            screen.print(screen.phrase("drill.in-game", action=action), indent=2)
        screen.print()
        choices = verdict.choices
        shown = [c for n, c in enumerate(choices) if n < _CHOICES_SHOWN or c is verdict.played]
        show_choice_table(screen, shown)
        right = answer is not None and not verdict.is_fault
        if self._schedule:
            date = self._schedule.note(mistake_key(view), right).astimezone().date().isoformat()
            screen.note(screen.say("drill.comes-back", date=date))
        return right

    def _read(self, drill: WaitsDrill | ClassDrill | FanDrill) -> bool:
        screen, kind = self._screen, "fan" if isinstance(drill, FanDrill) else "waits"
        screen.print(screen.hand(drill.solution.hand), indent=2)
        self._show_context(drill.rules, drill.seat, drill.round)
        if isinstance(drill, ClassDrill):
            kind = "classes"
            screen.table(
                "><", [[n, screen.say(f"wait.{k}")] for n, k in enumerate(WAIT_CLASSES, 1)]
            )

        def check(text: str) -> bool | Text:
            try:
                if isinstance(drill, ClassDrill):
                    return drill.check(wait_class(text))
                return drill.check(read_tiles(text, self._notation))
            except TingpaiError as error:
                return Text(printable(told(error)), "yellow")

        right = self._ask(screen.say(f"drill.ask.{kind}"), check)
        if right is not None:
            self._mark(right)
        if not isinstance(drill, FanDrill):
            show_standing(screen, drill.solution, drill.rules)
        for mend in drill.mends if isinstance(drill, FanDrill) else ():
            screen.print(screen.sentence(partial(mend_text, mend, drill.rules, screen.lang)), 2)
        return bool(right)

    def _score(self, drill: ScoreDrill) -> bool:
        screen, win, family = self._screen, drill.solution, drill.rules.family
        screen.print(screen.hand(win.hand), indent=2)
        self._show_context(drill.rules, win.seat, win.round, how_won(screen, win))
        if names := [pattern_name(key, family, screen.lang) for key in drill.circumstances]:
            screen.print(
                screen.say("drill.also", names=screen.say("list-separator").join(names)), 2
            )

        def read(text: str) -> int | Text:
            total = read_total(text)
            return Text(screen.say("drill.need-number"), "yellow") if total is None else total

        answer = self._ask(screen.say("drill.ask.score", unit=unit_name(family, screen.lang)), read)
        right = answer is not None and self._mark(drill.check(answer))
        show_breakdown(screen, win, drill.rules)
        return right

    def _show_context(self, rules: Rules, seat: Seat, round: Seat, *more: Text) -> None:
        screen = self._screen
        winds = screen.phrase("header.winds", seat=screen.seat(seat), round=screen.seat(round))
        facts = [screen.phrase("header.rules", name=rules.name), winds, *more]
        screen.print(Text(screen.say("separator")).join(facts), indent=2)

    def _ask(self, question: str, read: Callable[[str], Answer | Text]) -> Answer | None:
        """None if the person skips it."""
        while True:
            text = ask_line(f"{question} ")
            if read_request(text) == "quit":
                raise Leaving
            if text.strip().lower() in ("skip", "?"):
                return None
            answer = read(text)
            if not isinstance(answer, Text):
                return answer
            self._screen.print(answer)

    def _mark(self, right: bool, praise: str = "drill.right") -> bool:
        words = self._screen.say(praise if right else "drill.wrong")
        self._screen.print(Text(words, "bold green" if right else "bold red"))
        return right
