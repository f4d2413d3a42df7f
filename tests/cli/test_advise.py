import json
import random

import pytest
from rich.cells import cell_len

import tingpai
from tingpai.notation import STYLES
from tingpai.rules.presets import PRESETS

TURN = "123m456p9p23789sEE"
CLAIM = ["123m469p23789sEE", "--offer", "5p"]
KEYS = {"action", "tile", "shanten", "legal_shanten", "useful", "win_chance", "expected_points"}


def test_json_follows_the_library(cli):
    result = cli("advise", TURN, "--seen", "1s", "--seat", "S", "--json").json
    expected = tingpai.advise(TURN, seen="1s", seat="S")
    assert all(set(choice) >= KEYS | {"targets", "reason"} for choice in result["choices"])
    assert [(c["tile"], c["win_chance"], c["reason"]) for c in result["choices"]] == [
        (str(choice.tile), choice.win_chance, str(choice.reason)) for choice in expected
    ]
    best = result["choices"][0]
    assert (best["action"], best["tile"], best["useful"]) == ("discard", "9p", ["1s", "4s"])
    assert best["targets"][0]["name"] == "Mixed Straight"
    assert "meld" not in best


def test_the_output_states_the_draws(cli):
    guessed = cli("advise", TURN, "--json").json
    assert guessed["draws_estimated"] and 15 < guessed["draws"] < 25
    assert f"about {guessed['draws']} draws left (estimated" in cli("advise", TURN).out
    given = cli("advise", TURN, "--draws", "0", "--json").json
    assert (given["draws"], given["draws_estimated"]) == (0, False)


def test_a_claim_has_its_meld_and_only_the_left_offers_a_chow(cli):
    best, other = cli("advise", *CLAIM, "--json").json["choices"]
    assert (best["action"], best["tile"], best["meld"]) == ("chow", "5p", "456p")
    assert (best["then_discard"], other["action"], other["tile"]) == ("9p", "pass", None)
    across = cli("advise", *CLAIM, "--from", "across", "--json").json
    assert [choice["action"] for choice in across["choices"]] == ["pass"]
    assert "did you mean 'across'" in cli("advise", *CLAIM, "--from", "acros").error


def test_from_is_a_batch_key(cli, tmp_path):
    (tmp_path / "in").write_text(json.dumps({"hand": CLAIM[0], "offer": "5p", "from": "right"}))
    (line,) = cli("advise", "--batch", tmp_path / "in").lines
    assert (line["from"], len(line["choices"])) == ("right", 1)


def test_display(cli):
    rows = cli("advise", *CLAIM).rows
    assert "Best: chow 456p, discard 9p" in rows
    assert "Why: ready to win on 1s 4s, with 8 tiles left." in rows
    assert any(row.startswith("chow 456p, discard 9p 0 0 8 ") for row in rows)
    assert cli("advise", *CLAIM, "--details").out.count("Why: ") == 2
    assert "建议：打 九饼" in cli("advise", TURN, "--lang", "zh").rows


@pytest.mark.quick_cases("mcr")
@pytest.mark.parametrize("preset", PRESETS)
def test_random_positions_fit_80_columns_in_any_language_and_style(cli, preset):
    rules, chance = tingpai.load_rules(preset), random.Random(preset)
    kinds = [f"{rank}{suit}" for suit in rules.suits for rank in range(1, 10)]
    kinds += "ESWNCFP" * rules.honours
    for style in STYLES:
        # Few kinds make hands that are near a win, with claims and kongs to weigh.
        start = chance.randrange(len(kinds) - 12)
        *hand, last = chance.sample(kinds[start : start + 12] * 4, rules.hand_size + 1)
        lang = chance.choice(["en", "zh", "zh-TW", "ko"])
        for args in (
            ["advise", *hand, last, "--details"],
            ["advise", *hand, "--offer", last],
            ["waits", *hand],
            ["waits", *hand, last],
        ):
            result = cli(*args, "--rules", preset, "--lang", lang, "--style", style)
            assert result.rows and "…" not in result.out
            assert max(map(cell_len, result.out.splitlines())) <= 80


@pytest.mark.parametrize("versus", ["6m", "六万", "discard 6m", "打6m"])
def test_the_best_is_compared_with_the_move_asked_about(cli, versus):
    best = cli("advise", "2234677889m56p23s", "--versus", versus, "--json").json["choices"][0]
    assert best["versus"] == "discard 6m" and "discarding 6m" in best["reason"]


def test_versus_takes_a_claim_and_refuses_what_is_no_choice(cli):
    offered = ("advise", "123m 456p 67s 23s 99p N", "--offer", "8s", "--rules", "hk")
    assert "after passing" in " ".join(cli(*offered, "--versus", "pass").out.split())
    assert "does not name one of the choices: " in cli(*offered, "--versus", "pung").err
