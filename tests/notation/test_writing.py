import unicodedata

import pytest

from tingpai.notation import read_hand, read_tiles, write_hand, write_tiles


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("standard", "[234m,2][1111p,1][EEEE]31s5pC4f"),
        ("botzone", '("CHI","W3",2) ("GANG","B1",1) ("GANG","F1",0) T3 T1 B5 J1 H4'),
        ("unicode", "[🀈🀉🀊,2] [🀙🀙🀙🀙,1] [🀫🀀🀀🀫] 🀒🀐🀝🀄 🀤"),
        ("chinese", "[吃 二三四万,2] [明杠 一一一一饼] [暗杠 东东东东] 三一条 五饼 中 竹"),
        ("traditional", "[吃 二三四萬,2] [明槓 一一一一筒] [暗槓 東東東東] 三一索 五筒 中 竹"),
        ("korean", "[치 234만,2] [밍깡 1111통] [안깡 동동동동] 31삭 5통 중 대나무"),
    ],
)
def test_styles(style, expected):
    hand = read_hand("[2m3m4m2] [1111p1] [1111z] 3s 1s 5p 7z 4f")
    assert write_hand(hand.melds, hand.tiles, hand.flowers, style) == expected


def test_glyphs_agree_with_their_unicode_names():
    numbers = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE")
    names = [f"{n} OF {suit}" for suit in ("CHARACTERS", "CIRCLES", "BAMBOOS") for n in numbers]
    names += [f"{wind} WIND" for wind in ("EAST", "SOUTH", "WEST", "NORTH")]
    names += [f"{colour} DRAGON" for colour in ("RED", "GREEN", "WHITE")]
    names += ["PLUM", "ORCHID", "CHRYSANTHEMUM", "BAMBOO", "SPRING", "SUMMER", "AUTUMN", "WINTER"]
    tiles = read_tiles("123456789m123456789p123456789sESWNCFP12345678f")
    glyphs = write_tiles(tiles, "unicode")
    assert [unicodedata.name(glyph).removeprefix("MAHJONG TILE ") for glyph in glyphs] == names
    assert read_tiles(", ".join(names)) == tiles
