"""The example hands of examples.toml, fitted to a rule set."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tingpai.hand import Hand
from tingpai.rules.model import Rules

_CLAIMED_CHOW = re.compile(r"\[((\d)(?!\2)\d\d[mp])\]")
_FIFTH_SETS = ("123s", "888s", "123m", "999m", "789p", "666p", "456p", "222s", "PPP")


@dataclass(frozen=True, slots=True)
class Example:
    hand: str
    options: Mapping[str, Any]  # the keyword arguments for `score`


def candidates(rules: Rules, key: str) -> Iterator[Example]:
    too_short = []
    for entry in _stored().get(key, ()):
        options = {"hand": entry} if isinstance(entry, str) else dict(entry)
        example = Example(options.pop("hand"), options)
        hand = Hand.parse(example.hand)
        sets = len(hand.tiles) // 3 + len(hand.melds)
        if sets == rules.sets:
            yield example
            # For a table without bamboo or chow claims.
            yield Example(_CLAIMED_CHOW.sub(r"\1", example.hand.replace("s", "p")), options)
            if not rules.honours:
                yield Example(_without_honours(_CLAIMED_CHOW.sub(r"\1", example.hand)), options)
        elif sets < rules.sets:
            too_short.append(example)
    for example in too_short:
        melds, bracket, loose = example.hand.rpartition("] ")
        for fifth in _FIFTH_SETS:
            yield Example(f"{melds}{bracket}{fifth} {loose}", example.options)


def _without_honours(hand: str) -> str:
    """Each kind of honour becomes a dot that the hand lacks."""
    hand = hand.replace("s", "p")
    dots = "".join(re.findall(r"\d+(?=p)", hand))
    spare = (rank for rank in "192837465" if rank not in dots)
    for honour in dict.fromkeys(re.findall("[ESWNCFP]", hand)):
        rank = next(spare, "1")
        hand = re.sub(f"{honour}+", lambda run: rank * len(run[0]) + "p", hand)  # noqa: B023
    return hand


@cache
def _stored() -> dict[str, list[Any]]:
    return tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
