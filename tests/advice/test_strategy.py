"""The Hong Kong guide's strategy. In each position one rule, or the seat, changes the advice."""

from dataclasses import replace

import tingpai as tp

HK = tp.load_rules("hk")


def best(hand, rules=HK, **context):
    return tp.advise(hand, rules, **{"seat": "S", "draws": 12, **context})[0]


def test_it_reaches_the_faan_floor_first():
    hand = "[234m]567m88m345pCC9m"
    assert str(best(hand).move) == "discard 9m"
    higher_floor = best(hand, replace(HK, minimum=3))
    assert str(higher_floor.tile).endswith("p")
    assert higher_floor.targets[0].key == "half_flush"


def test_it_chases_no_faan_above_the_cap():
    hand = "[123m]345m67m888m9mWW"
    capped, open_ended = (best(hand, replace(HK, cap=cap, limit=0)) for cap in (3, 10))
    assert (capped.legal_shanten, capped.targets[0].key) == (0, "half_flush")
    assert (str(open_ended.move), open_ended.reason.target.key) == ("discard W", "full_flush")


def test_the_search_hurries_for_a_dealer():
    """Both of master's judges find the flush worth more here, to the dealer too."""
    views = (tp.make_view("[PPP]12223345p34s7p", HK, seat=seat, draws=12) for seat in "ES")
    dealer, other = (tp.advise_view(view, "search")[0] for view in views)
    assert (str(dealer.move), dealer.legal_shanten) == ("discard 7p", 0)
    assert (other.legal_shanten, other.reason.target.key) == (1, "half_flush")


def test_a_short_wall_calls_for_speed():
    hand = "[PPP]12223345p34s7p"
    assert best(hand, draws=15).reason.target.key == "half_flush"
    assert str(best(hand, draws=2).move) == "discard 7p"


def test_it_keeps_concealment_when_that_is_the_only_faan():
    hand = "44599m455667p77s"
    assert str(best(hand, offer="6m").move) == "pass"
    assert str(best(hand, replace(HK, minimum=0), offer="6m").move) == "chow 456m on 6m"
    assert str(best(hand, offer="6m", flowers="2f").move) == "chow 456m on 6m"
