"""How the census and the odds name and round their figures, in a terminal and in a chart."""

from __future__ import annotations

from math import floor, log10

from tingpai.answers.census import CensusSubject
from tingpai.messages import Message, listed, plural

_SHAPE_NAMES = {
    "sets_and_pair": Message("sets and a pair"),
    "seven_pairs": Message("seven pairs"),
    "thirteen_orphans": Message("thirteen orphans"),
    "honors_and_knitted": Message("honours and knitted"),
    "knitted_straight": Message("knitted straight"),
}


def precise_percent(chance: float, decimals: int = 4) -> str:
    """A percentage, with more decimals where rounding would make it look impossible or certain."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 10 ** -(decimals + 1):
        return f"{chance:.{1 - floor(log10(100 * chance))}%}"
    text = f"{chance:.{decimals}%}"
    return f">99.{'9' * decimals}%" if text.startswith("100") else text


def shape_label(key: str) -> str:
    names = [_SHAPE_NAMES.get(name, name.replace("_", " ")) for name in key.split("+")]
    return names[0] if len(names) == 1 else Message("both: {names}", names=listed(names))


def census_title(document: CensusSubject) -> str:
    tiles, rules = document["tiles"], document["rules"]
    source = Message("the full set") if document["full_set"] else Message("one suit")
    shapes = Message("{rules} shapes", rules=rules) if rules else Message("sets and a pair only")
    return plural(
        "{count} tile from {source}, {shapes}",
        "{count} tiles from {source}, {shapes}",
        tiles,
        source=source,
        shapes=shapes,
    )
