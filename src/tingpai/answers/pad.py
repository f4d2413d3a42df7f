"""What a page needs to take a win under a rule set, with no tiles or with them."""

from __future__ import annotations

from typing_extensions import TypedDict

from tingpai.answers.question import tile_names
from tingpai.locales.names import pattern_name, unit_name
from tingpai.rules.model import Rules
from tingpai.rules.pattern_lists import commonest_first, most_of
from tingpai.rules.sample_hands import playing_kinds
from tingpai.rules.stated import has_limit_hands, shared_wins
from tingpai.tiles import TILES

_MOST_READY = 12  # above the minimum, where there is no cap


class PatternKey(TypedDict):
    """`most` is how often one hand can show it."""

    key: str
    name: str
    points: int
    limit: bool
    most: int


class PadDocument(TypedDict):
    """The commonest `patterns` come first. The rest says what bears on a payment."""

    unit: str
    patterns: list[PatternKey]
    tiles: list[str]
    hand_size: int
    may_chow: bool
    has_limit: bool
    has_liability: bool
    shares_wins: bool
    pays_concealment: bool
    pays_robbery: bool
    pays_streak: bool
    pays_kongs: bool
    ready_totals: list[int]  # that a ready hand may be paid for when the wall ends


def tiles_in_play(rules: Rules) -> list[str]:
    flowers = [tile for tile in TILES if tile.is_flower][: rules.flowers]
    return tile_names([*playing_kinds(rules), *flowers])


def pad_document(rules: Rules, lang: str) -> PadDocument:
    return {
        "unit": unit_name(rules.family, lang),
        "patterns": [
            {
                "key": key,
                "name": pattern_name(key, rules.family, lang),
                "points": rules.patterns[key].points,
                "limit": rules.patterns[key].limit,
                "most": most_of(key),
            }
            for key in commonest_first(rules)
        ],
        "tiles": tiles_in_play(rules),
        "hand_size": rules.hand_size,
        "may_chow": rules.play.chow_claims,
        "has_limit": has_limit_hands(rules),
        "has_liability": bool(rules.payments.liability),
        "shares_wins": bool(shared_wins(rules)),
        "pays_concealment": bool(rules.payments.concealed_self_draw_ante),
        "pays_robbery": rules.payments.robbed_kong == "self-draw",
        "pays_streak": bool(rules.payments.streak_units),
        "pays_kongs": bool(rules.payments.claimed_kong or rules.payments.concealed_kong),
        "ready_totals": [*range(rules.minimum, (rules.cap or rules.minimum + _MOST_READY) + 1)]
        * rules.payments.ready_check,
    }
