"""A Chinese reader meets no English sentence: in answers, in errors or in help."""

import re

import pytest

from tingpai.cli.commands import COMMANDS

# Names that are typed, such as `search`, stand alone or in pairs. Three words make a sentence.
SENTENCE = re.compile(r"(?<![\w`-])[A-Za-z][a-z]+(?: [a-z]+){2,}")
HAND = "123m456p789s23sEE"


def english_in(outcome):
    lines = (outcome.out + outcome.err).splitlines()
    return [line for line in lines if SENTENCE.search(re.sub(r"tingpai [a-z].*|pip .*", "", line))]


@pytest.mark.parametrize("lang", ["zh", "zh-TW"])
@pytest.mark.parametrize("command", ["", *COMMANDS, "botzone bot", "botzone export"])
def test_help(cli, command, lang):
    outcome = cli(*command.split(), "--help", "--lang", lang)
    text = outcome.out.partition("示例")[0]
    assert outcome.status == 0 and "用法" in text
    assert english_in(outcome._replace(out=text)) == []
    assert not re.search("Usage|Options|default|env var", text)


@pytest.mark.parametrize(
    "words",
    [
        "census --tiles 7",
        "census --tiles 8",
        "census --tiles 4 --list",
        "census --tiles 7 --impossible",
        "census --hand 1112345678999p",
        "census --tiles 5 --full-set --rules hk",
        "odds --outs 8 --unseen 100",
        f"odds {HAND}",
        "odds 147m258p369sESWN",
        "odds --opening --rules taiwanese",
        "arena random efficiency efficiency efficiency --walls 2 --workers 1",
        "fit --check 8 --workers 1",
    ],
)
def test_answers(cli, words):
    outcome = cli(*words.split(), "--lang", "zh")
    assert outcome.status == 0 and english_in(outcome) == []


@pytest.mark.parametrize(
    "words",
    [
        "score 123m",
        "score 12x",
        f"score {HAND} --win 9z",
        f"waits {HAND} --seen 1x",
        f"advise {HAND} --offer 4s --from behind",
        f"advise {HAND} --rules nothing",
        "replay missing.jsonl",
        "replay",
        "census --tiles 14 --gates 3",
        "odds --opening --draws 3",
        "odds --outs many",
        "odds --out 3",
        "odds --outs",
        "arena a b c d --workers 0",
        "drill tricks",
        "scour",
    ],
)
def test_errors(cli, words):
    first, *others = words.split()
    outcome = cli(first, "--lang=zh-HK", *others)
    assert not outcome.error.isascii() and english_in(outcome) == []


def test_the_language_may_come_first_or_from_the_environment(cli, monkeypatch):
    wanted = cli("score", "123m", "--lang", "zh").error
    assert cli("--lang", "zh", "score", "123m").error == wanted
    monkeypatch.setenv("TINGPAI_LANG", "zh")
    assert cli("score", "123m").error == wanted
    assert cli("score", "123m", "--lang", "en").error.isascii()


def test_a_batch_has_its_errors_in_chinese_and_its_keys_in_english(cli, tmp_path):
    (file := tmp_path / "hands.txt").write_text('12x\n{"hand": 3}\n{"hand": \n')
    outcome = cli("waits", "--batch", file, "--lang", "zh")
    assert [set(line) for line in outcome.lines] == [{"error", "line"}] * 3
    assert english_in(outcome) == []
