"""Whether any hand can reach a rule file's minimum."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, product
from random import Random
from typing import Any

from cython import address, declare

from tingpai.errors import HandError
from tingpai.rules.examples import candidates
from tingpai.rules.model import Rules
from tingpai.rules.sample_hands import rich_hands
from tingpai.tiles import FLOWERS, Seat

# isort: off
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.inputs import check_whole, compiled_form, fill_situation
from cython.cimports.tingpai.rules.layout import Situation, WinFlag
from cython.cimports.tingpai.rules.score import new_score

_HANDS_TRIED = 500
# The highest hands that there are, of four sets and of five.
_SUMMITS = (
    "[EEEE] [SSSS] [WWWW] [NNNN] CC",
    "[CCCC] [FFFF] [PPPP] [EEEE] SS",
    "[EEEE] [SSSS] [WWWW] [NNNN] [CCCC] FF",
    "[CCCC] [FFFF] [PPPP] [EEEE] [SSSS] WW",
    "EEE SSS WWW NNN CC",
    "EEE SSS WWW NNN CCC FF",
    "CCC FFF PPP EEE SSS WW",
)
_DRAWN, _LAST = WinFlag.BY_SELF_DRAW, WinFlag.ON_LAST_TILE
_DECLARED = WinFlag.WAS_DECLARED | WinFlag.READY_FROM_DEAL
_FIRST = WinFlag.ON_FIRST_TURN | WinFlag.READY_FROM_DEAL
_LUCKIEST = (
    (Seat.E, _DRAWN),
    (Seat.E, _LAST),
    (Seat.E, WinFlag.ON_KONG_TILE),
    (Seat.E, _DRAWN | _LAST | WinFlag.ON_LAST_COPY),
    (Seat.E, _DRAWN | _LAST | _DECLARED),
    (Seat.E, _DRAWN | _LAST | _DECLARED | WinFlag.ON_SECOND_KONG | WinFlag.ON_KONG_TILE),
    (Seat.E, _DRAWN | _FIRST),
    (Seat.S, _FIRST),
)


def best_short_of_minimum(rules: Rules) -> int | None:
    """None if some hand is found to reach the minimum; else the most that any hand counted.

    It tries each pattern's examples, the highest hands and rich ones, with all the luck there is.
    """
    hands = chain(islice(rich_hands(rules, Random(0)), _HANDS_TRIED), _written_hands(rules))
    flowers = dict.fromkeys(FLOWERS[:count] for count in (0, min(rules.flowers, 4), rules.flowers))
    best = 0
    for hand in hands:
        for (seat, flags), held in product(_LUCKIEST, flowers):
            with suppress(HandError):
                result = _score(rules, hand, seat, flags, held)
                # Flowers that win alone need no minimum, so `legal` would say too much.
                if result.basic >= rules.minimum:
                    return None
                best = max(best, result.basic)
    return best


def _score(rules: Rules, hand: Hand, seat: Seat, flags: int, flowers: Any) -> Any:
    compiled: CompiledRules = compiled_form(rules)
    situation = declare(Situation)
    check_whole(hand, address(compiled.book))
    fill_situation(address(situation), hand, address(compiled.book), seat, None, flowers, 0)
    situation.tile, situation.flags = hand.last, flags
    return new_score(compiled, hand, address(situation))


def _written_hands(rules: Rules) -> Iterator[Hand]:
    examples = (each.hand for key in rules.patterns for each in candidates(rules, key))
    for text in dict.fromkeys([*_SUMMITS, *examples]):
        with suppress(HandError):  # An example that is fitted to the rules may get a fifth copy.
            yield Hand.parse(text)
