"""How each script spells tiles and melds. Reading and writing share these tables."""

from enum import Enum
from typing import NamedTuple

from tingpai.tiles import FIRST_HONOUR, FLOWERS, KINDS, RANKS, TILES, MeldKind, Suit, Tile

Row = tuple[Tile, ...]
"""The tiles that the digits from 1 upwards stand for."""

CHARACTERS, DOTS, BAMBOO = (
    TILES[suit * RANKS : (suit + 1) * RANKS] for suit in (Suit.CHARACTERS, Suit.DOTS, Suit.BAMBOO)
)
HONOURS = TILES[FIRST_HONOUR:KINDS]
WINDS, DRAGONS = HONOURS[:4], HONOURS[4:]
SEASONS = FLOWERS[4:]
# Unicode and GB-Mahjong put bamboo before chrysanthemum; the seat numbers run the other way.
_BAMBOO_FIRST = (*FLOWERS[:2], FLOWERS[3], FLOWERS[2], *SEASONS)

HONOUR_LETTERS = {str(tile): tile for tile in HONOURS}
FLOWER_LETTERS = dict(zip("abcdefgh", _BAMBOO_FIRST, strict=True))
SUIT_LETTERS = {"m": CHARACTERS, "p": DOTS, "s": BAMBOO, "f": FLOWERS}
BOTZONE_LETTERS = {"W": CHARACTERS, "B": DOTS, "T": BAMBOO, "F": WINDS, "J": DRAGONS, "H": FLOWERS}

GLYPHS = {
    chr(0x1F000 + offset): tile
    for offset, tile in enumerate((*HONOURS, *CHARACTERS, *BAMBOO, *DOTS, *_BAMBOO_FIRST))
}
JOKER = "\U0001f02a"
BACK = "\U0001f02b"

# The source digit of a kong added to a pung is that of the pung plus this.
ADDED = 4


class Call(Enum):
    """What a meld word says: the kind of meld, and its source digit unless another is given."""

    CHOW = (MeldKind.CHOW, 1)
    PUNG = (MeldKind.PUNG, 1)
    KONG = (MeldKind.KONG, 1)
    ADDED_KONG = (MeldKind.KONG, 1 + ADDED)
    CONCEALED_KONG = (MeldKind.CONCEALED_KONG, 1)

    def __init__(self, kind: MeldKind, source: int) -> None:
        self.kind = kind
        self.source = source


class Script(NamedTuple):
    """A language's words, in the order of ranks, suits, tiles and `Call`."""

    numerals: str
    suits: str
    honours: str
    flowers: tuple[str, ...]
    calls: tuple[str, ...]


SIMPLIFIED = Script(
    "一二三四五六七八九",
    "万饼条",
    "东南西北中发白",
    tuple("梅兰菊竹春夏秋冬"),
    ("吃", "碰", "明杠", "加杠", "暗杠"),
)
TRADITIONAL = Script(
    "一二三四五六七八九",
    "萬筒索",
    "東南西北中發白",
    tuple("梅蘭菊竹春夏秋冬"),
    ("吃", "碰", "明槓", "加槓", "暗槓"),
)
# Winter and East are both 동 in one syllable, so the flowers take their full names.
KOREAN = Script(
    "123456789",
    "만통삭",
    "동남서북중발백",
    ("매화", "난초", "국화", "대나무", "봄", "여름", "가을", "겨울"),
    ("치", "퐁", "밍깡", "가깡", "안깡"),
)

BOTZONE_CALLS = {MeldKind.CHOW: "CHI", MeldKind.PUNG: "PENG", MeldKind.KONG: "GANG"}
