import json
from itertools import permutations

import pytest

from tests.support.records import HUMAN, IJCAI, botzone_log, entries_in, faults_in, record_in
from tingpai.records.native import hand_text

PACK = {"_id": "abc", "players": [{"bot": name} for name in "wxyz"], "log": botzone_log()}
KINDS = ["native", "ijcai", "human", "log", "indented log", "indented pack"]


@pytest.fixture
def texts(tmp_path):
    logs = [
        json.dumps(botzone_log()),
        *(json.dumps(log, indent=1) for log in (botzone_log(), PACK)),
    ]
    hands = [hand_text(record_in(tmp_path, IJCAI)), IJCAI, HUMAN, *(f"{log}\n" for log in logs)]
    return dict(zip(KINDS, hands, strict=True))


@pytest.mark.parametrize("between", ["", "\nFriday's games\n\n"])
@pytest.mark.parametrize(("outer", "inner"), list(permutations(KINDS, 2)))
def test_joined_files_give_the_hands_of_each(tmp_path, texts, outer, inner, between):
    parts = [texts[outer], texts[inner], texts[inner], texts[outer]]
    found = entries_in(tmp_path, between.join(parts))
    assert [entry.record for entry in found] == [record_in(tmp_path, part) for part in parts]


@pytest.mark.parametrize(("first", "second"), list(permutations(KINDS, 2)))
def test_a_hand_cut_short_is_reported_and_spoils_no_other_format(tmp_path, texts, first, second):
    cut = texts[first][: len(texts[first]) * 3 // 4].rstrip()[:-3]
    fault, *_, last = faults_in(tmp_path, f"{cut}\n{texts[second]}")
    assert fault and last is None


def test_lines_are_counted_through_the_whole_file(tmp_path, texts):
    (alone,) = faults_in(tmp_path, broken := IJCAI.replace("Play F4", "Play F1"))
    _, fault = faults_in(tmp_path, texts["native"] + broken)
    assert fault == (alone[0] + texts["native"].count("\n"), alone[1])


def test_half_a_surrogate_pair_in_a_name_is_replaced(tmp_path, texts):
    labels = {"name": "\udc00", "players": ["Ann\ud83d", "🀄", "c", "d"]}
    for text in (
        texts["native"].replace('"name":"first"', json.dumps(labels)[1:-1]),
        IJCAI.replace("first", f"- {json.dumps(labels)}"),
        json.dumps({**labels, "log": botzone_log()}),
    ):
        record = record_in(tmp_path, text)
        assert (record.name, record.players) == ("\ufffd", ("Ann\ufffd", "🀄", "c", "d"))


@pytest.mark.parametrize("before", ["", IJCAI])
def test_a_native_hand_that_was_indented_is_named_as_such(tmp_path, texts, before):
    values = [json.loads(line) for line in texts["native"].splitlines()]
    (fault,) = filter(None, faults_in(tmp_path, before + json.dumps(values, indent=2)))
    assert "indented JSON" in fault[1]
