"""Sums the targets that a search kept by main pattern, to show a player."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Any

import cython
from cython import address, declare, pointer

from tingpai.advice.facts import Earned, Target
from tingpai.rules.breakdown import TileGroups
from tingpai.rules.compiled import PATTERN_KEYS
from tingpai.search.searcher import Searcher
from tingpai.tiles import TILES

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import KINDS, TileIndex, has
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.layout import MAX_PATTERNS, Portion
from cython.cimports.tingpai.rules.scoring.explain import reading_groups
from cython.cimports.tingpai.search.layout import Kept, Scene
from cython.cimports.tingpai.search.scene import redraw_factor
from cython.cimports.tingpai.shapes.readings import count_loose


MOST_TARGETS = 3
LEAST_SHARE = 0.02


def main_targets(
    searcher: Searcher,
    first: cython.int,
    end: cython.int,
    discard: TileIndex,
    legal_at: cython.int,
    groups_by_index: dict[int, TileGroups],
) -> tuple[Target, ...]:
    """The leading patterns after a discard (or NO_TILE) from the search's position.

    If `legal_at` is not 0, only targets of that level which need no claim are taken.
    """
    findings = address(searcher.search.findings)
    # By pattern, after the place for wins that have none.
    sums = declare("double[129]")
    heaviest = declare("double[129]")
    examples = declare("int[129]")
    memset(sums, 0, cython.sizeof(sums))
    memset(heaviest, 0, cython.sizeof(heaviest))
    everything: cython.double = 0
    for index in range(first, end):
        kept = address(findings.kept[index])
        if legal_at and not (kept.legal and kept.lacking == legal_at):
            continue
        weight: cython.double = _weight_after(address(searcher.scene), kept, discard)
        everything += weight
        sums[kept.pattern + 1] += weight
        if weight > heaviest[kept.pattern + 1]:
            heaviest[kept.pattern + 1] = weight
            examples[kept.pattern + 1] = index
    targets = []
    for _ in range(MOST_TARGETS):
        leader: cython.int = 0
        for place in range(MAX_PATTERNS + 1):
            leader = place if sums[place] > sums[leader] else leader
        if sums[leader] <= LEAST_SHARE * everything:
            break
        example: cython.int = examples[leader]
        if example not in groups_by_index:
            groups_by_index[example] = reading_groups(
                address(findings.kept[example].reading), Portion.WHOLE_HAND
            )
        share = sums[leader] / everything
        targets.append(
            _target(
                searcher, address(findings.kept[example]), discard, share, groups_by_index[example]
            )
        )
        sums[leader] = 0
    return tuple(targets)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weight_after(scene: pointer[Scene], kept: pointer[Kept], discard: TileIndex) -> cython.double:
    if not has(kept.needed, discard):
        return kept.weight
    return (
        0
        if has(kept.irreplaceable, discard)
        else kept.weight * redraw_factor(scene, kept.lacking, discard)
    )


@cython.cfunc
def _target(
    searcher: Searcher, kept: pointer[Kept], discard: TileIndex, share: float, groups: TileGroups
) -> Target:
    wanted = declare("unsigned char[34]")
    count_loose(address(kept.reading), wanted)
    missing = []
    spare = []
    for tile in range(KINDS):
        surplus: cython.int = (
            searcher.scene.position.holding.loose[tile] - (tile == discard) - wanted[tile]
        )
        for _ in range(-surplus):
            missing.append(TILES[tile])
        for _ in range(surplus):
            spare.append(TILES[tile])
    key = PATTERN_KEYS[kept.pattern] if kept.pattern >= 0 else None
    earned = _earned(
        searcher.compiled, cython.cast(cython.p_char, kept.earned)[: kept.earned_count]
    )
    family = searcher.compiled.family
    return Target(key, family, share, kept.total, tuple(missing), tuple(spare), groups, earned)


@lru_cache(maxsize=4096)
def _earned(compiled: Any, codes: Any) -> tuple[Earned, ...]:
    rules: CompiledRules = compiled
    found = [
        Earned(PATTERN_KEYS[code], count, rules.book.scoring.points[code])
        for code, count in Counter(codes).items()
    ]
    return tuple(sorted(found, key=lambda each: -each.points))
