"""Counts, slips and words with two meanings, as people type them."""

import pytest

from tingpai.errors import NotationError
from tingpai.notation import WrittenContext, read_hand, read_tiles, write_hand
from tingpai.tiles import Seat

COUNTED = {
    "PP": ["白板一對", "一对白板", "對白", "白板對子", "白版兩隻", "2张白", "白白一對", "백 2개"],
    "CCC": [
        "三隻紅中",
        "红中三只",
        "3個中",
        "三紅中",
        "紅中刻子",
        "暗刻中",
        "中×3",
        "Cx3",
        "3 x C",
    ],
    "FFF": ["three green dragons", "3 greens", "green dragon x 3", "concealed pung of greens"],
    "SS": ["pair of south", "a pair of South winds", "south pair", "two souths", "2 south tiles"],
    "77p": ["七筒一對", "兩張七餅", "一對77筒", "pair of 7 dots", "two 7p", "2 sevens of dots"],
    "N": ["一隻北", "one north", "a north wind"],
    "PPCCC": ["白板一對紅中三隻", "一對白板三隻紅中", "白板 一對 紅中 三隻", "一對 白 三隻 中"],
    "EES": ["東一對 南", "東 一對，南", "east pair, south", "pair of east south"],
    "ESS": ["東 一對南", "east pair of south", "east, pair south", "east two souths"],
    "123mWW": ["一二三萬一對西", "123萬西兩張", "one two three characters two wests"],
    "[CCC]WW": ["碰中一對西", "碰三隻紅中 西一對", "[三隻中] 西西", "pung of reds, pair of west"],
    "[9999s]1m": ["暗槓四張九索 一萬"],
}
SLIPS = {"123p": ["一二三同", "123桶", "一同二同三同"], "PCF1s": ["白版 紅忠 發才 妖雞"]}
MELD_OR_WIN = {
    "[123m]EE": [
        "食一二三萬 東東",
        "東東食123萬",
        "食 1 2 3 萬 東東",
        "(食123萬)東東",
        "食[123萬]東東",
    ],
    "[123m][456p]E": ["食123萬食456筒東", "吃123萬吃456筒東"],
    "123sE5m": ["食五萬 123索 東", "五萬食 123索 東", "123索 東 吃胡五萬"],
    "123s5m": ["123索食五萬"],
    "[CCC]123m": ["中中中碰123萬"],
    "[123m]456p": ["123萬上 456筒"],
}
RED_FIVES = {"456p": ["4r6p", "406p", "4p 5pr 6p"], "55p": ["05p", "5pr 5p"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (text, expected)
        for table in (COUNTED, SLIPS, MELD_OR_WIN, RED_FIVES)
        for expected, texts in table.items()
        for text in texts
    ],
)
def test_words_read_as_meant(text, expected):
    hand = read_hand(text)
    assert write_hand(hand.melds, hand.tiles, hand.flowers) == expected


# ^ stands before the character at fault.
REFUSED = {
    "12m4^r56s": ("one red five", "a red five and a plain one"),
    "12m^r5s": ("one red five", "a red five and a plain one"),
    "4^5r6s": ("one red five", "a red five and a plain one"),
    "5m^r67p": ("the five before it", "the next suit"),
    "789索^食 碰發 南南": ("a chow", "the winning tile"),
    "南南 789索^食": ("a chow", "the winning tile"),
    "789索 ^食 碰發": ("a chow", "the winning tile"),
    "789索(^食) 南南": ("a chow", "the winning tile"),
    "^食七索 八索 九索": ("a chow", "the winning tile"),
    "123萬^吃456筒": ("before it", "after it"),
    "123萬^食456筒": ("before it", "after it"),
    "中中中^碰東": ("before it", "after it"),
    "東^一對南": ("before it", "after it"),
    "east ^pair south": ("before it", "after it"),
    "^two five dots": ("a tile", "a count"),
    "^三同六萬": ("dots", "'and'"),
    "東^和南 123萬": ("'and'", "the winning tile"),
    "123萬 東東 ^西家放銃": ("the winner's seat", "who discarded"),
    "碰^123萬": ("one tile or by all 3",),
    "^一對123萬": ("needs one tile",),
    "123萬^兩張 東": ("needs one tile",),
    "^三隻東東": ("needs one tile",),
    "123m, ^pair": ("needs one tile",),
    "^五隻紅中": ("1 to 4",),
    "^兩對東南": ("each pair",),
    "^隻紅中": ("needs a number",),
    "12m^3東": ("need a suit",),
    "東東 ^連二拉三": ("one number",),
    "東東 ^連莊": ("one number",),
    "東東 連二 ^連三": ("both 2 and 3",),
}


@pytest.mark.parametrize(("marked", "words"), REFUSED.items())
def test_a_refusal_names_its_readings_and_its_place(marked, words):
    with pytest.raises(NotationError) as caught:
        read_hand(marked.replace("^", ""))
    assert all(word in caught.value.problem for word in words), caught.value.problem
    assert caught.value.position == marked.index("^")


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("一萬 連二拉二", WrittenContext(streak=2)),
        ("连3拉3 1m", WrittenContext(streak=3)),
        ("連一拉一一萬", WrittenContext(streak=1)),
        ("一万 连庄十二次", WrittenContext(streak=12)),
        ("莊家連四 自摸一萬", WrittenContext(seat=Seat.E, self_drawn=True, streak=4)),
    ],
)
def test_the_dealers_repeats(text, context):
    hand = read_hand(text)
    assert (hand.tiles, hand.context) == (read_tiles("1m"), context)


def test_a_list_of_tiles_may_count_them_and_say_and():
    assert read_tiles("一萬和四萬 兩張發") == read_tiles("14mFF")
