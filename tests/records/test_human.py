import pytest

import tingpai as tp
from tests.support.records import HUMAN, entries_in, faults_in, record_in
from tingpai.table.record import Result


def test_the_dealer_is_east_and_flowers_are_counted(tmp_path):
    record = record_in(tmp_path, HUMAN)
    assert (record.name, record.rules.name, record.round) == ("./2020/typed.xml", "mcr", tp.Seat.S)
    assert record.flowers == ((None,), (), (), (None, None))
    assert [str(event) for event in record.events] == [
        *("E draw 5f", "E flower 5f", "E draw 6p", "E discard 6p"),
        *("S chow 567p on 6p", "S discard E", "W draw 1f", "W flower-discard 1f"),
        *("N draw 3p", "N discard 3p", "E win"),
    ]
    assert record.result == Result("win", (47, -8, -8, -31), tp.Seat.E, 23, tp.Seat.N)


@pytest.mark.parametrize(
    "content",
    [
        HUMAN.replace("\n", "\r\n").encode("gbk"),
        HUMAN.encode("utf-16"),
        HUMAN.replace("\t", "    ").replace("','", "', '"),
        HUMAN.replace("\t", ";").replace("\n", "\n;;\n"),
        HUMAN.replace("\t47", "\t23"),
        f"A title\n\n{HUMAN}\nA remark\n",
    ],
)
def test_as_people_save_it(tmp_path, content):
    assert record_in(tmp_path, content) == record_in(tmp_path, HUMAN)


def test_receipts_that_do_not_fit_are_a_mismatch(tmp_path):
    (entry,) = entries_in(tmp_path, HUMAN.replace("\t47", "\t48"))
    assert (entry.matches_record, entry.record.result.scores) == (False, (48, -8, -8, -32))


def test_a_win_that_play_follows_was_false(tmp_path):
    record = record_in(tmp_path, HUMAN.replace("0\t摸牌", "1\t和牌\t['F1']\tF1\t3\n0\t摸牌"))
    assert "N foul false-win-not-ready" in map(str, record.events)
    assert record.result.scores == (47, -8, -8, -31 - 80)


def test_a_draw_with_tiles_left_does_not_match(tmp_path):
    (entry,) = entries_in(tmp_path, HUMAN.replace("点炮", "荒庄").rpartition("2\t和牌")[0])
    assert (entry.record.result, entry.game.result) == (Result("draw", (0,) * 4), None)


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        (",'H5']\t1", "]\t1", 6, "one seat 14 tiles"),
        ("'F4']\t2", "'F4']\t9", 4, "nobody can hold 9 flowers"),
        ("['B5','B6','B7']", "['B5','B6','B8']", 10, "is no chow"),
        ("3\t打牌\t['F1']", "3\t打牌\t['J1']", 11, "S cannot discard C"),
        ("3\t打牌", "3\t跳舞", 11, "is not a move"),
        ("2\t和牌\t['B3']\tB3\t1\n", "", 15, "cut short"),
    ],
)
def test_a_bad_hand_names_its_line_and_spoils_no_other(tmp_path, old, new, line, problem):
    before, fault, after = faults_in(tmp_path, HUMAN + HUMAN.replace(old, new, 1) + HUMAN)
    assert (before, fault[0], after) == (None, 16 + line, None)
    assert problem in fault[1]
