import pytest

from tingpai import load_rules, score
from tingpai.errors import HandError
from tingpai.rules.checks import PATTERN_KEYS, unmet_need
from tingpai.rules.example_search import example_for
from tingpai.rules.payment_tables import payment_table
from tingpai.rules.presets import PRESETS

# Other families mean another pattern by this key.
NAMES = {"last_tile": "和绝张"}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_pattern_has_a_legal_example(preset):
    rules = load_rules(preset)
    for key in rules.patterns:
        example = example_for(rules, key)
        result = score(example.hand, rules, **example.options)
        assert result.legal, key
        assert key in [pattern.key for pattern in result.patterns]


@pytest.mark.parametrize("preset", ["mcr", "hk-common", "korean", "taiwanese"])
def test_every_pattern_that_a_house_can_add_has_an_example(house, preset):
    base = load_rules(preset)
    missing = []
    for key in PATTERN_KEYS:
        if not unmet_need(key, base, base.patterns):
            rules = house(preset, f'patterns."{NAMES.get(key, key)}" = 100')
            missing += [key] * (example_for(rules, key) is None)
    # This one needs a flower win to add to.
    assert set(missing) <= {"dealt_flower_win"}, missing


def test_a_pattern_that_the_rules_lack_has_no_example():
    assert example_for(load_rules("hk"), "all_chows") is None
    assert example_for(load_rules("hk"), "nonsense") is None


@pytest.mark.parametrize("preset", PRESETS)
def test_the_payment_table_agrees_with_scored_hands(preset):
    rules = load_rules(preset)
    hand = "[222m] [777m] WWW 55m 999m" if rules.sets == 4 else "[222m] [777m] [444m] WWW 55m 999m"
    hand = hand if rules.honours else hand.replace("WWW", "111p")
    for seat, column in (("E", "dealer"), ("S", "plain")):
        for options, payer in (
            ({"discarder": "W"}, "discarder"),
            ({"discarder": "N"}, "bystander"),
            ({"self_drawn": True}, "self_draw"),
        ):
            result = score(hand, rules, seat=seat, streak=2, **options)
            row = payment_table(rules, [result.total], streak=2)[0]
            assert getattr(getattr(row, column), payer) == -result.payments[2]


def test_the_rows_of_the_payment_table():
    rows = payment_table(load_rules("hk"))
    assert [(row.total, row.limit, row.plain.bystander) for row in rows] == [
        *((faan, False, 2**faan) for faan in range(1, 6)),
        (5, True, 64),
    ]
    first = payment_table(load_rules("korean"))[0].plain
    assert (first.self_draw, first.concealed_self_draw) == (7, 12)
    with pytest.raises(HandError, match="from 0"):
        payment_table(load_rules("hk"), [-1])
