"""Short hands typed in the foreign formats, and ways to read text as a user's file."""

import json

import tingpai as tp
from tests.support.games import random_game
from tingpai.records.reading import read_entries

DEALS = (
    "W1 W2 W3 W4 W5 W6 W7 W8 W9 B2 B4 T5 T5",
    "B1 B2 B5 B5 B7 B8 B9 T1 T2 T3 F1 F2 F3",
    "B3 B3 B6 B6 T6 T7 T8 T9 J1 J1 J2 J3 F4",
    "B4 B7 B8 B9 T1 T2 T4 T4 T9 F1 F2 F3 F4",
)
# West's pung beats South's chow; East then wins on North's discard, in the middle of 234p.
IJCAI = """\
Match first
Wind 1
Player 0 Deal {}
Player 1 Deal {}
Player 2 Deal {}
Player 3 Deal {}
Player 0 Draw B6
Player 0 Play B6
Player 2 Peng B6 Ignore Player 1 Chi B6
Player 2 Play F4
Player 3 Draw B3
Player 3 Play B3
Player 0 Hu B3 Ignore Player 2 Peng B3
Fan 21 清龙*1+门前清*1+平和*1+嵌张*1
Score 45 -8 -8 -29

""".format(*DEALS)
MOVES = [
    "E draw 6p",
    "E discard 6p",
    "S overruled chow 567p on 6p",
    "W pung 666p",
    "W discard N",
    "N draw 3p",
    "N discard 3p",
    "W overruled pung 333p",
    "E win",
]


def judge(content, command="request", **display):
    content = [content] * 4 if isinstance(content, str) else content
    output = {"command": command, "content": dict(zip("0123", content, strict=True))}
    return {"output": {**output, "display": display}, "verdict": "OK"}


def answers(**responses):
    return {
        str(number): {"verdict": "OK", "response": responses.get(seat, "PASS")}
        for number, seat in enumerate("ESWN")
    }


def drawing(seat, code):
    return judge([f"2 {code}" if other == seat else f"3 {seat} DRAW" for other in range(4)])


def botzone_log():
    """The same hand as IJCAI."""
    return [
        judge([f"0 {seat} 1" for seat in range(4)]),
        answers(),
        judge([f"1 0 0 0 0 {deal}" for deal in DEALS]),
        answers(),
        drawing(0, "B6"),
        answers(E="PLAY B6"),
        judge("3 0 PLAY B6"),
        answers(S="CHI B6 F1", W="PENG F4"),
        judge("3 2 PENG F4"),
        answers(),
        drawing(3, "B3"),
        answers(N="PLAY B3"),
        judge("3 3 PLAY B3"),
        answers(E="HU", W="PENG J3"),
        judge([45, -8, -8, -29], "finish", action="HU", player=0, fanCnt=21),
    ]


def _listed(codes):
    return json.dumps(codes.split(), separators=(",", ":")).replace('"', "'")


# Seat 2 deals, so it is East, and wins with two flowers on the discard of seat 1.
HUMAN = f"""\
./2020/typed.xml
南\t47\t['清龙-16','门前清-2','平和-2','坎张-1','花牌-2']\t\t点炮
0\t{_listed(DEALS[2])}\t0
1\t{_listed(DEALS[3])}\t2
2\t{_listed(DEALS[0] + " H5")}\t1
3\t{_listed(DEALS[1])}\t0
2\t补花\t['H5']\t
2\t补花后摸牌\t['B6']\t
2\t打牌\t['B6']\t
3\t吃\t['B5','B6','B7']\tB6\t2
3\t打牌\t['F1']\t
0\t摸牌\t['H1']\t
0\t打牌\t['H1']\t
1\t摸牌\t['B3']\t
1\t打牌\t['B3']\t
2\t和牌\t['B3']\tB3\t1
"""


def entries_in(tmp_path, content, rules=None):
    path = tmp_path / "in"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_entries(path, rules))


def record_in(tmp_path, content):
    (entry,) = entries_in(tmp_path, content)
    assert not isinstance(entry, Exception), entry
    assert entry.matches_record
    return entry.record


def faults_in(tmp_path, content):
    """Each error's line and problem, and None for each good hand."""
    return [
        (entry.line, entry.problem) if isinstance(entry, tp.RecordError) else None
        for entry in entries_in(tmp_path, content)
    ]


def botzone_records(seeds):
    return [random_game(tp.load_rules("botzone"), seed).record for seed in seeds]
