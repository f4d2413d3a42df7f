"""Spellings that have two readings wherever they stand. Each is refused, with both named."""

import re

from tingpai.messages import Message
from tingpai.notation.source import Source

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NO_WORD_BEFORE = "".join(f"(?<!{word} )" for word in _WORDS)
_NUMERALS = "1-9一二三四五六七八九"
_TWO_READINGS = {
    r"(?i)(?<![a-z])red[ -]++(?:five|5)": (
        Message(
            "this may be a red five, or the red dragon and a five; "
            "write 'red dragon', or drop 'red' for the five"
        )
    ),
    r"(?<=5[mps])r(?=[0-9r])": (
        Message(
            "this r may mark the five before it as red, or be a five of the next suit; "
            "drop it, or write 5 in its place"
        )
    ),
    r"(?:(?<![a-z])|(?<=[0-9r][mpszh]))r5|5r(?=[0-9rmpsMPS])": (
        Message(
            "r beside 5 may be one red five, or a red five and a plain one; "
            "write 5 for one tile, or 55 for two"
        )
    ),
    rf"(?i)\b{_NO_WORD_BEFORE}(?:two|three|four) ++(?:{'|'.join(_WORDS)})[ -]++(?:of )?[a-z]+s\b": (
        Message(
            "the first number may be a tile, or a count of the second; "
            "write digits for tiles, as in '2 5 dots', or count as in 'two 5 dots'"
        )
    ),
    rf"(?<![{_NUMERALS}同])[{_NUMERALS}]同[{_NUMERALS}][万萬条條索]": (
        Message("同 may be a slip for 筒 (dots), or mean 'and'; write 筒, or drop it")
    ),
    r"(?:[东東南西北][家位]|[庄莊]家?)\s*+(?:[出放][铳銃沖衝枪槍]|[放点點]炮)": (
        Message(
            "this may be the winner's seat, or the player who discarded; "
            "write the winner's as in 门风南, and name the other with --discarder"
        )
    ),
}
_PATTERNS = [(re.compile(pattern), problem) for pattern, problem in _TWO_READINGS.items()]


def refuse_two_readings(source: Source, start: int, end: int) -> None:
    for pattern, problem in _PATTERNS:
        if match := pattern.search(source.text, start, end):
            raise source.error(problem, match.start())
