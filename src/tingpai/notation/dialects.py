"""What a suit letter means, where writers disagree."""

from collections.abc import Set
from typing import NamedTuple

from tingpai.errors import TingpaiError, did_you_mean
from tingpai.messages import Message, listed
from tingpai.notation.spellings import (
    BAMBOO,
    BOTZONE_LETTERS,
    CHARACTERS,
    DOTS,
    DRAGONS,
    HONOURS,
    SEASONS,
    WINDS,
    Row,
)
from tingpai.tiles import FLOWERS

Letters = dict[str, Row | str]
"""For each capital letter its suit, or the reason why it cannot be settled."""


class Dialect(NamedTuple):
    """`letters` is None where the text itself has to show what its capitals mean."""

    z: Row = (*WINDS, *reversed(DRAGONS))
    letters: Letters | None = None
    capital_suits: bool = False


_ENGLISH: Letters = {"B": BAMBOO, "C": CHARACTERS, "D": DOTS, "F": FLOWERS[:4], "S": SEASONS}
_DIALECTS = {
    "standard": Dialect(),
    "mpsz": Dialect(capital_suits=True),
    "botzone": Dialect(letters={**BOTZONE_LETTERS}),
    "botzone-kit": Dialect(z=HONOURS),
    "english": Dialect(letters=_ENGLISH),
    "english-circles": Dialect(letters={**_ENGLISH, "C": DOTS, "K": CHARACTERS, "W": CHARACTERS}),
}
NOTATIONS = tuple(_DIALECTS)

_UNSETTLED = {
    "B": Message(
        "B may be dots (Botzone) or bamboo (English), and this text has codes of both; "
        "use --notation english or --notation botzone"
    ),
    "C": Message(
        "C with a number may be characters or circles (dots); "
        "use --notation english for characters or --notation english-circles for circles"
    ),
    "F": Message(
        "F with a number may be a wind (Botzone) or a flower (English), and this text has codes "
        "of both; write E S W N for winds and 1f-4f for flowers"
    ),
    "T": Message(
        "T after a number may be bamboo (tiao) or dots (tong); "
        "use --notation botzone for bamboo, or write p for dots"
    ),
    "W": Message(
        "W after a number may be characters (wan) or West after a missing suit; "
        "use --notation botzone for characters, or add the suit"
    ),
}


def dialect_named(name: str | None) -> Dialect:
    if name is None:
        return _DIALECTS["standard"]
    if name not in NOTATIONS:
        hint = did_you_mean(str(name), NOTATIONS) or Message(
            "; use one of {choices}", choices=listed(NOTATIONS)
        )
        raise TingpaiError("there is no notation called {name!r}{hint}", name=name, hint=hint)
    return _DIALECTS[name]


def letter_meanings(dialect: Dialect, before: Set[str], after: Set[str]) -> tuple[Letters, Letters]:
    """The capitals' meanings before a number (B1) and after one (1B), given those in the text."""
    if dialect.letters is not None:
        return dialect.letters, dialect.letters
    english = bool(before & {"C", "D", "S"} or after & {"B", "C", "D"})
    shared: Letters = {"D": DOTS, "C": CHARACTERS if "D" in before | after else _UNSETTLED["C"]}
    leading: Letters = {**BOTZONE_LETTERS, **shared, "S": SEASONS}
    if english:
        leading["B"] = _UNSETTLED["B"]
        leading["F"] = _UNSETTLED["F"] if before & {"W", "T", "J", "H"} else _ENGLISH["F"]
    return leading, {**shared, "B": BAMBOO, "T": _UNSETTLED["T"], "W": _UNSETTLED["W"]}
