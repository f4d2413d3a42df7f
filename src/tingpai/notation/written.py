"""What a text says, before anyone asks whether it could happen at a table."""

from dataclasses import dataclass

from tingpai.pickling import may_grow
from tingpai.tiles import Meld, Seat, Tile


@may_grow
@dataclass(frozen=True, slots=True)
class WrittenContext:
    """The circumstances of a win. A wind that the text leaves out is None."""

    round: Seat | None = None
    seat: Seat | None = None
    self_drawn: bool = False
    last_copy: bool = False
    last_tile: bool = False
    kong_tile: bool = False
    moon: bool = False  # 海底捞月: the last tile discarded in MCR, and drawn everywhere else
    streak: int = 0  # the dealer's repeats


@dataclass(frozen=True, slots=True)
class WrittenHand:
    """A hand as written. `tiles` are the loose playing tiles, with any winning tile last."""

    melds: tuple[Meld, ...] = ()
    tiles: tuple[Tile, ...] = ()
    flowers: tuple[Tile, ...] = ()
    flower_count: int = 0
    context: WrittenContext | None = None
