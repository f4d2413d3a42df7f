"""One of our bots, answering Botzone's requests. Whatever the bot does, the answer is legal."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tingpai.bots.base import Bot, FoulError
from tingpai.botzone.follower import (
    NO_MOVE,
    Follower,
    Move,
    RequestError,
)
from tingpai.errors import IllegalActionError
from tingpai.messages import Message
from tingpai.records.botzone_wording import CLAIMS_WITH_DISCARD, answer_for
from tingpai.records.contest import CODES
from tingpai.rules.actions import PASS, WIN, Action, ActionKind
from tingpai.rules.loading import load_rules
from tingpai.table.game import View

_LONGEST_NOTE = 150  # the site keeps 1 KB of debug text, and JSON spends up to 6 bytes a character


class Reply(NamedTuple):
    response: str
    note: str = ""  # why the response is not the bot's own


class _OutOfTime(BaseException):
    """Not an Exception, so that the bot does not catch it."""


class Player:
    """Plays one game at a time; a request to start begins the next.

    The bot is shown just the views that `play_game(game, bots, seed)` would show it.
    """

    def __init__(self, bot: Bot, seed: int = 0, time_limit: float | None = None) -> None:
        self._bot = bot
        self._seed = seed
        self._time_limit = time_limit
        self._rules = load_rules("botzone")
        self._notes: list[str] = []
        self._begin()

    def answer(self, request: str) -> Reply:
        self._hear(request)
        if self._lost:
            # Giving back the tile just drawn, and passing otherwise, needs no knowledge.
            words = request.split()
            drew = len(words) == 2 and words[0] == "2" and words[1] in CODES
            return Reply(f"PLAY {words[1]}" if drew else "PASS", self._lost[:_LONGEST_NOTE])
        follower = self._follower
        self._notes.clear()
        move: Move = NO_MOVE
        if follower.game and follower.legal_actions():
            move = (self._choose(follower.game.view(follower.seat)),)
            if move[0].kind in CLAIMS_WITH_DISCARD:
                move += (self._choose(follower.after_claim(move[0]).view(follower.seat)),)
        self._note(move)
        return Reply(answer_for(*move), "; ".join(self._notes)[:_LONGEST_NOTE])

    def recall(self, request: str, response: str) -> None:
        """Take in a turn that has been played already."""
        self._hear(request)
        follower = self._follower
        if self._lost or not follower.game or not follower.legal_actions():
            return
        try:
            move = follower.read_move(response)
        except IllegalActionError:
            # The judge lets a wrong answer go when a better claim outranks it.
            move = NO_MOVE
        self._views.append(follower.game.view(follower.seat))
        if len(move) > 1:
            self._views.append(follower.after_claim(move[0]).view(follower.seat))
        self._note(move)

    def _begin(self) -> None:
        self._follower = Follower(self._rules)
        self._lost = ""
        self._views: list[View] = []  # every choice of this game
        self._shown: int | None = None  # how many the bot has seen; None until it is started
        self._looked_ahead = False

    def _hear(self, request: str) -> None:
        if request.split()[:1] == ["0"]:
            self._begin()
        if self._lost:
            return
        try:
            self._follower.hear(request)
        except RequestError as error:
            self._lost = Message("playing blind, since {error}", error=error)
        if self._looked_ahead and self._follower.overruled:
            # At a table the bot would never have been asked for that discard.
            self._views.pop()
            self._shown = None
        self._looked_ahead = False

    def _note(self, move: Move) -> None:
        self._follower.note(move)
        self._looked_ahead = len(move) > 1

    def _choose(self, view: View) -> Action:
        legal = view.legal_actions()
        try:
            with _time_limit(self._time_limit):
                self._catch_up()
                chosen = self._bot.act(view)
            action = Action.parse(chosen) if isinstance(chosen, str) else chosen
            if not any(action is choice for choice in legal):
                raise IllegalActionError("'{chosen}' is not legal now", chosen=chosen)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            action = _fallback(view, legal)
            self._notes.append(
                Message(
                    "{action!r} stands in for the bot: {cause}",
                    action=str(action),
                    cause=_describe(error),
                )
            )
        self._views.append(view)
        if self._shown is not None:
            self._shown = len(self._views)
        return action

    def _catch_up(self) -> None:
        """A bot with `start_game` may have a memory, so it goes through the choices it missed."""
        if not hasattr(self._bot, "start_game"):
            return
        if self._shown is None:
            self._shown = 0
            self._bot.start_game(4 * self._seed + self._follower.seat)
        # A listener finds what it has missed in the view.
        for view in () if hasattr(self._bot, "listen") else self._views[self._shown :]:
            try:
                self._bot.act(view)
            except (Exception, SystemExit):
                continue  # noted when it happened


def _fallback(view: View, legal: list[Action]) -> Action:
    for action in (WIN, PASS):
        if action in legal:
            return action
    discards = [action for action in legal if action.kind is ActionKind.DISCARD]
    return next((action for action in discards if action.tile == view.drawn), discards[-1])


def _describe(error: BaseException) -> str:
    if isinstance(error, _OutOfTime):
        return Message("it ran out of time")
    if isinstance(error, FoulError):
        return error.cause
    try:
        return " ".join(f"{type(error).__name__}: {error}".split())
    except Exception:
        return type(error).__name__


@contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    """Only the main thread of a POSIX system can be interrupted."""
    in_main = threading.current_thread() is threading.main_thread()
    if not (seconds and in_main and hasattr(signal, "setitimer")):
        yield
        return

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    before = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
