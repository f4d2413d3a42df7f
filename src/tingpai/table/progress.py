"""Where a match stands, and what its ranking is worth. Nothing here needs a hand to be played."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tingpai.pickling import may_grow
from tingpai.rules.checks import PLAYERS
from tingpai.rules.settings import PlayRules
from tingpai.tiles import SEATS, Seat

# Players who never win would otherwise keep one dealer for ever.
MAX_REPEATS = 20


@may_grow
@dataclass(frozen=True, slots=True)
class Progress:
    """The hand that is to be played. Players are numbered 0 to 3 by their seats in the first."""

    play: PlayRules
    deals_passed: int = 0
    streak: int = 0
    skipped: int = 0  # seats that the deal has jumped, on its way to winners

    @property
    def round(self) -> Seat | None:
        """None where the round wind is drawn by lot."""
        return Seat.E.after(self.deals_passed // len(SEATS)) if self.play.rounds else None

    @property
    def players(self) -> tuple[int, ...]:
        """By seat, East first."""
        rounds, deals = divmod(self.deals_passed, len(SEATS))
        seatings = self.play.seating or (PLAYERS,)
        deals = (deals + self.skipped) % len(SEATS)
        opening = seatings[rounds % len(seatings)]
        return tuple(map(PLAYERS.index, opening[deals:] + opening[:deals]))

    @property
    def dealer(self) -> int:
        return self.players[Seat.E]

    @property
    def hands_left(self) -> int:
        """After this one, if no dealer stays."""
        return max(self.play.rounds * len(SEATS) - self.deals_passed - 1, 0)

    def seat_of(self, player: int) -> Seat:
        return SEATS[self.players.index(player % len(SEATS))]

    def after(
        self, winners: Sequence[Seat] = (), offender: Seat | None = None, fed_by: Seat | None = None
    ) -> Progress | None:
        """The next hand, or None if this one ends the match.

        A hand with no winners is drawn. `offender` is the seat whose foul ended it.
        `fed_by` is the discarder, if several shared the first win.
        """
        if not self.play.rounds:
            return None
        if self._dealer_stays(winners, offender):
            return Progress(self.play, self.deals_passed, self.streak + 1, self.skipped)
        passed, skipped = self.deals_passed + 1, 0
        if self.play.winner_deals:
            dealer = fed_by if fed_by is not None else winners[0] if winners else Seat.E
            skipped = (self.skipped + dealer - 1) % len(SEATS)
        is_last = passed >= self.play.rounds * len(SEATS)
        return None if is_last else Progress(self.play, passed, 0, skipped)

    def _dealer_stays(self, winners: Collection[Seat], offender: Seat | None) -> bool:
        policy = self.play.dealer_stays
        if policy == "never" or self.streak >= MAX_REPEATS:
            return False
        if winners:
            return Seat.E in winners
        return policy == "win-or-draw" and offender is not Seat.E


def table_points(play: PlayRules, scores: Sequence[int]) -> tuple[float, ...]:
    """What each score's rank earns, ties sharing the mean. Empty where the rules give none."""
    if not play.table_points:
        return ()
    ranks = list(zip(sorted(scores, reverse=True), play.table_points, strict=True))
    shared = ([points for other, points in ranks if other == score] for score in scores)
    return tuple(sum(each) / len(each) for each in shared)
