"""Sets a table up from what a caller gives: a seed, a wall, or the deal of a record."""

from __future__ import annotations

import os
from collections import Counter
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.errors import HandError, IllegalActionError
from tingpai.hand import as_tile, as_tiles
from tingpai.rules.loading import load_rules
from tingpai.table.state import TableState
from tingpai.tiles import SEATS, TILES

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import KINDS, NO_TILE, SEAT_COUNT, Mask, SeatIndex, TileIndex
from cython.cimports.tingpai.layout import has
from cython.cimports.tingpai.rules.inputs import as_seat, as_streak
from cython.cimports.tingpai.rules.loading import compiled_rules
from cython.cimports.tingpai.table.flow import begin_draw, receive_tile
from cython.cimports.tingpai.table.hiding import spare_copies
from cython.cimports.tingpai.table.layout import MAX_HAND, MAX_WALL, SOME_FLOWER, Generator, Phase
from cython.cimports.tingpai.table.layout import Table
from cython.cimports.tingpai.table.wall import deal, keep_flower, lay_table, random_below
from cython.cimports.tingpai.table.wall import cast_exchange, shuffle_wall, take_from_wall
from cython.cimports.tingpai.table.wall import take_up_deal


def as_seed(seed: Any) -> Mask:
    """Any integer, or None for a fresh one."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    if isinstance(seed, (str, float)) or not hasattr(seed, "__index__"):
        raise TypeError(f"a seed is an integer, not {type(seed).__name__}")
    masked: Mask = int(seed) % (1 << 64)
    return masked


@cython.cfunc
def _lay(game: TableState, rules: Any, round: cython.int, streak: Any) -> cython.int:
    rules = load_rules(rules)
    compiled = compiled_rules(rules)
    count: cython.int = lay_table(
        address(game.table), address(compiled.book), round, as_streak(streak)
    )
    game.rules = rules
    game.compiled = compiled
    game.causes = ()
    game.table.phase = Phase.OVER
    return count


def start_game(
    game: TableState, rules: Any, seed: Any, round: Any, streak: Any, wall: Any
) -> cython.int:
    table = address(game.table)
    state: Mask = as_seed(seed)
    count: cython.int = _lay(game, rules, as_seat(round, None), streak)
    if wall is not None:
        _build_wall(table, as_tiles(wall), count)
    open_hand(
        table, state, count if wall is None else 0, round is None and not game.rules.play.rounds
    )
    return 0


def open_hand(
    table: pointer[Table], seed: Mask, shuffled: cython.int, round_by_lot: cython.bint
) -> cython.void:
    """Shuffle so many tiles of a table that has been laid, deal, and make the first draw."""
    generator = declare(Generator)
    generator.state = seed
    lot: cython.int = random_below(address(generator), SEAT_COUNT)
    if round_by_lot:
        table.round = lot
    if shuffled:
        shuffle_wall(table, address(generator), shuffled)
    cast_exchange(table, address(generator))
    deal(table)
    begin_draw(table, 0, 0)


@cython.cfunc
def _build_wall(table: pointer[Table], tiles: Any, count: cython.int) -> cython.void:
    wanted = Counter([TILES[table.tiles[place]] for place in range(count)])
    given = Counter(tiles)
    for tile in sorted(wanted + given):
        if wanted[tile] != given[tile]:
            raise HandError(
                "the wall has {given} of {tile}, but these rules play with {wanted}",
                given=given[tile],
                tile=tile,
                wanted=wanted[tile],
            )
    for place in range(count):
        table.tiles[place] = tiles[place]


def start_following(game: TableState, record: Any) -> cython.int:
    table = address(game.table)
    _lay(game, record.rules, as_seat(record.round, None), record.streak)
    if len(record.deal) != SEAT_COUNT or len(record.flowers) != SEAT_COUNT:
        raise HandError("a deal has a hand and a list of flowers for each of four seats")
    memset(table.tiles, NO_TILE, MAX_WALL)
    table.following = True
    for seat in range(SEAT_COUNT):
        _deal_known(table, seat, tuple(record.deal[seat]))
        for flower in record.flowers[seat]:
            index: cython.int = SOME_FLOWER if flower is None else as_tile(flower)
            if index < KINDS or not _is_spare_flower(table, index):
                if flower is None:
                    raise HandError(
                        "{seat} cannot have been dealt so many flowers", seat=SEATS[seat]
                    )
                raise HandError(
                    "{seat} cannot have been dealt {flower}", seat=SEATS[seat], flower=flower
                )
            take_from_wall(table, seat, True)
            keep_flower(table, seat, index)
        take_up_deal(table, seat)
    begin_draw(table, 0, 0)
    return 0


@cython.cfunc
def _deal_known(table: pointer[Table], seat: SeatIndex, tiles: Any) -> cython.void:
    player = address(table.players[seat])
    size: cython.int = 3 * table.rules.shapes.sets + 1
    if len(tiles) != size:
        raise HandError(
            "{seat} is dealt {count} tiles, not {size}",
            seat=SEATS[seat],
            count=len(tiles),
            size=size,
        )
    player.hidden = tiles.count(None) == size
    play, payments = address(table.rules.play), address(table.rules.payments)
    is_paid_in_play: cython.bint = payments.concealed_kong > 0 or payments.ready_check
    if player.hidden and (play.missing_suit or play.exchange or is_paid_in_play):
        raise HandError("these rules can follow a hand only if all its tiles are known")
    memset(player.dealt, NO_TILE, MAX_HAND)
    for place in range(size):
        take_from_wall(table, seat, False)
        if not player.hidden:
            tile: TileIndex = as_tile(tiles[place])
            copies: cython.int = 1
            for earlier in range(place):
                copies += player.dealt[earlier] == tile
            if tile >= KINDS or copies > spare_copies(table, tile):
                raise HandError(
                    "{seat} cannot have been dealt this {tile}: none is left",
                    seat=SEATS[seat],
                    tile=TILES[tile],
                )
            player.dealt[place] = tile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_spare_flower(table: pointer[Table], flower: cython.int) -> cython.bint:
    taken: cython.int = 0
    for seat in range(SEAT_COUNT):
        taken += table.players[seat].flower_count
    if taken >= table.rules.flowers:
        return False
    return flower == SOME_FLOWER or (
        flower - KINDS < table.rules.flowers and not has(table.flowers_shown, flower - KINDS)
    )


def supply_tile(table: pointer[Table], tile: Any) -> cython.int:
    """Give the seat that is drawing the tile that a record says it drew."""
    index: cython.int = NO_TILE if tile is None else as_tile(tile)
    if index == NO_TILE:
        if not table.players[table.turn].hidden:
            raise IllegalActionError(
                "the tile that {seat} draws is not given", seat=SEATS[table.turn]
            )
    elif not (spare_copies(table, index) > 0 if index < KINDS else _is_spare_flower(table, index)):
        raise IllegalActionError(
            "{seat} cannot draw {tile}: none is left", seat=SEATS[table.turn], tile=tile
        )
    if index < KINDS and table.players[table.turn].hidden:
        index = NO_TILE
    take_from_wall(table, table.turn, table.luck != 0)
    receive_tile(table, index)
    return 0
