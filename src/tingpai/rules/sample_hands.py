"""Complete hands drawn by lot, which show how hard a rule set's minimum is to reach."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product
from random import Random
from typing import Any

from tingpai.errors import HandError
from tingpai.hand import Hand
from tingpai.rules.examples import candidates
from tingpai.rules.model import Rules
from tingpai.rules.score import score
from tingpai.tiles import COPIES, FLOWERS, PLAYING_TILES, RANKS, TILES, Meld, MeldKind, Seat, Tile

_HONOURS = [tile for tile in PLAYING_TILES if tile.is_honour]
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
_LUCKIEST: tuple[dict[str, Any], ...] = (
    {"self_drawn": True},
    {"last_tile": True},
    {"kong_tile": True},
    {"last_tile": True, "last_copy": True, "self_drawn": True},
    {"last_tile": True, "self_drawn": True, "luck": ["declared", "ready-from-deal"]},
    {"last_tile": True, "self_drawn": True, "luck": ["second-kong", "declared", "ready-from-deal"]},
    {"self_drawn": True, "luck": ["first-turn", "ready-from-deal"]},
    {"seat": Seat.S, "luck": ["first-turn", "ready-from-deal"]},
)


def plain_hands(rules: Rules, random: Random) -> Iterator[Hand]:
    """Concealed hands that aim at nothing."""
    while True:
        yield _draw_hand(rules, random, _kinds(rules), chows=0.8, melded=0)


def rich_hands(rules: Rules, random: Random, melded: float = 0) -> Iterator[Hand]:
    """Hands that lean to one suit, to honours and to pungs. `melded` is a share of the sets."""
    orphans = [tile for tile in _kinds(rules) if tile.is_honour or tile.rank in (1, RANKS)]
    while True:
        first = RANKS * random.randrange(len(rules.suits))
        suit = TILES[first : first + RANKS]
        kinds = random.choice([suit, [*suit, *_HONOURS], [*suit, *_HONOURS * 4], orphans])
        yield _draw_hand(rules, random, kinds, random.choice([0, 0.5, 0.9]), melded)


def _kinds(rules: Rules) -> list[Tile]:
    return [*TILES[: RANKS * len(rules.suits)], *_HONOURS]


def _draw_hand(
    rules: Rules, random: Random, kinds: Sequence[Tile], chows: float, melded: float
) -> Hand:
    while True:
        loose, melds = [random.choice(kinds)] * 2, []
        for tile in random.choices(kinds, k=rules.sets):
            is_chow = not tile.is_honour and random.random() < chows
            lowest = TILES[tile - max(tile.rank - 7, 0)] if is_chow else tile
            group = Meld(MeldKind.CHOW if is_chow else MeldKind.PUNG, lowest)
            if random.random() < melded and (rules.play.chow_claims or not is_chow):
                melds.append(group)
            else:
                loose += group.tiles
        if max(Counter(chain(loose, *(meld.tiles for meld in melds))).values()) <= COPIES:
            return Hand(random.sample(loose, len(loose)), melds)


def best_short_of_minimum(rules: Rules) -> int | None:
    """None if some hand is found to reach the minimum; else the most that any hand counted.

    It tries each pattern's examples, the highest hands and rich ones, with all the luck there is.
    """
    hands = chain(islice(rich_hands(rules, Random(0)), _HANDS_TRIED), _written_hands(rules))
    flowers = dict.fromkeys(FLOWERS[:count] for count in (0, min(rules.flowers, 4), rules.flowers))
    best = 0
    for hand in hands:
        for luck, held in product(_LUCKIEST, flowers):
            with suppress(HandError):
                result = score(hand, rules, flowers=held, **luck)
                # Flowers that win alone need no minimum, so `legal` would say too much.
                if result.basic >= rules.minimum:
                    return None
                best = max(best, result.basic)
    return best


def _written_hands(rules: Rules) -> Iterator[Hand]:
    examples = (each.hand for key in rules.patterns for each in candidates(rules, key))
    for text in dict.fromkeys([*_SUMMITS, *examples]):
        with suppress(HandError):  # An example that is fitted to the rules may get a fifth copy.
            yield Hand.parse(text)
