"""Takes a seat's choice, or says why it is refused."""

from __future__ import annotations

import cython
from cython import address, pointer

from tingpai.errors import IllegalActionError
from tingpai.messages import English, Message, listed
from tingpai.rules.actions import ACTIONS
from tingpai.table.state import TableState
from tingpai.tiles import SEATS

# isort: off
from cython.cimports.tingpai.layout import KINDS, SEAT_COUNT, ActionCode, SeatIndex, has
from cython.cimports.tingpai.rules.layout import ACTION_COUNT, NO_SEAT, Do
from cython.cimports.tingpai.table.flow import carry_out
from cython.cimports.tingpai.table.hiding import carry_out_hidden, could_act
from cython.cimports.tingpai.table.layout import Phase, Table
from cython.cimports.tingpai.table.options import is_offered, judge_claim, may_act


def apply_choice(game: TableState, seat: SeatIndex, code: ActionCode) -> cython.int:
    """Carry out a legal action. Any other raises IllegalActionError, and changes nothing."""
    table = address(game.table)
    if seat != NO_SEAT and may_act(table, seat) and 0 <= code < ACTION_COUNT:
        if Do.GIVE <= code < Do.MISS and table.rules.play.exchange and not table.opening.turns:
            raise IllegalActionError("the record must first say which way the exchange goes")
        if is_offered(table, seat, code):
            carry_out(table, seat, code)
            return 0
        if table.players[seat].hidden and could_act(table, seat, code):
            carry_out_hidden(table, seat, code)
            return 0
    raise IllegalActionError(_refusal(game, seat, code))


@cython.cfunc
def _refusal(game: TableState, seat: int, code: int) -> object:
    table = address(game.table)
    if table.phase == Phase.OVER:
        return Message("the hand is over")
    if seat == NO_SEAT:
        return Message(
            "the wall is unknown, so the record must say what {seat} draws",
            seat=SEATS[table.turn],
        )
    refusal = Message(
        "{seat} cannot {action} now",
        seat=SEATS[seat],
        action=English(ACTIONS[code % ACTION_COUNT]),
    )
    index: cython.int = seat
    if (
        code == Do.WIN
        and table.tile < KINDS
        and table.phase != Phase.OPENING
        and not table.players[index].hidden
        and (table.phase == Phase.CLAIMING) != (index == table.turn)
    ):
        verdict = judge_claim(table, index)
        if verdict.legal and verdict.total < table.passed_total[index]:
            return Message("{refusal}: it has just let as high a win go", refusal=refusal)
        if verdict.total < 0:
            return Message("{refusal}: the hand is not complete", refusal=refusal)
        if not verdict.legal:
            return Message(
                "{refusal}: it scores {total} of the {minimum} needed",
                refusal=refusal,
                total=verdict.basic,
                minimum=game.rules.minimum,
            )
    choices = listed(map(English, game.actions_of(index)))
    return (
        Message("{refusal}; the choices are: {choices}", refusal=refusal, choices=choices)
        if choices
        else refusal
    )


def pass_pending(table: pointer[Table]) -> None:
    pending: cython.int = table.pending if table.phase == Phase.CLAIMING else 0
    for seat in range(SEAT_COUNT):
        if has(pending, seat):
            carry_out(table, seat, Do.PASS)
