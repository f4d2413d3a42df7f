"""A view made from a description of the table, where there is no record of how it came about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.advice.for_hand import check_has_choice, estimate_draws
from tingpai.errors import HandError
from tingpai.hand import as_tile, as_tiles
from tingpai.notation import WrittenHand, read_hand
from tingpai.rules.actions import ACTIONS
from tingpai.rules.inputs import TURNS_AFTER
from tingpai.rules.loading import load_rules
from tingpai.rules.model import AnyRules
from tingpai.search.fit import wall_draws
from tingpai.tiles import Meld, MeldKind, Seat, Tile

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.hand import Hand
from cython.cimports.tingpai.holding import add_meld, add_tile, remove_tile
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, GroupKind, SeatIndex
from cython.cimports.tingpai.layout import TileIndex, bit
from cython.cimports.tingpai.rules.inputs import as_hand, check_whole, fill_situation
from cython.cimports.tingpai.rules.layout import Do, WinFlag
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.rules.moves import action_tile
from cython.cimports.tingpai.search.layout import Position
from cython.cimports.tingpai.search.searcher import fill_position
from cython.cimports.tingpai.table.game import View
from cython.cimports.tingpai.table.layout import MAX_HAND, MAX_WALL, EntryKind, Phase, Table
from cython.cimports.tingpai.table.layout import log_entry
from cython.cimports.tingpai.table.options import list_claim_choices, list_turn_choices, may_act
from cython.cimports.tingpai.table.wall import lay_table, note_waits, wall_of
from cython.cimports.tingpai.layout import HONOUR_SUIT, RANKS, count_bits, has
from cython.cimports.tingpai.rules.inputs import as_suit, fill_table_flags
from cython.cimports.tingpai.rules.layout import Situation, seats_gone
from cython.cimports.tingpai.table.wall import seats_between


# The first action that makes each meld: a claim, where it can be claimed.
_MAKING = {action.meld: action.code for action in reversed(ACTIONS) if action.meld}


def make_view(
    hand: Hand | str,
    rules: AnyRules = "mcr",
    *,
    right: WrittenHand | str = "",
    across: WrittenHand | str = "",
    left: WrittenHand | str = "",
    discards: Iterable[Tile | str] = (),
    declared: Iterable[str] = (),
    seen: Iterable[Tile | str] = (),
    seat: Seat | str | None = None,
    round: Seat | str | None = None,
    flowers: Iterable[Tile | str] | str | int | None = None,
    draws: int | None = None,
    offer: Tile | str | None = None,
    offered_by: str = "left",
    streak: int = 0,
    missing: str | None = None,
    others_missing: Sequence[str] = (),
    won: Iterable[str] = (),
) -> View:
    """A whole position for `advise_view`, as a player at the table would describe it.

    Each opponent is its melds in brackets, then its discards in order. `discards` are the player's
    own, and `declared` names the sides that have declared ready. `seen` is any other visible tile;
    the rest is as for `advise`. Melds are taken to have come at even spaces among the discards.
    `others_missing` are the suits that the right, across and left named; by default, that of each
    one's first discard.
    """
    view: View = View.__new__(View)
    view.rules = load_rules(rules)
    view.compiled = compiled_rules(view.rules)
    given: Hand = as_hand(hand)
    book = address(view.compiled.book)
    position = declare(Position)
    check_whole(given, book)
    fill_situation(address(position.situation), given, book, seat, round, flowers, streak)
    fill_table_flags(address(position.situation), given, book, missing, won)
    sides = [WrittenHand(given.melds, as_tiles(discards))]
    sides += [
        _read_side(name, text)
        for name, text in zip(TURNS_AFTER, (right, across, left), strict=True)
    ]
    loose_seen = [tile for tile in as_tiles(seen) if not tile.is_flower]
    lying = [*loose_seen, *[tile for side in sides for tile in side.tiles]]
    melded = [tile for side in sides[1:] for meld in side.melds for tile in meld.tiles]
    offered = [] if offer is None else [as_tile(offer)]
    _check(given, view.rules, sides, offered, [offered_by, *declared], draws)
    fill_position(address(position), given, book, [*lying, *melded, *offered])

    table = address(view.table)
    view.viewer = position.situation.seat
    lay_table(table, book, position.situation.round, position.situation.streak)
    memset(table.tiles, NO_TILE, MAX_WALL)
    table.following = table.any_meld = True
    table.turn = (view.viewer + (TURNS_AFTER[offered_by] if offered else 0)) % SEAT_COUNT
    _seat_players(table, address(position), sides, [TURNS_AFTER[side] for side in declared])
    _name_suits(table, address(position.situation), sides, tuple(others_missing))
    _log_history(table, view.viewer, sides)
    _cut_walls(
        table, view.viewer, estimate_draws(view.rules, len(lying)) if draws is None else draws
    )
    _open_choice(table, view.viewer, offered[0] if offered else given.last)
    if not may_act(table, view.viewer):
        raise HandError("the hand can do nothing with {offered} but let it go", offered=offered[0])
    return view


def _read_side(name: str, text: Any) -> WrittenHand:
    side = text
    if not isinstance(text, WrittenHand):
        side = read_hand(text) if text and str(text).strip() else WrittenHand()
    # A concealed kong whose tiles are known tells as much as an exposed one.
    melds = [
        Meld(MeldKind.KONG, m.tile) if m.kind is MeldKind.CONCEALED_KONG else m for m in side.melds
    ]
    return WrittenHand(tuple(melds), side.tiles, side.flowers, side.flower_count)


def _check(hand: Hand, rules: Any, sides: Any, offered: Any, named_sides: Any, draws: Any) -> None:
    check_has_choice(hand, bool(offered))
    for side in named_sides:
        if side not in TURNS_AFTER:
            raise HandError("a side is left, across or right, not {side!r}", side=side)
    if any(tile.is_flower for tile in [*offered, *sides[0].tiles]):
        raise HandError("a flower is shown, and is not among the discards")
    if any(len(side.melds) > rules.sets for side in sides):
        raise HandError("nobody can have more than {most} melds", most=rules.sets)
    if any(side.flower_count > rules.flowers for side in sides):
        raise HandError("these rules have {count} flowers", count=rules.flowers)
    most = wall_draws(rules) // 4
    if draws is not None and not 0 <= draws <= most:
        raise HandError("draws must be from 0 to {most}, not {draws}", most=most, draws=draws)


@cython.cfunc
def _seat_players(
    table: pointer[Table], position: pointer[Position], sides: Any, declared: Any
) -> cython.int:
    for turns in range(SEAT_COUNT):
        player = address(table.players[(position.situation.seat + turns) % SEAT_COUNT])
        side = sides[turns]
        memset(player.dealt, NO_TILE, MAX_HAND)
        player.has_discarded = True
        player.status = WinFlag.WAS_DECLARED * (turns in declared)
        for tile in side.tiles:
            player.discarded |= bit(tile)
        if not turns:
            player.holding = position.holding
            player.flowers = position.situation.flowers
            player.flower_count = position.situation.flower_count
            continue
        for meld in side.melds:
            add_meld(address(player.holding), meld.kind, meld.tile)
        player.hidden = True
        player.unknown = 3 * (table.rules.shapes.sets - player.holding.meld_count) + 1
        player.flower_count = side.flower_count
        for flower in side.flowers:
            player.flowers |= bit(flower - KINDS)
    own = address(position.holding)
    for kind in range(KINDS):
        table.shown[kind] = position.seen[kind] + own.melded[kind]
    for index in range(own.meld_count):
        if own.melds[index].kind == GroupKind.HIDDEN_KONG:
            table.shown[own.melds[index].tile] *= table.rules.play.concealed_kong_shown
    return 0


@cython.cfunc
def _name_suits(
    table: pointer[Table], situation: pointer[Situation], sides: Any, named: Any
) -> cython.int:
    """Also seats those who have won and left."""
    table.gone, table.opening.is_done = seats_gone(situation.flags), True
    table.missing[situation.seat] = situation.flags & WinFlag.ANY_MISSING
    if named and (len(named) != SEAT_COUNT - 1 or not table.rules.play.missing_suit):
        raise HandError("the others' missing suits are three, under rules that have them")
    if has(table.gone, table.turn):
        raise HandError("a player who has won and left discards nothing")
    for turns in range(1, SEAT_COUNT):
        seat: SeatIndex = (situation.seat + turns) % SEAT_COUNT
        player = address(table.players[seat])
        player.out = player.verdict.legal = has(table.gone, seat)
        player.won.tile = NO_TILE
        if table.rules.play.missing_suit:
            melded = {meld.tile // RANKS for meld in sides[turns].melds}
            likely = [*[tile // RANKS for tile in sides[turns].tiles], *range(HONOUR_SUIT)]
            free = [suit for suit in likely if suit not in melded]
            if named:
                free = [suit for suit in free if suit == as_suit(named[turns - 1])]
            if not free:
                raise HandError("the hand has a meld of its missing suit")
            suit_named: cython.int = free[0]
            table.missing[seat] = WinFlag.MISSES_SUIT << suit_named
    return 0


@cython.cfunc
def _log_history(table: pointer[Table], viewer: SeatIndex, sides: Any) -> cython.int:
    """Line the rivers up at their ends, so that each player's last discard is the latest of its."""
    steps = []
    for turns, side in enumerate(sides):
        seat = (viewer + turns) % 4
        order, count = (seat + 4 - table.turn) % 4, len(side.tiles)
        for place, tile in enumerate(side.tiles):
            steps.append((place - count, order, 1, [(EntryKind.ACTED, seat, Do.DISCARD + tile)]))
        for number, meld in enumerate(side.melds, 1):
            code = _MAKING[meld]
            entries = [(EntryKind.ACTED, seat, code), (EntryKind.DREW, seat, NO_TILE)]
            if meld.kind is not MeldKind.CONCEALED_KONG:
                is_chow = meld.kind is MeldKind.CHOW
                code += (meld.source - 1) * is_chow
                giver = (seat + 8 - (1 if is_chow else meld.source)) % 4
                entries = [
                    (EntryKind.ACTED, giver, Do.DISCARD + action_tile(code)),
                    (EntryKind.ACTED, seat, code),
                ]
            steps.append((number * count // (len(side.melds) + 1) - count, order, 0, entries))
    steps.sort(key=_time_of)
    for step in steps:
        for kind, seat, value in step[-1]:
            log_entry(table, kind, seat, value)
    return 0


def _time_of(step: Any) -> Any:
    return step[:3]


@cython.cfunc
def _cut_walls(table: pointer[Table], viewer: SeatIndex, draws: cython.int) -> cython.void:
    wait: cython.int = seats_between(table.turn, viewer, table.gone)
    playing: cython.int = SEAT_COUNT - count_bits(table.gone)
    live: cython.int = draws if table.rules.play.wall_per_seat else playing * draws + wait
    for seat in range(SEAT_COUNT):
        wall = wall_of(table, seat)
        wall.head = max(wall.tail - live - table.rules.play.dead_wall, wall.head)


@cython.cfunc
def _open_choice(table: pointer[Table], viewer: SeatIndex, tile: TileIndex) -> cython.void:
    """The tile has just been drawn, if it is the viewer's turn, and else discarded."""
    holding = address(table.players[viewer].holding)
    table.tile = tile
    if table.turn == viewer:
        remove_tile(holding, tile)
        note_waits(table, viewer)
        add_tile(holding, tile)
        log_entry(table, EntryKind.DREW, viewer, tile)
        table.phase = Phase.TAKING_TURN
        list_turn_choices(table)
    else:
        note_waits(table, viewer)
        table.offered_by = Do.DISCARD + tile
        log_entry(table, EntryKind.ACTED, table.turn, table.offered_by)
        table.phase = Phase.CLAIMING
        table.pending = list_claim_choices(table, viewer) << viewer
