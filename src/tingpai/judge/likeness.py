"""How alike two rule sets are, to a network that was trained under one of them."""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from functools import lru_cache

from tingpai.rules.model import Rules
from tingpai.rules.plain_data import hand_rules_table

_OF_THE_MATCH = ("dice", "dealer_stays", "rounds")


@lru_cache(maxsize=64)
def fingerprint(rules: Rules) -> str:
    """The name, the fouls and how a match runs have no bearing on it."""
    table = {k: v for k, v in hand_rules_table(rules).items() if k not in ("name", "fouls")}
    table["play"] = {k: v for k, v in table["play"].items() if k not in _OF_THE_MATCH}
    return hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()[:16]


def gap_between(preset: Rules, rules: Rules) -> tuple[int, ...]:
    """Less is nearer. The first number is 0 where a network trained for one can play the other."""
    return (
        _essence(preset) != _essence(rules),
        preset.family != rules.family,
        abs(preset.minimum - rules.minimum),
        fingerprint(preset) != fingerprint(rules),
        preset.flowers != rules.flowers,
    )


def _essence(rules: Rules) -> tuple[object, ...]:
    play = rules.play
    claims = play.chow_claims, play.ready_declaration, play.sacred_discard, play.wins_to_end
    payments = replace(rules.payments, rate=1, liability=())
    tiles = rules.suits, rules.honours, play.missing_suit
    return rules.family, tiles, rules.sets, rules.minimum, rules.cap, payments, claims
