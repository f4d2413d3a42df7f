"""Fresh games between four masters, in which what they state is noted beside what happens.

At some decisions another choice, drawn at random, is played to the end on a copy of the game.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tingpai.jobs.shards import run_shards
from tingpai.judge.builds import Build, Shown, build_of, shown_by_turn
from tingpai.judge.panel import Figures, Panel
from tingpai.judge.sizes import PLACES
from tingpai.judge.value.network import Estimate, Valuer
from tingpai.judge.value.openings import best_opening
from tingpai.judge.value.weights import Calibration, ValueWeights
from tingpai.judge.weights import MasterWeights
from tingpai.learn.reinforcing.episodes import STREAKS, forced_action, question_to
from tingpai.learn.reinforcing.explorer import Explorer, Glimpse
from tingpai.rules.actions import PASS, WIN, Action, ActionKind
from tingpai.rules.model import Rules
from tingpai.table.game import Game
from tingpai.tiles import KINDS, SEATS, Seat

Array = NDArray[Any]
Findings = dict[str, Array]  # a row for each case
_Alone = dict[Action, Estimate]

_GAMES_A_SHARD = 50
_NOTED_SHARE = 0.2  # of the decisions
_LAST_TURN = 20
_DISCARDS = ActionKind.DISCARD, ActionKind.DECLARE
_UNSAID = Estimate(0, 0, [0.0] * len(Calibration().alone))  # where no judge suits the rules


class Trial(NamedTuple):
    rules: Rules
    weights: MasterWeights | None = None
    values: ValueWeights | None = None
    forked_share: float = 0.5  # of the decisions that are noted


class Winner(NamedTuple):
    build: Build
    total: int
    turns: tuple[Shown, ...]  # what it showed after each discard


def winners_of(game: Game) -> list[Winner]:
    return [
        Winner(build_of(win), win.total, tuple(shown_by_turn(game.events, win.seat, game.round)))
        for win in game.wins
    ]


class _Case(NamedTuple):
    stated: Figures
    alone: Estimate  # what the hand alone says of the same choice
    won: bool
    score: int
    dealt_in: bool


def run_trials(
    trial: Trial, games: int, seed: str, workers: int | None, progress: Callable[[int], object]
) -> Findings:
    shards = [
        (trial, f"{seed} {first}", min(_GAMES_A_SHARD, games - first))
        for first in range(0, games, _GAMES_A_SHARD)
    ]
    parts = []
    for part in run_shards(_play_shard, shards, workers):
        parts.append(part)
        progress(min(len(parts) * _GAMES_A_SHARD, games))
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _play_shard(shard: tuple[Trial, str, int]) -> Findings:
    trial, seed, games = shard
    table = _Table(trial, Random(seed))
    for _ in range(games):
        table.play_game()
    seen = [glimpse for glimpse, _ in table.glimpses]
    first_unseen = PLACES["facts"] + KINDS * PLACES["unseen"]
    return {
        **_columns("best", table.best),
        **_columns("paired", [best for best, _ in table.pairs]),
        **_columns("other", [other for _, other in table.pairs]),
        "discards": np.array(table.discards, float).reshape(-1, 2),
        "winners": np.fromiter(table.winners, object),
        "turn": np.array([min(turn, _LAST_TURN) for _, turn in table.glimpses], int),
        "ready": np.array([each.ready for each in seen], float),
        "stated_ready": np.array([table.calibration.stated_ready(e.stated_ready) for e in seen]),
        "waits": _by_kind([np.frombuffer(each.costs, np.float32) > 0 for each in seen]),
        "stated_waits": _by_kind([each.stated_deal_in for each in seen]),
        "held": _by_kind([list(each.held) for each in seen]),
        "stated_holds": _by_kind([each.stated_holds for each in seen]),
        "unseen": _by_kind([list(each.inputs[first_unseen:][:KINDS]) for each in seen]),
    }


def _columns(group: str, cases: list[_Case]) -> Findings:
    found = {name: [getattr(case.stated, name) for case in cases] for name in Figures._fields[1:]}
    found |= {name: [getattr(case, name) for case in cases] for name in _Case._fields[2:]}
    found |= {f"{name}_alone": [getattr(c.alone, name) for c in cases] for name in Estimate._fields}
    found["discards"] = [case.stated.action.kind in _DISCARDS for case in cases]
    columns = {f"{group}.{name}": np.array(values, float) for name, values in found.items()}
    for name, size in (("evidence", PLACES["evidence"]), ("evidence_alone", len(_UNSAID.evidence))):
        columns[f"{group}.{name}"] = columns[f"{group}.{name}"].reshape(-1, size)
    return columns


def _by_kind(rows: object) -> Array:
    return np.array(rows, np.float32).reshape(-1, KINDS)


class _Table:
    def __init__(self, trial: Trial, random: Random) -> None:
        self._trial, self._random = trial, random
        self._panel = Panel(trial.rules, trial.weights, trial.values)
        self.calibration, valuer = self._panel.calibration, self._panel.valuer
        self._alone = valuer and Valuer(trial.rules, valuer.weights)
        self._explorer = Explorer(self._panel.judge, random)
        self._answers: dict[Hashable, Action] = {}
        self.best: list[_Case] = []
        self.pairs: list[tuple[_Case, _Case]] = []  # the best and another, on one wall
        self.discards: list[tuple[float, bool]] = []  # each one's risk, and whether it dealt in
        self.winners: list[Winner] = []  # of the copies too
        self.glimpses: list[tuple[Glimpse, int]] = []

    def play_game(self) -> None:
        rules, random = self._trial.rules, self._random
        streak = random.choice(STREAKS) if rules.payments.streak_units else 0
        game = Game(rules, random.getrandbits(64), round=random.choice(SEATS), streak=streak)
        self._answers.clear()
        noted = []
        while (seat := game.to_act) is not None:
            action = self._forced(game)
            if action is None:
                is_noted = random.random() < _NOTED_SHARE
                best, *others = self._panel.figures(game.view(seat), is_noted)
                action, dealt_in = best.action, _deals_in(game, best.action)
                self.discards += [(best.risk, dealt_in)] * (action.kind in _DISCARDS)
                if is_noted:
                    seen = self._explorer.glimpses(game, 0.5, 0.5)
                    self.glimpses += [(each, len(game.discards(SEATS[each.seat]))) for each in seen]
                    is_forked = random.random() < self._trial.forked_share
                    fork = (game.copy(), random.choice(others)) if is_forked else None
                    alone = self._alone.figures(game.view(seat)) if self._alone else {}
                    noted.append((seat, best, alone, dealt_in, fork, game.scores[seat]))
            self._answers[question_to(game, seat)] = action
            game.play(action)
        self.winners += winners_of(game)
        for seat, best, alone, dealt_in, fork, before in noted:
            self.best.append(_case(best, alone, game, seat, dealt_in, before))
            if fork:
                self.pairs.append((self.best[-1], self._play_fork(*fork, alone, seat)))

    def _forced(self, game: Game) -> Action | None:
        """Those that no figure is noted for."""
        if game.is_opening:
            return best_opening(game.view(game.to_act), self._trial.values)
        action = forced_action(game)
        is_open = action is WIN and game.rules.pays_in_play
        return self._panel.choose(game.view(game.to_act)) if is_open else action

    def _play_fork(self, game: Game, other: Figures, alone: _Alone, player: Seat) -> _Case:
        """An opponent that faces the same tiles does the same again, which saves time and noise."""
        dealt_in, before = _deals_in(game, other.action), game.scores[player]
        game.play(other.action)
        while (seat := game.to_act) is not None:
            question = question_to(game, seat)
            action = self._forced(game) or (None if seat is player else self._answers.get(question))
            if action is None or action not in game.legal_actions():
                action = self._answers[question] = self._panel.choose(game.view(seat))
            game.play(action)
        self.winners += winners_of(game)
        return _case(other, alone, game, player, dealt_in, before)


def _case(
    stated: Figures, alone: _Alone, game: Game, seat: Seat, dealt_in: bool, before: int
) -> _Case:
    """The figures are of the points still to come."""
    won, score = game.won_on(seat) is not None, game.scores[seat] - before
    return _Case(stated, alone.get(stated.action, _UNSAID), won, score, dealt_in)


def _deals_in(game: Game, action: Action) -> bool:
    if action.kind not in _DISCARDS:
        return False
    trial = game.copy()
    trial.play(action)
    while trial.offered_by is game.to_act and trial.to_act is not None:
        if WIN in trial.legal_actions():
            return True
        trial.play(PASS)
    return False
