"""Applies a record's events to a table whose wall, and perhaps some hands, are unknown."""

from __future__ import annotations

from typing import Any

import cython
from cython import address

from tingpai.errors import IllegalActionError
from tingpai.messages import English, Message
from tingpai.table.record import Event, EventKind, kept_flowers
from tingpai.table.state import TableState
from tingpai.tiles import SEATS, TILES

# isort: off
from cython.cimports.tingpai.layout import COPIES, KINDS, ActionCode, SeatIndex, has
from cython.cimports.tingpai.rules.layout import BY_LOT, Do, WinFlag
from cython.cimports.tingpai.rules.moves import action_family
from cython.cimports.tingpai.table.choosing import apply_choice, pass_pending
from cython.cimports.tingpai.table.dealing import supply_tile
from cython.cimports.tingpai.table.flow import discard_flower, show_flower
from cython.cimports.tingpai.table.hiding import make_unseen_kong
from cython.cimports.tingpai.table.layout import Phase
from cython.cimports.tingpai.table.options import list_turn_choices
from cython.cimports.tingpai.table.wall import note_waits


def follow_event(game: TableState, event: Any, seat: SeatIndex) -> None:
    """Any event but a foul. One that is refused may leave the table changed."""
    table = address(game.table)
    kind = event.kind
    if kind is EventKind.DRAW:
        pass_pending(table)
        if table.phase != Phase.DRAWING or table.turn != seat:
            if table.phase == Phase.OVER:
                raise IllegalActionError("the hand is over")
            raise IllegalActionError("{seat} is not due to draw", seat=event.seat)
        if event.tile is not None and event.tile in TILES[KINDS:] and _is_kept(game, event.tile):
            raise IllegalActionError(
                "{seat} cannot draw {tile}: none is left", seat=event.seat, tile=event.tile
            )
        supply_tile(table, event.tile)
    elif kind is EventKind.FLOWER or kind is EventKind.FLOWER_DISCARD:
        _follow_flower(game, event, seat)
    elif kind is EventKind.EXCHANGE:
        is_due: cython.bint = table.phase == Phase.OPENING and not table.opening.has_exchanged
        if not (is_due and seat and table.rules.play.exchange in (seat, BY_LOT)):
            raise IllegalActionError("{seat} cannot receive East's tiles now", seat=event.seat)
        table.opening.turns = seat
    elif kind is EventKind.UNSEEN_KONG:
        if (
            table.phase != Phase.TAKING_TURN
            or table.turn != seat
            or not table.players[seat].hidden
            or table.players[seat].unknown <= COPIES
        ):
            raise IllegalActionError("{seat} cannot make a concealed kong now", seat=event.seat)
        make_unseen_kong(table)
    else:
        _follow_action(game, event, seat)


@cython.cfunc
def _is_kept(game: TableState, flower: Any) -> bool:
    events = game.events
    return any([flower in kept_flowers(events, seat) for seat in SEATS])  # noqa: C419


@cython.cfunc
def _keep_drawn_flower(game: TableState, seat: SeatIndex) -> None:
    """The flower takes up a place in the hand, which counts it among its `unknown` tiles."""
    table = address(game.table)
    if seat != table.turn or table.players[seat].status & WinFlag.WAS_DECLARED:
        raise IllegalActionError(
            "{seat} must first show or discard the flower just drawn", seat=SEATS[table.turn]
        )
    table.players[seat].unknown += 1
    table.players[seat].waits = 0
    table.phase = Phase.TAKING_TURN
    list_turn_choices(table)


@cython.cfunc
def _follow_flower(game: TableState, event: Event, seat: SeatIndex) -> None:
    table = address(game.table)
    just_drawn: cython.bint = table.phase == Phase.SHOWING_FLOWER and table.turn == seat
    if not just_drawn or (event.tile is not None and event.tile != TILES[table.tile]):
        if just_drawn:
            _keep_drawn_flower(game, seat)
        _take_out_flower(game, event, seat)
    if event.kind is EventKind.FLOWER:
        show_flower(table)
    else:
        discard_flower(table)


@cython.cfunc
def _take_out_flower(game: TableState, event: Event, seat: SeatIndex) -> None:
    """Make a flower that was kept the tile in play."""
    table = address(game.table)
    player = address(table.players[seat])
    flower: Any = event.tile
    held = flower in kept_flowers(game.events, SEATS[seat])
    if not held and player.hidden and flower in TILES[KINDS : KINDS + table.rules.flowers]:
        index: cython.int = flower
        held = not has(table.flowers_shown, index - KINDS) and not _is_kept(game, flower)
    if not held or not player.unknown or table.phase != Phase.TAKING_TURN or table.turn != seat:
        raise IllegalActionError(
            "{seat} has not just drawn {flower}, nor kept it for this turn",
            seat=event.seat,
            flower=flower or Message("a flower"),
        )
    if event.kind is EventKind.FLOWER and not _has_drawn(game.events):
        raise IllegalActionError("{seat} can show a flower only after a draw", seat=event.seat)
    table.tile = flower
    player.unknown -= 1
    note_waits(table, seat)


@cython.cfunc
def _follow_action(game: TableState, event: Event, seat: SeatIndex) -> None:
    table = address(game.table)
    if event.action is None or not event.action.code:
        raise IllegalActionError("the event '{event}' names no action", event=event)
    code: ActionCode = event.action.code
    if table.phase == Phase.SHOWING_FLOWER:
        _keep_drawn_flower(game, seat)
    is_short: cython.bint = table.players[seat].unknown > 0 and not table.players[seat].hidden
    if is_short and action_family(code) in (Do.WIN, Do.DECLARE):
        raise IllegalActionError(
            "{seat} cannot {action} while it keeps a flower",
            seat=event.seat,
            action=English(event.action),
        )
    claiming: cython.bint = table.phase == Phase.CLAIMING
    if event.kind is EventKind.OVERRULED and not claiming:
        raise IllegalActionError("there is no tile for {seat} to claim", seat=event.seat)
    apply_choice(game, seat, code)
    if event.kind is EventKind.OVERRULED and table.phase != Phase.CLAIMING:
        raise IllegalActionError(
            "nobody can overrule {seat}'s {action}",
            seat=event.seat,
            action=English(event.action),
        )
    if (
        claiming
        and event.kind is EventKind.ACTION
        and not (code == Do.WIN and table.rules.play.three_winners)
    ):
        pass_pending(table)
        if table.players[seat].answer != code:
            raise IllegalActionError(
                "another claim outranks {seat}'s {action}",
                seat=event.seat,
                action=English(event.action),
            )


def _has_drawn(events: tuple[Event, ...]) -> bool:
    """Whether the turn in progress began with a draw, and not with a claim."""
    moves = [event for event in events if event.kind is not EventKind.FOUL]
    return moves[-1].kind is EventKind.DRAW
