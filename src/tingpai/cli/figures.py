"""How the census and the odds name and round their figures, in a terminal and in a chart."""

from __future__ import annotations

from math import floor, log10

from tingpai.answers.census import CensusSubject

_SHAPE_NAMES = {
    "sets_and_pair": "sets and a pair",
    "honors_and_knitted": "honours and knitted",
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
    return names[0] if len(names) == 1 else f"both: {', '.join(names)}"


def census_title(document: CensusSubject) -> str:
    tiles, rules = document["tiles"], document["rules"]
    source = "the full set" if document["full_set"] else "one suit"
    shapes = "sets and a pair only" if rules is None else f"{rules} shapes"
    return f"{tiles} tile{'s' * (tiles > 1)} from {source}, {shapes}"
