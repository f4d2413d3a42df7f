"""Scores a hand from what a caller says of it and of how it was won."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.errors import HandError
from tingpai.hand import as_tile
from tingpai.messages import listed
from tingpai.rules.inputs import UNNAMED_FLOWERS
from tingpai.rules.model import AnyRules
from tingpai.tiles import TILES, Seat, Tile

# isort: off
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.layout import COPIES, KINDS, SEAT_COUNT, Mask, TileIndex, bit, has
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.inputs import as_hand, as_seat, check_fits, check_whole
from cython.cimports.tingpai.rules.inputs import needs_flower_names, read_situation
from cython.cimports.tingpai.rules.layout import Rulebook, Situation, WinFlag, contains
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.rules.patterns import Pattern
from cython.cimports.tingpai.rules.score import Score, new_score
from cython.cimports.tingpai.shapes.distance import distance
from cython.cimports.tingpai.rules.layout import seats_gone

_TILE = declare(object, Tile)
TURNS_AWAY: dict[object, int] = {
    word: turns
    for turns, words in enumerate(("right 下家", "across 对家 對家", "left 上家"), 1)
    for word in words.split()
}


def score(
    hand: Hand | str,
    rules: AnyRules = "mcr",
    win: Tile | str | None = None,
    *,
    self_drawn: bool = False,
    seat: Seat | str | None = None,
    round: Seat | str | None = None,
    last_copy: bool = False,
    last_tile: bool = False,
    kong_tile: bool = False,
    flowers: Iterable[Tile | str] | str | int | None = None,
    discarder: Seat | str | None = None,
    streak: int = 0,
    luck: Iterable[str] = (),
    gone: Iterable[Seat | str] = (),
) -> Score:
    """Score a complete hand, whose last loose tile is the winning one unless `win` names it.

    `kong_tile` is a replacement tile when self-drawn, and a robbed kong otherwise. `discarder`
    is a seat, `right`, `across` or `left` (the default). `streak` counts the dealer's repeats.
    `luck` names the rarer circumstances, from `LUCK`. A hand that is not complete, or a win that
    cannot happen, raises HandError; a complete hand under the minimum has `legal` false. `gone`
    are the seats that won earlier in the hand, and so pay nothing.

    Where the rules have flower wins, enough flowers win with any hand. `win` may name the last of
    them, and `discarder` the player who turned up the eighth to a holder of seven.
    """
    given: Hand = as_hand(hand)
    compiled: CompiledRules = compiled_rules(rules)
    book = address(compiled.book)
    situation = declare(Situation)
    check_fits(given, book)
    read_situation(address(situation), given, book, seat, round, flowers, streak)
    situation.flags = _flags(self_drawn, last_copy, last_tile, kong_tile)
    if given.context is not None:
        context = given.context
        drawn = context.self_drawn or (context.moon and compiled.family != "mcr")
        situation.flags |= _flags(drawn, context.last_copy, context.last_tile, context.kong_tile)
    if luck:
        situation.flags |= _luck_flags(luck)
    if discarder is not None:
        turns = TURNS_AWAY.get(discarder)
        situation.discarder = (
            (situation.seat + turns) % SEAT_COUNT if turns else as_seat(discarder, None)
        )
        if situation.flags & WinFlag.BY_SELF_DRAW:
            raise HandError("a self-drawn win has no discarder")
        if situation.discarder == situation.seat:
            raise HandError("the winner cannot be the discarder")
    if gone:
        _note_gone(address(situation), gone, discarder is None)
    tile: TileIndex = -1
    if win is not None:
        named: Any = win
        tile = named if type(named) is _TILE else as_tile(named)
    if tile >= KINDS or (tile < 0 and situation.flower_count >= 7 and _unfinished(given, book)):
        situation.tile = _winning_flower(book, address(situation), tile, discarder is not None)
    else:
        check_whole(given, book)
        if situation.flower_count and needs_flower_names(address(situation), book):
            raise HandError(UNNAMED_FLOWERS)
        situation.tile = _winning_tile(given, tile)
    return new_score(compiled, given, address(situation))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flags(
    self_drawn: cython.bint, last_copy: cython.bint, last_tile: cython.bint, kong_tile: cython.bint
) -> cython.int:
    flags: cython.int = (WinFlag.BY_SELF_DRAW if self_drawn else 0) | (
        WinFlag.ON_LAST_COPY if last_copy else 0
    )
    return (
        flags
        | (WinFlag.ON_LAST_TILE if last_tile else 0)
        | (WinFlag.ON_KONG_TILE if kong_tile else 0)
    )


@cython.cfunc
def _note_gone(situation: pointer[Situation], gone: Any, is_anybodys: cython.bint) -> cython.int:
    for each in gone:
        seat = (situation.seat + TURNS_AWAY[each]) % SEAT_COUNT if each in TURNS_AWAY else each
        situation.flags |= WinFlag.HAS_LEFT << as_seat(seat, None)
    left: cython.int = seats_gone(situation.flags)
    for _ in range(2 * is_anybodys):
        situation.discarder = (
            situation.discarder + 3 * has(left, situation.discarder)
        ) % SEAT_COUNT
    if has(left, situation.seat) or has(left, situation.discarder):
        raise HandError("a player who has won and left neither wins again nor discards")
    return 0


_LUCK_FLAGS = {
    "first-turn": WinFlag.ON_FIRST_TURN,
    "flower-tile": WinFlag.ON_FLOWER_TILE | WinFlag.BY_SELF_DRAW,
    "second-kong": WinFlag.ON_SECOND_KONG | WinFlag.ON_KONG_TILE | WinFlag.BY_SELF_DRAW,
    "declared": WinFlag.WAS_DECLARED,
    "ready-from-deal": WinFlag.READY_FROM_DEAL,
    "ready-from-first-discard": WinFlag.READY_FROM_FIRST_DISCARD,
    "after-kong": WinFlag.AFTER_KONG,
}
LUCK = tuple(_LUCK_FLAGS)


def _luck_flags(luck: Iterable[str]) -> int:
    flags = 0
    for name in [luck] if isinstance(luck, str) else luck:
        if name not in _LUCK_FLAGS:
            raise HandError("{name!r} is not one of {choices}", name=name, choices=listed(LUCK))
        flags |= _LUCK_FLAGS[name]
    return flags


@cython.cfunc
def _unfinished(hand: Hand, rules: pointer[Rulebook]) -> cython.bint:
    """Whether only its flowers could make this hand a win."""
    scoring = address(rules.scoring)
    if not scoring.instant_flower_wins or not (
        contains(scoring.enabled, Pattern.EIGHT_FLOWERS)
        or contains(scoring.enabled, Pattern.SEVEN_FLOWERS)
        or contains(scoring.enabled, Pattern.SEVEN_ROB_ONE)
    ):
        return False
    if hand.holding.size + 3 * hand.holding.meld_count != 3 * rules.shapes.sets + 2:
        return True
    return distance(address(hand.holding), address(rules.shapes)) > 0


@cython.cfunc
def _winning_flower(
    rules: pointer[Rulebook],
    situation: pointer[Situation],
    tile: TileIndex,
    names_discarder: cython.bint,
) -> cython.int:
    """Settle whether the last flower was drawn or robbed. A robber holds the other seven."""
    count: cython.int = situation.flower_count
    is_new: cython.bint = tile >= 0 and count < 8 and not has(situation.flowers, tile - KINDS)
    if rules.flowers < 8:
        raise HandError("a flower is never the winning tile under these rules")
    robbed_kong: cython.bint = (
        situation.flags & (WinFlag.ON_KONG_TILE | WinFlag.BY_SELF_DRAW) == WinFlag.ON_KONG_TILE
    )
    if robbed_kong or situation.flags & WinFlag.ON_LAST_COPY:
        raise HandError("a win by flowers does not rob a kong, or take a last copy")
    can_rob: cython.bint = contains(rules.scoring.enabled, Pattern.SEVEN_ROB_ONE)
    if names_discarder and not can_rob:
        raise HandError("a win by flowers has no discarder under these rules")
    if names_discarder and (count < 7 or (count == 7 and tile >= 0 and not is_new)):
        raise HandError("only a holder of seven flowers can rob another player of the eighth")
    robs: cython.bint = names_discarder or (
        can_rob and is_new and count == 7 and not situation.flags & WinFlag.BY_SELF_DRAW
    )
    if tile < 0:
        # Which came last is not said, so it is taken to be the highest that fits.
        possible: Mask = ~situation.flowers if robs and count == 7 else situation.flowers
        tile = KINDS + 7
        while possible and not has(possible, tile - KINDS):
            tile -= 1
    if robs:
        situation.flowers = 0xFF & ~bit(tile - KINDS)
        situation.flower_count = 7
    else:
        situation.flags |= WinFlag.BY_SELF_DRAW
        situation.flowers |= bit(tile - KINDS) if is_new else 0
        situation.flower_count += is_new
    return tile


@cython.cfunc
def _winning_tile(hand: Hand, tile: TileIndex) -> cython.int:
    waiting: cython.bint = hand.holding.size % 3 == 1
    if tile < 0:
        if waiting:
            raise HandError("the hand lacks its winning tile: write it last, or name it as the win")
        return hand.last
    if not waiting and not hand.holding.loose[tile]:
        raise HandError(
            "the winning tile {tile} is not among the hand's loose tiles", tile=TILES[tile]
        )
    if waiting and hand.holding.loose[tile] + hand.holding.melded[tile] == COPIES:
        raise HandError("the winning tile would be a fifth {tile}", tile=TILES[tile])
    return tile
