"""A self-play game, and the duplicates of it on which other choices are tried."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from tingpai.bots.base import Bot
from tingpai.learn.reinforcing.explorer import Explorer, Glimpse, Step
from tingpai.rules.actions import WIN, Action, ActionKind
from tingpai.search.opening import usual_opening
from tingpai.table.game import Game, View
from tingpai.tiles import SEATS, Seat

# A duplicate is played for so many of the seat's own turns, and the policy prices the rest.
HORIZON = 2
STREAKS = (0, 0, 0, 0, 1, 1, 2, 4)  # of the dealer, about as often as they come
_DISCARDS = ActionKind.DISCARD, ActionKind.DECLARE


@dataclass(slots=True)
class Trail:
    """One seat's decisions, and how its hand ended if it did."""

    steps: list[Step] = field(default_factory=list)
    score: float | None = None
    won: bool = False
    dealt_in: bool = False  # by the last step


class Fork(NamedTuple):
    """A trail that starts with the `other` choice of the step at `place` in the seat's own."""

    seat: Seat
    place: int
    trail: Trail


def is_discard(step: Step) -> bool:
    return step.best.action.kind in _DISCARDS


class Episode:
    """Plays the game out. `others` take the seats that do not learn.

    `shares` are those of the rivals to glimpse: the ready ones, and the rest.
    """

    def __init__(
        self,
        game: Game,
        explorer: Explorer,
        others: dict[Seat, Bot],
        shares: tuple[float, float],
        curiosity: float = 0,
    ) -> None:
        self.game, self._explorer, self._others = game, explorer, others
        self.trails = {seat: Trail() for seat in SEATS if seat not in others}
        self.glimpses: list[tuple[Glimpse, int]] = []  # each with the rival's discards so far
        self.rivers: list[list[int]] = [[] for _ in SEATS]
        self._answers: dict[Hashable, Action] = {}
        starts = self._play_out(shares, curiosity)
        self.forks = [
            Fork(seat, place, self._play_fork(duplicate, seat, self.trails[seat].steps[place]))
            for duplicate, seat, place in starts
        ]

    def _play_out(
        self, shares: tuple[float, float], curiosity: float
    ) -> list[tuple[Game, Seat, int]]:
        game, starts, last_stepped = self.game, [], None
        while (seat := game.to_act) is not None:
            action, stepped = forced_action(game), False
            if seat in self._others:
                action = _choice_of(self._others[seat], game.view(seat))
            elif action is None:
                step, stepped = self._explorer.step(game.view(seat), curiosity), True
                if step.other:
                    starts.append((game.copy(), seat, len(self.trails[seat].steps)))
                self.trails[seat].steps.append(step)
                seen = self._explorer.glimpses(game, *shares)
                self.glimpses += [(each, len(self.rivers[each.seat])) for each in seen]
                action = step.best.action
            self._answers[question_to(game, seat)] = action
            if game.offered_by is None:
                last_stepped = seat if stepped and action.kind in _DISCARDS else None
                if action.kind in _DISCARDS and action.tile is not None:
                    self.rivers[seat].append(action.tile)
            game.play(action)
        for seat, trail in self.trails.items():
            _close(trail, game, seat, last_stepped is seat)
        return starts

    def _play_fork(self, game: Game, learner: Seat, start: Step) -> Trail:
        assert start.other
        step = Step(start.table_features, start.other, None)
        trail, turns, exposed = Trail([step]), 0, is_discard(step)
        game.play(step.best.action)
        while (seat := game.to_act) is not None:
            action, stepped = forced_action(game), False
            if action is None and seat is learner:
                step, stepped = self._explorer.step(game.view(seat)), True
                trail.steps.append(step)
                action, turns = step.best.action, turns + is_discard(step)
                if turns == HORIZON:
                    return trail
            elif action is None:
                action = self._answer(game, seat)
            if game.offered_by is None:
                exposed = stepped and action.kind in _DISCARDS
            game.play(action)
        _close(trail, game, learner, exposed)
        return trail

    def _answer(self, game: Game, seat: Seat) -> Action:
        """An opponent that faces the same tiles does the same again, which saves time and noise."""
        question = question_to(game, seat)
        known = self._answers.get(question)
        if known is None or known not in game.legal_actions():
            view, bot = game.view(seat), self._others.get(seat)
            known = _choice_of(bot, view) if bot else self._explorer.step(view).best.action
            self._answers[question] = known
        return known


def forced_action(game: Game) -> Action | None:
    if game.is_opening:
        return usual_opening(game.view(game.to_act))
    actions = game.legal_actions()
    return WIN if WIN in actions else actions[0] if len(actions) == 1 else None


def _choice_of(bot: Bot, view: View) -> Action:
    answer = bot.act(view)
    return answer if isinstance(answer, Action) else Action.parse(answer)


def question_to(game: Game, seat: Seat) -> Hashable:
    return seat, game.hand(seat), game.offer, game.offered_by


def _close(trail: Trail, game: Game, seat: Seat, exposed: bool) -> None:
    """`exposed` says that the last tile on offer came from the trail's last step."""
    assert game.result
    trail.score = game.scores[seat]
    trail.won = game.result.winner is not None and any(win.seat is seat for win in game.wins)
    trail.dealt_in = exposed and game.result.discarder is seat
