"""Hands whose payments need explaining."""

from tests.support.stacking import play, stacked
from tests.table.test_settlement import fed


def liable(hand="11m22p99pWW5m", feeds=("1m", "2p", "9p", "W")):
    """North feeds South's sets, and South self-draws."""
    return play(fed("hk-association", hand, feeds, "6p 6p 6p 5m"), "N", "E", "S win")


def two_claims(rules):
    """South and North both claim East's 3m."""
    game = stacked(rules, S="45m456789mCCCEE", N="12m111m999mFFFWW", draws="1s 1s 1s 9s 3m")
    play(game, "E", "S", "W", "N", "E")
    game.play("win", "S")
    game.play("win", "N")
    game.pass_all()
    return game


def too_low(draws):
    """South waits on 3p and 6p, with a hand under the minimum either way."""
    return stacked("mcr", S="123m777m45p345sNN", draws=draws)
