"""A player's reviewed faults, as exercises."""

from __future__ import annotations

from collections.abc import Iterable

from tingpai.coach.drills import ChoiceDrill, mistake_key
from tingpai.coach.progress.library import Played
from tingpai.table.decisions import decisions


def worst_first(played: Iterable[Played]) -> dict[str, Played]:
    """Each mistake's key, with its hand."""
    found = [(m, each) for each in played if each.digest for m in each.digest["mistakes"]]
    found.sort(key=lambda pair: -pair[0]["units"])
    return {mistake["key"]: each for mistake, each in found}


def drill_of(played: Played, key: str) -> ChoiceDrill | None:
    own = (made for made in decisions(played.record()) if made.view.seat is played.seat)
    return next((ChoiceDrill(m.view, m.played) for m in own if mistake_key(m.view) == key), None)
