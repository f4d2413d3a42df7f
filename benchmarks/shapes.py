"""MCR shanten and useful tiles, beside riichienv and PyMahjongGB."""

import random
from collections.abc import Iterable

from benchmarks.measure import Row, Runner, peer_module, race
from tests.support.hands import dealt_hand, near_hand
from tingpai import Hand, load_rules, shanten, useful_tiles


def _dealt(rng: random.Random) -> Hand:
    return dealt_hand(rng, 13)


def _well_advanced(rng: random.Random) -> Hand:
    """Concealed, since the peers' useful tiles take no melds."""
    while True:
        hand = near_hand(rng, rng.randint(1, 4))
        if not hand.melds:
            return hand


def _copy(hand: Hand) -> Hand:
    """Every runner's inputs are made just before its turn."""
    return Hand(hand.tiles)


def _tile_ids(hand: Hand) -> list[int]:
    """riichienv numbers all 136 tiles. Its dragons run the other way, which no shanten notices."""
    return [4 * tile + hand.tiles[:place].count(tile) for place, tile in enumerate(hand.tiles)]


def run() -> Iterable[Row]:
    riichi_shanten = peer_module("riichienv").calculate_shanten
    gb = peer_module("MahjongGB")
    codes = peer_module("tests.support.pymahjonggb").codes
    gb_shanten, mcr = gb.MahjongShanten, load_rules("mcr")
    gb_forms = [
        getattr(gb, f"{form}Shanten")
        for form in (
            "Regular",
            "SevenPairs",
            "ThirteenOrphans",
            "HonorsAndKnittedTiles",
            "KnittedStraight",
        )
    ]

    def as_codes(hand: Hand) -> tuple[str, ...]:
        return codes(hand.tiles)

    for name, make in (("dealt hands", _dealt), ("advanced hands", _well_advanced)):
        yield from race(
            f"shanten, {name}",
            make,
            Runner("tingpai", _copy, lambda hands: [shanten(hand, mcr) for hand in hands]),
            [
                Runner("riichienv", _tile_ids, lambda hands: [riichi_shanten(h) for h in hands], 1),
                Runner(
                    "PyMahjongGB", as_codes, lambda hands: [gb_shanten((), h) for h in hands], 15
                ),
            ],
        )
        yield from race(
            f"useful tiles, {name}",
            make,
            Runner("tingpai", _copy, lambda hands: [useful_tiles(hand, mcr) for hand in hands]),
            [
                Runner(
                    "PyMahjongGB",
                    as_codes,
                    lambda hands: [form(hand) for hand in hands for form in gb_forms],
                    15,
                )
            ],
            cases=500,
        )
