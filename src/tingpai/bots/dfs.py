"""The bot of Zhaomeng Deng's talk "A Simple Implementation of a Mahjong Bot" (2021).

Above 3 shanten it plays plain efficiency. From there it searches, to a fixed depth, over the tiles
that it may draw, for the discard or claim with the best chance of a legal win. The talk gives no
numbers for the depth or the weights, so those here are this project's.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer

from tingpai.rules.actions import ACTIONS, Action
from tingpai.search.opening import usual_opening

# isort: off
from cython.cimports.tingpai.bots.efficiency import efficient_choice
from cython.cimports.tingpai.bots.layout import MEMO_SLOTS, Descent
from cython.cimports.tingpai.holding import add_tile, remove_tile
from cython.cimports.tingpai.layout import COPIES, FIRST_HONOUR, KINDS, ActionCode, Holding, Mask
from cython.cimports.tingpai.layout import TileIndex, has, lowest_bit, orphan_mask
from cython.cimports.tingpai.rules.layout import Choices, Do, Rulebook, WinFlag, missing_kinds
from cython.cimports.tingpai.rules.moves import action_family, action_tile, barred_after, make_meld
from cython.cimports.tingpai.rules.scoring.tally import score_with_tile
from cython.cimports.tingpai.search.layout import Position, mix, mix_holding
from cython.cimports.tingpai.search.seat_position import read_view
from cython.cimports.tingpai.shapes.distance import completing_kinds, distance, useful_kinds
from cython.cimports.tingpai.table.game import View


_SEARCH_FROM_SHANTEN = declare("const int", 3)
_DEPTH = declare("const int", 3)  # draws; one more for a hand that lacks four tiles
# A ready hand can also win on three discards a round, and some tiles are discarded more freely.
_DISCARD_WEIGHT = declare("const double", 2.0)
_TERMINAL_WEIGHT = declare("const double", 1.3)
_HONOUR_WEIGHT = declare("const double", 1.6)


@cython.cclass
class DfsBot:
    descent: Descent

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), ()

    def act(self, view: View) -> Action:
        if view.is_opening:
            return usual_opening(view)
        position = declare(Position)
        choices = declare(Choices)
        read_view(view, address(position), address(choices))
        return ACTIONS[
            _choose(address(self.descent), view.table.rules, address(position), address(choices))
        ]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _choose(
    descent: pointer[Descent],
    rules: pointer[Rulebook],
    position: pointer[Position],
    choices: pointer[Choices],
) -> cython.int:
    plain: cython.int = efficient_choice(rules, position, choices)
    lacking: cython.int = distance(address(position.holding), address(rules.shapes))
    if plain == Do.WIN or choices.size == 1:
        return plain
    is_shedding: cython.bint = (
        position.holding.more_than[0] & missing_kinds(position.situation.flags) != 0
    )
    if lacking - 1 > _SEARCH_FROM_SHANTEN or is_shedding:
        # The talk claims only by its search, so an early hand stays concealed.
        return Do.PASS if choices.codes[0] == Do.PASS else plain
    _start_descent(descent, rules, position)
    depth: cython.int = min(max(lacking, _DEPTH), position.draws + 1)
    # Where no choice can win in time, or several tie, efficiency decides.
    best: cython.int = Do.PASS if choices.codes[0] == Do.PASS else plain
    best_chance: cython.double = _chance_after(descent, position, best, depth)
    for index in range(choices.size):
        chance: cython.double = _chance_after(descent, position, choices.codes[index], depth)
        if chance > best_chance or (
            chance == best_chance > 0 and choices.codes[index] >= Do.DECLARE
        ):
            best = choices.codes[index]
            best_chance = chance
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _start_descent(
    descent: pointer[Descent], rules: pointer[Rulebook], position: pointer[Position]
) -> cython.void:
    holding = address(position.holding)
    descent.rules = rules
    descent.situation = position.situation
    descent.stamp += 1
    descent.unseen_total = 0
    for tile in range(KINDS):
        on_offer: cython.int = holding.size % 3 == 1 and tile == position.situation.tile
        descent.seen[tile] = position.seen[tile]
        gone: cython.int = (
            position.seen[tile] + on_offer + holding.loose[tile] + holding.melded[tile]
        )
        descent.unseen[tile] = max(COPIES * has(rules.shapes.kinds, tile) - gone, 0)
        descent.unseen_total += descent.unseen[tile]
        descent.at_most[tile] = descent.unseen[tile] + holding.loose[tile] + holding.melded[tile]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _chance_after(
    descent: pointer[Descent], position: pointer[Position], code: ActionCode, depth: cython.int
) -> cython.double:
    after: Holding = position.holding
    family: Do = action_family(code)
    if family in (Do.DISCARD, Do.DECLARE):
        remove_tile(address(after), action_tile(code))
    elif family != Do.PASS:
        make_meld(address(after), code)
    if after.size % 3 == 2:
        return _chance_before_discard(
            descent, address(after), barred_after(address(descent.rules.claims), code), depth
        )
    return _chance_waiting(descent, address(after), depth)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _chance_before_discard(
    descent: pointer[Descent], holding: pointer[Holding], barred: Mask, depth: cython.int
) -> cython.double:
    best: cython.double = 0
    kinds: Mask = holding.more_than[0] & ~barred
    while kinds:
        discard: TileIndex = lowest_bit(kinds)
        kinds &= kinds - 1
        remove_tile(holding, discard)
        best = max(best, _chance_waiting(descent, holding, depth))
        add_tile(holding, discard)
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _chance_waiting(
    descent: pointer[Descent], holding: pointer[Holding], depth: cython.int
) -> cython.double:
    """The chance of a legal win within `depth` draws."""
    shapes = address(descent.rules.shapes)
    lacking: cython.int = distance(holding, shapes)
    if lacking > depth:
        return 0
    key: Mask = mix_holding(mix(descent.stamp, 0) + depth, holding)
    slot: cython.int = (key >> 40) % MEMO_SLOTS
    if descent.memos[slot].key != key:
        chance: cython.double = _try_each_draw(descent, holding, lacking, depth)
        descent.memos[slot].key = key
        descent.memos[slot].chance = chance
    return descent.memos[slot].chance


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_each_draw(
    descent: pointer[Descent], holding: pointer[Holding], lacking: cython.int, depth: cython.int
) -> cython.double:
    shapes = address(descent.rules.shapes)
    # With no draw to spare, only a useful tile can lead to a win.
    kinds: Mask = useful_kinds(holding, shapes) if lacking == depth else shapes.kinds
    waits: Mask = completing_kinds(holding, shapes) if lacking == 1 else 0
    by_drawing: cython.double = 0
    by_discard: cython.double = 0
    while kinds:
        tile: TileIndex = lowest_bit(kinds)
        kinds &= kinds - 1
        copies: cython.int = min(
            descent.unseen[tile], descent.at_most[tile] - holding.loose[tile] - holding.melded[tile]
        )
        if copies <= 0:
            continue
        share: cython.double = copies / cython.cast(cython.double, descent.unseen_total)
        if has(waits, tile) and _is_legal(descent, holding, tile, 0):
            by_discard += share * _DISCARD_WEIGHT * _discard_weight(tile)
        if has(waits, tile) and _is_legal(descent, holding, tile, WinFlag.BY_SELF_DRAW):
            by_drawing += share
        elif depth > 1:
            add_tile(holding, tile)
            if distance(holding, shapes) < depth:
                by_drawing += share * _chance_before_discard(descent, holding, 0, depth - 1)
            remove_tile(holding, tile)
    by_discard = min(by_discard, 1.0)
    return by_discard + (1 - by_discard) * by_drawing


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _discard_weight(tile: TileIndex) -> cython.double:
    if tile >= FIRST_HONOUR:
        return _HONOUR_WEIGHT
    return _TERMINAL_WEIGHT if has(orphan_mask(), tile) else 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_legal(
    descent: pointer[Descent], holding: pointer[Holding], tile: TileIndex, flags: cython.int
) -> cython.bint:
    last_copy: cython.bint = descent.seen[tile] + holding.melded[tile] == COPIES - 1
    descent.situation.tile = tile
    descent.situation.flags &= WinFlag.OF_THE_TABLE
    descent.situation.flags |= flags | (WinFlag.ON_LAST_COPY if last_copy else 0)
    return score_with_tile(descent.rules, holding, address(descent.situation)).legal
