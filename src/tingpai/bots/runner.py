"""Plays a hand between four bots, and turns their failures into fouls."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import cast

from tingpai.bots.base import Bot, FoulError, Lapse, Listener
from tingpai.errors import IllegalActionError
from tingpai.rules.actions import WIN, Action, ActionKind
from tingpai.table.game import Game
from tingpai.table.record import FoulKind
from tingpai.tiles import SEATS, Seat


def play_game(game: Game, bots: Sequence[Bot], seed: int = 0) -> Game:
    """Play to the end. `bots` run from East to North, and `seed` is for their own randomness."""
    for seat, bot in enumerate(bots):
        if hasattr(bot, "start_game"):
            bot.start_game(4 * seed + seat)
    listening = any(hasattr(bot, "listen") for bot in bots)
    by_seat = dict(zip(SEATS, bots, strict=False))
    while True:
        if listening:
            tell_listeners(game, by_seat)
        if (seat_to_act := game.to_act) is None:
            return game
        take_turn(game, seat_to_act, bots[seat_to_act])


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
        return FoulError(FoulKind.FORFEIT, f"{type(error).__name__}: {error}")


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
    game.foul(seat, kind, cause)
    # Where the hand goes on, the offender must still discard.
    discards = [action for action in game.legal_actions(seat) if action.kind is ActionKind.DISCARD]
    if in_turn and discards:
        game.play(discards[-1], seat)
