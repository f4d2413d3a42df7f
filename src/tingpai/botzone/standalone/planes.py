"""The encoders' planes, as docs/learning.md lists them."""

from typing import Any, Sequence

import numpy as np

from tingpai.botzone.standalone.table import FIRST_HONOUR, KINDS, NO_TILE, SEATS, Table

_CELLS = 36
_DRAWS_STEPS = (1, 2, 3, 4, 6, 8, 12, 16)
_RIVER_LENGTH = 16


def kit_planes(table: Table) -> Any:
    return np.concatenate([_winds(table), _at_least(table.hand, 4)])


def full_planes(table: Table) -> Any:
    offers = [[table.offer] * (table.turn == (table.seat + n) % SEATS) for n in range(1, SEATS)]
    flags = [table.draws_left() >= step for step in _DRAWS_STEPS] + [table.turn == table.seat]
    return np.concatenate(
        [
            _at_least(table.hand, 4),
            _marked([table.drawn]),
            *map(_marked, offers),
            _marked([table.offer] * table.after_kong),
            _winds(table),
            _at_least(table.unseen(), 4),
            np.outer(flags, np.ones(_CELLS)),
            _marked(range(KINDS)),
            *(_player(table, (table.seat + turns) % SEATS) for turns in range(SEATS)),
        ]
    )


def _player(table: Table, seat: int) -> Any:
    def tiles_of(verb: str) -> Any:
        return [meld.tile for meld in table.melds[seat] if meld.verb == verb]

    middles = [meld.middle for meld in table.melds[seat] if meld.verb == "chow"]
    concealed = [tile for tile in tiles_of("concealed kong") if tile != NO_TILE]
    unseen_kongs = tiles_of("concealed kong").count(NO_TILE)
    melded = [middle + step for middle in middles for step in (-1, 0, 1)]
    melded += 3 * tiles_of("pung") + 4 * tiles_of("kong") + 4 * concealed
    latest = table.rivers[seat][::-1]
    return np.concatenate(
        [
            _marked(middles, 2),
            _marked(tiles_of("pung")),
            _marked(tiles_of("kong")),
            _marked([*concealed, *range(FIRST_HONOUR, FIRST_HONOUR + unseen_kongs)]),
            _marked(melded, 4),
            _marked([]),  # flowers
            _marked(latest, 4),
            *(_marked(latest[age : age + 1]) for age in range(_RIVER_LENGTH)),
        ]
    )


def _winds(table: Table) -> Any:
    return np.concatenate([_marked([FIRST_HONOUR + wind]) for wind in (table.seat, table.wind)])


def _marked(tiles: Sequence[Any], planes: int = 1) -> Any:
    counts = [0] * KINDS
    for tile in tiles:
        if tile is not None:
            counts[tile] += 1
    return _at_least(counts, planes)


def _at_least(counts: Sequence[int], planes: int) -> Any:
    return np.array([*counts, 0, 0]) > np.arange(planes)[:, None]
