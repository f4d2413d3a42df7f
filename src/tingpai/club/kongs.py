"""The kongs of one hand on a sheet: what each earned, and what goes back."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from tingpai.club.sheet import Entry
from tingpai.errors import HandError
from tingpai.rules.settings import PaymentRules
from tingpai.tiles import SEATS


class _Paid(NamedTuple):
    player: int
    changes: list[int]


@dataclass(slots=True)
class Kongs:
    """Lists of changes run by player."""

    terms: PaymentRules
    _paid: list[_Paid] = field(default_factory=list)

    def pay(self, entry: Entry, left: Collection[int], is_dead: bool) -> list[int]:
        terms, player = self.terms, entry.player
        if not terms.claimed_kong + terms.concealed_kong + terms.added_kong:
            raise HandError("these rules pay nothing for a kong")
        if player is None or player == entry.discarder:
            raise HandError("a kong needs its player, who is not its discarder")
        each = terms.added_kong if entry.added else terms.concealed_kong
        payers = [other for other in range(len(SEATS)) if other != player and other not in left]
        if entry.discarder is not None:
            each, payers = terms.claimed_kong, [entry.discarder]
        changes = [-each * terms.rate * (n in payers and not is_dead) for n in range(len(SEATS))]
        changes[player] = -sum(changes)
        self._paid.append(_Paid(player, changes))
        return changes

    def give_back(self, players: Collection[int | None], latest_only: bool = False) -> list[int]:
        """A sheet shows no turns, so after a deal-in only the latest kong goes back."""
        void = [each for each in self._paid if each.player in players and self.terms.kongs_returned]
        void = void[-1:] if latest_only else void
        self._paid = [each for each in self._paid if all(each is not other for other in void)]
        return [-sum(each.changes[n] for each in void) for n in range(len(SEATS))]
