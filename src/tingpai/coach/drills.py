"""Exercises in discarding, reading waits and scoring: made from a seed, or from one's mistakes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, count, islice
from random import Random
from typing import Literal, get_args

from tingpai.advice.master import master_choices, money_unit
from tingpai.advice.results import Waits
from tingpai.advice.waits import waits
from tingpai.bots.registry import make_bot
from tingpai.bots.runner import play_game
from tingpai.coach.reviewing import Verdict, grade_decision, only_sound_choice, review, seats_of
from tingpai.errors import IllegalActionError, TingpaiError, did_you_mean
from tingpai.hand import Hand
from tingpai.messages import listed
from tingpai.rules.actions import WIN, Action
from tingpai.rules.model import Rules
from tingpai.rules.sample_hands import plain_hands, rich_hands
from tingpai.rules.score import Score
from tingpai.rules.score_hand import score
from tingpai.search.shanten import shanten, useful_tiles
from tingpai.table.decisions import Decision, decisions
from tingpai.table.game import Game, View
from tingpai.table.record import Event, EventKind, Record
from tingpai.tiles import COPIES, PLAYING_TILES, RANKS, SEATS, TILES, Seat, Tile

DrillKind = Literal["discard", "waits", "score"]
DRILL_KINDS: tuple[DrillKind, ...] = get_args(DrillKind)

_MOST_GAMES = 40
# Where there is no minimum, plain efficiency seldom goes wrong, so an easier turn has to do.
_GAMES_FOR_A_TRAP = 12
_ONE_SUIT_SHARE = 0.4
# Where fewer than this share of plain hands are legal wins, drills are built and not played for.
_RARE_SHARE = 0.1
_HANDS_SAMPLED = 1000
_MOST_HANDS = 5000
_MOST_DEALS = 40
_TILES_AWAY = 2


@dataclass(frozen=True, slots=True)
class ChoiceDrill:
    """What should this seat do?"""

    view: View
    first_played: Action | None = None  # where it comes from the player's own game

    def check(self, answer: Action | None) -> Verdict:
        """With no answer, the verdict is on the best move."""
        answer = answer or master_choices(self.view)[0].move
        if answer not in self.view.legal_actions():
            raise IllegalActionError(
                "{seat} cannot {answer} here", seat=self.view.seat, answer=answer
            )
        return grade_decision(Decision(self.view, answer, 0, 0))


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
        "a drill is one of {choices}, not {name!r}{hint}",
        choices=listed(known),
        name=name,
        hint=did_you_mean(name, known),
    )


def make_drill(kind: DrillKind, rules: Rules, seed: int) -> Drill:
    """The same seed gives the same exercise."""
    random = Random(f"drill {kind} {seed}")
    if kind == "waits" and random.random() < _ONE_SUIT_SHARE:
        return _one_suit_drill(rules, random)
    drills = chain(_played_drills(kind, rules, random), _built_drills(kind, rules, random))
    for drill in drills:
        return drill
    raise TingpaiError(
        "wins are too rare under the rules {name} to make a {kind} drill: lower "
        "the minimum of {minimum}",
        name=rules.name,
        kind=kind,
        minimum=rules.minimum,
    )


@lru_cache(maxsize=16)
def _wins_are_rare(rules: Rules) -> bool:
    """Then games are slow to play, since the search has far to look, and most are drawn."""
    hands = islice(plain_hands(rules, Random(0)), _HANDS_SAMPLED)
    return sum(score(hand, rules).legal for hand in hands) < _RARE_SHARE * _HANDS_SAMPLED


def _played_drills(kind: DrillKind, rules: Rules, random: Random) -> Iterator[Drill]:
    find: Callable[[Game, Random], Iterator[Drill]]
    find = (
        _waits_drills if kind == "waits" else _score_drills if kind == "score" else _choice_drills
    )
    bots = [make_bot("master")] * len(SEATS)
    for number in range(0 if _wins_are_rare(rules) else _MOST_GAMES):
        if kind == "discard" and number == _GAMES_FOR_A_TRAP:
            find = partial(_choice_drills, traps_only=False)
        game = play_game(Game(rules, random.getrandbits(64), round=random.choice(SEATS)), bots)
        yield from find(game, random)


def _built_drills(kind: DrillKind, rules: Rules, random: Random) -> Iterator[Drill]:
    """Made from a legal win, with no game played."""
    if kind == "waits":
        yield _one_suit_drill(rules, random)
        return
    winds = [random.choice(SEATS) if kind == "score" else Seat.E, random.choice(SEATS)]
    hands = islice(rich_hands(rules, random, 0.5 if kind == "score" else 0), _MOST_HANDS)
    scores = (
        score(hand, rules, seat=winds[0], round=winds[1], self_drawn=random.random() < 0.5)
        for hand in hands
    )
    for win in islice((each for each in scores if each.legal), _MOST_DEALS):
        if kind == "score":
            yield ScoreDrill(rules, win, ())
        elif _has_clear_answer(view := _deal_near(win, rules, random), traps_only=False):
            yield ChoiceDrill(view)


def playing_kinds(rules: Rules) -> list[Tile]:
    return [tile for tile in PLAYING_TILES if tile.is_honour or str(tile)[-1] in rules.suits]


def _deal_near(win: Score, rules: Rules, random: Random) -> View:
    """The dealer's first turn, with all but a few tiles of this win."""
    near = random.sample(win.hand.tiles, rules.hand_size + 1 - _TILES_AWAY)
    spare = list((Counter(playing_kinds(rules) * COPIES) - Counter(near)).elements())
    *dealt, drawn = near + random.sample(spare, _TILES_AWAY)
    unknown = [(None,) * rules.hand_size] * (len(SEATS) - 1)
    game = Game.from_deal(Record(rules, win.round, (tuple(dealt), *unknown)))
    game.follow(Event(EventKind.DRAW, Seat.E, drawn))
    return game.view(Seat.E)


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
    views = _shuffled_views(game, random)
    return (ChoiceDrill(view) for view in views if _has_clear_answer(view, traps_only))


def _has_clear_answer(view: View, traps_only: bool) -> bool:
    """In a trap, the answer is not just to give up the loosest tile."""
    if view.offer is not None or WIN in view.legal_actions():
        return False
    best = only_sound_choice(view)
    return best is not None and (
        not traps_only or bool(best.reason.plain) or best.reason.kind == "safer"
    )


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
    ready = (hand for hand in hands if shanten(hand, rules) == 0)
    hand = next(hand for hand in ready if len(useful_tiles(hand, rules)) > 1)
    return WaitsDrill(rules, Seat.E, Seat.E, waits(hand, rules))


def _score_drills(game: Game, random: Random) -> Iterator[Drill]:
    for win in game.wins:
        told = tuple(pattern.key for pattern in win.patterns if _UNSEEN_PATTERNS.match(pattern.key))
        yield ScoreDrill(game.rules, win, told)
