"""Plays a hand between four bots, and turns their failures into fouls."""

from __future__ import annotations

from collections.abc import Sequence

from tingpai.bots.base import Bot, FoulError
from tingpai.errors import IllegalActionError
from tingpai.rules.actions import WIN, ActionKind
from tingpai.table.game import Game
from tingpai.table.record import FoulKind
from tingpai.tiles import Seat


def play_game(game: Game, bots: Sequence[Bot], seed: int = 0) -> Game:
    """Play to the end. `bots` run from East to North, and `seed` is for their own randomness."""
    for seat, bot in enumerate(bots):
        if hasattr(bot, "start_game"):
            bot.start_game(4 * seed + seat)
    while (seat_to_act := game.to_act) is not None:
        take_turn(game, seat_to_act, bots[seat_to_act])
    return game


def take_turn(game: Game, seat: Seat, bot: Bot) -> None:
    """Let a bot choose for a seat. Whatever it does, the game moves on."""
    try:
        action = bot.act(game.view(seat))
    except FoulError as foul:
        _penalise(game, seat, foul.kind, foul.cause)
    except (Exception, SystemExit) as error:
        _penalise(game, seat, FoulKind.FORFEIT, f"{type(error).__name__}: {error}")
    else:
        try:
            game.play(action, seat)
        except (IllegalActionError, TypeError) as error:
            kind = FoulKind.FALSE_WIN if str(action) == str(WIN) else FoulKind.ILLEGAL_MOVE
            _penalise(game, seat, kind, str(error))


def _penalise(game: Game, seat: Seat, kind: FoulKind, cause: str) -> None:
    in_turn = game.offered_by is None
    game.foul(seat, kind, cause)
    # Where the hand goes on, the offender must still discard.
    discards = [action for action in game.legal_actions(seat) if action.kind is ActionKind.DISCARD]
    if in_turn and discards:
        game.play(discards[-1], seat)
