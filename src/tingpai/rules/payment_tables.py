"""What each total costs each payer, as the payment code computes it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from cython import address, declare

from tingpai.errors import HandError
from tingpai.rules.checks import MAX_VALUE
from tingpai.rules.model import Rules
from tingpai.tiles import Seat

# isort: off
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.inputs import compiled_form
from cython.cimports.tingpai.rules.layout import NO_SEAT, Situation, Verdict, WinFlag
from cython.cimports.tingpai.rules.payments import settle, units_for


_TOTALS_IN_A_ROW = 14  # then only the values of single patterns, where totals run higher


@dataclass(frozen=True, slots=True)
class Owed:
    """What one player pays the winner."""

    discarder: int
    bystander: int  # each of the two who did not discard
    self_draw: int  # each of the three
    concealed_self_draw: int


@dataclass(frozen=True, slots=True)
class PaymentRow:
    total: int
    limit: bool  # the row of a limit hand, whose total is the cap
    plain: Owed  # between two players of whom neither deals
    dealer: Owed  # where the dealer pays or is paid


def payment_table(
    rules: Rules, totals: Iterable[int] | None = None, streak: int = 0
) -> tuple[PaymentRow, ...]:
    """A row for each total from the minimum up, and one for a limit hand if the rules have any."""
    rows = [(total, False) for total in (_usual_totals(rules) if totals is None else totals)]
    if any(rule.limit for rule in rules.patterns.values()):
        rows.append((rules.cap, True))
    for value in (streak, *[total for total, _ in rows]):
        if not 0 <= value <= 2 * MAX_VALUE:
            raise HandError(
                "a total or a streak must be from 0 to {most}, not {value}",
                most=2 * MAX_VALUE,
                value=value,
            )
    return tuple(
        PaymentRow(
            *row,
            _owed_by_west(rules, *row, streak, False),
            _owed_by_west(rules, *row, streak, True),
        )
        for row in rows
    )


def units_at_cap(rules: Rules) -> int:
    """What a hand at the cap is worth, before each payer's share is taken."""
    compiled: CompiledRules = compiled_form(rules)
    return units_for(address(compiled.book.payments), rules.cap)


def _owed_by_west(rules: Rules, total: int, limit: bool, streak: int, dealer_wins: bool) -> Owed:
    """Settle a win in each way, and see what West pays."""
    compiled: CompiledRules = compiled_form(rules)
    verdict = declare(Verdict)
    situation = declare(Situation)
    changes = declare("long long[4]")
    verdict.total = min(total, rules.cap or total)
    verdict.limit = limit
    situation.seat = Seat.E if dealer_wins else Seat.S
    situation.streak = streak
    amounts = []
    for discarder, concealed in ((Seat.W, False), (Seat.N, False), (None, False), (None, True)):
        verdict.concealed = concealed
        situation.discarder = NO_SEAT if discarder is None else discarder
        situation.flags = WinFlag.BY_SELF_DRAW if discarder is None else 0
        settle(address(compiled.book.payments), address(verdict), address(situation), changes)
        amounts.append(-changes[Seat.W])
    return Owed(*amounts)


def _usual_totals(rules: Rules) -> list[int]:
    is_uneven = rules.payments.units != "linear" or rules.payments.discarder_table
    if 0 < rules.cap < rules.minimum + _TOTALS_IN_A_ROW or is_uneven:
        return list(range(rules.minimum, rules.cap + 1))
    totals = {*range(rules.minimum, rules.minimum + _TOTALS_IN_A_ROW // 2)}
    totals.update(rule.points for rule in rules.patterns.values() if rule.points >= rules.minimum)
    return sorted({min(total, rules.cap or total) for total in totals | {rules.cap or min(totals)}})
