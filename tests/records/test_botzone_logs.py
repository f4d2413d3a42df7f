import json
from dataclasses import replace

import pytest

import tingpai as tp
from tests.support.records import (
    IJCAI,
    answers,
    botzone_log,
    botzone_records,
    entries_in,
    faults_in,
    judge,
    record_in,
)
from tingpai.records.botzone_wording import requests_for
from tingpai.records.botzone_writer import hand_text
from tingpai.tiles import SEATS

LINE = json.dumps(botzone_log())
PRETTY = json.dumps(botzone_log(), indent=2)
WRAPPED = {"_id": "abc", "log": botzone_log(), "players": [{"bot": name} for name in "wxyz"]}


@pytest.fixture
def typed(tmp_path):
    return replace(record_in(tmp_path, IJCAI), name="")


def ending_in_foul(log, code, seat):
    scores = [-30 if other == seat else 10 for other in range(4)]
    return json.dumps([*log, judge(scores, "finish", action=code, player=seat)])


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        PRETTY,
        json.dumps(botzone_log(), indent="\t", sort_keys=True).replace("\n", "\r\n"),
        f'Match 5 [link](x) {{"a": 1}} {{"oops\n```json\n{PRETTY}\n```\nSee [1] and {{"b": ]',
        f"The log: {LINE}, as saved.",
    ],
)
def test_a_log_is_the_same_hand_as_its_ijcai_text(tmp_path, typed, text):
    assert record_in(tmp_path, text) == typed


@pytest.mark.parametrize(
    "text",
    [
        f"{json.dumps(WRAPPED)}\n" * 2,
        json.dumps([WRAPPED] * 2),
        json.dumps([WRAPPED] * 2, indent=1),
        json.dumps({"matches": [WRAPPED] * 2}, indent=1),
    ],
)
def test_match_packs(tmp_path, typed, text):
    named = replace(typed, name="abc", players=tuple("wxyz"))
    assert [entry.record for entry in entries_in(tmp_path, text)] == [named] * 2


@pytest.mark.parametrize(
    ("code", "answer", "kind", "cause"),
    [
        ("WA", "PENG W1", "illegal-move", "WA: answered PENG W1"),
        ("WH", "HU", "false-win-not-ready", "WH: answered HU"),
        ("TLE", "", "forfeit", "TLE"),
    ],
)
def test_a_foul_keeps_its_cause(tmp_path, code, answer, kind, cause):
    record = record_in(tmp_path, ending_in_foul([*botzone_log()[:7], answers(N=answer)], code, 3))
    assert (record.events[-1].foul, record.events[-1].cause) == (kind, cause)
    *_, answered, last = json.loads(hand_text(record))
    assert (answered["3"]["response"], last["output"]["display"]["action"]) == (answer, code)
    assert record_in(tmp_path, hand_text(record)) == record


def test_a_crash_before_the_deal(tmp_path):
    record = record_in(tmp_path, ending_in_foul(botzone_log()[:2], "RE", 2))
    assert (record.deal[0], record.result.scores) == ((None,) * 13, (10, 10, -30, 10))
    assert record_in(tmp_path, hand_text(record)) == record


def test_a_false_win_on_the_last_discard(tmp_path):
    *log, _, _ = json.loads(hand_text(botzone_records([2])[0]))
    seat = (log[-1]["output"]["display"]["player"] + 1) % 4
    record = record_in(tmp_path, ending_in_foul([*log, answers()], "WH", seat))
    assert record.result.offender == seat


@pytest.mark.parametrize("answer", ["CHI T2 F1", "CHI", "CHI ?? ??", "PENG F1", "nonsense"])
def test_a_losing_claim_is_not_checked(tmp_path, typed, answer):
    record = record_in(tmp_path, LINE.replace("CHI B6 F1", answer))
    assert record.events == typed.events[:2] + typed.events[3:]


def test_flowers_mean_the_shared_wall(tmp_path):
    log = botzone_log()
    for seat, request in log[2]["output"]["content"].items():
        log[2]["output"]["content"][seat] = request.replace("1 0 0 0 0", "1 1 0 1 0") + " H1 H7"
    log[4:4] = [judge("3 0 BUHUA H2"), answers()]
    log[-1] = judge([47, -8, -8, -31], "finish", action="HU", player=0, fanCnt=23)
    record = record_in(tmp_path, json.dumps(log))
    assert [" ".join(map(str, flowers)) for flowers in record.flowers] == ["1f", "", "7f", ""]


def test_a_closed_list_without_an_end_is_an_unfinished_hand(tmp_path, typed):
    record = record_in(tmp_path, json.dumps(botzone_log()[:7]))
    assert record == replace(typed, events=typed.events[:2], result=None)
    assert record_in(tmp_path, hand_text(record)) == record


@pytest.mark.parametrize("wrap", [botzone_log(), WRAPPED])
@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("PENG F4", "PENG W1", "W cannot discard 1m"),
        ("3 2 PENG F4", "3 2 PENG J1", "but it answered 'PENG F4'"),
        ("3 2 PENG F4", "3 2 TOSS F4", "is not a request of this game"),
        ('"1": "3 2 PENG F4"', '"1": "3 2 PENG J1"', "told different things"),
        ('"0": "3 2 PENG F4"', '"0": 3 2 PENG F4', "this is not JSON"),
    ],
)
def test_a_bad_match_names_its_line_and_spoils_no_other(tmp_path, wrap, old, new, problem):
    good = json.dumps(wrap, indent=1) + "\n"
    before, fault, after = faults_in(tmp_path, good + good.replace(old, new) + good)
    request_line = (good + good[: good.index("3 2 PENG F4")]).count("\n") + 1
    assert (before, fault[0], after) == (None, request_line - (0 if "JSON" in problem else 4), None)
    assert problem in fault[1]


@pytest.mark.parametrize("text", [LINE, PRETTY, json.dumps(WRAPPED)])
@pytest.mark.parametrize("share", [0.05, 0.31, 0.5, 0.77, 0.95])
def test_a_log_that_is_cut_short_spoils_no_other(tmp_path, text, share):
    cut = text[: int(len(text) * share)]
    found = faults_in(tmp_path, "\n".join([text, cut, text, cut]))
    assert [fault is None for fault in found] == [True, False, True, False]


def test_generated_hands_read_back(tmp_path):
    records = botzone_records([*range(0, 200, 4), *range(1, 200, 8)])
    records = [record for record in records if not ends_inside_a_claim(record)]
    records[0] = replace(records[0], name="one", players=tuple("wxyz"))
    tp.write_records(tmp_path / "out", records, "botzone")
    assert list(tp.read_records(tmp_path / "out")) == records
    assert {record.result.kind for record in records} == {"win", "draw", "foul"}


def ends_inside_a_claim(record):
    return (
        any(word in str(record.events[-2]) for word in ("chow", "pung")) and record.result.offender
    )


def test_a_foul_between_a_pung_and_its_discard_is_refused(typed):
    game = tp.replay(replace(typed, events=typed.events[:4], result=None))
    game.foul("W", "illegal-move")
    with pytest.raises(tp.TingpaiError, match="middle of a claim"):
        hand_text(game.record)


def test_the_requests_are_those_that_a_program_is_sent():
    for record in botzone_records(range(0, 40, 4)):
        outputs = [entry["output"] for entry in json.loads(hand_text(record))[:-1:2]]
        for seat in SEATS:
            sent = requests_for(seat, record.round, record.deal[seat], record.events)
            assert [output["content"][str(int(seat))] for output in outputs] == sent
