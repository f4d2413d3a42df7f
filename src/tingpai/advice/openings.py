"""Advice on the choices that come before play: the tiles to pass on, and the missing suit."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from tingpai.advice.explaining import LEVEL
from tingpai.advice.reasons import Reason, ReasonKind
from tingpai.advice.results import Choice
from tingpai.advice.waits import waits
from tingpai.errors import HandError
from tingpai.hand import Hand
from tingpai.judge.value.openings import Opening, value_openings
from tingpai.rules.model import Rules
from tingpai.rules.sample_hands import tiles_in_play
from tingpai.table.game import Game, View
from tingpai.table.record import Event, EventKind, Record
from tingpai.tiles import RANKS, SEATS, Seat

# A dealt hand has far to go, so its choices differ by less than later ones.
_LEVEL_AT_DEAL = LEVEL / 4


def is_to_name_suit(hand: Hand, rules: Rules) -> bool:
    suits = {tile // RANKS for tile in hand.tiles}
    return rules.play.missing_suit and not hand.melds and len(suits) == len(rules.suits)


def dealt_view(hand: Hand, rules: Rules, seat: Any, is_exchanging: bool) -> View:
    """The hand at the start of a game. Only the dealer has a tile too many."""
    if is_exchanging and (rules.play.exchange == "none" or hand.melds):
        raise HandError(
            "tiles are passed on only from a hand as dealt, under rules with an exchange"
        )
    asked = Seat.S if seat is None or Seat.parse(seat) is Seat.E else Seat.parse(seat)
    own = asked if hand.is_waiting else Seat.E
    spare = list((Counter(tiles_in_play(rules)) - Counter(hand.tiles)).elements())
    size = rules.hand_size
    deal = [hand.tiles[:size] if each is own else spare[size * each :][:size] for each in SEATS]
    draw = Event(EventKind.DRAW, Seat.E, spare[-1] if hand.is_waiting else hand.tiles[-1])
    if not is_exchanging and rules.play.exchange != "none":
        rules = replace(rules, play=replace(rules.play, exchange="none"))
    game = Game.from_deal(Record(rules, Seat.E, tuple(map(tuple, deal))))
    game.follow(draw)
    return game.view(own)


def opening_choices(view: View) -> list[Choice]:
    if not view.legal_actions():
        raise HandError("this seat has nothing to decide now")
    best, *_ = found = value_openings(view)
    close = [each for each in found if best.points - each.points < _LEVEL_AT_DEAL * best.stake]
    mean = sum(each.points for each in close) / len(close)
    return [
        _choice(view, each._replace(points=mean), True, len(close) > 1)
        if each in close
        else _choice(view, each, False, False)
        for each in found
    ]


def _choice(view: View, opening: Opening, is_good: bool, is_level: bool) -> Choice:
    """The distance after a gift is that of the hand without the gift's suit."""
    action, rules = opening.action, view.rules
    suit = action.suit or str(action.tile)[-1]
    after = waits(view.hand, rules, missing=suit if rules.play.missing_suit else None)
    kind: ReasonKind = "best-suit" if is_good else "worse-suit"
    if not action.suit:
        kind = "best-gift" if is_good else "worse-gift"
    reason = Reason(kind, rules.family, None, opening.tiles, len(opening.tiles), after.shanten)
    return Choice(
        action,
        action.tile,
        None,
        after.shanten,
        after.legal_shanten,
        after.useful,
        after.legal_useful,
        opening.win_chance,
        opening.points,
        (),
        reason,
        level=is_level,
    )
