"""The wall: building it from a seed, dealing from it, and what is left of it."""

from __future__ import annotations

import cython
from cython import address, declare, pointer

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.holding import add_tile
from cython.cimports.tingpai.layout import COPIES, KINDS, NO_TILE, SEAT_COUNT, Mask, SeatIndex, bit
from cython.cimports.tingpai.layout import count_bits, has
from cython.cimports.tingpai.rules.layout import BY_LOT, NO_SEAT, Rulebook, missing_kinds
from cython.cimports.tingpai.shapes.distance import completing_kinds
from cython.cimports.tingpai.table.layout import MAX_WALL, SOME_FLOWER, Generator, Table, Wall


def random_below(generator: pointer[Generator], bound: cython.int) -> cython.int:
    """SplitMix64, so that a seed gives the same game on every platform and Python."""
    generator.state -= cython.cast(Mask, 0x61C8864680B583EB)
    mixed: Mask = generator.state
    mixed = (mixed ^ mixed >> 30) * ~cython.cast(Mask, 0x40A7B892E31B1A46)
    mixed = (mixed ^ mixed >> 27) * ~cython.cast(Mask, 0x6B2FB644ECCEEE14)
    return ((mixed ^ mixed >> 31) >> 32) * bound >> 32


def shuffle(generator: pointer[Generator], tiles: cython.p_uchar, count: cython.int) -> cython.void:
    for last in range(count - 1, 0, -1):
        other: cython.int = random_below(generator, last + 1)
        tiles[last], tiles[other] = tiles[other], tiles[last]


def full_set(rules: pointer[Rulebook], tiles: cython.p_uchar) -> cython.int:
    """List every tile in play, and count them."""
    count: cython.int = 0
    for tile in range(KINDS + rules.flowers):
        for _ in range(1 if tile >= KINDS else COPIES * has(rules.shapes.kinds, tile)):
            tiles[count] = tile
            count += 1
    return count


def lay_table(
    table: pointer[Table], rules: pointer[Rulebook], round: cython.int, streak: cython.int
) -> cython.int:
    """Empty hands before a full wall, which is in order. Returns the number of tiles."""
    memset(table, 0, cython.sizeof(Table))
    table.rules = rules
    table.round = round
    table.streak = streak
    table.tile = NO_TILE
    table.fouled_out = NO_SEAT
    table.opening.turns = rules.play.exchange % BY_LOT
    count: cython.int = full_set(rules, table.tiles)
    share: cython.int = count // SEAT_COUNT
    for seat in range(SEAT_COUNT):
        table.players[seat].liable = NO_SEAT
        if rules.play.wall_per_seat:
            table.walls[seat].head = share * seat
            table.walls[seat].tail = share * (seat + 1)
    if not rules.play.wall_per_seat:
        table.walls[0].tail = count
    return count


def shuffle_wall(
    table: pointer[Table], generator: pointer[Generator], count: cython.int
) -> cython.void:
    shuffle(generator, table.tiles, count)
    if not table.rules.play.dice:
        return
    table.dice[0] = 1 + random_below(generator, 6)
    table.dice[1] = 1 + random_below(generator, 6)
    # The total picks a side, counting from East, and then the stacks to leave on that side.
    total: cython.int = table.dice[0] + table.dice[1]
    start: cython.int = (total - 1) % SEAT_COUNT * (count // SEAT_COUNT) + 2 * total
    built = declare("unsigned char[144]")
    for place in range(count):
        built[place] = table.tiles[place]
    for place in range(count):
        table.tiles[place] = built[(start + place) % count]


def cast_exchange(table: pointer[Table], generator: pointer[Generator]) -> cython.void:
    """Settle which way the exchange goes, where that is by lot and is not yet known."""
    if table.rules.play.exchange and not table.opening.turns:
        table.opening.turns = 1 + random_below(generator, SEAT_COUNT - 1)


def wall_of(table: pointer[Table], seat: SeatIndex) -> pointer[Wall]:
    return address(table.walls[seat if table.rules.play.wall_per_seat else 0])


def live_tiles(table: pointer[Table], seat: SeatIndex) -> cython.int:
    """What is left in the wall that this seat draws from, the dead wall aside."""
    wall = wall_of(table, seat)
    return max(wall.tail - wall.head - table.rules.play.dead_wall, 0)


def seats_between(first: SeatIndex, last: SeatIndex, gone: cython.int) -> cython.int:
    """Those who play after one seat and before another; or before its own next turn."""
    count: cython.int = 0
    for turns in range(1, (last - first + SEAT_COUNT - 1) % SEAT_COUNT + 1):
        count += not has(gone, (first + turns) % SEAT_COUNT)
    return count


def own_draws_left(table: pointer[Table], seat: SeatIndex) -> cython.int:
    """The draws that a seat still gets if nobody claims."""
    wait: cython.int = (seat - table.turn + SEAT_COUNT - 1) % SEAT_COUNT
    if table.gone:
        playing: cython.int = SEAT_COUNT - count_bits(table.gone)
        ahead_of: cython.int = seats_between(table.turn, seat, table.gone)
        draws_of_all: cython.int = live_tiles(table, seat) - ahead_of + playing - 1
        return 0 if has(table.gone, seat) else draws_of_all // playing
    if not table.rules.play.wall_per_seat:
        return (live_tiles(table, seat) - wait + SEAT_COUNT - 1) // SEAT_COUNT
    draws: cython.int = MAX_WALL
    for ahead in range(SEAT_COUNT):
        draws = min(
            draws, live_tiles(table, (table.turn + 1 + ahead) % SEAT_COUNT) + (ahead > wait)
        )
    return draws


def take_from_wall(table: pointer[Table], seat: SeatIndex, replacement: cython.bint) -> cython.int:
    wall = wall_of(table, seat)
    if replacement and table.rules.play.replaces_from_back:
        wall.tail -= 1
        return table.tiles[wall.tail]
    wall.head += 1
    return table.tiles[wall.head - 1]


def return_to_wall(table: pointer[Table], seat: SeatIndex, replacement: cython.bint) -> cython.void:
    """Undo the last `take_from_wall`."""
    wall = wall_of(table, seat)
    if replacement and table.rules.play.replaces_from_back:
        wall.tail += 1
    else:
        wall.head -= 1


def keep_flower(table: pointer[Table], seat: SeatIndex, flower: cython.int) -> cython.void:
    player = address(table.players[seat])
    player.flower_count += 1
    if flower != SOME_FLOWER:
        player.flowers |= bit(flower - KINDS)
        table.flowers_shown |= bit(flower - KINDS)


def deal(table: pointer[Table]) -> cython.void:
    """Four tiles at a time, then one; then each seat replaces its flowers."""
    size: cython.int = 3 * table.rules.shapes.sets + 1
    for first in range(0, size, 4):
        for seat in range(SEAT_COUNT):
            for place in range(first, min(first + 4, size)):
                table.players[seat].dealt[place] = take_from_wall(table, seat, False)
    for seat in range(SEAT_COUNT):
        player = address(table.players[seat])
        for place in range(size):
            while player.dealt[place] >= KINDS:
                keep_flower(table, seat, player.dealt[place])
                player.dealt[place] = take_from_wall(table, seat, True)
        take_up_deal(table, seat)


def take_up_deal(table: pointer[Table], seat: SeatIndex) -> cython.void:
    player = address(table.players[seat])
    size: cython.int = 3 * table.rules.shapes.sets + 1
    player.dealt_flowers = player.flowers
    player.dealt_flower_count = player.flower_count
    if player.hidden:
        player.unknown = size
        return
    for place in range(size):
        add_tile(address(player.holding), player.dealt[place])
    note_waits(table, seat)


def note_waits(table: pointer[Table], seat: SeatIndex) -> cython.void:
    player = address(table.players[seat])
    missing: Mask = missing_kinds(table.missing[seat])
    if player.unknown or player.holding.more_than[0] & missing:
        player.waits = 0  # An unknown tile is hidden, or is a flower that it keeps.
    else:
        player.waits = completing_kinds(address(player.holding), address(table.rules.shapes))
