"""PyMahjongGB, run as a black box: hands in its terms, and its answers in ours."""

from MahjongGB import MahjongFanCalculator

from tingpai import MeldKind

CODES = (
    *(f"{suit}{rank}" for suit in "WBT" for rank in range(1, 10)),
    *("F1", "F2", "F3", "F4", "J1", "J2", "J3"),
)


def codes(tiles):
    return tuple(CODES[tile] for tile in tiles)


def packs(melds):
    return tuple(_pack(meld) for meld in melds)


def _pack(meld):
    if meld.kind is MeldKind.CHOW:
        return "CHI", CODES[meld.tile + 1], 1
    if meld.kind is MeldKind.PUNG:
        return "PENG", CODES[meld.tile], 1
    return "GANG", CODES[meld.tile], int(meld.kind is MeldKind.KONG)


def fan_arguments(win):
    """The positional arguments of MahjongFanCalculator."""
    *waiting, last = codes(win.hand.tiles)
    order = ("flowers", "self_drawn", "last_copy", "kong_tile", "last_tile", "seat", "round")
    return packs(win.hand.melds), tuple(waiting), last, *(win.context[key] for key in order)


def fans(win):
    """The points that each fan adds, by its English name."""
    found = MahjongFanCalculator(*fan_arguments(win), True)
    return {name: points * count for points, count, _, name in found}
