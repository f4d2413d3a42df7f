"""What one seat knows of a Botzone game, and what it may do. Tiles are cells of the grid."""

from typing import List, NamedTuple, Optional, Tuple

from MahjongGB import MahjongFanCalculator

CODES = [suit + str(rank) for suit in "WTB" for rank in range(1, 10)]
CODES += ["F1", "F2", "F3", "F4", "J1", "J2", "J3"]
KINDS, FIRST_HONOUR, SEATS, DRAWS_EACH, MINIMUM = 34, 27, 4, 21, 8
NO_TILE = -1


class Move(NamedTuple):
    """`verb` begins the engine's name for the action. `middle` is a chow's middle tile."""

    verb: str
    tile: int = NO_TILE
    middle: int = NO_TILE

    def tiles(self) -> List[int]:
        """Of a meld."""
        if self.verb == "chow":
            return [self.middle - 1, self.middle, self.middle + 1]
        return [self.tile] * (3 if self.verb == "pung" else 4)


class Table:
    def __init__(self, seat: int, wind: int) -> None:
        self.seat, self.wind = seat, wind
        self.hand = [0] * KINDS
        self.shown = [0] * KINDS  # in discards and exposed melds
        self.melds: List[List[Move]] = [[] for _ in range(SEATS)]
        self.rivers: List[List[int]] = [[] for _ in range(SEATS)]
        self.history: List[Tuple[int, Move]] = []  # of discards and claims, with their seats
        self.walls = [DRAWS_EACH] * SEATS
        self.turn = 0
        self.drawn: Optional[int] = None
        self.offer: Optional[int] = None
        self.after_kong = False

    def draw(self, seat: int, tile: Optional[int]) -> None:
        self.after_kong = self.after_kong and seat == self.turn
        self.turn, self.drawn, self.offer = seat, tile, None
        self.walls[seat] -= 1
        if tile is not None:
            self.hand[tile] += 1

    def discard(self, seat: int, tile: int) -> None:
        self._show(seat, [tile])
        self.rivers[seat].append(tile)
        self.history.append((seat, Move("discard", tile)))
        self.turn, self.drawn, self.offer, self.after_kong = seat, None, tile, False

    def meld(self, seat: int, move: Move) -> None:
        """The tile of another player's concealed kong is NO_TILE."""
        tile = move.tile
        self.turn, self.drawn, self.offer = seat, None, None
        self.after_kong = move.verb.endswith("kong")
        if move.verb == "added kong":
            self._show(seat, [tile])
            self.melds[seat][self.melds[seat].index(Move("pung", tile))] = Move("kong", tile)
            self.offer = tile
            return
        self.melds[seat].append(move)
        self.history += [(seat, move)] * (move.verb != "concealed kong")
        if move.verb == "chow":
            self._show(seat, [t for t in range(move.middle - 1, move.middle + 2) if t != tile])
        elif move.verb != "concealed kong":
            self._show(seat, [tile] * (3 if move.verb == "kong" else 2))
        elif seat == self.seat:
            self.hand[tile] = 0

    def _show(self, seat: int, tiles: List[int]) -> None:
        for tile in tiles:
            self.shown[tile] += 1
            self.hand[tile] -= seat == self.seat

    def draws_left(self) -> int:
        wait = (self.seat - self.turn - 1) % SEATS
        return min(self.walls[(self.turn + 1 + n) % SEATS] + (n > wait) for n in range(SEATS))

    def is_last_tile(self) -> bool:
        return not self.walls[(self.turn + 1) % SEATS]

    def can_win(self) -> bool:
        self_drawn = self.turn == self.seat
        tile = self.drawn if self_drawn else self.offer
        if tile is None:
            return False
        waiting = [CODES[kind] for kind in range(KINDS) for _ in range(self.hand[kind])]
        if self_drawn:
            waiting.remove(CODES[tile])
        is_last_copy = self.shown[tile] == 4 - self_drawn
        luck = self.after_kong, self.is_last_tile()
        return self.fan(waiting, tile, self_drawn, is_last_copy, luck) >= MINIMUM

    def fan(
        self,
        waiting: List[str],
        tile: int,
        self_drawn: bool,
        is_last_copy: bool,
        luck: Tuple[bool, bool] = (False, False),
    ) -> int:
        """`luck` is whether the tile comes of a kong, and whether it is the last."""
        hand = self.packs(), tuple(waiting), CODES[tile], 0
        try:
            fans = MahjongFanCalculator(
                *hand, self_drawn, is_last_copy, *luck, self.seat, self.wind, True
            )
        except TypeError:  # its way of saying that the hand is not complete
            return 0
        return sum(fan[0] * fan[1] for fan in fans)

    def packs(self) -> Tuple[Tuple[str, str, int], ...]:
        return tuple(map(_pack, self.melds[self.seat]))

    def unseen(self) -> List[int]:
        hidden = [meld.tile for meld in self.melds[self.seat] if meld.verb == "concealed kong"]
        return [(4 - self.shown[t] - self.hand[t]) * (t not in hidden) for t in range(KINDS)]

    def moves(self) -> List[Move]:
        """All but a win."""
        if self.turn != self.seat:
            return [Move("pass"), *self._claims()]
        moves = [Move("discard", tile) for tile in range(KINDS) if self.hand[tile]]
        if self.drawn is not None and self.walls[self.seat] and not self.is_last_tile():
            moves += [Move("concealed kong", t) for t in range(KINDS) if self.hand[t] == 4]
            pungs = [meld.tile for meld in self.melds[self.seat] if meld.verb == "pung"]
            moves += [Move("added kong", tile) for tile in pungs if self.hand[tile]]
        return moves

    def _claims(self) -> List[Move]:
        tile = self.offer
        if tile is None or self.after_kong or self.is_last_tile():
            return []
        claims = [Move("pung", tile)] if self.hand[tile] >= 2 else []
        if self.hand[tile] == 3 and self.walls[self.seat]:
            claims.append(Move("kong", tile))
        if self.seat == (self.turn + 1) % SEATS and tile < FIRST_HONOUR:
            for middle in range(tile - 1, tile + 2):
                others = [t for t in range(middle - 1, middle + 2) if t != tile]
                if 1 <= middle % 9 <= 7 and all(self.hand[other] for other in others):
                    claims.append(Move("chow", tile, middle))
        return claims


def _pack(meld: Move) -> Tuple[str, str, int]:
    if meld.verb == "chow":
        return "CHI", CODES[meld.middle], 1
    word = "PENG" if meld.verb == "pung" else "GANG"
    return word, CODES[meld.tile], int(meld.verb != "concealed kong")
