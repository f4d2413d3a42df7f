import csv
import io
from collections import Counter
from itertools import combinations

import pytest

import tingpai as tp
from tingpai.app.tournaments import read_roster
from tingpai.club.seating import plan_rounds, repeat_meetings
from tingpai.club.spreadsheets import csv_text


@pytest.mark.parametrize(("count", "rounds"), [(16, 5), (18, 4), (20, 4), (33, 6), (100, 8)])
def test_nobody_meets_twice_where_that_can_be_avoided(count, rounds):
    plan = plan_rounds(range(count), rounds)
    for tables in plan:
        seated = [player for table in tables for player in table]
        assert sorted(player for player in seated if player >= 0) == list(range(count))
        assert {len(table) for table in tables} == {4}
        assert all(sum(player < 0 for player in table) <= 1 for table in tables)
    tables = [sorted(p for p in table if p >= 0) for each in plan for table in each]
    assert max(Counter(pair for table in tables for pair in combinations(table, 2)).values()) == 1


def test_where_it_cannot_the_repeats_are_the_fewest():
    # Each table of the second round has two pairs from the first.
    assert repeat_meetings(plan_rounds(range(8), 2)) == 4


def test_a_later_night_minds_the_earlier_ones():
    earlier = plan_rounds(range(24), 2)
    assert repeat_meetings([*earlier, *plan_rounds(range(3, 27), 1, earlier)]) == 0


PLAYERS = ["Ann Lee", "陳大文", "O'Neil"]


@pytest.mark.parametrize(
    "data",
    [
        "Ann Lee\n陳大文\nO'Neil".encode(),
        "\r\n1. Ann Lee\r\n\r\n2. 陳大文\r\n3. O'Neil\r\n".encode("utf-8-sig"),
        "Ann Lee, 陳大文, O'Neil".encode(),
        "\x1b[32mAnn Lee\x1b[0m\n陳大文\x7f\nO'Neil".encode(),
        "Winter open;;\n;;\nNo.;NAME;Club\n1;Ann Lee;X\n2;陳大文;Y\n;;\n3;O'Neil;Z\n".encode(),
        "姓名\t電話\nAnn  Lee\t1\n陳大文\t2\nO'Neil\t3\n".encode("utf-16"),
        'sep=,\n"Player","Rating"\n"Ann Lee","1,500"\n"陳大文",\n"O\'Neil",3\n'.encode(),
        "編號,姓名,所屬會館\n1,Ann Lee,香港麻雀會\n2,陳大文,九龍麻雀會\n3,O'Neil,台灣\n".encode(
            "big5"
        ),
        "First name,Last name\nAnn,Lee\n陳,大文\n,O'Neil\n".encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert read_roster(data)["players"] == PLAYERS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ann\nBo\nANN", "line 3: 'ANN' is on line 1 too"),
        ("Ann,Leeds\nBo,York", "line 1 has several columns"),
        ("\n\n", "from 1 to 400 players, not 0"),
        ("a\n" * 5000, "at most 400 players"),
    ],
)
def test_a_doubtful_list_is_refused(text, words):
    with pytest.raises(tp.TingpaiError, match=words):
        read_roster(text.encode())


def test_a_typed_line_may_list_several_names():
    typed = "阿明、阿芬、阿強\n-----\n4、阿珍\n5. 阿偉、阿玲"
    assert " ".join(read_roster(typed.encode())["players"]) == "阿明 阿芬 阿強 阿珍 阿偉 阿玲"


def test_names_stay_text_in_a_spreadsheet_and_come_back_whole():
    names = ["=1+1", "@Ann", "-x", "007", "Mar 3", "TRUE", 'Lee, "Bo"', "陳大文"]
    text = csv_text([["Name", "Score"], *([name, -5] for name in names)])
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert [name.startswith("'") for name, _ in rows] == [True] * 6 + [False] * 2
    assert {score for _, score in rows} == {"-5"}
    assert read_roster(text.encode())["players"] == names
