"""The Hong Kong, Korean and Taiwanese presets against slow scorers, and against published cases."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.families import ORACLES, Outcome, family_win
from tests.support.sizes import scaled
from tingpai import load_rules, score, useful_tiles
from tingpai.errors import HandError
from tingpai.notation import read_tiles
from tingpai.rules.settings import PatternRule


@pytest.mark.quick_cases("hk-common")
@pytest.mark.parametrize("preset", ORACLES)
def test_a_preset_equals_its_oracle(preset):
    rules, rng, seen = load_rules(preset), random.Random(preset), set()
    for _ in range(scaled(4000)):
        win = family_win(rng, rules)
        try:
            result = score(win.hand, rules, **win.context)
        except HandError:
            found = None
        else:
            found = Outcome(result.legal, result.limit, result.total, result.payments)
            added = sum(pattern.points * pattern.count for pattern in result.patterns)
            assert result.total == min(added, rules.cap or added), win
            seen.update(pattern.key for pattern in result.patterns)
        assert found == ORACLES[preset](win), win
    # The rarest are left to the tests that name them.
    assert len(set(rules.patterns) - seen) <= 3


def cases(folder, name):
    return [json.loads(line) for line in (folder / name).read_text(encoding="utf-8").splitlines()]


def item_values(result):
    return sorted(pattern.points * pattern.count for pattern in result.patterns)


def test_published_association_scores(reference_data):
    rows = cases(reference_data, "hk-association-scores.jsonl")
    for row in rows:
        result = score(rules="hk-association", **row["input"])
        assert (result.total, result.legal) == (row["expect"]["total"], row["expect"]["legal"]), row
        assert item_values(result) == sorted(row["expect"]["items"].values()), row
    assert len(rows) == 13


OPTIONS = {
    None: "",
    "no-flowers tai on": "patterns.no_flowers = true",
    "half melded on": "patterns.half_melded_hand = true",
    "eight flowers add to an ordinary win": 'scoring.flower_wins = "added"',
    "seven pairs and a pung on": "patterns.seven_pairs_and_a_pung = true",
}
ITEMS = {
    "concealed": "concealed_hand",
    "concealed self-draw extra": "fully_concealed_hand",
    "self-draw": "self_drawn",
    "all melded": "melded_hand",
    "half melded": "half_melded_hand",
    "seat flower": "own_flower",
}


def test_published_taiwanese_cases(reference_data, house):
    kinds = Counter()
    for row in cases(reference_data, "taiwanese-cases.jsonl"):
        rules, expected = house("taiwanese", OPTIONS[row.get("option")]), row["expected"]
        kinds[row["kind"]] += 1
        if row["kind"] == "waits":
            assert useful_tiles(row["hand"], rules) == read_tiles(expected["waits"]), row
        elif row["kind"] == "payment":
            assert list(taiwanese_payments(rules, row)) == expected["payments"], row
        else:
            result = taiwanese_score(rules, row)
            assert result.total == expected.get("tai", result.total), row
            if "items" in expected:
                keys = [
                    ITEMS.get(item, item.replace(" win", " hand")) for item in expected["items"]
                ]
                assert {pattern.key for pattern in result.patterns} == {
                    key.replace(" ", "_") for key in keys
                }, row
    assert kinds == {"score": 15, "waits": 6, "payment": 5}


def taiwanese_score(rules, row):
    flowers = [f"{int(name[-1]) + 4 * ('season' in name)}f" for name in row.get("flowers", ())]
    return score(
        row["hand"],
        rules,
        row["win_tile"],
        self_drawn=row["win_by"] == "self_draw",
        seat=row["seat_wind"],
        round=row["round_wind"],
        flowers=flowers,
        luck=["first-turn"] if row.get("flags") else [],
    )


def taiwanese_payments(rules, row):
    """The rows give a total and no hand, so one pattern is made worth that total."""
    assert (row["base"], row["per_tai"], row["dealer"]) == (5, 1, 0)
    rules = replace(rules, patterns={"dragon_pung": PatternRule(row["hand_tai"])})
    return score(
        "[CCC] 123m 456p 789s 234s NN",
        rules,
        seat=row["winner"],
        self_drawn="discarder" not in row,
        discarder=row.get("discarder"),
        streak=row["dealer_repeats"],
    ).payments
