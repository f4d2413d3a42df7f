"""Anybody's Botzone program as a bot: `cmd:COMMAND`."""

from __future__ import annotations

import shlex
import sys

from tingpai.bots.base import Bot, FoulError, Lapse
from tingpai.bots.registry import make_bot
from tingpai.botzone.clock import DEFAULT_TIME_LIMIT, TimeLimit, clock_for
from tingpai.botzone.conversation import PROTOCOLS, Conversation, Dialect, find_dialect
from tingpai.botzone.follower import NO_MOVE, Follower, Move
from tingpai.botzone.process import Launcher, ProgramError
from tingpai.botzone.verdicts import excuses, place_of
from tingpai.errors import IllegalActionError, RulesError, TingpaiError
from tingpai.messages import English, Message, listed
from tingpai.records.botzone_wording import CLAIMS_WITH_DISCARD, requests_for, requests_of_events
from tingpai.rules.actions import Action
from tingpai.rules.model import Rules
from tingpai.table.game import View
from tingpai.table.record import Event, EventKind, FoulKind

PREFIX = "cmd:"
# By command: an arena makes its bots afresh for every wall.
_dialects: dict[str, Dialect] = {}


def make_player(
    name: str, *, time_limit: TimeLimit | None = None, rules: Rules | None = None
) -> Bot:
    """What `make_bot` makes, or a program for `cmd:COMMAND`. Call its `close`, if it has one.

    `time_limit` is a program's seconds a turn, or `site`. Give `rules` to have them refused
    before play.
    """
    if not name.startswith(PREFIX):
        return make_bot(name)
    if rules is not None:
        check_expressible(rules)
    return ProgramBot(
        name.removeprefix(PREFIX), DEFAULT_TIME_LIMIT if time_limit is None else time_limit
    )


def check_expressible(rules: Rules) -> None:
    """Raise RulesError unless the protocol has words for all that can happen under the rules."""
    fouls = rules.fouls
    penalties = (fouls.false_win, fouls.false_win_not_ready, fouls.illegal_move, fouls.forfeit)
    obstacles = {
        Message("flowers"): rules.flowers,
        Message("hands of {hand_size} tiles", hand_size=rules.hand_size): rules.sets != 4,
        Message("a shared wall"): rules.play.wall != "per-seat",
        Message("a dead wall"): rules.play.dead_wall,
        Message("a missing suit"): rules.suits != "mps" or not rules.honours,
        Message("points that move in play"): rules.pays_in_play,
        Message("ready declarations"): rules.play.ready_declaration,
        Message("robbing a concealed kong"): rules.play.orphans_rob_concealed_kong,
        Message("several winners"): rules.play.winners != "first",
        Message("play after a foul"): any(penalty.sequel != "end" for penalty in penalties),
    }
    if found := [name for name, present in obstacles.items() if present]:
        raise RulesError(
            "a Botzone program cannot play the rules {name!r}, since its game has no place for "
            "{choices}; use the rules 'botzone'",
            name=rules.name,
            choices=listed(found),
        )


class ProgramBot:
    """Sends a program every request that the site would, and judges each response.

    The command is split as a shell would split it, but no shell runs it. It may begin with `json:`
    or `simple:`; otherwise the protocol is found by trial.
    """

    def __init__(self, command: str, time_limit: TimeLimit = DEFAULT_TIME_LIMIT) -> None:
        self._protocol = next((p for p in PROTOCOLS if command.startswith(f"{p}:")), None)
        words = _split(command.removeprefix(f"{self._protocol}:"))
        self._clock = clock_for(time_limit, words)
        self._launcher = Launcher(words)
        self._launcher.stop(self._launcher.start())
        self._command = command
        self._conversation: Conversation | None = None
        self._globaldata: object = ""
        self._follower: Follower | None = None
        self._events: tuple[Event, ...] = ()  # those already put into requests
        self._waiting: list[str] = []
        self._turn = 0
        self._move: Move = NO_MOVE

    def try_out(self) -> None:
        """Refuse a program that would forfeit every game before its first move."""
        try:
            self._dialect()
        except ProgramError as error:
            raise TingpaiError(
                "{command!r} does not answer a first request: {error}",
                command=self._command,
                error=error,
            ) from None

    def _dialect(self) -> Dialect:
        if self._command not in _dialects:
            found = find_dialect(self._launcher, self._protocol, self._clock.started)
            _dialects[self._command] = found
        return _dialects[self._command]

    def start_game(self, seed: int = 0) -> None:
        self._hang_up()
        self._follower, self._events, self._turn = None, (), 0

    def listen(self, view: View) -> Lapse | None:
        events = view.events
        if view.is_over and events and events[-1].kind is EventKind.FOUL:
            self._hang_up()
            return None
        self._queue_requests(view, events)
        while self._waiting:
            lapse = self._put(self._waiting.pop(0))
            if lapse and (view.is_over or self._waiting):
                # Nobody had a choice at that turn, and the game has run on.
                return lapse._replace(before_draw=True, excused_by=frozenset())
            if lapse:
                return lapse
        if view.is_over:
            self._hang_up()
        return None

    def act(self, view: View) -> Action:
        if lapse := self.listen(view):
            raise FoulError(lapse.kind, lapse.cause)
        follows_claim = view.offer is None and view.drawn is None
        return self._move[-1 if follows_claim else 0]

    def close(self) -> None:
        self._hang_up()
        self._launcher.close()

    def _queue_requests(self, view: View, events: tuple[Event, ...]) -> None:
        told = len(self._events)
        if events[:told] != self._events:
            self.start_game()
        if self._follower is None:
            check_expressible(view.rules)
            self._follower = Follower(view.rules)
            self._waiting = requests_for(view.seat, view.round, view.dealt, events)
        else:
            self._waiting += requests_of_events(view.seat, events[told:])
        # A claim waits for its discard.
        last = events[-1].action if events else None
        self._events = events[:-1] if last and last.kind in CLAIMS_WITH_DISCARD else events

    def _put(self, request: str) -> Lapse | None:
        """Put one request to the program, and keep its move."""
        follower = self._follower
        assert follower is not None
        self._turn += 1
        follower.hear(request)
        self._move = NO_MOVE
        response = None
        try:
            response = self._ask(request)
            self._move = follower.read_move(response)
        except IllegalActionError as error:
            is_win = response == "HU" and follower.has_tile_to_win_on()
            kind = FoulKind.FALSE_WIN if is_win else FoulKind.ILLEGAL_MOVE
            cause = Message(
                "it answered {response!r} to {request}: {error}",
                response=str(response)[:80],
                request=_brief(request),
                error=error,
            )
        except (ProgramError, TingpaiError) as error:
            kind, cause = (
                FoulKind.FORFEIT,
                Message("on {request}, {error}", request=_brief(request), error=error),
            )
        else:
            follower.note(self._move)
            return None
        place = place_of(request, follower.seat, response)
        return Lapse((self._turn, *place), kind, str(cause), excused_by=excuses(request, place))

    def _ask(self, request: str) -> str:
        if self._conversation is None:
            self._conversation = Conversation(
                self._launcher, self._dialect(), self._clock, self._globaldata
            )
        return self._conversation.ask(request)

    def _hang_up(self) -> None:
        if self._conversation:
            self._globaldata = self._conversation.globaldata
            self._conversation.close()
            self._conversation = None


def _brief(request: str) -> str:
    return Message("the deal") if request.startswith("1") else repr(request)


def _split(command: str) -> list[str]:
    on_windows = sys.platform == "win32"
    try:
        words = shlex.split(command, posix=not on_windows)
    except ValueError as error:
        raise TingpaiError(
            "cannot read the command {command!r}: {cause}",
            command=command,
            cause=English(str(error).lower()),
        ) from None
    if not words:
        raise TingpaiError(
            "{prefix} needs a command, as in {prefix}./bot or '{prefix}python bot.py'",
            prefix=PREFIX,
        )
    return [word.strip('"') for word in words] if on_windows else words
