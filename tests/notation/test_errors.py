import pytest

from tingpai.errors import NotationError, TingpaiError
from tingpai.notation import MAX_LENGTH, read_hand, read_tile, read_tiles, write_tiles

# ^ stands before the character at fault.
REFUSED = {
    "^": "no tiles",
    "123m^45": "need a suit",
    "123m^45EE": "need a suit",
    "123m ^p": "needs a number",
    "^万": "needs a number",
    "12^8z": "1 to 7",
    "^0z": "1 to 7",
    "^9f": "1 to 8",
    "F^5": "1 to 4",
    "W1 J^4": "1 to 3",
    "W^0": "1 to 9",
    "123^x": "not a suit",
    "123^b": "case matters",
    "123m e^e": "capitals",
    "1m ^w": "capitals",
    "1m red ^dargon": "did you mean 'dragon",
    "1m ^r": "not a",
    "1m ^dragon": "red dragon",
    "1^²m": "digits 1 to 9",
    "^٣m": "digits 1 to 9",
    "🀇^🀪": "jokers",
    "🀄\ufe0f１ｍ\u1103\u1169\u11bc^?": "not a tile",
    "1m^\x1b[31m": "'\\x1b' is not a tile",
    "https://tziakcha.net/?q=%5B123m%5D^%3F": "not a tile",
    "^https://tziakcha.net/": "?q=",
    "^[123m": "never closed",
    "123m^]": "closes nothing",
    "[123m^)": "closes nothing",
    "E^[124m]": "a meld is",
    "E^[89m1p]": "a meld is",
    "^[ESW]": "a meld is",
    "(123m)^(EE)": "a meld is",
    "[^123]E": "need a suit",
    "[123m,^4]": "1 to 3",
    "[EEE^5]": "1 to 3",
    "[1111m,^4]": "5 to 7",
    "[111m,^12]": "one source",
    '("PENG","W1",^0)': "1 to 3",
    '("CHI","^W1",1)': "middle tile",
    "[碰 ^123万]": "not a pung",
    "[暗杠 1111万,^1]": "no other player",
    "吃^124万": "three tiles in a row",
    "碰^55万": "one tile or by all 3",
    "123万 ^碰": "needs its tiles",
    "🀇 ^🀫": "concealed kong",
    "^🀫🀇🀈🀫": "concealed kong",
    "1m|EE00^20": "four flags",
    "1m|EE00^0": "four flags",
    "1m|EE0000^1": "four flags",
    "1m|EE0000|^9": "0 to 8",
    "1m|EE0000|^2m": "only flowers",
    "1mab|EE0000|^3": "differs",
    "和五万 ^和六万 东": "two tiles",
    "一万 东风圈 ^南风圈": "both E and S",
}
AMBIGUOUS = {
    "1^C 2C 3C": ("characters", "circles", "--notation english"),
    "^B1 C2 D3": ("dots", "bamboo", "--notation english"),
    "W1 ^F1 1D": ("wind", "flower", "1f"),
    "11^PP": ("dots", "white dragon", "--notation mpsz"),
    "123m11^SWN": ("bamboo", "South", "--notation mpsz"),
    "123^T": ("bamboo", "dots", "--notation botzone"),
    "123^W": ("characters", "West", "--notation botzone"),
    "1^-9m": ("two tiles", "all from 1 to 9", "no dash"),
    "^red five of dots": ("a red five", "red dragon", "drop"),
    "①②③^万": ("dots", "another suit", "plain digits"),
    "123 ^七八九万": ("share a suit", "lack", "its own suit"),
    "123万^和456万": ("before", "after", "a space"),
    "1m(^2m)E": ("claimed", "winning", "brackets"),
}


@pytest.mark.parametrize(
    ("marked", "words"), [*((text, [word]) for text, word in REFUSED.items()), *AMBIGUOUS.items()]
)
def test_an_error_names_the_cause_and_the_character(marked, words):
    text = marked.replace("^", "")
    with pytest.raises(NotationError) as caught:
        read_hand(text)
    assert all(word in caught.value.problem for word in words), caught.value.problem
    assert (caught.value.text, caught.value.position) == (text, marked.index("^"))


@pytest.mark.parametrize(
    ("read", "text", "position"),
    [
        (read_tile, "12m", 1),
        (read_tile, "", 0),
        (read_tiles, "1m|EE0000", 2),
        (read_tiles, "一万自摸", 2),
    ],
)
def test_lists_and_single_tiles_take_nothing_more(read, text, position):
    with pytest.raises(NotationError) as caught:
        read(text)
    assert caught.value.position == position


@pytest.mark.parametrize("read", [read_hand, read_tiles, read_tile])
def test_the_length_limit_and_the_type(read):
    assert read("E".ljust(MAX_LENGTH))
    with pytest.raises(NotationError, match="longer than"):
        read("E".ljust(MAX_LENGTH + 1))
    with pytest.raises(TingpaiError, match="as text"):
        read(["1m"])


def test_deep_brackets_need_no_recursion():
    assert read_tiles("[" * 1900 + '"W1"' + "]" * 1900) == (0,)


def test_unknown_names():
    with pytest.raises(TingpaiError, match="did you mean 'english'"):
        read_hand("1m", "englsh")
    with pytest.raises(TingpaiError, match="use one of standard"):
        read_hand("1m", "xyz")
    with pytest.raises(TingpaiError, match="did you mean 'unicode'"):
        write_tiles((), "unicod")
