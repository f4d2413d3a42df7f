"""What a search starts from: a position, the tiles that it leaves unseen, and the time left."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.tingpai.holding import count_claimed
from cython.cimports.tingpai.layout import COPIES, KINDS, TileIndex, bit, has
from cython.cimports.tingpai.rules.layout import Situation, Verdict, WinFlag, missing_kinds
from cython.cimports.tingpai.rules.payments import mean_takings
from cython.cimports.tingpai.rules.scoring.tally import verdict_for
from cython.cimports.tingpai.search.layout import MAX_LACKING, Position, Scene


_MOST_HAZARD = declare("const double", 0.5)
# Keeps an order among choices when the draws left are too few for any win.
_FORLORN = declare("const double", 1e-4)


def set_position(scene: pointer[Scene], position: pointer[Position]) -> cython.void:
    scene.position = position[0]
    holding = address(scene.position.holding)
    scene.claimed = count_claimed(holding)
    scene.concealed_kongs = holding.meld_count - scene.claimed
    scene.unseen_total = 0
    scene.last_copies = 0
    scene.missing = missing_kinds(position.situation.flags)
    for tile in range(KINDS):
        visible: cython.int = position.seen[tile] + holding.melded[tile]
        copies: cython.int = COPIES if has(scene.rules.shapes.kinds, tile) else 0
        scene.unseen[tile] = max(copies - visible - holding.loose[tile], 0)
        scene.unseen_total += scene.unseen[tile]
        scene.unseen[tile] *= not has(scene.missing, tile)
        if last_copy_flag(position, tile):
            scene.last_copies |= bit(tile)
    _set_time_factors(scene)
    cheapest = verdict_for(address(scene.rules.scoring), scene.rules.scoring.minimum, 1, False)
    scene.least_payoff = max(takings(scene, address(cheapest), 0), 1.0)


def survival(scene: pointer[Scene], turn: cython.int) -> cython.double:
    """The chance that nobody else wins in the round before the player's draw number `turn`."""
    elapsed: cython.double = max(scene.tuning.full_draws - scene.position.draws, 0.0) + turn
    return 1 - min(scene.tuning.hazard + scene.tuning.hazard_growth * elapsed, _MOST_HAZARD)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_time_factors(scene: pointer[Scene]) -> cython.void:
    """For each distance, the chance that so many given tiles all come while the hand goes on."""
    key: cython.int = 1 + scene.unseen_total + 256 * scene.position.draws
    if key == scene.time_key:
        return
    scene.time_key = key
    orders = declare("double[19]")  # of placing the tiles before the last among earlier turns
    per_tile: cython.double = scene.tuning.step / max(scene.unseen_total, 1)
    alive: cython.double = 1
    for lacking in range(MAX_LACKING + 2):
        orders[lacking] = lacking == 1
        scene.time[lacking] = _FORLORN
    # After the last draw, the others' last discards are still to come.
    for turn in range(1, scene.position.draws + 2):
        alive *= survival(scene, turn) * (0.5 if turn > scene.position.draws else 1)
        for lacking in range(min(turn, MAX_LACKING + 1), 0, -1):
            scene.time[lacking] += alive * orders[lacking]
        for lacking in range(min(turn + 1, MAX_LACKING + 1), 1, -1):
            orders[lacking] += (lacking - 1) * orders[lacking - 1]
    scale: cython.double = 1
    for lacking in range(1, MAX_LACKING + 2):
        scale *= per_tile
        scene.time[lacking] *= scale


def redraw_factor(scene: pointer[Scene], lacking: cython.int, tile: TileIndex) -> cython.double:
    """What is left of a target's weight when one of its tiles must be replaced."""
    slower: cython.double = scene.time[lacking + 1] / scene.time[lacking]
    return min(scene.tuning.redraw * (scene.unseen[tile] + 1) * slower, 0.5)


def last_copy_flag(position: pointer[Position], tile: TileIndex) -> cython.int:
    visible: cython.int = position.seen[tile] + position.holding.melded[tile]
    return WinFlag.ON_LAST_COPY if visible == COPIES - 1 else 0


def takings(scene: pointer[Scene], verdict: pointer[Verdict], flags: cython.int) -> cython.double:
    situation: Situation = scene.position.situation
    situation.flags = flags | situation.flags & WinFlag.OF_THE_TABLE
    return mean_takings(address(scene.rules.payments), verdict, situation)
