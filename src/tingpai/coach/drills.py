"""Exercises in discarding, reading waits and scoring: made from a seed, or from one's mistakes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from random import Random
from typing import Literal, get_args

from tingpai.analysis.master.advice import master_choices, money_unit
from tingpai.analysis.results import Waits
from tingpai.analysis.shanten import shanten
from tingpai.analysis.waits import waits
from tingpai.bots.registry import make_bot
from tingpai.bots.runner import play_game
from tingpai.coach.reviewing import Verdict, judge, review, seats_of
from tingpai.errors import IllegalActionError, TingpaiError, did_you_mean
from tingpai.hand import Hand
from tingpai.rules.actions import WIN, Action
from tingpai.rules.model import Rules
from tingpai.rules.score import Score
from tingpai.table.decisions import Decision, decisions
from tingpai.table.game import Game, View
from tingpai.table.record import Record
from tingpai.tiles import COPIES, RANKS, SEATS, TILES, Seat, Tile

DrillKind = Literal["discard", "waits", "score"]
DRILL_KINDS: tuple[DrillKind, ...] = get_args(DrillKind)

_MOST_GAMES = 40
# Where there is no minimum, plain efficiency seldom goes wrong, so an easier turn has to do.
_GAMES_FOR_A_TRAP = 12
# The best choice must lead by this share of the spread of scores, so that the answer is clear.
_CLEAR_LEAD = 0.03
_ONE_SUIT_SHARE = 0.4


@dataclass(frozen=True, slots=True)
class ChoiceDrill:
    """What should this seat do?"""

    view: View
    first_played: Action | None = None  # where it comes from the player's own game

    def check(self, answer: Action | None) -> Verdict:
        """With no answer, the verdict is on the best move."""
        answer = answer or master_choices(self.view)[0].move
        if answer not in self.view.legal_actions():
            raise IllegalActionError(f"{self.view.seat} cannot {answer} here")
        return judge(Decision(self.view, answer, 0, 0))


@dataclass(frozen=True, slots=True)
class WaitsDrill:
    """Which tiles complete this hand?"""

    rules: Rules
    seat: Seat
    round: Seat
    solution: Waits

    def check(self, answer: Iterable[Tile]) -> bool:
        return set(answer) == {wait.tile for wait in self.solution.waits}


@dataclass(frozen=True, slots=True)
class ScoreDrill:
    """What is this win worth?"""

    rules: Rules
    solution: Score
    circumstances: tuple[str, ...]  # the keys of the patterns that the tiles cannot show

    def check(self, answer: int) -> bool:
        return answer == self.solution.total


Drill = ChoiceDrill | WaitsDrill | ScoreDrill

_UNSEEN_PATTERNS = re.compile(
    "(heavenly|earthly|human|declared|dealt|robbing)_.*|.*(replacement|last_|_on_kong).*"
)


def drill_kind(name: str, *others: str) -> DrillKind:
    for kind in DRILL_KINDS:
        if name == kind:
            return kind
    known = (*DRILL_KINDS, *others)
    raise TingpaiError(
        f"a drill is one of {', '.join(known)}, not {name!r}{did_you_mean(name, known)}"
    )


def make_drill(kind: DrillKind, rules: Rules, seed: int) -> Drill:
    """The same seed gives the same exercise."""
    random = Random(f"drill {kind} {seed}")
    if kind == "waits" and random.random() < _ONE_SUIT_SHARE:
        return _one_suit_drill(rules, random)
    find: Callable[[Game, Random], Iterator[Drill]]
    find = (
        _waits_drills if kind == "waits" else _score_drills if kind == "score" else _choice_drills
    )
    bots = [make_bot("master")] * len(SEATS)
    for number in range(_MOST_GAMES):
        if kind == "discard" and number == _GAMES_FOR_A_TRAP:
            find = partial(_choice_drills, traps_only=False)
        game = play_game(Game(rules, random.getrandbits(64), round=random.choice(SEATS)), bots)
        for drill in islice(find(game, random), 1):
            return drill
    if kind == "waits":
        return _one_suit_drill(rules, random)
    raise TingpaiError(f"{_MOST_GAMES} games under the rules {rules.name} gave no {kind} drill")


def mistake_drills(
    records: Iterable[Record], player: str | None = None, seat: Seat | None = None
) -> list[ChoiceDrill]:
    """The faults of a named player, of a seat, or else of everybody; the worst first."""
    faults = [
        verdict
        for record in records
        for verdict in review(record, seats_of(record, player, seat)).decisions
        if verdict.is_fault
    ]
    faults.sort(key=lambda verdict: -verdict.loss / money_unit(verdict.view))
    return [ChoiceDrill(verdict.view, verdict.played.move) for verdict in faults]


def _shuffled_views(game: Game, random: Random) -> list[View]:
    views = [made.view for made in decisions(game.record)]
    return random.sample(views, len(views))


def _choice_drills(game: Game, random: Random, traps_only: bool = True) -> Iterator[Drill]:
    """Turns with one clear answer. In a trap, it is not just to give up the loosest tile."""
    for view in _shuffled_views(game, random):
        if view.offer is None and WIN not in view.legal_actions():
            best, second, *_ = master_choices(view)
            lead = (best.expected_points - second.expected_points) / money_unit(view)
            is_trap = best.reason.plain or best.reason.kind == "safer"
            if lead >= _CLEAR_LEAD and (is_trap or not traps_only):
                yield ChoiceDrill(view)


def _waits_drills(game: Game, random: Random) -> Iterator[Drill]:
    for made in decisions(game.record):
        view, tile = made.view, made.played.tile
        if made.played.kind == "discard" and tile and shanten(view.hand, view.rules) == 0:
            hand = view.hand.without_tile(tile)
            found = waits(hand, view.rules, seat=view.seat, round=view.round)
            if len(found.waits) > 2 or found.wait_type not in (
                None,
                "single",
                "edge",
                "closed",
                "open",
            ):
                yield WaitsDrill(view.rules, view.seat, view.round, found)


def _one_suit_drill(rules: Rules, random: Random) -> WaitsDrill:
    first = RANKS * random.randrange(len(rules.suits))
    suit = TILES[first : first + RANKS] * COPIES
    hands = (Hand(sorted(random.sample(suit, rules.hand_size))) for _ in count())
    waiting = (waits(hand, rules) for hand in hands if shanten(hand, rules) == 0)
    return WaitsDrill(rules, Seat.E, Seat.E, next(each for each in waiting if len(each.waits) > 1))


def _score_drills(game: Game, random: Random) -> Iterator[Drill]:
    for win in game.wins:
        told = tuple(pattern.key for pattern in win.patterns if _UNSEEN_PATTERNS.match(pattern.key))
        yield ScoreDrill(game.rules, win, told)
