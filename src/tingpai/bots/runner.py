"""Plays a hand between four bots, and turns their failures into fouls."""

from __future__ import annotations

import sysconfig
import traceback
from collections.abc import Mapping, Sequence, Sized
from pathlib import Path
from typing import cast

from tingpai.bots.base import Bot, Entrant, FoulError, Lapse, Listener
from tingpai.bots.registry import as_bot
from tingpai.errors import IllegalActionError, TingpaiError
from tingpai.messages import Message
from tingpai.rules.actions import OPENING_KINDS, WIN, Action, ActionKind
from tingpai.table.game import Game
from tingpai.table.record import FoulKind
from tingpai.tiles import SEATS, Seat


def play_game(game: Game, bots: Sequence[Entrant], seed: int = 0) -> Game:
    """Play to the end. `seed` is for the bots' own randomness.

    `bots` run from East to North. Each is a bot, its name, or a class or function that makes one.
    """
    check_four(bots)
    by_seat = dict(zip(SEATS, map(as_bot, bots), strict=True))
    for seat, bot in by_seat.items():
        if hasattr(bot, "start_game"):
            bot.start_game(4 * seed + seat)
    listening = any(hasattr(bot, "listen") for bot in by_seat.values())
    while True:
        if listening:
            tell_listeners(game, by_seat)
        if (seat_to_act := game.to_act) is None:
            break
        take_turn(game, seat_to_act, by_seat[seat_to_act])
    if not game.is_over:
        raise TingpaiError(
            "a game from a record has no wall to play on; `game.view(seat).resample()` deals one"
        )
    return game


def check_four(bots: Sequence[Entrant]) -> None:
    given = 1 if isinstance(bots, str) or not isinstance(bots, Sized) else len(bots)
    if given != len(SEATS):
        if given < len(SEATS):
            raise TingpaiError(
                "a table needs four bots, not {given}; one may be repeated", given=given
            )
        raise TingpaiError(
            "a table needs four bots, not {given}; put a cmd:COMMAND in quotes", given=given
        )


def take_turn(game: Game, seat: Seat, bot: Bot) -> None:
    """Let a bot choose for a seat. Whatever it does, the game moves on."""
    play_answer(game, seat, _ask(game, seat, bot))


def tell_listeners(game: Game, bots: Mapping[Seat, Bot]) -> None:
    """Bring the bots that `listen` up to date, and penalise the first to foul. The hand may end.

    A loop of your own calls this before it reads `to_act`. Without it, a listener catches up when
    it next has a choice, and only then can it foul.
    """
    while lapses := {
        seat: lapse
        for seat, bot in bots.items()
        if hasattr(bot, "listen") and (lapse := cast(Listener, bot).listen(game.view(seat)))
    }:
        offender = min(lapses, key=lambda seat: lapses[seat].order)
        lapse = lapses[offender]
        if not _play_excuse(game, bots, lapse):
            game.foul(offender, lapse.kind, lapse.cause, before_draw=lapse.before_draw)


def _play_excuse(game: Game, bots: Mapping[Seat, Bot], lapse: Lapse) -> bool:
    """Ask the seats whose choice could excuse a lapse. Their answers stand only if one does."""
    excuses = {
        seat: [
            str(action)
            for action in game.legal_actions(seat)
            if (seat, action.kind) in lapse.excused_by
        ]
        for seat in bots
    }
    answers = {seat: _ask(game, seat, bots[seat]) for seat in bots if excuses[seat]}
    if not any(str(answer) in excuses[seat] for seat, answer in answers.items()):
        return False
    for seat, answer in answers.items():
        if not game.is_over:
            play_answer(game, seat, answer)
    return True


def _ask(game: Game, seat: Seat, bot: Bot) -> Action | str | FoulError:
    try:
        return bot.act(game.view(seat))
    except FoulError as foul:
        return foul
    except (Exception, SystemExit) as error:
        return FoulError(FoulKind.FORFEIT, _crash(error))


def _crash(error: BaseException) -> str:
    """The error, with the innermost line of the bot's own code."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [
        each for each in frames if Path(each.filename).is_file() and not _is_library(each.filename)
    ]
    cause = f"{type(error).__name__}: {error}"
    if not own:
        return cause
    return Message(
        "{cause} ({file}, line {line}, in {function})",
        cause=cause,
        file=Path(own[-1].filename).name,
        line=own[-1].lineno,
        function=own[-1].name,
    )


def _is_library(file: str) -> bool:
    homes = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    return any(map(Path(file).is_relative_to, [*homes, str(Path(__file__).parents[1])]))


def play_answer(game: Game, seat: Seat, answer: Action | str | FoulError) -> None:
    if isinstance(answer, FoulError):
        _penalise(game, seat, answer.kind, answer.cause)
        return
    try:
        game.play(answer, seat)
    except (IllegalActionError, TypeError) as error:
        kind = FoulKind.FALSE_WIN if str(answer) == str(WIN) else FoulKind.ILLEGAL_MOVE
        _penalise(game, seat, kind, str(error))


def _penalise(game: Game, seat: Seat, kind: FoulKind, cause: str) -> None:
    in_turn = game.offered_by is None
    game.foul(seat, kind, str(cause))
    # Where the hand goes on, the offender must still discard, or make its opening choice.
    owed = ActionKind.DISCARD, *OPENING_KINDS
    discards = [action for action in game.legal_actions(seat) if action.kind in owed]
    if in_turn and discards:
        game.play(discards[-1], seat)
