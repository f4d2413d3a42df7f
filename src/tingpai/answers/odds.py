"""The odds of drawing a winning tile, from numbers or from a hand, and those of the deal."""

from __future__ import annotations

from tingpai.answers.question import Document
from tingpai.errors import TingpaiError
from tingpai.maths.odds import DrawOdds
from tingpai.maths.opening import opening_odds
from tingpai.rules.model import Rules

USUAL_DRAWS = 18  # about a player's turns in a whole hand


def numbers_document(outs: int | None, unseen: int | None, draws: int | None) -> Document:
    if outs is None or unseen is None:
        raise TingpaiError(
            "give --outs and --unseen, as in --outs 8 --unseen 100; or a hand; or --opening"
        )
    return odds_document(
        DrawOdds(outs, unseen, min(USUAL_DRAWS, unseen) if draws is None else draws)
    )


def odds_document(odds: DrawOdds) -> Document:
    expected = odds.expected_draw
    return {
        "outs": odds.outs,
        "discard_outs": odds.discard_outs,
        "unseen": odds.unseen,
        "draws": odds.draws,
        **_chances(odds),
        "exact": str(odds.probability),
        "expected_draw": None if expected is None else float(expected),
        "curve": [{"draws": step.draws, **_chances(step)} for step in odds.curve()],
    }


def opening_document(rules: Rules, tiles: int | None) -> Document:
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


def odds_table(document: Document) -> tuple[list[str], list[Document]]:
    """The columns and rows of the curve, or of the flowers in an opening hand."""
    if "curve" in document:
        return ["draws", "probability", "with_replacement", "upper_bound"], document["curve"]
    flowers = document["flowers"].items()
    rows = [{"flowers": count, "probability": chance} for count, chance in flowers]
    return ["flowers", "probability"], rows


def _chances(odds: DrawOdds) -> Document:
    return {
        "probability": float(odds.probability),
        "with_replacement": float(odds.with_replacement),
        "upper_bound": float(odds.upper_bound),
    }
