from typing import Self, TypeAlias

Mask: TypeAlias = int

KINDS: int
COPIES: int
RANKS: int
SUITS: int
HONOUR_SUIT: int
FIRST_HONOUR: int
FIRST_DRAGON: int
SEAT_COUNT: int
MAX_SETS: int
NO_TILE: int
RANK_BITS: int
CHOW: int
PUNG: int
KONG: int
HIDDEN_KONG: int

class _Arrays(type):
    def __getitem__(cls, length: int) -> object: ...

class Struct(metaclass=_Arrays):
    """A C struct, or a pointer to one or more of them."""

    def __getitem__(self, index: int) -> Self: ...
    def __setitem__(self, index: int, value: Self) -> None: ...

class Group(Struct):
    kind: int
    tile: int

class Holding(Struct):
    loose: list[int]
    melded: list[int]
    loose_key: list[int]
    melded_key: list[int]
    more_than: list[Mask]
    melds: Group
    meld_count: int
    size: int

def calloc(count: int, size: int) -> object: ...
def realloc(memory: object, size: int) -> object: ...
def free(memory: object) -> None: ...
def memset(target: object, value: int, size: int) -> None: ...
def bit(index: int) -> Mask: ...
def has(mask: Mask, index: int) -> bool: ...
def count_bits(mask: Mask) -> int: ...
def lowest_bit(mask: Mask) -> int: ...
def key_of(tile: int) -> int: ...
def suit_mask(suit: int) -> Mask: ...
def in_every_suit(ranks: Mask) -> Mask: ...
def orphan_mask() -> Mask: ...
def group_mask(group: Group) -> Mask: ...
