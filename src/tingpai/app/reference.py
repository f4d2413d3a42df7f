"""What needs no store: the census of gates, the courses, and the pages' own words."""

from functools import lru_cache
from typing import Annotated, Literal

from annotated_types import Interval, Len, Predicate

from tingpai.answers.census import (
    CensusClass,
    CensusDocument,
    CensusQuestion,
    CensusSubject,
    ListedHand,
)
from tingpai.answers.lessons import CourseDocument, course_documents
from tingpai.answers.tables import TilesDocument, tiles_document
from tingpai.app.calls import Language, Skip
from tingpai.errors import TingpaiError
from tingpai.hand import Hand
from tingpai.locales.languages import in_language
from tingpai.locales.phrases import PHRASES
from tingpai.locales.terms import terms


class ShownHand(ListedHand, TilesDocument):
    pass


class GatesPage(CensusSubject):
    hands: int
    gates: dict[str, CensusClass]
    found: int
    listed: list[ShownHand]


def words(lang: Language = "en") -> dict[str, str]:
    """The phrases of the pages. Their keys may change in any release."""
    named = {f"named.{name}": key for name, key in terms(lang).items()}
    return {key: in_language(phrase, lang) for key, phrase in PHRASES.items()} | named


def courses(lang: Language = "en") -> list[CourseDocument]:
    """The lessons. Post a lesson's `position` to `/analysis` for its worked answer."""
    return course_documents(lang)


def _are_ranks(text: str) -> bool:
    return set(text) <= set("123456789")


def census(
    tiles: Literal["1", "4", "7", "10", "13", "16"] = "13",
    gates: Annotated[int | None, Interval(ge=1, le=9)] = None,
    waits: Annotated[str | None, Len(1, 9), Predicate(_are_ranks)] = None,
    skip: Skip = 0,
    limit: Annotated[int, Interval(ge=1, le=1000)] = 50,
) -> GatesPage:
    """One-suit hands by their number of winning tiles; and those of one class, or of one wait."""
    census = _census(int(tiles), gates, waits)
    if "gates" not in census:
        raise TingpaiError("a hand of {tiles} tiles does not wait, so it has no gates", tiles=tiles)
    listed = census.get("listed", [])
    return {
        "tiles": int(tiles),
        "rules": census["rules"],
        "full_set": census["full_set"],
        "deals": census["deals"],
        "hands": census["hands"],
        "gates": census["gates"],
        "found": len(listed),
        "listed": [
            {**each, **tiles_document(Hand.parse(each["hand"]))}
            for each in listed[skip : skip + limit]
        ],
    }


@lru_cache(maxsize=8)
def _census(tiles: int, gates: int | None, waits: str | None) -> CensusDocument:
    return CensusQuestion(tiles=tiles, gates=gates, waits=waits).document()
