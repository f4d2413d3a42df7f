"""How long a program may think: a number of seconds, or what the site gives its language."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tingpai.errors import TingpaiError

TimeLimit = float | Literal["site"]
DEFAULT_TIME_LIMIT = 6.0  # what the site gives a Python program that is started for each turn
_LONGEST = 86_400


class Clock(NamedTuple):
    """Seconds a turn. A game's first turn has twice as long."""

    started: float  # for a program that is started for the turn
    kept_running: float


# By the command's interpreter, or its file. Any other is taken for a compiled program.
_OF_THE_SITE = {
    r"(^|[/\\])(python|pypy)[\d.]*(\.exe)?$|\.(py|zip)$": Clock(6, 4),
    r"(^|[/\\])(mono|dotnet)(\.exe)?$": Clock(6, 6),
    r"(^|[/\\])java(\.exe)?$|\.jar$": Clock(3, 3),
    r"(^|[/\\])node(js)?(\.exe)?$|\.js$": Clock(2, 2),
}


def check_time_limit(limit: TimeLimit) -> None:
    if limit != "site" and (isinstance(limit, str) or math.isnan(limit) or limit <= 0):
        raise TingpaiError(
            "a time limit is a positive number of seconds, not {time_limit}", time_limit=limit
        )


def clock_for(limit: TimeLimit, command: Sequence[str]) -> Clock:
    check_time_limit(limit)
    if limit != "site":
        return Clock(*[min(limit, _LONGEST)] * 2)
    # A wrapper, such as `nice`, may come first; a later word is the program's own argument.
    words = [word.lower() for word in command[:2]]
    fitting = (
        c for pattern, c in _OF_THE_SITE.items() if any(re.search(pattern, w) for w in words)
    )
    return next(fitting, Clock(1, 1))
