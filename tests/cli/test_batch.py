import json
from dataclasses import fields

import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st

from tingpai.answers.advice import AdviceQuestion
from tingpai.answers.score import ScoreQuestion, WinQuestion
from tingpai.answers.waits import WaitsQuestion
from tingpai.cli.app import build_app
from tingpai.cli.batch import answer_lines

WIN = "123m456p789s23sEE4s"
KINDS = {"score": WinQuestion, "waits": WaitsQuestion, "advise": AdviceQuestion}


def answer(line):
    (only,) = answer_lines(ScoreQuestion(), [line if isinstance(line, str) else json.dumps(line)])
    return only


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_as_people_save_it(cli, tmp_path, encoding):
    text = f'{WIN}\r\n\r\n,,\r\n"一二三万四五六饼七八九条二三条东东四条"\r\n'
    text += f'{{"hand": "{WIN}", "seat": "南"}}'
    (tmp_path / "hands.txt").write_bytes(text.encode(encoding))
    result = cli("score", "--batch", tmp_path / "hands.txt")
    assert result.status == 0
    assert [(line["total"], line["seat"]) for line in result.lines] == [
        (10, "E"),
        (10, "E"),
        (10, "S"),
    ]


def test_a_bad_line_is_reported_and_the_rest_go_on(cli, tmp_path):
    (tmp_path / "hands.txt").write_text(f"{WIN}\n\n123x\n{WIN}\n")
    result = cli("score", "--batch", tmp_path / "hands.txt")
    assert result.status == 2
    assert [line.get("total") for line in result.lines] == [10, None, 10]
    assert result.lines[1]["line"] == 3
    assert result.err.startswith("tingpai: 1 of 3 lines failed, starting with line 3: ")


def test_flags_are_defaults_that_a_line_may_override(cli, tmp_path):
    lines = [{"hand": WIN}, {"hand": WIN, "self_drawn": False}, {"hand": WIN, "self_drawn": None}]
    (tmp_path / "hands.jsonl").write_text("\n".join(map(json.dumps, lines)))
    result = cli("score", "--batch", tmp_path / "hands.jsonl", "--self-drawn")
    assert [line["total"] for line in result.lines] == [12, 10, 12]


@pytest.mark.parametrize("name", KINDS)
def test_every_option_that_changes_the_answer_is_a_key(name):
    command = typer.main.get_command(build_app([name])).commands[name]
    flags = {option.opts[0].lstrip("-").replace("-", "_") for option in command.params}
    keys = {entry.name.rstrip("_") for entry in fields(KINDS[name])}
    assert flags - {"json", "batch", "details", "record", "move"} == keys


@pytest.mark.parametrize("name", KINDS)
def test_every_field_of_a_question_is_filled_by_a_parameter_of_its_name(name):
    command = typer.main.get_command(build_app([name])).commands[name]
    assert {entry.name for entry in fields(KINDS[name])} <= {each.name for each in command.params}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"hand": WIN, "self-drawn": True}, "did you mean 'self_drawn'?"),
        ({"hand": WIN, "zzz": 1}, "the keys are hand, rules"),
        ({"hand": WIN, "self_drawn": "false"}, "'self_drawn' must be true or false"),
        ({"hand": WIN, "streak": True}, "'streak' must be a whole number, not true"),
        ({"hand": WIN, "flowers": 1.5}, "'flowers' must be a count"),
        ({"hand": WIN, "seat": 1}, "'seat' must be text"),
        ({"hand": [1, 2]}, "'hand' must be text or a list of texts"),
        ({"win": "4s"}, "'hand' is missing"),
        ('{"hand": "1m", "hand": "2m"}', "'hand' is given twice"),
        ("{'hand': '1m'}", "not JSON"),
        ('{"hand": ' + "[" * 100_000, "nested too deeply"),
        ('[{"hand": "1m"}]', "not a JSON array"),
        ("# my hands", "no comments"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_error_line_names_the_cause(line, message):
    assert message in answer(line)["error"]


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("{123m}456p789s23sEE4s", 8),
        ({"hand": ["123m", "456p", "789s", "23s", "E", "E", "4s"]}, 10),
        ({"hand": WIN, "flowers": 2.0}, 12),
        ({"hand": WIN, "flowers": ["1f", "6f"]}, 12),
    ],
)
def test_other_ways_to_write_a_line(line, total):
    assert answer(line)["total"] == total


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("019mpsfEC []-é\ud800")
    | st.sampled_from(["4s", "S", "hk", "zh", "across", 2**64]),
    st.lists,
    max_leaves=3,
)


@pytest.mark.quick_cases("WaitsQuestion")
@pytest.mark.parametrize("kind", KINDS.values())
@given(data=st.data())
def test_any_values_give_one_line_of_json(kind, data):
    keys = st.sampled_from([entry.name.rstrip("_") for entry in fields(kind)])
    options = data.draw(st.dictionaries(keys, VALUES, max_size=2))
    (result,) = answer_lines(kind(), [json.dumps({"hand": WIN, **options})])
    assert ("error" in result) != ("hand" in result)
    assert json.loads(json.dumps(result, allow_nan=False)) == result
