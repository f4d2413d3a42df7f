"""MCR shanten and useful tiles, beside riichienv and PyMahjongGB."""

import random
from collections.abc import Iterable

from benchmarks.measure import Row, Runner, peer_module, race
from tests.support.hands import ALL, dealt_hand, make_hand
from tingpai import Hand, load_rules, shanten, useful_tiles


def _dealt(rng: random.Random) -> Hand:
    return dealt_hand(rng, 13)


def _well_advanced(rng: random.Random) -> Hand:
    """Four random sets and a pair, of which one to four tiles have been swapped."""
    while True:
        tiles = [rng.randrange(34)] * 2
        for _ in range(4):
            low = 9 * rng.randrange(3) + rng.randrange(7)
            tiles += [low, low + 1, low + 2] if rng.random() < 0.75 else [rng.randrange(34)] * 3
        swapped = rng.randint(1, 4)
        tiles = rng.sample(tiles, 13 - swapped) + rng.choices(ALL, k=swapped)
        if max(map(tiles.count, tiles)) <= 4:
            return make_hand(tiles)


def _one_suit(rng: random.Random) -> Hand:
    """The worst case: the suit is too long for the table of common ones."""
    return dealt_hand(rng, 13, kinds=ALL[:9])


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

    our_shanten = Runner("tingpai", _copy, lambda hands: [shanten(hand, mcr) for hand in hands])
    peers = [
        Runner("riichienv", _tile_ids, lambda hands: [riichi_shanten(h) for h in hands], 1.5),
        Runner("PyMahjongGB", as_codes, lambda hands: [gb_shanten((), h) for h in hands], 15),
    ]
    for name, make in (("dealt hands", _dealt), ("advanced hands", _well_advanced)):
        yield from race(f"shanten, {name}", make, our_shanten, peers, cases=10_000, rounds=9)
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
    yield from race("shanten, one-suit hands", _one_suit, our_shanten, peers, rounds=5)
