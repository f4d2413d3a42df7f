"""Picks the example hand that shows a pattern under a rule set."""

from __future__ import annotations

from tingpai.errors import HandError
from tingpai.rules.examples import Example, candidates
from tingpai.rules.model import Rules
from tingpai.rules.score_hand import score


def example_for(rules: Rules, key: str) -> Example | None:
    """A hand in which the pattern counts under these rules, and a legal win if there is one."""
    under_minimum = None
    for example in candidates(rules, key):
        try:
            result = score(example.hand, rules, **example.options)
        except HandError:
            continue
        if any(pattern.key == key for pattern in result.patterns):
            if result.legal:
                return example
            under_minimum = under_minimum or example
    return under_minimum
