"""The circumstances of a win: GB-Mahjong's flags, and words such as 自摸."""

import re
from dataclasses import replace
from typing import NamedTuple

from tingpai.notation.numbers import read_total
from tingpai.notation.source import Source
from tingpai.notation.tokens import Token
from tingpai.notation.vocabulary import Remark
from tingpai.notation.written import WrittenContext
from tingpai.tiles import Seat, Tile

# A bar may also be a plain separator, so the flags are known by their shape.
_FLAGS = re.compile(r"\|\s*+(?:([ESWN]\s*+[ESWN]\s*+[0-9][0-9\s]*+)(?:\||\Z)|\|)")
_FLAG_COUNT = 4
_NUMBER = "[0-9一二两兩三四五六七八九十]"
# 連二拉二 says its number twice, which shows where it ends even if tiles touch it.
_STREAK = re.compile(
    rf"[连連][庄莊]? ?(?:({_NUMBER}{{1,3}}) ?拉[庄莊]? ?\1|({_NUMBER}++)(?! ?拉)[庄莊次]?)"
)


class Tail(NamedTuple):
    """`|EE0000|flowers`: where it starts, what it says, and where its flowers start."""

    start: int
    context: WrittenContext | None
    flowers: int


def find_tail(source: Source) -> Tail:
    match = _FLAGS.search(source.text)
    if match is None:
        return Tail(len(source.text), None, len(source.text))
    if match[1] is None:
        return Tail(match.start(), None, match.end())
    chars = [(at, char) for at, char in enumerate(match[1], match.start(1)) if not char.isspace()]
    (_, round_wind), (_, seat), *flags = chars
    wrong = [at for place, (at, char) in enumerate(flags) if char > "1" or place >= _FLAG_COUNT]
    if wrong or len(flags) < _FLAG_COUNT:
        raise source.error(
            "the two winds take four flags, each 0 or 1: self-drawn, last copy, last tile, kong",
            wrong[0] if wrong else flags[-1][0],
        )
    context = WrittenContext(Seat[round_wind], Seat[seat], *(char == "1" for _, char in flags))
    return Tail(match.start(), context, match.end())


def streak_at(source: Source, at: int) -> tuple[Remark, int] | None:
    """The dealer's repeats, as in 連二拉二 or 连庄3次, and the length of those words."""
    if source.text[at] not in "连連":
        return None
    match = _STREAK.match(source.text, at)
    streak = match and read_total(match[1] or match[2])
    if match is None or streak is None:
        raise source.error("the dealer's repeats take one number, as in 連二 or 連二拉二", at)
    return Remark(streak=streak), len(match[0])


def with_remarks(
    source: Source, context: WrittenContext | None, tokens: list[Token]
) -> WrittenContext | None:
    for token in tokens:
        remark = token.value
        if not isinstance(remark, Remark) or remark._replace(marks_win=False) == Remark():
            continue
        known = context or WrittenContext()
        for old, new in ((known.round, remark.round), (known.seat, remark.seat)):
            if old and new and old is not new:
                raise source.error(
                    "this wind is given as both {old} and {new}", token.at, old=old, new=new
                )
        if remark.streak and known.streak not in (0, remark.streak):
            raise source.error(
                "the dealer's repeats are given as both {old} and {new}",
                token.at,
                old=known.streak,
                new=remark.streak,
            )
        context = replace(
            known,
            round=remark.round or known.round,
            seat=remark.seat or known.seat,
            streak=remark.streak or known.streak,
            self_drawn=known.self_drawn or "self_drawn" in remark.flags,
            last_copy=known.last_copy or "last_copy" in remark.flags,
            last_tile=known.last_tile or "last_tile" in remark.flags,
            kong_tile=known.kong_tile or "kong_tile" in remark.flags,
            moon=known.moon or "moon" in remark.flags,
        )
    return context


def loose_tiles(source: Source, tokens: list[Token]) -> tuple[Tile, ...]:
    """The playing tiles outside melds, with the one marked as the winning tile moved last."""
    loose = {
        index: token.value
        for index, token in enumerate(tokens)
        if isinstance(token.value, Tile) and not token.value.is_flower
    }
    winner = None
    for index, token in enumerate(tokens):
        if isinstance(token.value, Remark) and token.value.marks_win and loose:
            marked = _marked_tile(source, tokens, loose, index, bool(token.value.flags))
            if winner is not None and marked not in (None, winner):
                raise source.error("two tiles are marked as the winning one", token.at)
            winner = winner if marked is None else marked
    if winner is not None:
        loose[winner] = loose.pop(winner)
    return tuple(loose.values())


def is_and(source: Source, tokens: list[Token], index: int) -> bool:
    """Whether this token is a bare 和 between two others, where it may mean "and"."""
    at = tokens[index].at
    return 0 < index < len(tokens) - 1 and source.text[at : tokens[index + 1].at].strip() == "和"


def _marked_tile(
    source: Source, tokens: list[Token], loose: dict[int, Tile], word: int, is_flag: bool
) -> int | None:
    """The tile that a word points at. A word that is also a flag need not point at any."""
    before, after = word - 1, word + 1
    touches_before = before in loose and not tokens[word].apart
    if after not in loose:
        followed_by_word = after < len(tokens) and isinstance(tokens[after].value, Remark)
        return before if touches_before and not followed_by_word else None
    stands_alone = after + 1 not in loose or tokens[after + 1].apart
    if stands_alone and after == next(reversed(loose)):
        return after
    if touches_before and tokens[after].apart:
        return before
    if stands_alone:
        # Only a full hand has a winning tile, so in any other the two readings agree.
        if touches_before and len(loose) % 3 == 2 and is_and(source, tokens, word):
            raise source.error(
                "和 may mean 'and', or mark the tile after it as the winning tile; "
                "drop it, or put a space before it",
                tokens[word].at,
            )
        return after
    if is_flag and after == next(iter(loose)):
        return None
    raise source.error(
        "this word may mark the tile before it or one after it as the winning tile; "
        "write that tile straight after the word, then a space",
        tokens[word].at,
    )
