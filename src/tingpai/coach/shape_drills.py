"""Exercises that need no game: one-suit waits, classes of wait, and the missing fan."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from tingpai.advice.waits import waits
from tingpai.coach.drills import WAIT_CLASSES, ClassDrill, FanDrill, Mend, WaitsDrill
from tingpai.hand import Hand
from tingpai.rules.model import Rules
from tingpai.rules.sample_hands import plain_hands, playing_kinds, rich_hands
from tingpai.rules.score import Score
from tingpai.rules.score_hand import score
from tingpai.search.shanten import shanten, useful_tiles
from tingpai.tiles import COPIES, RANKS, SEATS, TILES, Seat

_MOST_HANDS = 3000
_MELDED_SHARE = 0.4
_MOST_MENDS = 4


def one_suit_drill(rules: Rules, random: Random) -> WaitsDrill:
    first = RANKS * random.randrange(len(rules.suits))
    suit = TILES[first : first + RANKS] * COPIES
    hands = (Hand(sorted(random.sample(suit, rules.hand_size))) for _ in count())
    ready = (hand for hand in hands if shanten(hand, rules) == 0)
    hand = next(hand for hand in ready if len(useful_tiles(hand, rules)) > 1)
    return WaitsDrill(rules, Seat.E, Seat.E, waits(hand, rules))


def _waiting(hands: Iterator[Hand], random: Random) -> Iterator[Hand]:
    for hand in islice(hands, _MOST_HANDS):
        yield Hand(sorted(hand.without_tile(random.choice(hand.tiles)).tiles), hand.melds)


def class_drills(rules: Rules, random: Random) -> Iterator[ClassDrill]:
    """Each class comes as often as any other."""
    wanted = random.choice(WAIT_CLASSES)
    for hand in _waiting(plain_hands(rules, random, _MELDED_SHARE), random):
        if (found := waits(hand, rules)).wait_type == wanted:
            yield ClassDrill(rules, Seat.E, Seat.E, found)


def fan_drills(rules: Rules, random: Random) -> Iterator[FanDrill]:
    winds = random.choice(SEATS), random.choice(SEATS)
    for draw in (plain_hands, rich_hands):
        for hand in _waiting(draw(rules, random, _MELDED_SHARE), random):
            if useful_tiles(hand, rules) and not _best_win(hand, rules, *winds):
                mends = tuple(islice(_mends(hand, rules, *winds), _MOST_MENDS + 1))
                if 0 < len(mends) <= _MOST_MENDS:
                    found = waits(hand, rules, seat=winds[0], round=winds[1])
                    yield FanDrill(rules, *winds, found, mends)


def _mends(hand: Hand, rules: Rules, seat: Seat, round: Seat) -> Iterator[Mend]:
    held = [*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)]
    for draw in playing_kinds(rules):
        found = [
            Mend(draw, discard, win)
            for discard in sorted(set(hand.tiles) - {draw})
            if held.count(draw) < COPIES
            and (win := _best_win(hand.with_tile(draw).without_tile(discard), rules, seat, round))
            and [*held, draw].count(win.win) < COPIES
        ]
        if found:
            yield max(found, key=lambda mend: mend.win.total)


def _best_win(hand: Hand, rules: Rules, seat: Seat, round: Seat) -> Score | None:
    """On a discard."""
    tiles = useful_tiles(hand, rules) if shanten(hand, rules) == 0 else ()
    scores = (score(hand, rules, win=tile, seat=seat, round=round) for tile in tiles)
    return max((each for each in scores if each.legal), key=lambda each: each.total, default=None)
