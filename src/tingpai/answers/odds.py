"""The odds of drawing a winning tile, from numbers or from a hand, and those of the deal."""

from __future__ import annotations

from typing_extensions import TypedDict

from tingpai.errors import TingpaiError
from tingpai.maths.odds import DrawOdds
from tingpai.maths.opening import opening_odds
from tingpai.rules.model import Rules

USUAL_DRAWS = 18  # about a player's turns in a whole hand


class Chances(TypedDict):
    """Of a win within so many draws."""

    draws: int
    probability: float
    with_replacement: float
    upper_bound: float


class OddsDocument(Chances):
    outs: int
    discard_outs: int
    unseen: int
    exact: str
    expected_draw: float | None
    curve: list[Chances]


class OpeningDocument(TypedDict):
    rules: str
    tiles: int
    deals: int
    hands: int
    wall: int
    pair: float
    no_pair: float
    no_flower: float
    flowers: dict[str, float]
    expected_flowers: float
    expected_flowers_with_replacements: float


def numbers_document(outs: int | None, unseen: int | None, draws: int | None) -> OddsDocument:
    if outs is None or unseen is None:
        raise TingpaiError(
            "give --outs and --unseen, as in --outs 8 --unseen 100; or a hand; or --opening"
        )
    return odds_document(
        DrawOdds(outs, unseen, min(USUAL_DRAWS, unseen) if draws is None else draws)
    )


def odds_document(odds: DrawOdds) -> OddsDocument:
    expected = odds.expected_draw
    return {
        "outs": odds.outs,
        "discard_outs": odds.discard_outs,
        "unseen": odds.unseen,
        **_chances(odds),
        "exact": str(odds.probability),
        "expected_draw": None if expected is None else float(expected),
        "curve": list(map(_chances, odds.curve())),
    }


def opening_document(rules: Rules, tiles: int | None) -> OpeningDocument:
    odds = opening_odds(rules, tiles)
    return {
        "rules": rules.name,
        "tiles": odds.tiles,
        "deals": odds.total.deals,
        "hands": odds.total.hands,
        "wall": odds.wall,
        "pair": float(odds.pair),
        "no_pair": float(odds.no_pair),
        "no_flower": float(odds.flowers[0]),
        "flowers": {str(count): float(chance) for count, chance in enumerate(odds.flowers)},
        "expected_flowers": float(odds.expected_flowers),
        "expected_flowers_with_replacements": float(odds.flowers_with_replacements),
    }


def _chances(odds: DrawOdds) -> Chances:
    return {
        "draws": odds.draws,
        "probability": float(odds.probability),
        "with_replacement": float(odds.with_replacement),
        "upper_bound": float(odds.upper_bound),
    }
