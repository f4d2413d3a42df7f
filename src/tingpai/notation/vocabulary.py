"""The words that may stand in a hand, in Chinese, Korean and English, and what each means."""

from collections.abc import Iterator
from typing import NamedTuple

from tingpai.notation.spellings import (
    BAMBOO,
    CHARACTERS,
    DOTS,
    GLYPHS,
    HONOURS,
    KOREAN,
    SIMPLIFIED,
    TRADITIONAL,
    Call,
    Row,
)
from tingpai.tiles import FLOWERS, SEATS, Seat, Tile


class Numeral(NamedTuple):
    value: int


class SuitWord(NamedTuple):
    """`alone` is the tile meant when no numeral comes first."""

    row: Row
    alone: Tile | None = None


class Remark(NamedTuple):
    """Words about the win: the context that they set, and whether they point at a tile."""

    flags: tuple[str, ...] = ()
    marks_win: bool = False
    round: Seat | None = None
    seat: Seat | None = None
    streak: int = 0


BEFORE, AFTER = -1, 1


class Count(NamedTuple):
    """So many copies of the tile that stands on one of `sides`."""

    copies: int
    sides: tuple[int, ...] = (BEFORE, AFTER)


Meaning = Tile | Numeral | SuitWord | Count | Call | Remark | None
"""None is a word that adds nothing, such as "of"."""

# In these tables a bar parts the entries, and a comma the spellings of one entry.
_NUMERALS = (
    "幺,么,壹,일,one,ones|两,兩,贰,貳,이,two,twos|叁,參,삼,three,threes|肆,사,four,fours"
    "|伍,오,five,fives|陆,陸,육,six,sixes|柒,칠,seven,sevens|捌,팔,eight,eights|玖,구,nine,nines"
)
# Among the spellings are the slips that typing by sound makes, such as 同 and 白版.
_ASIAN_SUITS = "万,萬,만|饼,餅,丙,筒,同,桶,통|条,條,索,锁,鎖,삭"
_ENGLISH_SUITS = (
    "character,char,crak,crack,man,maan,wan|dot,circle,pin,tong,tung,bing|bam,stick,sou,sok,tiao"
)
_HONOURS = (
    "东风,東風,东風,東风|南风,南風|西风,西風|北风,北風|红中,紅中,红忠,紅忠,rd"
    "|发财,發財,发財,發财,发才,發才,発,绿发,綠發,青发,青發,gd|白板,白版,白皮,soap,soaps,wd"
)
_ENGLISH_HONOURS = "east wind|south wind|west wind|north wind|red dragon|green dragon|white dragon"
_COUNTS = {
    "张,張,只,隻,个,個,枚,粒,颗,顆,개,장,copies": Count(1),
    "对,對,对子,對子,pair": Count(2),
    "刻,刻子,暗刻,坎,triplet,triple,concealed pung,concealed pong": Count(3),
    "copies of": Count(1, (AFTER,)),
    "pair of": Count(2, (AFTER,)),
    "triplet of": Count(3, (AFTER,)),
}
_FLOWERS = (
    "梅花,매,plum|兰花,蘭花,난,란,orchid|菊花,국,chrysanthemum|bamboo flower"
    "|춘,spring|하,summer|추,autumn,fall|winter"
)
_CALLS = (
    "上,chi,chii,chow|明刻,펑,뻥,peng,pung,pong,pon"
    "|杠,槓,扛,直杠,直槓,깡,명깡,gang,kong,kan,exposed kong,melded kong,open kong"
    "|补杠,補槓,bugang,added kong|암깡,angang,concealed kong,closed kong"
)
# 食 is Cantonese for both. The tiles beside it decide, so this one is known by its identity.
CHOW_OR_WIN = Remark(marks_win=True)
_REMARKS = {
    "和,胡,糊,和牌,胡牌,点和,點和,荣和,榮和,론,hu,win,ron": Remark(marks_win=True),
    "食糊,食胡,吃糊,吃胡": Remark(marks_win=True),
    "食": CHOW_OR_WIN,
    "自摸,쯔모,zimo,tsumo,self drawn,self draw": Remark(("self_drawn",), True),
    "绝张,絕張,和绝张,和絕張,last copy": Remark(("last_copy",)),
    "海底,河底,河底捞鱼,河底撈魚,last tile": Remark(("last_tile",)),
    "海底捞月,海底撈月": Remark(("last_tile", "moon")),
    "妙手回春": Remark(("last_tile", "self_drawn")),
    "杠上开花,槓上開花,杠上花,槓上花,杠开,槓開,杠上自摸,槓上自摸": Remark(
        ("kong_tile", "self_drawn")
    ),
    "抢杠,搶槓,抢杠和,搶槓和,抢杠胡,搶槓胡": Remark(("kong_tile",)),
    "出铳,出銃,出沖,出衝,放铳,放銃,点炮,點炮,放炮,放枪,放槍": Remark(),
    "门清,門清,门前清,門前清": Remark(),
    "庄家,莊家,做庄,做莊": Remark(seat=Seat.E),
}
_ROUND_FORMS = "圈风{},圈風{},场风{},場風{},{}风圈,{}風圈,{}圈"
_SEAT_FORMS = "门风{},門風{},自风{},自風{},{}风位,{}風位,{}位,{}家"


def _entries() -> Iterator[tuple[str, Meaning]]:
    rows = (CHARACTERS, DOTS, BAMBOO)
    yield from GLYPHS.items()
    yield from zip("①②③④⑤⑥⑦⑧⑨", DOTS, strict=True)
    for script in (SIMPLIFIED, TRADITIONAL, KOREAN):
        yield from zip(script.honours, HONOURS, strict=True)
        yield from zip(script.flowers, FLOWERS, strict=True)
        yield from zip(script.calls, Call, strict=True)
    for value, others in enumerate(_NUMERALS.split("|"), 1):
        yield f"{SIMPLIFIED.numerals[value - 1]},{others}", Numeral(value)
    for suits, ending in ((_ASIAN_SUITS, "子"), (_ENGLISH_SUITS, "s")):
        for names, row in zip(suits.split("|"), rows, strict=True):
            for name in names.split(","):
                yield f"{name},{name}{ending}", SuitWord(row)
    yield from zip(_HONOURS.split("|"), HONOURS, strict=True)
    for name, tile in zip(_ENGLISH_HONOURS.split("|"), HONOURS, strict=True):
        yield "{0},{0}s,{0} {1},{0} {1}s".format(*name.split()), tile
    yield from _COUNTS.items()
    yield from zip(_FLOWERS.split("|"), FLOWERS, strict=True)
    yield from zip(_CALLS.split("|"), Call, strict=True)
    yield "竹,죽,bamboo,bamboos", SuitWord(BAMBOO, alone=FLOWERS[3])
    yield "幺鸡,幺雞,么鸡,么雞,妖鸡,妖雞,小鸡,小雞", BAMBOO[0]
    yield from _REMARKS.items()
    for seat in SEATS:
        for wind in (SIMPLIFIED.honours[seat], TRADITIONAL.honours[seat]):
            yield _ROUND_FORMS.replace("{}", wind), Remark(round=seat)
            yield _SEAT_FORMS.replace("{}", wind), Remark(seat=seat)
    yield "of,an,and,tile,tiles,手牌,立牌,副露,花牌,眼,将,將,雀头,雀頭", None


WORDS = {word: meaning for words, meaning in _entries() for word in words.split(",")}
ENGLISH_WORDS = frozenset(part for word in WORDS if word.isascii() for part in word.split())
LONGEST_ASIAN_WORD = max(len(word) for word in WORDS if not word.isascii())
