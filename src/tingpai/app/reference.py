"""What needs no store: the census of gates, and the pages' own words."""

from functools import lru_cache

from tingpai.answers.census import (
    CensusClass,
    CensusDocument,
    CensusQuestion,
    CensusSubject,
    ListedHand,
)
from tingpai.answers.tables import TilesDocument, tiles_document
from tingpai.app.calls import Language
from tingpai.errors import TingpaiError
from tingpai.hand import Hand
from tingpai.locales.languages import in_language
from tingpai.locales.phrases import PHRASES


class ShownHand(ListedHand, TilesDocument):
    pass


class GatesPage(CensusSubject):
    hands: int
    gates: dict[str, CensusClass]
    found: int
    listed: list[ShownHand]


def words(lang: Language = "en") -> dict[str, str]:
    """The phrases of the pages. Their keys may change in any release."""
    return {key: in_language(phrase, lang) for key, phrase in PHRASES.items()}


def gates_page(
    tiles: int, gates: int | None, waits: str | None, skip: int, limit: int
) -> GatesPage:
    census = _census(tiles, gates, waits)
    if "gates" not in census:
        raise TingpaiError("a hand of {tiles} tiles does not wait, so it has no gates", tiles=tiles)
    listed = census.get("listed", [])
    return {
        "tiles": tiles,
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
