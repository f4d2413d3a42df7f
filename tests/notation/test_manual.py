import re
from pathlib import Path

import pytest

from tingpai.errors import NotationError
from tingpai.notation import NOTATIONS, STYLES, read_hand, write_hand

MANUAL = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")


def test_the_examples_read_as_shown():
    examples = re.findall(r"^\|[^|]+\| `([^`]+)` \| `([^`]+)` \|$", MANUAL, re.M)
    assert len(examples) > 10
    for text, expected in examples:
        hand = read_hand(text)
        assert write_hand(hand.melds, hand.tiles, hand.flowers) == expected


def test_the_ambiguous_examples_are_refused():
    examples = re.findall(r"^\| `([^`]+)` \|[^|]+\|[^|]+\|$", MANUAL, re.M)
    assert len(examples) > 3
    for text in examples:
        with pytest.raises(NotationError, match="may"):
            read_hand(text)


def test_every_notation_and_style_is_described():
    assert [name for name in (*NOTATIONS, *STYLES) if f"`{name}`" not in MANUAL] == []
