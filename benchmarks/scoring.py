"""MCR totals, beside PyMahjongGB."""

from collections.abc import Iterable
from typing import Any

from benchmarks.measure import Row, Runner, peer_module, race
from tests.support.hands import Win, random_win
from tingpai import Hand, Seat, load_rules, score

MCR = load_rules("mcr")


def arguments(win: Win) -> tuple[Any, ...]:
    given = win.context
    flags = (given[key] for key in ("self_drawn", "last_copy", "last_tile", "kong_tile"))
    hand = Hand(win.hand.tiles, win.hand.melds)
    return hand, Seat(given["seat"]), Seat(given["round"]), given["flowers"], *flags


def totals(cases: list[tuple[Any, ...]]) -> None:
    for hand, seat, wind, flowers, self_drawn, last_copy, last_tile, kong_tile in cases:
        _ = score(
            hand,
            MCR,
            self_drawn=self_drawn,
            seat=seat,
            round=wind,
            last_copy=last_copy,
            last_tile=last_tile,
            kong_tile=kong_tile,
            flowers=flowers,
        ).total


def run() -> Iterable[Row]:
    calculate = peer_module("MahjongGB").MahjongFanCalculator

    def fans(cases: list[tuple[Any, ...]]) -> None:
        for case in cases:
            calculate(*case)

    peer = Runner("PyMahjongGB", peer_module("tests.support.pymahjonggb").fan_arguments, fans, 2)
    yield from race("score(...).total", random_win, Runner("tingpai", arguments, totals), [peer])
