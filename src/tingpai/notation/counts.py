"""Write out the tiles that a text counts, as in 白板一對, 三隻紅中 or "pair of east"."""

import re

from tingpai.notation.numbers import read_total
from tingpai.notation.source import Source
from tingpai.notation.spellings import Call
from tingpai.notation.tokens import Token
from tingpai.notation.vocabulary import AFTER, BEFORE, Count
from tingpai.tiles import Tile

# "two 5 dots", "3 fives of dots" and "3 x east"; then "east x3".
_LEADING = re.compile(
    r"(one|two|three|four) ++(?=[1-9](?! *+[0-9]))"
    r"|([2-4]|two|three|four) ++(?=(?:one|two|three|four|five|sixe|seven|eight|nine)s\b)"
    r"|([1-4]) ?[x×*]",
    re.I | re.A,
)
_TRAILING = re.compile(r"[x×*] ?([1-4])(?![0-9])")


def count_at(text: str, at: int) -> tuple[Count, int] | None:
    """A count that has no measure word, and its length."""
    for pattern, side in ((_LEADING, AFTER), (_TRAILING, BEFORE)):
        if (match := pattern.match(text, at)) and (copies := read_total("".join(match.groups("")))):
            return Count(copies, (side,)), len(match[0])
    return None


def write_out_counts(source: Source, tokens: list[Token]) -> list[Token]:
    choices = {
        index: _choices(source, tokens, index, token.value)
        for index, token in enumerate(tokens)
        if isinstance(token.value, Count)
    }
    out = [[token] for token in tokens]
    taken: set[int] = set()
    # A count with one choice leaves its neighbours fewer, so one sweep each way settles a row.
    for index in (*choices, *reversed(choices)):
        count, at = tokens[index].value, tokens[index].at
        if not out[index] or not isinstance(count, Count):
            continue
        free = [run for run in choices[index] if taken.isdisjoint(run)]
        if not free:
            raise source.error("this count needs one tile beside it, as in 一對東 or 東一對", at)
        if len(free) == 1:
            run = free[0]
            taken.update(run)
            out[index], first = [], tokens[run[0]]
            if index < run[0]:
                first = first._replace(apart=tokens[index].apart)
            out[run[0]] = [first] + [first._replace(apart=False)] * (count.copies - len(run))
    if unsettled := [tokens[index].at for index in choices if out[index]]:
        raise source.error(
            "this count may belong to the tile before it or to the one after it; "
            "put a comma on the other side",
            unsettled[0],
        )
    return [token for group in out for token in group]


def _choices(source: Source, tokens: list[Token], index: int, count: Count) -> list[list[int]]:
    """What a count may mean: a tile on its nearer side, named once or already written in full."""
    gaps = {
        side: _gap(source, tokens[max(index, index + side)])
        for side in count.sides
        if 0 <= index + side < len(tokens) and isinstance(tokens[index + side].value, Tile)
    }
    runs = []
    for side in (side for side, gap in gaps.items() if gap == min(gaps.values())):
        run = _alike(tokens, index + side, side)
        # In 碰中一對東 the meld word has its tile already.
        is_melded = run[0] > 0 and isinstance(tokens[run[0] - 1].value, Call) and count.copies < 3
        is_whole = len(run) == count.copies > 1 or (len(run) == 1 and not tokens[run[0]].in_run)
        if is_whole and not is_melded:
            runs.append(run)
    return runs


def _alike(tokens: list[Token], start: int, step: int) -> list[int]:
    """The places of the copies that touch one another, going one way from `start`."""
    end = start
    while (
        0 <= end + step < len(tokens)
        and tokens[end + step].value is tokens[start].value
        and not tokens[max(end, end + step)].apart
    ):
        end += step
    return list(range(min(start, end), max(start, end) + 1))


def _gap(source: Source, token: Token) -> int:
    """How far a token stands from the last: 0 touching, 1 past spaces, 2 past punctuation."""
    before = source.text[: token.at].rstrip(" \u3000")[-1:]
    return 0 if not token.apart else 1 if before.isalnum() else 2
