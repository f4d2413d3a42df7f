"""Makes an exercise from a seed, mostly out of games between masters."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from random import Random

from tingpai.advice.reads import stance_of
from tingpai.advice.waits import waits
from tingpai.bots.registry import make_bot
from tingpai.bots.runner import play_game
from tingpai.coach.drills import ChoiceDrill, Drill, DrillKind, ScoreDrill, WaitsDrill
from tingpai.coach.reviewing import sound_choices
from tingpai.coach.shape_drills import class_drills, fan_drills, one_suit_drill
from tingpai.errors import TingpaiError
from tingpai.rules.actions import PASS, WIN
from tingpai.rules.model import Rules
from tingpai.rules.sample_hands import plain_hands, playing_kinds, rich_hands
from tingpai.rules.score import Score
from tingpai.rules.score_hand import score
from tingpai.search.shanten import shanten
from tingpai.table.decisions import decisions
from tingpai.table.game import Game, View
from tingpai.table.record import Event, EventKind, Record
from tingpai.tiles import COPIES, SEATS, Seat

_MOST_GAMES = 40
# Where there is no minimum, plain efficiency seldom goes wrong, so an easier turn has to do.
_GAMES_FOR_A_TRAP = 12
_GAMES_FOR_A_STANCE = 28
_ONE_SUIT_SHARE = 0.4
# Where fewer than this share of plain hands are legal wins, drills are built and not played for.
_RARE_SHARE = 0.1
_HANDS_SAMPLED = 1000
_MOST_HANDS = 5000
_MOST_DEALS = 40
_TILES_AWAY = 2
_TURNS_BEFORE_DEFENCE = 6
_PUSH_SHARE = 0.3
_UNSEEN_PATTERNS = re.compile(
    "(heavenly|earthly|human|declared|dealt|robbing)_.*|.*(replacement|last_|_on_kong).*"
)


def make_drill(kind: DrillKind, rules: Rules, seed: int) -> Drill:
    """The same seed gives the same exercise."""
    random = Random(f"drill {kind} {seed}")
    if kind == "waits" and random.random() < _ONE_SUIT_SHARE:
        return one_suit_drill(rules, random)
    if kind == "fan" and not rules.minimum:
        raise TingpaiError("the rules {name} have no minimum to fall short of", name=rules.name)
    drills: Iterator[Drill]
    if kind in ("fan", "classes"):
        drills = fan_drills(rules, random) if kind == "fan" else class_drills(rules, random)
    else:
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
    finders: dict[DrillKind, Callable[[Game, Random], Iterator[Drill]]] = {
        "discard": _choice_drills,
        "waits": _waits_drills,
        "score": _score_drills,
        # The answer is drawn first, or it would nearly always be to pass, or to fold.
        "claims": partial(_claim_drills, kind == "claims" and random.random() < 0.5),
        "defence": partial(_defence_drills, kind == "defence" and random.random() < _PUSH_SHARE),
    }
    find = finders[kind]
    bots = [make_bot("master")] * len(SEATS)
    for number in range(0 if _wins_are_rare(rules) else _MOST_GAMES):
        if kind == "discard" and number == _GAMES_FOR_A_TRAP:
            find = partial(_choice_drills, traps_only=False)
        elif kind == "defence" and number >= _GAMES_FOR_A_STANCE:
            # Under some rules a clear fold is rare, and under others a clear push.
            find = partial(_defence_drills, number % 2 == 0)
        game = play_game(Game(rules, random.getrandbits(64), round=random.choice(SEATS)), bots)
        yield from find(game, random)


def _built_drills(kind: DrillKind, rules: Rules, random: Random) -> Iterator[Drill]:
    """Made from a legal win, with no game played."""
    if kind == "waits":
        yield one_suit_drill(rules, random)
    if kind not in ("discard", "score"):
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


def _deal_near(win: Score, rules: Rules, random: Random) -> View:
    """The dealer's first turn, with all but a few tiles of this win."""
    near = random.sample(win.hand.tiles, rules.hand_size + 1 - _TILES_AWAY)
    spare = list((Counter(playing_kinds(rules) * COPIES) - Counter(near)).elements())
    *dealt, drawn = near + random.sample(spare, _TILES_AWAY)
    unknown = [(None,) * rules.hand_size] * (len(SEATS) - 1)
    game = Game.from_deal(Record(rules, win.round, (tuple(dealt), *unknown)))
    game.follow(Event(EventKind.DRAW, Seat.E, drawn))
    return game.view(Seat.E)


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
    (best, *as_good), _ = sound_choices(view)
    is_trap = bool(best.reason.plain) or best.reason.kind == "safer"
    return not as_good and (is_trap or not traps_only)


def _claim_drills(passes: bool, game: Game, random: Random) -> Iterator[Drill]:
    """A pass is an exercise only where a claim is tempting: it brings the shape closer."""
    for view in _shuffled_views(game, random):
        if view.offer is not None and WIN not in view.legal_actions():
            (best, *as_good), faults = sound_choices(view)
            is_tempting = any(each.shanten < best.shanten for each in faults)
            if not as_good and (best.move is PASS) == passes and (is_tempting or not passes):
                yield ChoiceDrill(view)


def _defence_drills(pushes: bool, game: Game, random: Random) -> Iterator[Drill]:
    """To give way is a fault, as most discards are; or else a discard that suits the shape is."""
    for view in _shuffled_views(game, random):
        if view.offer is None and len(view.discards(view.seat)) >= _TURNS_BEFORE_DEFENCE:
            sound, faults = sound_choices(view)
            stance = stance_of([*sound, *faults])
            if stance is None or (stance.kind == "push") != pushes:
                continue
            if pushes:
                is_clear = stance.other in faults and len(faults) >= len(sound)
            else:
                rash = [each.shanten for each in faults if each.reason.kind == "dangerous"]
                is_clear = any(shanten <= stance.best.shanten for shanten in rash)
            if is_clear:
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


def _score_drills(game: Game, random: Random) -> Iterator[Drill]:
    for win in game.wins:
        told = tuple(pattern.key for pattern in win.patterns if _UNSEEN_PATTERNS.match(pattern.key))
        yield ScoreDrill(game.rules, win, told)
