"""Sums the targets that a search kept by main pattern, to show a player."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Any

import cython
from cython import address, declare

from tingpai.advice.facts import Earned, Target
from tingpai.advice.makers import quick_maker
from tingpai.rules.compiled import PATTERN_KEYS
from tingpai.search.searcher import Searcher
from tingpai.tiles import TILES

# isort: off
from cython.cimports.libc.string import memset
from cython.cimports.tingpai.layout import KINDS, NO_TILE, TileIndex, has
from cython.cimports.tingpai.rules.compiled import CompiledRules
from cython.cimports.tingpai.rules.layout import MAX_PATTERNS, Portion
from cython.cimports.tingpai.rules.scoring.explain import reading_groups
from cython.cimports.tingpai.search.scene import redraw_factor
from cython.cimports.tingpai.shapes.readings import count_loose


_MOST_TARGETS = declare("const int", 3)
_LEAST_SHARE = declare("const double", 0.02)
_TILES = declare(tuple, TILES)
_new_target = declare(object, quick_maker(Target))


def main_targets(
    searcher: Searcher,
    first: cython.int,
    end: cython.int,
    discard: TileIndex,
    legal_at: cython.int,
    described: dict[int, Any],
    chosen: cython.p_int,
) -> tuple[Target, ...]:
    """The leading patterns after a discard (or NO_TILE) from the search's position.

    If `legal_at` is not 0, only targets of that level which need no claim are taken. `chosen`
    gets the place of each one's example. The choices of one turn share `described`.
    """
    findings = address(searcher.search.findings)
    # By pattern, after the place for wins that have none.
    sums = declare("double[129]")
    heaviest = declare("double[129]")
    examples = declare("int[129]")
    memset(sums, 0, cython.sizeof(sums))
    memset(heaviest, 0, cython.sizeof(heaviest))
    everything: cython.double = 0
    redraw: cython.double = 0
    redraw_level: cython.int = -1
    for index in range(first, end):
        kept = address(findings.kept[index])
        if legal_at and not (kept.legal and kept.lacking == legal_at):
            continue
        if kept.lacking != redraw_level and discard != NO_TILE:
            redraw_level = kept.lacking
            redraw = redraw_factor(address(searcher.scene), redraw_level, discard)
        weight: cython.double = kept.weight * (redraw if has(kept.needed, discard) else 1)
        weight *= not has(kept.irreplaceable, discard)
        everything += weight
        sums[kept.pattern + 1] += weight
        if weight > heaviest[kept.pattern + 1]:
            heaviest[kept.pattern + 1] = weight
            examples[kept.pattern + 1] = index
    targets = []
    for rank in range(_MOST_TARGETS):
        leader: cython.int = 0
        most: cython.double = 0
        for place in range(MAX_PATTERNS + 1):
            if sums[place] > most:
                leader, most = place, sums[place]
        if most <= _LEAST_SHARE * everything:
            break
        chosen[rank] = examples[leader]
        targets.append(_target(searcher, examples[leader], discard, most / everything, described))
        sums[leader] = 0
    return tuple(targets)


@cython.cfunc
def _target(
    searcher: Searcher,
    example: cython.int,
    discard: TileIndex,
    share: cython.double,
    described: dict[int, Any],
) -> Any:
    kept = address(searcher.search.findings.kept[example])
    if example not in described:
        codes = cython.cast(cython.p_char, kept.earned)[: kept.earned_count]
        described[example] = (
            PATTERN_KEYS[kept.pattern] if kept.pattern >= 0 else None,
            reading_groups(address(kept.reading), Portion.WHOLE_HAND),
            _earned(searcher.compiled, codes),
        )
    key, groups, earned = described[example]
    wanted = declare("unsigned char[34]")
    count_loose(address(kept.reading), wanted)
    missing = []
    spare = []
    for tile in range(KINDS):
        surplus: cython.int = (
            searcher.scene.position.holding.loose[tile] - (tile == discard) - wanted[tile]
        )
        if surplus:
            for _ in range(-surplus):
                missing.append(_TILES[tile])
            for _ in range(surplus):
                spare.append(_TILES[tile])
    family = searcher.compiled.family
    return _new_target(key, family, share, kept.total, tuple(missing), tuple(spare), groups, earned)


@lru_cache(maxsize=4096)
def _earned(compiled: Any, codes: Any) -> tuple[Earned, ...]:
    rules: CompiledRules = compiled
    found = [
        Earned(PATTERN_KEYS[code], count, rules.book.scoring.points[code])
        for code, count in Counter(codes).items()
    ]
    return tuple(sorted(found, key=lambda each: -each.points))
