import json
import os
import re
from pathlib import Path

import pytest

from tingpai.notation import WrittenContext, read_hand, read_tile, read_tiles, write_hand
from tingpai.tiles import TILES, Meld, MeldKind, Seat, Tile


def understood(text, notation=None):
    hand = read_hand(text, notation)
    return write_hand(hand.melds, hand.tiles, hand.flowers)


def test_the_standard_form_gives_these_values():
    hand = read_hand("[234m][EEE,2][1111p][9999s,6]7sC1m3f")
    assert hand.melds == (
        Meld(MeldKind.CHOW, Tile(1)),
        Meld(MeldKind.PUNG, Tile(27)),
        Meld(MeldKind.CONCEALED_KONG, Tile(9)),
        Meld(MeldKind.KONG, Tile(26)),
    )
    assert [meld.source for meld in hand.melds] == [1, 2, 1, 6]
    assert (hand.tiles, hand.flowers, hand.flower_count) == ((24, 31, 0), (36,), 1)
    assert hand.context is None


MPSZ = {
    "3m2s7pS9m": "3m2s7pS9m",
    "19m19p19sESWNPFC": "19m19p19sESWNPFC",
    "123sCC": "123sCC",
    "EW1s2sW1m": "EW12sW1m",
    "F1mC2pS3s": "F1mC2pS3s",
    "1234567z": "ESWNPFC",
    "157h": "EPC",
    "406m4r6p5sr": "456m456p5s",
    "123M456P789S11Z": "123m456p789sEE",
    "123M456P789SSS": "123m456p789sSS",
    "123m456P": "123m456p",
    "123SEE": "123sEE",
    "1m18f2m": "12m18f",
    "１２３ｍ［４５６ｐ，２］ＥＥ": "[456p,2]123mEE",
    "①②③ ④⑤筒 6p": "123456p",
    "1m,2m;3m/4p\t5p\n6p+E-E_S.S|W、W・N": "123m456pEESSWWN",
    "1 2 3 m 1-2-3p": "123m123p",
    "123m|EE11p": "123mEE11p",
    "\ufeff1m\u200b2m\u00a03m\u30004m": "1234m",
}
BRACKETS = {
    "[SSSS,1]55pWWWNN": "[SSSS,1]55pWWWNN",
    "[567m2][123p1][WWW3][FFF2][CCCC5]E": "[567m,2][123p][WWW,3][FFF,2][CCCC,5]E",
    "[1111m][1111p1][111s]": "[1111m][1111p,1][111s]",
    "[1m2m3m] 5p [312s] 5p": "[123m][123s]55p",
    "【123m】(456p){777z}E": "[123m][456p][CCC]E",
    " 12 3 s4pCC5 6p [789m] ": "[789m]123s4pCC56p",
    "1mab2mcd efgh": "12m12435678f",
    "EE 23m(4m)": "EE234m",
    "https://tziakcha.net/calc/?x=1&q=%5B123m2%5D+45p%E4%B8%9C&y=2#top": "[123m,2]45pE",
    "tziakcha.net/?q=[EEE1]11s": "[EEE]11s",
}
BOTZONE = {
    "W1 B2 T3 F1 F4 J1 J2 J3 H3": "1m2p3sENCFP3f",
    "B1 B2 B3": "123p",
    "W1W2W3T9": "123m9s",
    "('W1', 'W2', 'W3')": "123m",
    '["W1","W1","W1","W1"]': "1111m",
    "('W1',)": "1m",
    "[W1, W2, B4, T5, F1]": "12m4p5sE",
    "[W1 W2 W3] [F1 F1 F1 F1,2] T1": "[123m][EEEE,2]1s",
    '("CHI","W2",3) J1': "[123m,3]C",
    '((("PENG","F3",2),("GANG","B1",0),("GANG","T1",1)),("W1",),"W2")': (
        "[WWW,2][1111p][1111s,1]12m"
    ),
    '[[["CHI","T8",1]],["W1","W2","W3"],"J3"]': "[789s]123mP",
    '((), ("W1","W2"))': "12m",
    '["[123m]", "4p", "E"]': "[123m]4pE",
    "1 0 0 0 0 W1 B2 T3": "1m2p3s",
    "Player 2 Deal W1 B2 T3": "1m2p3s",
}
UNICODE = {
    "🀇🀏🀐🀘🀙🀡🀀🀃🀄\ufe0f🀅🀆": "19m19s19pENCFP",
    "🀇🀢🀣🀤🀥🀦🀩": "1m124358f",
    "🀫🀇🀇🀫🀙🀫🀫🀙🀀": "[1111m][1111p]E",
    "(🀉)🀇🀈, 🀀(🀀)🀀, 🀙🀙🀙(🀙) | 🀐 🀐 | 🀢": "[123m,3][EEE,2][1111p,3]11s1f",
    "[🀇(🀈)🀉]🀀": "[123m,2]E",
    "🀀(🀀)(🀀)🀀 🀇": "[EEEE,6]1m",
    "(🀇🀈🀉)🀀": "[123m]E",
}
ASIAN = {
    "一二三万 456萬 七万八万九万": "123456789m",
    "一饼二餅三筒子四条五條六索子": "123p456s",
    "幺两兩伍万 幺鸡 幺雞": "1225m11s",
    "东風東南风西北红中紅中中发财發財白板白": "EESWNCCCFFPP",
    "\uf963": "N",
    "三竹 竹 梅蘭菊春冬": "3s412358f",
    "W1万": "W1m",
    "吃123万 上四五六筒 碰东东东 杠1111条 中": "[123m][456p][EEE][1111s,1]C",
    "碰五万 五六七万": "[555m]567m",
    "暗杠东 加槓 九萬 明杠：白 发": "[EEEE][9999m,5][PPPP,1]F",
    "123万吃 东东东(碰) 456万": "[123m][EEE]456m",
    "杠[1111万]暗杠(2222万)中": "[1111m,1][2222m]C",
    "123만 사오육통 7삭 동남서북 백발중": "123m456p7sESWNPFC",
    "\u1103\u1169\u11bc 1만": "E1m",
    "퐁 동동동 1만 겨울": "[EEE]1m8f",
}
ENGLISH = {
    "3 bam, red dragon, east, five of dots": "3sCE5p",
    "1 2 3 Craks 4-5-6 circles 7bamboo West  Wind": "123m456p7sW",
    "EAST green-dragon white plum bamboo": "EFP14f",
    "a pung of red dragons and a concealed kong of 9 dots, north": "[CCC][9999p]N",
    "chow 2 3 4 bam, one character": "[234s]1m",
    "RD GD WD 1B 2C 3D": "CFP1s2m3p",
    "123C456DRDWD": "123m456pCP",
    "1D F1 S2": "1p16f",
    "C1 D2": "1m2p",
}
WINNING_TILE = {
    "和五万 123条": "123s5m",
    "123条 胡 五万 东东": "123sEE5m",
    "五万自摸 一条 二条": "12s5m",
    "123条东东糊 五万": "123sEE5m",
    "(自摸5万)123条": "123s5m",
    "自摸 123条5万": "123s5m",
    "自摸和五万 123条": "123s5m",
    "123条5万 自摸": "123s5m",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    (MPSZ | BRACKETS | BOTZONE | UNICODE | ASIAN | ENGLISH | WINNING_TILE).items(),
)
def test_forms(text, expected):
    assert understood(text) == expected


@pytest.mark.parametrize(
    ("text", "notation", "expected"),
    [
        ("567z", "standard", "PFC"),
        ("[555z,2]67z", "botzone-kit", "[CCC,2]FP"),
        ("11PP", "mpsz", "11pP"),
        ("B1 1B C2 2C D3 F4 S1", "english", "11s22m3p45f"),
        ("1C C2 3K 4B", "english-circles", "12p3m4s"),
        ("123W 456B 789T B1", "botzone", "123m456p789s1p"),
    ],
)
def test_a_named_notation_settles_the_letters(text, notation, expected):
    assert understood(text, notation) == expected


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("1m|SW0000", WrittenContext(Seat.S, Seat.W)),
        ("1m|EE1000|", WrittenContext(Seat.E, Seat.E, self_drawn=True)),
        ("1m|EE0100", WrittenContext(Seat.E, Seat.E, last_copy=True)),
        ("1m | E E 0010", WrittenContext(Seat.E, Seat.E, last_tile=True)),
        ("1m｜NE0001", WrittenContext(Seat.N, Seat.E, kong_tile=True)),
        ("自摸一万", WrittenContext(self_drawn=True)),
        ("一万 杠上开花", WrittenContext(self_drawn=True, kong_tile=True)),
        ("一万 抢杠和 和绝张", WrittenContext(kong_tile=True, last_copy=True)),
        ("东风圈 门风西 一万 妙手回春", WrittenContext(Seat.E, Seat.W, True, last_tile=True)),
        ("和一万", None),
    ],
)
def test_context(text, context):
    hand = read_hand(text)
    assert (hand.tiles, hand.context) == ((TILES[0],), context)


@pytest.mark.parametrize(
    ("text", "flowers", "count"),
    [("1m|EE0000|3", "", 3), ("1m||8", "", 8), ("1ma|EE0000|ch", "148f", 3), ("1ma||1", "1f", 1)],
)
def test_flowers_after_the_flags(text, flowers, count):
    hand = read_hand(text)
    assert (hand.flowers, hand.flower_count) == (read_tiles(flowers), count)


def test_a_flat_list_keeps_its_order_and_opens_melds():
    assert read_tiles("E[123m]2f[1111p]") == (27, 0, 1, 2, 35, 9, 9, 9, 9)
    assert read_tiles("[123m]E") == (0, 1, 2, 27)
    assert read_tiles("") == read_tiles(" , ") == read_tiles("[]") == ()


def test_one_tile():
    assert [read_tile(str(tile)) for tile in TILES] == list(TILES)
    assert read_tile("5z") == read_tile("7z", "botzone-kit") == Tile.parse("white dragon") == 33


def spelled_out(text):
    """An oracle for the standard form: each digit takes the next suit letter."""
    text = re.sub(r",\d", "", text)
    return [
        digit + suit or honour
        for digit, suit, honour in re.findall(r"(\d)(?=\d*([mps]))|([ESWNCFP])", text)
    ]


@pytest.mark.parametrize("notation", [None, "botzone", "english"])
def test_reference_hands(notation):
    folder = os.environ.get("TINGPAI_REFERENCE_DATA")
    if not folder:
        pytest.skip("TINGPAI_REFERENCE_DATA is not set")
    texts = []
    for path in Path(folder).glob("*.jsonl"):
        for line in path.read_text(encoding="utf-8").splitlines():
            case = json.loads(line)
            case = case.get("input", case)
            texts += [case[key] for key in ("hand", "seen") if case.get(key)]
    assert len(texts) > 1000
    for text in texts:
        # The comma keeps the text off the fast path.
        for variant in (text, text + ","):
            assert [str(tile) for tile in read_tiles(variant, notation)] == spelled_out(text)
            assert len(read_hand(variant, notation).melds) == text.count("[")
