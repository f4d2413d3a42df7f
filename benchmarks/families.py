"""Totals under each of the other presets, beside MCR's on the very same hands."""

import random
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.measure import Row, Runner, race
from tests.support.families import ORACLES, family_win
from tests.support.hands import Win
from tingpai import Hand, Rules, Seat, load_rules, score, shanten
from tingpai.rules.checks import unmet_need

MCR = load_rules("mcr")


def _complete_win(rules: Rules, rng: random.Random) -> Win:
    while True:
        win = family_win(rng, rules)
        if shanten(win.hand, rules) < 0:
            return win


def _arguments(win: Win) -> tuple[Any, ...]:
    given = win.context
    hand = Hand(win.hand.tiles, win.hand.melds, given["flowers"])
    flags = (given[key] for key in ("self_drawn", "last_tile", "kong_tile"))
    return hand, Seat(given["seat"]), Seat(given["round"]), *flags


def _totals(rules: Rules, cases: list[tuple[Any, ...]]) -> None:
    for hand, seat, wind, self_drawn, last_tile, kong_tile in cases:
        _ = score(
            hand,
            rules,
            self_drawn=self_drawn,
            seat=seat,
            round=wind,
            last_tile=last_tile,
            kong_tile=kong_tile,
        ).total


def _mcr_with(sets: int) -> Rules:
    """MCR's table for hands of this size."""
    if sets == MCR.sets:
        return MCR
    larger = load_rules("taiwanese")
    possible = {
        key: rule for key, rule in MCR.patterns.items() if not unmet_need(key, larger, MCR.patterns)
    }
    return replace(MCR, sets=larger.sets, patterns=possible)


def run() -> Iterable[Row]:
    for name in ORACLES:
        rules = load_rules(name)
        ours = Runner(name, _arguments, partial(_totals, rules))
        mcr = Runner("MCR's table", _arguments, partial(_totals, _mcr_with(rules.sets)), 1)
        yield from race(f"score, {name}", partial(_complete_win, rules), ours, [mcr], cases=1000)
