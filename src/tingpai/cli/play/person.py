"""The person at the keyboard, as a bot: all that they are shown comes from their view."""

from __future__ import annotations

from collections.abc import Callable

from tingpai.advice.bars import with_bars
from tingpai.advice.drafts import past_of
from tingpai.advice.waits import waits
from tingpai.answers.advice import advice_on
from tingpai.answers.tables import Company
from tingpai.cli.display.advice import show_choices
from tingpai.cli.display.screen import Screen
from tingpai.cli.display.waits import show_standing
from tingpai.cli.play.board import refusal_text, show_board, show_news
from tingpai.cli.play.keyboard import Leaving, ask_line, prepare_input
from tingpai.cli.play.moves import Request, enter_passes, read_move, read_request
from tingpai.rules.actions import WIN, Action
from tingpai.table.game import View
from tingpai.table.record import Event

_HELP = {
    "move": "5m",
    "number": "3",
    "meld": "chow, pung, kong",
    "win": "win, pass",
    "declare": "declare 5m",
    "hint": "hint, details",
    "waits": "waits",
    "table": "table",
    "quit": "quit",
}


class Person:
    def __init__(
        self, screen: Screen, notation: str | None, before_waiting: Callable[[], object]
    ) -> None:
        self._screen = screen
        self._notation = notation
        self._before_waiting = before_waiting
        self._told = 0
        self._company = Company()
        prepare_input()

    def sit_down(self, company: Company) -> None:
        self._company = company
        self._told = 0

    def act(self, view: View) -> Action:
        try:
            return self._choose(view)
        except Exception as error:
            raise Leaving from error

    def catch_up(self, view: View) -> None:
        """At the end of a hand. A win has a screen of its own."""
        news = [event for event in self._news(view) if event.action is not WIN]
        show_news(self._screen, view.seat, news)

    def wait_for_next_hand(self) -> None:
        self._screen.print()
        if read_request(self._ask(self._screen.say("play.ask.next"))) == "quit":
            raise Leaving

    def _news(self, view: View) -> tuple[Event, ...]:
        events = view.events
        news, self._told = events[self._told :], len(events)
        return news

    def _choose(self, view: View) -> Action:
        news = self._news(view)
        show_board(self._screen, view, self._company, news)
        while True:
            text = self._ask(self._prompt(view))
            if request := read_request(text):
                self._serve(request, view, news)
                continue
            move = read_move(text, view, self._notation)
            if isinstance(move, Action):
                return move
            self._screen.print(refusal_text(self._screen, move, view))

    def _prompt(self, view: View) -> str:
        if view.is_opening:
            return self._screen.say(f"play.ask.{view.legal_actions()[0].kind}")
        if view.offer is None:
            return self._screen.say("play.ask.discard")
        key = "play.ask.claim-or-enter" if enter_passes(view) else "play.ask.claim"
        return self._screen.say(key, tile=self._screen.tiles([view.offer]).plain)

    def _ask(self, prompt: str) -> str:
        self._before_waiting()
        return ask_line(prompt)

    def _serve(self, request: Request, view: View, news: tuple[Event, ...]) -> None:
        screen = self._screen
        if request == "quit":
            raise Leaving
        if request == "table":
            show_board(screen, view, self._company, news)
            return
        if request == "help":
            topics = [key for key in _HELP if key != "declare" or view.rules.play.ready_declaration]
            screen.table("<~", [[_HELP[key], screen.say(f"play.help.{key}")] for key in topics])
        elif request == "waits":
            offer = [view.offer] if view.offer and not view.offer.is_flower else []
            seen = [*view.seen, *offer]
            found = waits(view.hand, view.rules, seen=seen, seat=view.seat, round=view.round)
            show_standing(screen, with_bars(found, past_of(view)), view.rules)
        else:
            advice = advice_on(view, standings=self._company.standings)
            show_choices(screen, advice, request == "details", screen.say("play.details"))
        screen.print()
