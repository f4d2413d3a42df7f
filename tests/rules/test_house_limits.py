"""Rule files at their limits, their names, and the books of penalties."""

from dataclasses import replace

import pytest

import tingpai as tp
from tingpai.errors import HandError, RulesError, TingpaiError
from tingpai.records.packed_rules import pack_rules, unpack_rules
from tingpai.search.fit import read_fit


@pytest.fixture
def load(tmp_path):
    def load(text, extends="mcr", name="club"):
        path = tmp_path / f"{name}.toml"
        path.write_text(f'extends = "{extends}"\n{text}\n', encoding="utf-8")
        return tp.load_rules(path)

    return load


@pytest.mark.parametrize(
    "line",
    [
        "b." * 30_000 + "b = 1",
        "[" + "b . " * 20_000 + "b]",
        '"#\\"".' * 10_000 + "b = 1",
        "x = { " + "'b'." * 20_000 + "b = 1 }",
    ],
    ids=["bare", "section", "quoted", "inline"],
)
def test_a_key_of_very_many_parts_is_refused(load, tmp_path, line):
    with pytest.raises(RulesError, match=r"line 2: .*at most 16 parts"):
        load(line)
    with pytest.raises(TingpaiError, match="at most 16 parts"):
        read_fit(tmp_path / "club.toml")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("minimum = 0x" + "f" * 9000, "at most 100 digits"),
        ("minimum = " + "9" * 9000, "not valid TOML"),
        ("x = " + "[" * 9000, "nested too deeply"),
    ],
    ids=["hex", "decimal", "nested"],
)
def test_other_outsize_values_are_refused(load, line, message):
    with pytest.raises(RulesError, match=message):
        load(line)


def test_dots_in_a_comment_are_no_key(load):
    assert load("# " + "v." * 50 + "\nminimum = 6 # " + "." * 50).minimum == 6


@pytest.mark.parametrize(
    ("extends", "text"),
    [
        ("mcr", "minimum = 325"),
        ("korean", "minimum = 100"),
        ("taiwanese", "minimum = 400"),
        ("botzone", "minimum = 320\n[patterns]\nfour_kongs = false"),
    ],
)
def test_a_minimum_that_no_hand_reaches_is_refused(load, extends, text):
    with pytest.raises(RulesError, match=r"line 2: minimum \(\d+\) is out of reach"):
        load(text, extends)


def test_a_minimum_that_some_hand_reaches_is_accepted(load):
    assert load("minimum = 324").minimum == 324
    assert load("minimum = 700\n[patterns]\nknitted_straight = 700").minimum == 700


def test_a_file_may_bring_the_minimum_of_the_one_it_extends_within_reach(load):
    with pytest.raises(RulesError, match="out of reach"):
        load("minimum = 600", name="high")
    assert load("[patterns]\nall_pungs = 600", "high.toml").minimum == 600


def test_stored_rules_with_such_a_minimum_still_open():
    rules = replace(tp.load_rules("mcr"), name="old", minimum=600)
    assert unpack_rules(pack_rules(rules)) == rules


FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize("name", [f"{FAMILY} table", WALES, "\U0001fae8", "\u2764\ufe0f 周五"])
def test_a_name_may_hold_any_emoji(load, name):
    assert unpack_rules(pack_rules(load(f'name = "{name}"'))).name == name
    assert load("minimum = 5", name=name).name == name
    assert load("", f"{name}.toml").minimum == 5


@pytest.mark.parametrize("escaped", ["\\u200d", "a\\u001b[2J", "a\\u202eb", "a\\nb", ""])
def test_a_name_that_is_invisible_or_controls_the_terminal_is_refused(load, escaped):
    with pytest.raises(RulesError, match="printable characters"):
        load(f'name = "{escaped}"')


@pytest.mark.parametrize(
    ("text", "extends", "scores", "is_over"),
    [
        ('[fouls]\nbook = "1998"', "mcr", (-60, 20, 20, 20), False),
        ("fouls = 1998", "mcr-2014", (-60, 20, 20, 20), False),
        ('fouls = "MIL"', "botzone", (-80, 0, 0, 0), False),
        ('fouls = "botzone"', "mcr", (-30, 10, 10, 10), True),
        ("[fouls]\nbook = 1998\nfalse_win_not_ready.to_each = 5", "mcr", (-15, 5, 5, 5), False),
    ],
)
def test_a_file_chooses_its_book_of_penalties(load, text, extends, scores, is_over):
    game = tp.Game(load(text, extends), 0)
    game.foul("E", "false-win")
    assert (game.scores, game.is_over) == (scores, is_over)


def test_an_unknown_book_is_refused(load):
    with pytest.raises(RulesError, match=r"line 3: fouls\.book must be one of 1998, mil, botzone"):
        load("[fouls]\nbook = 2006")


@pytest.mark.parametrize(
    ("hand", "message"),
    [("[345p] 567m 789p NN CC", "no chow claims"), ("345p 567m 789p NN CC 6f", "no seasons")],
)
def test_a_hand_that_the_rules_cannot_hold_is_refused_by_every_question(load, hand, message):
    for rules in ("korean", load("flowers = 4\n[play]\nchow_claims = false", "hk-common")):
        for ask in (
            tp.waits,
            lambda h, r: tp.score(h, r, "C"),
            lambda h, r: tp.advise(h, r, offer="C"),
        ):
            with pytest.raises(HandError, match=message):
                ask(hand, rules)
