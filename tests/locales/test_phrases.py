import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import tingpai
from tingpai import Tile
from tingpai.advice.reasons import PlainChoice, Reason, ReasonKind, Target
from tingpai.locales.phrases import PHRASES, percent, say
from tingpai.rules.actions import ACTIONS, Action, action_text
from tingpai.rules.breakdown import UncountedPattern, Why, why_not_counted
from tingpai.shapes.wait_classes import WaitType

LANGS = ["en", "zh-Hans", "zh-Hant"]
TILES = (Tile.parse("1s"), Tile.parse("4s"))
TARGET = Target("mixed_straight", "mcr", 0.62, 10, TILES, (), ())


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("key", PHRASES)
def test_each_phrase_has_every_language_with_the_same_blanks(key):
    english, simplified, traditional = PHRASES[key]
    assert blanks(english) == blanks(simplified) == blanks(traditional)
    assert english.isascii()
    assert simplified.encode("gb2312") and traditional.encode("big5")
    assert "<s>" not in say(key, **dict.fromkeys(blanks(english), 2))


def test_every_key_that_the_source_names_exists():
    groups = "|".join({key.partition(".")[0] for key in PHRASES})
    package = Path(tingpai.__file__).parent
    sources = [*package.glob("cli/display/*.py"), *package.glob("locales/*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = set(re.findall(rf'"((?:{groups})\.[\w.-]+)"', text))
    assert named and named <= set(PHRASES)


@pytest.mark.parametrize("lang", LANGS)
def test_every_reason_for_not_counting_has_its_own_sentence(lang):
    entries = [
        UncountedPattern("no_honors", "mcr", why, "all_chows", (TILES,)) for why in get_args(Why)
    ]
    assert len({why_not_counted(entry, lang) for entry in entries}) == len(entries)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("target", [None, TARGET, Target(None, "mcr", 1, 0, TILES, (), ())])
def test_every_reason_for_a_choice_has_its_own_line(lang, target):
    lines = [Reason(kind, "mcr", target, TILES, 8, 10).text(lang) for kind in get_args(ReasonKind)]
    assert len(set(lines)) == len(lines)
    assert not re.search(r"[\n{}]|None", "".join(lines))


@pytest.mark.parametrize("lang", LANGS)
def test_every_action_has_words(lang):
    for action in ACTIONS:
        assert str(action.meld or action.tile or "") in action_text(action, lang)


@pytest.mark.parametrize(
    ("shanten", "legal_shanten", "flaw"),
    [
        (0, 1, "that wait makes no legal win (win chance 12%)"),
        (1, 3, "its legal shanten is 3 (win chance 12%)"),
        (1, 1, "fewer of its wins are legal (win chance 12%)"),
        (1, None, "that leaves no legal win"),
    ],
)
def test_a_reason_says_why_plain_efficiency_is_worse(shanten, legal_shanten, flaw):
    plain = PlainChoice(Action.parse("discard 9p"), shanten, 1, legal_shanten, 0.12)
    text = str(Reason("most-ways", "mcr", TARGET, outs=8, plain=plain))
    assert "led by Mixed Straight (62% of the ways)" in text
    assert text.endswith(f"would discard 9p (shanten {shanten}, 1 useful tile), but {flaw}")


def test_every_class_of_wait_has_a_name():
    named = {key.removeprefix("wait.") for key in PHRASES if key.startswith("wait.")}
    assert named == set(get_args(WaitType))


def test_because_names_the_pattern_that_covers_it():
    result = tingpai.score("123m456p789s23455s")
    reasons = {entry.name: entry.because for entry in result.not_counted}
    assert reasons["No Honors"] == "All Chows already covers it"


def test_rounding_never_promises():
    shares = [0, 0.001, 0.5, 0.999, 1]
    assert [percent(share) for share in shares] == ["0%", "<1%", "50%", ">99%", "100%"]
