"""The value network for a hand alone, as judge/value runs it under the site's rules."""

from copy import deepcopy
from math import log
from typing import Any, Dict, List, NamedTuple, Optional

import numpy as np
from MahjongGB import MahjongShanten

from tingpai.botzone.standalone.reading import Reader
from tingpai.botzone.standalone.shapes import CHOWS, RANKS, Suit, family_odds
from tingpai.botzone.standalone.table import CODES, FIRST_HONOUR, KINDS, MINIMUM, SEATS, Move, Table

_RAMPS = (1, 1, 1, 2, 2, 2, 4, 4, 4, 4)
_ANTE, _UNIT = 8, 32
_A_REAL_LOSS, _NOISE, _LEAST_STAKE = 0.2, 0.04, 0.01


class Value(NamedTuple):
    risk: float
    cost: float
    loss: float
    wins: float
    gain: float

    def if_safe(self) -> float:
        return self.gain - (1 - self.wins) * self.loss

    def points(self) -> float:
        return (1 - self.risk) * self.if_safe() - self.risk * self.cost

    def stake(self) -> float:
        return self.gain + self.wins * self.loss

    def risking(self, tile: int, dangers: Any) -> "Value":
        return self._replace(risk=dangers[0][tile], cost=dangers[1][tile]) if dangers else self


def _kong_points(kong: Value, discard: Value) -> float:
    """An added kong leaves the hand that the discard does, unless it spoils a Chicken Hand."""
    if discard.if_safe() - kong.if_safe() > _A_REAL_LOSS * discard.stake() + _NOISE:
        return kong.points()
    best = Value(
        kong.risk, kong.cost, min(kong.loss, discard.loss), *map(max, kong[3:], discard[3:])
    )
    return max(best.points(), discard.points() + 1e-6)


class Valuer:
    """`points` are what each family counts toward the minimum.

    With no `reader`, every discard has the usual risk.
    """

    def __init__(
        self, weights: Dict[str, Any], points: List[int], reader: Optional[Reader] = None
    ) -> None:
        self._weights, self._reader = weights, reader
        self.stake = 0.0  # what the chance of winning was worth at the last decision
        self._legal_shares = 0.3 ** np.clip(MINIMUM - np.array(points), 0, 12)

    def scores(self, table: Table, moves: List[Move]) -> List[float]:
        dangers = self._dangers(table) if table.turn == table.seat else None
        values = {move: max(self._leaves(table, move, dangers), key=Value.points) for move in moves}
        self.stake = max(values.values(), key=Value.points).stake() + _LEAST_STAKE
        return [
            _kong_points(value, values[Move("discard", move.tile)])
            if move.verb == "added kong"
            else value.points()
            for move, value in values.items()
        ]

    def _dangers(self, table: Table) -> Any:
        return self._reader and self._reader.dangers(table)

    def _leaves(self, table: Table, move: Move, dangers: Any) -> List[Value]:
        """The value of each waiting hand that a move can leave."""
        after, draws = deepcopy(table), table.draws_left()
        if move.verb == "pass":
            return [self._value(after, draws, (table.seat - table.turn - 1) % SEATS, False)]
        if move.verb != "discard":
            after.meld(table.seat, move)
        if move.verb.endswith("kong"):
            value = self._value(after, draws, -1, False)
            return [value.risking(move.tile, dangers) if move.verb == "added kong" else value]
        values, dangers = [], dangers or self._dangers(after)
        for tile in [move.tile] if move.verb == "discard" else np.flatnonzero(after.hand).tolist():
            left = deepcopy(after)
            left.discard(table.seat, tile)
            values.append(self._value(left, draws, SEATS - 1, True).risking(tile, dangers))
        return values

    def _value(self, table: Table, draws: int, ahead: int, discards: bool) -> Value:
        def layer(name: str, values: Any) -> Any:
            weights = self._weights[f"{name}.weight"]
            return values[: len(weights)] @ weights + self._weights[f"{name}.bias"]

        inputs = self.inputs(table, draws, ahead)
        hidden = np.maximum(layer("second", np.maximum(layer("first", inputs), 0)), 0)
        outputs = np.r_[layer("stage", inputs), layer("verdict", hidden) + layer("direct", inputs)]
        risk, cost, loss, wins, gain = np.exp(np.minimum(outputs, 12))
        return Value(discards * risk / (1 + risk), cost, loss, wins / (1 + wins), gain)

    def inputs(self, table: Table, draws: int, ahead: int) -> Any:
        melds, unseen = table.melds[table.seat], table.unseen()
        shares = np.array(unseen) * 30 / max(sum(unseen), 30)
        winds = [(wind == table.seat) + (wind == table.wind) for wind in range(SEATS)]
        points = (*winds, 1, 1, 1, 0, 0)
        pungs = [meld.tile for meld in melds if meld.verb != "chow"]
        hidden = sum(meld.verb == "concealed kong" for meld in melds)
        odds = family_odds([_suit(table, unseen, suit, points) for suit in range(4)])
        odds = np.r_[odds.ravel(), self._legal_shares @ odds]
        return np.r_[
            np.eye(SEATS + 1)[ahead + 1],
            np.clip((draws - np.cumsum((0, *_RAMPS[:-1]))) / _RAMPS, 0, 1),
            [table.seat == 0, 0, 0],
            np.eye(6)[len(melds) - hidden],
            [
                hidden,
                sum(meld.verb.endswith("kong") and meld.verb != "concealed kong" for meld in melds),
            ],
            sum(map(_is_orphan, pungs)),
            sum(points[tile - FIRST_HONOUR] for tile in pungs if tile >= FIRST_HONOUR),
            [0, 0, 1, 0, table.seat == table.wind],
            _tile_inputs(table.hand, shares, points),
            _wait_inputs(table, shares),
            np.where(odds > 2e-10, np.maximum(np.log(odds + 1e-30) + 22, 0) / 8, 0),
        ]


def _is_orphan(tile: int) -> bool:
    return tile >= FIRST_HONOUR or tile % RANKS in (0, RANKS - 1)


def _suit(table: Table, unseen: List[int], suit: int, points: Any) -> Suit:
    def part(counts: Any) -> Any:
        return (*counts, 0, 0)[RANKS * suit :][:RANKS]

    own = [meld for meld in table.melds[table.seat] if meld.tile // RANKS == suit]
    sets = [m.middle % RANKS - 1 if m.verb == "chow" else CHOWS + m.tile % RANKS for m in own]
    melded = [tile for meld in own for tile in meld.tiles()]
    room = [4 - melded.count(tile) for tile in range(KINDS)]
    own_points = points if suit == 3 else ()
    return Suit(part(table.hand), part(unseen), tuple(sets), part(room), sum(unseen), own_points)


def _tile_inputs(hand: List[int], shares: Any, points: Any) -> Any:
    counts = np.zeros((7, 6))
    for tile in np.flatnonzero(hand).tolist():
        rank, is_honour = tile % RANKS, tile >= FIRST_HONOUR
        row = counts[4 + points[rank] if is_honour else min(rank, RANKS - 1 - rank, 3)]
        near = [
            hand[tile + step]
            for step in (-2, -1, 1, 2)
            if not is_honour and 0 <= rank + step < RANKS
        ]
        row[min(hand[tile], 3) - 1] += 1
        row[3] += (hand[tile] == 2) * shares[tile]
        row[4:] += (hand[tile] == 1 and not any(near)) * np.array([1, shares[tile]])
    sizes = [sum(hand[first : first + RANKS]) / 4 for first in range(0, FIRST_HONOUR, RANKS)]
    return np.r_[counts.ravel(), max(sizes), min(sizes), hand.count(4)]


def _wait_inputs(table: Table, shares: Any) -> Any:
    waiting = [CODES[kind] for kind in range(KINDS) for _ in range(table.hand[kind])]
    shanten = MahjongShanten(table.packs(), tuple(waiting))
    outs, money = np.zeros((2, KINDS)), np.zeros(2)
    for tile in np.flatnonzero(shares).tolist() if shanten == 0 else ():
        for drawn in range(2):
            fan = table.fan(waiting, tile, bool(drawn), table.shown[tile] == 3)
            if fan >= MINIMUM:
                outs[drawn, tile] = shares[tile]
                money[drawn] += shares[tile] * (3 * _ANTE + fan * (3 if drawn else 1)) / _UNIT
    sums = outs.sum(axis=1)
    easy = outs[0] @ list(map(_is_orphan, range(KINDS))), outs[0, FIRST_HONOUR:].sum()
    ways = [[n > 0, log(1 + 2 * n), log(won / n) if won else 0] for n, won in zip(sums, money)]
    return np.r_[np.eye(6)[min(shanten, 5)], ways[0], ways[1], np.array(easy) / (sums[0] or 1)]
