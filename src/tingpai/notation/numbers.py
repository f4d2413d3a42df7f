"""Numbers as people type them, in digits or in Chinese, Korean or English words."""

import re

# Each spelling of a numeral becomes the plainest one.
_PLAIN = str.maketrans(
    dict(
        zip(
            "〇壹两兩贰貳叁參肆伍陆陸柒捌玖拾佰영일이삼사오육칠팔구십백",
            "零一二二二二三三四五六六七八九十百零一二三四五六七八九十百",
            strict=True,
        )
    )
    | {"廿": "二十", "卅": "三十"}
)
_DIGITS = {char: value for value, char in enumerate("零一二三四五六七八九")}
# 一百二 is left out: it is 120 to some and 102 to others.
_CHINESE = re.compile(
    "(?:(?P<hundreds>[一二三四五六七八九]?)百(?:零(?=[^十]$)|(?![^十]$)))?"
    "(?:(?P<tens>[一二三四五六七八九]?)十)?(?P<ones>[一二三四五六七八九])?"
)
_UNDER_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: value for value, word in enumerate(_UNDER_TWENTY.split())}
_ENGLISH |= {
    f"{tens} {ones}".removesuffix(" zero"): 10 * place + value
    for place, tens in enumerate(_TENS.split(), 2)
    for value, ones in enumerate(_UNDER_TWENTY.split()[:10])
}
_UNIT = re.compile(r" ?(?:[番翻台臺分点點점판]|faa?ns?|tai|points?|pts?)?[.。]?$")
_MOST_DIGITS = 8


def read_total(text: str) -> int | None:
    """A hand's total, with or without its unit: 三番, 8 fan, 十二. None if it is anything else."""
    number = _UNIT.sub("", " ".join(text.lower().split()))
    if number.isdecimal():
        return int(number) if len(number) <= _MOST_DIGITS else None
    number = number.translate(_PLAIN)
    if number in _DIGITS:
        return _DIGITS[number]
    if number and (match := _CHINESE.fullmatch(number)):
        parts = zip(match.groups(), (100, 10, 1), strict=True)
        return sum(_DIGITS.get(digit, 1) * place for digit, place in parts if digit is not None)
    return _ENGLISH.get(number.replace("-", " "))
