import json
import shlex
from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints

import pytest
from rich.cells import cell_len

from tingpai import Rules, load_rules
from tingpai.answers.rules import settings
from tingpai.locales.phrases import PHRASES
from tingpai.rules.presets import PRESETS


def test_the_list(cli):
    listed = cli("rules", "--json").json["rule_sets"]
    assert [entry["name"] for entry in listed] == list(PRESETS)
    assert "hk 13 1 faan 5 Hong Kong old style, with a low cap" in cli("rules").rows


@pytest.mark.parametrize("preset", PRESETS)
def test_each_example_is_a_batch_line_that_scores_its_pattern(cli, tmp_path, preset):
    patterns = cli("rules", preset, "--json").json["patterns"]
    assert {pattern["key"] for pattern in patterns} == set(load_rules(preset).patterns)
    (tmp_path / "in").write_text("\n".join(json.dumps(pattern["example"]) for pattern in patterns))
    scores = cli("score", "--batch", tmp_path / "in", "--rules", preset).lines
    for pattern, score in zip(patterns, scores, strict=True):
        assert pattern["name"] in [entry["name"] for entry in score["patterns"]]


def test_a_displayed_example_can_be_pasted_after_score(cli):
    (row,) = [row for row in cli("rules", "hk").rows if row.startswith("1 Own Flower ")]
    words = shlex.split(row.removeprefix("1 Own Flower "))
    assert "Own Flower" in cli("score", *words, "--rules", "hk").out


def test_one_rule_set(cli):
    rows = cli("rules", "hk").rows
    assert "not with All Pungs" in rows
    assert "3 16 (32) 8 (16) 16 (32)" in rows
    assert "Dead wall 14 dead_wall" in rows
    assert "엎어" in cli("rules", "korean", "--lang", "ko").out


def test_a_comparison_has_only_the_differences(cli):
    result = cli("rules", "mcr", "mcr-green-book", "--json").json
    assert result["settings"] == []
    points = {p["key"]: [value["points"] for value in p["values"]] for p in result["patterns"]}
    assert points["two_concealed_kongs"] == [6, 8] and "all_pungs" not in points
    assert (
        "Seven Pairs only mcr drops Fully Concealed Hand"
        in cli("rules", "mcr", "mcr-green-book").rows
    )
    assert "hk and hk do not differ." in cli("rules", "hk", "hk").rows


def test_house_rules_borrow_names(cli, tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('extends = "hk"\nminimum = 3\n[patterns]\nmixed_straight = 2\n')
    rows = cli("rules", "hk", path).rows
    assert "Minimum 1 3" in rows and "Mixed Straight - 2" in rows
    assert cli("rules", path).rows[0] == "club: House rules"


@pytest.mark.quick_cases("mcr-green-book-zh")
@pytest.mark.parametrize("lang", ["en", "zh", "zh-HK"])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_displays_fit(cli, preset, lang):
    for names in ([preset], [preset, "korean"]):
        result = cli("rules", *names, "--lang", lang)
        assert result.rows and "…" not in result.out
        assert max(map(cell_len, result.out.splitlines())) <= 80


def test_every_setting_and_every_choice_of_value_has_words():
    def choices(kind):
        if is_dataclass(kind):
            hints = get_type_hints(kind)
            return {word for entry in fields(kind) for word in choices(hints[entry.name])}
        if isinstance(kind, str):
            return {kind}
        return {word for part in get_args(kind) for word in choices(part)}

    wanted = {f"setting.{key}" for key in settings(load_rules("mcr"))}
    wanted |= {f"value.{word}" for word in choices(Rules) - {"mps", "mp"}}
    assert wanted - set(PHRASES) == set()


@pytest.mark.parametrize(
    ("args", "message"),
    [(["hk", "mcr", "korean"], "two to compare"), (["korea"], "did you mean 'korean'")],
)
def test_bad_input(cli, args, message):
    assert message in cli("rules", *args).error
